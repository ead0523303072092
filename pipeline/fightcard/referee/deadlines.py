"""A match's deadline, and the reveal and beacon round that follow from it."""

from __future__ import annotations

from datetime import datetime

from fightcard.core.ids import MatchId
from fightcard.league.model import Tournament
from fightcard.referee.match import Match


def new_match(tournament: Tournament, match_id: MatchId, in_bracket: bool, scheduled: datetime) -> Match:
    match = Match(match_id, in_bracket, scheduled, scheduled, scheduled, 0)
    _set_deadline(tournament, match, scheduled)
    return match


def postpone(tournament: Tournament, match: Match, scheduled: datetime) -> None:
    match.earlier_rounds += (match.beacon_round,)
    match.wait = None
    _set_deadline(tournament, match, scheduled)


def _set_deadline(tournament: Tournament, match: Match, scheduled: datetime) -> None:
    grace = tournament.config.schedule.grace.span
    poll = tournament.polls.get(match.id)
    entered = poll.value.entered if poll else None
    match.scheduled = scheduled
    # A poll entered late becomes the deadline, so that nobody enters votes knowing the dice.
    match.deadline = max(scheduled, entered or scheduled)
    match.reveal = match.deadline + grace
    match.beacon_round = tournament.chain.round_at(match.reveal)
