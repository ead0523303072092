"""The orders that each fighter takes into a match: open, sealed, repeated or none."""

from __future__ import annotations

from collections.abc import Iterable

from fightcard.beacon.envelope import Envelope
from fightcard.core.ids import MatchId
from fightcard.games.contract import Orders
from fightcard.league.plaintext import Dud, read_plaintext, strict_orders
from fightcard.referee.draw import beacon_wait
from fightcard.referee.match import Cause, Match, OrdersUsed, Wait
from fightcard.referee.tournament_state import TournamentState


def orders_for(
    state: TournamentState, match: Match, fighter: str, earlier: Iterable[Match]
) -> tuple[OrdersUsed, set[int]] | Wait:
    """The orders, and the beacon rounds that they took. `earlier` is the fighter's revealed matches."""
    own = _own_orders(state, match, fighter)
    if isinstance(own, Wait):
        return own
    rounds = {own.envelope.round} if own.envelope else set()
    if own.orders or not state.tournament.config.house_rules.repeats_missing_orders:
        return own, rounds

    for source in sorted(earlier, key=lambda other: (other.reveal, other.id), reverse=True):
        if source.reveal >= match.reveal:
            continue
        # Until that one is settled its orders may still arrive, or move to a later reveal.
        if source.wait and not source.is_decided and match.id not in state.tournament.stored_results:
            cause = source.wait.cause if source.wait.is_for_pipeline else Cause.EARLIER_MATCH
            return Wait(cause, f"{fighter} has no orders, and {source.id}, from which they would repeat, waits")
        found = _own_orders(state, source, fighter)
        if isinstance(found, Wait):
            return found
        rounds |= {found.envelope.round} if found.envelope else set()
        if found.orders:
            return own._replace(orders=found.orders, repeated_from=source.id), rounds
    return own, rounds


def fits(state: TournamentState, match: Match, envelope: Envelope) -> bool:
    """Whether a seal names this beacon, and a round that the match has or has had."""
    is_its_round = envelope.round == match.beacon_round or envelope.round in match.earlier_rounds
    return is_its_round and envelope.chain_hash == state.tournament.chain.hash


def _own_orders(state: TournamentState, match: Match, fighter: str) -> OrdersUsed | Wait:
    tournament, evidence = state.tournament, state.evidence
    filed = tournament.orders.get(match.id, {}).get(fighter)
    if filed is None:
        return OrdersUsed()
    envelope = filed.value
    if not isinstance(envelope, Envelope):
        return OrdersUsed(envelope)
    if not fits(state, match, envelope):
        return OrdersUsed(None, None, Dud.UNOPENABLE)  # and `placement` makes it a fault
    if state.signature(envelope.round) is None:
        return beacon_wait(tournament, envelope.round)

    opened = _recorded_opening(state, match.id, fighter, envelope) if evidence.reuse_openings else None
    if opened is None:
        if envelope.digest not in evidence.plaintexts:
            state.wants.seals[envelope.digest] = envelope
            return Wait(Cause.DUE, "its seals have not been opened")
        opened = read_plaintext(evidence.plaintexts[envelope.digest], tournament.id, match.id, fighter, tournament.game)
    return OrdersUsed(None, envelope, opened) if isinstance(opened, Dud) else OrdersUsed(opened, envelope)


def _recorded_opening(state: TournamentState, match: MatchId, fighter: str, envelope: Envelope) -> Orders | Dud | None:
    stored = state.tournament.stored_results.get(match)
    try:
        recorded = stored.table["inputs"][fighter] if stored else {}
        if recorded["sealed"] != envelope.digest:
            return None
        if "dud" in recorded:
            return Dud(recorded["dud"])
        orders = strict_orders(recorded["orders"], state.tournament.game)
    except (KeyError, TypeError, ValueError):
        return None  # no result, or a mangled one, which the comparison will name
    return None if isinstance(orders, Dud) else orders
