"""The receipt in each merge's message. It outlasts the run's log, and lets a killed run's work be finished."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from fightcard.adapters.git import Repository, decode
from fightcard.core.times import iso
from fightcard.gate.proposed_merge import HandIn
from fightcard.github.api import Pull

_TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ"
_RECEIPT = re.compile(
    rf"^Pull-request: #(\d{{1,12}})\nAccount: (\S+)\nAccount-id: \d+\nHead: \w+\nLast-changed: ({_TIME})$", re.MULTILINE
)


class Receipt(NamedTuple):
    number: int
    login: str
    last_changed: datetime


def write_receipt(pull: Pull, hand_ins: list[HandIn], last_changed: datetime, now: datetime) -> tuple[str, str]:
    """A commit's title and message. None of it is the player's own wording."""
    lines = [hand_in.describe() for hand_in in hand_ins]
    title = lines[0] if len(lines) == 1 else f"Take {len(lines)} hand-ins from {pull.login}"
    trailers = {
        "Pull-request": f"#{pull.number}",
        "Account": pull.login,
        "Account-id": pull.account_id,
        "Head": pull.head,
        "Last-changed": iso(last_changed),
        "Reviewed": iso(now),
    }
    body = [*([*lines, ""] if len(lines) > 1 else []), *(f"{key}: {value}" for key, value in trailers.items())]
    return f"{title} (#{pull.number})", "\n".join(body)


def read_receipts(repository: Repository, revisions: str) -> list[Receipt]:
    """The newest first."""
    log = repository.run("log", "--first-parent", "-z", "--format=%B", "--grep=^Account-id: ", revisions, "--")
    receipts = []
    for entry in decode(log).split("\0"):
        if found := _RECEIPT.search(entry):
            with suppress(ValueError):
                receipts.append(Receipt(int(found[1]), found[2], datetime.fromisoformat(found[3])))
    return receipts
