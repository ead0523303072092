"""Makes a match wait for a ruling if a hand-in for it was tampered with, or if a late run has wronged it."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from fightcard.league.hand_ins import HOLDS, Hold
from fightcard.league.model import Tournament
from fightcard.referee.inputs.contract import HandedIn, InputKind
from fightcard.referee.match import Cause, Match, Wait
from fightcard.referee.tournament_state import TournamentState


class Held(InputKind):
    """An input that holds a match up. A hold is for one closing time, so a postponement lifts it."""

    def __init__(self, others: Sequence[InputKind]) -> None:
        self._others = others

    def applies(self, tournament: Tournament) -> bool:
        return bool(tournament.filed(HOLDS))

    def wait(self, state: TournamentState, match: Match, fighters: tuple[str, ...], others_in: bool) -> Wait | None:
        for hold in _in_force(state, match):
            # Being paired late harms nobody if all have handed in nonetheless.
            if hold.cause != Cause.PAIRED_LATE or not self._all_are_in(state, match, fighters):
                return Wait(Cause(hold.cause), hold.reason, fighters)
        return None

    def _all_are_in(self, state: TournamentState, match: Match, fighters: tuple[str, ...]) -> bool:
        asked = [kind for kind in self._others if kind.asks_for and kind.applies(state.tournament)]
        handed_in = {kind.handed_in(state, match, fighter) for kind in asked for fighter in fighters}
        return bool(asked) and HandedIn.NOT_YET not in handed_in

    def was_in_by(self, state: TournamentState, match: Match, moment: datetime) -> bool:
        return not _in_force(state, match)


def holds_on(tournament: Tournament, match: Match) -> tuple[Hold, ...]:
    filed = tournament.file_of(HOLDS, match.id)
    return filed.value.holds if filed else ()


def _in_force(state: TournamentState, match: Match) -> list[Hold]:
    """Return the holds on a match's next turn. A turn that is already on record is never held."""
    if state.tournament.record_of(match.id, match.turn):
        return []
    return [hold for hold in holds_on(state.tournament, match) if hold.closes == match.closes]
