"""The rulings in force in a tournament, and which function applies each kind."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from fightcard.core.faults import Problem
from fightcard.formats.contract import ByTable
from fightcard.league.rulings import (
    Award,
    Bye,
    Correction,
    Enter,
    FighterRuling,
    Finish,
    Holiday,
    MatchRuling,
    Mend,
    Pair,
    Postpone,
    Rematch,
    Repeat,
    Resize,
    Revoke,
    Ruling,
    Substitute,
    TiebreakRuling,
    Withdraw,
)
from fightcard.referee import match_rulings, roster_rulings, swiss_rulings
from fightcard.referee.ruling_contract import Undo, has_begun
from fightcard.referee.tournament_state import TournamentState


class Rulings:
    """The rulings in force.

    A revoked one did hold until it was revoked, so nothing that was published is made again.
    """

    def __init__(self, state: TournamentState) -> None:
        self.state = state
        # Rulings are kept by number, in the order in which they were applied.
        self._standing: dict[int, tuple[Ruling, Undo]] = {}
        # In live play, this is how far the tournament had been released when each was made.
        self._released: dict[Ruling, int] = {}
        state.require_revocable = self._require_revocable

    def apply(self, ruling: Ruling) -> None:
        """Apply one ruling, or raise a Problem whose key path starts inside the ruling."""
        if isinstance(ruling, Postpone | Holiday) and self.state.tournament.config.is_live:
            raise Problem(
                "live play has no deadlines to move", "play the match whenever its sides are ready", ("kind",)
            )
        self._released[ruling] = self.state.released
        if not isinstance(ruling, Revoke):
            undo = _APPLY[type(ruling)](ruling, self.state)
            self._standing[self.state.tournament.number_of(ruling)] = ruling, undo
            return
        try:
            self._revoke(ruling)
        except Problem as problem:
            message = f"ruling {ruling.ruling} cannot be revoked: {problem.message}"
            raise Problem(message, problem.remedy, ("ruling",)) from None

    def _require_revocable(self, number: int, date: datetime) -> None:
        state, numbers = self.state, list(self._standing)
        if number in state.revoked:
            raise Problem("it has been revoked already", "there is nothing to do")
        if number not in numbers:
            remedy = "give an earlier ruling's number, as the site shows it. To undo a revoking, rule the same again"
            raise Problem("no ruling of that number is in force", remedy)
        ruling, undo = self._standing[number]
        for later in reversed(numbers[numbers.index(number) + 1 :]):
            if _subjects(ruling) & _subjects(self._standing[later][0]):
                raise Problem(f"ruling {later} builds on it", "revoke that one first")
        if not isinstance(ruling, Postpone | Holiday | Mend):
            _require_no_pairing_played(state, ruling, self._released[ruling])
        undo.check(date)

    def _revoke(self, revoke: Revoke) -> None:
        self._require_revocable(revoke.ruling, revoke.date)
        state, (ruling, undo) = self.state, self._standing[revoke.ruling]
        touched = [(match, match.is_decided) for match in state.matches if ruling in match.ruling_set]
        undo.act()
        for match, was_settled in touched:
            match.add_ruling(revoke)
            if was_settled and not match.is_locked and ruling.date < match.deadline:
                match.paired_at = revoke.date  # nobody could hand in meanwhile
        state.revoked[revoke.ruling] = revoke
        del self._standing[revoke.ruling]


def _subjects(ruling: Ruling) -> set[object]:
    if isinstance(ruling, FighterRuling | Pair):
        return {fighter for _, fighter in ruling.fighters}
    if isinstance(ruling, Resize):
        return {Resize}
    return {ruling.match.original} if isinstance(ruling, MatchRuling) else set()


def _require_no_pairing_played(state: TournamentState, ruling: Ruling, released: int) -> None:
    for match in state.matches:
        is_since = match.id.matchday > released if match.is_live else match.paired_at and match.paired_at >= ruling.date
        if (
            is_since
            and not match.id.rematch
            and match.is_under_way
            and isinstance(state.fixture(match.id).sides[0], ByTable)
        ):
            message = f"{match.id} was paired from the table as this ruling left it, and has been played"
            raise Problem(message, "make a new ruling instead, such as an award")


def _break_tie(ruling: TiebreakRuling, state: TournamentState) -> Undo:
    """Break a tie in the table that holds up the next stage, or else in the last to have begun.

    No earlier table is reordered.
    """
    first, *later = state.stages
    if not first.is_table:
        message = f"a {first.layout.format.noun} has no table to break a tie in"
        raise Problem(message, "award the match instead", ("kind",))
    tied = (stage for stage in state.stages if stage.tie)
    begun = (stage for stage in reversed(later) if stage.is_table and has_begun(state, stage))
    orders = (next(tied, None) or next(begun, first)).tiebreaks
    orders.append(ruling)
    return Undo(lambda: orders.remove(ruling))


def _finish(ruling: Finish, state: TournamentState) -> Undo:
    if (ladder := state.ladder) is None:
        raise Problem("only an open tournament is finished by its host", "this one ends with its last match", ("kind",))
    if ladder.ended_by:
        raise Problem(f"{state.id} has been finished already", "there is nothing to do", ("kind",))
    ladder.ended_by = ruling

    def undo() -> None:
        ladder.ended_by = None

    return Undo(undo)


_APPLY: Mapping[type[Ruling], Callable[[Any, TournamentState], Undo]] = {
    TiebreakRuling: _break_tie,
    Finish: _finish,
    Award: match_rulings.award,
    Correction: match_rulings.correct_score,
    Repeat: match_rulings.repeat_orders,
    Holiday: match_rulings.take_holiday,
    Postpone: match_rulings.postpone_match,
    Rematch: match_rulings.rematch,
    Withdraw: roster_rulings.withdraw,
    Enter: roster_rulings.enter,
    Substitute: roster_rulings.substitute,
    Mend: roster_rulings.mend,
    Bye: swiss_rulings.give_bye,
    Pair: swiss_rulings.fix_pair,
    Resize: swiss_rulings.change_matchdays,
}
