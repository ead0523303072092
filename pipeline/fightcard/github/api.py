"""This module calls GitHub's API, with paging, rate limits and retries."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import httpx
from tenacity import Retrying, retry_if_exception, stop_after_attempt

from fightcard import __version__
from fightcard.core.faults import Faults
from fightcard.core.text import shorten
from fightcard.github.runner import variable

API_VERSION = "2026-03-10"
_VERSION_HEADER = "X-GitHub-Api-Version"
ATTEMPTS = 4
# All the waiting that one run does for rate limits. After that the next run has a better chance.
_PATIENCE_SECONDS = 600
# GitHub asks for this long between writes, and may refuse quicker ones as "submitted too quickly".
_PACE_SECONDS = 1
_TOO_QUICK_SECONDS = 20


class ApiError(Exception):
    """A call to GitHub failed. `status` is 0 if GitHub gave no answer."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status

    @property
    def may_pass(self) -> bool:
        return self.status == 0 or self.status >= 500

    @property
    def is_hidden(self) -> bool:
        """Say whether the thing does not exist, or the token may not read it."""
        return self.status in (403, 404) and not isinstance(self, RateLimited)


class RateLimited(ApiError):
    """No further call will work in this run."""


class GitHub:
    def __init__(self, url: str, repository: str, token: str, patience: float = _PATIENCE_SECONDS) -> None:
        """Without a token, the client can read a public repository sixty times an hour."""
        self.repository = repository
        self._api = url.rstrip("/")
        self._root = f"{self._api}/repos/{repository}"
        self._patience = patience
        self._last_write = 0.0
        headers = {
            "Accept": "application/vnd.github+json",
            "User-Agent": f"fightcard/{__version__}",
            _VERSION_HEADER: API_VERSION,
        }
        if token:
            headers["Authorization"] = f"Bearer {token}"
        self._client = httpx.Client(headers=headers, timeout=30)

    def close(self) -> None:
        self._client.close()

    def query(self, text: str, **variables: object) -> Any:
        """Run a GraphQL query, which is given `$owner` and `$name`, and return its `repository`."""
        owner, _, name = self.repository.partition("/")
        asked = {"query": text, "variables": {"owner": owner, "name": name, **variables}}
        answer = _json(self._call("POST", f"{self._api.removesuffix('/v3')}/graphql", asked))
        for error in answer.get("errors") or ():
            if error.get("type") == "NOT_FOUND" and (answer.get("data") or {}).get("repository"):
                continue  # an issue that is gone is null in the answer
            message = f"GitHub answered: {shorten(str(error.get('message')), 200)}"
            if "RATE_LIMIT" in str(error.get("type")):
                raise RateLimited(message, 429)
            raise ApiError(message, 403 if error.get("type") == "FORBIDDEN" else 0)
        return answer["data"]["repository"]

    def get(self, path: str) -> Any:
        """Fetch one object. Every `path` in this class is relative to the repository."""
        return _json(self._call("GET", f"{self._root}/{path}"))

    def send(self, method: str, path: str, body: object = None, repeat: bool = True) -> None:
        """Make a change. Repeat only one that is safe twice, since a failed call may have taken effect."""
        self._call(method, f"{self._root}/{path}", body, repeat)

    def add_comment(self, number: int, body: str) -> None:
        self.send("POST", f"issues/{number}/comments", {"body": body}, repeat=False)

    def add_issue(self, title: str, body: str) -> int:
        """Open an issue, and return its number."""
        return int(_json(self._call("POST", f"{self._root}/issues", {"title": title, "body": body}, False))["number"])

    def each(self, path: str) -> Iterator[dict[str, Any]]:
        """Yield the items of a list, and fetch each page only when it is reached."""
        return (data for page in self.pages(path) for data in page)

    def pages(self, path: str) -> Iterator[list[dict[str, Any]]]:
        url: str | None = f"{self._root}/{path}"
        while url:
            if not url.startswith(f"{self._api}/"):
                raise ApiError("the next page is on another server, which must not be given the token")
            response = self._call("GET", url)
            yield _json(response)
            url = response.links.get("next", {}).get("url")

    def _call(self, method: str, url: str, body: object = None, repeat: bool = True) -> httpx.Response:
        return retrying(ATTEMPTS if repeat else 1)(self._ask, method, url, body)

    def _ask(self, method: str, url: str, body: object) -> httpx.Response:
        """A call that meets a rate limit has done nothing, so any call can wait it out."""
        while not (response := self._request(method, url, body)).is_success:
            error = ApiError(f"GitHub answered {response.status_code}: {_reason(response)}", response.status_code)
            if not (seconds := _rate_limit_wait(response)):
                raise error
            self._wait_out(seconds, error)
        return response

    def _request(self, method: str, url: str, body: object) -> httpx.Response:
        """A league pins its fightcard, which may outlive its version of the API. With none, GitHub takes its oldest."""
        is_write = method != "GET" and url.startswith(self._root)
        if is_write and (seconds := self._last_write + _PACE_SECONDS - time.time()) > 0:
            time.sleep(seconds)
        try:
            request = self._client.build_request(method, url, json=body)
            response = self._client.send(request)
            if response.status_code in (400, 410) and request.headers.pop(_VERSION_HEADER, ""):
                refusal, response = response, self._client.send(request)
                if response.status_code != refusal.status_code:
                    del self._client.headers[_VERSION_HEADER]
        except (httpx.HTTPError, httpx.InvalidURL) as failure:
            raise ApiError(f"GitHub could not be reached: {type(failure).__name__}") from None
        if is_write:
            self._last_write = time.time()
        return response

    def _wait_out(self, seconds: float, error: ApiError) -> None:
        self._patience -= seconds
        if self._patience < 0:
            raise RateLimited(f"{error} (the rate limit lasts {seconds:.0f} s more)", error.status)
        time.sleep(seconds)


def api_url() -> str:
    return os.environ.get("GITHUB_API_URL") or "https://api.github.com"


def connect(patience: float = _PATIENCE_SECONDS) -> closing[GitHub]:
    """Connect with the token of the league's workflow. Raises Faults if a variable is not set."""
    return closing(GitHub(api_url(), variable("GITHUB_REPOSITORY"), variable("GITHUB_TOKEN"), patience))


def retrying(attempts: int = ATTEMPTS) -> Retrying:
    """Return a policy that retries git's failures, and those of the API that may be temporary."""
    return Retrying(
        retry=retry_if_exception(
            lambda error: error.may_pass if isinstance(error, ApiError) else isinstance(error, Faults)
        ),
        stop=stop_after_attempt(attempts),
        wait=lambda call: _pause(call.attempt_number),
        sleep=time.sleep,
        reraise=True,
    )


def back_off(attempt: int) -> None:
    time.sleep(_pause(attempt))


def _pause(attempt: int) -> float:
    return 2.0**attempt / 4


def _rate_limit_wait(response: httpx.Response) -> float:
    """Return the seconds to wait for a rate limit, or 0 if the response is not one."""
    headers = response.headers
    if response.status_code == 422 and "submitted too quickly" in response.text:
        return _TOO_QUICK_SECONDS
    if response.status_code not in (403, 429):
        return 0
    if headers.get("retry-after", "").isdecimal():
        return max(int(headers["retry-after"]), 1)
    if headers.get("x-ratelimit-remaining") == "0" and headers.get("x-ratelimit-reset", "").isdecimal():
        return max(int(headers["x-ratelimit-reset"]) - time.time(), 0) + 1
    return 60 if response.status_code == 429 or "rate limit" in _reason(response).lower() else 0


def _json(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        raise ApiError("GitHub's answer is not JSON") from None


def _reason(response: httpx.Response) -> str:
    try:
        return shorten(str(response.json()["message"]), 200)
    except (ValueError, KeyError, TypeError):
        return response.reason_phrase
