"""Each tournament's past: what its files meant at every step, and the moments after which they must not change."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, TypeGuard

from fightcard.beacon.chain import BUILT_IN_CHAINS, Chain
from fightcard.core.ids import MatchId
from fightcard.core.times import NEVER, is_never
from fightcard.gate.audit.report import DRAW, Finding, FindingKind
from fightcard.gate.audit.steps import Broken, Edit, Step, Version, audited_place, edits, value_of, version_at
from fightcard.league.config import Config
from fightcard.league.document import Document
from fightcard.league.paths import RECORD_KINDS, FileKind, Place
from fightcard.league.settings import ChainFile, stated_zone
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState

_SETTINGS = Place(FileKind.TOURNAMENT)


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


@dataclass(frozen=True, slots=True)
class Occasion:
    """A match, or the draw if `id` is None. `match` is None where today's files no longer lead to it."""

    id: MatchId | None
    reveal: datetime
    fighters: tuple[str, ...]
    # This is the step that first wrote the result or the turn.
    written: Step | None
    match: Match | None = None
    # This is the position of the match's deadline in the schedule.
    session: int | None = None
    turn: int = 1
    # These are a match's turns from the second on. Each has a reveal of its own.
    later: tuple[Occasion, ...] = ()

    @property
    def name(self) -> str:
        return str(self.id or DRAW)

    @property
    def moment(self) -> str:
        if is_never(self.reveal):
            return "its result" if self.id else "the draw"
        if self.turn > 1:
            return f"the reveal of turn {self.turn}"
        return "the reveal" if self.id else "the draw was due"

    def is_past(self, step: Step) -> bool:
        """Tell whether a step came after the reveal. One that follows the result did, whatever its date."""
        return step.time >= self.reveal or self.is_resolved(step)

    def is_resolved(self, step: Step) -> bool:
        return self.written is not None and step.index > self.written.index


@dataclass
class Past:
    """One tournament's files, through any change of its id, read as they were meant at the time."""

    id: str
    # This step added the tournament. The history cannot show when anything in it was made.
    first: Step
    # These hold every version of the league's files and of the tournament's own, keyed by places without an owner.
    league_files: Mapping[Place, list[Version]]
    files: dict[Place, list[Version]] = field(default_factory=dict)
    # This is the tournament as today's files have it, if it still exists and they can be read.
    state: TournamentState | None = None

    def versions(self, kind: FileKind, match: MatchId | None = None, name: str = "") -> list[Version]:
        return self.files.get(Place(kind, "", match, name), [])

    def of_kind(self, kind: FileKind) -> dict[Place, list[Version]]:
        return {place: versions for place, versions in self.files.items() if place.kind is kind}

    @property
    def exists(self) -> bool:
        return _SETTINGS in self.files and self.files[_SETTINGS][-1].data is not None

    @property
    def was_only_live(self) -> bool:
        return bool(self.settings) and all(setting.config.is_live for setting in self.settings)

    @property
    def came_to_nothing(self) -> bool:
        """Tell whether it has been removed, and never had a result."""
        return not (self.exists or self.of_kind(FileKind.RESULT) or self.of_kind(FileKind.TURN))

    def finding(
        self, kind: FindingKind, message: str, match: str | None, edit: Edit | Setting, restored: bool = False
    ) -> Finding:
        if restored:
            is_record = kind.endswith(("-result", "-ruling"))
            message += "; it has since been restored" if is_record else "; that has since been undone"
        return Finding(kind, message, self.id, match, edit.path, edit.step.id, restored)

    @cached_property
    def _zones(self) -> list[Edit]:
        """Return each time zone that the league has had. The zone gives a meaning to every time that has no offset."""
        history = edits(self.league_files.get(Place(FileKind.LEAGUE), []), lambda document, _: stated_zone(document))
        return [edit for edit in history if isinstance(edit.after, str)]

    @cached_property
    def _own_zones(self) -> list[Edit]:
        """Return each time zone that the tournament has had of its own. None stands for the league's."""

        def read(document: Document, _: Step) -> str | None:
            return stated_zone(document) if "timezone" in document.plain_table else None

        return [edit for edit in edits(self.versions(FileKind.TOURNAMENT), read) if not isinstance(edit.after, Broken)]

    def zone_at(self, step: Step) -> str:
        own, leagues = (
            next((edit.after for edit in reversed(zones) if edit.step.index <= step.index), None)
            for zones in (self._own_zones, self._zones)
        )
        return own or leagues or "UTC"

    def with_zone_changes(self, versions: list[Version]) -> list[Version]:
        """Repeat a file's version at each change of time zone, since its times must then be read again."""
        return _sampled(versions, [edit.step for edit in (*self._zones, *self._own_zones)])

    @cached_property
    def settings(self) -> list[Setting]:
        """Return each readable version of the tournament's settings, in order."""
        chains = (versions for place, versions in self.league_files.items() if place.kind is FileKind.CHAIN)
        also = [version.step for versions in chains for version in versions]
        found = []
        for version in _sampled(self.with_zone_changes(self.versions(FileKind.TOURNAMENT)), also):
            step, zone, place = version.step, self.zone_at(version.step), audited_place(version.path)
            if place and isinstance(config := value_of(version, Document.model, Config, zone), Config):
                found.append(Setting(step, version.path, place.owner, config, self._chain(config.beacon, step), zone))
        return found

    def _chain(self, name: str, step: Step) -> Chain | None:
        if built_in := BUILT_IN_CHAINS.get(name):
            return built_in
        version = version_at(self.league_files.get(Place(FileKind.CHAIN, name), []), step.index)
        file = value_of(version, Document.model, ChainFile)
        return file.chain(name) if isinstance(file, ChainFile) else None

    def setting_at(self, step: Step) -> Setting | None:
        """Return the last settings that could be read by this step, or else the first that ever could."""
        count = bisect_right(self.settings, step.index, key=lambda setting: setting.step.index)
        return self.settings[max(count - 1, 0)] if self.settings else None

    def was_practice(self, step: Step) -> bool:
        return (setting := self.setting_at(step)) is not None and setting.is_practice

    def written(self, match: MatchId | None, turn: int = 1) -> Step | None:
        """Return the step that first recorded this turn of a match, or the draw if `match` is None."""
        versions = self.files.get(Place(FileKind.TURN, match=match, turn=turn))
        versions = versions or self.versions(FileKind.RESULT if match else FileKind.DRAW, match)
        return versions[0].step if versions else None


def pasts(steps: list[Step], states: Mapping[str, TournamentState]) -> list[Past]:
    """Return the past of every tournament that the league has had. Those whose id was later reused come first."""
    league_files: dict[Place, list[Version]] = {}
    by_id: dict[str, Past] = {}
    replaced: list[Past] = []
    for step in steps:
        changed: defaultdict[str, dict[Place, Version]] = defaultdict(dict)
        # Removals come first, since a file that is only respelled is removed under one name and added under another.
        for path, data in sorted(step.changes.items(), key=lambda change: change[1] is not None):
            if (place := audited_place(path)) and place.kind in (FileKind.LEAGUE, FileKind.CHAIN):
                league_files.setdefault(place, []).append(Version(step, path, data))
            elif place:
                changed[place.owner][place._replace(owner="")] = Version(step, path, data)
        for old, new in list(_renames(by_id, changed)):
            if new in by_id:
                replaced.append(by_id[new])
            by_id[new] = replace(by_id.pop(old), id=new)
            changed[new] = changed.pop(old) | changed[new]
        for name, files in changed.items():
            if _SETTINGS in files and name in by_id and _SETTINGS in by_id[name].files and by_id[name].came_to_nothing:
                replaced.append(by_id.pop(name))
            past = by_id.setdefault(name, Past(name, step, league_files))
            for place, version in files.items():
                past.files.setdefault(place, []).append(version)
    return [*replaced, *(replace(past, state=states.get(past.id) if past.exists else None) for past in by_id.values())]


def _renames(by_id: Mapping[str, Past], changed: Mapping[str, dict[Place, Version]]) -> Iterator[tuple[str, str]]:
    """Find renamed tournaments: one goes and another comes in the same step, with at least half of its inputs."""
    existed = {name for name in changed if name in by_id and by_id[name].exists}
    settings = {name: files[_SETTINGS].data for name, files in changed.items() if _SETTINGS in files}
    come = [name for name, data in settings.items() if data is not None and name not in existed]
    for old in (name for name, data in settings.items() if data is None and name in existed):
        latest = {place: versions[-1].data for place, versions in by_id[old].files.items()}
        had = {place: data for place, data in latest.items() if data and place.kind not in RECORD_KINDS}
        shared = {new: sum(had.get(place) == version.data for place, version in changed[new].items()) for new in come}
        best = max(come, key=shared.__getitem__, default=None)
        if best and 2 * shared[best] >= len(had):
            come.remove(best)
            yield old, best


def _sampled(versions: list[Version], steps: list[Step]) -> list[Version]:
    """Return the versions with the file repeated, as it then was, at each of `steps`."""
    again = (version._replace(step=step) for step in steps if (version := version_at(versions, step.index)))
    by_index = {version.step.index: version for version in (*again, *versions)}
    return [by_index[index] for index in sorted(by_index)]


def occasions(past: Past) -> Iterator[Occasion]:
    """Yield the draw and then each match, with the time of its reveal."""
    roster = tuple(place.name for place in past.of_kind(FileKind.ROSTER))
    yield Occasion(None, past.settings[-1].config.draw_time, roster, past.written(None))

    known = set()
    if (state := past.state) and state.draw:
        for match in state.matches:
            known.add(match.id)
            fighters = (
                match.latest_result.fighters if match.latest_result else tuple(one for one in match.fighters if one)
            )
            # A bye, a walkover or an award reads no inputs.
            if past.written(match.id) or match.latest_result or not match.is_decided:
                session = None if match.id.rematch else state.draw.layout.sessions[match.id]
                if match.is_live:  # no clock closes it, so only what follows its result is late
                    yield Occasion(match.id, NEVER, fighters, past.written(match.id), match)
                    continue
                first, *later = (
                    Occasion(match.id, one.reveal, fighters, past.written(match.id, one.turn), match, session, one.turn)
                    for one in match.turns
                )
                yield replace(first, later=tuple(later))
    for place, versions in past.of_kind(FileKind.RESULT).items():
        if place.match not in known:
            record = value_of(versions[0], lambda document: document.table)
            setting = past.setting_at(versions[0].step)
            if isinstance(record, dict) and setting and _is_moment(deadline := record.get("deadline")):
                inputs = record.get("inputs")
                reveal = deadline + setting.config.schedule.grace.span
                yield Occasion(place.match, reveal, tuple(inputs) if isinstance(inputs, dict) else (), versions[0].step)


def _is_moment(value: object) -> TypeGuard[datetime]:
    return isinstance(value, datetime) and value.tzinfo is not None and 1 < value.year < 9000
