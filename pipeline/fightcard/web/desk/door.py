"""What every request to act must pass: a key, the limits on size and rate, and a queue. Each refusal is JSON."""

from __future__ import annotations

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from time import monotonic
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from fightcard.adapters.store import Busy
from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, WrongCall
from fightcard.core.text import printable
from fightcard.web.desk.keys import Holder, Keys

Data = dict[str, Any]
# A handler runs on a worker thread. It returns what the answer holds beside `ok`, or a whole response.
Handler = Callable[[Holder, Data], Data | Response]

_MINUTE = 60
# JSON may spend two bytes on a character of the file that it carries, such as a quote or a line end.
_HOST_BYTES, _PLAYER_BYTES = 2 * limits.HOST_FILE_BYTES, 2 * limits.PLAYER_FILE_BYTES


class Refusal(Exception):
    def __init__(self, status: int, message: str, remedy: str) -> None:
        super().__init__(message)
        self.status, self.fault = status, Fault("", message, remedy)


class Door:
    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self._minute, self._requests = 0, Counter[str]()
        # Players queue here rather than on threads, so that pages are still served and the host never waits behind all.
        self._players_turn = asyncio.Lock()

    def endpoint(self, handler: Handler, is_for_players: bool = False) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            try:
                holder = self._admit(request, is_for_players)
                data = await _read_json(request, _HOST_BYTES if holder.is_host else _PLAYER_BYTES)
                if holder.is_host:
                    made = await run_in_threadpool(handler, holder, data)
                else:
                    async with self._players_turn:
                        made = await run_in_threadpool(handler, holder, data)
            except Refusal as refusal:
                return _refused(refusal.status, [refusal.fault])
            except Busy as error:
                return _refused(503, error.faults)
            except Faults as error:
                return _refused(422, error.faults)
            except WrongCall as error:
                return _refused(422, [error.fault()])
            except OSError as error:
                remedy = "see that the desk's disk has room and may be written to, and send it again"
                return _refused(507, [Fault("", f"this could not be saved: {error.strerror}", remedy)])
            return made if isinstance(made, Response) else JSONResponse({"ok": True, **made})

        return answer

    def _admit(self, request: Request, is_for_players: bool) -> Holder:
        scheme, _, key = request.headers.get("authorization", "").partition(" ")
        holder = self._keys.holder(key.strip()) if scheme.lower() == "bearer" else Holder()
        if holder.is_host:
            return holder
        if holder.fighter:
            self._count(f"key {holder.fighter}", limits.DESK_ACTS_A_MINUTE)
        else:
            self._count(f"address {request.client and request.client.host}", limits.DESK_KEYLESS_ACTS_A_MINUTE)
        if not is_for_players:
            remedy = "open the host's link, which `fightcard desk` printed"
            raise Refusal(403 if holder.fighter else 401, "only the host can do this", remedy)
        return holder

    def _count(self, sender: str, most: int) -> None:
        if (minute := int(monotonic() // _MINUTE)) != self._minute:
            self._minute, self._requests = minute, Counter()
        self._requests[sender] += 1
        if self._requests[sender] > most:
            raise Refusal(429, f"the desk takes {most} requests a minute from one phone", "wait a minute")


async def _read_json(request: Request, most_bytes: int) -> Data:
    too_large = Refusal(413, f"this is larger than {most_bytes // 1024:,} kB, the most allowed", "send less at once")
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.DESK_PATIENCE_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most_bytes:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, "only a part of this arrived", "send it again") from None
    try:
        data = json.loads(body or b"{}", parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise Refusal(400, "this is not a JSON object", 'send one such as {"action": "next", "tournament": "cup"}')
    return data


def _refused(status: int, faults: Iterable[Fault]) -> Response:
    listed = [
        {
            "field": printable(fault.field),
            "message": printable(fault.message),
            "remedy": " ".join(map(printable, fault.remedy.splitlines())),
            "place": printable(fault.place),
            "key": printable(fault.key),
            "ways": [
                {"advice": way.advice, "action": way.call.command, "given": way.call.given, "lacks": way.lacks}
                for way in fault.ways
            ],
        }
        for fault in faults
    ]
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": str(_MINUTE)}}.get(status)
    return JSONResponse({"ok": False, "faults": listed[: limits.FAULTS_IN_A_FILE]}, status, headers)
