"""Answers a browser's requests for the site. Nothing here reads a path of the disk that a request names."""

from __future__ import annotations

import re
from collections.abc import Callable
from mimetypes import MimeTypes
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from fightcard.core.faults import Fault, Faults
from fightcard.core.text import printable
from fightcard.site import addresses as at
from fightcard.site.site_map import SiteMap
from fightcard.web.server import LOOPBACK
from fightcard.web.showing import Showing

# No address of a site starts with a dot, so the server's own addresses can.
OWN = "/.fightcard"
_MOST_FAULTS = 20
# This is Python's own table, since Windows' registry may call a script plain text.
_TYPES = MimeTypes().types_map[True] | {".ics": "text/calendar", ".webp": "image/webp"}
_HEAD_START = re.compile(rb"<head\b[^>]*>(\s*<meta charset[^>]*>)?")
_HEAD_END = re.compile(rb"(?=</head>)")
_BODY_START = re.compile(rb'<body\b[^>]*>(\s*<a class="skip".*?</a>)?')
_BLANK = '<!doctype html><html lang="en"><head><meta charset="utf-8"><title>fightcard</title></head><body>{}'


class Additions(NamedTuple):
    """The markup that a server adds to a page: first in its head, last in its head, and first in its body."""

    first: str = ""
    last: str = ""
    body: str = ""


class Pages:
    """The site's pages as a server gives them. `additions` is asked for each page, by its address."""

    def __init__(
        self, showing: Showing, additions: Callable[[SiteMap, str], Additions] = lambda *_: Additions()
    ) -> None:
        self._showing, self._additions = showing, additions

    def routes(self) -> list[BaseRoute]:
        """Return the routes, of which the last takes every address."""
        return [
            Route(f"{OWN}/state", self._state),
            Mount(OWN, StaticFiles(directory=Path(__file__).with_name("static"))),
            Route("/{address:path}", self._file),
        ]

    async def _state(self, request: Request) -> Response:
        # A fault quotes its file, which may hold orders, so only this machine is shown it.
        faults = self._showing.faults if request.scope["server"][0] == LOOPBACK else ()
        return JSONResponse({"revision": self._showing.revision, "faults": _described(*faults)})

    def _file(self, request: Request) -> Response:
        address = _address(request)
        return self.answer(request, lambda site_map: site_map.get(address))

    def answer(self, request: Request, make: Callable[[SiteMap], bytes | None]) -> Response:
        """Answer with what `make` gives, or with a page that says why there is nothing."""
        address = _address(request)
        with self._showing.lock:
            if (site_map := self._showing.site_map) is None:
                return self._page(_BLANK.format("<p>The site has not been built yet.").encode(), 503)
            try:
                if (content := make(site_map)) is not None:
                    kind = _TYPES.get(PurePosixPath(address).suffix, "application/octet-stream")
                    if kind != "text/html":
                        return Response(content, media_type=kind)
                    return self._page(content, 200, self._additions(site_map, address))
                if "." not in address.rpartition("/")[2] and site_map.get(f"{address}/index.html") is not None:
                    return RedirectResponse(f"/{quote(address)}/{'?' if request.url.query else ''}{request.url.query}")
                # That page cannot know how deep the missing address is, so its links start from the root.
                missing = (site_map.get(at.NOT_FOUND) or b"").replace(b"<head>", b'<head><base href="/">', 1)
                return self._page(missing, 404, self._additions(site_map, at.NOT_FOUND))
            except Faults as error:
                alert = Markup('<pre role="alert">{}</pre>').format(_described(*error.faults))
                return self._page(_BLANK.format(alert).encode(), 500)

    def _page(self, html: bytes, status: int, additions: Additions | None = None) -> Response:
        """Add the script by which a page follows the league, ahead of the page's own."""
        first, last, body = additions or Additions()
        marks = f'data-revision="{self._showing.revision}" data-look="{self._showing.look}"'
        follow = f'<script defer src="{OWN}/follow.js" {marks}></script>'
        for place, markup in ((_HEAD_START, first + follow), (_HEAD_END, last), (_BODY_START, body)):
            at_byte = found.end() if (found := place.search(html)) else len(html)
            html = html[:at_byte] + markup.encode() + html[at_byte:]
        return Response(html, status, media_type="text/html")


def _address(request: Request) -> str:
    path: str = request.scope["path"][1:]
    return f"{path}index.html" if path.endswith("/") or not path else path


def _described(*faults: Fault) -> str:
    return "\n\n".join("\n".join(map(printable, fault.lines())) for fault in faults[:_MOST_FAULTS])
