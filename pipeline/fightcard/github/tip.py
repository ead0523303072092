"""This module follows the league's branch while intake changes it: its files, receipts and accounts."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from fightcard.adapters.git import decode
from fightcard.core.faults import Faults
from fightcard.core.text import listing
from fightcard.gate.pull_request import CommitGate
from fightcard.github.api import ATTEMPTS
from fightcard.github.branch import Branch
from fightcard.github.issues import Issue, digest
from fightcard.github.pulls import Pulls
from fightcard.league.document import Document
from fightcard.league.paths import ACCOUNTS_FILE, Place, filed_path
from fightcard.league.writing import to_toml
from fightcard.records.receipts import Channel, Receipt

_ACCOUNTS = "Written by `fightcard intake`: GitHub's numeric id for each login. The id is trusted over the login."


class BranchMoved(Exception):
    """The branch moved, so nothing was written, and the hand-in must be judged again."""

    def __str__(self) -> str:
        return "the branch moved while intake was writing to it"


class Tip:
    def __init__(self, branch: Branch, now: datetime) -> None:
        self.branch, self.repository = branch, branch.repository
        self.gate = CommitGate(self.repository, branch.tip(), now)

    def refresh(self, now: datetime | None = None) -> bool:
        """Fetch the branch, and return whether it moved. Each hand-in is judged against what earlier ones left."""
        commit = self.branch.tip()
        moved = commit != self.gate.base
        if moved or (now and now != self.gate.now):
            self.gate = CommitGate(self.repository, commit, now or self.gate.now)
        return moved

    def write(self, files: Mapping[str, bytes | None], message: str) -> None:
        """Commit and push these files. Raises BranchMoved."""
        is_pushed = self.branch.push(self.gate.base, files, message)
        self.refresh()
        if not is_pushed:
            raise BranchMoved

    def write_for(self, issue: Issue, files: Mapping[str, bytes | None], title: str, dated: datetime) -> None:
        """Commit files with an issue's receipt. `title` must hold none of the author's words. Raises BranchMoved."""
        login, account_id = issue.author.login, issue.author.id or 0
        receipt = Receipt(Channel.ISSUE, issue.number, login, account_id, digest(issue.body), dated)
        accounts = {} if login in self.gate.league.accounts else self._accounts_with({login: account_id})
        self.write({**accounts, **files}, f"{title} (#{issue.number})\n\n{receipt.text(self.gate.now)}")

    def awaits_draw(self, place: Place) -> bool:
        """Say whether a file is for a match of a tournament whose draw is not written yet."""
        tournament = self.gate.league.tournaments.get(place.owner)
        return bool(place.match and tournament and not tournament.stored_draw)

    def receipts(self, after: str | None = None) -> list[Receipt]:
        """List the receipts in the branch's history, the newest first."""
        commits = f"{after}..{self.gate.base}" if after else self.gate.base
        log = self.repository.run("log", "--first-parent", "-z", "--format=%B", "--grep=^Account-id: ", commits, "--")
        return [receipt for message in decode(log).split("\0") if (receipt := Receipt.read(message))]

    def last_receipt(self, *paths: str) -> Receipt | None:
        """Return the receipt of the last commit, or of the last one that changed these files."""
        return Receipt.read(self._last_commit("%B", *paths))

    def later_receipt(self, path: str, than: datetime, number: int) -> Receipt | None:
        """Return the receipt of the file's present version, if that was handed in after this hand-in."""
        receipt = self.last_receipt(path)
        return receipt if receipt and (receipt.last_changed, receipt.number) > (than, number) else None

    def _last_commit(self, part: str, *paths: str) -> str:
        in_repository = (self.repository.prefix + path for path in paths)
        log = ("log", "-1", "--first-parent", "--no-show-signature", f"--format={part}", self.gate.base)
        return self.repository.ask(*log, "--", *in_repository) or ""

    def record_accounts(self, pulls: Pulls) -> None:
        """Record the ids of those whose pull requests were merged. It reads receipts, so it finishes a killed run."""
        for _ in range(ATTEMPTS):
            path = filed_path(self.gate.snapshot.files, ACCOUNTS_FILE)
            receipts = self.receipts(after=self._last_commit("%H", path))
            if receipts and (faults := [fault for fault in self.gate.load_faults if fault.path == path]):
                raise Faults(faults)
            new: dict[str, int] = {}
            for receipt in reversed(receipts):
                if receipt.login not in self.gate.league.accounts and receipt.login not in new:
                    # A commit's message is anyone's to write, so GitHub is asked.
                    pull = pulls.find(receipt.number)
                    if pull and pull.merged_at and pull.login == receipt.login:
                        new[pull.login] = pull.account_id
            with suppress(BranchMoved):
                if new:
                    self.write(self._accounts_with(new), f"Record the account of {listing(new)}")
                return
        raise Faults.one(ACCOUNTS_FILE, "the branch kept moving, so this could not be written", "run intake again")

    def _accounts_with(self, new: dict[str, int]) -> dict[str, bytes]:
        """Return the accounts file with new lines appended, so that the host's own comments stay."""
        files = self.gate.snapshot.files
        path = filed_path(files, ACCOUNTS_FILE)
        text = Document.read(path, files.get(path, b"")).text.rstrip() or f"# {_ACCOUNTS}"
        return {path: f"{text}\n{to_toml(new)}".encode()}
