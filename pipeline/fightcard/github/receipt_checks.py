"""This module checks each receipt in a league's history against GitHub's own records."""

from __future__ import annotations

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from fightcard.adapters.git import Commit, Repository
from fightcard.core.faults import Faults
from fightcard.core.times import iso
from fightcard.gate.audit.report import AuditReport, Finding, FindingKind
from fightcard.gate.audit.steps import audited_place
from fightcard.gate.submission import Account, Author
from fightcard.github import bodies
from fightcard.github.api import GitHub
from fightcard.github.branch import Branch
from fightcard.github.commands import plan_command, says_confirm
from fightcard.github.issues import Issue, Issues, digest
from fightcard.github.pulls import Pull, Pulls
from fightcard.league.load import load_what_is_sound
from fightcard.league.paths import ACCOUNTS_FILE
from fightcard.records.receipts import Channel, Receipt
from fightcard.referee.match import CLOSING_MARGIN

NEEDS_TOKEN = "set GITHUB_TOKEN to any token of yours"
# GitHub stamps a merge, its push and the run that it starts at slightly different times.
_STAMPS = CLOSING_MARGIN
_MERGE_TO_PUSH = timedelta(minutes=10)
_RUNS_ARE_KEPT = timedelta(days=89)


class Receipts:
    """This checks receipts against whole lists, since a season has more receipts than a run may make calls."""

    def __init__(
        self, repository: Repository, github: GitHub, report: AuditReport, now: datetime, most_edits: int
    ) -> None:
        """`most_edits` is how many issues may be fetched through GraphQL, which alone shows edits and needs a token."""
        self.repository, self.github, self.report, self.now = repository, github, report, now
        self._most_edits, self._client = most_edits, Issues(github)
        self._fetched: dict[int, Issue] = {}
        # Each key is a sentence with a {} for the hand-ins, listed under it, of which that could not be checked.
        self.unchecked: defaultdict[str, list[int]] = defaultdict(list)
        self._heads: set[str] = set()
        self._taken: dict[int, Commit] = {}
        self._latest: dict[str, Receipt] = {}

    def check(self, receipts: list[tuple[Commit, Receipt]]) -> None:
        numbers = (receipt.number for _, receipt in receipts if receipt.channel is Channel.PULL_REQUEST)
        heads = {number: self._pulls[number].head for number in numbers if number in self._pulls}
        self._heads = Branch(self.repository).fetch_pulls(heads)
        self._fetch_issues(receipts)
        for commit, receipt in receipts:
            doubts = self._of_pull if receipt.channel is Channel.PULL_REQUEST else self._of_issue
            if earlier := self._taken.get(receipt.number):
                self._refute(commit, receipt, f"commit {earlier.id[:7]} had taken it already")
            elif why := next(doubts(commit, receipt), None):
                self._refute(commit, receipt, why)
            else:
                self._taken[receipt.number] = commit
            self._latest |= {change.path: receipt for change in commit.changes if change.path != ACCOUNTS_FILE}
            self.report.receipts += 1
        for commit, receipt in receipts:
            if self._excuses(commit):
                self._name_rivals(commit, receipt)

    def _refute(self, commit: Commit, receipt: Receipt, why: str) -> None:
        path = next((change.path for change in commit.changes if change.path != ACCOUNTS_FILE), None)
        place = audited_place(path or "")
        tournament, match = (place.owner or None, place.match and str(place.match)) if place else (None, None)
        message = f"a commit claims to take {receipt.channel.noun} #{receipt.number} from {receipt.login}, but {why}"
        self.report.findings.append(Finding(FindingKind.UNPROVEN_RECEIPT, message, tournament, match, path, commit.id))
        self._excuse_nothing(commit)

    def _excuses(self, commit: Commit) -> list[Finding]:
        """Return the notes on late inputs that are punctual only if this commit's receipt is true."""
        return [note for note in self.report.notes if note.commit == commit.id and note.if_unproven]

    def _excuse_nothing(self, commit: Commit) -> None:
        for note in self._excuses(commit):
            self.report.notes.remove(note)
            self.report.findings.append(note.if_unproven or note)

    def _name_rivals(self, commit: Commit, receipt: Receipt) -> None:
        """List the author's later versions, since a host could take the best one after a reveal."""
        others = [(pull.number, pull.account_id, pull.created_at) for pull in self._pulls.values()]
        others += (
            (number, data["user"]["id"], datetime.fromisoformat(data["created_at"]))
            for number, data in self._issues.items()
            if data["user"] and bodies.is_hand_in(data.get("body") or "")
        )
        for number, account_id, opened in others:
            is_passed_over = number > receipt.number and number not in self._taken and opened < commit.date
            if account_id == receipt.account_id and is_passed_over:
                what = f"that {{}} was rightly passed over for its author's #{receipt.number}, taken after the reveal"
                self.unchecked[what].append(number)

    @cached_property
    def _pulls(self) -> dict[int, Pull]:
        listed = self.github.each("pulls?state=all&sort=created&direction=asc&per_page=100")
        return {pull.number: pull for pull in map(Pull.read, listed)}

    def _of_pull(self, commit: Commit, receipt: Receipt) -> Iterator[str]:
        pull = self._pulls.get(receipt.number)
        if pull is None:
            yield "GitHub has no such pull request, or has removed it"
            return
        yield from _of_author(receipt, pull.account_id, pull.login, pull.created_at)
        if pull.merged_at is None:
            yield "it was never merged"
        elif commit.claimed and abs(commit.date - pull.merged_at) > _MERGE_TO_PUSH:
            yield f"it was merged at {iso(pull.merged_at)}, and this was pushed at {iso(commit.date)}"
        if pull.head != receipt.head:
            yield f"its head is {pull.head[:7]}, and not {receipt.head[:7]}"
        if pull.head not in self._heads:
            self.unchecked["the files of {}, which could not be fetched from `origin`"].append(pull.number)
        else:
            differing = {change.path for change in self.repository.changes(commit.id, pull.head)}
            yield from (f"it does not hold this {one.path}" for one in commit.changes if one.path in differing)
        if not self._excuses(commit):
            return  # it was merged in time, whenever it was made
        # If only its first run had expired, a later one would seem to date the commit.
        is_recent = self.now - pull.created_at < _RUNS_ARE_KEPT
        record = Pulls(self.github).events(pull, trusts_notes=False) if is_recent else None
        if record is None:
            self.unchecked["when {} got its last commit: GitHub keeps no run of the check on it"].append(pull.number)
        for change in record or ():
            if change.what == "pushed" and change.at > receipt.last_changed + _STAMPS:
                yield f"its last commit came at {iso(change.at)}, and not by {iso(receipt.last_changed)}"

    @cached_property
    def _everything(self) -> list[dict[str, Any]]:
        return list(self.github.each("issues?state=all&sort=created&direction=asc&per_page=100"))

    @cached_property
    def _issues(self) -> dict[int, dict[str, Any]]:
        return {data["number"]: data for data in self._everything if not data.get("pull_request")}

    @property
    def opened(self) -> dict[int, datetime]:
        """Return when each issue and pull request that GitHub shows was opened."""
        return {data["number"]: datetime.fromisoformat(data["created_at"]) for data in self._everything}

    def _fetch_issues(self, receipts: list[tuple[Commit, Receipt]]) -> None:
        excusing = {note.commit for note in self.report.notes if note.if_unproven}
        doubts = {
            receipt.number: commit.id in excusing or digest(data.get("body") or "") != receipt.head
            for commit, receipt in receipts
            if receipt.channel is Channel.ISSUE and (data := self._issues.get(receipt.number))
        }
        wanted = sorted(doubts, key=lambda number: (doubts[number], number), reverse=True)
        self._fetched = self._client.by_number(wanted[: self._most_edits])

    def _of_issue(self, commit: Commit, receipt: Receipt) -> Iterator[str]:
        number = receipt.number
        if (data := self._issues.get(number)) is None:
            is_gone = any(self._client.deleted(range(number, number + 1), set()))
            yield "it has been deleted or moved" if is_gone else "GitHub shows no such issue"
            return
        user, body = data["user"] or {"id": 0, "login": "a deleted account"}, data.get("body") or ""
        yield from _of_author(receipt, user["id"], user["login"], datetime.fromisoformat(data["created_at"]))
        issue = self._fetched.get(number)
        if issue is None:
            how = "`fightcard audit --github` asks about them all" if self._most_edits else NEEDS_TOKEN
            self.unchecked[f"whether anyone has edited {{}}: {how}"].append(number)
        elif issue.is_edited:
            edit = self._client.first_edit(issue)
            if edit.original is None:
                if commit.claimed and edit.at <= commit.date:
                    yield f"{edit.login} had edited it by then, and its first text is gone"
                what = f"the text of {{}}, which {edit.login} has edited, and whose first version is gone"
                self.unchecked[what].append(number)
                return
            body = edit.original
        if digest(body) != receipt.head and not (issue and issue.is_edited and bodies.is_hand_in(body)):
            if issue:
                yield "that is not the text that it was opened with"
            self.unchecked["the text of {}, which is not now what was taken"].append(number)
        elif not bodies.is_command(body):
            yield from self._of_hand_in(commit, receipt, body)
        elif self._excuses(commit) and not self._is_commanded(commit, receipt, body):
            self._excuse_nothing(commit)

    def _is_commanded(self, commit: Commit, receipt: Receipt, body: str) -> bool:
        """Say whether a host's command, planned again for the receipt's time, gives what the commit holds."""
        snapshot = self.repository.snapshot(commit.parents[0])
        league = load_what_is_sound(snapshot)[0]
        try:
            plan, again = (plan_command(body, snapshot, receipt.last_changed) for _ in range(2))
        except Faults:
            return False
        if not Account.of(Author(receipt.login, receipt.account_id), league).is_host:
            return False
        if plan.needs_confirming and (issue := self._fetched.get(receipt.number)):
            self._client.read_comments(issue)
            confirms = (one for one in issue.comments if says_confirm(one) and Account.of(one.author, league).is_host)
            if all(one.created_at != receipt.last_changed for one in confirms):
                return False
        elif plan.needs_confirming:
            self.unchecked[f"when {{}} was confirmed: {NEEDS_TOKEN}"].append(receipt.number)
        for path, _, new in (change for change in commit.changes if change.path != ACCOUNTS_FILE):
            data = self.repository.read([new.id])[new.id] if new else None
            if plan.changes.get(path) != again.changes.get(path):
                self.unchecked["what {} sealed or drew, which differs on every try"].append(receipt.number)
            elif path not in plan.changes or _meaning(plan.changes[path]) != _meaning(data):
                return False
        return True

    def _of_hand_in(self, commit: Commit, receipt: Receipt, body: str) -> Iterator[str]:
        try:
            place, data = bodies.read_hand_in(body)
        except Faults:
            yield "it holds no hand-in"
            return
        for path, _, new in (change for change in commit.changes if change.path != ACCOUNTS_FILE):
            if not new or path.lower() != place.path().lower() or self.repository.read([new.id])[new.id] != data:
                yield f"it does not hold this {path}"
            if (other := self._latest.get(path)) and other.last_changed > receipt.last_changed:
                yield f"#{other.number} came after it, and had replaced it"


def _of_author(receipt: Receipt, account_id: int, login: str, opened: datetime) -> Iterator[str]:
    """Yield doubts about the author and the time. Accounts are compared by id, as a login can change."""
    if account_id != receipt.account_id:
        yield f"GitHub says that it is from {login}"
    if opened > receipt.last_changed:
        yield f"it was opened at {iso(opened)}, and not by {iso(receipt.last_changed)}"


def _meaning(data: bytes | None) -> object:
    """Return a TOML file's values, since a later release may lay the same ones out differently."""
    with suppress(ValueError):
        return data and tomllib.loads(data.decode())
    return data
