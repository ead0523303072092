"""Whether a hand-in that intake reaches after the close was made in time, and left alone since.

It is not enough that this pull request is unchanged. An account could open several, read the beacon, and spoil all
but the best. So none of its pull requests, open or closed, may have changed since the close.
"""

from __future__ import annotations

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from fightcard.github.api import ApiError, GitHub, Pull, RateLimited
from fightcard.github.comments import STAMP_DELAY, Comments
from fightcard.records.receipts import Receipt

_NEVER = datetime.max.replace(tzinfo=UTC)
_FORCED = "head_ref_force_pushed"
# The events that bear on a merge. A comment, a label or a review does not.
_EVENTS = ("closed", "reopened", "convert_to_draft", "ready_for_review", "base_ref_changed", _FORCED)


class PullEvent(NamedTuple):
    """`what` is "opened", "pushed", "edited", or GitHub's name for an event."""

    at: datetime
    account_id: int
    login: str
    what: str

    @classmethod
    def read(cls, data: dict[str, Any], what: str) -> PullEvent:
        actor = data.get("actor") or {"id": 0, "login": ""}
        return cls(datetime.fromisoformat(data["created_at"]), actor["id"], actor["login"].lower(), what)


def changes(pull: Pull, github: GitHub) -> list[PullEvent] | None:
    """What has been done to a pull request, the oldest first. None if GitHub has no record of its head's arrival.

    GitHub keeps no time for a push, but a push starts a run of the check, even one that must wait for approval. A
    commit can become the head twice only by a force push, so the first run on it since the last of those dates it.
    """
    try:
        runs = github.get(f"actions/runs?event=pull_request&head_sha={pull.head}&per_page=100")
        events = list(github.each(f"issues/{pull.number}/events?per_page=100"))
    except ApiError as error:
        if error.status in (403, 404) and not isinstance(error, RateLimited):
            return None  # the token may not read them
        raise
    found = [PullEvent(pull.created_at, pull.account_id, pull.login, "opened")]
    found += (PullEvent.read(data, data["event"]) for data in events if data["event"] in _EVENTS)
    since = max(change.at for change in found if change.what in ("opened", _FORCED))
    own = (run for run in runs["workflow_runs"] if _source(run) == pull.source)
    started = sorted(change for run in own if (change := PullEvent.read(run, "pushed")).at >= since)
    if not started or runs["total_count"] > len(runs["workflow_runs"]):
        return None
    # An edit starts a run too, and the description can make the gate refuse.
    found += (started[0], *(run._replace(what="edited") for run in started[1:]))
    return sorted(change for change in found if change.what != "closed" or change.at < (pull.merged_at or _NEVER))


def last_changed(pull: Pull, github: GitHub, comments: Comments, close: datetime | None) -> datetime:
    """When its author last changed it. `updated_at`, which anyone can move, serves only if it is before `close`."""
    at_latest = comments.last_changed(pull)
    if close is None or at_latest <= close or (record := changes(pull, github)) is None:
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


def changed_after(
    close: datetime, pull: Pull, github: GitHub, comments: Comments, receipts: Iterable[Receipt]
) -> Pull | None:
    """One of the account's pull requests that has changed since `close`, other than by intake's own hand."""
    before_merge = {receipt.number: receipt.last_changed for receipt in receipts}
    # Read afresh for each hand-in: an older list would miss a rival version that was closed just now.
    recent = {other.number: other for other in (pull, *github.pulls_changed_since(close))}
    for other in recent.values():
        if other.account_id != pull.account_id or other.updated_at <= close:
            continue
        only_merged = other.merged_at and other.updated_at <= other.merged_at + STAMP_DELAY
        if only_merged and before_merge.get(other.number, _NEVER) <= close:
            continue
        if last_changed(other, github, comments, close) > close:
            return other
    return None


def _source(run: dict[str, Any]) -> tuple[int | None, str]:
    """Anyone can push the same commit to a pull request of their own."""
    return (run.get("head_repository") or {}).get("id"), run["head_branch"]
