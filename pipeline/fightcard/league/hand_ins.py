"""The files that are handed in for a match. The loader, the gate and the audit all read them by `INPUT_FILES`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import Field, PlainValidator

from fightcard.beacon.envelope import Envelope, read_envelope
from fightcard.core import limits
from fightcard.core.faults import KeyPath, Problem, Problems
from fightcard.core.fields import (
    AS_LIST,
    Id,
    Name,
    Prose,
    Time,
    Url,
    from_string,
    parse_halves,
    parse_string,
    parse_url,
    parse_whole,
    shown,
    whole,
)
from fightcard.core.ids import parse_id
from fightcard.core.schema import NOT_A_KEY, FileModel, plain_key
from fightcard.games.contract import Orders
from fightcard.league.config import Config, Item
from fightcard.league.document import Document
from fightcard.league.paths import PLAYERS_KINDS, TOURNAMENTS, FileKind, Place, place_of
from fightcard.league.settings import parse_numbers_by_name

Value = TypeVar("Value")
_SCORE = "{ anvil = 2, dusk = 1 }"


class InputFile(ABC, Generic[Value]):
    """One kind of file. Its place in `paths.py` says whose it is: a fighter's, a voter's, or else the host's."""

    kind: ClassVar[FileKind]
    noun: ClassVar[str]
    # Whether it must stand still once its match is revealed.
    decides_match: ClassVar[bool] = True
    # Whether the match waits for it, so that its first version is never late.
    is_awaited: ClassVar[bool] = False

    @abstractmethod
    def check_wanted(self, config: Config) -> None:
        """Raises Problem if this tournament takes no such file."""

    @abstractmethod
    def read(self, document: Document, config: Config, timezone: str) -> Value:
        """Raises Faults."""

    def fighters_named(self, value: Value) -> Iterable[tuple[str, KeyPath]]:
        """With the key at which each stands. They must be on the roster."""
        return ()

    def substance(self, value: Value) -> object:
        """The part that bears on the match. The audit passes over an edit that leaves this as it was."""
        return value

    def _require(self, config: Config, game_has_it: bool) -> None:
        if not game_has_it:
            message = f"{config.game_played.title} has no {self.kind}"
            raise Problem(message, "move this to the tournament that it was meant for")


def _parse_votes(table: object) -> dict[str, int]:
    for key, value in table.items() if isinstance(table, dict) else ():
        if plain_key(key) in ("source", "entered") and not str(value).strip().replace(".", "").isdigit():
            raise Problem(f"`{key}` {NOT_A_KEY}", "remove it: the poll has one above", (key,))
    return parse_numbers_by_name(table, parse_id, lambda value: parse_whole(value, 0, limits.VOTES))


class Poll(FileModel):
    source: Url | None = None
    entered: Time | None = None
    votes: Annotated[dict[str, int], PlainValidator(_parse_votes)] = Field(examples=["{ dante = 7, wiz = 3 }"])


class Ballot(FileModel):
    fighter: Id = Field(alias="for", examples=['"dante"'])


def _parse_score(table: object) -> dict[str, int | float]:
    if not isinstance(table, dict):
        raise Problem(f"{shown(table)} does not say whose score is which", f"write score = {_SCORE}, with your own ids")
    if len(table) != 2:
        is_misplaced = len(table) == 3 and any(plain_key(key) == "source" for key in table)
        remedy = "move `source` up, above the score" if is_misplaced else f"give both, with 0 for none: {_SCORE}"
        raise Problem(f"a score names two fighters, and this names {len(table):,}", remedy)
    return parse_numbers_by_name(table, parse_id, lambda value: parse_halves(value, limits.SCORE))


class Report(FileModel):
    """Someone's word on a match that was played elsewhere."""

    score: Annotated[dict[str, int | float], PlainValidator(_parse_score)] = Field(examples=[_SCORE])
    source: Prose | None = None

    @property
    def link(self) -> str | None:
        """The source, if it is a web address."""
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


class Arrival(FileModel):
    """The host's word on when and where a file came by private message."""

    file: Annotated[str, from_string(_parse_players_file)] = Field(examples=['"orders/day1-bout1/anvil.toml"'])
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


class Arrivals(FileModel):
    messages: Annotated[tuple[Arrival, ...], AS_LIST] = ()


class Hold(FileModel):
    """Intake's word that an issue or a pull request was spoilt before it had been read."""

    closes: Time = Field(examples=["2027-01-10T18:59:00Z"])
    number: Annotated[int, whole(1, 10**12)] = Field(examples=["12"])
    how: Name = Field(examples=['"edited"'])
    author: Name | None = None
    by: Name | None = None

    @property
    def reason(self) -> str:
        if self.author is None:
            return f"#{self.number} on GitHub, which may have been a hand-in, was deleted unread by a repository admin"
        by = f" by {self.by}" if self.by else ""
        return f"{self.author}’s hand-in, #{self.number} on GitHub, was {self.how}{by} before the league had read it"


class Holds(FileModel):
    holds: Annotated[tuple[Hold, ...], AS_LIST] = ()


def _parse_faces(value: object) -> tuple[int, ...]:
    """A list; or one string, as a chat room's log has them."""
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
    # Whose fight it was. If a ruling has since put others in the match, the file is void.
    fighters: Annotated[tuple[Id, ...], AS_LIST] = ()
    faces: Annotated[tuple[int, ...], PlainValidator(_parse_faces)] = Field(examples=["[14, 3, 60, 7]"])


def read_orders(document: Document, config: Config) -> Orders | Envelope:
    """Open orders, or the envelope of sealed ones. Raises Faults."""
    key = next((key for key in document.table if plain_key(key) == "sealed"), None)
    try:
        if key is None:
            return config.game_played.read_orders(document.table)
        if other := next((other for other in document.table if other != key), None):
            raise Problem("sealed orders have the single key `sealed`", "remove the rest: anyone can read it", (other,))
        try:
            return read_envelope(parse_string(document.table[key]))
        except Problem as problem:
            raise problem.under(key) from None
    except (Problem, Problems) as error:
        raise document.faults(error) from None


class _OrdersFile(InputFile[Orders | Envelope]):
    kind, noun = FileKind.ORDERS, "orders"

    def check_wanted(self, config: Config) -> None:
        self._require(config, config.game_played.takes_orders)

    def read(self, document: Document, config: Config, timezone: str) -> Orders | Envelope:
        return read_orders(document, config)

    def substance(self, value: Orders | Envelope) -> object:
        return value.digest if isinstance(value, Envelope) else value


class _PollFile(InputFile[Poll]):
    kind, noun = FileKind.POLL, "poll"

    def check_wanted(self, config: Config) -> None:
        self._require(config, config.game_played.takes_votes)
        if config.voting == "ballots":
            raise Problem("this tournament's votes are cast by ballot", 'remove this poll, or set voting = "host"')

    def read(self, document: Document, config: Config, timezone: str) -> Poll:
        return document.model(Poll, timezone)

    def fighters_named(self, value: Poll) -> Iterable[tuple[str, KeyPath]]:
        return ((fighter, ("votes", fighter)) for fighter in value.votes)


class _BallotFile(InputFile[Ballot]):
    kind, noun = FileKind.BALLOT, "ballot"

    def check_wanted(self, config: Config) -> None:
        self._require(config, config.game_played.takes_votes)

    def read(self, document: Document, config: Config, timezone: str) -> Ballot:
        return document.model(Ballot)

    def fighters_named(self, value: Ballot) -> Iterable[tuple[str, KeyPath]]:
        return [(value.fighter, ("for",))]


class _RollsFile(InputFile[Rolls]):
    kind, noun = FileKind.ROLLS, "host's rolls"
    is_awaited = True

    def check_wanted(self, config: Config) -> None:
        if not config.has_hosts_dice:
            remedy = 'remove this file, or set dice = "host" in tournament.toml before the draw'
            raise Problem("this tournament is not played with the host's dice", remedy)

    def read(self, document: Document, config: Config, timezone: str) -> Rolls:
        return document.model(Rolls)

    def fighters_named(self, value: Rolls) -> Iterable[tuple[str, KeyPath]]:
        return ((fighter, ("fighters", index)) for index, fighter in enumerate(value.fighters))


class _ReportFile(InputFile[Report]):
    kind, noun = FileKind.REPORT, "report"

    def check_wanted(self, config: Config) -> None:
        self._require(config, config.game_played.takes_reports)

    def read(self, document: Document, config: Config, timezone: str) -> Report:
        return document.model(Report)

    def fighters_named(self, value: Report) -> Iterable[tuple[str, KeyPath]]:
        return ((fighter, ("score", fighter)) for fighter in value.score)

    def substance(self, value: Report) -> object:
        return value.score


class _HostsScoreFile(_ReportFile):
    kind, noun = FileKind.SCORE, "host's score"
    is_awaited = True


class _PurchaseFile(InputFile[Purchase]):
    kind, noun = FileKind.PURCHASE, "purchase"
    decides_match = False

    def check_wanted(self, config: Config) -> None:
        self._require(config, config.game_played.takes_votes)

    def read(self, document: Document, config: Config, timezone: str) -> Purchase:
        return document.model(Purchase)


class _ArrivalsFile(InputFile[Arrivals]):
    kind, noun = FileKind.MESSAGES, "word on messages"
    decides_match = False

    def check_wanted(self, config: Config) -> None:
        pass

    def read(self, document: Document, config: Config, timezone: str) -> Arrivals:
        return document.model(Arrivals, timezone)


class _HoldsFile(InputFile[Holds]):
    kind, noun = FileKind.HOLD, "hold"
    decides_match = False

    def check_wanted(self, config: Config) -> None:
        pass

    def read(self, document: Document, config: Config, timezone: str) -> Holds:
        return document.model(Holds, timezone)


ARRIVALS, HOLDS = _ArrivalsFile(), _HoldsFile()
ORDERS, POLLS, BALLOTS, PURCHASES = _OrdersFile(), _PollFile(), _BallotFile(), _PurchaseFile()
ROLLS, REPORTS, HOSTS_SCORES = _RollsFile(), _ReportFile(), _HostsScoreFile()
INPUT_FILES: dict[FileKind, InputFile[Any]] = {
    file.kind: file for file in (ORDERS, POLLS, BALLOTS, PURCHASES, ROLLS, REPORTS, HOSTS_SCORES, ARRIVALS, HOLDS)
}
