"""Each fighter's record. The same id in two tournaments is the same fighter."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from fightcard.core.outcome import Ending, Outcome
from fightcard.games.contract import Entry
from fightcard.league.model import told_apart
from fightcard.referee.bans import Ban, bans
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.statistics.history import LeagueMatch


@dataclass(slots=True)
class WinsAndLosses:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    def add(self, outcome: Outcome, side: int) -> None:
        """As in a table: a disqualification or a double forfeit is a loss for both."""
        if outcome.winner == side:
            self.wins += 1
        elif outcome.is_drawn:
            self.draws += 1
        else:
            self.losses += 1


@dataclass
class Career:
    id: str
    # From the latest tournament entered.
    entry: Entry
    # The latest first.
    states: list[TournamentState] = field(default_factory=list)
    titles: list[TournamentState] = field(default_factory=list)
    bans: list[tuple[TournamentState, Ban]] = field(default_factory=list)
    # The earliest first. Byes are in neither list.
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
        """The You Fail It! loss whose banner this fighter wears now."""
        worn = [
            (state, ban)
            for state, ban in self.bans
            if ban.match.reveal <= now < ban.banner_until and not state.tournament.entry(self.id).public_domain
        ]
        return None if self.entry.public_domain else max(worn, key=lambda item: item[1].banner_until, default=None)


def careers(states: Sequence[TournamentState], bouts: Iterable[LeagueMatch]) -> dict[str, Career]:
    """By id. `states` are the latest first, and `bouts` the earliest first."""
    found: dict[str, Career] = {}
    for state in states:
        for fighter, filed in state.tournament.roster.items():
            if fighter not in found:
                found[fighter] = Career(fighter, filed.value)
            found[fighter].states.append(state)
        if state.champion:
            found[state.champion].titles.append(state)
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
    opponent = match.fighters[1 - side]
    if not match.is_decided:
        career.ahead.append(bout)
    elif opponent:
        career.decided.append(bout)
        if outcome and not match.rematch:
            won = outcome.winner == side
            career.score.add(outcome, side)
            career.against[opponent].add(outcome, side)
            career.knockouts += won and outcome.ending is Ending.KNOCKOUT
            career.streak = career.streak + 1 if won else 0
            career.best_streak = max(career.best_streak, career.streak)
