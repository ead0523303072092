"""Intake's comments on a pull request. A changed answer is a new one, since an edit notifies nobody.

Writing one moves the pull request's `updated_at`, by which a late hand-in is judged. So it carries a hidden note of
when its author last changed the pull request, and of what the pull request then was.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from datetime import datetime, timedelta

from fightcard.core.times import iso
from fightcard.gate.review import Answer, Review
from fightcard.gate.wording import HEADLINES, sections
from fightcard.github.api import ApiError, Comment, GitHub, Pull, back_off
from fightcard.github.markdown import block, fault_block

MERGED = "**Merged.** Your hand-in is in the league."
# GitHub stamps a pull request a moment after the comment or the merge that changed it.
STAMP_DELAY = timedelta(seconds=2)

_NOTE = re.compile(r"<!-- fightcard version=(\w+) changed=(\d{4}-[\dT:-]{14}Z) -->\s*")
_ATTEMPTS = 3
_ADVICE = {
    Answer.REFUSED: "To mend a file, open **Files changed** and choose **Edit file** from its **…** menu. "
    "Or close this pull request and use the site's form again.",
    Answer.LEAGUE_BROKEN: "You need do nothing. Leave this open: it is looked at again on every run.",
}


def review_markdown(review: Review, headline: str = "", advice: str = "") -> str:
    parts = [headline or f"**{HEADLINES[review.answer]}**"]
    if review.answer is Answer.ACCEPTED:
        parts.append(block(hand_in.describe() for hand_in in review.hand_ins))
    for caption, faults in sections(review):
        parts += [caption, fault_block(faults)]
    if advice := advice or _ADVICE.get(review.answer, ""):
        parts.append(advice)
    return "\n\n".join(parts)


class Comments:
    def __init__(self, github: GitHub, hosts: Collection[str]) -> None:
        self.github = github
        # A host who runs intake by hand comments under their own name.
        self.hosts = hosts

    def own(self, pull: Pull) -> Comment | None:
        """The latest. Anyone can copy the note into a comment, so who wrote it matters."""
        ours = (item for item in self.github.comments(pull.number) if item.is_from_staff or item.login in self.hosts)
        return [None, *(comment for comment in ours if _NOTE.match(comment.body))][-1]

    def last_changed(self, pull: Pull) -> datetime:
        """`updated_at`, but for intake's own comment."""
        return _last_changed(pull, self.own(pull))

    def says(self, pull: Pull, opening: str, by: datetime | None = None) -> bool:
        comment = self.own(pull)
        return comment is not None and _words(comment).startswith(opening) and not (by and comment.updated_at > by)

    def write(self, pull: Pull, words: str, last_changed: datetime | None = None) -> None:
        """Does nothing if the latest says so already."""
        for attempt in range(1, _ATTEMPTS + 1):
            comment = self.own(pull)
            if comment and _words(comment) == words:
                return
            changed = last_changed or _last_changed(pull, comment)
            body = f"<!-- fightcard version={pull.version} changed={iso(changed)} -->\n\n{words}"
            try:
                self.github.add_comment(pull.number, body)
            except ApiError as error:
                if attempt == _ATTEMPTS or not error.may_pass:
                    raise
                back_off(attempt)
            else:
                return


def _words(comment: Comment) -> str:
    return _NOTE.sub("", comment.body, count=1).strip()


def _last_changed(pull: Pull, comment: Comment | None) -> datetime:
    note = _NOTE.match(comment.body) if comment else None
    if comment and note and note[1] == pull.version and pull.updated_at <= comment.updated_at + STAMP_DELAY:
        return datetime.fromisoformat(note[2])
    return pull.updated_at
