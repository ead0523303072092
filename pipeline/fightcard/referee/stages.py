"""A tournament's stages, each fed by the one before: who enters it, who meets whom, and how it ends."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from fightcard.core.ids import MatchId
from fightcard.formats.bracket import Bracket
from fightcard.formats.contract import Pairing, Seed, Slot, TableFormat, Vacancy
from fightcard.formats.table import rank, tie_across_line
from fightcard.league.rulings import MatchRuling, Ruling
from fightcard.referee.match import Match
from fightcard.referee.seating import Seating
from fightcard.referee.tournament_state import Draw, Stage, TournamentState


class Stages:
    def __init__(self, state: TournamentState, draw: Draw) -> None:
        self.state = state
        self.seating = Seating(state)
        state.stages = [Stage(number, layout) for number, layout in enumerate(draw.layout.stages, 1)]
        state.stages[0].entrants = list(draw.fighters)
        self._runners = [(_Table if stage.is_table else _Bracket)(stage, self.seating) for stage in state.stages]

    def pair_all(self, moment: datetime | None, ruling: Ruling | None = None) -> None:
        """After the draw, which has no `moment`, or after a ruling, which may change anything."""
        self.seating.moment, self.seating.ruling = moment, ruling
        for index, runner in enumerate(self._runners):
            if index:
                runner.stage.entrants = self._runners[index - 1].qualifiers(runner.stage)
            runner.pair_all()

    def follow(self, decided: Sequence[Match], moment: datetime) -> None:
        """After these matches have been played."""
        self.seating.moment, self.seating.ruling = moment, None
        for index, runner in enumerate(self._runners):
            stage = runner.stage
            if stage.entrants is not None:
                runner.follow([match.id.original for match in decided if match.id.matchday in stage.layout.matchdays])
            elif entrants := self._runners[index - 1].qualifiers(stage):
                stage.entrants = entrants
                runner.pair_all()

    def finish(self) -> None:
        """Once all that can be played has been."""
        state = self.state
        for runner in self._runners:
            runner.finish()
        state.finished = all(bout[-1].outcome for bout in state.bouts.values())
        if state.finished:
            state.champion = self._runners[-1].champion()


class _Runner:
    def __init__(self, stage: Stage, seating: Seating) -> None:
        self.stage = stage
        self.seating = seating
        self.state = seating.state

    def pair_all(self) -> None:
        raise NotImplementedError

    def follow(self, decided: Sequence[MatchId]) -> None:
        pass

    def qualifiers(self, following: Stage) -> list[Slot] | None:
        """The next stage's entrants, in order, once they are known."""
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    def champion(self) -> str | None:
        raise NotImplementedError


class _Table(_Runner):
    def pair_all(self) -> None:
        ruling, fixtures = self.seating.ruling, self.stage.layout.fixtures
        if isinstance(ruling, MatchRuling):
            fixtures = [fixture for fixture in fixtures if fixture.id == ruling.match.original]
        for fixture in fixtures:
            self.seating.seat(fixture, self._pairing(*fixture.sides))

    def _pairing(self, *sides: object) -> Pairing:
        entrants = self.stage.entrants
        first, second = (
            entrants[side.place - 1] if entrants and isinstance(side, Seed) else Vacancy.UNKNOWN for side in sides
        )
        return first, second

    def qualifiers(self, following: Stage) -> list[Slot] | None:
        stage, places = self.stage, following.layout.field
        stage.tie = ()
        if not all(self.state.bouts[fixture.id][-1].outcome for fixture in reversed(stage.layout.fixtures)):
            return None
        self.finish()
        stage.tie = tie_across_line(stage.tables[0], places, following.gave_up_place)
        if stage.tie:
            return None
        seeds: list[Slot] = [row.fighter for row in stage.tables[0] if row.fighter not in following.gave_up_place]
        return [*seeds, *[Vacancy.NOBODY] * places][:places]

    def finish(self) -> None:
        stage, table = self.stage, self.stage.layout.format
        assert isinstance(table, TableFormat)
        matches = (self.state.bouts[fixture.id][-1] for fixture in stage.layout.fixtures)
        meetings = [(pair, match.outcome) for match in matches if match.outcome and (pair := match.pair)]
        stage.tables = [rank(stage.fighters, meetings, table.tiebreaks, [ruling.order for ruling in stage.tiebreaks])]

    def champion(self) -> str | None:
        return next((row.fighter for row in self.stage.tables[0] if row.fighter not in self.state.withdrawn), None)


class _Bracket(_Runner):
    def __init__(self, stage: Stage, seating: Seating) -> None:
        super().__init__(stage, seating)
        self._bracket = Bracket(stage.layout.fixtures)

    def pair_all(self) -> None:
        self._bracket.walk(self.stage.entrants or [Vacancy.UNKNOWN] * self.stage.layout.field, self.seating.seat)

    def follow(self, decided: Sequence[MatchId]) -> None:
        self._bracket.follow(decided, self.seating.seat)

    def finish(self) -> None:
        for bout, slot in self._bracket.winners.items():
            self.state.bouts[bout][-1].advances = slot if isinstance(slot, str) else None

    def champion(self) -> str | None:
        return self.state.bouts[self.stage.layout.fixtures[-1].id][-1].advances
