"""Playing one match from its inputs, and the record of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from fightcard.core.dice import ScriptedDice, SeededDice, match_seed
from fightcard.core.outcome import Ending, Outcome
from fightcard.games.contract import RULES_VERSION, Corner, Setup
from fightcard.league.settings import FORMAT
from fightcard.referee.draw import beacon_wait
from fightcard.referee.match import Cause, Count, Match, OrdersUsed, Played, Wait
from fightcard.referee.orders import orders_for
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.votes import count_votes


def play(
    state: TournamentState, match: Match, fighters: tuple[str, str], revealed: Mapping[str, Iterable[Match]]
) -> Played | Wait:
    """`revealed` holds each fighter's matches so far, for orders that repeat."""
    tournament, game = state.tournament, state.tournament.game
    count = count_votes(state, match, fighters) if game.takes_votes else None
    used = [OrdersUsed(), OrdersUsed()]
    rounds: set[int] = set()
    randomness = seed = None

    if game.takes_orders:
        # Ask for both sides before waiting for either, so that one round of fetching serves.
        found = [orders_for(state, match, fighter, revealed.get(fighter, ())) for fighter in fighters]
        for side, answer in enumerate(found):
            if isinstance(answer, Wait):
                return answer
            used[side] = answer[0]
            rounds |= answer[1]
    if game.throws_dice:
        randomness = state.randomness(match.beacon_round)
        if randomness is None:
            return beacon_wait(tournament, match.beacon_round)
        seed = match_seed(randomness, tournament.id, str(match.id))
        rounds |= state.rounds_behind(match.beacon_round)

    ready = [side for side in (0, 1) if used[side].orders or not game.takes_orders]
    if not ready and match.in_bracket:
        return Wait(Cause.DOUBLE_FORFEIT, "neither fighter has legal orders, and one must go through", fighters)
    if not state.plays_new and match.id not in tournament.stored_results:
        return Wait(Cause.DUE, "it is due, and has not been resolved yet")

    first, second = (
        Corner(tournament.entry(fighter).build, used[side].orders or (), count.votes[side] if count else 0)
        for side, fighter in enumerate(fighters)
    )
    setup = Setup((first, second), tournament.config.house_rules, match.in_bracket)
    fight = game.play(setup, SeededDice(seed) if seed else ScriptedDice(())) if len(ready) == 2 else None
    outcome = fight.outcome if fight else Outcome.unfought(Ending.FORFEIT, ready[0] if ready else None)
    orders = (used[0], used[1]) if game.takes_orders else None
    played = Played(fighters, outcome, fight, orders, count, randomness, seed, frozenset(rounds), {})
    record, stored = _record(state, match, played, setup), tournament.stored_results.get(match.id)
    # Nearly always the two are equal, and a large league need not hold both.
    return replace(played, record=stored.table if stored and stored.table == record else record)


def _record(state: TournamentState, match: Match, played: Played, setup: Setup) -> dict[str, Any]:
    """In the order in which differences are named: inputs, then dice, then what came of them."""
    tournament, outcome, fight = state.tournament, played.outcome, played.fight
    record: dict[str, Any] = {
        "format": FORMAT,
        "rules": RULES_VERSION,
        "game": tournament.game.id,
        "fighters": list(played.fighters),
        "deadline": match.deadline,
        "knockout_stage": match.in_bracket,
        "house_rules": setup.house_rules.model_dump(),
    }
    if played.count and tournament.config.voting == "ballots":
        record["ballots"] = _ballots(played.count)
    record["inputs"] = {fighter: _inputs(played, setup, side) for side, fighter in enumerate(played.fighters)}
    if played.seed and fight:
        record["beacon"] = tournament.chain.name
        record["round"] = match.beacon_round
        record["seed"] = played.seed
        record["rolls"] = [roll.face for roll in fight.rolls]
    if outcome.winner is not None:
        record["winner"] = played.fighters[outcome.winner]
    record["ending"] = outcome.ending.value
    record["rounds"] = fight.rounds if fight else 0
    record["damage_taken"] = list(outcome.damage_taken)
    return record


def _ballots(count: Count) -> dict[str, Any]:
    return {"match": str(count.source), "uncounted": list(count.uncounted), "counted": count.counted}


def _inputs(played: Played, setup: Setup, side: int) -> dict[str, Any]:
    inputs = dict(setup.corners[side].build)
    if played.count:
        inputs["votes"] = played.count.votes[side]
    if played.orders:
        used = played.orders[side]
        if used.envelope:
            inputs["sealed"] = used.envelope.digest
        if used.dud:
            inputs["dud"] = used.dud.value
        if used.repeated_from:
            inputs["repeated_from"] = str(used.repeated_from)
        if used.orders:
            inputs["orders"] = [list(map(list, segments)) for segments in used.orders]
    return inputs
