"""What the referee may ask of a format. A format is the model of its own [[stages]] table."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, ClassVar

from pydantic import Field

from fightcard.core import limits
from fightcard.core.fields import AS_LIST, each_once, one_of, whole
from fightcard.core.ids import MatchId
from fightcard.core.schema import FileModel
from fightcard.formats.tiebreaks import TIEBREAKS


class Vacancy(Enum):
    UNKNOWN = "unknown"  # an earlier match or a table will say
    NOBODY = "nobody"  # a bye


Slot = str | Vacancy
Pairing = tuple[Slot, Slot]


@dataclass(frozen=True, slots=True)
class Seed:
    """A place among the stage's entrants, from 1. One past the last entrant is nobody."""

    place: int


@dataclass(frozen=True, slots=True)
class WinnerOf:
    bout: MatchId


Source = Seed | WinnerOf


@dataclass(frozen=True, slots=True)
class Fixture:
    """A bout as the draw lays it out, before anyone is known to be in it."""

    id: MatchId
    sides: tuple[Source, Source]
    title: str
    must_have_winner: bool = False
    # It is certain to lack a fighter, and so takes no place in a session.
    is_bye: bool = False


class Format(FileModel):
    # In running text: "a round-robin".
    noun: ClassVar[str]

    format: str = Field(examples=['"round-robin"'])

    @abstractmethod
    def fixtures(self, field: int, first_matchday: int) -> list[Fixture]:
        """Every bout that so many entrants may need, in the order of their ids."""

    def count_matches(self, field: int) -> int:
        """At most, and without byes."""
        return sum(not fixture.is_bye for fixture in self.fixtures(field, 1))

    def frozen(self, is_last: bool) -> dict[str, Any]:
        """What the draw records. A key at its default is left out, so that a new key changes no old record."""
        return self.model_dump(mode="json", exclude_defaults=True)


class TableFormat(Format):
    advance: Annotated[int, whole(2, limits.FIGHTERS)] | None = None
    tiebreaks: Annotated[tuple[Annotated[str, one_of(*TIEBREAKS)], ...], AS_LIST, each_once()] = ()

    @property
    def places(self) -> int:
        """How many go on, if a stage follows."""
        return self.advance or 4

    def frozen(self, is_last: bool) -> dict[str, Any]:
        always = {"format": self.format, "tiebreaks": list(self.tiebreaks)}
        return always | ({} if is_last else {"advance": self.places}) | super().frozen(is_last)
