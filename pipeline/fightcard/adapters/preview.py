"""A web server for this machine alone, whose pages reload when the site is built again."""

from __future__ import annotations

import json
import os
import secrets
import socketserver
import sys
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from mimetypes import MimeTypes
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

LOOPBACK = "127.0.0.1"
_OWN = "/.fightcard"
_HTML = "text/html; charset=utf-8"
_BLANK = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>fightcard</title><body>%s</body></html>'


class Showing(NamedTuple):
    """The last good site, if there has been one, and the faults that stop a newer one."""

    folder: Path | None = None
    build: str = ""
    faults: str = ""


class PreviewServer(ThreadingHTTPServer):
    # On Windows this option would let two servers share a port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, port: int) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.showing = Showing()

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self.server_address[1]}/"

    def show(self, folder: Path) -> None:
        self.showing = Showing(folder.resolve(), secrets.token_hex(8))

    def show_faults(self, faults: str) -> None:
        self.showing = self.showing._replace(faults=faults)

    def server_bind(self) -> None:
        socketserver.TCPServer.server_bind(self)  # without the look-up of this machine's name, which can hang

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a browser that has moved on
            super().handle_error(request, client_address)


class _Handler(SimpleHTTPRequestHandler):
    """The standard library serves the files. This adds the script that reloads a page."""

    server: PreviewServer
    # Python's own table, since Windows' registry may call a script plain text.
    extensions_map = MimeTypes().types_map[True] | {".ics": "text/calendar", ".webp": "image/webp"}

    def send_head(self) -> BytesIO | BinaryIO | None:
        showing = self.server.showing
        if self.headers.get("Host", "").lower().partition(":")[0] not in (LOOPBACK, "localhost"):
            # Else any web page could read the preview, by pointing a name of its own at this machine.
            return self._reply(HTTPStatus.FORBIDDEN, "text/plain", f"Open {self.server.address}".encode())
        if self.path == f"{_OWN}/state":
            state = {"build": showing.build, "faults": showing.faults}
            return self._reply(HTTPStatus.OK, "application/json", json.dumps(state).encode())
        if self.path == f"{_OWN}/reload.js":
            return self._reply(HTTPStatus.OK, "text/javascript", Path(__file__).with_name("preview.js").read_bytes())
        if showing.folder is None:
            return self._page(HTTPStatus.SERVICE_UNAVAILABLE, _BLANK % b"<p>The site has not been built yet.", showing)
        self.directory = str(showing.folder)
        path = self.translate_path(self.path)
        file = Path(path, "index.html") if path.endswith("/") else Path(path)
        if not os.path.exists(file):  # noqa: PTH110 (Path.exists raises for a name that is too long)
            # The site's own page cannot know how deep the missing address is, so its links start from the root.
            missing = (showing.folder / "404.html").read_bytes().replace(b"<head>", b'<head><base href="/">', 1)
            return self._page(HTTPStatus.NOT_FOUND, missing, showing)
        return self._page(HTTPStatus.OK, file.read_bytes(), showing) if file.suffix == ".html" else super().send_head()

    def _page(self, status: HTTPStatus, page: bytes, showing: Showing) -> BytesIO:
        script = f'<script src="{_OWN}/reload.js" data-build="{showing.build}"></script>'.encode()
        before, end, after = page.rpartition(b"</body>")
        return self._reply(status, _HTML, before + script + end + after if end else page + script)

    def _reply(self, status: HTTPStatus, kind: str, body: bytes) -> BytesIO:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return BytesIO(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests would bury the faults."""
