"""A tournament's stages, each fed by the one before: who enters it, who meets whom, and how it ends."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import zip_longest
from statistics import fmean

from fightcard.core.ids import MatchId
from fightcard.core.outcome import Outcome, exact
from fightcard.formats.bracket import BracketFormat
from fightcard.formats.contract import ByTable, Fixture, Pairing, Seed, Slot, TableFormat, Vacancy
from fightcard.formats.layout import StageLayout
from fightcard.formats.table import rank, tie_across_line, with_leavers_last
from fightcard.formats.tiebreaks import Counting, Unplayed
from fightcard.league.rulings import MatchRuling, Ruling
from fightcard.referee.match import Match
from fightcard.referee.rounds import cards_of, pair_matchday
from fightcard.referee.seating import Seating
from fightcard.referee.tournament_state import Draw, Stage, TournamentState


class Stages:
    def __init__(self, state: TournamentState, draw: Draw) -> None:
        self.state = state
        self.seating = Seating(state)
        state.stages = [Stage(number, layout) for number, layout in enumerate(draw.layout.stages, 1)]
        state.stages[0].byes = list(state.first_byes)
        self._drawn, self._format = draw.fighters, draw.record["format"]
        self._tables = [_Table(stage, self.seating, draw) for stage in state.stages if stage.is_table]
        self._runners: list[_Table | _Bracket] = [*self._tables]
        self._runners += [_Bracket(stage, self.seating) for stage in state.stages if not stage.is_table]

    def pair_all(self, moment: datetime | None, ruling: Ruling | None = None) -> None:
        """Pair every stage again, after the draw (which has no `moment`) or after a ruling, which may change
        anything.
        """
        self.seating.moment, self.seating.ruling = moment, ruling
        for index, runner in enumerate(self._runners):
            stage = runner.stage
            stage.entrants = self._tables[index - 1].qualifiers(stage) if index else list(self._drawn)
            runner.pair_all()

    def follow(self, decided: Sequence[Match], moment: datetime) -> None:
        """Pair what follows from these newly played matches."""
        self.seating.moment, self.seating.ruling = moment, None
        for index, runner in enumerate(self._runners):
            stage = runner.stage
            if stage.entrants is not None:
                runner.follow([match.id.original for match in decided if match.id.matchday in stage.layout.matchdays])
            elif entrants := self._tables[index - 1].qualifiers(stage):
                stage.entrants = entrants
                runner.pair_all()

    def finish(self) -> None:
        """Complete the state, once all that can be played has been."""
        state = self.state
        for runner in self._runners:
            runner.finish()
        for bout, matches in list(state.bouts.items()):
            if not (matches[-1].is_needed or any(match.is_locked for match in matches)):
                state.unneeded |= {match.id for match in state.bouts.pop(bout)}
        state.finished = all(match.is_decided for match in state.current_matches)
        if state.finished:
            # Formats 1 and 2 were published with an earlier table in the order of its points, and keep that.
            for table in self._tables:
                if table.stage is state.stages[-1] or self._format > 2:
                    table.close()
            state.finished = not state.stages[-1].tie
        if state.finished:
            state.champions = self._runners[-1].champions()
            for runner in reversed(self._runners):
                for level in runner.placings():
                    state.placings |= dict.fromkeys(level, len(state.placings) + 1)


class _Table:
    def __init__(self, stage: Stage, seating: Seating, draw: Draw) -> None:
        assert isinstance(stage.layout.format, TableFormat)
        self.stage, self.seating, self.state, self.format = stage, seating, seating.state, stage.layout.format
        self._lot = f"{draw.randomness}:{self.state.id}:pairing"
        self._is_by_table = any(isinstance(fixture.sides[0], ByTable) for fixture in stage.layout.fixtures)
        self._is_last = stage is self.state.stages[-1]
        self._seated: list[Slot] | None = None
        self._first_known: list[Slot] = []

    def pair_all(self) -> None:
        stage, ruling, fixtures = self.stage, self.seating.ruling, self.stage.layout.fixtures
        if stage.entrants and stage.number > 1:
            known = [self.state.holder(slot) if isinstance(slot, str) else slot for slot in self._first_known]
            stage.entrants = self._first_known = _in_old_places(stage.entrants, known)
        _bring_in(self.state, stage)
        if isinstance(ruling, MatchRuling) and stage.entrants == self._seated:
            named = self.state.fixture(ruling.match) if ruling.match.original in self.state.bouts else None
            fixtures = [named] if named and named.id.matchday in stage.layout.matchdays else []
        self._seated = stage.entrants
        self._seat(fixtures)
        self.follow(())

    def follow(self, decided: Sequence[MatchId]) -> None:
        stage = self.stage
        stage.is_stuck = False
        while self._is_by_table and stage.entrants and self._is_over(stage.paired):
            matchday = stage.last_paired + 1
            if matchday not in stage.layout.matchdays or not self.state.may_pair(matchday):
                return
            self.finish()
            pairs = pair_matchday(self.state, stage, matchday, f"{self._lot}:{matchday}")
            if pairs is None:
                stage.is_stuck = True
                return
            day = [fixture for fixture in stage.layout.fixtures if fixture.id.matchday == matchday]
            seeds = {slot: seed for seed, slot in enumerate(stage.entrants, 1)}
            for fixture, paired in zip_longest(day, pairs):
                stage.paired[fixture.id] = [seeds[fighter] for fighter in paired.fighters] if paired else []
                stage.reasons[fixture.id] = paired.reason if paired else ""
            self._seat(day)

    def qualifiers(self, following: Stage) -> list[Slot] | None:
        """Return the next stage's entrants, in order, once they are known."""
        stage, gone = self.stage, following.gave_up_place
        stage.tie = ()
        if not all(self.state.current(fixture.id).is_decided for fixture in reversed(stage.layout.fixtures)):
            return None
        self.finish()
        lines = zip(stage.tables, self.format.going_on(stage.layout.field), strict=True)
        stage.tie = tuple(fighter for table, places in lines for fighter in tie_across_line(table, places, gone))
        if stage.tie or not self.state.may_pair(following.layout.matchdays[0]):
            return None
        going_on = [[row.fighter for row in table if row.fighter not in gone] for table in stage.tables]
        return [
            going_on[group][place] if place < len(going_on[group]) else Vacancy.NOBODY
            for group, place in stage.layout.seeding
        ]

    def finish(self) -> None:
        state, stage, entrants = self.state, self.stage, self.stage.entrants
        matches = [match for fixture in stage.layout.fixtures if (match := state.current(fixture.id)).is_needed]
        leavers = state.withdrawn.keys() - state.replaced.keys()
        stage.voided = {fighter for fighter in leavers if self._left_early(fighter, matches)}
        if state.tournament.game.ranks_by_score:
            self._value_unplayed_wins([match for match in matches if stage.voided.isdisjoint(state.holders(match))])
        orders = [list(map(state.holder, ruling.order)) for ruling in stage.tiebreaks]
        counted = [
            (state.holders(match), match.outcome)
            for match in matches
            if match.outcome and (match.contestants or match.winner) and stage.voided.isdisjoint(state.holders(match))
        ]
        shares_places = self._is_last and self.format.dead_heat != "seed"
        cards = cards_of(state, stage) if stage.is_swiss else {}
        counting = Counting(state.tournament.config.house_rules.scale, self.format.unplayed, cards, shares_places)
        stage.tables = []
        for seeds in stage.layout.tables if entrants else ():
            group = dict.fromkeys(slot for seed in seeds if isinstance(slot := self._holder(seed), str))
            meetings = [meeting for meeting in counted if next(filter(None, meeting[0])) in group]
            stage.tables.append(rank(list(group), meetings, self.format.tiebreaks, orders, counting))

    def close(self) -> None:
        """Put the tables in the order of the final placings, and see whether the title needs a ruling."""
        self.stage.tables = [with_leavers_last(table, self._leavers) for table in self.stage.tables]
        if self._is_last and self.format.dead_heat == "host" and len(leaders := self.champions()) > 1:
            self.stage.tie = leaders

    @property
    def _leavers(self) -> set[str]:
        """Return those who lose their place by withdrawing. Under FIDE's rules nobody does."""
        state, last_day = self.state, self.stage.layout.matchdays[-1]
        if self.format.unplayed is Unplayed.BY_FIDE:
            return set()
        return {fighter for fighter in state.withdrawn if state.has_left(fighter, last_day)}

    def champions(self) -> tuple[str, ...]:
        """Return the table's leaders. Groups that no stage follows have no champion."""
        (table, *others), leavers = self.stage.tables, self._leavers
        rows = [] if others else [row for row in table if row.fighter not in leavers]
        return tuple(row.fighter for row in rows if row.rank == rows[0].rank)

    def placings(self) -> list[list[str]]:
        """Place the fighters whom no later stage has placed. The same place in each group is shared."""
        levels: dict[int, list[str]] = {}
        leavers = self._leavers
        for table in self.stage.tables:
            rows = [row for row in table if row.fighter not in self.state.placings]
            keys = {row.fighter: (row.fighter in leavers, row.rank) for row in rows}
            in_order = sorted(keys.values())
            for fighter, key in keys.items():
                levels.setdefault(bisect_left(in_order, key), []).append(fighter)
        return [levels[above] for above in sorted(levels)]

    def _is_over(self, bouts: dict[MatchId, list[int]]) -> bool:
        """Tell whether these bouts are over.

        A match that was ruled on after its reveal must be played first, as it would have been at the time.
        """
        matches = (match for bout in reversed(bouts) for match in self.state.bouts[bout])
        return all(match.is_decided and (match.result or not match.is_locked) for match in matches)

    def _value_unplayed_wins(self, matches: Sequence[Match]) -> None:
        """Where scores are points, no fixed number suits every game, so such a win is worth its winner's average."""
        scores = defaultdict(list)
        for match in matches:
            if match.outcome and match.outcome.score:
                for fighter, score in zip(self.state.holders(match), match.outcome.score, strict=True):
                    scores[fighter].append(score)
        for match in matches:
            if (outcome := match.outcome) and not outcome.has_score and outcome.winner is not None:
                worth = exact(fmean(scores[self.state.holders(match)[outcome.winner]] or [0]))
                valued = Outcome.unfought(outcome.ending, outcome.winner, worth, len(outcome.sides))
                match.outcome = self.format.with_points(valued)

    def _left_early(self, fighter: str, matches: Sequence[Match]) -> bool:
        own = [match for match in matches if fighter in self.state.holders(match)]
        played = sum(bool(match.result) or not self.state.has_left(fighter, match.id.matchday) for match in own)
        return self.format.voids(played, len(own))

    def _holder(self, seed: int) -> Slot:
        return self.stage.entrants[seed - 1] if self.stage.entrants else Vacancy.UNKNOWN

    def _seat(self, fixtures: Iterable[Fixture]) -> None:
        for fixture in fixtures:
            self.seating.seat(fixture, self._pairing(fixture))

    def _pairing(self, fixture: Fixture) -> Pairing | None:
        """Return who meets in a bout, or None if it is not needed.

        Only a bout that is paired from the table can be a bye.
        """
        if seeds := [side.place for side in fixture.sides if isinstance(side, Seed)]:
            pairing = tuple(map(self._holder, seeds))
            return None if Vacancy.NOBODY in pairing else pairing
        if fixture.id not in self.stage.paired:
            return (Vacancy.UNKNOWN,) * len(fixture.sides)
        pairing = tuple(map(self._holder, self.stage.paired[fixture.id]))
        if all(slot is Vacancy.NOBODY for slot in pairing):
            return None
        return pairing if len(pairing) > 1 else (*pairing, Vacancy.NOBODY)


def _bring_in(state: TournamentState, stage: Stage) -> None:
    """Seat the latecomers among the entrants, and each substitute in the place that they took."""
    if stage.entrants is None:
        return
    entrants = stage.entrants + [Vacancy.NOBODY] * (max(stage.latecomers, default=0) - len(stage.entrants))
    for seed, slot in stage.latecomers.items():
        entrants[seed - 1] = slot if isinstance(slot, str) else entrants[seed - 1]
    stage.entrants = [state.holder(slot) if isinstance(slot, str) else slot for slot in entrants]


def _in_old_places(entrants: list[Slot], old: list[Slot]) -> list[Slot]:
    """Keep entrants in their old places, so that a correction in the stage before re-pairs only those whom it
    replaces.
    """
    staying = {slot for slot in entrants if isinstance(slot, str) and slot in old}
    newcomers = (slot for slot in entrants if slot not in staying)
    return [slot if slot in staying else next(newcomers) for slot in old or [Vacancy.NOBODY] * len(entrants)]


class _Bracket:
    def __init__(self, stage: Stage, seating: Seating) -> None:
        assert isinstance(stage.layout.format, BracketFormat)
        self.stage, self.seating, self.state = stage, seating, seating.state
        self.format = stage.layout.format
        self._layout: StageLayout | None = None

    def pair_all(self) -> None:
        if self._layout is not self.stage.layout:  # at first, and once a latecomer has taken a bye
            self._layout = self.stage.layout
            self.bracket = self.stage.bracket = self.format.bracket(self._layout.fixtures)
        _bring_in(self.state, self.stage)
        self.bracket.walk(self.stage.entrants or [Vacancy.UNKNOWN] * self.stage.layout.field, self._seat)

    def follow(self, decided: Sequence[MatchId]) -> None:
        self.bracket.follow(decided, self._seat)

    def _seat(self, fixture: Fixture, pairing: Pairing | None) -> Outcome | None:
        """Seat one game. Where the sides have names, every second game of a series swaps them."""
        if pairing and fixture.games.index(fixture.id) % 2 and self.state.tournament.config.house_rules.side_names:
            outcome = self.seating.seat(fixture, pairing[::-1])
            return outcome and outcome.in_order((1, 0))
        return self.seating.seat(fixture, pairing)

    def finish(self) -> None:
        for passage in self.bracket.passages.values():
            if passage.last and isinstance(passage.winner, str):
                match = self.state.current(passage.last)
                holders = self.state.holders(match)
                match.advances = match.fighters[holders.index(passage.winner)] if passage.winner in holders else None

    def champions(self) -> tuple[str, ...]:
        return (champion,) if isinstance(champion := self.bracket.champion, str) else ()

    def placings(self) -> list[list[str]]:
        return self.bracket.placings()
