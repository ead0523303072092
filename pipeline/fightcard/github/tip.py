"""The league as its branch has it while intake changes that, and the receipts in its commits."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime

from fightcard.adapters.git import Repository, decode
from fightcard.gate.pull_request import CommitGate
from fightcard.gate.submission import HandIn
from fightcard.github.api import Pull
from fightcard.github.branch import Branch
from fightcard.records.receipts import Channel, Receipt


class BranchMoved(Exception):
    """Nothing was written, and it must be judged again."""

    def __str__(self) -> str:
        return "the branch moved while intake was writing to it"


class Tip:
    def __init__(self, branch: Branch, now: datetime) -> None:
        self.branch = branch
        self.gate = CommitGate(branch.repository, branch.tip(), now)

    def move_to(self, commit: str, now: datetime | None = None) -> bool:
        """Whether the branch had moved. Each hand-in is judged against what the ones before it left."""
        moved = commit != self.gate.base
        if moved or (now and now != self.gate.now):
            self.gate = CommitGate(self.branch.repository, commit, now or self.gate.now)
        return moved

    def write(self, files: Mapping[str, bytes | None], message: str) -> None:
        """Raises BranchMoved."""
        is_pushed = self.branch.push(self.gate.base, files, message)
        self.move_to(self.branch.tip())
        if not is_pushed:
            raise BranchMoved

    def later_receipt(self, path: str, than: datetime, number: int) -> Receipt | None:
        """That of the file's present version, if it was handed in after this one."""
        repository = self.branch.repository
        log = ("log", "-1", "--first-parent", "--format=%B", self.gate.base, "--", repository.prefix + path)
        receipt = Receipt.read(repository.ask(*log) or "")
        return receipt if receipt and (receipt.last_changed, receipt.number) > (than, number) else None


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
