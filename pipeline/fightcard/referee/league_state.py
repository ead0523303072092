"""The whole league, judged."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from fightcard.core.faults import Fault, Faults
from fightcard.core.ids import MatchId
from fightcard.league.model import League, Tournament
from fightcard.league.paths import FileKind, round_path
from fightcard.league.writing import record_bytes, round_bytes
from fightcard.referee.compare import Mismatch
from fightcard.referee.match import Match, Played
from fightcard.referee.tournament_state import TournamentState


@dataclass
class LeagueState:
    league: League
    now: datetime
    states: dict[str, TournamentState] = field(default_factory=dict)
    # These say, by tournament, where what is stored differs from the replay.
    mismatches: dict[str, list[Mismatch]] = field(default_factory=dict)
    # These are the rounds that relays gave in this run, and why others could not be had.
    fetched: dict[tuple[str, int], bytes] = field(default_factory=dict)
    relay_errors: list[str] = field(default_factory=list)

    @property
    def faults(self) -> list[Fault]:
        """Return every fault.

        A tournament's mismatches count only once its inputs are sound, as they would be mere echoes.
        """
        return [
            fault
            for name, state in self.states.items()
            for fault in state.faults or [mismatch.fault for mismatch in self.mismatches[name]]
        ]

    def followed(self, tournament: Tournament) -> TournamentState | None:
        return self.states.get(tournament.config.follows or "")

    def sound(self) -> LeagueState:
        """Return this state, or raise Faults if it has any."""
        if faults := self.faults:
            raise Faults(faults)
        return self

    def new_files(self, only: str | None = None) -> dict[str, bytes]:
        """Return the files that `resolve` writes. Write them in this order: the league then verifies after each one."""
        rounds = dict(self.fetched)
        records = {}
        for state in self.states.values():
            tournament, draw = state.tournament, state.draw
            if draw is None or not state.plays_new or only not in (None, state.id):
                continue
            used = draw.beacon_rounds.union(
                *(match.latest_result.beacon_rounds for match in state.matches if match.latest_result)
            )
            rounds |= {
                key: state.inquiry.evidence.rounds[key] for key in ((tournament.chain.name, number) for number in used)
            }
            if tournament.stored_draw is None:
                records[tournament.path(FileKind.DRAW)] = record_bytes(draw.record)
            for matchday in sorted(state.library_rounds.keys() - tournament.stored_pairs.keys()):
                records[tournament.path(FileKind.PAIRS, turn=matchday)] = record_bytes(
                    state.library_rounds[matchday].record
                )
            records |= {path: record_bytes(played.record) for _, path, played in sorted(_new_records(state))}
        new_rounds = sorted(rounds.keys() - self.league.rounds.keys())
        return {round_path(*key): round_bytes(key[1], rounds[key]) for key in new_rounds} | records


def new_matches(state: TournamentState) -> list[Match]:
    """Return the matches played in this run, the earliest first."""
    new = (match for match in state.matches if match.result and match.id not in state.tournament.stored_results)
    return sorted(new, key=lambda match: (match.reveal, match.id))


def new_turns(state: TournamentState) -> list[Match]:
    """Return the fights that this run has taken a turn further, and has not ended."""
    between = (match for match in state.matches if match.turn_results and not match.result)
    return [match for match in between if not state.tournament.record_of(match.id, len(match.turn_results))]


def _new_records(state: TournamentState) -> Iterator[tuple[tuple[datetime, MatchId], str, Played]]:
    """Yield each record that is not yet stored, with its place in time and its path."""
    tournament = state.tournament
    for match in state.matches:
        for window, played in zip(match.windows, match.turn_results, strict=False):
            if window.turn not in tournament.stored_turns.get(match.id, {}):
                yield (window.reveal, match.id), tournament.path(FileKind.TURN, match.id, turn=window.turn), played
        if match.result and match.id not in tournament.stored_results:
            yield (match.reveal, match.id), tournament.path(FileKind.RESULT, match.id), match.result
