"""The shape of a tournament: its stages, their bouts, and which deadline each takes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.formats.contract import Fixture, Format, TableFormat


@dataclass(frozen=True)
class StageLayout:
    format: Format
    # How many enter it.
    field: int
    fixtures: list[Fixture]

    @property
    def matchdays(self) -> range:
        return range(self.fixtures[0].id.matchday, self.fixtures[-1].id.matchday + 1)


@dataclass(frozen=True)
class Layout:
    stages: list[StageLayout]
    fixtures: dict[MatchId, Fixture]
    # Every bout in order, with the index of its deadline.
    sessions: dict[MatchId, int]

    @property
    def deadlines_needed(self) -> int:
        return max(self.sessions.values()) + 1

    @property
    def last_matchday(self) -> int:
        return self.stages[-1].matchdays[-1]


def lay_out(formats: Sequence[Format], field: int, bouts_per_session: int | None) -> Layout:
    """Raises Problem if the tournament would be too large."""
    fields = [field]
    for stage in formats[:-1]:
        assert isinstance(stage, TableFormat)
        fields.append(min(stage.places, fields[-1]))
    matches = sum(stage.count_matches(size) for stage, size in zip(formats, fields, strict=True))
    if field > limits.FIGHTERS or matches > limits.MATCHES:
        raise Problem(
            f"{field:,} fighters make {matches:,} matches, and the most allowed in a tournament "
            f"are {limits.FIGHTERS:,} fighters and {limits.MATCHES:,} matches",
            "split the field among several tournaments",
        )
    stages: list[StageLayout] = []
    for stage, size in zip(formats, fields, strict=True):
        stages.append(StageLayout(stage, size, stage.fixtures(size, stages[-1].matchdays.stop if stages else 1)))
    fixtures = [fixture for stage in stages for fixture in stage.fixtures]
    return Layout(stages, {fixture.id: fixture for fixture in fixtures}, _sessions(fixtures, bouts_per_session))


def _sessions(fixtures: list[Fixture], bouts_per_session: int | None) -> dict[MatchId, int]:
    """A bye takes no place in a session, and carries its matchday's first deadline."""
    sessions = {}
    first, size = 0, bouts_per_session or len(fixtures)
    for _, bouts in groupby(fixtures, key=lambda fixture: fixture.id.matchday):
        placed = 0
        for fixture in bouts:
            sessions[fixture.id] = first + (0 if fixture.is_bye else placed // size)
            placed += not fixture.is_bye
        first += -(-placed // size)
    return sessions
