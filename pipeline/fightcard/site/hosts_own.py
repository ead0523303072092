"""The host's own pages, news and images, and whether each may have the address that it asks for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from jinja2 import TemplateError

from fightcard.core.faults import Fault
from fightcard.site.model import Site
from fightcard.site.page import Deferred, File, Item, Page
from fightcard.site.renderer import Renderer

ANOTHER_ADDRESS = "rename the file, or give it a line such as `Slug: another-name`"


def hosts_items(site: Site) -> Iterator[tuple[str, Item]]:
    """Yield each item with the path of the file that it comes from."""
    for path, file in site.posts.files.items():
        yield file.relative_to(site.theme.root).as_posix(), copy_of(path, file)
    for post in (*site.posts.pages, *site.posts.news):
        yield post.source, Page(post.path, post.template, post.title, {"post": post}, post.summary)


def copy_of(path: str, file: Path) -> Deferred:
    return Deferred(path, partial(_read, path, file))


def _read(path: str, file: Path) -> File:
    return File(path, file.read_bytes())


def unfit_template(source: str, error: TemplateError) -> Fault:
    return Fault(source, f"its template is not one for a host's page: {error}", "remove `Template`")


class Addresses:
    """Addresses are compared without regard to case, so that a site also builds on Windows and macOS."""

    def __init__(self, ours: Iterable[str], renderer: Renderer) -> None:
        self._owners = {path.casefold(): "fightcard's own pages" for path in ours}
        self._renderer = renderer

    def claim(self, source: str, item: Item) -> Fault | None:
        """Give the item its address, or return the fault that prevents that."""
        if not _is_address(item.path):
            return Fault(source, f"`{item.path}` cannot be an address on the site", ANOTHER_ADDRESS)
        if (owner := self._owners.setdefault(item.path.casefold(), source)) != source:
            return Fault(source, f"the address {item.path} is taken by {owner}", ANOTHER_ADDRESS)
        if isinstance(item, Page) and not self._renderer.has_template(item.template):
            remedy = "add it to theme/templates/, or remove `Template`"
            return Fault(source, f"there is no template `{item.template}`", remedy)
        return None


def _is_address(path: str) -> bool:
    names = path.split("/")
    is_plain = all(name and not name.startswith(".") for name in names) and not set(path) & set('\\:*?"<>|')
    return is_plain and not PurePosixPath(path).is_absolute()
