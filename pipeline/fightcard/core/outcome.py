"""How a match ended: all that games and formats share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

# Points and scores have at most two decimals, and a score may be negative.
Number = int | float

QUARTERS = 4
WIN_POINTS = 3
DRAW_POINTS = 1


class Ending(StrEnum):
    KNOCKOUT = "knockout"
    DOUBLE_KNOCKOUT = "double-knockout"
    DECISION = "decision"
    # This is a win by the higher score, in a game that keeps one.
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


class SideResult(NamedTuple):
    """How one side did. In a game of damage, its `score` is the damage that it dealt.

    Sides that finish level share the better place. One that forfeits or is disqualified takes the last.
    """

    place: int
    points: Number = 0
    score: Number = 0


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a match ended, with a result for each of its sides, in the match's own order."""

    ending: Ending
    sides: tuple[SideResult, ...]
    # It is False in a game of damage, and in a match that nobody played.
    has_score: bool = False

    @classmethod
    def unfought(cls, ending: Ending, winner: int | None, worth: Number = WIN_POINTS, sides: int = 2) -> Outcome:
        """Settle a match without play. Every side but the winner is last."""
        return cls(
            ending, tuple(SideResult(1, worth) if side == winner else SideResult(sides) for side in range(sides))
        )

    @classmethod
    def scored(cls, score: Sequence[Number], win: Number = WIN_POINTS, draw: Number = DRAW_POINTS) -> Outcome:
        """Place the sides by their scores, the highest first. It is a draw between those who share first place."""
        places = [1 + sum(other > own for other in score) for own in score]
        ending, worth = (Ending.WIN, win) if places.count(1) == 1 else (Ending.DRAW, draw)
        sides = zip(places, score, strict=True)
        return cls(
            ending, tuple(SideResult(place, worth if place == 1 else 0, exact(own)) for place, own in sides), True
        )

    @classmethod
    def between_two(
        cls, ending: Ending, winner: int | None, points: Sequence[Number], damage_taken: Sequence[Number] = (0, 0)
    ) -> Outcome:
        """Make the outcome of a two-sided game of damage."""
        is_level = ending in (Ending.DRAW, Ending.DOUBLE_KNOCKOUT)
        places = [1 if is_level or side == winner else 2 for side in (0, 1)]
        return cls(ending, tuple(map(SideResult, places, points, reversed(damage_taken))))

    @property
    def places(self) -> tuple[int, ...]:
        return tuple([side.place for side in self.sides])

    @property
    def points(self) -> tuple[Number, ...]:
        return tuple([side.points for side in self.sides])

    @property
    def score(self) -> tuple[Number, ...] | None:
        """Return each side's score, if the match has one."""
        return tuple([side.score for side in self.sides]) if self.has_score else None

    @property
    def damage_taken(self) -> tuple[Number, ...]:
        return tuple(map(self.score_against, range(len(self.sides))))

    @property
    def winner(self) -> int | None:
        """Return the side that is alone in first place, if one is."""
        places = self.places
        return places.index(1) if places.count(1) == 1 else None

    @property
    def is_drawn(self) -> bool:
        """Tell whether first place is shared. After a disqualification or a double forfeit nobody holds it."""
        return self.places.count(1) > 1

    @property
    def finishing_order(self) -> list[int]:
        """Return the sides, from the first place to the last."""
        return sorted(range(len(self.sides)), key=self.places.__getitem__)

    def score_against(self, side: int) -> Number:
        """Return the opponent's score, or the average of several, so that matches of different sizes compare."""
        others = [other.score for index, other in enumerate(self.sides) if index != side]
        return others[0] if len(others) == 1 else exact(sum(others) / len(others))

    def verdict(self, side: int, against: int | None = None) -> Verdict:
        """Say how a side did in the whole match, or against one other side of it."""
        place = self.sides[side].place
        if against is None:
            return Verdict.LOST if place > 1 else Verdict.DREW if self.is_drawn else Verdict.WON
        if place == self.sides[against].place < len(self.sides):
            return Verdict.DREW
        return Verdict.WON if place < self.sides[against].place else Verdict.LOST

    def in_order(self, sides: Iterable[int]) -> Outcome:
        """Return the same outcome with its sides rearranged."""
        return replace(self, sides=tuple(self.sides[side] for side in sides))


class Scale(NamedTuple):
    """What a tournament's results are worth in its tables."""

    win: Number = WIN_POINTS
    draw: Number = DRAW_POINTS
    # Only a match that was played earns this.
    loss: Number = 0
    bye: Number = WIN_POINTS
    # An unplayed match is won by this score to nil. With 0, it has no score.
    forfeit_score: Number = 0
    is_lowest_best: bool = False

    def played(self, score: Sequence[Number]) -> Outcome:
        """Return the outcome of a match that ended with this score."""
        outcome = Outcome.scored([-own for own in score] if self.is_lowest_best else score, self.win, self.draw)
        sides = (
            SideResult(side.place, side.points if side.place == 1 else self.loss, exact(own))
            for side, own in zip(outcome.sides, score, strict=True)
        )
        return replace(outcome, sides=tuple(sides))

    def unplayed(self, ending: Ending, winner: int | None, sides: int) -> Outcome:
        """Return the outcome of a forfeit, a walkover, an award, or a bye in a table."""
        outcome = Outcome.unfought(ending, winner, self.bye if ending is Ending.BYE else self.win, sides)
        if not self.forfeit_score or winner is None or sides > 2:
            return outcome
        scored = (
            side._replace(score=self.forfeit_score if (side.place == 1) != self.is_lowest_best else 0)
            for side in outcome.sides
        )
        return Outcome(ending, tuple(scored), has_score=True)


class Verdict(StrEnum):
    WON = "won"
    DREW = "drew"
    LOST = "lost"


@dataclass(slots=True)
class WinsAndLosses:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    def add(self, verdict: Verdict) -> None:
        if verdict is Verdict.WON:
            self.wins += 1
        elif verdict is Verdict.DREW:
            self.draws += 1
        else:
            self.losses += 1


def exact(number: Number) -> Number:
    """Round a sum of points or scores to two decimals, so that equal sums compare equal. A whole one is an int."""
    rounded = round(number, 2)
    return rounded if rounded % 1 else int(rounded)


def from_quarters(quarters: int) -> int | float:
    """Return damage as it is shown: 3, not 3.0."""
    return quarters / QUARTERS if quarters % QUARTERS else quarters // QUARTERS
