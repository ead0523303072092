"""Playing one match, or its next turn, from its inputs; and why those may not allow it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from fightcard.core.outcome import Ending, Outcome
from fightcard.records.contents import result_record
from fightcard.referee.inputs.contract import InputKind, Taken
from fightcard.referee.inputs.kinds import kinds_of, missing_fighters
from fightcard.referee.match import Cause, Match, Played, Wait
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.contract import GameFailure


def paired_late(state: TournamentState, match: Match, fighters: tuple[str, ...]) -> Wait | None:
    if _settling(state, match, fighters):
        return None
    if match.paired_at is not None:
        is_late = match.paired_at >= match.deadline
    elif match.turn_results:
        return None
    else:
        # A draw made within the first deadline's grace harms nobody who handed in all the same.
        is_late = state.tournament.config.draw_time >= match.deadline and bool(missing_fighters(state, match))
    return Wait(Cause.PAIRED_LATE, "its fighters became known only after its deadline", fighters) if is_late else None


def missing_input(
    state: TournamentState, match: Match, fighters: tuple[str, ...], session_has_orders: bool
) -> Wait | None:
    kinds = _settling(state, match, fighters) or kinds_of(state.tournament)
    return next(filter(None, (kind.wait(state, match, fighters, session_has_orders) for kind in kinds)), None)


def _settling(state: TournamentState, match: Match, fighters: tuple[str, ...]) -> list[InputKind]:
    return [kind for kind in kinds_of(state.tournament) if kind.is_settled_by_host(state, match, fighters)]


def play(
    state: TournamentState,
    match: Match,
    fighters: tuple[str, ...],
    revealed: Mapping[str, Iterable[Match]],
    at_once: bool = False,
) -> Played | Wait:
    """Play a match's next turn, or say why it waits.

    `revealed` holds each fighter's matches so far, for orders that repeat. A score that stands `at_once` is a result
    even before a run has recorded it.
    """
    tournament, stored = state.tournament, state.tournament.record_of(match.id, match.turn)
    taken = Taken.start(tournament, fighters, revealed)
    for kind in kinds_of(tournament):
        if wait := kind.take(state, match, taken):
            return wait
    ready = [side for side in range(len(fighters)) if side not in taken.forfeits]
    if not ready and match.in_bracket:
        return Wait(Cause.DOUBLE_FORFEIT, "neither fighter has legal orders, and one must go through", fighters)
    if not (state.plays_new or stored or at_once):
        return Wait(Cause.DUE, "it is due, and has not been resolved yet")

    setup = taken.setup(tournament, match)
    try:
        fight = None if taken.forfeits else tournament.game.play(setup, taken.dice)
    except GameFailure as failure:
        return Wait(Cause.GAME_FAILED, failure.faults[0].message, fighters)  # and a fault, unless a ruling settles it
    worth = setup.house_rules.unfought_win
    winner = ready[0] if len(ready) == 1 else None
    outcome = fight.outcome if fight else Outcome.unfought(Ending.FORFEIT, winner, worth, len(fighters))
    outcome = state.stage_of(match.id.matchday).layout.format.with_points(outcome)
    deadlines = [window.deadline for window in match.windows[: match.turn] if not match.is_live]
    assert state.draw
    record = result_record(tournament, state.draw.record, fighters, deadlines, setup, taken.record, outcome, fight)
    if stored and stored.table == record:
        record = stored.table  # nearly always, and a large league need not hold both
    rounds = frozenset(taken.beacon_rounds)
    return Played(fighters, outcome, fight, taken.orders, taken.count, taken.randomness, taken.seed, rounds, record)
