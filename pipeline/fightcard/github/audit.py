"""This audit asks GitHub when each commit arrived, and whether each receipt is true."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from fightcard.adapters.git import Commit, Repository
from fightcard.core.faults import Faults
from fightcard.core.text import first_few, listing, plural
from fightcard.core.times import iso
from fightcard.gate.audit.audit import audit
from fightcard.gate.audit.report import MOST_NAMED, AuditReport, Finding, FindingKind
from fightcard.gate.audit.steps import audited_place
from fightcard.github import bodies
from fightcard.github.api import ApiError, GitHub, api_url
from fightcard.github.branch import Branch
from fightcard.github.issues import Issue, Issues, digest
from fightcard.github.pulls import Pull, Pulls
from fightcard.league.model import League
from fightcard.league.paths import ACCOUNTS_FILE
from fightcard.league.snapshot import Snapshot
from fightcard.records.receipts import Channel, Receipt
from fightcard.referee.match import CLOSING_MARGIN

# GitHub stamps a merge, its push and the run that it starts at slightly different times.
_STAMPS = CLOSING_MARGIN
_MERGE_TO_PUSH = timedelta(minutes=10)
_TOKEN = "set GITHUB_TOKEN to any token of yours"
_REWRITES = {"force_push": "force-pushed", "branch_deletion": "deleted"}


class Push(NamedTuple):
    at: datetime
    kind: str
    login: str
    before: str
    after: str

    @classmethod
    def read(cls, data: dict[str, Any]) -> Push:
        login = (data["actor"] or {}).get("login") or "a deleted account"
        at = datetime.fromisoformat(data["timestamp"])
        return cls(at, data["activity_type"], login, data["before"], data["after"])


def audit_with_github(root: Path, snapshot: Snapshot, league: League, now: datetime, since: str | None) -> AuditReport:
    """Audit the league against GitHub's records. Raises Faults if its repository is not known."""
    token, branch = os.environ.get("GITHUB_TOKEN", "").strip(), league.settings.branch
    line: list[Commit] = []

    def date(commits: list[Commit]) -> None:
        line.extend(commits)
        _date_commits(line, pushes)

    with closing(GitHub(api_url(), _repository_name(root, league), token, patience=0)) as github:
        try:
            listed = github.each(f"activity?ref={quote(f'refs/heads/{branch}')}&direction=desc&per_page=100")
            pushes = list(map(Push.read, listed))[::-1]
        except ApiError as error:
            report = audit(root, snapshot, league, now, since)
            report.gaps.append(_failure("No date or receipt was", github, error, token))
            return report
        report = audit(root, snapshot, league, now, since, date)
        if not line:
            return report
        report.github = github.repository
        _report_on_pushes(report, line, pushes, branch)
        receipts = _Receipts(Repository.holding(root), github, report, may_query=bool(token))
        try:
            receipts.check([(commit, receipt) for commit in line if (receipt := Receipt.read(commit.message))])
        except ApiError as error:
            report.gaps.append(_failure("Not every receipt was", github, error, token))
    for what, numbers in receipts.unchecked.items():
        names = first_few([f"#{number}" for number in numbers], MOST_NAMED)
        report.unchecked.append(what.format(listing(names)))
    return report


def _repository_name(root: Path, league: League) -> str:
    """Find the repository. The clone's origin outranks league.toml, which the host writes."""
    origin = ""
    with suppress(Faults):
        origin = Repository.holding(root).ask("config", "remote.origin.url") or ""
    cloned = re.fullmatch(r"(?:.*[/@])github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?", origin)
    if name := os.environ.get("GITHUB_REPOSITORY") or (cloned and cloned[1]) or league.settings.repository:
        return name
    remedy = "run this in a clone from GitHub, or set GITHUB_REPOSITORY to OWNER/NAME"
    raise Faults.one("", "it is not known where on GitHub this league is", remedy)


def _failure(what: str, github: GitHub, error: ApiError, token: str) -> str:
    hint = f" To ask more often, or of a private league, {_TOKEN}." if not token and 400 < error.status < 500 else ""
    return f"{what} checked against {github.repository}. {error}.{hint}"


def _date_commits(line: list[Commit], pushes: list[Push]) -> None:
    """Date each commit by the push that first published it. One older than GitHub's record keeps its own date."""
    place = {commit.id: index for index, commit in enumerate(line)}
    dated = 0
    for number, push in enumerate(pushes):
        if push.after not in place:
            continue
        if push.before in place and not number:
            dated = place[push.before] + 1
        for commit in line[dated : place[push.after] + 1]:
            commit.claimed, commit.date = commit.date, push.at
        dated = max(dated, place[push.after] + 1)


def _report_on_pushes(report: AuditReport, line: list[Commit], pushes: list[Push], branch: str) -> None:
    for push in (push for push in pushes if push.kind in _REWRITES):
        message = (
            f"{push.login} {_REWRITES[push.kind]} {branch} at {iso(push.at)}, when it stood at {push.before[:7]}. "
            "In a clone that has that commit, `audit --since` it shows what was lost"
        )
        report.findings.append(Finding(FindingKind.FORCE_PUSH, message, commit=push.before))
    undated = [commit for commit in line if commit.claimed is None]
    report.dated_by_github = len(line) - len(undated)
    if not report.dated_by_github:
        report.gaps.append(f"GitHub has no record that any of these commits was pushed to {branch}.")
    elif undated:
        report.unchecked.append(
            f"when {plural(len(undated), 'commit')} from {undated[0].id[:7]} on reached GitHub, which has no record "
            "of it: too old, too new, or never pushed. Their own dates were used"
        )
    if report.dated_by_github and all(commit.id != pushes[-1].after for commit in line):
        report.unchecked.append(f"the last push to {branch}, which this clone lacks: run `git pull`")


class _Receipts:
    """This checks receipts against whole lists, since a season has more receipts than a run may make calls."""

    def __init__(self, repository: Repository, github: GitHub, report: AuditReport, may_query: bool) -> None:
        self.repository, self.github, self.report, self.may_query = repository, github, report, may_query
        # Each key is a sentence with a {} for the hand-ins, listed under it, of which that could not be checked.
        self.unchecked: defaultdict[str, list[int]] = defaultdict(list)
        self._heads: set[str] = set()
        self._taken: dict[int, Commit] = {}
        self._latest: dict[str, Receipt] = {}

    def check(self, receipts: list[tuple[Commit, Receipt]]) -> None:
        numbers = (receipt.number for _, receipt in receipts if receipt.channel is Channel.PULL_REQUEST)
        heads = {number: self._pulls[number].head for number in numbers if number in self._pulls}
        self._heads = Branch(self.repository).fetch_pulls(heads)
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
        record = Pulls(self.github).events(pull)
        if record is None:
            self.unchecked["when {} got its last commit: GitHub keeps no run of the check on it"].append(pull.number)
        for change in record or ():
            if change.what == "pushed" and change.at > receipt.last_changed + _STAMPS:
                yield f"its last commit came at {iso(change.at)}, and not by {iso(receipt.last_changed)}"

    @cached_property
    def _issues(self) -> dict[int, dict[str, Any]]:
        listed = self.github.each("issues?state=all&sort=created&direction=asc&per_page=100")
        return {data["number"]: data for data in listed if not data.get("pull_request")}

    @cached_property
    def _edited(self) -> dict[int, Issue]:
        """Return the edited issues. Only GraphQL shows edits, and it needs a token."""
        first = datetime.fromisoformat(min(data["created_at"] for data in self._issues.values()))
        listed = Issues(self.github).since(first) if self.may_query else None
        self.may_query = listed is not None
        return {issue.number: issue for issue in listed or () if issue.is_edited}

    def _of_issue(self, commit: Commit, receipt: Receipt) -> Iterator[str]:
        number = receipt.number
        if (data := self._issues.get(number)) is None:
            is_gone = any(Issues(self.github).deleted(range(number, number + 1), set()))
            yield "it has been deleted or moved" if is_gone else "GitHub shows no such issue"
            return
        user, body = data["user"] or {"id": 0, "login": "a deleted account"}, data.get("body") or ""
        yield from _of_author(receipt, user["id"], user["login"], datetime.fromisoformat(data["created_at"]))
        if edited := self._edited.get(number):
            edit = Issues(self.github).first_edit(edited)
            if edit.original is None:
                if commit.claimed and edit.at <= commit.date:
                    yield f"{edit.login} had edited it by then, and its first text is gone"
                what = f"the text of {{}}, which {edit.login} has edited, and whose first version is gone"
                self.unchecked[what].append(number)
                return
            body = edit.original
        elif not self.may_query:
            self.unchecked[f"whether anyone has edited {{}}: {_TOKEN}"].append(number)
        if digest(body) != receipt.head and not (edited and bodies.is_hand_in(body)):
            if self.may_query:
                yield "that is not the text that it was opened with"
            self.unchecked["the text of {}, which is not now what was taken"].append(number)
        elif bodies.is_command(body):
            self._excuse_nothing(commit)  # a command counts from when it is carried out
        else:
            yield from self._of_hand_in(commit, receipt, body)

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
