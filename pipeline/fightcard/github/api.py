"""The few calls that intake makes to GitHub, with paging, rate limits and retries."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any

import httpx

from fightcard import __version__
from fightcard.core.text import shorten

_ATTEMPTS = 4
# All the waiting that one run does for rate limits. After that the next run has a better chance.
_PATIENCE_SECONDS = 600


class ApiError(Exception):
    """`status` is 0 if GitHub gave no answer."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status

    @property
    def may_pass(self) -> bool:
        return self.status == 0 or self.status >= 500


class RateLimited(ApiError):
    """No further call will work in this run."""


@dataclass(frozen=True)
class Pull:
    number: int
    login: str
    account_id: int
    head: str
    base: str
    is_open: bool
    is_draft: bool
    body: str
    updated_at: datetime
    merged_at: datetime | None
    # Known only of one that was asked for by number, and once GitHub has worked it out.
    mergeable: bool | None

    @classmethod
    def read(cls, data: dict[str, Any]) -> Pull:
        user = data.get("user") or {"login": "", "id": 0}
        return cls(
            data["number"],
            user["login"].lower(),
            user["id"],
            data["head"]["sha"],
            data["base"]["ref"],
            data["state"] == "open",
            bool(data.get("draft")),
            data.get("body") or "",
            datetime.fromisoformat(data["updated_at"]),
            datetime.fromisoformat(data["merged_at"]) if data.get("merged_at") else None,
            data.get("mergeable"),
        )

    @property
    def version(self) -> str:
        """A digest of everything that its author can change and that bears on a merge."""
        return sha256(json.dumps([self.head, self.base, self.is_open, self.is_draft, self.body]).encode()).hexdigest()


@dataclass(frozen=True)
class Comment:
    id: int
    login: str
    # From an app that is installed on the repository, or from its owner.
    is_from_staff: bool
    body: str
    updated_at: datetime

    @classmethod
    def read(cls, data: dict[str, Any]) -> Comment:
        user = data.get("user") or {}
        login = user.get("login", "").lower()
        is_bot = user.get("type") == "Bot" or login.endswith("[bot]")
        is_staff = is_bot or data.get("author_association") == "OWNER"
        return cls(data["id"], login, is_staff, data.get("body") or "", datetime.fromisoformat(data["updated_at"]))


class GitHub:
    def __init__(self, url: str, repository: str, token: str) -> None:
        self._api = url.rstrip("/")
        self._root = f"{self._api}/repos/{repository}"
        self._waited = 0.0
        headers = {
            "Accept": "application/vnd.github+json",
            "Authorization": f"Bearer {token}",
            "User-Agent": f"fightcard/{__version__}",
            "X-GitHub-Api-Version": "2022-11-28",
        }
        self._client = httpx.Client(headers=headers, timeout=30)

    def close(self) -> None:
        self._client.close()

    def open_pulls(self) -> list[Pull]:
        """The oldest first. One that closes between two pages hides another, so a long list is read until it holds."""
        found: dict[int, Pull] = {}
        for _ in range(_ATTEMPTS):
            pages = list(self._pages("pulls?state=open&sort=created&direction=asc&per_page=100"))
            listed = {data["number"]: Pull.read(data) for page in pages for data in page}
            holds = len(pages) == 1 or listed.keys() == found.keys()
            found = listed
            if holds:
                return [found[number] for number in sorted(found)]
        raise ApiError("the list of open pull requests kept changing while it was read")

    def pulls_changed_since(self, moment: datetime) -> list[Pull]:
        """Open and closed."""
        pages = self._recent_pages(moment)
        if len(pages) > 1:
            # What changed meanwhile has moved to the front, behind our back.
            pages += self._recent_pages(pages[0][0].updated_at)
        return [
            pull for pull in {pull.number: pull for page in pages for pull in page}.values() if pull.updated_at > moment
        ]

    def _recent_pages(self, moment: datetime) -> list[list[Pull]]:
        pages = []
        for page in self._pages("pulls?state=all&sort=updated&direction=desc&per_page=100"):
            pages.append([Pull.read(data) for data in page])
            if all(pull.updated_at < moment for pull in pages[-1]):
                break
        return pages

    def pull(self, number: int) -> Pull:
        return Pull.read(_json(self._call("GET", f"{self._root}/pulls/{number}")))

    def find_pull(self, number: int) -> Pull | None:
        """None for an issue, for a number not yet given out, and for one that GitHub has hidden or removed."""
        try:
            return self.pull(number)
        except ApiError as error:
            if error.status in (404, 410):
                return None
            raise

    def merge(self, pull: Pull, title: str, message: str) -> None:
        """Only at the commit that was reviewed. Squashed, so that nothing else of the branch enters the league."""
        body = {"sha": pull.head, "merge_method": "squash", "commit_title": title, "commit_message": message}
        self._call("PUT", f"{self._root}/pulls/{pull.number}/merge", body, repeat=False)

    def comments(self, number: int) -> Iterator[Comment]:
        return (Comment.read(data) for page in self._pages(f"issues/{number}/comments?per_page=100") for data in page)

    def add_comment(self, number: int, body: str) -> None:
        """Not repeated after a failure, as the comment may have been made all the same."""
        self._call("POST", f"{self._root}/issues/{number}/comments", {"body": body}, repeat=False)

    def edit_comment(self, comment: Comment, body: str) -> None:
        self._call("PATCH", f"{self._root}/issues/comments/{comment.id}", {"body": body})

    def _pages(self, path: str) -> Iterator[list[dict[str, Any]]]:
        url: str | None = f"{self._root}/{path}"
        while url:
            if not url.startswith(f"{self._api}/"):
                raise ApiError("the next page is on another server, which must not be given the token")
            response = self._call("GET", url)
            yield _json(response)
            url = response.links.get("next", {}).get("url")

    def _call(self, method: str, url: str, body: object = None, repeat: bool = True) -> httpx.Response:
        attempt = 0
        while True:
            try:
                response = self._client.request(method, url, json=body)
            except (httpx.HTTPError, httpx.InvalidURL) as failure:
                error = ApiError(f"GitHub could not be reached: {type(failure).__name__}")
            else:
                if response.is_success:
                    return response
                error = ApiError(f"GitHub answered {response.status_code}: {_reason(response)}", response.status_code)
                if seconds := _rate_limit_wait(response):
                    self._wait_out(seconds, error)
                    continue
            attempt += 1
            if not (repeat and error.may_pass and attempt < _ATTEMPTS):
                raise error
            back_off(attempt)

    def _wait_out(self, seconds: float, error: ApiError) -> None:
        self._waited += seconds
        if self._waited > _PATIENCE_SECONDS:
            raise RateLimited(f"{error} (the rate limit lasts {seconds:.0f} s more)", error.status)
        time.sleep(seconds)


def back_off(attempt: int) -> None:
    time.sleep(2**attempt / 4)


def _rate_limit_wait(response: httpx.Response) -> float:
    """0 if this is no rate limit."""
    headers = response.headers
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
