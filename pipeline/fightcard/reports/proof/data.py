"""A verification as JSON. Keys may be added, and never changed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from fightcard.core.faults import Fault
from fightcard.core.times import iso
from fightcard.league.settings import FORMAT
from fightcard.referee.library_pairs import is_of_this_version
from fightcard.referee.match import DiceSeed, Match, OrdersUsed, Played
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.proof.shell import shell_lines
from fightcard.reports.proof.verification import Failure, Verification
from fightcard.reports.proof.wording import caveat, count_seals
from fightcard.reports.summary import match_summary
from fightcard.rulebook.contract import Rulebook


def verification_data(verification: Verification) -> dict[str, Any]:
    data: dict[str, Any] = {
        "format": FORMAT,
        "ok": not verification.failures,
        "faults": [_failure(failure) for failure in verification.failures],
        "tournaments": [_tournament(verification, state) for state in verification.states],
    }
    if verification.match:
        data["match"] = _match(verification.states[0], verification.match)
    return data


def fault_data(fault: Fault) -> dict[str, Any]:
    remedy = fault.remedy_with_ways
    return {"path": fault.path or None, "line": fault.line or None, "message": fault.message, "remedy": remedy}


def _failure(failure: Failure) -> dict[str, Any]:
    match = str(failure.match) if failure.match else None
    return {"tournament": failure.tournament, "match": match, **fault_data(failure.fault)}


def _tournament(verification: Verification, state: TournamentState) -> dict[str, Any]:
    results, pairs = verification.verified(state), sorted(state.tournament.stored_pairs.items())
    return {
        "id": state.id,
        "ok": all(failure.tournament != state.id for failure in verification.failures),
        "beacon": None if state.tournament.config.is_live else state.tournament.chain.name,
        "caveat": caveat(state.tournament),
        "pairs_from_record": [day for day, filed in pairs if not is_of_this_version(filed.value)],
        "results_verified": sum(not played.is_paused for played in results),
        "seals_opened": count_seals(results),
        "unresolved": [str(match.id) for match in verification.unresolved(state)],
    }


def _match(state: TournamentState, match: Match) -> dict[str, Any]:
    data = match_summary(state, match) | {"beacon_round": None if match.is_live else match.windows[0].beacon_round}
    return data | (_evidence(state, match, match.latest_result) if match.latest_result else {})


def _evidence(state: TournamentState, match: Match, played: Played) -> dict[str, Any]:
    chain = state.tournament.chain
    return {
        "signatures": [
            {
                "round": number,
                "time": iso(chain.time_of(number)),
                "signature": (state.inquiry.signature(number) or b"").hex(),
            }
            for number in sorted(played.beacon_rounds)
        ],
        "randomness": played.seeds[-1].randomness if played.seeds else None,
        "seed": played.seed,
        **({"seeds": [_seed(each) for each in played.seeds]} if len(played.seeds) > 1 else {}),
        "rolls": [
            {
                "number": roll.number,
                "die": roll.die.name,
                "face": roll.face,
                "purpose": roll.purpose,
                "fighter": None if roll.side is None else played.fighters[roll.side],
            }
            for roll in (played.fight.rolls if played.fight else ())
        ],
        "votes": dict(zip(played.fighters, played.count.votes, strict=True)) if played.count else None,
        "orders": _both_orders(state, played.fighters, played.orders) if played.orders else None,
        "later_orders": [_both_orders(state, played.fighters, both) for both in played.later_orders],
        "shell": shell_lines(state, match),
    }


def _seed(seed: DiceSeed) -> dict[str, Any]:
    numbers = [roll.number for roll in seed.rolls]
    return {
        "turn": seed.turn,
        "round": seed.beacon_round,
        "randomness": seed.randomness,
        "seed": seed.seed,
        "rolls": numbers,
    }


def _both_orders(state: TournamentState, fighters: Sequence[str], orders: Sequence[OrdersUsed]) -> dict[str, Any]:
    return {fighter: _orders(state.tournament.game, used) for fighter, used in zip(fighters, orders, strict=True)}


def _orders(game: Rulebook, used: OrdersUsed) -> dict[str, Any]:
    return {
        game.orders_format.key: used.orders and game.orders_format.dump(used.orders),
        "seal": {"round": used.envelope.round, "digest": used.envelope.digest} if used.envelope else None,
        "dud": used.dud,
        "repeated_from": str(used.repeated_from) if used.repeated_from else None,
    }
