"""What each kind of ruling does to a tournament. Each gives back the way to undo it."""

from __future__ import annotations

from datetime import datetime

from fightcard.core.faults import Problem
from fightcard.core.times import iso
from fightcard.formats.contract import ByTable
from fightcard.league.rulings import (
    Award,
    Enter,
    FighterRuling,
    Holiday,
    MatchRuling,
    Mend,
    Postpone,
    Rematch,
    Repeat,
    Revoke,
    Ruling,
    Substitute,
    TiebreakRuling,
    Withdraw,
)
from fightcard.referee.match import Match, Window
from fightcard.referee.readiness import recorded_deadline
from fightcard.referee.roster_rulings import Undo, enter, has_begun, mend, substitute, withdraw
from fightcard.referee.tournament_state import Stage, TournamentState
from fightcard.referee.windows import movable_window, new_match, postpone, undo_postponement


class Rulings:
    """Those in force. A revoked one did hold until it was revoked, so nothing that was published is made again."""

    def __init__(self, state: TournamentState) -> None:
        self.state = state
        # By number, in the order in which they were applied.
        self._standing: dict[int, tuple[Ruling, Undo]] = {}

    def apply(self, number: int, ruling: Ruling) -> None:
        """Raises Problem, whose key path starts inside the ruling."""
        if not isinstance(ruling, Revoke):
            self._standing[number] = ruling, _apply(self.state, ruling)
            return
        try:
            self._revoke(ruling)
        except Problem as problem:
            message = f"ruling {ruling.ruling} cannot be revoked: {problem.message}"
            raise Problem(message, problem.remedy, ("ruling",)) from None

    def _revoke(self, revoke: Revoke) -> None:
        state, numbers = self.state, list(self._standing)
        if revoke.ruling in state.revoked:
            raise Problem("it has been revoked already", "there is nothing to do")
        if revoke.ruling not in numbers:
            remedy = "give an earlier ruling's number, as the site shows it. To undo a revoking, rule the same again"
            raise Problem("no ruling of that number is in force", remedy)
        ruling, undo = self._standing[revoke.ruling]
        for later in reversed(numbers[numbers.index(revoke.ruling) + 1 :]):
            if _subjects(ruling) & _subjects(self._standing[later][0]):
                raise Problem(f"ruling {later} builds on it", "revoke that one first")
        if not isinstance(ruling, Postpone | Holiday | Mend):
            _require_no_pairing_played(state, ruling)

        touched = [(match, match.is_decided) for match in state.matches if ruling in match.noted]
        undo(revoke.date)
        for match, was_settled in touched:
            match.note(revoke)
            if was_settled and not match.is_locked and ruling.date < match.deadline:
                match.paired_at = revoke.date  # nobody could hand in meanwhile
        state.revoked[revoke.ruling] = revoke
        del self._standing[revoke.ruling]


def _subjects(ruling: Ruling) -> set[object]:
    if isinstance(ruling, FighterRuling):
        return {fighter for fighters in ruling.fighters.values() for fighter in fighters}
    return {ruling.match.original} if isinstance(ruling, MatchRuling) else set()


def _require_no_pairing_played(state: TournamentState, ruling: Ruling) -> None:
    for match in state.matches:
        is_since = match.paired_at and match.paired_at >= ruling.date and not match.id.rematch
        if is_since and match.is_under_way and isinstance(state.fixture(match.id).sides[0], ByTable):
            message = f"{match.id} was paired from the table as this ruling left it, and has been played"
            raise Problem(message, "make a new ruling instead, such as an award")


def _apply(state: TournamentState, ruling: Ruling) -> Undo:
    last = state.stages[-1].layout.matchdays[-1]
    if isinstance(ruling, Withdraw | Holiday) and ruling.from_matchday > last:
        raise Problem(f"there is no matchday {ruling.from_matchday}", f"write 1 to {last}", ("from_matchday",))
    match ruling:
        case TiebreakRuling():
            orders = _latest_table(state).tiebreaks
            orders.append(ruling)
            return lambda _: orders.remove(ruling)
        case Withdraw():
            return withdraw(state, ruling)
        case Enter():
            return enter(state, ruling)
        case Substitute():
            return substitute(state, ruling)
        case Mend():
            return mend(state, ruling)
        case Holiday():
            return _holiday(state, ruling)
        case Postpone():
            return _postpone(state, _match_of(state, ruling), ruling)
        case Award():
            return _award(_match_of(state, ruling), ruling)
        case Repeat():
            return _repeat(state, _match_of(state, ruling), ruling)
        case Rematch():
            return _rematch(state, _match_of(state, ruling), ruling)
    raise NotImplementedError(ruling.kind)


def _match_of(state: TournamentState, ruling: MatchRuling) -> Match:
    if state.match(ruling.match) is None:
        raise Problem(f"there is no match {ruling.match}", "`fightcard status --json` lists them", ("match",))
    return state.current(ruling.match)


def _latest_table(state: TournamentState) -> Stage:
    """The one whose tie holds up the next stage, or else the last to have begun: no earlier one is reordered."""
    first, *later = state.stages
    if not first.is_table:
        message = f"a {first.layout.format.noun} has no table to break a tie in"
        raise Problem(message, "award the match instead", ("kind",))
    tied = (stage for stage in state.stages if stage.tie)
    begun = (stage for stage in reversed(later) if stage.is_table and has_begun(state, stage))
    return next(tied, None) or next(begun, first)


def _award(match: Match, ruling: Award) -> Undo:
    before = match.award, match.superseded_by
    match.note(ruling)
    match.award, match.superseded_by = ruling, match.superseded_by or ruling

    def undo(_: datetime) -> None:
        match.award, match.superseded_by = before

    return undo


def _repeat(state: TournamentState, match: Match, ruling: Repeat) -> Undo:
    if not state.tournament.config.house_rules.repeats_missing_orders:
        raise Problem("this tournament does not repeat missing orders", "award the match instead", ("kind",))
    if ruling.date < match.reveal and not match.is_decided:
        raise Problem(f"orders for {match.id} can still come", f"wait for its reveal, {iso(match.reveal)}", ("date",))
    match.note(ruling)

    def undo(_: datetime) -> None:
        raise Problem(f"the orders of {match.id} were settled by it", "rule a rematch instead")

    return undo


def _holiday(state: TournamentState, ruling: Holiday) -> Undo:
    moves = []
    for *_, match in state.bouts.values():
        window, is_over = movable_window(match, ruling.date), match.is_decided and match.reveal <= ruling.date
        if match.id.matchday < ruling.from_matchday or window is None or is_over:
            continue
        deadline = ruling.by.after(window.scheduled, state.tournament.timezone)
        if _is_on_record_before(state, match, window, deadline, ruling):
            remedy = f"date the ruling when it was made, or start it from matchday {match.id.matchday + 1}"
            raise Problem(f"this would move {match.id}, which has been played", remedy, ("from_matchday",))
        if match.pair and not match.is_decided and deadline <= ruling.date:
            message = f"this moves {match.id} only to {iso(deadline)}, which is not after the ruling's own date"
            raise Problem(message, "postpone by longer", ("by",))
        moves.append((match, window, deadline))
    return _move(state, ruling, moves)


def _postpone(state: TournamentState, match: Match, ruling: Postpone) -> Undo:
    window = movable_window(match, ruling.date)
    if window and ruling.turn not in (None, window.turn):
        message = f"at this ruling's date, {match.id} can be postponed only from turn {window.turn}"
        raise Problem(message, "date the ruling when it was made, or name that turn", ("turn",))
    if window is None or match.award or _is_on_record_before(state, match, window, ruling.deadline, ruling):
        raise Problem(f"{match.id} has been decided, and cannot be postponed", "rule a rematch instead", ("match",))
    _require_later(window, ruling.deadline)
    return _move(state, ruling, [(match, window, ruling.deadline)])


def _move(state: TournamentState, ruling: Ruling, moves: list[tuple[Match, Window, datetime]]) -> Undo:
    for match, old, deadline in moves:
        match.note(ruling)
        postpone(state.tournament, match, old.turn, deadline)

    def undo(date: datetime) -> None:
        for match, old, deadline in moves:
            if old.deadline <= date or (match.is_locked and match.turn == old.turn):
                raise Problem(f"the old deadline of {match.id}, {iso(old.deadline)}, has passed", "let it stand")
            if match.due_dates[-1] != (old.turn, deadline):
                raise Problem(f"{match.id} has been moved again since", "revoke the later postponement first")
        for match, *_ in moves:
            undo_postponement(match)

    return undo


def _rematch(state: TournamentState, match: Match, ruling: Rematch) -> Undo:
    _require_later(match.windows[0], ruling.deadline)
    before = match.superseded_by
    match.note(ruling)
    match.superseded_by = match.superseded_by or ruling
    match.rematch = match.id._replace(rematch=match.id.rematch + 1)
    match.advances = None
    if match.played and not match.outcome:
        match.pairing, match.outcome = match.played.fighters, match.played.outcome
    rematch = new_match(state.tournament, match.rematch, match.in_bracket, ruling.deadline)
    rematch.rulings, rematch.noted = [ruling], {ruling}
    state.bouts[match.id.original].append(rematch)

    def undo(_: datetime) -> None:
        if rematch.is_under_way:
            raise Problem(f"{rematch.id} has been played", "award the bout instead")
        state.bouts[match.id.original].remove(rematch)
        match.rematch, match.superseded_by = None, before

    return undo


def _require_later(window: Window, deadline: datetime) -> None:
    if deadline <= window.scheduled:
        message = f"the new deadline is not after the old one, {iso(window.scheduled)}"
        raise Problem(message, "choose a later one", ("deadline",))


def _is_on_record_before(
    state: TournamentState, match: Match, window: Window, deadline: datetime, ruling: Ruling
) -> bool:
    """As it rightly is, if the ruling that moves it to that deadline is revoked later."""
    recorded, rulings = recorded_deadline(state, match, window.turn), state.tournament.rulings
    if recorded is None or recorded >= deadline:
        return False
    revoked = {filed.value.ruling for filed in rulings if isinstance(filed.value, Revoke)}
    return not any(filed.value is ruling for number, filed in enumerate(rulings, 1) if number in revoked)
