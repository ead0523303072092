"""The list of pages, for search engines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from html import escape
from urllib.parse import quote

from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import File

# The protocol allows 50,000. This many keep a file under 500 kB.
MOST_IN_A_FILE = 3000


def sitemaps(site: Site, written: Iterable[str]) -> Iterator[File]:
    """Yield the sitemaps. They take only whole addresses, so a league with no `url` has none."""
    if not site.settings.url:
        return
    posts = (post.path for post in (*site.posts.pages, *site.posts.news) if post.listed)
    pages = sorted({*posts, *(path for path in written if path.endswith(".html"))} - {at.NOT_FOUND})
    if len(pages) <= MOST_IN_A_FILE:
        yield File(at.SITEMAP, _listing(site, "urlset", "url", pages))
        return
    starts = range(0, len(pages), MOST_IN_A_FILE)
    parts = {f"sitemap-{number}.xml": pages[start : start + MOST_IN_A_FILE] for number, start in enumerate(starts, 1)}
    yield File(at.SITEMAP, _listing(site, "sitemapindex", "sitemap", parts))
    for name, part in parts.items():
        yield File(name, _listing(site, "urlset", "url", part))


def _listing(site: Site, outer: str, inner: str, paths: Iterable[str]) -> str:
    base = escape(site.absolute("") or "")
    items = "".join(f"<{inner}><loc>{base}{quote(path)}</loc></{inner}>\n" for path in paths)
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'<?xml version="1.0" encoding="utf-8"?>\n<{outer} xmlns="{namespace}">\n{items}</{outer}>\n'
