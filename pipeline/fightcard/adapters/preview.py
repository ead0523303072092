"""A web server for this machine alone, whose pages reload when the site is built again."""

from __future__ import annotations

import json
import os
import secrets
import socketserver
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import MimeTypes
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

LOOPBACK = "127.0.0.1"
_OWN = "/.fightcard"
_HTML = "text/html; charset=utf-8"
_BLANK = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>fightcard</title><body>%s</body></html>'
# Python's own table, since Windows' registry may call a script plain text.
_TYPES = MimeTypes().types_map[True] | {".ics": "text/calendar", ".webp": "image/webp", ".woff2": "font/woff2"}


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


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        showing, path = self.server.showing, unquote(self.path.partition("?")[0])
        if self.headers.get("Host", "").lower().partition(":")[0] not in (LOOPBACK, "localhost"):
            # Else any web page could read the preview, by pointing a name of its own at this machine.
            self._send(HTTPStatus.FORBIDDEN, "text/plain", f"Open {self.server.address}".encode())
        elif path == f"{_OWN}/state":
            state = {"build": showing.build, "faults": showing.faults}
            self._send(HTTPStatus.OK, "application/json", json.dumps(state).encode())
        elif path == f"{_OWN}/reload.js":
            self._send(HTTPStatus.OK, "text/javascript", Path(__file__).with_name("preview.js").read_bytes())
        elif showing.folder is None:
            self._send_page(HTTPStatus.SERVICE_UNAVAILABLE, _BLANK % b"<p>The site has not been built yet.", showing)
        else:
            self._send_file(showing.folder, path, showing)

    do_HEAD = do_GET

    def _send_file(self, folder: Path, path: str, showing: Showing) -> None:
        try:
            file = (folder / path.lstrip("/")).resolve()
            inner = file.relative_to(folder)
            if file.is_dir() and not path.endswith("/"):
                self._send(HTTPStatus.FOUND, _HTML, b"", Location=quote(f"/{inner.as_posix()}/"))
                return
            file = file / "index.html" if file.is_dir() else file
            status, body = HTTPStatus.OK, file.read_bytes()
        except (OSError, ValueError):
            status, file = HTTPStatus.NOT_FOUND, folder / "404.html"
            # The site's own page cannot know how deep the missing address is, so its links start from the root.
            body = file.read_bytes().replace(b"<head>", b'<head><base href="/">', 1) if file.is_file() else b""
        if file.suffix == ".html":
            self._send_page(status, body, showing)
        else:
            self._send(status, _TYPES.get(file.suffix.lower(), "application/octet-stream"), body)

    def _send_page(self, status: HTTPStatus, page: bytes, showing: Showing) -> None:
        script = f'<script src="{_OWN}/reload.js" data-build="{showing.build}"></script>'.encode()
        before, end, after = page.rpartition(b"</body>")
        self._send(status, _HTML, before + script + end + after if end else page + script)

    def _send(self, status: HTTPStatus, kind: str, body: bytes, **headers: str) -> None:
        self.send_response(status)
        headers |= {"Content-Type": kind, "Content-Length": str(len(body)), "Cache-Control": "no-store"}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests would bury the faults."""
