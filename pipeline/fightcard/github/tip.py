"""The league as its branch has it, while intake changes that."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime

from fightcard.gate.pull_request import CommitGate
from fightcard.github.branch import Branch
from fightcard.records.receipts import Receipt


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
