"""A command's league: found, read and judged."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from fightcard.adapters.disk import find_league, read_snapshot
from fightcard.adapters.settle import Mode, settle
from fightcard.cli import console
from fightcard.cli.options import Value, read_now
from fightcard.core.faults import Faults, Problem, did_you_mean
from fightcard.core.ids import MatchId
from fightcard.core.text import listing, shorten
from fightcard.league.load import load_what_is_sound
from fightcard.league.model import League
from fightcard.league.snapshot import Snapshot
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState


@dataclass(frozen=True)
class Session:
    root: Path
    snapshot: Snapshot
    league: League
    now: datetime

    def league_state(self, mode: Mode = Mode.AS_STORED) -> LeagueState:
        """Offline. Raises Faults."""
        return settle(self.league, self.now, mode).sound()


def open_session(directory: Path | None, now: str | None = None) -> Session:
    """Raises Faults, with those of the other tournaments too if one tournament's files cannot be read."""
    root = find_league(directory)
    snapshot = read_snapshot(root)
    league, faults = load_what_is_sound(snapshot)
    moment = read_now(now, league.settings.timezone)
    if faults:
        raise Faults([*faults, *settle(league, moment, Mode.RESOLVE).faults])
    return Session(root, snapshot, league, moment)


@contextmanager
def writing_session(directory: Path | None, now: str | None = None) -> Iterator[Session]:
    """A session that no other fightcard can write under."""
    from fightcard.adapters.store import locked

    root = find_league(directory)
    with locked(root, lambda: console.warn("Waiting for another fightcard to finish with this league…")):
        yield open_session(root, now)


def pick_tournament(known: Mapping[str, Value], name: str) -> Value:
    if found := known.get(name.strip().lower()):
        return found
    remedy = did_you_mean(name, known, f"the league has {listing(sorted(known)) or 'none yet'}")
    raise Faults.one("", f"there is no tournament `{shorten(name, 60)}`", remedy)


def pick_state(league_state: LeagueState, name: str) -> TournamentState:
    return pick_tournament(league_state.states, name)


def pick_match(state: TournamentState, name: str) -> Match:
    try:
        match = state.match(MatchId.parse(name))
    except Problem as problem:
        raise Faults.one("", problem.message, problem.remedy) from None
    if match is None:
        remedy = "`fightcard status` gives the ids" if state.draw else "its matches exist once the draw is made"
        raise Faults.one("", f"{state.id} has no match {name}", remedy)
    return match
