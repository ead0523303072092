"""How a match ended: all that games and formats share."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

QUARTERS = 4
UNFOUGHT_WIN = 3


class Ending(StrEnum):
    KNOCKOUT = "knockout"
    DOUBLE_KNOCKOUT = "double-knockout"
    DECISION = "decision"
    DRAW = "draw"
    TIME = "time"
    SUDDEN_DEATH = "sudden-death"
    DISQUALIFICATION = "disqualification"
    CAPTURE = "capture"
    FORFEIT = "forfeit"
    BYE = "bye"
    WALKOVER = "walkover"
    AWARDED = "awarded"


@dataclass(frozen=True, slots=True)
class Outcome:
    """`winner` is a side, 0 or 1. Damage is counted in whole quarters, so that no sum needs a float."""

    ending: Ending
    winner: int | None
    points: tuple[int, int]
    quarters_taken: tuple[int, int] = (0, 0)

    @classmethod
    def unfought(cls, ending: Ending, winner: int | None) -> Outcome:
        worth = 0 if ending is Ending.BYE else UNFOUGHT_WIN
        return cls(ending, winner, (worth if winner == 0 else 0, worth if winner == 1 else 0))

    @property
    def is_drawn(self) -> bool:
        """Level with honours shared, unlike a disqualification or a double forfeit."""
        return self.ending in (Ending.DRAW, Ending.DOUBLE_KNOCKOUT)

    @property
    def damage_taken(self) -> tuple[int | float, int | float]:
        return from_quarters(self.quarters_taken[0]), from_quarters(self.quarters_taken[1])


def from_quarters(quarters: int) -> int | float:
    """Damage as it is shown: 3, not 3.0."""
    return quarters / QUARTERS if quarters % QUARTERS else quarters // QUARTERS
