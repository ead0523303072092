"""What the referee may ask of a format. A format is the model of its own [[stages]] table."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import KeyPath, Problem
from fightcard.core.ids import MatchId
from fightcard.core.outcome import Outcome
from fightcard.core.schema import FileModel
from fightcard.core.values import AS_LIST, OneOf, Whole, Words, each_once
from fightcard.formats.table import Row
from fightcard.formats.tiebreaks import TIEBREAKS, Unplayed

# The record formats in which these came. Whatever is not listed is later.
_FORMATS_SINCE = {"round-robin": 1, "knockout": 1, "swiss": 2, "double-elimination": 2}
_TIEBREAKS_SINCE = {
    **dict.fromkeys(["head-to-head", "wins", "knockouts", "damage-difference", "damage-dealt", "sonneborn-berger"], 1),
    **dict.fromkeys(["score-difference", "score", "buchholz", "buchholz-cut-1"], 2),
}


class Vacancy(Enum):
    UNKNOWN = "unknown"  # an earlier match or a table will say
    NOBODY = "nobody"  # a bye


Slot = str | Vacancy
Pairing = tuple[Slot, ...]


@dataclass(frozen=True, slots=True)
class Seed:
    """A place among the stage's entrants, from 1. One past the last entrant is nobody."""

    place: int


@dataclass(frozen=True, slots=True)
class WinnerOf:
    bout: MatchId


@dataclass(frozen=True, slots=True)
class LoserOf:
    bout: MatchId


@dataclass(frozen=True, slots=True)
class ByTable:
    """A side that the format fills from its table, once the matchdays before are over."""


Source = Seed | WinnerOf | LoserOf | ByTable


@dataclass(frozen=True, slots=True)
class Fixture:
    """A bout as the draw lays it out, before anyone is known to be in it."""

    id: MatchId
    sides: tuple[Source, ...]
    # These are a heading such as "Semi-finals", and the group or the part of a bracket that the bout is shown in.
    heading: str
    section: str = ""
    # A bye is certain to lack a fighter, and so takes no place in a session.
    is_bye: bool = False

    # The rest is for brackets. Whoever goes out at a higher level is placed higher.
    level: int = 0
    is_final: bool = False
    # Whether it is the last round of its section, and its winner goes on to another.
    ends_section: bool = False
    # The heading on a phone's tab, where the section is shown beside it, if that is shorter.
    short_heading: str = ""
    # These are all the bouts of its series, itself included. A source names a series by its first.
    games: tuple[MatchId, ...] = ()

    @property
    def must_have_winner(self) -> bool:
        return bool(self.games)

    @property
    def title(self) -> str:
        if self.section and not self.games:
            return f"{self.section}, {self.heading.lower()}"
        return self.heading + self.game_suffix

    @property
    def game_suffix(self) -> str:
        return f", game {self.games.index(self.id) + 1}" if len(self.games) > 1 else ""


class Paired(NamedTuple):
    """The fighters who meet in one bout, and why. A single fighter has a bye."""

    fighters: tuple[str, ...]
    reason: str


class Format(FileModel):
    # This names the format in running text, as in "a round-robin".
    noun: ClassVar[str]
    # This describes the format on the site's rules page.
    rules: ClassVar[str]
    # This says whether the format needs the draw's randomness, even when the host has seeded everyone.
    draws_lots: ClassVar[bool] = False
    # This is true if no result of one matchday says who meets in the next, so that matchdays may overlap.
    is_paired_ahead: ClassVar[bool] = False
    # This is true if its matches may have more than two sides. Exports then give each side's place.
    has_many_sides: ClassVar[bool] = False
    # This is true if it has no fixtures: its matches are whatever is recorded, and its roster never closes.
    is_open: ClassVar[bool] = False
    # These are the format's keys, commented out, for a new tournament's file.
    starter: ClassVar[str] = ""

    format: Annotated[str, Words(), About("Format", since=lambda name: _FORMATS_SINCE.get(name, 3))] = Field(
        examples=['"round-robin"']
    )

    @abstractmethod
    def fixtures(self, field: int, first_matchday: int) -> list[Fixture]:
        """Return every bout that so many entrants may need, in the order of their ids."""

    def last_fixtures(self, fixtures: list[Fixture]) -> list[Fixture]:
        """Return the stage's fixtures as they are when no stage follows it."""
        return fixtures

    def match_sizes(self, field: int) -> set[int]:
        """Return how many sides its matches have, in a field of this size."""
        return {2}

    def with_points(self, outcome: Outcome) -> Outcome:
        """Return an outcome with the points that it earns in this stage, which are usually the game's own."""
        return outcome

    def count_matches(self, field: int) -> int:
        """Return the most matches that a field of this size can need, without byes."""
        return sum(not fixture.is_bye for fixture in self.fixtures(field, 1))

    def check_field(self, field: int) -> None:
        """Raise Problem if so many cannot play this format, or TooFew if more would do."""

    def particulars(self) -> str:
        """Return the words that follow the format's noun, such as ", best of 3"."""
        return ""

    def as_first_stage(self) -> str:
        """Describe the stage, as in "Swiss over 5 matchdays"."""
        return self.noun + self.particulars()

    def as_later_stage(self, field: int, is_last: bool) -> str:
        """Describe the stage after a "then", as in "a knockout of 8"."""
        return f"a {self.noun} of {field:,}{self.particulars()}"

    def frozen(self, is_last: bool) -> dict[str, Any]:
        """Return what the draw records. A key at its default is left out, so that a new key changes no old record."""
        return self.model_dump(mode="json", exclude_defaults=True)


class TooFew(Problem):
    def __init__(self, least: int, message: str, remedy: str, at: KeyPath) -> None:
        super().__init__(message, remedy, at)
        self.least, self.args = least, (least, message, remedy, at)  # a copy is made from `args`


def _tiebreaks_since(codes: Sequence[str]) -> int:
    return max((_TIEBREAKS_SINCE.get(code, 3) for code in codes), default=1)


Tiebreaks = Annotated[
    tuple[Annotated[str, OneOf({code: tiebreak.title for code, tiebreak in TIEBREAKS.items()})], ...],
    AS_LIST,
    each_once(),
    About(
        "Tie-breaks",
        "They order those who are level on points, the first one first.",
        since=_tiebreaks_since,
        is_ordered=True,
        is_rare=True,
    ),
]


class TableFormat(Format):
    # This is true if it pairs two sides a matchday at a time, so that the host may give byes and fix pairs.
    is_paired_in_rounds: ClassVar[bool] = False

    advance: Annotated[
        int | None,
        Whole(1, limits.FIGHTERS),
        About(
            "Places in the next stage", "How many go on from each table. Without it: 4, or 2 from each group.", since=1
        ),
    ] = None
    tiebreaks: Tiebreaks = ()
    dead_heat: Annotated[
        str,
        OneOf({"seed": "The draw decides", "shared": "They share the place", "host": "You settle the title"}),
        About("Dead heat", "For those who are level on every listed tie-break, in a table that ends the tournament."),
    ] = "seed"

    @property
    def unplayed(self) -> Unplayed:
        return Unplayed.AS_SCORED

    @property
    def places(self) -> int:
        """Return how many go on from each table, if a stage follows."""
        return self.advance or 4

    def tables(self, field: int) -> list[list[int]]:
        """Return the seeds in each table."""
        return [list(range(1, field + 1))]

    def going_on(self, field: int) -> list[int]:
        """Return how many go on from each table."""
        return [min(self.places, len(table)) for table in self.tables(field)]

    def pair(self, table: Sequence[Row], lot: str) -> list[Paired]:
        """Pair a matchday whose sides are ByTable, from the rows of those who are still in. `lot` is its randomness."""
        raise NotImplementedError

    def voids(self, played: int, scheduled: int) -> bool:
        """Tell whether the matches of a fighter who left after playing so many count for nobody."""
        return False

    def frozen(self, is_last: bool) -> dict[str, Any]:
        always = {"format": self.format, "tiebreaks": list(self.tiebreaks)}
        return always | ({} if is_last else {"advance": self.places}) | super().frozen(is_last)
