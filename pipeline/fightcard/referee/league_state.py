"""The whole league, judged."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime

from fightcard.core.faults import Fault, Faults
from fightcard.league.model import League
from fightcard.league.paths import FileKind, round_path
from fightcard.league.writing import record_bytes, round_bytes
from fightcard.referee.compare import Mismatch
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState


@dataclass
class LeagueState:
    league: League
    now: datetime
    states: dict[str, TournamentState] = field(default_factory=dict)
    # By tournament: where what is stored differs from the replay.
    mismatches: dict[str, list[Mismatch]] = field(default_factory=dict)
    # Rounds that relays gave in this run; and why others could not be had.
    fetched: dict[tuple[str, int], bytes] = field(default_factory=dict)
    relay_errors: list[str] = field(default_factory=list)

    @property
    def faults(self) -> list[Fault]:
        """A tournament's mismatches count only once its inputs are sound, as they would be mere echoes."""
        return [
            fault
            for name, state in self.states.items()
            for fault in state.faults or [mismatch.fault for mismatch in self.mismatches[name]]
        ]

    def sound(self) -> LeagueState:
        """Raises Faults if there are any."""
        if faults := self.faults:
            raise Faults(faults)
        return self

    def new_files(self) -> dict[str, bytes]:
        """What `resolve` writes. Any first part of it is a league that verifies, so write it in this order."""
        rounds = dict(self.fetched)
        records = {}
        for state in self.states.values():
            tournament, draw = state.tournament, state.draw
            if draw is None or not state.plays_new:
                continue
            used = draw.beacon_rounds.union(*(match.played.beacon_rounds for match in state.matches if match.played))
            rounds |= {key: state.evidence.rounds[key] for key in ((tournament.chain.name, number) for number in used)}
            if tournament.stored_draw is None:
                records[tournament.path(FileKind.DRAW)] = record_bytes(draw.record)
            for match in new_matches(state):
                if match.played:
                    records[tournament.path(FileKind.RESULT, match.id)] = record_bytes(match.played.record)
        new_rounds = sorted(rounds.keys() - self.league.rounds.keys())
        return {round_path(*key): round_bytes(key[1], rounds[key]) for key in new_rounds} | records


def new_matches(state: TournamentState) -> list[Match]:
    """Those played in this run, the earliest first."""
    new = (match for match in state.matches if match.played and match.id not in state.tournament.stored_results)
    return sorted(new, key=lambda match: (match.reveal, match.id))
