"""Renders pages into the site's folder."""

from __future__ import annotations

import os
from pathlib import Path

from fightcard.core.faults import Faults
from fightcard.site.model import Site
from fightcard.site.page import File, Page
from fightcard.site.templating import environment


class SiteWriter:
    """In place of Pelican's Writer, which copies its whole context for each page and writes the system's line ends."""

    def __init__(self, site: Site, folder: Path) -> None:
        self._site = site
        self.folder = folder
        self._env = environment(site)
        self.written: list[str] = []

    def write(self, item: Page | File) -> None:
        """Raises FileExistsError if the address is taken."""
        self._put(item, "xb")
        self.written.append(item.path)

    def write_unlisted(self, page: Page | File) -> str:
        """For a page that any process may write, and write again if another failed at it. Gives its address."""
        self._put(page, "wb")
        return page.path

    def _put(self, item: Page | File, mode: str) -> None:
        content = self.render(item) if isinstance(item, Page) else item.content
        target = f"{self.folder}/{item.path}"
        os.makedirs(target.rpartition("/")[0], exist_ok=True)  # noqa: PTH103 (a Path for each page costs too much)
        with open(target, mode) as file:  # noqa: PTH123
            file.write(content.encode() if isinstance(content, str) else content)

    def render(self, page: Page) -> str:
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
