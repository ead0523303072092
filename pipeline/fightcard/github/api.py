"""The calls that are made to GitHub, with paging, rate limits and retries."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any

import httpx
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from fightcard import __version__
from fightcard.core.text import shorten
from fightcard.github.runner import variable

API_VERSION = "2026-03-10"
_VERSION_HEADER = "X-GitHub-Api-Version"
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
    created_at: datetime
    # The id of the fork that holds its head, and the branch there.
    source: tuple[int | None, str]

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
            datetime.fromisoformat(data.get("created_at") or data["updated_at"]),
            ((data["head"].get("repo") or {}).get("id"), data["head"].get("ref", "")),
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
    def __init__(self, url: str, repository: str, token: str, patience: float = _PATIENCE_SECONDS) -> None:
        """With no token it can read a public repository, sixty times an hour."""
        self.repository = repository
        self._api = url.rstrip("/")
        self._root = f"{self._api}/repos/{repository}"
        self._patience = patience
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
        return Pull.read(self.get(f"pulls/{number}"))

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
        return map(Comment.read, self.each(f"issues/{number}/comments?per_page=100"))

    def add_comment(self, number: int, body: str) -> None:
        """Not repeated after a failure, as the comment may have been made all the same."""
        self._call("POST", f"{self._root}/issues/{number}/comments", {"body": body}, repeat=False)

    def add_issue(self, title: str, body: str) -> int:
        """Its number. Not repeated either."""
        return int(_json(self._call("POST", f"{self._root}/issues", {"title": title, "body": body}, False))["number"])

    def query(self, text: str, **variables: object) -> Any:
        """The `repository` of a GraphQL query, which is given `$owner` and `$name`."""
        owner, _, name = self.repository.partition("/")
        asked = {"query": text, "variables": {"owner": owner, "name": name, **variables}}
        answer = _json(self._call("POST", f"{self._api.removesuffix('/v3')}/graphql", asked))
        for error in answer.get("errors") or ():
            message = f"GitHub answered: {shorten(str(error.get('message')), 200)}"
            if "RATE_LIMIT" in str(error.get("type")):
                raise RateLimited(message, 429)
            raise ApiError(message, 403 if error.get("type") == "FORBIDDEN" else 0)
        return answer["data"]["repository"]

    def get(self, path: str) -> Any:
        """`path` starts at the repository, here and below."""
        return _json(self._call("GET", f"{self._root}/{path}"))

    def send(self, method: str, path: str, body: object = None) -> None:
        """For a change that may safely be made twice."""
        self._call(method, f"{self._root}/{path}", body)

    def each(self, path: str) -> Iterator[dict[str, Any]]:
        """The items of a list. A page is asked for only when it is reached."""
        return (data for page in self._pages(path) for data in page)

    def _pages(self, path: str) -> Iterator[list[dict[str, Any]]]:
        url: str | None = f"{self._root}/{path}"
        while url:
            if not url.startswith(f"{self._api}/"):
                raise ApiError("the next page is on another server, which must not be given the token")
            response = self._call("GET", url)
            yield _json(response)
            url = response.links.get("next", {}).get("url")

    def _call(self, method: str, url: str, body: object = None, repeat: bool = True) -> httpx.Response:
        retrying = Retrying(
            retry=retry_if_exception(lambda error: isinstance(error, ApiError) and error.may_pass),
            stop=stop_after_attempt(_ATTEMPTS if repeat else 1),
            wait=wait_exponential(0.5),
            sleep=time.sleep,
            reraise=True,
        )
        return retrying(self._ask, method, url, body)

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
        try:
            request = self._client.build_request(method, url, json=body)
            response = self._client.send(request)
            if response.status_code in (400, 410) and request.headers.pop(_VERSION_HEADER, ""):
                refusal, response = response, self._client.send(request)
                if response.status_code != refusal.status_code:
                    del self._client.headers[_VERSION_HEADER]
        except (httpx.HTTPError, httpx.InvalidURL) as failure:
            raise ApiError(f"GitHub could not be reached: {type(failure).__name__}") from None
        return response

    def _wait_out(self, seconds: float, error: ApiError) -> None:
        self._patience -= seconds
        if self._patience < 0:
            raise RateLimited(f"{error} (the rate limit lasts {seconds:.0f} s more)", error.status)
        time.sleep(seconds)


def api_url() -> str:
    return os.environ.get("GITHUB_API_URL") or "https://api.github.com"


def connect(patience: float = _PATIENCE_SECONDS) -> closing[GitHub]:
    """As the league's workflow. Raises Faults."""
    return closing(GitHub(api_url(), variable("GITHUB_REPOSITORY"), variable("GITHUB_TOKEN"), patience))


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
