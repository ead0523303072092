"""The orders that each fighter takes into a match: open, sealed, repeated or none."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import Any

from fightcard.beacon.envelope import SEAL_AGAIN, Envelope
from fightcard.beacon.seals import check_envelope
from fightcard.core.faults import Fault, Faults, Problem, Problems
from fightcard.core.text import listing, plural
from fightcard.core.times import iso
from fightcard.formats.contract import Seed, Vacancy
from fightcard.league.document import Document
from fightcard.league.hand_ins import read_orders
from fightcard.league.model import Filed, Tournament
from fightcard.league.paths import FileKind
from fightcard.league.plaintext import Dud, Label, read_plaintext, strict_orders
from fightcard.league.rulings import Repeat
from fightcard.records.contents import turn_key
from fightcard.referee.draw import beacon_wait
from fightcard.referee.inputs.contract import HandedIn, InputKind, Taken, with_matches
from fightcard.referee.match import Cause, Match, OrdersUsed, Wait, Window
from fightcard.referee.tournament_state import Notice, TournamentState, Unneeded
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.orders import Orders, OrdersFormat


class FightersOrders(InputKind):
    asks_for = "orders"
    at_deadline = "Orders are due"

    def applies(self, tournament: Tournament) -> bool:
        return tournament.game.orders is not None

    def take(self, state: TournamentState, match: Match, taken: Taken) -> Wait | None:
        # Ask for both sides before waiting for either, so that one round of fetching serves.
        found = [_orders_for(state, match, fighter, taken.revealed.get(fighter, ())) for fighter in taken.fighters]
        new = []
        for answer in found:
            if isinstance(answer, Wait):
                return answer
            new.append(answer[0])
            taken.beacon_rounds |= answer[1]
        before = match.turn_results[-1] if match.turn_results else None
        taken.beacon_rounds |= before.beacon_rounds if before else set()
        taken.orders = (*(before.orders_by_turn if before else ()), tuple(new))
        for side in range(len(new)):
            first, *later = own = [of_turn[side] for of_turn in taken.orders]
            for turn, used in enumerate(own, 1):
                taken.record.of_sides[side].update(_record(state.tournament.game, used, turn))
            asked = (match.asked_in(1) or {}).get(taken.fighters[side])
            may_be_silent = state.tournament.game.asks and (asked is None or asked.has_defaults)
            if first.orders is None and not may_be_silent:
                taken.forfeits.add(side)
            else:
                changes = tuple((turn, used.orders) for turn, used in enumerate(later, 2) if used.orders)
                taken.give(side, orders=first.orders or (), changes=changes)
        return None

    def handed_in(self, state: TournamentState, match: Match, fighter: str) -> HandedIn:
        if state.tournament.game.asks:
            if fighter not in state.asked_now(match):
                return HandedIn.NOT_ASKED
        elif match.turn_results and fighter not in state.tournament.orders_for(match.id, match.turn):
            return HandedIn.NO_NEED
        return super().handed_in(state, match, fighter)

    def missing(self, state: TournamentState, match: Match) -> list[str]:
        return state.missing_orders(match)

    def wait(self, state: TournamentState, match: Match, fighters: tuple[str, ...], others_in: bool) -> Wait | None:
        tournament = state.tournament
        # A forfeit that is on record stands, even if an account has since been taken off the roster.
        if match.turn_results or tournament.record_of(match.id, 1) or not (missing := self.missing(state, match)):
            return None
        if any(isinstance(ruling, Repeat) and ruling.date >= match.reveal for ruling in match.rulings):
            return None
        asked = match.asked_in(1) or {}
        # If nobody at all has handed in, they may have had no way to. One side's silence is no sign of that.
        if not others_in and len(asked) != 1:
            return Wait(Cause.NO_ORDERS, "nobody has handed in orders for any match with this deadline", fighters)
        # Silence that plays a default is a move like another, in the first turn as in the rest.
        missing = [fighter for fighter in missing if not (fighter in asked and asked[fighter].has_defaults)]
        if by_message := tuple(fighter for fighter in missing if not tournament.entry(fighter).logins):
            why = f"the host has yet to look for a message from {state.names(by_message)}"
            ids = listing(by_message)
            exported = f"the host has not filed orders for {ids}, who cannot hand in without a GitHub account"
            return Wait(Cause.HOST_HAS_ORDERS, why, by_message, exported)
        return None

    def was_in_by(self, state: TournamentState, match: Match, moment: datetime) -> bool:
        """Tell whether both fighters sealed in time. Open orders cannot show when they came."""
        asked = match.asked_in(1)
        return set(match.fighters if asked is None else asked) <= set(sealed_in_time(state, match))

    def place(self, state: TournamentState) -> None:
        tournament = state.tournament
        later = tournament.later_orders.items()
        turns = ((turn, {match_id: orders}) for match_id, by_turn in later for turn, orders in by_turn.items())
        for turn, files in ((1, tournament.orders), *turns):
            for match, fighter, filed in with_matches(state, files):
                document = filed.document
                is_in_place = _belongs(state, match, fighter, document) and _has_turn(state, match, turn, document)
                if not is_in_place:
                    continue
                if state.orders_format(match, fighter, turn) is None:
                    state.void.append(Notice(document.path, f"the game asks {fighter} nothing in turn {turn}"))
                elif isinstance(filed.value, Envelope):
                    _check_seal(state, match, match.windows[turn - 1], fighter, Filed(filed.value, document))
                elif tournament.game.asks:
                    _check_answer(state, match, fighter, turn, replace(document, table=filed.value))

    def progress(self, state: TournamentState, match: Match) -> str:
        if match.turn_results and not state.tournament.game.asks:
            new = listing(state.tournament.orders_for(match.id, match.turn)) or "nobody, so both plans go on"
            return f"turn {match.turn} of {len(match.windows)}: new orders from {new}"
        turn = f"turn {match.turn} of {len(match.windows)}: " if match.turn_results else ""
        if missing := self.missing(state, match):
            named = (name if state.tournament.entry(name).logins else f"{name} (through you)" for name in missing)
            return f"{turn}no orders yet from {listing(named)}"
        return f"{turn}orders are in" if match.contestants else ""


def sealed_in_time(state: TournamentState, match: Match) -> list[str]:
    """Return the fighters whose seals were made for this deadline, and not for a later one."""
    filed = state.tournament.orders.get(match.id, {})
    seals = {fighter: orders.value for fighter, orders in filed.items() if isinstance(orders.value, Envelope)}
    return [fighter for fighter, envelope in seals.items() if envelope.round <= match.beacon_round]


def usable_orders(state: TournamentState, match: Match) -> list[str]:
    """Return the fighters whose first turn could be played at its deadline: their orders are open, or sealed in
    time.
    """
    filed = state.tournament.orders.get(match.id, {})
    is_open = [fighter for fighter, orders in filed.items() if not isinstance(orders.value, Envelope)]
    return [fighter for fighter in (*is_open, *sealed_in_time(state, match)) if fighter in match.fighters]


def _record(game: Rulebook, used: OrdersUsed, turn: int) -> dict[str, Any]:
    record = {
        "sealed": used.envelope and used.envelope.digest,
        "dud": used.dud and used.dud.value,
        "repeated_from": used.repeated_from and str(used.repeated_from),
        "orders": used.orders and game.orders_format.dump(used.orders),
    }
    return {turn_key(turn, key): value for key, value in record.items() if value is not None}


def _orders_for(
    state: TournamentState, match: Match, fighter: str, earlier: Iterable[Match]
) -> tuple[OrdersUsed, set[int]] | Wait:
    """Return a fighter's orders, and the beacon rounds that they took. `earlier` is the fighter's revealed matches."""
    own = _own_orders(state, match, match.window, fighter)
    if isinstance(own, Wait):
        return own
    rounds = {own.envelope.round} if own.envelope else set()
    if own.orders or match.turn_results or not state.tournament.config.house_rules.repeats_missing_orders:
        return own, rounds

    for source in sorted(earlier, key=lambda other: (other.windows[0].reveal, other.id), reverse=True):
        if source.windows[0].reveal >= match.reveal:
            continue
        # Until that one is settled its orders may still arrive, or move to a later reveal.
        if source.wait and not (source.is_decided or source.turn_results or state.tournament.record_of(match.id, 1)):
            cause = source.wait.cause if source.wait.is_for_pipeline else Cause.EARLIER_MATCH
            why = f"{state.names([fighter])} would repeat the orders of an earlier match, which waits"
            return Wait(
                cause, why, (), f"{fighter} has no orders, and {source.id}, from which they would repeat, waits"
            )
        found = _own_orders(state, source, source.windows[0], fighter)
        if isinstance(found, Wait):
            return found
        rounds |= {found.envelope.round} if found.envelope else set()
        if found.orders:
            return own._replace(orders=found.orders, repeated_from=source.id), rounds
    return own, rounds


def _fits(state: TournamentState, window: Window, envelope: Envelope) -> bool:
    """Tell whether a seal names this beacon, and a round that the window has or has had."""
    is_its_round = envelope.round == window.beacon_round or envelope.round in window.earlier_rounds
    return is_its_round and envelope.chain_hash == state.tournament.chain.hash


def _own_orders(state: TournamentState, match: Match, window: Window, fighter: str) -> OrdersUsed | Wait:
    tournament, evidence = state.tournament, state.inquiry.evidence
    filed = tournament.orders_for(match.id, window.turn).get(fighter)
    if filed is None or (asked := state.orders_format(match, fighter, window.turn)) is None:
        return OrdersUsed()
    envelope = filed.value
    if not isinstance(envelope, Envelope):
        try:
            return OrdersUsed(asked.read(envelope) if tournament.game.asks else envelope)
        except Problems:
            return OrdersUsed(dud=Dud.ILLEGAL)  # and `place` makes it a fault
    if not _fits(state, window, envelope):
        return OrdersUsed(None, None, Dud.UNOPENABLE)  # and `place` makes it a fault
    if state.inquiry.ask_signature(envelope.round) is None:
        return beacon_wait(tournament, envelope.round)

    label = Label(tournament.id, match.id, fighter, window.turn)
    is_reopened = tournament.id in evidence.reopened or (tournament.id, match.id) in evidence.reopened
    opened = None if is_reopened else _recorded_opening(state, label, envelope, asked)
    if opened is None:
        if envelope.digest not in evidence.plaintexts:
            state.inquiry.wanted_seals[envelope.digest] = envelope
            return Wait(Cause.DUE, "its seals have not been opened")
        opened = read_plaintext(evidence.plaintexts[envelope.digest], label, tournament.game, asked)
    return OrdersUsed(None, envelope, opened) if isinstance(opened, Dud) else OrdersUsed(opened, envelope)


def _recorded_opening(
    state: TournamentState, label: Label, envelope: Envelope, asked: OrdersFormat
) -> Orders | Dud | None:
    stored = state.tournament.record_of(label.match, label.turn)
    sealed, dud, plain = (turn_key(label.turn, key) for key in ("sealed", "dud", "orders"))
    try:
        recorded = stored.table["inputs"][label.fighter] if stored else {}
        if recorded[sealed] != envelope.digest:
            return None
        if dud in recorded:
            return Dud(recorded[dud])
        orders = strict_orders(recorded[plain], asked)
    except (KeyError, TypeError, ValueError):
        return None  # no result, or a mangled one, which the comparison will name
    return None if isinstance(orders, Dud) else orders


def _belongs(state: TournamentState, match: Match, fighter: str, document: Document) -> bool:
    if match.latest_result and fighter in match.latest_result.fighters:
        return True
    if fighter in match.fighters:
        if match.is_decided and not match.is_locked:
            state.void.append(Unneeded(document.path, f"{match.id} was settled without a fight"))
            return False
        return True
    if fighter not in match.ever_held_by and Vacancy.UNKNOWN in match.pairing:
        return False  # handed in ahead; it is looked at once the match is paired

    tournament = state.tournament
    that_day = (other for other in state.current_matches if other.id.matchday == match.id.matchday)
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


def _has_turn(state: TournamentState, match: Match, turn: int, document: Document) -> bool:
    most = state.tournament.config.house_rules.most_turns(match.in_bracket)
    if turn > most:
        message = f"{match.id} has {plural(most, 'turn')}, so there is no turn {turn}"
        state.faults.append(Fault(document.path, message, "move this file to the right turn's folder, or remove it"))
    elif turn > len(match.turns):
        ends = "ended" if match.is_decided else "takes its last orders"
        state.void.append(Notice(document.path, f"{match.id} {ends} with turn {len(match.turns)}"))
    return turn <= len(match.turns)


def _check_answer(state: TournamentState, match: Match, fighter: str, turn: int, document: Document) -> None:
    """Hold open orders against what the game asked for, which the loader could not know."""
    asked, earlier = state.orders_format(match, fighter, turn), match.result_after(turn - 1) if turn > 1 else None
    # After one illegal move every later question is a guess, and a ruling that changes a fighter may change them all.
    is_astray = earlier and any(one.dud and not one.envelope for of_turn in earlier.orders_by_turn for one in of_turn)
    is_changed = not match.ever_held_by <= set(match.fighters)
    if asked and not (is_changed or state.tournament.record_of(match.id, turn) or is_astray):
        try:
            read_orders(document, asked)
        except Faults as error:
            state.faults += error.faults


def _comes_from_draw(state: TournamentState, match: Match) -> bool:
    is_seeded = isinstance(state.fixture(match.id).sides[0], Seed) and state.stage_of(match.id.matchday).number == 1
    return is_seeded or match.id.matchday == 1


def _check_seal(state: TournamentState, match: Match, window: Window, fighter: str, filed: Filed[Envelope]) -> None:
    chain, envelope, document = state.tournament.chain, filed.value, filed.document
    what = f"turn {window.turn} of {match.id}" if state.tournament.config.schedule.turn else match.id
    try:
        if envelope.chain_hash != chain.hash:
            raise Problem(f"this is sealed to another chain than this tournament's beacon, {chain.name}", SEAL_AGAIN)
        if not _fits(state, window, envelope):
            raise Problem(
                f"this is sealed to beacon round {envelope.round}, "
                f"but {what} opens with round {window.beacon_round} at {iso(window.reveal)}",
                SEAL_AGAIN,
            )
        if not state.tournament.record_of(match.id, window.turn):
            check_envelope(envelope)
    except Problem as problem:
        state.faults += document.faults(problem.under("sealed")).faults
    else:
        if envelope.round != window.beacon_round and window.turn == match.turn and not match.is_decided:
            state.early_seals.append((match.id, fighter))
