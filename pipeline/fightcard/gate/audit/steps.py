"""Turning commits into steps, each with the earliest time at which it can have been made."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from datetime import datetime

from fightcard.adapters.git import Repository
from fightcard.adapters.history import Commit
from fightcard.core.faults import Faults
from fightcard.gate.audit.archive import Step, audited_place
from fightcard.league.document import Document
from fightcard.league.model import League
from fightcard.league.paths import FileKind, round_path
from fightcard.league.settings import ChainFile
from fightcard.league.snapshot import Snapshot

Changes = dict[str, bytes | None]


def committed_steps(repository: Repository, line: list[Commit], league: League) -> list[tuple[Step, Changes]]:
    """Whoever commits chooses the date. But no commit comes before its parent, or before a round that it holds."""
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
        step = Step(index, earliest, commit, proof if commit.date < earliest else "")
        steps.append((step, files[index]))
    return steps


def differing_files(steps: list[tuple[Step, Changes]], snapshot: Snapshot) -> Changes:
    """What turns the last step's files into the snapshot's. A Windows checkout's line ends are no difference."""
    old: Mapping[str, bytes | None] = {path: data for _, changes in steps for path, data in changes.items()}
    new = {path: data for path, data in snapshot.files.items() if path in old or _is_audited(path)}
    return {path: new.get(path) for path in old.keys() | new.keys() if _lf(old.get(path)) != _lf(new.get(path))}


def _lf(data: bytes | None) -> bytes | None:
    return data and data.replace(b"\r\n", b"\n")


def _is_audited(path: str) -> bool:
    place = audited_place(path)
    return place is not None and place.kind not in (FileKind.ROUND, FileKind.ACCOUNTS)


def _times_of_real_rounds(league: League, files: list[Changes]) -> Iterator[tuple[str, datetime]]:
    """A private chain whose timing has been edited is no clock."""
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
