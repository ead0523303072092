"""Renders pages into the site's folder, and gives every template what it may use."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from fightcard.adapters.cores import shared
from fightcard.core.faults import Faults
from fightcard.core.progress import track
from fightcard.referee.inputs.kinds import asked_of_fighters
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.site import addresses
from fightcard.site.cards import card
from fightcard.site.contents import Part
from fightcard.site.jinja import new_environment
from fightcard.site.model import Site
from fightcard.site.page import File, Page
from fightcard.site.play.match_forms import MatchForms
from fightcard.site.play.moves import status_of
from fightcard.site.play.openings import is_polled
from fightcard.site.portraits import portrait_address

# Matches. For fewer, a helper saves less time than it takes to start.
WORTH_SHARING = 50
# No name can hold a control code, so this can only be where the template put it.
_ROOT = "\0"


class SiteWriter:
    """In place of Pelican's Writer, which copies its whole context for each page and writes the system's line ends."""

    def __init__(self, site: Site, folder: Path) -> None:
        self._site = site
        self._folder = folder
        self._env = environment(site)
        self._folders_made: set[str] = set()
        self.written: list[str] = []

    def write(self, item: Page | File) -> None:
        """Raises FileExistsError if the address is taken."""
        self.written.append(self._put(item, "xb"))

    def write_parts(self, parts: Sequence[Part]) -> None:
        """On every core. Raises FileExistsError if two things have one address."""
        is_worth_it = sum(len(state.bouts) for state in self._site.states) >= WORTH_SHARING
        with shared(self._write_part, parts, is_worth_it, by_forking=True) as sharing:
            for index in track(range(len(parts))[::-1], "Writing pages"):
                self.written += sharing.answer(index)
        if taken := [path for path, times in Counter(self.written).items() if times > 1]:
            raise FileExistsError(f"{taken[0]} was written twice")

    def _write_part(self, part: Part) -> list[str]:
        """Over what is there, since another process may have failed at it."""
        return [self._put(item, "wb") for item in part()]

    def _put(self, item: Page | File, mode: str) -> str:
        content = self._render(item) if isinstance(item, Page) else item.content
        target = f"{self._folder}/{item.path}"
        if (folder := target.rpartition("/")[0]) not in self._folders_made:
            os.makedirs(folder, exist_ok=True)  # noqa: PTH103 (a Path for each page costs too much)
            self._folders_made.add(folder)
        with open(target, mode) as file:  # noqa: PTH123
            file.write(content.encode() if isinstance(content, str) else content)
        return item.path

    def _render(self, page: Page) -> str:
        # Hosts' own templates may know the tournament by these names.
        older = {"cup": view, "season": view.state} if (view := page.context.get("view")) else {}
        try:
            return self._env.get_template(page.template).render(page.context, page=page, root=page.root, **older)
        except Exception as error:
            if fault := self._site.theme.blame(error, page.path):
                raise Faults([fault]) from None
            raise

    def has_template(self, name: str) -> bool:
        return name in self._env.list_templates()


def environment(site: Site) -> Environment:
    """Ours rather than Pelican's, which falls back to a bundled theme without a word."""
    env = new_environment(site.theme, site.settings.timezone)
    env.globals.update(site=site, at=addresses, forms=MatchForms(site), bout_row=_Rows(site, env).row)
    env.globals.update(status_of=status_of, asked_of_fighters=asked_of_fighters, is_polled=is_polled)
    env.globals.update(portrait_of=lambda fighter, entry: portrait_address(site.posts.files, fighter, entry))
    return env


class _Rows:
    """A match is listed in half a dozen places, and its row is rendered for only the first."""

    def __init__(self, site: Site, env: Environment) -> None:
        self._site = site
        self._env = env
        self._rendered: dict[Match, str] = {}

    def row(self, state: TournamentState, match: Match, root: str) -> Markup:
        if match not in self._rendered:
            macros: Any = self._env.get_template("parts/row.html").module
            view = self._site.views[state.id]
            self._rendered[match] = str(macros.row(view, match, card(view, match), _ROOT))
        return Markup(self._rendered[match].replace(_ROOT, root))
