"""The tie-breaks, each a score for one fighter among those who are still level."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from statistics import fmean
from typing import NamedTuple

from fightcard.core.measure import Measure
from fightcard.core.outcome import Ending, Number, Outcome, Scale, Verdict, WinsAndLosses, exact
from fightcard.formats.fide_tiebreaks import FIDE_SCORES
from fightcard.formats.scorecard import Card, Cards, points_for_opponents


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
    # Only a Swiss keeps cards.
    card: Card = ()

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


class Unplayed(Enum):
    """How tie-breaks count the rounds of a Swiss that were not played."""

    AS_SCORED = auto()
    DROPOUTS_DRAW = auto()
    BY_FIDE = auto()


@dataclass(frozen=True)
class Counting:
    """How one table is counted."""

    scale: Scale = field(default_factory=Scale)
    unplayed: Unplayed = Unplayed.AS_SCORED
    cards: Cards = field(default_factory=dict)
    # Those who are level on every listed tie-break share a place, and no last resort parts them.
    shares_places: bool = False


class Field(NamedTuple):
    tallies: Mapping[str, Tally]
    counting: Counting


class Tiebreak(NamedTuple):
    """A way to order those who are level. The higher `score` is better, unless the fields below say otherwise."""

    title: str
    heading: str
    description: str
    score: Callable[[Tally, Collection[str], Field], float]
    # It is better lower wherever the game's own score is.
    follows_score: bool = False
    is_lowest_best: bool = False
    is_share: bool = False
    # This is the description under FIDE's rules, where that differs.
    by_fide: str = ""

    def shown(self, value: float, minus: str = "-") -> str:
        return f"{value:.1%}" if self.is_share else f"{minus * (value < 0)}{abs(value):.10g}"


_SHARES = {Verdict.WON: 1, Verdict.DREW: 0.5, Verdict.LOST: 0}
_LEAST_WIN_RATE = 1 / 3


def _among(tally: Tally, level: Collection[str]) -> list[Meeting]:
    return [meeting for meeting in tally.meetings if any(opponent in level for opponent in meeting.opponents)]


def _head_to_head(tally: Tally, level: Collection[str], field: Field) -> float:
    return sum(outcome.sides[side].points for _, outcome, side in _among(tally, level))


def _head_to_head_difference(tally: Tally, level: Collection[str], field: Field) -> float:
    return sum(outcome.sides[side].score - outcome.score_against(side) for _, outcome, side in _among(tally, level))


def _total_score(tally: Tally, level: Collection[str], field: Field) -> float:
    """Sum the scores. Where the lowest wins, nobody may gain by a match that had none.

    There it counts as the fighter's average if they won it, and otherwise as the worst score in the table.
    """
    unscored = [meeting for meeting in tally.meetings if not meeting.outcome.has_score]
    scale = field.counting.scale
    if not (unscored and scale.is_lowest_best) or scale.forfeit_score:
        return tally.score_for
    own = _scores(tally)
    worst = max((score for other in field.tallies.values() for score in _scores(other)), default=0)
    won = (outcome.verdict(side) is Verdict.WON for _, outcome, side in unscored)
    return sum(own) + sum(exact(fmean(own)) if is_won and own else worst for is_won in won)


def _scores(tally: Tally) -> list[Number]:
    return [outcome.sides[side].score for _, outcome, side in tally.meetings if outcome.has_score]


def _opponents(tally: Tally, field: Field) -> Iterator[tuple[float, Verdict]]:
    """Yield each opponent's points, and how the fighter did against them. A bye counts as the fighter's own points."""
    tallies, counting = field
    for fighters, outcome, side in tally.meetings:
        for other, opponent in enumerate(fighters):
            if other == side:
                continue
            if opponent and counting.unplayed is Unplayed.DROPOUTS_DRAW:
                points = points_for_opponents(tallies[opponent].card, counting.scale)
            else:
                points = (tallies[opponent] if opponent else tally).points
            yield points, outcome.verdict(side, other)


def _opponents_points(tally: Tally, field: Field) -> list[float]:
    return [points for points, _ in _opponents(tally, field)]


def _sonneborn_berger(tally: Tally, level: Collection[str], field: Field) -> float:
    return sum(points * _SHARES[verdict] for points, verdict in _opponents(tally, field))


def _opponents_win_rate(tally: Tally, level: Collection[str], field: Field) -> float:
    opponents = [field.tallies[opponent] for meeting in tally.meetings for opponent in meeting.opponents if opponent]
    earned = ([outcome.sides[side].points for _, outcome, side in opponent.meetings] for opponent in opponents)
    rates = [max(fmean(points) / (field.counting.scale.win or 1), _LEAST_WIN_RATE) for points in earned]
    return fmean(rates) if rates else 0


def _forfeits(tally: Tally, level: Collection[str], field: Field) -> float:
    lost = (outcome for _, outcome, side in tally.meetings if outcome.verdict(side) is Verdict.LOST)
    return sum(outcome.ending in (Ending.FORFEIT, Ending.WALKOVER, Ending.AWARDED) for outcome in lost)


TIEBREAKS = {
    "head-to-head": Tiebreak(
        "head-to-head",
        "H2H",
        "points in their matches with each other",
        _head_to_head,
        by_fide="how many of those still level are put behind by their games with each other",
    ),
    "head-to-head-difference": Tiebreak(
        "head-to-head difference",
        "H2H±",
        "the difference in their matches with each other",
        _head_to_head_difference,
        follows_score=True,
    ),
    "wins": Tiebreak(
        "wins", "Wins", "matches won", lambda tally, *_: tally.wins, by_fide="rounds that earned a win's points"
    ),
    "fewest-forfeits": Tiebreak(
        "fewest forfeits", "Forf.", "matches lost by forfeit, walkover or award", _forfeits, is_lowest_best=True
    ),
    "knockouts": Tiebreak("knockouts", "KO", "matches won by knockout", lambda tally, *_: tally.knockouts),
    "damage-difference": Tiebreak(
        "damage difference", "±", "damage dealt less damage taken", lambda tally, *_: tally.difference
    ),
    "damage-dealt": Tiebreak("damage dealt", "Dealt", "all damage dealt", lambda tally, *_: tally.score_for),
    "score-difference": Tiebreak(
        "score difference",
        "±",
        "the score for, less the score against",
        lambda tally, *_: tally.difference,
        follows_score=True,
    ),
    "score": Tiebreak("total score", "For", "the sum of their scores", _total_score, follows_score=True),
    "sonneborn-berger": Tiebreak(
        "Sonneborn-Berger",
        "SB",
        "the points of the opponents beaten, plus half those of the opponents drawn",
        _sonneborn_berger,
    ),
    "buchholz": Tiebreak(
        "Buchholz", "BH", "the points of all opponents", lambda tally, _, field: sum(_opponents_points(tally, field))
    ),
    "buchholz-cut-1": Tiebreak(
        "Buchholz cut 1",
        "BH-1",
        "the points of all opponents but the weakest",
        lambda tally, _, field: sum(sorted(_opponents_points(tally, field))[1:]),
    ),
    "opponents-win-rate": Tiebreak(
        "opponents’ win rate",
        "Opp%",
        "the average share of the possible points that opponents took, each counted as at least a third",
        _opponents_win_rate,
        is_share=True,
    ),
}


def tiebreak_value(code: str, fighter: str, level: Collection[str], field: Field) -> Number:
    counting = field.counting
    if counting.unplayed is Unplayed.BY_FIDE and code in FIDE_SCORES:
        value = FIDE_SCORES[code](fighter, level, counting.cards, counting.scale)
    else:
        value = TIEBREAKS[code].score(field.tallies[fighter], level, field)
    # Rounding keeps the error of a float's sum from breaking a tie.
    return rounded if (rounded := round(value, 6)) % 1 else int(rounded)


def in_own_words(code: str, measure: Measure) -> str:
    """Give this game's name for a tie-break. Games of damage and of score each accept the other's names."""
    return dict(zip(measure.foreign_tiebreaks, measure.tiebreaks, strict=False)).get(code, code)


def tiebreaks_for(measure: Measure) -> dict[str, Tiebreak]:
    return {code: tiebreak for code, tiebreak in TIEBREAKS.items() if code not in measure.foreign_tiebreaks}
