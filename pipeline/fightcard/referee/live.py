"""Scores that stand at once, and the tournament that has no deadlines at all.

Several things can happen within a second, and a player's report has no time that can be trusted. So no clock orders
these events. Each ruling lists the results that came since the ruling before it, and each release of a matchday
counts the rulings that came before it.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from datetime import datetime

from fightcard.core.faults import Problem
from fightcard.league.hand_ins import HOSTS_SCORES
from fightcard.league.rulings import Ruling
from fightcard.referee.inputs.scores import why_not_at_once
from fightcard.referee.match import Cause, Match, Played
from fightcard.referee.play import play
from fightcard.referee.rulings import Rulings
from fightcard.referee.stages import Stages
from fightcard.referee.tournament_state import Draw, TournamentState
from fightcard.referee.windows import date_live_match, lay_out_matches


def stand_at_once(stages: Stages, moment: datetime, before: Ruling | None = None) -> None:
    """Play each match whose score needs no deadline, and then those that this pairs.

    Given a ruling, play only the matches that came before it. `moment` dates those whose files give no time.
    """
    state, came_before = stages.state, _came_before(stages.state, before)
    ahead = [match for match in state.current_matches if not (match.is_decided or match.result or match.award)]
    ahead = [match for match in ahead if came_before(match)]
    while ready := [match for match in ahead if _can_stand(state, match)]:
        times = {match: max(_entered(state, match) or moment, match.paired_at or state.began) for match in ready}
        for match in sorted(ready, key=times.__getitem__):
            # A series can be decided by an earlier game of this same batch.
            if match.contestants and not match.is_decided:
                played = play(state, match, match.contestants, {}, at_once=True)
                assert isinstance(played, Played)
                match.result, match.outcome, match.wait, match.stood_at = played, played.outcome, None, times[match]
                date_live_match(match)
                stages.follow([match], times[match])
        ahead = [match for match in ahead if match not in times]


def _can_stand(state: TournamentState, match: Match) -> bool:
    return match.contestants is not None and not match.is_decided and why_not_at_once(state, match) is None


def _entered(state: TournamentState, match: Match) -> datetime | None:
    filed = state.tournament.file_of(HOSTS_SCORES, match.id)
    return filed.value.entered if filed else None


def _came_before(state: TournamentState, ruling: Ruling | None) -> Callable[[Match], bool]:
    if ruling is None:
        return lambda match: True
    if ruling.after is None:  # it was typed by hand, so only the dates can tell
        return lambda match: (entered := _entered(state, match)) is not None and entered <= ruling.date
    listed = set(ruling.after)
    return lambda match: match.id in listed


def stood_since_last_ruling(state: TournamentState) -> list[Match]:
    """Return the matches that the next ruling must list in `after`."""
    listed = {match for ruling in state.tournament.rulings for match in ruling.after or ()}
    return [match for match in state.matches if match.stood_at and match.id not in listed]


class LiveTimeline:
    """Plays a live tournament through: its scores, its rulings and the host's releases, in the order they came."""

    def __init__(self, state: TournamentState, draw: Draw) -> None:
        assert state.tournament.progress
        self.state, self.stages = state, Stages(state, draw)
        self._releases = deque(state.tournament.progress.next)
        self._moment = state.began
        lay_out_matches(state, draw)

    def play_through(self) -> None:
        state, rulings = self.state, Rulings(self.state)
        self.stages.pair_all(None)
        for position, ruling in enumerate(state.tournament.rulings):
            while self._releases and self._releases[0].rulings <= position:
                self._release()
            stand_at_once(self.stages, self._moment, ruling)
            self._moment = max(self._moment, ruling.date)
            try:
                rulings.apply(ruling)
            except Problem as problem:
                state.faults.append(state.tournament.ruling_fault(ruling, problem))
            self.stages.pair_all(self._moment, ruling)
        while self._releases:
            self._release()
        stand_at_once(self.stages, self._moment)
        for match in state.matches:
            date_live_match(match, state.began)
            wait = why_not_at_once(state, match) if match.contestants and not match.is_decided else None
            match.wait = wait if wait and wait.cause is not Cause.NO_SCORE else None
        self.stages.finish()

    def _release(self) -> None:
        """Let the next matchday be paired. Every score was in by then, so all that can be played came before."""
        state, release = self.state, self._releases.popleft()
        stand_at_once(self.stages, self._moment)
        for match in state.matches:
            if match.id.matchday < release.matchday:
                date_live_match(match, state.began)
        self._moment = max(self._moment, release.date)
        state.released = max(state.released, release.matchday)
        self.stages.follow((), self._moment)
