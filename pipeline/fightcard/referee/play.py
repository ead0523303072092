"""Playing one match, or its next turn, from its inputs; and why those may not allow it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from fightcard.core.dice import Dice, ScriptedDice, SeededDice
from fightcard.core.outcome import Ending, Outcome
from fightcard.records.contents import result_record
from fightcard.referee.inputs.contract import InputKind, Taken
from fightcard.referee.inputs.dice import opening_seeds, with_rolls
from fightcard.referee.inputs.kinds import kinds_of, missing_fighters
from fightcard.referee.match import Cause, Match, Played, Wait
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.contract import EndlessGame, GameFailure, Rulebook
from fightcard.rulebook.fight import Setup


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


def open_fight(state: TournamentState, match: Match, fighters: tuple[str, ...]) -> None:
    """Play a game that asks as far as its first turn, to learn what it wants of each side. Raises GameFailure."""
    tournament, game = state.tournament, state.tournament.game
    if not game.asks or match.turn_results or (match.opening and match.opening.fighters == fighters):
        return
    seeds = opening_seeds(state, match)
    dice = SeededDice(seeds[0].seed) if seeds else ScriptedDice(())
    setup = Taken.start(tournament, fighters).setup(tournament, match)
    if not tournament.stored_draw and match.id.matchday == 1:
        _rehearse(game, setup, SeededDice(seeds[0].seed if seeds else ""))
    fight = game.play(replace(setup, pause_after=0), dice)
    match.opening = Played(fighters, fight.outcome, fight, (), None, with_rolls(seeds, dice), frozenset(), {})


def _rehearse(game: Rulebook, setup: Setup, dice: Dice) -> None:
    """Play with every side silent, so that a game which asks without end is caught before the draw is written."""
    try:
        game.play(replace(setup, pause_after=None), dice)
    except EndlessGame:
        raise
    except GameFailure:
        pass  # a real match may never come to it, and one that does tells of it


def play(
    state: TournamentState,
    match: Match,
    fighters: tuple[str, ...],
    revealed: Mapping[str, Iterable[Match]],
    at_once: bool = False,
) -> Played | Wait:
    """Play a match's next turn, or say why it waits. Raises GameFailure.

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
    fight = None if taken.forfeits else tournament.game.play(setup, taken.dice)
    worth = setup.house_rules.unfought_win
    winner = ready[0] if len(ready) == 1 else None
    outcome = fight.outcome if fight else Outcome.unfought(Ending.FORFEIT, winner, worth, len(fighters))
    outcome = state.stage_of(match.id.matchday).layout.format.with_points(outcome)
    deadlines = [window.deadline for window in match.windows[: match.turn] if not match.is_live]
    assert state.draw
    record = result_record(tournament, state.draw.record, fighters, deadlines, setup, taken.record, outcome, fight)
    # The two are nearly always equal, and the stored one takes less room.
    kept = stored.table if stored and stored.table == record else record
    rounds = frozenset(taken.beacon_rounds)
    return Played(
        fighters, outcome, fight, taken.orders, taken.count, with_rolls(taken.seeds, taken.dice), rounds, kept
    )
