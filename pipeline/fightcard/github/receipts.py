"""Writing the message of a commit that takes a hand-in, and finding such commits again."""

from __future__ import annotations

from datetime import datetime

from fightcard.adapters.git import Repository, decode
from fightcard.gate.submission import HandIn
from fightcard.github.api import Pull
from fightcard.records.receipts import Channel, Receipt


def write_receipt(pull: Pull, hand_ins: list[HandIn], last_changed: datetime, now: datetime) -> tuple[str, str]:
    """A commit's title and message. None of it is the player's own wording."""
    lines = [hand_in.describe() for hand_in in hand_ins]
    title = lines[0] if len(lines) == 1 else f"Take {len(lines)} hand-ins from {pull.login}"
    receipt = Receipt(Channel.PULL_REQUEST, pull.number, pull.login, pull.account_id, pull.head, last_changed)
    body = [*([*lines, ""] if len(lines) > 1 else []), receipt.text(now)]
    return f"{title} (#{pull.number})", "\n".join(body)


def read_receipts(repository: Repository, revisions: str) -> list[Receipt]:
    """The newest first."""
    log = repository.run("log", "--first-parent", "-z", "--format=%B", "--grep=^Account-id: ", revisions, "--")
    return [receipt for message in decode(log).split("\0") if (receipt := Receipt.read(message))]
