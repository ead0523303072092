"""Everyone meets everyone once, by the Berger tables."""

from __future__ import annotations

from fightcard.core.ids import MatchId
from fightcard.formats.contract import Fixture, Seed, TableFormat

Pair = tuple[int, int]


class RoundRobin(TableFormat):
    noun = "round-robin"

    def fixtures(self, field: int, first_matchday: int) -> list[Fixture]:
        return [
            Fixture(MatchId(day, bout), (Seed(first), Seed(second)), f"Matchday {day}")
            for day, pairs in enumerate(berger_table(field), first_matchday)
            for bout, (first, second) in enumerate(pairs, 1)
        ]

    def count_matches(self, field: int) -> int:
        return field * (field - 1) // 2


def berger_table(field: int) -> list[list[Pair]]:
    """Each matchday's pairs, as places in the draw from 1. In an odd field, whoever is left out rests."""
    last = field + field % 2
    circle = last - 1
    matchdays = []
    for day in range(circle):
        pivot = day * (last // 2) % circle
        pairs = [] if last > field else [(last, pivot + 1) if day % 2 else (pivot + 1, last)]
        pairs += [((pivot + step) % circle + 1, (pivot - step) % circle + 1) for step in range(1, last // 2)]
        matchdays.append(pairs)
    return matchdays
