"""What a tournament's files meant at each step. Values are compared, never bytes, and any old file may be broken."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from fightcard.beacon.chain import BUILT_IN_CHAINS, Chain
from fightcard.core.faults import Faults, Problem, Problems
from fightcard.core.schema import plain_key
from fightcard.core.times import parse_zone
from fightcard.gate.audit.archive import Archive, Folder, Step, Version, version_at
from fightcard.league.config import Config
from fightcard.league.document import Document
from fightcard.league.paths import FileKind, Place
from fightcard.league.settings import ChainFile

Value = TypeVar("Value")


@dataclass(frozen=True)
class Broken:
    """Stands for the value of a file that cannot be read."""

    words: tuple[bytes, ...]


class Edit(NamedTuple):
    """A step that changed a value. None means no file."""

    step: Step
    path: str
    before: Any
    after: Any


class Setting(NamedTuple):
    """All that the host had set for a tournament, from `step` on. `chain` is None for an unknown beacon."""

    step: Step
    path: str
    id: str
    config: Config
    chain: Chain | None
    zone: str

    @property
    def is_practice(self) -> bool:
        return self.chain is not None and self.chain.is_practice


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


def zones(archive: Archive) -> list[tuple[Step, str]]:
    """Each time zone that the league has had. It gives a meaning to every time that is written without an offset."""

    def read(document: Document, _: Step) -> str:
        table = {plain_key(key): value for key, value in document.table.items()}
        return parse_zone(str(table.get("timezone", "UTC")))

    return [
        (edit.step, edit.after)
        for edit in edits(archive.league[Place(FileKind.LEAGUE)], read)
        if type(edit.after) is str
    ]


class Past:
    """One tournament's files, read as they were meant at the time."""

    def __init__(self, archive: Archive, folder: Folder, zones: list[tuple[Step, str]]) -> None:
        self.folder = folder
        self._archive = archive
        self._zones = zones
        self.settings = list(self._settings())

    def zone_at(self, step: Step) -> str:
        return _latest(self._zones, step) or "UTC"

    def setting_at(self, step: Step) -> Setting | None:
        """The last that could be read by then, or else the first that ever could."""
        found = _latest([(setting.step, setting) for setting in self.settings], step)
        return found or next(iter(self.settings), None)

    def was_practice(self, step: Step) -> bool:
        return (setting := self.setting_at(step)) is not None and setting.is_practice

    def with_zone_changes(self, versions: list[Version]) -> list[Version]:
        """A file with times in it is read again whenever the league's time zone changes."""
        return _sampled(versions, [step for step, _ in self._zones])

    def _settings(self) -> Iterator[Setting]:
        chains = (versions for place, versions in self._archive.league.items() if place.kind is FileKind.CHAIN)
        also = [version.step for versions in chains for version in versions]
        for version in _sampled(self.with_zone_changes(self.folder.versions(FileKind.TOURNAMENT)), also):
            step, zone = version.step, self.zone_at(version.step)
            with suppress(Faults):
                config = Document.read(version.path, version.data or b"").model(Config, zone)
                name = _latest(self.folder.names, step) or self.folder.id
                yield Setting(step, version.path, name, config, self._chain(config.beacon, step), zone)

    def _chain(self, name: str, step: Step) -> Chain | None:
        if built_in := BUILT_IN_CHAINS.get(name):
            return built_in
        version = version_at(self._archive.league.get(Place(FileKind.CHAIN, name), []), step)
        file = value_of(version, lambda document: document.model(ChainFile))
        return file.chain(name) if isinstance(file, ChainFile) else None


def _latest(timeline: list[tuple[Step, Value]], step: Step) -> Value | None:
    count = bisect_right(timeline, step.index, key=lambda item: item[0].index)
    return timeline[count - 1][1] if count else None


def _sampled(versions: list[Version], steps: list[Step]) -> list[Version]:
    """With the file repeated, as it then was, at each of `steps`."""
    again = (version._replace(step=step) for step in steps if (version := version_at(versions, step)))
    by_index = {version.step.index: version for version in (*again, *versions)}
    return [by_index[index] for index in sorted(by_index)]
