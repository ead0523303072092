"""How a match ended: all that games and formats share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

QUARTERS = 4
WIN_POINTS = 3
DRAW_POINTS = 1


class Ending(StrEnum):
    KNOCKOUT = "knockout"
    DOUBLE_KNOCKOUT = "double-knockout"
    DECISION = "decision"
    # By the higher score, in a game that keeps one.
    WIN = "win"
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
    """`winner` is a side, 0 or 1. Damage is counted in whole quarters, so that no sum needs a float.

    So is a score: what one side has scored, the other has taken.
    """

    ending: Ending
    winner: int | None
    points: tuple[int | float, int | float]
    quarters_taken: tuple[int, int] = (0, 0)
    has_score: bool = False

    @classmethod
    def unfought(cls, ending: Ending, winner: int | None, worth: int | float = WIN_POINTS) -> Outcome:
        return cls(ending, winner, (worth if winner == 0 else 0, worth if winner == 1 else 0))

    @classmethod
    def scored(
        cls, score: Sequence[int | float], win: int | float = WIN_POINTS, draw: int | float = DRAW_POINTS
    ) -> Outcome:
        """The higher score wins. Each is whole or has a half."""
        first, second = (int(each * QUARTERS) for each in score)
        if first == second:
            return cls(Ending.DRAW, None, (draw, draw), (second, first), True)
        winner = int(second > first)
        return cls(Ending.WIN, winner, (0, win) if winner else (win, 0), (second, first), True)

    @property
    def score(self) -> tuple[int | float, int | float] | None:
        """None in a game of damage, and in a match that nobody played."""
        return self.damage_taken[::-1] if self.has_score else None

    @property
    def is_drawn(self) -> bool:
        """Level with honours shared, unlike a disqualification or a double forfeit."""
        return self.ending in (Ending.DRAW, Ending.DOUBLE_KNOCKOUT)

    @property
    def damage_taken(self) -> tuple[int | float, int | float]:
        return from_quarters(self.quarters_taken[0]), from_quarters(self.quarters_taken[1])


@dataclass(slots=True)
class WinsAndLosses:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    def add(self, outcome: Outcome, side: int) -> None:
        """A disqualification or a double forfeit is a loss for both."""
        if outcome.winner == side:
            self.wins += 1
        elif outcome.is_drawn:
            self.draws += 1
        else:
            self.losses += 1


def add_points(total: int | float, more: int | float) -> int | float:
    """Halves add up exactly as floats. Two of them make 1, and not 1.0."""
    return from_quarters(int((total + more) * QUARTERS))


def from_quarters(quarters: int) -> int | float:
    """Damage as it is shown: 3, not 3.0."""
    return quarters / QUARTERS if quarters % QUARTERS else quarters // QUARTERS
