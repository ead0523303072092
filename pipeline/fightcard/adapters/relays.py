"""Fetching beacon rounds. No relay is trusted: an answer counts only if the chain's own key signed it."""

from __future__ import annotations

import json
import os
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from fightcard.beacon.chain import Chain

if TYPE_CHECKING:
    from ssl import SSLContext

_TRIES = 3
_ANSWER_BYTES = 16 * 1024
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class RelayError(Exception):
    """Raised when no relay gave the round. The text says why, for the host."""


class _Miss(Exception):
    """Why one request failed. A relay with `_TRIES` strikes in a row is down for the rest of the run."""

    def __init__(self, reason: str, strikes: int = 0) -> None:
        super().__init__(reason)
        self.strikes = strikes


class Relays:
    """The relays as one run finds them.

    A relay that is silent for `head_start` seconds is joined by the next, and the last has `timeout` seconds in all.
    `pause` seconds pass before the list is tried again.
    """

    def __init__(self, timeout: float = 4.0, head_start: float = 0.5, pause: float = 0.5) -> None:
        self._timeout = timeout
        self._head_start = head_start
        self._pause = pause
        self._strikes: Counter[str] = Counter()
        self._reasons: dict[str, str] = {}
        self._answered_last = ""
        self._has_failed = False

    def fetch(self, chain: Chain, round: int) -> bytes:
        """Return the round's signature, checked against the chain's key."""
        # This is imported late, like httpx, since most runs fetch nothing.
        from fightcard.beacon.signatures import practice_signature

        if chain.is_practice and not chain.relays:
            return practice_signature(round)
        relays = _addresses(chain)
        if not relays:
            raise RelayError(f"{chain.name} has no relays: list them in its beacon.toml, or set FIGHTCARD_RELAYS")
        # Once one round has failed every try, the others get a single one each.
        for attempt in range(1 if self._has_failed else _TRIES):
            live = [relay for relay in relays if self._strikes[relay] < _TRIES]
            if attempt and live:
                time.sleep(self._pause)
            live.sort(key=lambda relay: relay != self._answered_last)
            if signature := self._ask_in_turn(live, chain, round):
                return signature
        self._has_failed = True
        raise RelayError(f"no relay gave round {round} of {chain.name}: {self._explain(relays)}")

    def _ask_in_turn(self, relays: list[str], chain: Chain, round: int) -> bytes | None:
        for relay, answer in self._answers(relays, f"/{chain.hash}/public/{round}"):
            try:
                signature = _genuine_signature(answer, chain, round)
            except _Miss as miss:
                self._reasons[relay] = str(miss)
                self._strikes[relay] = self._strikes[relay] + miss.strikes if miss.strikes else 0
            else:
                self._answered_last = relay
                self._strikes[relay] = 0
                return signature
        return None

    def _answers(self, relays: list[str], path: str) -> Iterator[tuple[str, bytes | Exception]]:
        """Yield what comes of each relay's request, as soon as it has ended or the last has run out of time."""
        ended: SimpleQueue[tuple[str, bytes | Exception]] = SimpleQueue()
        silent: list[str] = []

        def ask(relay: str, tls: SSLContext) -> None:
            try:
                ended.put((relay, _download(relay + path, self._timeout, tls)))
            except Exception as error:
                ended.put((relay, error))

        for relay in relays:
            # The request runs on a thread that can be left behind: httpx's time-outs are for each read, and do not
            # cover name look-up.
            Thread(target=ask, args=(relay, _tls()), daemon=True).start()
            silent.append(relay)
            until = time.monotonic() + (self._timeout if relay == relays[-1] else self._head_start)
            with suppress(Empty):
                while silent:
                    name, answer = ended.get(timeout=max(0, until - time.monotonic()))
                    silent.remove(name)
                    yield name, answer
        yield from ((relay, _too_slow(self._timeout)) for relay in silent)

    def _explain(self, relays: list[str]) -> str:
        names: dict[str, list[str]] = {}
        for relay in relays:
            # The reason may be published, and an address may hold a password or a token.
            name = re.sub(r"^\w+://", "", relay).partition("/")[0].rpartition("@")[2].partition("?")[0]
            names.setdefault(self._reasons[relay], []).append(name)
        return "; ".join(f"{', '.join(group)} {reason}" for reason, group in names.items())


def _addresses(chain: Chain) -> list[str]:
    chosen = os.environ.get("FIGHTCARD_RELAYS", "").replace(",", " ").split()
    return list(dict.fromkeys(relay.rstrip("/") for relay in chosen or chain.relays))


def _too_slow(timeout: float) -> _Miss:
    return _Miss(f"did not answer within {timeout:g} seconds", strikes=2)


@cache
def _tls() -> SSLContext:
    import httpx

    try:
        return httpx.create_ssl_context()
    except OSError as error:
        raise RelayError("the certificates for https could not be read: check SSL_CERT_FILE") from error


def _download(url: str, timeout: float, tls: SSLContext) -> bytes:
    import httpx

    deadline = time.monotonic() + timeout
    # The answer must be uncompressed, so that the limit on its size holds.
    headers = {"Accept": "application/json", "Accept-Encoding": "identity", "User-Agent": "fightcard"}
    try:
        through_proxy = urlsplit(url).hostname not in LOOPBACK
        with (
            httpx.Client(timeout=timeout, verify=tls, trust_env=through_proxy, follow_redirects=False) as client,
            client.stream("GET", url, headers=headers) as response,
        ):
            _check_status(response.status_code)
            body = b""
            for chunk in response.iter_raw():
                body += chunk
                if len(body) > _ANSWER_BYTES:
                    raise _Miss("sent far too much to be a beacon round")
                if time.monotonic() > deadline:
                    raise _too_slow(timeout)
            return body
    except httpx.TimeoutException:
        raise _too_slow(timeout) from None
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, ValueError):
        raise _Miss("is not an address such as https://api.drand.sh", strikes=_TRIES) from None
    except (httpx.HTTPError, OverflowError, ImportError):  # Also a port out of range, or a SOCKS proxy.
        raise _Miss("could not be reached", strikes=1) from None


def _check_status(status: int) -> None:
    if status in (404, 425):
        raise _Miss(f"did not have it yet (HTTP {status})")
    if 300 <= status < 400:
        raise _Miss(f"sent a redirect, which is never followed (HTTP {status})")
    if status != 200:
        raise _Miss(f"answered with an error (HTTP {status})")


def _genuine_signature(body: bytes | Exception, chain: Chain, round: int) -> bytes:
    from fightcard.beacon.signatures import forged_rounds

    if isinstance(body, Exception):
        raise body
    try:
        answer = json.loads(body)
        answered_round, signature = answer["round"], bytes.fromhex(answer["signature"])
    except (ValueError, LookupError, TypeError, RecursionError):
        raise _Miss("sent something that is not a beacon round") from None
    if answered_round != round:
        raise _Miss("sent another round")
    if forged_rounds(chain, {round: signature}):
        raise _Miss("sent a signature that is not the beacon's")
    return signature
