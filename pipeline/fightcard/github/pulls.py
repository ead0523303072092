"""This module lists, answers and merges the league's pull requests, and dates what was done to them.

A hand-in that intake reaches after the close counts only if it was left alone since. A comment moves `updated_at`, so
intake's own carry a hidden note of when the author last changed the pull request, and of what it then was.
"""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from hashlib import sha256
from typing import Any, NamedTuple

from fightcard.core.times import iso
from fightcard.gate.review import Answer, Review
from fightcard.gate.submission import Author, HandIn
from fightcard.github.api import ATTEMPTS, ApiError, GitHub, retrying
from fightcard.records.receipts import Channel, Receipt

# GitHub stamps a pull request a moment after the comment or the merge that changed it.
_STAMP_DELAY = timedelta(seconds=2)
_NOTE = re.compile(r"<!-- fightcard version=(\w+) changed=(\d{4}-[\dT:-]{14}Z)(?: verdict=(\w+))? -->\s*")
_NEVER = datetime.max.replace(tzinfo=UTC)
_FORCED = "head_ref_force_pushed"
# The events that bear on a merge. A comment, a label or a review does not.
_EVENTS = ("closed", "reopened", "convert_to_draft", "ready_for_review", "base_ref_changed", _FORCED)


class Verdict(StrEnum):
    """What a comment of intake's told the author, as its hidden note records that."""

    MERGED = "merged"
    REFUSED = "refused"
    WAITING = "waiting"

    @classmethod
    def of(cls, review: Review) -> Verdict:
        """Return the verdict on a pull request that was not merged."""
        return cls.REFUSED if review.answer is Answer.REFUSED else cls.WAITING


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
    def author(self) -> Author:
        return Author(self.login, self.account_id)

    @property
    def version(self) -> str:
        """Return a digest of everything that the author can change and that bears on a merge."""
        return sha256(json.dumps([self.head, self.base, self.is_open, self.is_draft, self.body]).encode()).hexdigest()


class PullEvent(NamedTuple):
    """Something that was done to a pull request. `what` is "opened", "pushed", "edited", or GitHub's name for it."""

    at: datetime
    account_id: int
    login: str
    what: str

    @classmethod
    def read(cls, data: dict[str, Any], what: str) -> PullEvent:
        actor = data.get("actor") or {"id": 0, "login": ""}
        return cls(datetime.fromisoformat(data["created_at"]), actor["id"], actor["login"].lower(), what)


class _Answer(NamedTuple):
    """A comment that intake wrote, with the values in its hidden note."""

    words: str
    at: datetime
    version: str
    last_changed: str
    verdict: str


class Pulls:
    def __init__(self, github: GitHub, hosts: Collection[str] = ()) -> None:
        self.github = github
        # A host who runs intake by hand comments under their own name.
        self.hosts = hosts

    def all_open(self) -> list[Pull]:
        """List the open ones, oldest first. One that closes between pages hides another, so a long list is reread."""
        found: dict[int, Pull] = {}
        for _ in range(ATTEMPTS):
            pages = list(self.github.pages("pulls?state=open&sort=created&direction=asc&per_page=100"))
            listed = {data["number"]: Pull.read(data) for page in pages for data in page}
            holds = len(pages) == 1 or listed.keys() == found.keys()
            found = listed
            if holds:
                return [found[number] for number in sorted(found)]
        raise ApiError("the list of open pull requests kept changing while it was read")

    def changed_since(self, moment: datetime) -> list[Pull]:
        """List the pull requests, open or closed, that were updated after `moment`."""
        pages = self._recent_pages(moment)
        if len(pages) > 1:
            # What changed meanwhile has moved to the front, behind our back.
            pages += self._recent_pages(pages[0][0].updated_at)
        latest = {pull.number: pull for page in pages for pull in page}
        return [pull for pull in latest.values() if pull.updated_at > moment]

    def _recent_pages(self, moment: datetime) -> list[list[Pull]]:
        pages = []
        for page in self.github.pages("pulls?state=all&sort=updated&direction=desc&per_page=100"):
            pages.append([Pull.read(data) for data in page])
            if all(pull.updated_at < moment for pull in pages[-1]):
                break
        return pages

    def get(self, number: int) -> Pull:
        return Pull.read(self.github.get(f"pulls/{number}"))

    def find(self, number: int) -> Pull | None:
        """Return a pull request, or None if the number is an issue's, is unused, or has been hidden or removed."""
        try:
            return self.get(number)
        except ApiError as error:
            if error.status in (404, 410):
                return None
            raise

    def merge(self, pull: Pull, title: str, message: str) -> None:
        """Merge at the commit that was reviewed. It is squashed, so that nothing else of the branch gets in."""
        body = {"sha": pull.head, "merge_method": "squash", "commit_title": title, "commit_message": message}
        self.github.send("PUT", f"pulls/{pull.number}/merge", body, repeat=False)

    def was_answered(self, pull: Pull, verdict: Verdict, by: datetime | None = None) -> bool:
        answer = self._last_answer(pull)
        return answer is not None and answer.verdict == verdict and not (by and answer.at > by)

    def answer(self, pull: Pull, verdict: Verdict, words: str, last_changed: datetime | None = None) -> None:
        """Post these words unless they are there. A changed answer is a new comment: an edit notifies nobody."""
        for attempt in retrying(3):
            last = self._last_answer(pull)
            if last and last.words == words:
                return
            changed = iso(last_changed or _updated_at(pull, last))
            with attempt:
                note = f"<!-- fightcard version={pull.version} changed={changed} verdict={verdict} -->"
                self.github.add_comment(pull.number, f"{note}\n\n{words}")

    def _last_answer(self, pull: Pull) -> _Answer | None:
        """Anyone can copy the note into a comment, so it must be from an app, the repository's owner or a host."""
        last = None
        for data in self.github.each(f"issues/{pull.number}/comments?per_page=100"):
            user, body = data.get("user") or {}, data.get("body") or ""
            login = user.get("login", "").lower()
            is_bot = user.get("type") == "Bot" or login.endswith("[bot]")
            is_ours = is_bot or data.get("author_association") == "OWNER" or login in self.hosts
            if is_ours and (note := _NOTE.match(body)):
                words, at = body[note.end() :].strip(), datetime.fromisoformat(data["updated_at"])
                last = _Answer(words, at, note[1], note[2], note[3] or _old_verdict(words))
        return last

    def updated_at(self, pull: Pull) -> datetime:
        """Return `updated_at` as it would be without intake's own comment."""
        return _updated_at(pull, self._last_answer(pull))

    def events(self, pull: Pull, trusts_notes: bool = True) -> list[PullEvent] | None:
        """List what was done to a pull request, oldest first, or return None if its head's arrival is unrecorded.

        GitHub keeps no time for a push, but a push starts a run of the check, even one that must wait for approval.
        A commit becomes the head twice only by a force push, so the first run on it since the last of those dates it.
        GitHub forgets a run after 90 days. Intake's own note on this version then serves, if `trusts_notes`.
        """
        try:
            runs = self.github.get(f"actions/runs?event=pull_request&head_sha={pull.head}&per_page=100")
            events = list(self.github.each(f"issues/{pull.number}/events?per_page=100"))
        except ApiError as error:
            if error.is_hidden:
                return None
            raise
        found = [PullEvent(pull.created_at, pull.account_id, pull.login, "opened")]
        found += (PullEvent.read(data, data["event"]) for data in events if data["event"] in _EVENTS)
        since = max(change.at for change in found if change.what in ("opened", _FORCED))
        own = (run for run in runs["workflow_runs"] if _source(run) == pull.source)
        started = sorted(change for run in own if (change := PullEvent.read(run, "pushed")).at >= since)
        answer = self._last_answer(pull) if trusts_notes else None
        if answer and answer.version == pull.version and since <= answer.at < (started[0].at if started else _NEVER):
            started.insert(0, PullEvent(datetime.fromisoformat(answer.last_changed), 0, "", "pushed"))
        if not started or runs["total_count"] > len(runs["workflow_runs"]):
            return None
        # An edit starts a run too, and the description can make the gate refuse.
        found += (started[0], *(run._replace(what="edited") for run in started[1:]))
        return sorted(change for change in found if change.what != "closed" or change.at < (pull.merged_at or _NEVER))

    def last_changed(self, pull: Pull, close: datetime | None = None) -> datetime:
        """Return when its author last changed it. Anyone can move `updated_at`, so that serves only before `close`."""
        at_latest = self.updated_at(pull)
        if at_latest <= (close or pull.created_at) or (record := self.events(pull)) is None:
            return at_latest
        # What another account did, and has not undone, would choose among the author's versions.
        is_set_aside = pull.is_draft or not (pull.is_open or pull.merged_at)
        return max(
            change.at
            for change in record
            if change.account_id == pull.account_id
            or change.what in ("pushed", _FORCED, "base_ref_changed")
            or (is_set_aside and change.what != "edited")
        )

    def changed_after(self, close: datetime, pull: Pull, receipts: Iterable[Receipt]) -> Pull | None:
        """Return one of the account's pull requests that anyone but intake has changed since `close`.

        An account could open several, read the beacon, and spoil all but the best. So closed ones count too.
        """
        before_merge = {receipt.number: receipt.last_changed for receipt in receipts}
        # Read afresh for each hand-in: an older list would miss a rival version that was closed just now.
        recent = {other.number: other for other in (pull, *self.changed_since(close))}
        for other in recent.values():
            if other.account_id != pull.account_id or other.updated_at <= close:
                continue
            only_merged = other.merged_at and other.updated_at <= other.merged_at + _STAMP_DELAY
            if only_merged and before_merge.get(other.number, _NEVER) <= close:
                continue
            if self.last_changed(other, close) > close:
                return other
        return None


def write_receipt(pull: Pull, hand_ins: list[HandIn], last_changed: datetime, now: datetime) -> tuple[str, str]:
    """Return the title and message of a merge's commit. Neither holds the player's own wording."""
    lines = [hand_in.describe() for hand_in in hand_ins]
    title = lines[0] if len(lines) == 1 else f"Take {len(lines)} hand-ins from {pull.login}"
    receipt = Receipt(Channel.PULL_REQUEST, pull.number, pull.login, pull.account_id, pull.head, last_changed)
    body = [*([*lines, ""] if len(lines) > 1 else []), receipt.text(now)]
    return f"{title} (#{pull.number})", "\n".join(body)


def _old_verdict(words: str) -> str:
    """Earlier releases wrote no verdict in the note. Their comments began "**Merged" or "**Refused" instead."""
    return next((verdict for verdict in Verdict if words.lower().startswith(f"**{verdict}")), Verdict.WAITING)


def _updated_at(pull: Pull, answer: _Answer | None) -> datetime:
    if answer and answer.version == pull.version and pull.updated_at <= answer.at + _STAMP_DELAY:
        return datetime.fromisoformat(answer.last_changed)
    return pull.updated_at


def _source(run: dict[str, Any]) -> tuple[int | None, str]:
    """Anyone can push the same commit to a pull request of their own."""
    return (run.get("head_repository") or {}).get("id"), run["head_branch"]
