"""What the site is made of. A path starts at the site's root and uses /."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from fightcard.reports.render.styles import STYLES
from fightcard.reports.render.text import ForumPost
from fightcard.site import addresses as at


class Page(NamedTuple):
    """A template to render. Beside `context` it is given `site`, `at`, `root` and `page` (this value)."""

    path: str
    template: str
    title: str
    context: Mapping[str, Any]
    description: str = ""

    @property
    def root(self) -> str:
        """Return what leads from this page back to the site's root: "" or "../../"."""
        return "../" * self.path.count("/")


class File(NamedTuple):
    """A file that is written as it is. Text is written as UTF-8, with its line ends kept."""

    path: str
    content: bytes | str

    @property
    def versioned_path(self) -> str:
        """Return an address that changes with the content, so that no browser uses an old copy."""
        return f"{self.path}?v={crc32(self.content.encode() if isinstance(self.content, str) else self.content):08x}"


class Deferred(NamedTuple):
    """A page or a file that is costly to put together, so that a server does so only when it is asked for."""

    path: str
    make: Callable[[], Page | File]


Item = Page | File | Deferred


def data_script(path: str, variable: str, data: object) -> File:
    """Return a script that only sets a global variable."""
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return File(path, f"window.{variable} = {text};\n")


def post_script(path: str, post: ForumPost, **more: bool) -> File:
    """Return the script that "Copy for the forum" fetches."""
    styled = {name: STYLES[name].post(post) for name in ("bbcode", "markdown")}
    return data_script(path, "fightcardPost", styled | more)


class Leaf(NamedTuple):
    """One page of a list. `offset` is how many entries come before it. Templates know it as `leaf`."""

    first: str
    number: int
    pages: int
    offset: int
    entries: Sequence[Any]

    def address(self, number: int) -> str:
        return at.paged(self.first, number)

    @property
    def nearby(self) -> list[int]:
        """Return the pages to link to: both ends, the neighbours, and strides of ten between."""
        wanted = {1, self.pages, self.number - 10, self.number + 10, *range(self.number - 2, self.number + 3)}
        return sorted(number for number in wanted if 1 <= number <= self.pages)


def paginate(page: Page, entries: Sequence[Any], size: int) -> Iterator[Page]:
    """Yield copies of `page`, each with its `leaf`, so that no page grows with the league.

    An empty list still has one.
    """
    starts = range(0, max(len(entries), 1), size)
    for number, start in enumerate(starts, 1):
        leaf = Leaf(page.path, number, len(starts), start, entries[start : start + size])
        title = page.title if number == 1 else f"{page.title}, page {number}"
        yield page._replace(path=leaf.address(number), title=title, context={**page.context, "leaf": leaf})
