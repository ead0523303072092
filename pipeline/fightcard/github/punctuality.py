"""Whether a hand-in that intake reaches after the close was made in time, and left alone since.

It is not enough that this pull request is unchanged. An account could open several, read the beacon, and spoil all
but the best. So none of its pull requests, open or closed, may have changed since the close.
"""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime

from fightcard.github.api import GitHub, Pull
from fightcard.github.comments import STAMP_DELAY, Comments
from fightcard.records.receipts import Receipt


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
        changed = before_merge[other.number] if only_merged and other.number in before_merge else None
        if (changed or comments.last_changed(other)) > close:
            return other
    return None
