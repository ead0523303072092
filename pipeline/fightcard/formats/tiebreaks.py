"""The tie-breaks, each a score for one fighter among those who are still level."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from fightcard.core.outcome import QUARTERS, Ending, Outcome


@dataclass(slots=True)
class Tally:
    """One fighter's round-robin so far. Damage is in quarters."""

    points: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    knockouts: int = 0
    dealt: int = 0
    taken: int = 0
    # For each opponent met: the outcome, and this fighter's side in it.
    meetings: dict[str, tuple[Outcome, int]] = field(default_factory=dict)

    def add(self, opponent: str, outcome: Outcome, side: int) -> None:
        won = outcome.winner == side
        self.points += outcome.points[side]
        self.wins += won
        self.draws += outcome.is_drawn
        self.losses += not won and not outcome.is_drawn
        self.knockouts += won and outcome.ending is Ending.KNOCKOUT
        self.dealt += outcome.quarters_taken[1 - side]
        self.taken += outcome.quarters_taken[side]
        self.meetings[opponent] = (outcome, side)


Tallies = Mapping[str, Tally]


class Tiebreak(NamedTuple):
    """`score` is a whole number of 1/`per` parts, and higher is better."""

    title: str
    description: str
    score: Callable[[Tally, Collection[str], Tallies], int]
    per: int = 1


def _head_to_head(tally: Tally, level: Collection[str], tallies: Tallies) -> int:
    return sum(outcome.points[side] for opponent, (outcome, side) in tally.meetings.items() if opponent in level)


def _sonneborn_berger(tally: Tally, level: Collection[str], tallies: Tallies) -> int:
    return sum(
        tallies[opponent].points * (2 if outcome.winner == side else outcome.is_drawn)
        for opponent, (outcome, side) in tally.meetings.items()
    )


TIEBREAKS = {
    "head-to-head": Tiebreak("head-to-head", "points in their matches with each other", _head_to_head),
    "wins": Tiebreak("wins", "matches won", lambda tally, *_: tally.wins),
    "knockouts": Tiebreak("knockouts", "matches won by knockout", lambda tally, *_: tally.knockouts),
    "damage-difference": Tiebreak(
        "damage difference", "damage dealt less damage taken", lambda tally, *_: tally.dealt - tally.taken, QUARTERS
    ),
    "damage-dealt": Tiebreak("damage dealt", "all damage dealt", lambda tally, *_: tally.dealt, QUARTERS),
    "sonneborn-berger": Tiebreak(
        "Sonneborn-Berger",
        "the points of the opponents beaten, plus half those of the opponents drawn",
        _sonneborn_berger,
        2,
    ),
}
