"""Finding room for a reserve in a tournament that has begun. Bouts are only added, so no id changes its meaning."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import groupby

from fightcard.core.faults import Problem
from fightcard.core.times import NEVER
from fightcard.formats.bracket import BracketFormat
from fightcard.formats.contract import ByTable, Fixture, LoserOf, Seed, Vacancy, WinnerOf
from fightcard.formats.layout import StageLayout
from fightcard.referee.rounds import idle_now
from fightcard.referee.tournament_state import Stage, TournamentState
from fightcard.referee.windows import new_match

# A Room is the stage with room made, and the seed that the latecomer takes.
Room = tuple[StageLayout, int]


def make_room(state: TournamentState, moment: datetime, plays_now: bool = False) -> tuple[Stage, int]:
    """Find a seed for a latecomer in the stage that is being played, or raise Problem."""
    stage, (layout, seed) = _find_room(state, moment, plays_now)
    lay_out_again(state, stage, layout, moment)
    return stage, seed


def has_room(state: TournamentState) -> bool:
    """Tell whether a latecomer could join now."""
    with suppress(Problem):
        is_closed = state.finished or state.ladder
        return not is_closed and bool(_find_room(state, state.now, bool(idle_matchday(state, state.now))))
    return False


def current_stage(state: TournamentState) -> Stage:
    return next(stage for stage in reversed(state.stages) if stage.entrants or stage.number == 1)


def idle_matchday(state: TournamentState, moment: datetime) -> int | None:
    """Return the present matchday of a Swiss, if a latecomer could still meet someone who is idle on it."""
    stage = current_stage(state)
    return stage.last_paired if stage.is_swiss and idle_now(state, stage, moment) else None


def _find_room(state: TournamentState, moment: datetime, plays_now: bool) -> tuple[Stage, Room]:
    stage = current_stage(state)
    if not stage.is_table:
        room, why = _in_a_bye(state, stage, moment), "it has no bye whose next match is still to be revealed"
    elif isinstance(stage.layout.fixtures[0].sides[0], ByTable):
        room, why = _at_the_next_pairing(stage, plays_now), "its last matchday has been paired"
    else:
        room, why = _in_the_resting_place(state, stage, moment), "nobody rests on a matchday that is still to come"
    if room is None:
        remedy = "a reserve can still take another fighter's place, by the ruling `substitute`"
        raise Problem(f"the {stage.layout.format.noun} has no room: {why}", remedy, ("fighter",))
    return stage, room


def _in_a_bye(state: TournamentState, stage: Stage, moment: datetime) -> Room | None:
    """Give a latecomer the bye of the lowest seed who has one."""
    layout, bracket = stage.layout, stage.bracket
    assert bracket
    assert isinstance(layout.format, BracketFormat)
    seeds = []
    for fixture in bracket.series:
        pairing = bracket.passages[fixture.id].pairing or ()
        empty = [side for side, slot in zip(fixture.sides, pairing, strict=False) if slot is Vacancy.NOBODY]
        if len(empty) == 1 and isinstance(side := empty[0], Seed):
            after = (one for one in bracket.series if {WinnerOf(fixture.id), LoserOf(fixture.id)} & set(one.sides))
            following = [match for one in after for match in state.bouts[one.id]]
            is_over = any(match.reveal <= moment or match.is_under_way or match.award for match in following)
            if following and not is_over and not state.current(fixture.id).award:
                seeds.append(side.place)
    if not seeds:
        return None
    fixtures = layout.format.fixtures(layout.field, layout.matchdays[0], {min(seeds), *stage.latecomers})
    return replace(layout, fixtures=fixtures), min(seeds)


def _at_the_next_pairing(stage: Stage, plays_now: bool) -> Room | None:
    layout, seed = stage.layout, len(stage.entrants or ()) + 1
    layout.format.check_field(seed)
    fixtures = [fixture for fixture in layout.fixtures if fixture.id in stage.reasons]
    ahead = range(fixtures[-1].id.matchday + 1, layout.matchdays.stop)
    larger = layout.format.fixtures(seed, layout.matchdays[0])
    fixtures += [fixture for fixture in larger if fixture.id.matchday in ahead]
    return (
        (replace(layout, fixtures=fixtures, latecomers=(*layout.latecomers, 0)), seed) if ahead or plays_now else None
    )


def _in_the_resting_place(state: TournamentState, stage: Stage, moment: datetime) -> Room | None:
    """Give a latecomer the resting place in the smallest group that has one.

    Matchdays that are over stay as they were.
    """
    layout, entrants = stage.layout, stage.entrants or []
    seed = len(entrants) + 1
    days = [list(day) for _, day in groupby(layout.fixtures, lambda fixture: fixture.id.matchday)]
    for group, seeds in sorted(enumerate(layout.tables), key=lambda item: len(item[1])):
        members, added = {Seed(place) for place in seeds if isinstance(entrants[place - 1], str)}, []
        for day in days:
            own = [fixture for fixture in day if members.issuperset(fixture.sides)]
            resting = list(members.difference(side for fixture in own for side in fixture.sides))
            if own and len(resting) == 1 and _deadline(state, day, moment) > moment:
                sides = (resting[0], Seed(seed)) if day[0].id.matchday % 2 else (Seed(seed), resting[0])
                added.append(replace(own[0], id=day[-1].id._replace(bout=day[-1].id.bout + 1), sides=sides))
        if added:
            fixtures = sorted([*layout.fixtures, *added], key=lambda fixture: fixture.id)
            return replace(layout, fixtures=fixtures, latecomers=(*layout.latecomers, group)), seed
    return None


def _scheduled(state: TournamentState, fixture: Fixture) -> datetime:
    """Return when a bout was due. In live play no matchday is ever past, since they are played in any order."""
    match = state.bouts[fixture.id][0]
    return NEVER if match.is_live else match.windows[0].scheduled


def _deadline(state: TournamentState, day: Sequence[Fixture], moment: datetime) -> datetime:
    """Return a matchday's next deadline, or else its last."""
    deadlines = [_scheduled(state, fixture) for fixture in day]
    return min((deadline for deadline in deadlines if deadline > moment), default=max(deadlines))


def lay_out_again(state: TournamentState, stage: Stage, layout: StageLayout, moment: datetime) -> None:
    assert state.draw
    whole = state.draw.layout
    sessions = dict(whole.sessions)
    for _, group in groupby(layout.fixtures, lambda fixture: fixture.id.matchday):
        day = list(group)
        old = [fixture for fixture in day if fixture.id in state.bouts]
        deadline = _deadline(state, old, moment)
        beside = next(fixture.id for fixture in old if _scheduled(state, fixture) == deadline)
        for fixture in (fixture for fixture in day if fixture.id not in state.bouts):
            state.bouts[fixture.id] = [new_match(state.tournament, fixture.id, fixture, deadline)]
            sessions[fixture.id] = sessions[beside]
    state.bouts, stage.layout = dict(sorted(state.bouts.items())), layout
    stages = [stage.layout for stage in state.stages]
    fixtures = {fixture.id: fixture for one in stages for fixture in one.fixtures}
    whole = replace(whole, stages=stages, fixtures=fixtures, sessions=dict(sorted(sessions.items())))
    state.draw = replace(state.draw, layout=whole)
