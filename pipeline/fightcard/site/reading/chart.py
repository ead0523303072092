"""Points over time in a tournament's first table."""

from __future__ import annotations

from itertools import accumulate
from math import ceil
from typing import NamedTuple

from fightcard.core.outcome import exact
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.site.tournament_view import TournamentView

_MOST_LINES = 8


class Curve(NamedTuple):
    """One fighter's line. `totals` start from 0, before the first matchday."""

    fighter: str
    totals: list[int | float]


class Chart(NamedTuple):
    """A chart of points over time.

    `lines` are those of the leaders, in the table's order. The last of `levels` is the top of the chart.
    """

    lines: list[Curve]
    matchdays: int
    days: range
    levels: range


def points_chart(view: TournamentView) -> Chart | None:
    """Return the chart, or None until there are two matchdays to draw a line through."""
    state = view.state
    days = state.stages[0].layout.matchdays if state.table else ()
    matches = (match for match in state.current_matches if match.id.matchday in days)
    counted = (match for match in matches if state.stages[0].voided.isdisjoint(state.holders(match)))
    scored = [(match, match.outcome.points) for match in counted if match.outcome]
    # A bye or a walkover is known ahead of its matchday, and is drawn only once that day has been played.
    matchdays = max((match.id.matchday for match, _ in scored if _has_come(state, match)), default=0)
    if matchdays < 2:
        return None
    gains: dict[str, list[int | float]]
    gains = {row.fighter: [0] * (matchdays + 1) for row in view.state.table[:_MOST_LINES]}
    for match, points in scored:
        for side, fighter in enumerate(state.holders(match)):
            if fighter and fighter in gains and match.id.matchday <= matchdays:
                gains[fighter][match.id.matchday] += points[side]
    for bye in state.stages[0].byes:
        if bye.matchday <= matchdays and (own := gains.get(state.holder(bye.fighter))):
            own[bye.matchday] += bye.points
    most = max(ceil(max(row.tally.points for row in state.table)), 1)
    rise, stride = _round_step(most, 6), _round_step(matchdays, 10)
    lines = [Curve(fighter, list(map(exact, accumulate(gained)))) for fighter, gained in gains.items()]
    return Chart(lines, matchdays, range(stride, matchdays + 1, stride), range(0, most + rise, rise))


def _has_come(state: TournamentState, match: Match) -> bool:
    return state.finished or match.result is not None or (not match.is_live and match.reveal <= state.now)


def _round_step(span: int, most_marks: int) -> int:
    steps = (digit * 10**power for power in range(6) for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most_marks >= span))
