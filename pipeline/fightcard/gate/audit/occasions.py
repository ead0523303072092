"""The moments after which inputs must stand still: the draw, and each match's reveal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeGuard

from fightcard.core.ids import MatchId
from fightcard.gate.audit.archive import Step
from fightcard.gate.audit.past import Past, value_of
from fightcard.gate.audit.report import DRAW
from fightcard.league.paths import FileKind, Place
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState


@dataclass(frozen=True, slots=True)
class Occasion:
    """A match, or with no `id` the draw. `match` is None where today's files no longer lead to it."""

    id: MatchId | None
    reveal: datetime
    fighters: tuple[str, ...]
    # The step that first wrote its result, or its turn.
    written: Step | None
    match: Match | None = None
    # Its deadline's place in the schedule.
    session: int | None = None
    turn: int = 1
    # A match's turns from the second. Each has a reveal of its own.
    later: tuple[Occasion, ...] = ()

    @property
    def name(self) -> str:
        return str(self.id or DRAW)

    @property
    def moment(self) -> str:
        if self.turn > 1:
            return f"the reveal of turn {self.turn}"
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
            fighters = match.fought.fighters if match.fought else tuple(one for one in match.fighters if one)
            written = _written(past, match.id)
            # A bye, a walkover or an award reads no inputs.
            if written or match.fought or not match.is_decided:
                session = None if match.id.rematch else state.draw.layout.sessions[match.id]
                first = Occasion(match.id, match.windows[0].reveal, fighters, written, match, session)
                later = (
                    replace(
                        first, reveal=window.reveal, turn=window.turn, written=_written(past, match.id, window.turn)
                    )
                    for window in match.turns[1:]
                )
                yield replace(first, later=tuple(later))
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


def _written(past: Past, match: MatchId | None, turn: int = 1) -> Step | None:
    versions = past.folder.files.get(Place(FileKind.TURN, match=match, turn=turn))
    versions = versions or past.folder.versions(FileKind.RESULT if match else FileKind.DRAW, match)
    return versions[0].step if versions else None
