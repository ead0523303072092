"""What the kinds of ruling share. Each is a function that changes the state, and gives back the way to undo that."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from fightcard.core.faults import Problem
from fightcard.referee.tournament_state import Stage, TournamentState


class Undo(NamedTuple):
    act: Callable[[], object] = lambda: None
    # This is given the revoking ruling's date, and raises Problem if it is too late. It changes nothing.
    check: Callable[[datetime], object] = lambda _: None


def require_matchday(state: TournamentState, matchday: int) -> None:
    if matchday > (last := state.stages[-1].layout.matchdays[-1]):
        raise Problem(f"there is no matchday {matchday}", f"write 1 to {last}", ("from_matchday",))


def has_begun(state: TournamentState, stage: Stage) -> bool:
    matches = (state.current(fixture.id) for fixture in stage.layout.fixtures)
    return any(match.is_under_way or match.award for match in matches)
