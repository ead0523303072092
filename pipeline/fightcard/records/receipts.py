"""The receipt that ends the message of each commit that takes a hand-in.

It outlasts the run's log, lets a killed run's work be finished, and shows that a late merge was of a punctual hand-in.
"""

from __future__ import annotations

import re
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from fightcard.core.times import iso


class Channel(StrEnum):
    """How a hand-in came, as the key of its receipt's first line."""

    PULL_REQUEST = "Pull-request"
    ISSUE = "Issue"

    @property
    def noun(self) -> str:
        return self.lower().replace("-", " ")


_RECEIPT = re.compile(
    rf"^({'|'.join(Channel)}): #([0-9]{{1,12}})\nAccount: (\S+)\nAccount-id: ([0-9]{{1,20}})\nHead: (\w+)\n"
    r"Last-changed: (\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)$",
    re.MULTILINE,
)


class Receipt(NamedTuple):
    channel: Channel
    number: int
    login: str
    account_id: int
    # This is the version that was taken: a pull request's commit, or the digest of an issue's body.
    head: str
    last_changed: datetime

    @classmethod
    def read(cls, message: str) -> Receipt | None:
        """Read the receipt in a commit's message, if it has one.

        Anyone can write such a message, so it is a claim and no proof.
        """
        found = _RECEIPT.search(message)
        if found is None:
            return None
        channel, number, login, account_id, head, last_changed = found.groups()
        try:
            return cls(
                Channel(channel), int(number), login, int(account_id), head, datetime.fromisoformat(last_changed)
            )
        except ValueError:
            return None

    def text(self, reviewed: datetime) -> str:
        return (
            f"{self.channel}: #{self.number}\nAccount: {self.login}\nAccount-id: {self.account_id}\nHead: {self.head}\n"
            f"Last-changed: {iso(self.last_changed)}\nReviewed: {iso(reviewed)}"
        )
