"""Adding matchdays to a Swiss that has begun, or dropping its last ones. The stages after it move to fit."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from fightcard.core.faults import Problem
from fightcard.core.text import plural
from fightcard.core.times import NEVER, Duration
from fightcard.formats.layout import Layout, sessions_of
from fightcard.referee.tournament_state import Stage, TournamentState
from fightcard.referee.windows import new_match


def resizable(state: TournamentState) -> Stage:
    """Return the last Swiss that has been reached, or raise Problem."""
    for stage in reversed(state.stages):
        if stage.is_swiss and stage.entrants:
            return stage
    raise Problem("no Swiss is being played", "only a Swiss can gain or lose matchdays", ("kind",))


def resize(state: TournamentState, stage: Stage, matchdays: int) -> None:
    """Give a Swiss so many matchdays, or raise Problem."""
    assert state.draw
    layout, tournament = stage.layout, state.tournament
    require_size(state, stage, matchdays)
    cut = _first_laid_out_again(stage, matchdays)
    settings = layout.format.model_copy(update={"matchdays": matchdays})
    field = len(stage.entrants or ())
    try:
        settings.check_field(field)
    except Problem as problem:
        raise Problem(problem.message, "play fewer, or let more fighters in", ("matchdays",)) from None
    added = [fixture for fixture in settings.fixtures(field, layout.matchdays[0]) if fixture.id.matchday >= cut]
    kept = [fixture for fixture in layout.fixtures if fixture.id.matchday < cut]
    stage.layout = replace(layout, format=settings, fixtures=kept + added)
    for later in state.stages[stage.number :]:
        old, first = later.layout, state.stages[later.number - 2].layout.matchdays.stop
        fixtures = old.format.fixtures(old.field, first)
        later.layout = replace(
            old, fixtures=old.format.last_fixtures(fixtures) if later is state.stages[-1] else fixtures
        )

    whole = state.draw.layout
    fixtures = [fixture for one in state.stages for fixture in one.layout.fixtures]
    moved = [fixture for fixture in fixtures if fixture.id.matchday >= cut]
    sessions = {bout: session for bout, session in whole.sessions.items() if bout.matchday < cut}
    start, after = max(sessions.values()) + 1, sessions_of(moved, tournament.config.schedule.bouts_per_session)
    deadlines = _deadlines(state, start + max(after.values(), default=-1) + 1)
    state.unneeded |= {match.id for match in state.matches if match.id.matchday >= cut}
    state.bouts = {bout: matches for bout, matches in state.bouts.items() if bout.matchday < cut}
    for fixture in moved:
        sessions[fixture.id] = start + after[fixture.id]
        state.bouts[fixture.id] = [new_match(tournament, fixture.id, fixture, deadlines[sessions[fixture.id]])]
        state.unneeded.discard(fixture.id)
    stage.paired = {bout: seeds for bout, seeds in stage.paired.items() if bout.matchday < cut}
    stage.reasons = {bout: why for bout, why in stage.reasons.items() if bout.matchday < cut}
    whole = Layout([one.layout for one in state.stages], {fixture.id: fixture for fixture in fixtures}, sessions)
    state.draw = replace(state.draw, layout=whole)


def _first_laid_out_again(stage: Stage, matchdays: int) -> int:
    return stage.layout.matchdays[0] + min(matchdays, len(stage.layout.matchdays))


def require_size(state: TournamentState, stage: Stage, matchdays: int) -> None:
    """Raise Problem if the Swiss has this many matchdays, or if something that was played is in the way."""
    cut = _first_laid_out_again(stage, matchdays)
    if matchdays == len(stage.layout.matchdays):
        raise Problem(
            f"the Swiss has {plural(matchdays, 'matchday')} already", "there is nothing to do", ("matchdays",)
        )
    for match in state.matches:
        if match.id.matchday >= cut and (match.is_under_way or match.award):
            if match.id.matchday not in stage.layout.matchdays:
                raise Problem("the stage after the Swiss has begun", "let it stand", ("matchdays",))
            least = stage.last_paired + 1 - stage.layout.matchdays[0]
            raise Problem(f"{match.id} has a result", f"keep at least {plural(least, 'matchday')}", ("matchdays",))


def _deadlines(state: TournamentState, count: int) -> list[datetime]:
    """Return each session's deadline as it stands after any holiday. Further ones follow the last at the usual pace."""
    assert state.draw
    tournament, sessions = state.tournament, state.draw.layout.sessions
    if tournament.config.is_live:
        return [NEVER] * count
    known: dict[int, datetime] = {}
    for bout, session in sessions.items():
        scheduled = state.bouts[bout][0].windows[0].scheduled
        known[session] = min(scheduled, known.get(session, scheduled))
    deadlines, schedule = [known[session] for session in sorted(known)], tournament.config.schedule
    while len(deadlines) < count:
        listed = (deadline for deadline in schedule.deadlines[len(deadlines) :] if deadline > deadlines[-1])
        deadlines.append(
            next(listed, None) or (schedule.every or Duration(7, "d")).after(deadlines[-1], tournament.schedule_zone)
        )
    return deadlines
