"""When a match takes hand-ins. The gate, the site's forms and the commands all ask here."""

from __future__ import annotations

from datetime import datetime
from enum import Enum, auto

from fightcard.core.ids import MatchId
from fightcard.league.model import Tournament
from fightcard.referee.inputs.kinds import kinds_of
from fightcard.referee.match import Match, Window
from fightcard.referee.tournament_state import TournamentState


class Closed(Enum):
    REPLACED = auto()
    PLAYED = auto()
    SETTLED = auto()
    # The only one that is not final: a host may still file, and a punctual hand-in may still be merged.
    LATE = auto()


def why_closed(state: TournamentState, match: Match, made_at: datetime | None = None) -> Closed | None:
    """To a hand-in that was `made_at` some moment, or else to one that is still to be made. None if it is open."""
    if match.rematch:
        return Closed.REPLACED
    if match.id in state.tournament.stored_results:
        return Closed.PLAYED
    if match.outcome and not match.played:
        return Closed.SETTLED
    is_late = made_at > match.closes if made_at else state.now >= match.closes
    return Closed.LATE if is_late else None


def new_match(tournament: Tournament, match_id: MatchId, in_bracket: bool, scheduled: datetime) -> Match:
    return Match(match_id, in_bracket, _window(tournament, match_id, 1, scheduled))


def postpone(tournament: Tournament, match: Match, scheduled: datetime) -> None:
    old = match.window
    moved = _window(tournament, match.id, old.turn, scheduled)
    match.window = moved._replace(earlier_rounds=(*old.earlier_rounds, old.beacon_round))
    match.wait = None


def _window(tournament: Tournament, match: MatchId, turn: int, scheduled: datetime) -> Window:
    deadline = scheduled
    for kind in kinds_of(tournament):
        deadline = kind.deadline(tournament, match, deadline)
    reveal = deadline + tournament.config.schedule.grace.span
    return Window(turn, scheduled, deadline, reveal, tournament.chain.round_at(reveal))
