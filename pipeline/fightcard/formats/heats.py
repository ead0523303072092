"""Heats: on each matchday the field is dealt into matches of several sides, which earn points by place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.ids import MatchId
from fightcard.core.outcome import Outcome
from fightcard.core.text import ordinal, plural
from fightcard.core.values import OneOf, Whole
from fightcard.formats import mixing
from fightcard.formats.contract import ByTable, Fixture, Paired, TableFormat, Tiebreaks
from fightcard.formats.groups import snake
from fightcard.formats.place_points import PlacePoints, with_place_points
from fightcard.formats.table import Row

_USUAL_MATCHDAYS = 3


class Heats(TableFormat):
    noun = "stage of heats"
    rules = (
        "On each matchday everyone plays in one heat, and earns points by their place in it. Those who tie share the "
        "points of their places. Where the field does not divide evenly some heats are one short, and those are "
        "shared out. A last stage of one heat is the final."
    )
    draws_lots = True
    has_many_sides = True
    starter = """\
# size = 4                        # the most in one heat
# matchdays = 3
# place_points = [3, 2, 1, 0]
# pairing = "mixed"               # or "by-table": those who stand together play together
"""

    size: Annotated[int, Whole(3, limits.SIDES), About("Size of a heat", "The most who play in one match.")] = 4
    matchdays: Annotated[
        int | None,
        Whole(1, limits.HEATS_MATCHDAYS),
        About("Matchdays", "How many heats each one plays. Without it: 3, or 1 if all fit in one heat."),
    ] = None
    place_points: PlacePoints = (3, 2, 1, 0)
    pairing: Annotated[
        str,
        OneOf({"mixed": "Mixed: few meet twice", "by-table": "By the table: the leaders meet"}),
        About("Who meets whom"),
    ] = "mixed"
    tiebreaks: Tiebreaks = ("wins", "score")

    def sizes(self, field: int) -> list[int]:
        """Return the size of each heat on a matchday, the largest first."""
        heats = -(-field // self.size)
        return [field // heats + (heat < field % heats) for heat in range(heats)]

    def match_sizes(self, field: int) -> set[int]:
        return set(self.sizes(field))

    def fixtures(self, field: int, first_matchday: int) -> list[Fixture]:
        days = self.matchdays or (_USUAL_MATCHDAYS if field > self.size else 1)
        return [
            Fixture(MatchId(day, bout), (ByTable(),) * size, f"Matchday {day}")
            for day in range(first_matchday, first_matchday + days)
            for bout, size in enumerate(self.sizes(field), 1)
        ]

    def last_fixtures(self, fixtures: list[Fixture]) -> list[Fixture]:
        if any(fixture.id.bout > 1 for fixture in fixtures):
            return fixtures
        headings = [f"Final, heat {number}" for number in range(1, len(fixtures) + 1)] if fixtures[1:] else ["Final"]
        return [replace(fixture, heading=heading) for fixture, heading in zip(fixtures, headings, strict=True)]

    def particulars(self) -> str:
        return f" over {plural(self.matchdays, 'matchday')}" if self.matchdays else ""

    def as_first_stage(self) -> str:
        return f"heats of {self.size}{self.particulars()}"

    def as_later_stage(self, field: int, is_last: bool) -> str:
        if is_last and field <= self.size:
            return f"a final of {field}{self.particulars()}"
        return f"{self.as_first_stage()} for {field:,}"

    def with_points(self, outcome: Outcome) -> Outcome:
        return with_place_points(outcome, self.place_points)

    def pair(self, table: Sequence[Row], lot: str) -> list[Paired]:
        if len(table) < 2:
            return []
        sizes = self.sizes(len(table))
        empty_seats = tuple(sum(self.size - len(one.fighters) for one in row.tally.meetings) for row in table)
        if not any(row.tally.meetings for row in table):
            dealt = sorted(snake(len(table), len(sizes)), key=len, reverse=True)
            why = "The seeds are dealt round the heats in turn." if len(sizes) > 1 else ""
            return [Paired(tuple(table[seed - 1].fighter for seed in seeds), why) for seeds in dealt]
        if self.pairing == "by-table":
            runs = _runs(sizes, empty_seats)
            return [Paired(_in_seats([table[place] for place in run]), _why_run(run)) for run in runs]
        numbers: dict[str | None, int] = {row.fighter: number for number, row in enumerate(table)}
        met = tuple(
            tuple(numbers[other] for one in row.tally.meetings for other in one.opponents if other in numbers)
            for row in table
        )
        heats = mixing.mix(_planned(table, numbers, sizes), met, empty_seats, lot)
        return [
            Paired(_in_seats([table[number] for number in heat]), _why_mixed(heat, met) if len(sizes) > 1 else "")
            for heat in sorted(heats, key=len, reverse=True)
        ]


def _planned(table: Sequence[Row], numbers: dict[str | None, int], sizes: Sequence[int]) -> mixing.Heats:
    """Start from the first matchday's heats, shifted along. Once the field has changed, they only give an order."""
    first = {row.tally.meetings[0].fighters for row in table if row.tally.meetings}
    known = [numbers[fighter] for heat in sorted(first, key=_larger_first) for fighter in heat if fighter in numbers]
    line = iter(dict.fromkeys([*known, *range(len(table))]))
    heats = [[next(line) for _ in range(size)] for size in sizes]
    return mixing.shifted(heats, max(len(row.tally.meetings) for row in table))


def _larger_first(heat: tuple[str | None, ...]) -> tuple[int, list[str]]:
    return -len(heat), [fighter or "" for fighter in heat]


def _runs(sizes: Sequence[int], empty_seats: Sequence[int]) -> list[range]:
    """Cut the table into heats. The short ones fall where fighters have had the fewest, or else at the foot."""
    size, short = sizes[0], sum(each < sizes[0] for each in sizes)
    # For each number of short heats so far, this holds the least cost and the places at which those heats begin.
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    for heat in range(len(sizes)):
        for used, (cost, starts) in sorted(best.items(), reverse=True):
            start = heat * size - used
            option = cost + sum(seats * seats for seats in empty_seats[start : start + size - 1]), (*starts, start)
            if used < short and option[0] <= best.get(used + 1, option)[0]:
                best[used + 1] = option
    runs, short_starts = [range(0)], set(best[short][1])
    for _ in sizes:
        runs.append(range(runs[-1].stop, runs[-1].stop + size - (runs[-1].stop in short_starts)))
    return runs[1:]


def _in_seats(rows: Sequence[Row]) -> tuple[str, ...]:
    """Give the first seats to those who have had the last, since the order of play matters in many games."""
    return tuple(row.fighter for row in sorted(rows, key=lambda row: -sum(one.side for one in row.tally.meetings)))


def _why_run(run: range) -> str:
    return f"They stood {ordinal(run[0] + 1)} to {ordinal(run[-1] + 1)} in the table."


def _why_mixed(heat: Sequence[int], met: mixing.Heats) -> str:
    again = sum(other in met[one] for one in heat for other in heat if one < other)
    if again:
        return f"Among them {plural(again, 'pair has', 'pairs have')} met before. No deal with fewer repeats was found."
    return "None of them has met before."
