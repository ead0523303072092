"""What every bracket shares: series, and who goes where, derived from the seeds and the outcomes so far."""

from __future__ import annotations

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import groupby
from typing import Annotated, Any, NamedTuple

from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.core.outcome import Ending, Outcome
from fightcard.core.values import Whole
from fightcard.formats.contract import Fixture, Format, LoserOf, Pairing, Seed, Slot, Source, Vacancy, WinnerOf

# A Seat is told who holds a bout, or None if it is not needed. It returns the outcome that counts there, if any.
Seat = Callable[[Fixture, Pairing | None], Outcome | None]

UNPAIRED = (Vacancy.UNKNOWN, Vacancy.UNKNOWN)
SERIES_STARTER = """\
# best_of = 1                     # odd. Each game is a bout, on a matchday of its own
# final_best_of = 1
"""


def bracket_order(field: int) -> list[int]:
    """Return the seeds from the top of the smallest bracket that holds `field`. A seed past the field is a bye."""
    order = [1, 2]
    while len(order) < field:
        order = [seed for upper in order for seed in (upper, 2 * len(order) + 1 - upper)]
    return order


def in_pairs(sources: Sequence[Source]) -> list[tuple[Source, Source]]:
    return list(zip(sources[::2], sources[1::2], strict=True))


class _Odd(Whole):
    def read(self, value: object, zone_name: str = "UTC") -> int:
        if (games := super().read(value)) % 2 == 0:
            raise Problem(f"a best of {games} could end level", f"write an odd number: {games - 1} or {games + 1}")
        return games

    def bounds(self) -> dict[str, Any]:
        return super().bounds() | {"step": 2}

    def rule(self) -> str:
        return f"an odd number from {self.least} to {self.most}"


BestOf = Annotated[int, _Odd(1, limits.BEST_OF)]


class BracketFormat(Format):
    best_of: Annotated[
        BestOf, About("Best of", "An odd number. Each game is a bout, on a matchday of its own.", since=2)
    ] = 1
    final_best_of: Annotated[
        BestOf | None, About("Final is best of", "Without it, the final is as long as the other series.", since=2)
    ] = None

    @abstractmethod
    def meetings(self, field: int) -> list[Fixture]:
        """Lay out the bracket as if every meeting were one bout, from matchday 1."""

    def bracket(self, fixtures: Sequence[Fixture]) -> Bracket:
        return Bracket(fixtures)

    def fixtures(self, field: int, first_matchday: int, filled: Collection[int] = ()) -> list[Fixture]:
        """Turn each meeting into a series, whose games keep its bout's number. `filled` seeds are byes no longer."""
        fixtures, start = [], first_matchday
        moved: dict[MatchId, MatchId] = {}
        absent: set[Source] = {Seed(place) for place in bracket_order(field) if place > field and place not in filled}

        def source(side: Source) -> Source:
            return replace(side, bout=moved[side.bout]) if isinstance(side, WinnerOf | LoserOf) else side

        for _, day in groupby(sorted(self.meetings(field), key=lambda each: each.id), lambda each: each.id.matchday):
            longest = 1
            for meeting in day:
                lacking = sum(side in absent for side in meeting.sides)
                absent.update((LoserOf(meeting.id), WinnerOf(meeting.id))[:lacking])
                count = 1 if lacking else (meeting.is_final and self.final_best_of) or self.best_of
                games = tuple(MatchId(start + game, meeting.id.bout) for game in range(count))
                sides = source(meeting.sides[0]), source(meeting.sides[1])
                fixtures += [replace(meeting, id=game, sides=sides, is_bye=lacking > 0, games=games) for game in games]
                moved[meeting.id], longest = games[0], max(longest, count)
            start += longest
        return sorted(fixtures, key=lambda fixture: fixture.id)

    def particulars(self) -> str:
        final = self.final_best_of or self.best_of
        series = f", best of {self.best_of}" if self.best_of > 1 else ""
        return series + (f", with a best-of-{final} final" if final != self.best_of else "")


class Passage(NamedTuple):
    """How a series went. `pairing` is None if it was not needed, and `last` is the game that ended it."""

    pairing: Pairing | None
    winner: Slot
    loser: Slot = Vacancy.NOBODY
    last: MatchId | None = None
    ending: Ending | None = None
    # This fighter has lost too, and has yet to be given a place in a lower bracket.
    also_lost: Slot = Vacancy.NOBODY


class Bracket:
    def __init__(self, fixtures: Sequence[Fixture]) -> None:
        # Passages are keyed by the first game of each series.
        self.passages: dict[MatchId, Passage] = {}
        self.fixtures = {fixture.id: fixture for fixture in fixtures}
        self.series = [fixture for fixture in fixtures if fixture.id == fixture.games[0]]
        self.seeds: Sequence[Slot] = ()
        self._feeds: defaultdict[MatchId, list[MatchId]] = defaultdict(list)
        for fixture in self.series:
            for side in fixture.sides:
                if isinstance(side, WinnerOf | LoserOf):
                    self._feeds[side.bout].append(fixture.id)

    def walk(self, seeds: Sequence[Slot], seat: Seat) -> None:
        """Seat every bout."""
        self.seeds = seeds
        for fixture in self.series:
            self.passages[fixture.id] = self.passage(fixture, seat)

    def follow(self, decided: Iterable[MatchId], seat: Seat) -> None:
        """Seat only what these bouts lead to."""
        queue = sorted({self.fixtures[bout].games[0] for bout in decided})
        while queue:
            first = heappop(queue)
            before, self.passages[first] = self.passages[first], self.passage(self.fixtures[first], seat)
            for later in self._feeds[first] if self.passages[first] != before else ():
                heappush(queue, later)

    @property
    def finals(self) -> list[Passage]:
        """Return the finals that are needed. The last decides the title."""
        return [self.passages[each.id] for each in self.series if each.is_final and self.passages[each.id].pairing]

    @property
    def champion(self) -> Slot:
        return finals[-1].winner if (finals := self.finals) else Vacancy.NOBODY

    def placings(self) -> list[list[str]]:
        """Order the fighters by how far each has come, the best first.

        Those who came equally far are listed together.
        """
        reached: dict[str, tuple[int, bool]] = {}
        for fixture in self.series:
            passage = self.passages[fixture.id]
            for slot in passage.pairing or ():
                if isinstance(slot, str):
                    reached[slot] = (fixture.level, slot == passage.winner)
        fighters = sorted((seed for seed in self.seeds if isinstance(seed, str)), key=reached.__getitem__, reverse=True)
        return [list(level) for _, level in groupby(fighters, reached.__getitem__)]

    def pairing(self, fixture: Fixture) -> Pairing | None:
        """Return who meets in a series, or None if it is not needed."""
        return self._holder(fixture.sides[0]), self._holder(fixture.sides[1])

    def passage(self, fixture: Fixture, seat: Seat) -> Passage:
        """Play through a series.

        A game is paired only once it is sure to be needed, and one that nobody wins counts for nobody.
        """
        pairing = self.pairing(fixture)
        lead = undecided = 0
        last: tuple[MatchId, Outcome] | None = None
        for index, bout in enumerate(fixture.games):
            game, left = self.fixtures[bout], len(fixture.games) - index
            is_over = _ends_the_series(last) or (index and pairing and Vacancy.NOBODY in pairing)
            if pairing is None or is_over or abs(lead) - undecided > left:
                seat(game, None)
            elif abs(lead) + undecided > left:
                seat(game, UNPAIRED)
                undecided += 1
            elif outcome := seat(game, pairing):
                lead += {0: 1, 1: -1, None: 0}[outcome.winner]
                last = bout, outcome
            else:
                undecided += 1

        if pairing is None:
            return Passage(None, Vacancy.NOBODY)
        if last is None or (undecided and not _ends_the_series(last)):
            return Passage(pairing, Vacancy.UNKNOWN, Vacancy.NOBODY if fixture.is_bye else Vacancy.UNKNOWN)
        side = self._side_through(pairing, lead, last[1])
        winner, loser = (Vacancy.NOBODY, Vacancy.NOBODY) if side is None else (pairing[side], pairing[1 - side])
        return Passage(pairing, winner, loser, last[0], last[1].ending)

    def _side_through(self, pairing: Pairing, lead: int, last: Outcome) -> int | None:
        if last.ending is Ending.WALKOVER:
            return last.winner
        if lead:
            return int(lead < 0)
        # Ruling: after a draw the fighter placed higher goes through. After a disqualification nobody does.
        if last.winner is None and not last.is_drawn:
            return None
        return pairing.index(min(pairing, key=self.seeds.index))

    def _holder(self, source: Source) -> Slot:
        if isinstance(source, WinnerOf | LoserOf):
            passage = self.passages[source.bout]
            return passage.winner if isinstance(source, WinnerOf) else passage.loser
        assert isinstance(source, Seed)
        return self.seeds[source.place - 1] if source.place <= len(self.seeds) else Vacancy.NOBODY


def _ends_the_series(last: tuple[MatchId, Outcome] | None) -> bool:
    return last is not None and last[1].ending is Ending.WALKOVER
