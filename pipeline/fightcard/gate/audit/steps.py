"""A league's history as steps, each with the earliest time at which it can have been made, and the versions of a file.

Values are compared, never bytes, and any old file may be broken.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypeVar

from fightcard.adapters.git import Commit, Repository
from fightcard.core.faults import Faults, Problem, Problems
from fightcard.core.times import iso
from fightcard.league.document import Document
from fightcard.league.model import League
from fightcard.league.paths import FileKind, Place, place_of, round_path
from fightcard.league.settings import ChainFile
from fightcard.league.snapshot import FOLDERS, Snapshot

# Two honest machines' clocks may differ by this much.
CLOCK_SKEW = timedelta(minutes=10)

Value = TypeVar("Value")
Changes = dict[str, bytes | None]


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """A commit, or the uncommitted work.

    `time` is its date, unless the history shows that it came later, and `proof` then says how. Without a commit,
    `proof` may say in other words when the step was taken.
    """

    index: int
    time: datetime
    commit: Commit | None
    changes: Changes
    proof: str = ""

    @property
    def id(self) -> str | None:
        return self.commit.id if self.commit else None

    @property
    def when(self) -> str:
        if self.commit is None:
            return self.proof or "in work that is not committed"
        if self.proof:
            return f"at {iso(self.time)} or later (its commit says {iso(self.commit.date)}, but {self.proof})"
        if claimed := self.commit.claimed:
            contrast = f" (its commit says {iso(claimed)})" if abs(self.time - claimed) > CLOCK_SKEW else ""
            return f"at {iso(self.time)} by GitHub's record{contrast}"
        return f"at {iso(self.time)}"


class Version(NamedTuple):
    """A file's bytes as one step left them. `data` is None once the file is gone."""

    step: Step
    path: str
    data: bytes | None


@dataclass(frozen=True)
class Broken:
    """A placeholder for the value of a file that cannot be read."""

    words: tuple[bytes, ...]


class Edit(NamedTuple):
    """A step that changed a file's value. A value of None means that there was no file."""

    step: Step
    path: str
    before: Any
    after: Any


def version_at(versions: list[Version], index: int) -> Version | None:
    """Return the file as the step with that index left it, or None if there was none."""
    count = bisect_right(versions, index, key=lambda version: version.step.index)
    return versions[count - 1] if count and versions[count - 1].data is not None else None


def value_of(version: Version | None, read: Callable[..., Value], *arguments: object) -> Value | Broken | None:
    if version is None or version.data is None:
        return None
    try:
        return read(Document.read(version.path, version.data), *arguments)
    except (Faults, Problem, Problems):
        return Broken(tuple(version.data.split()))


def edits(versions: list[Version], read: Callable[[Document, Step], object]) -> Iterator[Edit]:
    before = None
    for version in versions:
        after = value_of(version, read, version.step)
        if after != before:
            yield Edit(version.step, version.path, before, after)
        before = after


def audited_place(path: str) -> Place | None:
    """Return what a path means, or None if nothing reads a file there."""
    try:
        return place_of(path) if path.partition("/")[0] in FOLDERS else None
    except Problem:
        return None


def committed_steps(repository: Repository, line: list[Commit], league: League) -> list[Step]:
    """Turn commits into steps.

    Whoever commits chooses the date, but no commit can come before its parent or before a beacon round that it holds.
    """
    audited = {path for commit in line for path, _, _ in commit.changes if _is_audited(path)}
    blobs = repository.read(new.id for commit in line for path, _, new in commit.changes if new and path in audited)
    files = [{path: blobs[new.id] if new else None for path, _, new in one.changes if path in audited} for one in line]
    rounds = dict(_times_of_real_rounds(league, files))
    steps = []
    earliest, proof = line[0].date, ""
    for index, commit in enumerate(line):
        for path, _, new in commit.changes:
            if new and (due := rounds.get(path)) and due > earliest:
                earliest, proof = due, f"the league by then held {path}, which the beacon had not yet made"
        if commit.date >= earliest:
            earliest, proof = commit.date, f"it comes after commit {commit.id[:7]}, which is dated later"
        steps.append(Step(index, earliest, commit, files[index], proof if commit.date < earliest else ""))
    return steps


def uncommitted_step(steps: list[Step], snapshot: Snapshot, now: datetime, when: str = "") -> Step:
    """Return the step that turns the last commit's files into the snapshot's.

    Windows line ends do not count as a change.
    """
    old = {path: data for step in steps for path, data in step.changes.items()}
    new = {path: data for path, data in snapshot.files.items() if path in old or _is_audited(path)}
    changes = {path: new.get(path) for path in sorted({*old, *new}) if _lf(old.get(path)) != _lf(new.get(path))}
    return Step(len(steps), max(now, steps[-1].time), None, changes, when)


def _lf(data: bytes | None) -> bytes | None:
    return data and data.replace(b"\r\n", b"\n")


def _is_audited(path: str) -> bool:
    place = audited_place(path)
    return place is not None and place.kind not in (FileKind.ROUND, FileKind.ACCOUNTS)


def _times_of_real_rounds(league: League, files: list[Changes]) -> Iterator[tuple[str, datetime]]:
    """Yield when each stored round of a real beacon was due. A private chain whose timing was edited proves nothing."""
    chains = {one.chain.name: one.chain for one in league.tournaments.values() if not one.chain.is_practice}
    for name, chain in chains.items():
        path = f"seeds/{name}/beacon.toml"
        timings = {_timing(path, data) for changes in files if (data := changes.get(path))}
        if timings <= {(chain.genesis_time, chain.period), None}:
            yield from ((round_path(name, number), chain.time_of(number)) for of, number in league.rounds if of == name)


def _timing(path: str, data: bytes) -> tuple[int, int] | None:
    try:
        file = Document.read(path, data).model(ChainFile)
    except Faults:
        return None
    return file.genesis_time, file.period
