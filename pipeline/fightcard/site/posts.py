"""The host's pages, news and images, as Pelican reads them."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from markupsafe import Markup

from fightcard.core.text import folded, printable
from fightcard.core.vocabulary import verbatim
from fightcard.league.model import League
from fightcard.reports.post_links import ROOT, Links
from fightcard.site.engine import Complaints, generators
from fightcard.site.post_headers import READERS
from fightcard.site.theme import published_files

_FOLDERS = ("pages", "news", "images")
_SUMMARY_WORDS = 50
# Chinese and Japanese put no spaces between words, so each character counts as one.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\s\u3040-\u30ff\u3400-\u9fff]+")
_NOT_TEXT = re.compile(r"<(script|style)\b.*?(?:</\1>|$)|<!--.*?(?:-->|$)|<[^<>]*>", re.IGNORECASE | re.DOTALL)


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
    # The summary is plain text, since a list of news has no room for its headings and images.
    summary: str

    def body(self, root: str) -> Markup:
        return Markup(verbatim(self._body.replace(f"{ROOT}/", root)))


@dataclass
class Posts:
    pages: list[Post] = field(default_factory=list)
    # The newest news comes first.
    news: list[Post] = field(default_factory=list)
    # Files are keyed by their address.
    files: dict[str, Path] = field(default_factory=dict)
    # These are the dates of the news that is not yet published.
    due: list[datetime] = field(default_factory=list)


class _ReadsOnly:
    """A Pelican generator that reads in a fixed order, says which file is at hand, and leaves the writing to ours."""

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
        """Do nothing, since `collect` reports every file that was not read."""

    def refresh_metadata_intersite_links(self) -> None:
        """Do nothing, since `collect` reads the links."""

    def generate_output(self, writer: object) -> None:
        pass


class NewsReader(_ReadsOnly, generators.ArticlesGenerator):  # type: ignore[misc]
    pass


class PagesReader(_ReadsOnly, generators.PagesGenerator):  # type: ignore[misc]
    pass


def collect(context: dict[str, Any], league: League, now: datetime, complaints: Complaints) -> Posts:
    """Gather the posts that the two readers left in Pelican's context."""
    content, posts = Path(context["PATH"]), Posts()
    items = {name: item for name, item in sorted(context["generated_content"].items()) if item is not None}
    files = {name for name in _host_files(content) if name.startswith("images/") or not _is_text(name)}
    paths = {name: Path(item.save_as).as_posix() for name, item in items.items()}
    early = {
        name for name, item in items.items() if name.startswith("news/") and item.status != "draft" and item.date > now
    }
    # A link to a post that has a fault of its own is no second fault.
    broken = {fault.path.removeprefix("content/") for fault in complaints.faults}
    links = Links(league, paths, files | broken, {paths[name] for name in early})
    published, linked = {name for name in files if name.startswith("images/")}, set[str]()
    for name, item in items.items():
        complaints.source = f"content/{name}"
        # `news` checked its links. If a later action has removed what one leads to, the site must still be built.
        complain = None if item.metadata.get("links") == "checked" else complaints.add
        body, addresses = links.resolved(item.content or "", name, complain)
        post = _post(item, complaints.source, body)
        if not folded(post.title).strip("\"'"):
            complaints.add("this has no `title`", "start the file with `Title: …`")
        linked |= addresses
        if name in early:
            posts.due.append(item.date)
        else:
            published |= addresses & files
            (posts.news if name.startswith("news/") else posts.pages).append(post)
    posts.news.sort(key=lambda post: post.date.timestamp() if post.date else 0, reverse=True)
    posts.files = {name: content / name for name in sorted(published)}
    for name in sorted(files - published - linked) if not broken else ():
        complaints.source = f"content/{name}"
        remedy = "end its name in .md if it is a page; move it to content/images/ to publish it as it is"
        complaints.add("this is no page, and no page links to it", remedy)
    return posts


def _host_files(content: Path) -> set[str]:
    return {f"{folder}/{name}" for folder in _FOLDERS for name in published_files(content / folder)}


def _is_text(name: str) -> bool:
    return name.rpartition(".")[2] in READERS


def _post(item: Any, source: str, body: str) -> Post:
    scrolling = re.sub(r"<table\b", r'<div class="scroll" tabindex="0" role="group" aria-label="Table">\g<0>', body)
    return Post(
        source=source,
        path=str(item.save_as),
        template=f"{item.template}.html",
        title=printable(str(item.title)),
        date=getattr(item, "date", None),
        listed=item.status == "published",
        metadata=item.metadata,
        _body=scrolling.replace("</table>", "</table></div>"),
        summary=_plain(item.metadata["summary"]) if "summary" in item.metadata else _opening(_plain(body)),
    )


def _plain(markup: str) -> str:
    return printable(" ".join(html.unescape(_NOT_TEXT.sub("", markup)).split()))


def _opening(text: str) -> str:
    more = next(islice(_WORD.finditer(text), _SUMMARY_WORDS, None), None)
    return f"{text[: more.start()].rstrip()} …" if more else text
