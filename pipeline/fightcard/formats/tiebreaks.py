"""The tie-breaks, each a score for one fighter among those who are still level."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from fightcard.core.outcome import QUARTERS, Ending, Outcome, WinsAndLosses, add_points


@dataclass(slots=True)
class Tally(WinsAndLosses):
    """One fighter's matches in a table so far. Damage is in quarters."""

    points: int | float = 0
    knockouts: int = 0
    dealt: int = 0
    taken: int = 0
    # For each match: the opponent, who is None for a bye; the outcome; and this fighter's side in it.
    meetings: list[tuple[str | None, Outcome, int]] = field(default_factory=list)

    def meet(self, opponent: str | None, outcome: Outcome, side: int) -> None:
        self.add(outcome, side)
        self.points = add_points(self.points, outcome.points[side])
        self.knockouts += outcome.winner == side and outcome.ending is Ending.KNOCKOUT
        self.dealt += outcome.quarters_taken[1 - side]
        self.taken += outcome.quarters_taken[side]
        self.meetings.append((opponent, outcome, side))


Tallies = Mapping[str, Tally]


class Tiebreak(NamedTuple):
    """`score` is a number of 1/`per` parts, whole or with a half, and higher is better."""

    title: str
    description: str
    score: Callable[[Tally, Collection[str], Tallies], float]
    per: int = 1


def _head_to_head(tally: Tally, level: Collection[str], tallies: Tallies) -> float:
    return sum(outcome.points[side] for opponent, outcome, side in tally.meetings if opponent in level)


def _opponents_points(tally: Tally, tallies: Tallies) -> list[float]:
    """A bye counts as a match against someone with the fighter's own points."""
    return [(tallies[opponent] if opponent else tally).points for opponent, _, _ in tally.meetings]


def _sonneborn_berger(tally: Tally, level: Collection[str], tallies: Tallies) -> float:
    halves = (2 if outcome.winner == side else outcome.is_drawn for _, outcome, side in tally.meetings)
    return sum(points * share for points, share in zip(_opponents_points(tally, tallies), halves, strict=True))


TIEBREAKS = {
    "head-to-head": Tiebreak("head-to-head", "points in their matches with each other", _head_to_head),
    "wins": Tiebreak("wins", "matches won", lambda tally, *_: tally.wins),
    "knockouts": Tiebreak("knockouts", "matches won by knockout", lambda tally, *_: tally.knockouts),
    "damage-difference": Tiebreak(
        "damage difference", "damage dealt less damage taken", lambda tally, *_: tally.dealt - tally.taken, QUARTERS
    ),
    "damage-dealt": Tiebreak("damage dealt", "all damage dealt", lambda tally, *_: tally.dealt, QUARTERS),
    "score-difference": Tiebreak(
        "score difference",
        "the score for, less the score against",
        lambda tally, *_: tally.dealt - tally.taken,
        QUARTERS,
    ),
    "score": Tiebreak("total score", "the sum of their scores", lambda tally, *_: tally.dealt, QUARTERS),
    "sonneborn-berger": Tiebreak(
        "Sonneborn-Berger",
        "the points of the opponents beaten, plus half those of the opponents drawn",
        _sonneborn_berger,
        2,
    ),
    "buchholz": Tiebreak(
        "Buchholz", "the points of all opponents", lambda tally, _, tallies: sum(_opponents_points(tally, tallies))
    ),
    "buchholz-cut-1": Tiebreak(
        "Buchholz cut 1",
        "the points of all opponents but the weakest",
        lambda tally, _, tallies: sum(sorted(_opponents_points(tally, tallies))[1:]),
    ),
}
# The same two tie-breaks, in a game of damage and in one that keeps score. Either name does in either game.
_OF_DAMAGE, _OF_SCORE = ("damage-difference", "damage-dealt"), ("score-difference", "score")


def in_own_words(code: str, keeps_score: bool) -> str:
    foreign, own = (_OF_DAMAGE, _OF_SCORE) if keeps_score else (_OF_SCORE, _OF_DAMAGE)
    return own[foreign.index(code)] if code in foreign else code


def tiebreaks_for(keeps_score: bool) -> dict[str, Tiebreak]:
    foreign = (*_OF_DAMAGE, "knockouts") if keeps_score else _OF_SCORE
    return {code: tiebreak for code, tiebreak in TIEBREAKS.items() if code not in foreign}
