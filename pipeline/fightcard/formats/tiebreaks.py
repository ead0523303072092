"""The tie-breaks, each a score for one fighter among those who are still level."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from fightcard.core.measure import Measure
from fightcard.core.outcome import Ending, Number, Outcome, Verdict, WinsAndLosses, exact


class Meeting(NamedTuple):
    """One match in a fighter's tally. The fighter is `fighters[side]`, and the empty side of a bye is None."""

    fighters: tuple[str | None, ...]
    outcome: Outcome
    side: int

    @property
    def opponents(self) -> list[str | None]:
        return [fighter for side, fighter in enumerate(self.fighters) if side != self.side]

    @property
    def is_bye(self) -> bool:
        return None in self.fighters


@dataclass(slots=True)
class Tally(WinsAndLosses):
    """One fighter's matches in a table so far. In a game of damage, the scores are the damage dealt and taken."""

    points: Number = 0
    knockouts: int = 0
    score_for: Number = 0
    score_against: Number = 0
    meetings: list[Meeting] = field(default_factory=list)

    @property
    def difference(self) -> Number:
        return exact(self.score_for - self.score_against)

    def meet(self, meeting: Meeting) -> None:
        _, outcome, side = meeting
        own = outcome.sides[side]
        self.add(outcome.verdict(side))
        self.points = exact(self.points + own.points)
        self.knockouts += own.place == 1 and outcome.ending is Ending.KNOCKOUT
        self.score_for = exact(self.score_for + own.score)
        self.score_against = exact(self.score_against + outcome.score_against(side))
        self.meetings.append(meeting)


Tallies = Mapping[str, Tally]


class Tiebreak(NamedTuple):
    """A way to order those who are level. The higher `score` is better."""

    title: str
    description: str
    score: Callable[[Tally, Collection[str], Tallies], float]


_SHARES = {Verdict.WON: 1, Verdict.DREW: 0.5, Verdict.LOST: 0}


def _head_to_head(tally: Tally, level: Collection[str], tallies: Tallies) -> float:
    shared = (meeting for meeting in tally.meetings if any(opponent in level for opponent in meeting.opponents))
    return sum(outcome.sides[side].points for _, outcome, side in shared)


def _opponents(tally: Tally, tallies: Tallies) -> Iterator[tuple[float, Verdict]]:
    """Yield each opponent's points, and how the fighter did against them. A bye counts as the fighter's own points."""
    for fighters, outcome, side in tally.meetings:
        for other, opponent in enumerate(fighters):
            if other != side:
                yield (tallies[opponent] if opponent else tally).points, outcome.verdict(side, other)


def _opponents_points(tally: Tally, tallies: Tallies) -> list[float]:
    return [points for points, _ in _opponents(tally, tallies)]


def _sonneborn_berger(tally: Tally, level: Collection[str], tallies: Tallies) -> float:
    return sum(points * _SHARES[verdict] for points, verdict in _opponents(tally, tallies))


TIEBREAKS = {
    "head-to-head": Tiebreak("head-to-head", "points in their matches with each other", _head_to_head),
    "wins": Tiebreak("wins", "matches won", lambda tally, *_: tally.wins),
    "knockouts": Tiebreak("knockouts", "matches won by knockout", lambda tally, *_: tally.knockouts),
    "damage-difference": Tiebreak(
        "damage difference", "damage dealt less damage taken", lambda tally, *_: tally.difference
    ),
    "damage-dealt": Tiebreak("damage dealt", "all damage dealt", lambda tally, *_: tally.score_for),
    "score-difference": Tiebreak(
        "score difference",
        "the score for, less the score against",
        lambda tally, *_: tally.difference,
    ),
    "score": Tiebreak("total score", "the sum of their scores", lambda tally, *_: tally.score_for),
    "sonneborn-berger": Tiebreak(
        "Sonneborn-Berger",
        "the points of the opponents beaten, plus half those of the opponents drawn",
        _sonneborn_berger,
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


def in_own_words(code: str, measure: Measure) -> str:
    """Give this game's name for a tie-break. Games of damage and of score each accept the other's names."""
    return dict(zip(measure.foreign_tiebreaks, measure.tiebreaks, strict=False)).get(code, code)


def tiebreaks_for(measure: Measure) -> dict[str, Tiebreak]:
    return {code: tiebreak for code, tiebreak in TIEBREAKS.items() if code not in measure.foreign_tiebreaks}
