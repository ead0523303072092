"""The draw: who plays, in which order, and by which deadlines."""

from __future__ import annotations

from datetime import datetime
from hashlib import sha256

from fightcard.core.faults import Problem
from fightcard.core.text import plural
from fightcard.formats.layout import Layout, least_field
from fightcard.league.model import Tournament
from fightcard.league.sides import why_too_few
from fightcard.records.contents import draw_record
from fightcard.referee.bans import all_bans, barred_at
from fightcard.referee.match import Cause, Wait
from fightcard.referee.tournament_state import Draw, TournamentState


def make_draw(state: TournamentState, followed: TournamentState | None) -> None:
    """Set the state's draw, or why it waits. Neither is set while sign-ups are open."""
    tournament, config = state.tournament, state.tournament.config
    state.refused = _refused(tournament, followed) - tournament.brought_in
    field = state.field
    is_due = bool(tournament.progress) if config.is_live else state.now >= config.draw_time or tournament.is_drawn
    least = 2 if is_due and len(field) > 1 else min(least_field(config.stages), config.max_fighters)
    try:
        # This is checked while sign-ups are open too, so that no sign-up is taken that the draw could not hold.
        layout, deadlines = _plan(tournament, max(len(field), least))
    except Problem as problem:
        state.faults += tournament.document.faults(problem).faults
        return
    if not is_due:
        return

    if len(field) < 2 and not tournament.is_open:
        state.draw_wait = Wait(Cause.FIELD, f"the roster has {plural(len(field), 'fighter')}, and the draw needs 2")
        return
    if why := why_too_few(layout, tournament.game):
        state.draw_wait = Wait(Cause.FIELD, why)
        return
    if followed and not tournament.stored_draw and _is_behind(followed, config.draw_time):
        state.draw_wait = Wait(Cause.EARLIER_MATCH, f"a match in {followed.id}, which it follows, is not resolved yet")
        return

    by_lot, has_equals = sorted(field), len(set(map(tournament.seed_rank, field))) < len(field)
    beacon_round = tournament.chain.round_at(config.draw_time)
    rounds: frozenset[int] = frozenset()
    randomness = None
    is_ordered_by_lot = has_equals and not tournament.is_open
    if is_ordered_by_lot or tournament.game.throws_dice_each_turn or any(stage.draws_lots for stage in config.stages):
        randomness = state.inquiry.ask_randomness(beacon_round)
        if randomness is None:
            state.draw_wait = beacon_wait(tournament, beacon_round)
            return
        rounds = state.inquiry.rounds_behind(beacon_round)
        by_lot.sort(key=lambda fighter: sha256(f"{randomness}:{tournament.id}:draw:{fighter}".encode()).digest())
    fighters = tuple(sorted(by_lot, key=tournament.seed_rank))
    record = draw_record(tournament, () if tournament.is_open else fighters, deadlines, beacon_round)
    state.draw = Draw(fighters, layout, deadlines, randomness, rounds, record)


def beacon_wait(tournament: Tournament, beacon_round: int) -> Wait:
    return Wait(Cause.BEACON, f"round {beacon_round} of the beacon {tournament.chain.name} has not been fetched")


def _refused(tournament: Tournament, followed: TournamentState | None) -> frozenset[str]:
    if followed is None:
        return frozenset()
    roster = frozenset(tournament.roster)
    if tournament.stored_draw:
        # A result or a ruling that came after the draw changes nothing in it.
        return (roster & {ban.fighter for ban in all_bans(followed)}) - tournament.drawn_fighters
    return roster & barred_at(followed, tournament.config.draw_time)


def _is_behind(followed: TournamentState, moment: datetime) -> bool:
    if followed.draw_wait and followed.draw_wait.is_for_pipeline:
        return True
    return any(match.is_locked and not match.result and match.reveal <= moment for match in followed.matches)


def _plan(tournament: Tournament, field: int) -> tuple[Layout, tuple[datetime, ...]]:
    layout = tournament.config.lay_out(field)
    needed = layout.deadlines_needed
    try:
        deadlines = tournament.config.schedule.take(needed, tournament.schedule_zone)
    except Problem as problem:
        raise problem.under("schedule", "every") from None
    if len(deadlines) < needed:
        raise Problem(
            f"{field} fighters need {needed} deadlines, and the schedule lists {len(deadlines)}",
            f"add {needed - len(deadlines)} more, or give `first` and `every` instead",
            ("schedule", "deadlines"),
        )
    return layout, tuple(deadlines)
