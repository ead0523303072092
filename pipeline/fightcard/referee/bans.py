"""You Fail It!: who is barred from the next tournament, and wears the banner."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import NamedTuple

from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState

BANNER_TIME = timedelta(days=42)


class Ban(NamedTuple):
    fighter: str
    match: Match

    @property
    def banner_until(self) -> datetime:
        return self.match.reveal + BANNER_TIME

    def held_at(self, moment: datetime) -> bool:
        lifted = self.match.superseded_by
        return self.match.reveal <= moment and (lifted is None or lifted.date > moment)


def all_bans(state: TournamentState) -> list[Ban]:
    """Return every ban, including those of superseded results."""
    return [
        Ban(match.result.fighters[side], match)
        for match in state.matches
        if match.result and match.result.fight
        for side in match.result.fight.barred
    ]


def bans(state: TournamentState) -> list[Ban]:
    return [ban for ban in all_bans(state) if not ban.match.superseded]


def barred_at(state: TournamentState, moment: datetime) -> set[str]:
    return {ban.fighter for ban in all_bans(state) if ban.held_at(moment)}


def why_barred(state: TournamentState, fighter: str) -> str:
    return f"You Fail It! in {state.tournament.config.follows} bars {fighter} from this tournament"
