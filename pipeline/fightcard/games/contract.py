"""What the rest of the program may ask of a game."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, TypeAlias

from pydantic import Field

from fightcard.core import limits
from fightcard.core.dice import Dice, Roll
from fightcard.core.fields import Flag, Login, Name, from_string, parse_words
from fightcard.core.outcome import Outcome
from fightcard.core.schema import FileModel

if TYPE_CHECKING:
    from fightcard.games.transcript import Hit, Transcript

# What a game needs to know of a fighter, as plain data. The draw freezes it, and results repeat it.
Build = Mapping[str, Any]
# A fighter's legal orders. Their shape is the game's own affair, and by default they are its `orders_model`.
Orders: TypeAlias = Any


def _parse_handle(text: str) -> str:
    return parse_words(text.strip().removeprefix("@"), limits.NAME_LENGTH)


class Entry(FileModel):
    """A roster file. Each game adds its own keys."""

    name: Name = Field(examples=['"Anvil"'])
    github: Login | None = None
    # The player's name on the forum, by which a reminder calls them.
    handle: Annotated[str, from_string(_parse_handle)] | None = None
    public_domain: Flag = False

    @property
    def build(self) -> Build:
        raise NotImplementedError


class HouseRules(FileModel):
    """A tournament's [house_rules]. `model_dump()` is plain data, which the draw and the results record."""

    @property
    def repeats_missing_orders(self) -> bool:
        return False

    def most_turns(self, to_the_death: bool) -> int:
        """How many times a match may stop for orders. Turn k plays round k, and the last turn plays to the end."""
        return 1


@dataclass(frozen=True, slots=True)
class Corner:
    """One side's inputs to a fight."""

    build: Build
    orders: Orders = ()
    votes: int = 0
    # The orders that replace those, each with the round from which it does, the earliest first.
    changes: tuple[tuple[int, Orders], ...] = ()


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


class Game(ABC):
    id: ClassVar[str]
    title: ClassVar[str]
    # Results record it. A change to the engine that changes any result needs a new version beside the old.
    rules_version: ClassVar[int] = 1
    entry_model: ClassVar[type[Entry]]
    house_rules_model: ClassVar[type[HouseRules]]
    # The [[stages]] of a tournament that lists none.
    default_stages: ClassVar[Sequence[Mapping[str, Any]]]
    starter: ClassVar[Starter]
    # Its GamePages, by name, since they stand on the site's floor and only the site may load them.
    pages: ClassVar[str]
    throws_dice: ClassVar[bool] = False
    takes_orders: ClassVar[bool] = False
    # An open orders file. With it, a game needs none of the methods about orders below.
    orders_model: ClassVar[type[FileModel]]
    # Whether it has forum posts to read, and seals its first turn in the first grammar. See `league/plaintext.py`.
    has_first_grammar: ClassVar[bool] = False
    # A game with votes also has polls, ballots, Roost Points and a shop.
    takes_votes: ClassVar[bool] = False

    @abstractmethod
    def play(self, setup: Setup, dice: Dice) -> Fight: ...

    @abstractmethod
    def narrate(self, fight: Fight, entries: Sequence[Entry]) -> Transcript:
        """Put a fight into words, with the names in the two sides' roster files."""

    @abstractmethod
    def biggest_hit(self, fight: Fight) -> Hit | None:
        """The earliest of the heaviest blows, if any was dealt."""

    @abstractmethod
    def describe_build(self, entry: Entry) -> str:
        """A fighter's build in a few words. It may hold a player's text."""

    def narrate_so_far(self, setup: Setup, dice: Dice, entries: Sequence[Entry]) -> Transcript | None:
        """The part of a fight that scripted dice reach before they run out. None if that is nothing."""
        raise NotImplementedError

    def facts(self, fight: Fight) -> Mapping[str, Any]:
        """What this game adds to an outcome in JSON."""
        return {}

    def law(self, fight: Fight) -> Law | None:
        """The law that it was fought under, if any."""
        return None

    def plain_matchup(self, votes: tuple[int, int]) -> tuple[Setup, str] | None:
        """Two fighters who differ only in their votes, and what that assumes, in words."""
        return None

    def read_orders(self, table: Mapping[str, Any], rules: HouseRules | None = None) -> Orders:
        """Orders from an open orders file, however they were typed. Raises Problems."""
        return self.orders_model.parse(table)

    def read_post(self, text: str, rules: HouseRules | None = None) -> Orders:
        """Orders from a forum post. Raises Problems."""
        raise NotImplementedError

    def dump_orders(self, orders: Orders) -> Any:
        """As plain data, for a seal, a result and JSON."""
        return orders.model_dump(mode="json", by_alias=True, exclude_none=True)

    def load_orders(self, plain: Any, rules: HouseRules | None = None) -> Orders:
        """The reverse. Raises Problems unless they are legal, and what is legal is frozen with the rules version."""
        return self.read_orders(plain, rules)

    def orders_file(self, orders: Orders) -> Mapping[str, Any]:
        """The table of an open file that holds them."""
        return dict(self.dump_orders(orders))

    def describe_orders(self, orders: Orders, first_round: int = 1) -> list[str]:
        """In lines of plain text."""
        return [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in self.dump_orders(orders).items()]

    def earnings(self, fight: Fight) -> tuple[int, int]:
        """The Roost Points that each side earned."""
        return (0, 0)
