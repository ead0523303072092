"""This module keeps what intake has read, under a ref outside the league's history.

An issue can be deleted with all its answers, so it cannot be the only record of having been read. With this memory a
run also lists only the new issues and the unfinished ones, however many there are and however old they grow.
"""

from __future__ import annotations

from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel, ValidationError

from fightcard.github.branch import Branch

_NAME = "issues"


class Pending(StrEnum):
    """Why an issue that has been read must be looked at again."""

    # A player's hand-in or a host's command may still count, so losing it would matter.
    AT_STAKE = "at-stake"
    # It needs only an answer or closing, or it is a stranger's.
    OWED = "owed"
    # It is the first past its author's daily limit, and they have not been told yet.
    FLOOD = "flood"
    # The league opened it to tell somebody something, which must not be told twice.
    NOTICE = "notice"


class Memory(BaseModel):
    # Every issue up to this number had been read by this time.
    read: int = 0
    read_at: datetime | None = None
    pending: dict[int, Pending] = {}
    # When each account opened its issues of the last day, for the daily limit.
    last_day: dict[str, list[datetime]] = {}

    @classmethod
    def load(cls, branch: Branch) -> Memory:
        """Fetch the memory. Without one, every issue is read again, and its answers show how far it had come."""
        try:
            return cls.model_validate_json(branch.kept(_NAME) or "{}")
        except ValidationError:
            return cls()

    def save(self, branch: Branch) -> None:
        branch.keep(_NAME, self.model_dump_json())
