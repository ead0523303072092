"""A ladder, arranged for its pages: who is active, how each rating moved, and who has beaten whom."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property

from fightcard.core.outcome import WinsAndLosses
from fightcard.formats.ratings import SETTLED_AFTER, Rating
from fightcard.formats.table import Row
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState

ACTIVE_DAYS = 30
_LINE_POINTS = 60


@dataclass
class Rung:
    """One fighter on a ladder. `ratings` has their rating at the start, and then after each match."""

    row: Row
    ratings: list[Rating] = field(default_factory=lambda: [Rating()])
    last_played: Match | None = None
    is_active: bool = False
    against: defaultdict[str, WinsAndLosses] = field(default_factory=lambda: defaultdict(WinsAndLosses))

    @property
    def rating(self) -> Rating:
        return self.ratings[-1]

    @property
    def last_move(self) -> int:
        return self.rating.points - self.ratings[-2:][0].points

    @property
    def best(self) -> int:
        return max(rating.points for rating in self.ratings)

    @property
    def rivals(self) -> list[tuple[str, WinsAndLosses]]:
        """Return each opponent and the record against them, the most met first."""
        return sorted(self.against.items(), key=lambda item: (-item[1].played, item[0]))

    @property
    def line(self) -> str:
        """Return the latest ratings as the points of an SVG polyline, in a box of 100 by 100."""
        points = [rating.points for rating in self.ratings[-_LINE_POINTS:]]
        top, height, width = max(points), max(points) - min(points) or 1, len(points) - 1 or 1
        return " ".join(f"{100 * step / width:.1f},{100 * (top - one) / height:.0f}" for step, one in enumerate(points))


class LadderView:
    active_days, settled_after = ACTIVE_DAYS, SETTLED_AFTER

    def __init__(self, state: TournamentState) -> None:
        self._state, self.is_by_rating = state, state.is_ranked_by_rating

    @cached_property
    def rungs(self) -> list[Rung]:
        state = self._state
        rungs = {row.fighter: Rung(row) for row in state.table}
        for match in state.matches:
            if state.ladder and match.result and (moves := state.ladder.moves.get(match.id)):
                for side, fighter in enumerate(match.result.fighters):
                    rung = rungs[fighter]
                    rung.ratings.append(moves[side][1])
                    rung.last_played = match
                    for other, opponent in enumerate(match.result.fighters):
                        if other != side:
                            rung.against[opponent].add(match.result.outcome.verdict(side, other))
        since = state.now - timedelta(days=ACTIVE_DAYS)
        for fighter, rung in rungs.items():
            rung.is_active = bool(
                rung.last_played and rung.last_played.dated > since and fighter not in state.withdrawn
            )
        return list(rungs.values())

    @cached_property
    def played(self) -> list[Rung]:
        return [rung for rung in self.rungs if rung.last_played]

    def latest(self, most: int) -> list[Match]:
        return self._state.current_matches[: -most - 1 : -1]
