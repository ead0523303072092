"""Playing one match, or its next turn, from its inputs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from fightcard.core.outcome import Ending, Outcome
from fightcard.games.contract import GameFailure
from fightcard.records.result import result_record
from fightcard.referee.inputs.contract import Taken
from fightcard.referee.inputs.kinds import kinds_of
from fightcard.referee.match import Cause, Match, Played, Wait
from fightcard.referee.tournament_state import TournamentState


def play(
    state: TournamentState, match: Match, fighters: tuple[str, str], revealed: Mapping[str, Iterable[Match]]
) -> Played | Wait:
    """`revealed` holds each fighter's matches so far, for orders that repeat."""
    tournament, stored = state.tournament, state.tournament.record_of(match.id, match.turn)
    taken = Taken.start(tournament, fighters, revealed)
    for kind in kinds_of(tournament):
        if wait := kind.take(state, match, taken):
            return wait
    ready = [side for side in (0, 1) if side not in taken.forfeits]
    if not ready and match.in_bracket:
        return Wait(Cause.DOUBLE_FORFEIT, "neither fighter has legal orders, and one must go through", fighters)
    if not (state.plays_new or stored):
        return Wait(Cause.DUE, "it is due, and has not been resolved yet")

    setup = taken.setup(tournament, match)
    try:
        fight = None if taken.forfeits else tournament.game.play(setup, taken.dice)
    except GameFailure as failure:
        return Wait(Cause.GAME_FAILED, failure.faults[0].message, fighters)  # and a fault, unless a ruling settles it
    worth = setup.house_rules.unfought_win
    outcome = fight.outcome if fight else Outcome.unfought(Ending.FORFEIT, ready[0] if ready else None, worth)
    deadlines = [window.deadline for window in match.windows[: match.turn]]
    record = result_record(tournament, fighters, deadlines, setup, taken.record, outcome, fight)
    if stored and stored.table == record:
        record = stored.table  # nearly always, and a large league need not hold both
    rounds = frozenset(taken.beacon_rounds)
    return Played(
        fighters,
        outcome,
        fight,
        taken.orders,
        taken.count,
        taken.randomness,
        taken.seed,
        rounds,
        record,
        taken.later_orders,
    )
