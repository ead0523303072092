"""Answers a browser's requests for the site. Nothing here reads a path of the disk that a request names."""

from __future__ import annotations

from collections.abc import Callable
from mimetypes import MimeTypes
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from fightcard.core.faults import Fault, Faults
from fightcard.core.text import printable
from fightcard.site import addresses as at
from fightcard.web.showing import Showing

# No address of a site starts with a dot, so the server's own addresses can.
OWN = "/.fightcard"
_MOST_FAULTS = 20
# This is Python's own table, since Windows' registry may call a script plain text.
_TYPES = MimeTypes().types_map[True] | {".ics": "text/calendar", ".webp": "image/webp"}
_BLANK = '<!doctype html><html lang="en"><head><meta charset="utf-8"><title>fightcard</title></head><body>{}'


class Pages:
    """The site's pages as a server gives them. `extras` gives markup to add to the head of each."""

    def __init__(self, showing: Showing, extras: Callable[[Request], str] = lambda _: "") -> None:
        self._showing, self._extras = showing, extras

    def routes(self) -> list[BaseRoute]:
        """Return the routes, of which the last takes every address."""
        return [
            Route(f"{OWN}/state", self._state),
            Mount(OWN, StaticFiles(directory=Path(__file__).with_name("static"))),
            Route("/{address:path}", self._file),
        ]

    async def _state(self, _: Request) -> Response:
        return JSONResponse({"revision": self._showing.revision, "faults": _described(*self._showing.faults)})

    def _file(self, request: Request) -> Response:
        path = request.path_params["address"]
        address = f"{path}index.html" if path.endswith("/") or not path else path
        with self._showing.lock:
            if (site_map := self._showing.site_map) is None:
                return self.page(request, _BLANK.format("<p>The site has not been built yet.").encode(), 503)
            try:
                if (content := site_map.get(address)) is not None:
                    kind = _TYPES.get(PurePosixPath(address).suffix, "application/octet-stream")
                    return self.page(request, content) if kind == "text/html" else Response(content, media_type=kind)
                if site_map.get(f"{path}/index.html") is not None:
                    return RedirectResponse(f"/{quote(path)}/{'?' if request.url.query else ''}{request.url.query}")
                # That page cannot know how deep the missing address is, so its links start from the root.
                missing = (site_map.get(at.NOT_FOUND) or b"").replace(b"<head>", b'<head><base href="/">', 1)
                return self.page(request, missing, 404)
            except Faults as error:
                alert = Markup('<pre role="alert">{}</pre>').format(_described(*error.faults))
                return self.page(request, _BLANK.format(alert).encode(), 500)

    def page(self, request: Request, html: bytes, status: int = 200) -> Response:
        """Add the script by which a page follows the league."""
        script = f'<script defer src="{OWN}/follow.js" data-revision="{self._showing.revision}"></script>'
        added = (script + self._extras(request)).encode()
        before, end, after = html.partition(b"</head>")
        return Response(before + added + end + after, status, media_type="text/html")


def _described(*faults: Fault) -> str:
    return "\n\n".join("\n".join(map(printable, fault.lines())) for fault in faults[:_MOST_FAULTS])
