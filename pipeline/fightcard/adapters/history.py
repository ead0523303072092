"""The commits that a league was published as, one after another, and what each changed."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from fightcard.adapters.git import Change, Repository, decode
from fightcard.records.receipts import Receipt

_PULL = re.compile(r"Merge (branch '[^']+' of |remote-tracking branch )")
_BY_THE_PIPELINE = re.compile(r"content/(tournaments/[^/]+/results/|accounts\.toml)")
_LAST_SECOND = int(datetime(9999, 1, 1, tzinfo=UTC).timestamp())


@dataclass(slots=True)
class Commit:
    """`changes` are against the commit before it on the published line.

    `date` is the committer's, unless GitHub has said when it was pushed: then the committer's is `claimed`.
    """

    id: str
    parents: list[str]
    date: datetime
    message: str
    changes: list[Change] = field(default_factory=list)
    claimed: datetime | None = None


def published_line(repository: Repository, tip: str) -> list[Commit]:
    """The first parents of `tip`, the oldest first: a merged file arrives with its merge, whatever its own date."""
    commits = _all_commits(repository, tip)
    line = [commits[tip]]
    while parent := _published_parent(repository, line[-1], commits):
        line.append(commits[parent])
    line.reverse()

    pairs = [line[0].id, *(f"{commit.id} {before.id}" for before, commit in pairwise(line))]
    options = ("--stdin", "--root", "-r", "-z", "--raw", "--no-renames", "--no-abbrev")
    fields = iter(decode(repository.run("diff-tree", *options, stdin="\n".join([*pairs, ""]).encode())).split("\0"))
    changes: list[Change] = []
    for item in fields:
        if item.startswith(":"):
            changes.append(repository.change(item, next(fields)))
        elif item:
            changes = commits[item].changes
    return line


def _all_commits(repository: Repository, tip: str) -> dict[str, Commit]:
    log = repository.run("log", "-z", "--no-show-signature", "--encoding=UTF-8", "--format=%H %P%n%ct%n%B", tip, "--")
    commits = {}
    for record in decode(log).split("\0")[:-1]:
        ids, seconds, message = record.split("\n", 2)
        name, *parents = ids.split()
        date = _date(int(seconds) if seconds.isdigit() else 0)
        commits[name] = Commit(name, parents, date, message)
    return commits


def _date(seconds: int) -> datetime:
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=min(seconds, _LAST_SECOND))


def _published_parent(repository: Repository, commit: Commit, commits: dict[str, Commit]) -> str | None:
    """A host's `git pull` puts the published history second. It is known by the pipeline's work in it."""
    if len(commit.parents) == 2 and _PULL.match(commit.message):
        pulled = repository.changes(commit.parents[0], commit.id)
        ends_in_receipt = Receipt.read(commits[commit.parents[1]].message)
        if ends_in_receipt or any(_BY_THE_PIPELINE.match(change.path) for change in pulled):
            return commit.parents[1]
    return commit.parents[0] if commit.parents else None
