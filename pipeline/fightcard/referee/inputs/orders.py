"""The orders that each fighter takes into a match: open, sealed, repeated or none."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from fightcard.beacon.envelope import SEAL_AGAIN, Envelope
from fightcard.beacon.seals import check_envelope
from fightcard.core.faults import Fault, Problem
from fightcard.core.ids import MatchId
from fightcard.core.text import listing
from fightcard.core.times import iso
from fightcard.formats.contract import Seed, Vacancy
from fightcard.games.contract import Game, Orders
from fightcard.league.document import Document
from fightcard.league.model import Tournament
from fightcard.league.paths import FileKind
from fightcard.league.plaintext import Dud, Label, read_plaintext, strict_orders
from fightcard.league.rulings import Repeat
from fightcard.referee.draw import beacon_wait
from fightcard.referee.inputs.contract import InputKind, Taken, match_of
from fightcard.referee.match import Cause, Match, OrdersUsed, Wait
from fightcard.referee.tournament_state import Notice, TournamentState, Unneeded


class FightersOrders(InputKind):
    asks_for = "orders"

    def applies(self, tournament: Tournament) -> bool:
        return tournament.game.takes_orders

    def is_from_players(self, tournament: Tournament) -> bool:
        return True

    def take(self, state: TournamentState, match: Match, taken: Taken) -> Wait | None:
        # Ask for both sides before waiting for either, so that one round of fetching serves.
        found = [_orders_for(state, match, fighter, taken.revealed.get(fighter, ())) for fighter in taken.fighters]
        used = []
        for side, answer in enumerate(found):
            if isinstance(answer, Wait):
                return answer
            used.append(own := answer[0])
            taken.beacon_rounds |= answer[1]
            taken.record.of_sides[side].update(_record(state.tournament.game, own))
            if own.orders:
                taken.give(side, orders=own.orders)
            else:
                taken.forfeits.add(side)
        taken.orders = used[0], used[1]
        return None

    def missing(self, state: TournamentState, match: Match) -> list[str]:
        return state.missing_orders(match)

    def wait(self, state: TournamentState, match: Match, fighters: tuple[str, str], others_in: bool) -> Wait | None:
        tournament = state.tournament
        # A forfeit that is on record stands, even if an account has since been taken off the roster.
        if match.id in tournament.stored_results or not (missing := self.missing(state, match)):
            return None
        if any(isinstance(ruling, Repeat) and ruling.date >= match.reveal for ruling in match.rulings):
            return None
        if not others_in:
            return Wait(Cause.NO_ORDERS, "nobody has handed in orders for any match with this deadline", fighters)
        if by_message := tuple(fighter for fighter in missing if not tournament.entry(fighter).github):
            why = f"the host has yet to look for a message from {state.names(by_message)}"
            return Wait(Cause.HOST_HAS_ORDERS, why, by_message)
        return None

    def was_in_by(self, state: TournamentState, match: Match, fighters: tuple[str, str], moment: datetime) -> bool:
        """Open orders cannot show when they came."""
        return set(fighters) <= set(sealed_in_time(state, match))

    def place(self, state: TournamentState) -> None:
        for match_id, orders in state.tournament.orders.items():
            for fighter, filed in orders.items():
                match = match_of(state, match_id, filed.document)
                if match and _belongs(state, match, fighter, filed.document) and isinstance(filed.value, Envelope):
                    _check_seal(state, match, fighter, filed.value, filed.document)

    def progress(self, state: TournamentState, match: Match) -> str:
        if missing := self.missing(state, match):
            named = (name if state.tournament.entry(name).github else f"{name} (through you)" for name in missing)
            return f"no orders yet from {listing(named)}"
        return "orders are in" if match.pair else ""


def sealed_in_time(state: TournamentState, match: Match) -> list[str]:
    """The fighters whose seals were made for this deadline, and not for a later one."""
    filed = state.tournament.orders.get(match.id, {})
    seals = {fighter: orders.value for fighter, orders in filed.items() if isinstance(orders.value, Envelope)}
    return [fighter for fighter, envelope in seals.items() if envelope.round <= match.beacon_round]


def _record(game: Game, used: OrdersUsed) -> dict[str, Any]:
    record = {
        "sealed": used.envelope and used.envelope.digest,
        "dud": used.dud and used.dud.value,
        "repeated_from": used.repeated_from and str(used.repeated_from),
        "orders": used.orders and game.dump_orders(used.orders),
    }
    return {key: value for key, value in record.items() if value is not None}


def _orders_for(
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
            return Wait(cause, f"{state.names([fighter])} would repeat the orders of an earlier match, which waits")
        found = _own_orders(state, source, fighter)
        if isinstance(found, Wait):
            return found
        rounds |= {found.envelope.round} if found.envelope else set()
        if found.orders:
            return own._replace(orders=found.orders, repeated_from=source.id), rounds
    return own, rounds


def _fits(state: TournamentState, match: Match, envelope: Envelope) -> bool:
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
    if not _fits(state, match, envelope):
        return OrdersUsed(None, None, Dud.UNOPENABLE)  # and `place` makes it a fault
    if state.signature(envelope.round) is None:
        return beacon_wait(tournament, envelope.round)

    opened = _recorded_opening(state, match.id, fighter, envelope) if evidence.reuse_openings else None
    if opened is None:
        if envelope.digest not in evidence.plaintexts:
            state.wants.seals[envelope.digest] = envelope
            return Wait(Cause.DUE, "its seals have not been opened")
        label = Label(tournament.id, match.id, fighter)
        opened = read_plaintext(evidence.plaintexts[envelope.digest], label, tournament.game)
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


def _belongs(state: TournamentState, match: Match, fighter: str, document: Document) -> bool:
    if match.played and fighter in match.played.fighters:
        return True
    if fighter in match.fighters:
        if match.is_decided and not match.is_locked:
            state.void.append(Unneeded(document.path, f"{match.id} was settled without a fight"))
            return False
        return True
    if fighter not in match.ever_held_by and Vacancy.UNKNOWN in match.pairing:
        return False  # handed in ahead; it is looked at once the match is paired

    tournament = state.tournament
    that_day = (bout[-1] for key, bout in state.bouts.items() if key.matchday == match.id.matchday)
    own = next((other for other in that_day if fighter in other.fighters), None)
    would_forfeit = own and own.id not in tournament.stored_results and fighter not in tournament.orders.get(own.id, {})
    if fighter in match.ever_held_by or not (_comes_from_draw(state, match) or would_forfeit):
        state.void.append(Notice(document.path, f"{fighter} is not in {match.id}"))
    else:
        remedy = f"move this file to {tournament.path(FileKind.ORDERS, own.id, fighter)}" if own else "remove this file"
        state.faults.append(
            Fault(document.path, f"{fighter} is not in {match.id}, which is between {match.between}", remedy)
        )
    return False


def _comes_from_draw(state: TournamentState, match: Match) -> bool:
    is_seeded = isinstance(state.fixture(match.id).sides[0], Seed) and state.stage_of(match.id.matchday).number == 1
    return is_seeded or match.id.matchday == 1


def _check_seal(state: TournamentState, match: Match, fighter: str, envelope: Envelope, document: Document) -> None:
    chain = state.tournament.chain
    try:
        if envelope.chain_hash != chain.hash:
            raise Problem(f"this is sealed to another chain than this tournament's beacon, {chain.name}", SEAL_AGAIN)
        if not _fits(state, match, envelope):
            raise Problem(
                f"this is sealed to beacon round {envelope.round}, "
                f"but {match.id} opens with round {match.beacon_round} at {iso(match.reveal)}",
                SEAL_AGAIN,
            )
        if match.id not in state.tournament.stored_results:
            check_envelope(envelope)
    except Problem as problem:
        state.faults += document.faults(problem.under("sealed")).faults
    else:
        if envelope.round != match.beacon_round and not match.is_decided:
            state.early_seals.append((match.id, fighter))
