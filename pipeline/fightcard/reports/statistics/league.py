"""A league's matches across its tournaments, and each fighter's career and rating through them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from fightcard.core.outcome import Ending, WinsAndLosses
from fightcard.formats.ratings import Rating, rate
from fightcard.league.model import game_title, told_apart
from fightcard.referee.bans import Ban, bans
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.fight import FightLog


class LeagueMatch(NamedTuple):
    state: TournamentState
    match: Match


class Fought(NamedTuple):
    """A fight whose result stands."""

    state: TournamentState
    match: Match
    fighters: tuple[str, ...]
    fight: FightLog


class Statistics:
    """A league's statistics, each of which is worked out once and only if it is asked for."""

    def __init__(self, states: Sequence[TournamentState]) -> None:
        """Take the tournaments' states, the latest first."""
        self._states = states

    @cached_property
    def bouts(self) -> list[LeagueMatch]:
        """Return every match, the earliest first."""
        bouts = (LeagueMatch(state, match) for state in self._states for match in state.matches)
        return sorted(bouts, key=lambda bout: (_happened(bout.match), bout.state.id, bout.match.id))

    @cached_property
    def results(self) -> list[LeagueMatch]:
        """Return the decided matches between two fighters, the latest first."""
        return [bout for bout in reversed(self.bouts) if bout.match.is_decided and bout.match.contestants]

    @cached_property
    def fought(self) -> list[Fought]:
        return [
            Fought(state, match, match.result.fighters, match.result.fight)
            for state, match in self.bouts
            if match.result and match.result.fight and not match.superseded
        ]

    @cached_property
    def careers(self) -> dict[str, Career]:
        return _careers(self._states, self.bouts)

    @cached_property
    def ratings(self) -> Ratings:
        return _rate(self.fought)

    @cached_property
    def ranking(self) -> list[Career]:
        """Return the careers in order of rating, followed by those who have yet to fight."""
        rated = self.ratings.by_fighter
        return sorted(
            self.careers.values(),
            key=lambda career: (career.id not in rated, -rated[career.id].points if career.id in rated else 0),
        )

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Return the rank of each fighter who has a rating. Equal ratings share a rank."""
        rated = self.ratings.by_fighter
        first: dict[int, int] = {}
        in_order = (career.id for career in self.ranking if career.id in rated)
        return {fighter: first.setdefault(rated[fighter].points, rank) for rank, fighter in enumerate(in_order, 1)}

    @cached_property
    def by_game(self) -> dict[str, tuple[str, Statistics]]:
        """Return each game's title and the statistics of its tournaments alone, or nothing unless there are several
        games.
        """
        games: dict[str, list[TournamentState]] = {}
        for state in self._states:
            games.setdefault(state.tournament.game.id, []).append(state)
        return {
            game: (game_title(state.tournament for state in states), Statistics(states))
            for game, states in sorted(games.items())
            if len(games) > 1
        }


def _happened(match: Match) -> datetime:
    return match.reveal if match.dated == match.deadline else match.dated


@dataclass
class Career:
    """One fighter's record across the league. The same id in two tournaments is the same fighter."""

    id: str
    # The entry is from the latest tournament that they entered.
    entry: Entry
    # The latest tournament comes first.
    states: list[TournamentState] = field(default_factory=list)
    titles: list[TournamentState] = field(default_factory=list)
    bans: list[tuple[TournamentState, Ban]] = field(default_factory=list)
    # The earliest match comes first. Byes are in neither list.
    decided: list[LeagueMatch] = field(default_factory=list)
    ahead: list[LeagueMatch] = field(default_factory=list)
    score: WinsAndLosses = field(default_factory=WinsAndLosses)
    against: defaultdict[str, WinsAndLosses] = field(default_factory=lambda: defaultdict(WinsAndLosses))
    knockouts: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def name(self) -> str:
        return self.entry.name

    def banner(self, now: datetime) -> tuple[TournamentState, Ban] | None:
        """Return the You Fail It! loss whose banner this fighter wears now."""
        worn = [
            (state, ban)
            for state, ban in self.bans
            if ban.match.reveal <= now < ban.banner_until and not state.tournament.entry(self.id).public_domain
        ]
        return None if self.entry.public_domain else max(worn, key=lambda item: item[1].banner_until, default=None)


def _careers(states: Sequence[TournamentState], bouts: Iterable[LeagueMatch]) -> dict[str, Career]:
    """Return each fighter's career by id. `states` has the latest first, and `bouts` the earliest first."""
    found: dict[str, Career] = {}
    for state in states:
        for fighter, filed in state.tournament.roster.items():
            if fighter not in found:
                found[fighter] = Career(fighter, filed.value)
            found[fighter].states.append(state)
        for champion in state.champions:
            found[champion].titles.append(state)
        for ban in bans(state):
            found[ban.fighter].bans.append((state, ban))
    for fighter, entry in told_apart({fighter: career.entry for fighter, career in found.items()}).items():
        found[fighter].entry = entry
    for bout in bouts:
        for side, named in enumerate(bout.match.fighters):
            if named:
                _enter(found[named], bout, side)
    return dict(sorted(found.items()))


def _enter(career: Career, bout: LeagueMatch, side: int) -> None:
    match, outcome = bout.match, bout.match.outcome
    opponents = {other: fighter for other, fighter in enumerate(match.fighters) if fighter and other != side}
    if not match.is_decided:
        career.ahead.append(bout)
    elif opponents:
        career.decided.append(bout)
        if outcome and not match.rematch:
            won = outcome.winner == side
            career.score.add(outcome.verdict(side))
            for other, opponent in opponents.items():
                career.against[opponent].add(outcome.verdict(side, other))
            career.knockouts += won and outcome.ending is Ending.KNOCKOUT
            career.streak = career.streak + 1 if won else 0
            career.best_streak = max(career.best_streak, career.streak)


class Ratings(NamedTuple):
    """Every fighter's rating. `upsets` are the wins over a higher rating, each with the gap in points."""

    by_fighter: dict[str, Rating]
    upsets: list[tuple[int, Fought]]


def _rate(fought: Iterable[Fought]) -> Ratings:
    """Rate the fighters by their fights, the earliest first. A fight that has no winner counts as a draw."""
    ratings = Ratings({}, [])
    for bout in fought:
        before = rate(ratings.by_fighter, bout.fighters, bout.fight.outcome.places)
        winner = bout.fight.outcome.winner
        if winner is not None and (gap := max(each.points for each in before) - before[winner].points) > 0:
            ratings.upsets.append((gap, bout))
    return ratings
