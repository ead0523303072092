"""This audit asks GitHub when each commit arrived, and whether each receipt is true."""

from __future__ import annotations

import os
import re
from contextlib import closing, suppress
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from fightcard.adapters.git import Commit, Repository
from fightcard.core.faults import Faults
from fightcard.core.text import first_few, listing, plural
from fightcard.core.times import iso
from fightcard.gate.audit.audit import audit
from fightcard.gate.audit.report import MOST_NAMED, AuditReport, Finding, FindingKind
from fightcard.github.api import ApiError, GitHub, api_url
from fightcard.github.issues import Issues
from fightcard.github.receipt_checks import NEEDS_TOKEN, Receipts
from fightcard.league.model import League
from fightcard.league.snapshot import Snapshot
from fightcard.records.receipts import Receipt

# The workflow's audit asks about edits to this many issues: the doubtful ones first, and then the newest.
_EDITS_ASKED_IN_CI = 300
_MOST_GAPS_ASKED = 20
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


def audit_with_github(
    root: Path, snapshot: Snapshot, league: League, now: datetime, since: str | None, in_ci: bool = False
) -> AuditReport:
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
        most_edits = 0 if not token else _EDITS_ASKED_IN_CI if in_ci else len(line)
        receipts = Receipts(Repository.holding(root), github, report, now, most_edits)
        try:
            receipts.check([(commit, receipt) for commit in line if (receipt := Receipt.read(commit.message))])
            _note_missing(report, github, receipts.opened)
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
    hint = (
        f" To ask more often, or of a private league, {NEEDS_TOKEN}." if not token and 400 < error.status < 500 else ""
    )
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


def _note_missing(report: AuditReport, github: GitHub, opened: dict[int, datetime]) -> None:
    """Note each run of numbers that GitHub gave out and now hides. Intake has told of those that were deleted."""
    gaps = [(before, after) for before, after in pairwise([0, *sorted(opened)]) if after - before > 1]
    for index, (before, after) in enumerate(reversed(gaps)):
        numbers = range(before + 1, after)
        if index < _MOST_GAPS_ASKED and len(numbers) == 1 and any(Issues(github).deleted(numbers, {after})):
            continue
        which = f"#{numbers[0]}" + f" to #{numbers[-1]}" * (len(numbers) > 1)
        when = f"between {iso(opened[before])} and" if before else "before"
        message = (
            f"GitHub shows nothing as {which}, opened {when} {iso(opened[after])}. That may be hidden spam, "
            "a discussion, or an issue that was removed, perhaps unread. No match waits for it"
        )
        report.notes.append(Finding(FindingKind.MISSING_ISSUE, message))
