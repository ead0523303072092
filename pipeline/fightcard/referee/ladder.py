"""What an open tournament has beside its matches and its table, and how its matches are numbered."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import Any

from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.core.times import zone
from fightcard.formats.ratings import Rating
from fightcard.league.hand_ins import HISTORY, HOSTS_SCORES, REPORTS, InputFile
from fightcard.league.model import Tournament
from fightcard.league.rulings import Finish
from fightcard.referee.match import Match

# Any one of these makes a match, or a report that may become one.
MAKING_FILES: tuple[InputFile[Any], ...] = (HISTORY, HOSTS_SCORES, REPORTS)
_LAST_BOUT = 99_999


@dataclass
class Ladder:
    # These have been reported, but no other side has agreed. They are no matches yet, and count for nothing.
    unagreed: dict[MatchId, Match] = field(default_factory=dict)
    # These come from this tournament's matches alone. A match's moves are each side's rating before it and after.
    ratings: dict[str, Rating] = field(default_factory=dict)
    moves: dict[MatchId, list[tuple[Rating, Rating]]] = field(default_factory=dict)
    ended_by: Finish | None = None

    @property
    def waiting(self) -> list[Match]:
        """Return the unagreed reports that the host has not struck out, while they can still be agreed."""
        return [] if self.ended_by else [match for match in self.unagreed.values() if not match.is_decided]


def recorded_ids(tournament: Tournament) -> list[MatchId]:
    """Return the ids that some file has taken, in the order in which their matches count."""
    return sorted({match for file in MAKING_FILES for match in tournament.filed(file)})


def date_of(tournament: Tournament, matchday: int) -> date:
    """Return a live ladder's matchday as a date in the league's time zone. The first is the day that it started."""
    return tournament.began.astimezone(zone(tournament.schedule_zone)).date() + timedelta(days=matchday - 1)


def start_of(tournament: Tournament, matchday: int) -> datetime:
    return datetime.combine(date_of(tournament, matchday), time(), zone(tournament.schedule_zone)).astimezone(UTC)


def matchday_at(tournament: Tournament, moment: datetime) -> int:
    """Return the matchday of a match that is played then: its day in live play, or else that of the next deadline."""
    schedule = tournament.config.schedule
    if tournament.config.is_live:
        return max((moment.astimezone(zone(tournament.schedule_zone)).date() - date_of(tournament, 1)).days + 1, 1)
    if schedule.first and schedule.every:
        # A change of the clocks makes the division inexact, so the search starts one deadline early.
        passed = max((moment - schedule.first) // schedule.every.span - 1, 0)
        while schedule.every.after(schedule.first, tournament.schedule_zone, passed) < moment:
            passed += 1
        return passed + 1
    if moment > schedule.deadlines[-1]:
        raise Problem(f"the last deadline of {tournament.id} has passed", "finish it, and start another")
    return bisect_left(schedule.deadlines, moment) + 1


def next_id(tournament: Tournament, moment: datetime) -> MatchId:
    """Return an unused id for a match that is played then. It follows that matchday's others, if it can."""
    day = matchday_at(tournament, moment) if tournament.progress or not tournament.config.is_live else 1
    taken = {match.bout for match in recorded_ids(tournament) if match.matchday == day}
    last = max(taken, default=0)
    return MatchId(day, last + 1 if last < _LAST_BOUT else next(bout for bout in count(1) if bout not in taken))
