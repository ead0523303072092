"""A command's league: found, read and judged."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from fightcard.actions.plan import Context
from fightcard.adapters.disk import find_league, read_snapshot
from fightcard.adapters.relays import Relays
from fightcard.adapters.settle import Mode, settle
from fightcard.adapters.verified import settle_verified
from fightcard.cli import console
from fightcard.cli.options import clock, read_now
from fightcard.core.faults import reading
from fightcard.core.text import listing
from fightcard.league.load import load_what_is_sound
from fightcard.league.model import League
from fightcard.league.settings import Settings
from fightcard.referee.league_state import LeagueState


@dataclass
class Session(Context):
    """A command's league, which need not be sound. Each of its states raises Faults unless it is."""

    root: Path

    def readdress(self, url: str | None, repository: str | None = None) -> None:
        """Take the league's address from CI, which knows where it really lives, so that a host need not write it."""
        settings = self.league.settings.model_dump(exclude_none=True)
        given = {key: value for key, value in (("url", url), ("repository", repository)) if value}
        with reading():
            self.league.settings = Settings.parse(settings | given)

    def stored_state(self) -> LeagueState:
        self.require_readable()
        return settle(self.league, self.now).sound()

    def verified_state(self, mode: Mode = Mode.AS_STORED) -> LeagueState:
        """Return the verified state, without using the network. Whatever is published is made from this."""
        self.require_readable()
        return settle_verified(self.league, self.now, mode)

    def resolved_state(self, preview: bool = False) -> LeagueState:
        """Return the state with all that is due played, fetching beacon rounds as needed. Nothing is written."""
        self.require_readable()
        return resolved(self.league, self.now, preview=preview)


def resolved(league: League, now: datetime, preview: bool = False, is_offline: bool = False) -> LeagueState:
    """Play what is due, by the relays' help unless offline, and write nothing. Raises Faults."""
    ahead = []
    if now > clock() and not preview:
        ahead = [
            name
            for name, tournament in league.tournaments.items()
            if not (tournament.chain.is_practice or tournament.config.is_live)
        ]
    if ahead and not is_offline:
        console.say(f"--now is in the future, so nothing is resolved on a real beacon: {listing(ahead)}.")
    return settle_verified(
        league, now, Mode.PREVIEW if preview else Mode.RESOLVE, None if is_offline else Relays(), ahead
    )


def open_session(directory: Path | None, now: str | None = None) -> Session:
    root = find_league(directory)
    snapshot = read_snapshot(root)
    league, faults = load_what_is_sound(snapshot)
    return Session(snapshot, league, faults, read_now(now, league.settings.timezone), root)


@contextmanager
def writing_session(directory: Path | None, now: str | None = None) -> Iterator[Session]:
    """Open a session during which no other fightcard can write to the league."""
    from fightcard.adapters.store import locked

    root = find_league(directory)
    with locked(root, lambda: console.warn("Waiting for another fightcard to finish with this league…")):
        yield open_session(root, now)
