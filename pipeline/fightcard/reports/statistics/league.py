"""Every statistic of a league, each worked out once and only if it is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.statistics.careers import Career, careers
from fightcard.reports.statistics.history import Fought, LeagueMatch, fights, history
from fightcard.reports.statistics.ratings import Ratings, rate


class Statistics:
    def __init__(self, states: Sequence[TournamentState]) -> None:
        """`states` are the latest first."""
        self._states = states

    @cached_property
    def bouts(self) -> list[LeagueMatch]:
        return history(self._states)

    @cached_property
    def results(self) -> list[LeagueMatch]:
        """The decided matches between two fighters, the latest first."""
        return [bout for bout in reversed(self.bouts) if bout.match.is_decided and bout.match.pair]

    @cached_property
    def fought(self) -> list[Fought]:
        return list(fights(self.bouts))

    @cached_property
    def careers(self) -> dict[str, Career]:
        return careers(self._states, self.bouts)

    @cached_property
    def ratings(self) -> Ratings:
        return rate(self.fought)

    @cached_property
    def ranking(self) -> list[Career]:
        """By rating, and then those who have yet to fight."""
        rated = self.ratings.by_fighter
        return sorted(
            self.careers.values(),
            key=lambda career: (career.id not in rated, -rated[career.id].points if career.id in rated else 0),
        )

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Of those who have a rating. Equal ratings share one."""
        rated = self.ratings.by_fighter
        first: dict[int, int] = {}
        in_order = (career.id for career in self.ranking if career.id in rated)
        return {fighter: first.setdefault(rated[fighter].points, rank) for rank, fighter in enumerate(in_order, 1)}

    @cached_property
    def by_game(self) -> dict[str, tuple[str, Statistics]]:
        """Each game's title, and the statistics of its tournaments alone. Empty unless there are several games."""
        games = {state.tournament.game.id: state.tournament.game.title for state in self._states}
        return {
            game: (title, Statistics([state for state in self._states if state.tournament.game.id == game]))
            for game, title in sorted(games.items())
            if len(games) > 1
        }
