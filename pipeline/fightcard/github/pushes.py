"""GitHub's own record of pushes, which dates each commit by a clock that the host cannot set."""

from __future__ import annotations

from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import quote

from fightcard.adapters.history import Commit
from fightcard.core.text import plural
from fightcard.core.times import iso
from fightcard.gate.audit.report import AuditReport, Finding, FindingKind
from fightcard.github.api import GitHub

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


def read_pushes(github: GitHub, branch: str) -> list[Push]:
    """The oldest first."""
    listed = github.each(f"activity?ref={quote(f'refs/heads/{branch}')}&direction=desc&per_page=100")
    return list(map(Push.read, listed))[::-1]


def date_commits(line: list[Commit], pushes: list[Push]) -> None:
    """Each takes the time of the push that first published it. One from before the record keeps its own date."""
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


def report_on_pushes(report: AuditReport, line: list[Commit], pushes: list[Push], branch: str) -> None:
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
