"""Makes a match wait for a ruling if the evidence of a hand-in for it was tampered with."""

from __future__ import annotations

from datetime import datetime

from fightcard.league.hand_ins import HOLDS, Hold
from fightcard.league.model import Tournament
from fightcard.referee.inputs.contract import InputKind
from fightcard.referee.match import Cause, Match, Wait
from fightcard.referee.tournament_state import TournamentState


class SpoiltEvidence(InputKind):
    """An input that holds a match up. A hold is for one closing time, so a postponement lifts it."""

    def applies(self, tournament: Tournament) -> bool:
        return bool(tournament.filed(HOLDS))

    def wait(self, state: TournamentState, match: Match, fighters: tuple[str, ...], others_in: bool) -> Wait | None:
        hold = _in_force(state, match)
        return Wait(Cause.SPOILT, hold.reason, fighters) if hold else None

    def was_in_by(self, state: TournamentState, match: Match, moment: datetime) -> bool:
        return _in_force(state, match) is None


def holds_on(tournament: Tournament, match: Match) -> tuple[Hold, ...]:
    filed = tournament.file_of(HOLDS, match.id)
    return filed.value.holds if filed else ()


def _in_force(state: TournamentState, match: Match) -> Hold | None:
    """Return the hold on a match, if any. A turn that is already on record is never held."""
    if state.tournament.record_of(match.id, match.turn):
        return None
    return next((hold for hold in holds_on(state.tournament, match) if hold.closes == match.closes), None)
