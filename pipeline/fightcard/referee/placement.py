"""Whether each handed-in file belongs to its match.

A file that never belonged is a fault, since ignoring it would cost someone a match. One that belonged until a
ruling changed things is void: nothing that the gate accepted may later halt the league.
"""

from __future__ import annotations

from fightcard.beacon.envelope import SEAL_AGAIN, Envelope
from fightcard.beacon.seals import check_envelope
from fightcard.core.faults import Fault, Problem
from fightcard.core.ids import MatchId
from fightcard.core.text import listing
from fightcard.core.times import iso
from fightcard.formats.knockout import Vacancy
from fightcard.league.document import Document
from fightcard.league.paths import FileKind
from fightcard.referee.match import Match
from fightcard.referee.orders import fits
from fightcard.referee.tournament_state import Notice, TournamentState


def check_placement(state: TournamentState) -> None:
    tournament = state.tournament
    for fighter in sorted(state.refused):
        reason = f"You Fail It! in {tournament.config.follows} bars {fighter} from this tournament"
        state.void.append(Notice(tournament.roster[fighter].document.path, reason))
    if state.draw is None:
        return
    for match_id, orders in tournament.orders.items():
        for fighter, filed in orders.items():
            match = _existing(state, match_id, filed.document)
            if match and _orders_apply(state, match, fighter, filed.document) and isinstance(filed.value, Envelope):
                _check_seal(state, match, fighter, filed.value, filed.document)
    for match_id, poll in tournament.polls.items():
        if match := _existing(state, match_id, poll.document):
            _check_poll(state, match, set(poll.value.votes), poll.document)
    for match_id, ballots in tournament.ballots.items():
        for login, ballot in ballots.items():
            if (match := _existing(state, match_id, ballot.document)) and (
                reason := _why_uncounted(state, match, login, ballot.value.fighter)
            ):
                state.void.append(Notice(ballot.document.path, reason))
    for match_id, purchases in tournament.purchases.items():
        for purchase in purchases.values():
            _existing(state, match_id, purchase.document)


def _existing(state: TournamentState, match_id: MatchId, document: Document) -> Match | None:
    match = state.match(match_id)
    if match is None:
        remedy = "move it to the right match: the site's schedule and `fightcard status` give the ids"
        state.faults.append(Fault(document.path, f"this tournament has no match {match_id}", remedy))
    return match


def _orders_apply(state: TournamentState, match: Match, fighter: str, document: Document) -> bool:
    if match.played and fighter in match.played.fighters:
        return True
    if fighter in match.fighters:
        if match.is_decided and not match.is_locked:
            state.void.append(Notice(document.path, f"{match.id} was settled without a fight"))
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
    return not match.in_bracket or (match.id.matchday == 1 and not state.tournament.config.has_table)


def _check_seal(state: TournamentState, match: Match, fighter: str, envelope: Envelope, document: Document) -> None:
    chain = state.tournament.chain
    try:
        if envelope.chain_hash != chain.hash:
            raise Problem(f"this is sealed to another chain than this tournament's beacon, {chain.name}", SEAL_AGAIN)
        if not fits(state, match, envelope):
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


def _check_poll(state: TournamentState, match: Match, named: set[str], document: Document) -> None:
    fought_by = set(match.played.fighters) if match.played else None
    if Vacancy.UNKNOWN in match.pairing or named in (set(match.fighters), fought_by):
        return
    if match.pair is None or (len(named) == 2 and named <= match.ever_held_by):
        state.void.append(Notice(document.path, f"{match.id} is now between {match.between}"))
        return
    stranger = min(named - set(match.pair), default=None)
    cause = f"{stranger} is not in {match.id}" if stranger else "this poll leaves a fighter out"
    remedy = f"give the votes of {listing(match.pair)}, with 0 for none"
    state.faults.append(document.fault(cause, remedy, "votes", stranger or ""))


def _why_uncounted(state: TournamentState, match: Match, login: str, choice: str) -> str:
    if state.tournament.config.voting != "ballots":
        return "the host enters this tournament's votes"
    count = match.played.count if match.played else None
    if count and count.source == match.id and login in count.counted:
        return ""
    if choice not in match.fighters:
        return "" if Vacancy.UNKNOWN in match.pairing else f"{choice} is not in {match.id}"
    if count or not state.tournament.may_vote(login, match.fighters):
        return f"{login} has no vote in {match.id}"
    return ""
