"""A command's league: found, read and judged."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from fightcard.adapters.disk import find_league, read_snapshot
from fightcard.adapters.settle import Mode, settle
from fightcard.adapters.verified import settle_verified
from fightcard.cli import console
from fightcard.cli.options import read_now
from fightcard.core.faults import Fault, Faults
from fightcard.league.load import load_what_is_sound
from fightcard.league.model import League
from fightcard.league.snapshot import Snapshot
from fightcard.referee.league_state import LeagueState


@dataclass(frozen=True)
class Session:
    root: Path
    snapshot: Snapshot
    # The part of the snapshot that can be read, and the faults in the rest.
    league: League
    faults: list[Fault]
    now: datetime

    def league_state(self) -> LeagueState:
        """As stored. Offline. Raises Faults."""
        return settle(self.league, self.now).sound()

    def verified_state(self, mode: Mode = Mode.AS_STORED) -> LeagueState:
        """For whatever is published. Offline. Raises Faults."""
        return settle_verified(self.league, self.now, mode)


def read_session(directory: Path | None, now: str | None = None) -> Session:
    """The league need not be sound."""
    root = find_league(directory)
    snapshot = read_snapshot(root)
    league, faults = load_what_is_sound(snapshot)
    return Session(root, snapshot, league, faults, read_now(now, league.settings.timezone))


def open_session(directory: Path | None, now: str | None = None) -> Session:
    """Raises Faults, with those of the other tournaments too if one tournament's files cannot be read."""
    session = read_session(directory, now)
    if session.faults:
        raise Faults([*session.faults, *settle(session.league, session.now, Mode.RESOLVE).faults])
    return session


@contextmanager
def writing_session(directory: Path | None, now: str | None = None) -> Iterator[Session]:
    """A session that no other fightcard can write under."""
    root = find_league(directory)
    with sole_writer(root):
        yield open_session(root, now)


def sole_writer(root: Path) -> AbstractContextManager[None]:
    from fightcard.adapters.store import locked

    return locked(root, lambda: console.warn("Waiting for another fightcard to finish with this league…"))
