"""Who may hand in orders, a report, a ballot or a purchase for a match, and when."""

from __future__ import annotations

from fightcard.beacon.envelope import Envelope
from fightcard.core.faults import Fault, Problem
from fightcard.core.ids import RESERVED_BY_WINDOWS
from fightcard.formats.contract import Vacancy
from fightcard.gate.submission import Case, TooEarly, not_this_phones
from fightcard.league.hand_ins import REPORTS
from fightcard.league.paths import FileKind
from fightcard.referee.inputs.scores import HOST, awaits_reports, check_score, score_in_words, scores_for
from fightcard.referee.ledger import may_shop, shop_closes, wrong_purchases
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import Closed, why_closed, window_of

_TRIED_AGAIN = "leave it as it is: it is looked at again on every run"


def permit_own_file(case: Case) -> None:
    """Refuse a fighter's file unless it comes from their owner, for their own match, while that match is open."""
    case.require_owner()
    match, kind = _match(case), case.hand_in.place.kind
    if case.name not in match.fighters and not case.hand_in.is_taken_back:
        if Vacancy.UNKNOWN in match.pairing:
            raise _unpaired(case, match, f"{case.name} is not in {match.id}, or not yet: earlier matches decide it")
        day = (other for other in case.state.matches if other.id.matchday == match.id.matchday)
        own = next((other for other in day if case.name in other.fighters and not other.is_decided), None)
        path = case.tournament.path(kind, own.id, case.name) if own else None
        sealed = ", sealed for that match" if kind is FileKind.ORDERS else ""
        remedy = f"hand in {path} instead{sealed}" if path else "find your next match on the site"
        raise Problem(f"{case.name} is not in {match.id}, which is between {match.between}", remedy)
    # A late report cannot be taken back, since that would let the other side's stand unanswered.
    if not (kind is FileKind.REPORT and awaits_reports(match) and not case.hand_in.is_taken_back):
        _require_open(case, match)


def examine_orders(case: Case, after: TournamentState) -> None:
    match = _match(case)
    window = window_of(match, case.hand_in.place.turn)
    orders = after.tournament.orders_for(match.id, window.turn)[case.name].value
    if not isinstance(orders, Envelope):
        if case.tournament.game.asks and match.asked_in(window.turn) is None:
            message = f"the game has not yet said what it asks for in turn {window.turn}, so these cannot be checked"
            raise Problem(message, "hand them in once the match's page shows the form for that turn")
        message = "these orders are open, so your opponent can read them"
        remedy = "to keep them secret, hand in different ones, sealed as the form on the match's page seals them"
    elif orders.round != window.beacon_round:
        message = "these orders are sealed for the match's old deadline, so anyone can read them from then on"
        remedy = "to keep them secret, seal them again and replace this file"
    else:
        return
    case.warnings.append(Fault(case.hand_in.path, message, remedy, 1))


def examine_report(case: Case, after: TournamentState) -> None:
    match = _match(case)
    report = after.tournament.filed(REPORTS)[match.id][case.name].value
    check_score(match, report.score)
    others = scores_for(case.state, match, match.contestants) if match.contestants else {}
    earlier = others.pop(case.name, None)
    if earlier and earlier.late and not (report.late or case.account.is_host):
        raise Problem("this replaces a late report, and must say that it is late too", "reload the match's page")
    name = HOST if HOST in others else next(iter(others), None)
    if name is not None and others[name].score != report.score:
        said = score_in_words(case.state, match, others[name].score)
        if name == HOST:
            message, remedy = f"the host has entered {said}, which stands", "if that is wrong, tell the host"
        else:
            message = f"{case.state.names([name])} has reported {said}, so the match will wait for the host"
            remedy = "whoever is mistaken can report again, until the host has decided"
        case.warnings.append(Fault(case.hand_in.path, message, remedy, 1))


def permit_report(case: Case) -> None:
    permit_own_file(case)
    if Vacancy.UNKNOWN in (match := _match(case)).pairing and not case.hand_in.is_taken_back:
        raise _unpaired(case, match, f"{case.name}'s opponent in {match.id} is not known yet")


def permit_ballot(case: Case) -> None:
    if case.tournament.config.voting != "ballots":
        raise Problem("this tournament takes no ballots", "if it has polls, vote where the host holds them")
    if case.account.is_at_desk and not case.account.is_host:
        fighter = case.account.fighter or ""
        if fighter not in case.tournament.roster or case.tournament.voter(fighter) != case.name:
            raise not_this_phones(case.name, case.hand_in.place.kind)
    else:
        _require_own_ballot(case)
    match = _match(case)
    _require_open(case, match)
    if case.hand_in.is_taken_back:
        return
    if RESERVED_BY_WINDOWS.fullmatch(case.name):
        message = f"Windows reserves the name `{case.name}`, so nobody could clone the league there with this file"
        raise Problem(message, "change your GitHub login, and tell the host the new one")
    if Vacancy.UNKNOWN in match.pairing:
        raise _unpaired(case, match, f"the fighters of {match.id} are not known yet")
    tournament, logins = case.tournament, case.account_of(case.name).logins
    if tournament.voters_in(match.fighters) & logins:
        raise Problem("nobody votes in their own match", "vote in the other matches")
    if not case.state.may_vote(case.name, match.fighters):
        known = min((login for login in logins if case.state.may_vote(login, match.fighters)), default=None)
        remedy = f"name the file {known}.toml, as the tournament knows you" if known else "ask the host to list you"
        raise Problem(f"{case.name} is neither on the roster nor among this tournament's voters", remedy)


def _require_own_ballot(case: Case) -> None:
    if not case.account.may_act_for(case.name):
        raise Problem(f"this ballot belongs to {case.account.why_not(case.name)}", "name yours after your own login")
    if not (case.account.is_host or case.name in case.tournament.logins) and case.state.may_vote(case.name, ()):
        message = f"`{case.name}` is the ballot of a fighter who plays by message, so only a host can file it"
        raise Problem(message, "send it to the host, or ask the host to add your login to the fighter's file")


def examine_ballot(case: Case, after: TournamentState) -> None:
    match = _match(case)
    ballots = after.tournament.ballots[match.id]
    if other := min(case.account_of(case.name).logins.intersection(ballots) - {case.name}, default=None):
        message = f"this account has voted in {match.id} already, as {other}"
        raise Problem(message, f"to change the vote, edit {ballots[other].document.path}")
    if (choice := ballots[case.name].value.fighter) not in match.fighters:
        raise Problem(f"{choice} is not in {match.id}", f"vote for one of {match.between}", ("for",))


def permit_purchase(case: Case) -> None:
    case.require_owner()
    match, state = _match(case), case.state
    if case.hand_in.is_taken_back:
        raise Problem("what was bought stands, and cannot be taken back", "close this pull request")
    if not match.is_decided and case.name in match.fighters:
        raise TooEarly(f"the shop opens to the winner of {match.id}, which has no result yet", _TRIED_AGAIN)
    if not may_shop(match, case.name):
        message = f"only the winner of a fight may shop, and {case.name} has no such win in {match.id}"
        raise Problem(message, "buy after your next win, in that match's folder")
    if closes := shop_closes(state, match, case.name):
        is_played = any(
            other.result and other.deadline == closes and case.name in other.fighters for other in state.matches
        )
        message = f"the shop closed at {case.name}'s next deadline, {case.when(closes)}"
        case.require_open(closes, is_played, Problem(message, "buy after your next win: your Roost Points keep"))


def examine_purchase(case: Case, after: TournamentState) -> None:
    match = _match(case)
    earlier = case.tournament.purchases.get(match.id, {}).get(case.name)
    purchase = after.tournament.purchases[match.id][case.name].value
    for _, problem in wrong_purchases(purchase, earlier.value if earlier else None, case.tournament.config.items):
        raise problem


def _match(case: Case) -> Match:
    state, match_id = case.state, case.hand_in.place.match
    assert match_id
    if state.draw is None:
        raise TooEarly("the draw has not been made, so there are no matches yet", _TRIED_AGAIN)
    if match := state.match(match_id):
        return match
    if match_id in state.unneeded:
        raise Problem(f"{match_id} is not needed, and has left the schedule", "find your next match on the site")
    raise Problem(f"this tournament has no match {match_id}", "take the match's id from the site's schedule")


def _unpaired(case: Case, match: Match, message: str) -> TooEarly:
    earlier = (other for other in case.state.matches if other.reveal <= match.closes)
    if any(other.wait and other.wait.is_for_pipeline for other in earlier):
        case.resolve_until = match.closes
    return TooEarly(message, _TRIED_AGAIN)


def _require_open(case: Case, match: Match) -> None:
    turn = case.hand_in.place.turn
    if case.hand_in.is_taken_back and turn > len(match.windows):
        return  # a postponement has left no time for that turn, so the file is void
    window = window_of(match, turn)
    closed = why_closed(case.state, match, case.now, turn)
    if closed is None:
        return
    if closed is Closed.REPLACED:
        raise Problem(f"{match.id} is closed: a rematch replaces it", f"hand in for {match.rematch}")
    why = "it has been decided" if match.is_decided else f"its deadline was {case.when(window.deadline)}"
    what = f"turn {turn} of {match.id}" if len(match.windows) > 1 else match.id
    ahead = [
        one.turn for one in match.windows if one.turn > turn and not why_closed(case.state, match, case.now, one.turn)
    ]
    following = f"turn {ahead[0]}" if ahead else "the next match"
    refusal = Problem(f"{what} is closed: {why}", f"whatever was in by then stands. Hand in for {following}")
    case.require_open(window.closes, closed is not Closed.LATE, refusal)
