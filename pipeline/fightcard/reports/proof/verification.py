"""Replays a league, one tournament or one match, and compares what is stored with the replay."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from fightcard.adapters.settle import Mode, settle
from fightcard.core.faults import Fault
from fightcard.core.ids import MatchId
from fightcard.league.model import League, Tournament
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Match, Played
from fightcard.referee.tournament_state import TournamentState


class Failure(NamedTuple):
    fault: Fault
    tournament: str | None = None
    match: MatchId | None = None


@dataclass
class Verification:
    states: list[TournamentState] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    # This is set if only one match was asked about.
    match: Match | None = None

    def matches(self, state: TournamentState) -> list[Match]:
        return [self.match] if self.match else list(state.matches)

    def verified(self, state: TournamentState) -> list[Played]:
        """Return the results that verified, and the fights that verified so far and are between two turns."""
        failed = {failure.match for failure in self.failures if failure.tournament == state.id}
        if state.faults:
            return []
        return [match.latest_result for match in self.matches(state) if match.latest_result and match.id not in failed]

    def unresolved(self, state: TournamentState) -> list[Match]:
        """Return the matches that are past their reveal and have no result."""
        stored = state.tournament.stored_results
        due = (match for match in self.matches(state) if match.wait and match.reveal <= state.now)
        return [match for match in due if match.id not in stored]


def replay(league: League, now: datetime, name: str | None = None, match: MatchId | None = None) -> LeagueState:
    """Replay the league, opening only the seals of the tournament or match that is named."""
    if name not in league.tournaments:
        return settle(league, now, Mode.AS_STORED if name else Mode.VERIFY)
    tournament = league.tournaments[name]
    league = replace(league, tournaments=_with_those_followed(league, tournament))
    if match is None:
        return settle(league, now, Mode.VERIFY)
    return settle(league, now, reopened={(name, source) for source in _sources_of_orders(tournament, match)})


def failures_of(league_state: LeagueState, state: TournamentState, match: MatchId | None = None) -> list[Failure]:
    """Return a tournament's failures. Given a match, return only its own and those of the draw."""
    if state.faults:
        return [Failure(fault, state.id) for fault in state.faults]
    found = league_state.mismatches[state.id]
    return [Failure(one.fault, state.id, one.match) for one in found if match is None or one.match in (None, match)]


def _with_those_followed(league: League, tournament: Tournament) -> dict[str, Tournament]:
    line = [tournament]
    while follows := line[-1].config.follows:
        line.append(league.tournaments[follows])
    return {one.id: one for one in reversed(line)}


def _sources_of_orders(tournament: Tournament, match: MatchId) -> set[MatchId]:
    """Return the match itself, and any whose orders its fighters may have repeated."""
    record = tournament.record_of(match, 1) if tournament.config.house_rules.repeats_missing_orders else None
    fighters = record.table.get("inputs") if record else None
    if not isinstance(fighters, dict):
        return {match}
    return {match, *(other for other, filed in tournament.orders.items() if filed.keys() & fighters.keys())}
