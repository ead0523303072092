"""What the rest of the program may ask of a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, TypeAlias
from zlib import crc32

from pydantic import Field

from fightcard.core import limits
from fightcard.core.dice import Dice, Roll, ScriptError
from fightcard.core.faults import Faults
from fightcard.core.fields import Flag, Image, Login, Name, from_string, one_of, parse_words
from fightcard.core.outcome import WIN_POINTS, Outcome
from fightcard.core.schema import FileModel

if TYPE_CHECKING:
    from fightcard.games.transcript import Hit, Transcript

# What a game needs to know of a fighter, as plain data. The draw freezes it, and results repeat it.
Build = Mapping[str, Any]
# A fighter's legal orders. Their shape is the game's own affair.
Orders: TypeAlias = Any


def _parse_handle(text: str) -> str:
    return parse_words(text.strip().removeprefix("@"), limits.NAME_LENGTH)


class Entry(FileModel):
    """A roster file. Each game adds its own keys."""

    name: Name = Field(examples=['"Anvil"'])
    github: Login | None = None
    # The player's name on the forum, by which a reminder calls them.
    handle: Annotated[str, from_string(_parse_handle)] | None = None
    portrait: Image | None = None
    bio: Annotated[str, from_string(lambda text: parse_words(text, limits.BIO_LENGTH))] | None = None
    public_domain: Flag = False
    # Keeps the fighter out of the draw, to wait for a ruling.
    reserve: Flag = False

    @property
    def build(self) -> Build:
        """The game's own keys."""
        return self.model_dump(mode="json", exclude=set(Entry.model_fields))


class HouseRules(FileModel):
    """A tournament's [house_rules]. A key's default must play as the game did before it had that key."""

    @property
    def repeats_missing_orders(self) -> bool:
        return False

    def most_turns(self, to_the_death: bool) -> int:
        """How many times a match may stop for orders. Turn k plays round k, and the last turn plays to the end."""
        return 1

    @property
    def unfought_win(self) -> int | float:
        """The points for a forfeit, a walkover or an award."""
        return WIN_POINTS

    def in_words(self) -> list[str]:
        """Those that differ from the usual, much as the host wrote them."""
        return list(_settings(self.model_dump(mode="json", exclude_defaults=True)))


def _settings(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _settings(value, f"{key}.")
        else:
            yield f"{prefix}{key} = {value}"


class OrdersHouseRules(HouseRules):
    STARTER: ClassVar[str] = (
        '# missing_orders = "forfeit"   # or "repeat": a fighter who hands in nothing reuses earlier orders\n'
    )
    missing_orders: Annotated[str, one_of("forfeit", "repeat")] = "forfeit"

    @property
    def repeats_missing_orders(self) -> bool:
        return self.missing_orders == "repeat"


@dataclass(frozen=True, slots=True)
class Corner:
    """One side's inputs to a fight."""

    build: Build
    orders: Orders = ()
    votes: int = 0
    # The orders that replace those, each with the round from which it does, the earliest first.
    changes: tuple[tuple[int, Orders], ...] = ()
    # In a game played elsewhere.
    score: int | float = 0


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything that decides a fight, but for the dice."""

    corners: tuple[Corner, Corner]
    house_rules: HouseRules
    knockout_stage: bool = False
    # In a fight by turns, the round after which it stops for new orders.
    pause_after: int | None = None


@dataclass(frozen=True, slots=True)
class Fight:
    """A fight that was played. `events` are of the game's own types."""

    setup: Setup
    outcome: Outcome
    rounds: int
    events: Sequence[Any]
    rolls: Sequence[Roll] = ()
    # The sides that may not enter a tournament that follows this one.
    barred: tuple[int, ...] = ()
    # It has stopped for new orders, and `outcome` is only how it stands.
    is_paused: bool = False


class Law(NamedTuple):
    """A change to a game's rules, which holds for one fight.

    `description` is the game as its authors made it, and `ruling` is our reading of a gap in it.
    """

    number: int
    name: str
    description: str
    changes: Mapping[str, Any]
    ruling: str = ""
    # A host's own, which takes another's number. Its `ruling` is the numbers that it changes.
    is_own: bool = False

    @property
    def key(self) -> str:
        """What tells it from every other law in a league, for addresses."""
        words = f"{self.name}:{self.description}:{self.ruling}"
        return f"{self.number}-{crc32(words.encode()):08x}" if self.is_own else str(self.number)


@dataclass(frozen=True, slots=True)
class Starter:
    """What a new tournament of a game starts from. Tables are plain data, ready for a TOML writer."""

    # The lines of a [house_rules] table, without its heading: every key at its default, commented out.
    house_rules: str
    # The game's own lines of a roster file, as an example to follow.
    entry: str
    # Invented fighters for a practice tournament: id → roster table.
    roster: Mapping[str, Mapping[str, Any]]
    # Legal open orders files to deal out among them, if the game takes orders.
    orders: Sequence[Mapping[str, Any]] = ()
    bouts_per_session: int | None = None
    # Likewise scores, none of them level, if it takes reports.
    scores: Sequence[tuple[int, int]] = ()


class Package(NamedTuple):
    """Where a game that is not built in comes from."""

    name: str
    version: str
    # The earlier versions whose fights it plays exactly as they did.
    replays: Sequence[str] = ()

    def __str__(self) -> str:
        return f"{self.name}=={self.version}"


class GameFailure(Faults):
    """A game's own code raised, or gave nonsense."""


class Game(ABC):
    """A game under one set of house rules. The registry has it under the usual ones, and `under` gives the rest."""

    id: str
    title: str
    # Results record it. A change to the engine that changes any result needs a new version beside the old.
    rules_version = 1
    package: Package | None = None
    house_rules_model: type[HouseRules] = HouseRules
    # The [[stages]] of a tournament that lists none.
    default_stages: Sequence[Mapping[str, Any]] = ({"format": "round-robin", "advance": 4}, {"format": "knockout"})
    # Its GamePages, by name, since they stand on the site's floor and only the site may load them.
    pages = "fightcard.site.game_pages:GamePages"
    # A game has either damage, or a score for each side.
    keeps_score = False
    throws_dice = False
    takes_orders = False
    # Whether it has forum posts to read, and seals its first turn in the first grammar. See `league/plaintext.py`.
    has_first_grammar = False
    # A game with votes also has polls, ballots, Roost Points and a shop.
    takes_votes = False
    # It is played elsewhere, and its players report the score.
    takes_reports = False

    def __init__(self) -> None:
        self.house_rules = self.house_rules_model.model_construct()

    def under(self, house_rules: HouseRules) -> Self:
        game = object.__new__(type(self))
        vars(game).update(vars(self), house_rules=house_rules)
        return game

    @property
    def entry_model(self) -> type[Entry]:
        return Entry

    @property
    @abstractmethod
    def starter(self) -> Starter: ...

    @abstractmethod
    def play(self, setup: Setup, dice: Dice) -> Fight: ...

    @abstractmethod
    def narrate(self, fight: Fight, entries: Sequence[Entry]) -> Transcript:
        """Put a fight into words, with the names in the two sides' roster files."""

    def describe_build(self, entry: Entry) -> str:
        """A fighter's build in a few words. It may hold a player's text."""
        return ""

    def biggest_hit(self, fight: Fight) -> Hit | None:
        """The earliest of the heaviest blows, if any was dealt."""
        return None

    @property
    def remedy(self) -> str:
        """For a GameFailure."""
        name, version = self.package[:2] if self.package else ("fightcard", "")
        return f"tell its author, and install a mended {name}" + (version and f' whose `replays` lists "{version}"')

    @property
    def totals(self) -> tuple[str, str]:
        """What JSON and sheets call the sums that a table keeps: for a fighter, and against."""
        return ("score_for", "score_against") if self.keeps_score else ("damage_dealt", "damage_taken")

    @property
    def has_odds(self) -> bool:
        """Whether what is public, and dice, decide a fight."""
        return self.throws_dice and not self.takes_orders

    def require_played_here(self) -> None:
        """Raises Faults."""
        if self.takes_reports:
            message = "this game is played elsewhere, so fightcard can neither fight it nor give its odds"
            raise Faults.one("", message, "to enter a match's score, use `fightcard result`")

    def narrate_so_far(self, setup: Setup, dice: Dice, entries: Sequence[Entry]) -> Transcript | None:
        """The part of a fight that scripted dice reach before they run out. None if that is nothing.

        Unless a game can be stopped half way, that is all of it or none.
        """
        with suppress(ScriptError):
            return self.narrate(self.play(setup, dice), entries)
        return None

    def facts(self, fight: Fight) -> Mapping[str, Any]:
        """What this game adds to an outcome in JSON."""
        return {}

    def law(self, fight: Fight) -> Law | None:
        """The law that it was fought under, if any."""
        return None

    def plain_matchup(self, votes: tuple[int, int]) -> tuple[Setup, str] | None:
        """Two fighters who differ only in their votes, and what that assumes, in words."""
        return None

    def read_orders(self, table: Mapping[str, Any]) -> Orders:
        """Orders from an open orders file, however they were typed. Raises Problems."""
        raise NotImplementedError

    def read_post(self, text: str, turn: int = 1, fighter: str = "", rival: str = "") -> Orders:
        """The orders of `fighter` against `rival`, from a forum post. Raises Problems."""
        raise NotImplementedError

    def dump_orders(self, orders: Orders) -> Any:
        """As plain data, for a seal, a result and JSON."""
        raise NotImplementedError

    def load_orders(self, plain: Any) -> Orders:
        """The reverse. Raises Problems unless they are legal, and what is legal is frozen with the rules version."""
        raise NotImplementedError

    def orders_file(self, orders: Orders) -> Mapping[str, Any]:
        """The table of an open file that holds them."""
        return dict(self.dump_orders(orders))

    def describe_orders(self, orders: Orders, first_round: int | None = None) -> list[str]:
        """In lines of plain text. With `first_round`, a line for a round says which."""
        raise NotImplementedError

    def earnings(self, fight: Fight) -> tuple[int, int]:
        """The Roost Points that each side earned."""
        return (0, 0)
