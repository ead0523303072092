"""Every version that each of a league's files has had, by its place, through renamed tournaments."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from fightcard.adapters.history import Commit
from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.core.times import iso
from fightcard.league.paths import RECORD_KINDS, FileKind, Place, place_of
from fightcard.league.snapshot import FOLDERS

# Two honest machines' clocks may differ by this much.
CLOCK_SKEW = timedelta(minutes=10)
_OF_THE_LEAGUE = (FileKind.LEAGUE, FileKind.ACCOUNTS, FileKind.CHAIN, FileKind.ROUND)


@dataclass(frozen=True, slots=True)
class Step:
    """A commit, or with none the uncommitted work.

    `time` is its date, unless the history shows that it came later: `proof` then says how. With no commit,
    `proof` may say in other words when the step was taken.
    """

    index: int
    time: datetime
    commit: Commit | None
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
    """`data` is None once the file is gone."""

    step: Step
    path: str
    data: bytes | None


@dataclass
class Folder:
    """The history of one tournament."""

    names: list[tuple[Step, str]]
    files: defaultdict[Place, list[Version]] = field(default_factory=lambda: defaultdict(list))

    @property
    def id(self) -> str:
        return self.names[-1][1]

    def versions(self, kind: FileKind, match: MatchId | None = None, name: str = "") -> list[Version]:
        return self.files.get(Place(kind, "", match, name), [])

    def inputs(self) -> dict[Place, bytes]:
        """As they are now."""
        latest = {place: versions[-1].data for place, versions in self.files.items()}
        return {place: data for place, data in latest.items() if data and place.kind not in RECORD_KINDS}


def version_at(versions: list[Version], step: Step) -> Version | None:
    """The file as that step left it, or None if there was none."""
    count = bisect_right(versions, step.index, key=lambda version: version.step.index)
    return versions[count - 1] if count and versions[count - 1].data is not None else None


def audited_place(path: str) -> Place | None:
    """None also for a file in a place where nothing reads it."""
    try:
        return place_of(path) if path.partition("/")[0] in FOLDERS else None
    except Problem:
        return None


Files = dict[Place, Version]


class Archive:
    def __init__(self) -> None:
        self.folders: dict[str, Folder] = {}
        # Tournaments whose id another has since taken.
        self.replaced: list[Folder] = []
        self.league: defaultdict[Place, list[Version]] = defaultdict(list)

    def add(self, step: Step, changes: Mapping[str, bytes | None]) -> None:
        by_tournament: defaultdict[str, Files] = defaultdict(dict)
        # Removals first: a file that is only spelled anew is removed under one name and added under another.
        for path, data in sorted(changes.items(), key=lambda change: change[1] is not None):
            if (place := audited_place(path)) and place.kind in _OF_THE_LEAGUE:
                self.league[place].append(Version(step, path, data))
            elif place:
                by_tournament[place.owner][place._replace(owner="")] = Version(step, path, data)
        for old, new in list(self._renames(by_tournament)):
            if new in self.folders:
                self.replaced.append(self.folders[new])
            self.folders[new] = self.folders.pop(old)
            self.folders[new].names.append((step, new))
            by_tournament[new] = by_tournament.pop(old) | by_tournament[new]
        for name, files in by_tournament.items():
            folder = self.folders.setdefault(name, Folder([(step, name)]))
            for place, version in files.items():
                folder.files[place].append(version)

    def _renames(self, changed: Mapping[str, Files]) -> Iterable[tuple[str, str]]:
        """One tournament goes and another comes in the same step, with at least half of its inputs."""
        settings = {name: files[key] for name, files in changed.items() if (key := Place(FileKind.TOURNAMENT)) in files}
        come = [name for name, version in settings.items() if version.data is not None and not self._exists(name)]
        for old in (name for name, version in settings.items() if version.data is None and self._exists(name)):
            had = self.folders[old].inputs()
            shared = {
                new: sum(had.get(place) == version.data for place, version in changed[new].items()) for new in come
            }
            best = max(come, key=shared.__getitem__, default=None)
            if best and 2 * shared[best] >= len(had):
                come.remove(best)
                yield old, best

    def _exists(self, name: str) -> bool:
        versions = self.folders[name].versions(FileKind.TOURNAMENT) if name in self.folders else []
        return bool(versions) and versions[-1].data is not None
