"""Writes the site's files into a folder."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from math import ceil
from pathlib import Path

from fightcard.adapters.cores import map_on_cores
from fightcard.core.progress import track
from fightcard.site.contents import Part
from fightcard.site.model import Site
from fightcard.site.page import Item
from fightcard.site.renderer import Renderer

# For fewer matches than this, a worker saves less time than it takes to start.
WORTH_SHARING = 50
MATCHES_IN_A_SHIFT = 2500


class SiteWriter:
    """Writes the site in place of Pelican's Writer, which copies its whole context for each page and writes the
    system's line ends.
    """

    def __init__(self, site: Site, folder: Path) -> None:
        self._site = site
        self._folder = folder
        self.renderer = Renderer(site)
        self._folders_made: set[str] = set()
        self.written: list[str] = []

    def write(self, item: Item) -> None:
        """Write one page or file, or raise FileExistsError if its address is taken."""
        self.written.append(self._put(item, "xb"))

    def write_parts(self, parts: Sequence[Part]) -> None:
        """Write the parts on every core, or raise FileExistsError if two things have one address."""
        with closing(self._in_shifts(parts)) as answers:
            for _ in track(parts, "Writing pages"):
                self.written += next(answers)
        if taken := [path for path, times in Counter(self.written).items() if times > 1]:
            raise FileExistsError(f"{taken[0]} was written twice")

    def _in_shifts(self, parts: Sequence[Part]) -> Generator[list[str], None, None]:
        """Yield what each part wrote. A large league gets fresh workers now and then, beginning with its last parts.

        Whatever a process reads of the shared league is copied, and the copies go only when the worker does. The last
        parts read all of it, and so come while this process is still small.
        """
        matches = sum(len(state.bouts) for state in self._site.states)
        size = ceil(len(parts) / (1 + matches // MATCHES_IN_A_SHIFT))
        for end in range(len(parts), 0, -size):
            shift = parts[max(0, end - size) : end]
            yield from map_on_cores(self._write_part, shift, matches >= WORTH_SHARING, by_forking=True)

    def _write_part(self, part: Part) -> list[str]:
        """Write one part over what is there, since another process may have failed at it."""
        written = [self._put(item, "wb") for item in part.items()]
        assert all(map(part.may_hold, written)), f"{part.function} has an address outside {part.patterns}"
        return written

    def _put(self, item: Item, mode: str) -> str:
        content = self.renderer.content(item)
        target = f"{self._folder}/{item.path}"
        if (folder := target.rpartition("/")[0]) not in self._folders_made:
            os.makedirs(folder, exist_ok=True)  # noqa: PTH103 (a Path for each page costs too much)
            self._folders_made.add(folder)
        with open(target, mode) as file:  # noqa: PTH123
            file.write(content)
        return item.path
