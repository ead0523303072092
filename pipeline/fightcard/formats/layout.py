"""The shape of a tournament: its stages, their bouts, and which deadline each takes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.core.text import listing
from fightcard.formats.contract import Fixture, Format, TableFormat, TooFew
from fightcard.formats.groups import seeding


@dataclass(frozen=True)
class StageLayout:
    format: Format
    # This is how many enter the stage.
    field: int
    fixtures: list[Fixture]
    # This gives the table of each seed that has been added to the field.
    latecomers: tuple[int, ...] = ()

    @property
    def matchdays(self) -> range:
        if self.format.is_open:
            return range(1, self.fixtures[-1].id.matchday + 1 if self.fixtures else 2)
        return range(self.fixtures[0].id.matchday, self.fixtures[-1].id.matchday + 1)

    @cached_property
    def tables(self) -> list[list[int]]:
        """Return the seeds in each table. A bracket has none."""
        tables = self.format.tables(self.field) if isinstance(self.format, TableFormat) else []
        for seed, table in enumerate(self.latecomers, self.field + 1):
            tables[table] = [*tables[table], seed]
        return tables

    @cached_property
    def seeding(self) -> list[tuple[int, int]]:
        """Return the table and the place in it, both from 0, that give each seed of the next stage."""
        return seeding(self.format.going_on(self.field)) if isinstance(self.format, TableFormat) else []


@dataclass(frozen=True)
class Layout:
    stages: list[StageLayout]
    fixtures: dict[MatchId, Fixture]
    # This holds every bout in order, with the index of its deadline.
    sessions: dict[MatchId, int]

    @property
    def deadlines_needed(self) -> int:
        return max(self.sessions.values(), default=0) + 1

    @property
    def last_matchday(self) -> int:
        return self.stages[-1].matchdays[-1]

    @cached_property
    def matchday_titles(self) -> dict[int, str]:
        titles = {day: f"Matchday {day}" for day in self.stages[0].matchdays}
        for matchday, group in groupby(self.fixtures.values(), key=lambda fixture: fixture.id.matchday):
            bouts = list(group)
            first, *others = dict.fromkeys(fixture.heading for fixture in bouts)
            titles[matchday] = listing([first, *map(str.lower, others)]) + max(each.game_suffix for each in bouts)
        return titles


def least_field(formats: Sequence[Format]) -> int:
    """Return the fewest who could play these stages, if any number could."""
    least = 2
    for stage in formats:
        try:
            stage.check_field(least)
        except TooFew as problem:
            least = problem.least
    return least


def lay_out(formats: Sequence[Format], field: int, bouts_per_session: int | None) -> Layout:
    """Lay out every stage for a field of this size, or raise Problem if so many cannot play it."""
    fields: list[int] = []
    for index, stage in enumerate(formats):
        before = formats[index - 1]
        fields.append(sum(before.going_on(fields[-1])) if index and isinstance(before, TableFormat) else field)
        try:
            stage.check_field(fields[-1])
        except Problem as problem:
            raise problem.under("stages", index) from None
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
    stages[-1] = replace(stages[-1], fixtures=formats[-1].last_fixtures(stages[-1].fixtures))
    fixtures = [fixture for stage in stages for fixture in stage.fixtures]
    return Layout(stages, {fixture.id: fixture for fixture in fixtures}, sessions_of(fixtures, bouts_per_session))


def sessions_of(fixtures: list[Fixture], bouts_per_session: int | None) -> dict[MatchId, int]:
    """Give each bout its session. A bye takes no place in one, and carries its matchday's first deadline."""
    sessions = {}
    first, size = 0, bouts_per_session or len(fixtures)
    for _, bouts in groupby(fixtures, key=lambda fixture: fixture.id.matchday):
        placed = 0
        for fixture in bouts:
            sessions[fixture.id] = first + (0 if fixture.is_bye else placed // size)
            placed += not fixture.is_bye
        first += -(-placed // size)
    return sessions
