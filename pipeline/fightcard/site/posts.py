"""The host's pages, news and images, as Pelican reads them."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from markupsafe import Markup

from fightcard.core.text import printable
from fightcard.site.engine import Complaints, generators
from fightcard.site.theme import published_files

# Stands for the site's root in a post's links, until it is known which page shows them.
ROOT = "fightcard-site-root"
_FOLDERS = ("pages", "news", "images")


@dataclass(frozen=True)
class Post:
    """A page or a piece of news. One that is hidden or a draft is written, and not `listed`."""

    source: str
    path: str
    template: str
    title: str
    date: datetime | None
    listed: bool
    metadata: dict[str, Any]
    _body: str
    _summary: str

    def body(self, root: str) -> Markup:
        return Markup(self._body.replace(f"{ROOT}/", root))

    @property
    def summary(self) -> str:
        """Plain text, since a list of news has no room for its headings and images."""
        return printable(" ".join(html.unescape(re.sub("<[^>]*>", "", self._summary)).split()))


@dataclass
class Posts:
    pages: list[Post] = field(default_factory=list)
    # The newest first.
    news: list[Post] = field(default_factory=list)
    # By address.
    files: dict[str, Path] = field(default_factory=dict)


class _ReadsOnly:
    """Reads in a fixed order, says which file is at hand, and leaves the writing to the league's generator."""

    context: dict[str, Any]
    path: str
    readers: Any

    def get_files(self, paths: list[str], **_: object) -> Iterator[str]:
        for folder in paths:
            for name in published_files(Path(self.path, folder)):
                if name.rpartition(".")[2] in self.readers.extensions and not name.endswith(".static"):
                    self.context["COMPLAINTS"].source = f"content/{folder}/{name}"
                    yield f"{folder}/{name}"

    def check_disabled_readers(self) -> None:
        """`collect` reports every file that was not read."""

    def refresh_metadata_intersite_links(self) -> None:
        """Done for one file at a time in `collect`, so that a broken link names its file."""

    def generate_output(self, writer: object) -> None:
        pass


class NewsReader(_ReadsOnly, generators.ArticlesGenerator):  # type: ignore[misc]
    pass


class PagesReader(_ReadsOnly, generators.PagesGenerator):  # type: ignore[misc]
    pass


class FilesReader(_ReadsOnly, generators.StaticGenerator):  # type: ignore[misc]
    def generate_context(self) -> None:
        # Pelican would publish whatever a link names, even outside the league. Any other is a broken link.
        self.context["static_links"] &= _host_files(Path(self.path))
        super().generate_context()

    def get_files(self, paths: list[str], **_: object) -> set[str]:  # type: ignore[override]
        return {f"images/{name}" for name in published_files(Path(self.path, "images"))}


def collect(context: dict[str, Any], content: Path, complaints: Complaints) -> Posts:
    """What the three readers left in Pelican's context."""
    posts = Posts()
    for name, item in sorted(context["generated_content"].items()):
        if item is not None:
            complaints.source = f"content/{name}"
            (posts.news if name.startswith("news/") else posts.pages).append(_post(item, complaints.source))
    posts.news.sort(key=lambda post: post.date.timestamp() if post.date else 0, reverse=True)
    for _, item in sorted(context["static_content"].items()):
        posts.files[Path(item.save_as).as_posix()] = content / item.source_path
    for name in sorted(_host_files(content) - {*context["generated_content"], *context["static_content"]}):
        complaints.source = f"content/{name}"
        if not any(fault.path == complaints.source for fault in complaints.faults) and not _is_text(name):
            complaints.add(
                "this is no page, and no page links to it",
                "end its name in .md if it is a page; move it to content/images/ to publish it as it is",
            )
    return posts


def _host_files(content: Path) -> set[str]:
    return {f"{folder}/{name}" for folder in _FOLDERS for name in published_files(content / folder)}


def _is_text(name: str) -> bool:
    """Then Pelican read it, and left it out because its status is `skip`."""
    return name.endswith((".md", ".markdown", ".mkd", ".mdown", ".rst", ".html", ".htm"))


def _post(item: Any, source: str) -> Post:
    item.refresh_metadata_intersite_links()
    return Post(
        source=source,
        path=str(item.save_as),
        template=f"{item.template}.html",
        title=printable(str(item.title)),
        date=getattr(item, "date", None),
        listed=item.status == "published",
        metadata=item.metadata,
        _body=item.content,
        _summary=item.summary,
    )
