"""The files that are handed in for a match. The loader, the gate and the audit all read them by `INPUT_FILES`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, PlainValidator, ValidationInfo

from fightcard.beacon.envelope import Envelope, read_envelope
from fightcard.core import limits
from fightcard.core.faults import KeyPath, Problem
from fightcard.core.fields import parse_string, parse_url, parse_whole
from fightcard.core.ids import parse_id
from fightcard.core.outcome import Number
from fightcard.core.schema import FileModel, UnknownKey, plain_key
from fightcard.core.scores import parse_filed_score, parse_score, score_by_games
from fightcard.core.text import shown
from fightcard.core.values import (
    AS_LIST,
    Flag,
    Id,
    Name,
    OneOf,
    Parsed,
    Prose,
    Time,
    Url,
    Whole,
)
from fightcard.league.config import Config, Item
from fightcard.league.document import Document, Model
from fightcard.league.history import PastMatch
from fightcard.league.paths import PLAYERS_KINDS, TOURNAMENTS, FileKind, Place, place_of
from fightcard.league.settings import parse_numbers_by_name
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.orders import Orders, OrdersFormat

Value = TypeVar("Value")
_SCORE = "{ anvil = 2, dusk = 1 }"


@dataclass(frozen=True, eq=False)
class InputFile(Generic[Value]):
    """One kind of file. Its place in `paths.py` says whose it is: a fighter's, a voter's, or else the host's."""

    kind: FileKind
    noun: str
    # The reader is given the league's time zone too, and raises Faults.
    read: Callable[[Document, Config, str], Value]
    game_takes_it: Callable[[Rulebook], bool] = lambda game: True
    # This raises Problem if the tournament's settings leave no use for the file.
    check_settings: Callable[[Config], None] = lambda config: None
    # This gives each fighter whom the file names, with the key. They must be on the roster.
    fighters_named: Callable[[Value], Iterable[tuple[str, KeyPath]]] = lambda value: ()
    # This gives the part that affects the match. The audit ignores an edit that leaves it as it was.
    substance: Callable[[Value], object] = lambda value: value
    # A file that decides a match must not change once the match is revealed.
    decides_match: bool = True
    # If the match waits for the file, its first version is never late.
    is_awaited: bool = False

    def check_wanted(self, config: Config) -> None:
        """Raise Problem if this tournament takes no such file."""
        if not self.game_takes_it(config.game_played):
            message = f"{config.game_played.title} has no {self.kind}"
            raise Problem(message, "move this to the tournament that it was meant for")
        self.check_settings(config)


def _parse_votes(table: object) -> dict[str, int]:
    for key, value in table.items() if isinstance(table, dict) else ():
        if plain_key(key) in ("source", "entered") and not str(value).strip().replace(".", "").isdigit():
            raise UnknownKey(f"`{key}` is not a key here", "remove it: the poll has one above", (key,))
    return parse_numbers_by_name(table, parse_id, lambda value: parse_whole(value, 0, limits.VOTES))


class Poll(FileModel):
    source: Url | None = None
    entered: Time | None = None
    votes: Annotated[dict[str, int], PlainValidator(_parse_votes)] = Field(examples=["{ dante = 7, wiz = 3 }"])


class Ballot(FileModel):
    fighter: Id = Field(alias="for", examples=['"dante"'])


def parse_scores(table: object) -> dict[str, int | float]:
    if not isinstance(table, dict):
        raise Problem(f"{shown(table)} does not say whose score is which", f"write score = {_SCORE}, with your own ids")
    if any(plain_key(key) == "source" and isinstance(value, str) for key, value in table.items()):
        raise Problem("`source` stands among the scores", "move `source` up, above the score")
    if not 2 <= len(table) <= limits.SIDES:
        message = f"a score names from 2 to {limits.SIDES} fighters, and this names {len(table):,}"
        raise Problem(message, f"give the score of everyone in the match, with 0 for none: {_SCORE}")
    return parse_numbers_by_name(table, parse_id, parse_filed_score)


def _parse_games(table: object, info: ValidationInfo) -> dict[str, tuple[Number, ...]]:
    def parse_list(scores: object) -> tuple[Number, ...]:
        if not isinstance(scores, list) or not 0 < len(scores) <= limits.LIST_LENGTH:
            raise Problem(f"{shown(scores)} is not a list of scores", "write one such as [21, 15]")
        return tuple(map(parse_score, scores))

    games = parse_numbers_by_name(table, parse_id, parse_list)
    if len(games) != 2 or len(set(map(len, games.values()))) != 1:
        raise Problem("games need two lists of one length", "give each side's score in every game")
    if score_by_games(games) != info.data.get("score", score_by_games(games)):
        raise Problem("`score` is not the number of these games that each side won", "correct one of them")
    return games


class Report(FileModel):
    """Someone's word on a match that was played elsewhere."""

    score: Annotated[dict[str, int | float], PlainValidator(parse_scores)] = Field(examples=[_SCORE])
    # A score by games or sets has each side's score in every one of them.
    games: Annotated[dict[str, tuple[Number, ...]], PlainValidator(_parse_games)] | None = None
    source: Prose | None = None
    # This dates a host's score that stands at once. In a player's report it counts for nothing.
    entered: Time | None = None
    # It came after the close, so no other side had a deadline by which to dispute it.
    late: Flag = False

    @property
    def link(self) -> str | None:
        """Return the source, if it is a web address."""
        with suppress(Problem):
            return parse_url(self.source)
        return None


class Purchase(FileModel):
    items: Annotated[tuple[Item, ...], AS_LIST] = Field(examples=['[{ name = "Cape", price = 3000 }]'])

    @property
    def cost(self) -> int:
        return sum(item.price for item in self.items)


def _parse_players_file(text: str) -> str:
    place = place_of(f"{TOURNAMENTS}/any/{text}")
    if place is None or place.match is None or place.kind not in PLAYERS_KINDS:
        raise Problem("this is no player's file for a match", 'write one such as "orders/day1-bout1/anvil.toml"')
    return place.inner_path


class Delivery(FileModel):
    """The host's word on when and where a file came by private message."""

    file: Annotated[str, Parsed(_parse_players_file)] = Field(examples=['"orders/day1-bout1/anvil.toml"'])
    received: Time = Field(examples=["2027-01-10T17:20:00Z"])
    via: Prose = Field(examples=['"a forum message"'])

    @property
    def place(self) -> Place:
        place = place_of(f"{TOURNAMENTS}/any/{self.file}")
        assert place
        return place

    @property
    def noun(self) -> str:
        return INPUT_FILES[self.place.kind].noun


class Deliveries(FileModel):
    messages: Annotated[tuple[Delivery, ...], AS_LIST] = ()


class Hold(FileModel):
    """The workflow's record of why a match must wait for the host, and not be played from the files that it has."""

    closes: Time = Field(examples=["2027-01-10T18:59:00Z"])
    cause: Annotated[str, OneOf(("spoilt-evidence", "unconfirmed", "paired-late"))] = "spoilt-evidence"
    # The issue or the pull request that it is about, and what was done to that.
    number: Annotated[int | None, Whole(1, 10**12)] = None
    how: Name = "spoilt"
    author: Name | None = None
    by: Name | None = None

    @property
    def reason(self) -> str:
        if self.cause == "paired-late":
            return "GitHub ran the league late, so this was not on the site until after its deadline"
        if self.cause == "unconfirmed":
            return f"GitHub ran the league too late for {self.author} to confirm #{self.number}, which was sent in time"
        if self.author is None:
            return f"#{self.number} on GitHub, which may have been a hand-in, was deleted unread by a repository admin"
        by = f" by {self.by}" if self.by else ""
        return f"{self.author}’s hand-in, #{self.number} on GitHub, was {self.how}{by} before the league had read it"


class Holds(FileModel):
    holds: Annotated[tuple[Hold, ...], AS_LIST] = ()


def _parse_faces(value: object) -> tuple[int, ...]:
    """Read dice faces from a list, or from one string as a chat room's log has them."""
    faces = value.replace(",", " ").split() if isinstance(value, str) else value
    if not isinstance(faces, list):
        raise Problem(f"{shown(value)} is not a list of faces", "write faces = [14, 3, 60, 7], in the order thrown")
    if len(faces) > limits.FACES:
        raise Problem(f"these are {len(faces):,} faces, and the most allowed is {limits.FACES:,}", "give one fight's")
    numbers = []
    for index, face in enumerate(faces):
        try:
            numbers.append(parse_whole(face, 0, limits.FACE))
        except Problem as problem:
            raise Problem(f"roll {index + 1}: {problem.message}", "write the number on the die", (index,)) from None
    return tuple(numbers)


class Rolls(FileModel):
    # These say whose fight it was. If a ruling has since put others in the match, the file is void.
    fighters: Annotated[tuple[Id, ...], AS_LIST] = ()
    faces: Annotated[tuple[int, ...], PlainValidator(_parse_faces)] = Field(examples=["[14, 3, 60, 7]"])


def read_orders(document: Document, orders_format: OrdersFormat) -> Orders | Envelope:
    """Return open orders or the envelope of sealed ones, or raise Faults."""
    key = next((key for key in document.table if plain_key(key) == "sealed"), None)
    with document.blamed():
        if key is None:
            return orders_format.read(document.table)
        if other := next((other for other in document.table if other != key), None):
            raise Problem("sealed orders have the single key `sealed`", "remove the rest: anyone can read it", (other,))
    with document.blamed(key):
        return read_envelope(parse_string(document.table[key]))


def _as(model: type[Model]) -> Callable[[Document, Config, str], Model]:
    return lambda document, _, timezone: document.model(model, timezone)


def _require_hosts_votes(config: Config) -> None:
    if config.voting == "ballots":
        raise Problem("this tournament's votes are cast by ballot", 'remove this poll, or set voting = "host"')


def _require_hosts_dice(config: Config) -> None:
    if not config.has_hosts_dice:
        remedy = 'remove this file, or set dice = "host" in tournament.toml before the draw'
        raise Problem("this tournament is not played with the host's dice", remedy)


def _require_open_play(config: Config) -> None:
    if not config.is_open:
        raise Problem("only an open tournament has history", 'move this file to one whose stage has format = "open"')


ORDERS: InputFile[Orders | Envelope] = InputFile(
    FileKind.ORDERS,
    "orders",
    lambda document, config, _: read_orders(document, config.game_played.orders_format),
    lambda game: game.orders is not None,
    substance=lambda orders: orders.digest if isinstance(orders, Envelope) else orders,
)
POLLS = InputFile(
    FileKind.POLL,
    "poll",
    _as(Poll),
    lambda game: game.crowd is not None,
    check_settings=_require_hosts_votes,
    fighters_named=lambda poll: ((fighter, ("votes", fighter)) for fighter in poll.votes),
)
BALLOTS = InputFile(
    FileKind.BALLOT,
    "ballot",
    _as(Ballot),
    lambda game: game.crowd is not None,
    fighters_named=lambda ballot: [(ballot.fighter, ("for",))],
)
PURCHASES = InputFile(
    FileKind.PURCHASE, "purchase", _as(Purchase), lambda game: game.crowd is not None, decides_match=False
)
ROLLS = InputFile(
    FileKind.ROLLS,
    "host's rolls",
    _as(Rolls),
    check_settings=_require_hosts_dice,
    fighters_named=lambda rolls: ((fighter, ("fighters", index)) for index, fighter in enumerate(rolls.fighters)),
    is_awaited=True,
)
REPORTS = InputFile(
    FileKind.REPORT,
    "report",
    _as(Report),
    lambda game: game.is_played_elsewhere,
    fighters_named=lambda report: ((fighter, ("score", fighter)) for fighter in report.score),
    substance=lambda report: report.score,
)
HOSTS_SCORES = replace(REPORTS, kind=FileKind.SCORE, noun="host's score", is_awaited=True)
DELIVERIES = InputFile(FileKind.MESSAGES, "word on messages", _as(Deliveries), decides_match=False)
HOLDS = InputFile(FileKind.HOLD, "hold", _as(Holds), decides_match=False)
HISTORY = InputFile(
    FileKind.HISTORY,
    "imported match",
    _as(PastMatch),
    check_settings=_require_open_play,
    fighters_named=lambda past: ((fighter, ("fighters", index)) for index, fighter in enumerate(past.fighters)),
    decides_match=False,
)
INPUT_FILES: dict[FileKind, InputFile[Any]] = {
    file.kind: file
    for file in (ORDERS, POLLS, BALLOTS, PURCHASES, ROLLS, REPORTS, HOSTS_SCORES, DELIVERIES, HOLDS, HISTORY)
}


def describe_place(place: Place) -> str:
    """Describe a file with ids alone, so that the text is safe anywhere: "anvil's orders for winter day1-bout2,
    turn 2".
    """
    noun = INPUT_FILES[place.kind].noun if place.match else "sign-up"
    turn = f", turn {place.turn}" if place.turn > 1 else ""
    return f"{place.name}'s {noun} for {place.owner} {place.match or ''}".strip() + turn
