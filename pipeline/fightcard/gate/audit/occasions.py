"""The moments after which inputs must stand still: the draw, and each match's reveal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import TypeGuard

from fightcard.core.ids import MatchId
from fightcard.gate.audit.archive import Step
from fightcard.gate.audit.past import Past, value_of
from fightcard.gate.audit.report import DRAW
from fightcard.league.paths import FileKind
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState


@dataclass(frozen=True, slots=True)
class Occasion:
    """A match, or with no `id` the draw. `match` is None where today's files no longer lead to it."""

    id: MatchId | None
    reveal: datetime
    fighters: tuple[str, ...]
    # The step that first wrote its result.
    written: Step | None
    match: Match | None = None
    # Its deadline's place in the schedule.
    session: int | None = None

    @property
    def name(self) -> str:
        return str(self.id or DRAW)

    @property
    def moment(self) -> str:
        return "the reveal" if self.id else "the draw was due"

    def is_past(self, step: Step) -> bool:
        """A step that follows the result is past the reveal, whatever its date."""
        return step.time >= self.reveal or self.is_resolved(step)

    def is_resolved(self, step: Step) -> bool:
        return self.written is not None and step.index > self.written.index


def occasions(past: Past, state: TournamentState | None) -> Iterator[Occasion]:
    if not past.settings:
        return
    folder, config = past.folder, past.settings[-1].config
    roster = tuple(place.name for place in folder.files if place.kind is FileKind.ROSTER)
    yield Occasion(None, config.draw_time, roster, _written(past, None))

    known = set()
    if state and state.draw:
        for match in state.matches:
            known.add(match.id)
            fighters = match.played.fighters if match.played else tuple(one for one in match.fighters if one)
            written = _written(past, match.id)
            # A bye, a walkover or an award reads no inputs.
            if written or match.played or not match.is_decided:
                session = None if match.id.rematch else state.draw.layout.sessions[match.id]
                yield Occasion(match.id, match.reveal, fighters, written, match, session)
    for place, versions in folder.files.items():
        if place.kind is FileKind.RESULT and place.match not in known:
            record = value_of(versions[0], lambda document: document.table)
            setting = past.setting_at(versions[0].step)
            if isinstance(record, dict) and setting and _is_moment(deadline := record.get("deadline")):
                inputs = record.get("inputs")
                reveal = deadline + setting.config.schedule.grace.span
                yield Occasion(place.match, reveal, tuple(inputs) if isinstance(inputs, dict) else (), versions[0].step)


def _is_moment(value: object) -> TypeGuard[datetime]:
    return isinstance(value, datetime) and value.tzinfo is not None and 1 < value.year < 9000


def _written(past: Past, match: MatchId | None) -> Step | None:
    versions = past.folder.versions(FileKind.RESULT if match else FileKind.DRAW, match)
    return versions[0].step if versions else None
