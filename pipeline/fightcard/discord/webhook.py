"""Posting one message. The webhook's address is its password, so no error and no file ever holds it."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from hashlib import sha256
from typing import Any

import httpx

from fightcard import __version__
from fightcard.adapters.relays import LOOPBACK
from fightcard.core.faults import Problem
from fightcard.reports.render.discord import pinged

SECRET = "FIGHTCARD_DISCORD_WEBHOOK"
HOW_TO_GET_ONE = (
    "in the Discord channel's settings choose Integrations, Webhooks, New Webhook and Copy Webhook URL, "
    f"and put that in {SECRET}"
)
_TIMEOUT_SECONDS = 10
# This is how long one message waits for Discord's rate limit. What must wait longer is left for the next call.
_PATIENCE_SECONDS = 30
_TRIES = 5
_NEEDS_A_THREAD, _UNKNOWN_CHANNEL = 220001, 10003
_THREAD_NAME_LENGTH = 100


class NotPosted(Exception):
    """Raised when a message may not have arrived. The text says why, for the host."""


class Refused(NotPosted):
    """Raised when Discord will not have this message, but may take the next."""


class Gone(NotPosted):
    """Raised when the webhook has been deleted. Discord asks that it is never used again."""

    def __str__(self) -> str:
        return f"this webhook has been deleted. To make another, {HOW_TO_GET_ONE}"


class Webhook:
    def __init__(self, address: str) -> None:
        self._url = _parse_address(address.strip().strip("\"'<>"))
        self.fingerprint = sha256(self._url.path.encode()).hexdigest()[:16]
        # This is the time, by `time.monotonic`, before which Discord wants no request.
        self._free_at = 0.0

    @classmethod
    def from_environment(cls) -> Webhook | None:
        address = os.environ.get(SECRET, "").strip()
        return cls(address) if address else None

    def post(self, text: str, topic: str, thread: str | None = None) -> str | None:
        """Post a message, or raise NotPosted.

        A forum channel takes messages only in a thread. One is then begun under the name `topic`, and its id is
        returned, to be given as `thread` from then on.
        """
        message = {"content": text, "allowed_mentions": {"parse": [], "users": pinged(text)}}
        status, answer = self._send(message, {"thread_id": thread} if thread else {})
        if answer.get("code") == _NEEDS_A_THREAD or (thread and answer.get("code") == _UNKNOWN_CHANNEL):
            status, answer = self._send(message | {"thread_name": topic[:_THREAD_NAME_LENGTH]}, {})
            thread = str(answer.get("channel_id", "")) or None
        if status == 404:
            raise Gone
        if status == 401:
            raise NotPosted("Discord does not know this address. Copy the webhook's address again, whole")
        if status != 200:
            raise (Refused if status == 400 else NotPosted)(f"Discord answered with an error (HTTP {status})")
        return thread

    def _send(self, message: dict[str, Any], query: dict[str, str]) -> tuple[int, dict[str, Any]]:
        give_up_at = time.monotonic() + _PATIENCE_SECONDS
        for _ in range(_TRIES):
            if self._free_at > give_up_at:
                break
            time.sleep(max(0, self._free_at - time.monotonic()))
            response, answer = self._request(message, query), {}
            with suppress(ValueError, TypeError):
                answer = dict(response.json())
            if response.status_code == 429:
                self._pause(answer.get("retry_after") or response.headers.get("Retry-After"))
                continue
            if response.headers.get("X-RateLimit-Remaining") == "0":
                self._pause(response.headers.get("X-RateLimit-Reset-After"))
            return response.status_code, answer
        raise NotPosted("Discord asks for a long pause")

    def _request(self, message: dict[str, Any], query: dict[str, str]) -> httpx.Response:
        try:
            return httpx.post(
                # Without `wait`, Discord says yes even if it has saved nothing.
                self._url.copy_merge_params({**query, "wait": "true"}),
                json=message,
                headers={"User-Agent": f"DiscordBot (fightcard, {__version__})"},
                timeout=_TIMEOUT_SECONDS,
                trust_env=self._url.host not in LOOPBACK,
            )
        except (httpx.HTTPError, OSError, OverflowError):
            raise NotPosted("Discord could not be reached, or did not answer") from None

    def _pause(self, seconds: Any) -> None:
        try:
            self._free_at = time.monotonic() + float(seconds)
        except (TypeError, ValueError):
            self._free_at = time.monotonic() + 1


def _parse_address(address: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(address)
        is_private = url.scheme == "https" or (url.scheme == "http" and url.host in LOOPBACK)
        if is_private and url.host and (url.host in LOOPBACK or "/webhooks/" in url.path):
            return url
    raise Problem(f"{SECRET} does not hold a webhook's address", HOW_TO_GET_ONE)
