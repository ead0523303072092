"""The site that a server shows, kept in step with the league's folder."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from watchfiles import watch

from fightcard.adapters.kept import KeptLeague
from fightcard.core.faults import Fault, Faults
from fightcard.league.load import load_what_is_sound
from fightcard.league.model import League
from fightcard.league.paths import TOURNAMENTS, is_clutter
from fightcard.league.snapshot import FOLDERS
from fightcard.referee.league_state import LeagueState
from fightcard.site.build import read_posts
from fightcard.site.model import Site
from fightcard.site.site_map import SiteMap
from fightcard.site.theme import Theme

# Referees a league, and takes from the kept state each tournament that has not changed. Raises Faults.
Referee = Callable[[League, datetime, LeagueState | None], LeagueState]
# Gives the time, for a league in the named time zone.
Clock = Callable[[str], datetime]


class Showing:
    """The last good site, and the faults that stop a newer one. Hold `lock` to use anything but those two."""

    def __init__(self, root: Path, clock: Clock, referee: Referee, preview: bool = False) -> None:
        self.root, self.clock, self._referee, self._preview = root, clock, referee, preview
        self.lock = threading.RLock()
        self.league = KeptLeague(root)
        self.site_map: SiteMap | None = None
        # Changes whenever the site does, so that an open page can tell that it is out of date.
        self.revision = ""
        self.faults: Sequence[Fault] = ()
        self._must_read_posts = True

    def notice(self, paths: Collection[str]) -> bool:
        """Show what has changed at these paths of the league, and say whether anything had."""
        with self.lock:
            self._must_read_posts |= not all(path.startswith((TOURNAMENTS, "seeds")) for path in paths)
            try:
                if not (self.league.reread(paths) or self._must_read_posts):
                    return False
            except OSError as error:
                self.faults = (_unreadable(error),)
            else:
                self.renew()
            return True

    def renew(self) -> None:
        """Referee what has changed since the last good site, and show the outcome or its faults."""
        try:
            snapshot, kept = self.league.to_load()
            league, faults = load_what_is_sound(snapshot, kept.league if kept else None)
            if faults:
                raise Faults(faults)
            league_state = self._referee(league, self.clock(league.settings.timezone), kept)
            self.league.keep(league_state)
            self.site_map = SiteMap(self._site(league_state))
        except Faults as error:
            self.faults = error.faults
        except OSError as error:
            self.faults = (_unreadable(error),)
        else:
            self.revision, self.faults = secrets.token_hex(8), ()

    def _site(self, league_state: LeagueState) -> Site:
        last = self.site_map.site if self.site_map else None
        if last and not self._must_read_posts and all(date > league_state.now for date in last.posts.due):
            return Site(league_state, last.theme, last.posts, self._preview)
        theme = Theme(self.root)
        if faults := theme.faults():
            raise Faults(faults)
        posts = read_posts(self.root, league_state.league, league_state.now)
        self._must_read_posts = False
        return Site(league_state, theme, posts, self._preview)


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
