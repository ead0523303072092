"""The whole league, judged."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime

from fightcard.core.faults import Fault, Faults
from fightcard.league.model import League
from fightcard.league.paths import Kind, round_path
from fightcard.league.writing import record_bytes, round_bytes
from fightcard.referee.compare import Mismatch
from fightcard.referee.match import Match
from fightcard.referee.season import Season


@dataclass
class Verdict:
    league: League
    now: datetime
    seasons: dict[str, Season] = field(default_factory=dict)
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
            for name, season in self.seasons.items()
            for fault in season.faults or [mismatch.fault for mismatch in self.mismatches[name]]
        ]

    def sound(self) -> Verdict:
        """Raises Faults if there are any."""
        if faults := self.faults:
            raise Faults(faults)
        return self

    def new_files(self) -> dict[str, bytes]:
        """What `resolve` writes. Any first part of it is a league that verifies, so write it in this order."""
        rounds = dict(self.fetched)
        records = {}
        for season in self.seasons.values():
            tournament, draw = season.tournament, season.draw
            if draw is None or not season.plays_new:
                continue
            used = draw.beacon_rounds.union(*(match.played.beacon_rounds for match in season.matches if match.played))
            rounds |= {key: season.evidence.rounds[key] for key in ((tournament.chain.name, number) for number in used)}
            if tournament.stored_draw is None:
                records[tournament.path(Kind.DRAW)] = record_bytes(draw.record)
            for match in new_matches(season):
                if match.played:
                    records[tournament.path(Kind.RESULT, match.id)] = record_bytes(match.played.record)
        new_rounds = sorted(rounds.keys() - self.league.rounds.keys())
        return {round_path(*key): round_bytes(key[1], rounds[key]) for key in new_rounds} | records


def new_matches(season: Season) -> list[Match]:
    """Those played in this run, the earliest first."""
    new = (match for match in season.matches if match.played and match.id not in season.tournament.stored_results)
    return sorted(new, key=lambda match: (match.reveal, match.id))
