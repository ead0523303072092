"""Listening for requests, and turning away those that another web site has put a browser up to."""

from __future__ import annotations

import errno
import socket
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fightcard.core.faults import Problem

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
    "Referrer-Policy": "same-origin",
}
_MOST_CONNECTIONS = 1_000


def listen(address: str, port: int) -> socket.socket:
    """Open a listening socket, or raise Problem if the port cannot be had."""
    try:
        return socket.create_server((address, port), backlog=_MOST_CONNECTIONS)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used: {error.strerror}"
        raise Problem(f"port {port} {cause}", "give another with --port, or --port 0 for any free one") from None


def url_of(listener: socket.socket) -> str:
    address, port = listener.getsockname()
    return f"http://{address}:{port}/"


@contextmanager
def serving(routes: Sequence[BaseRoute], listeners: Sequence[socket.socket]) -> Iterator[None]:
    """Answer requests on another thread until the block ends."""
    names = {"localhost", *(listener.getsockname()[0] for listener in listeners)}
    config = uvicorn.Config(
        _Guard(Starlette(routes=routes), names),
        lifespan="off",
        ws="none",
        log_level="error",
        proxy_headers=False,
        server_header=False,
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=5,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=(list(listeners),), daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()


class _Guard:
    """Checks Host and Origin, or else any web page could point a name of its own at this machine, or post here."""

    def __init__(self, app: ASGIApp, names: Collection[str]) -> None:
        self._app, self._names = app, names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        is_ours = host.partition(":")[0] in self._names and headers.get("origin") in (None, f"http://{host}")
        app = self._app if is_ours else PlainTextResponse("Open the address that fightcard printed.", 403)
        await app(scope, receive, with_headers)
