"""The site that a server shows, kept in step with the league's folder."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from watchfiles import watch

from fightcard.adapters.kept import KeptFolder
from fightcard.core.faults import Fault, Faults
from fightcard.league.load import load
from fightcard.league.model import League
from fightcard.league.paths import TOURNAMENTS, is_clutter
from fightcard.league.snapshot import FOLDERS, Snapshot
from fightcard.referee.league_state import LeagueState
from fightcard.site.build import read_posts
from fightcard.site.model import Site
from fightcard.site.site_map import SiteMap
from fightcard.site.theme import Theme

# Referees a league at a time, or raises Faults.
Referee = Callable[[League, datetime], LeagueState]
# Gives the time, for a league in the named time zone.
Clock = Callable[[str], datetime]


class Showing:
    """The last good site, and the faults that stop a newer one. Hold `lock` to use anything but those two."""

    def __init__(self, root: Path, clock: Clock, referee: Referee, preview: bool = False) -> None:
        self.root, self._clock, self._referee, self._preview = root, clock, referee, preview
        self.lock = threading.RLock()
        self.folder = KeptFolder(root)
        self.site_map: SiteMap | None = None
        # Changes whenever the site does, so that an open page can tell that it is out of date.
        self.revision = ""
        # Changes whenever the theme may have, so that an open page can tell that it must load its styles again.
        self.look = ""
        self.faults: Sequence[Fault] = ()
        # Is set by each new revision, for a thread that waits for one.
        self.renewed = threading.Event()
        self._must_read_posts = True
        self._foreseen: tuple[Snapshot, LeagueState] | None = None
        self._stale_from: dict[str, datetime] = {}

    def now(self) -> datetime:
        return self._clock(self.folder.state.league.settings.timezone if self.folder.state else "UTC")

    def notice(self, paths: Collection[str]) -> bool:
        """Show what the time, and edits at these paths of the league, have changed. Tell whether anything has."""
        with self.lock:
            touches_posts = not all(path.startswith((TOURNAMENTS, "seeds")) for path in paths)
            self._must_read_posts |= touches_posts
            now = self.now()
            overtaken = [name for name, moment in self._stale_from.items() if moment <= now]
            for name in overtaken:
                del self._stale_from[name]
            self.folder.expire(overtaken)
            try:
                if not (self.folder.reread(paths) or touches_posts or overtaken):
                    return False
            except OSError as error:
                self.faults = (_unreadable(error),)
            else:
                self.renew()
            return True

    def judge(self, snapshot: Snapshot, now: datetime | None = None) -> LeagueState:
        """Return the state of these files, or raise Faults."""
        league = load(snapshot)
        league_state = self._referee(league, now or self._clock(league.settings.timezone))
        self._foreseen = (snapshot, league_state) if now else None
        return league_state

    def _as_foreseen(self, snapshot: Snapshot) -> LeagueState | None:
        """Return the state that an act has just worked out, if the files are now as it meant to leave them."""
        (meant, league_state), self._foreseen = self._foreseen or (None, None), None
        is_same = meant and (meant.files, meant.faults, meant.set_aside) == (
            snapshot.files,
            snapshot.faults,
            snapshot.set_aside,
        )
        return league_state if is_same else None

    def renew(self) -> None:
        """Referee what has changed since the last good site, and show the outcome or its faults."""
        try:
            snapshot = self.folder.snapshot()
            league_state = self._as_foreseen(snapshot) or self.judge(snapshot)
            self.folder.keep(league_state)
            self.site_map = SiteMap(self._site(league_state))
        except Faults as error:
            self.faults = error.faults
        except OSError as error:
            self.faults = (_unreadable(error),)
        else:
            self.revision, self.faults = secrets.token_hex(8), ()
            self._stale_from = dict(_next_changes(self.site_map.site))
            self.renewed.set()

    def _site(self, league_state: LeagueState) -> Site:
        last = self.site_map.site if self.site_map else None
        if last and not self._must_read_posts and all(date > league_state.now for date in last.posts.due):
            return Site(league_state, last.theme, last.posts, self._preview)
        theme = Theme(self.root)
        if faults := theme.faults():
            raise Faults(faults)
        posts = read_posts(self.root, league_state.league, league_state.now)
        self._must_read_posts, self.look = False, secrets.token_hex(8)
        return Site(league_state, theme, posts, self._preview)


def _next_changes(site: Site) -> Iterator[tuple[str, datetime]]:
    """Yield when time alone next changes each unfinished tournament; and under an empty name, the host's news."""
    if site.posts.due:
        yield "", min(site.posts.due)
    for name, state in site.league_state.states.items():
        if not state.finished:
            config = state.tournament.config
            moments = [config.signups_close, state.signups_end, config.draw_time]
            windows = (window for match in state.matches if not match.is_decided for window in match.windows)
            moments += [moment for window in windows for moment in (window.deadline, window.closes, window.reveal)]
            if ahead := [moment for moment in moments if moment > state.now]:
                yield name, min(ahead)


def _unreadable(error: OSError) -> Fault:
    """Report a file that could not be read, as when an editor moves it meanwhile."""
    return Fault(str(error.filename or ""), error.strerror or str(error), "save it again")


def changes(root: Path) -> Iterator[list[str]]:
    """Yield the paths of each burst of edits. An empty list comes once the watch is on, and five times a second."""

    def inner(path: str) -> str:
        return Path(path).relative_to(root).as_posix()

    def matters(_: object, path: str) -> bool:
        return inner(path).partition("/")[0] in (*FOLDERS, "theme") and not is_clutter(inner(path))

    for burst in watch(
        root,
        watch_filter=matters,
        step=20,
        debounce=400,
        rust_timeout=200,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        yield sorted({inner(path) for _, path in burst})
