"""The round-robin, in which everyone meets everyone in their group, by the Berger tables."""

from __future__ import annotations

from itertools import zip_longest
from typing import Annotated

from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.ids import MatchId
from fightcard.core.text import plural
from fightcard.core.values import OneOf, Whole
from fightcard.formats.contract import Fixture, Seed, TableFormat, TooFew
from fightcard.formats.groups import group_name, snake

Pair = tuple[int, int]


class RoundRobin(TableFormat):
    noun = "round-robin"
    rules = (
        "Everyone meets everyone in their group, by the Berger tables, once in each leg. In an odd field one rests "
        "on each matchday. Group winners are seeded first, and those from one group are kept apart."
    )
    is_paired_ahead = True
    starter = """\
# groups = 1                      # more are dealt in a snake, and played side by side
# legs = 1                        # 2 is home and away
# early_dropouts = "stand"        # or "void": one who leaves before playing half counts for nobody
"""

    groups: Annotated[
        int,
        Whole(1, limits.FIGHTERS // 2),
        About("Groups", "Several are dealt in a snake, and played side by side.", since=2),
    ] = 1
    legs: Annotated[
        int, Whole(1, limits.LEGS), About("Legs", "How many times each pair meets. 2 is home and away.", since=2)
    ] = 1
    early_dropouts: Annotated[
        str,
        OneOf({"stand": "Their results stand", "void": "Their results count for nobody"}),
        About("Early dropouts", "What happens when a fighter leaves before playing half of their matches.", since=2),
    ] = "stand"

    @property
    def places(self) -> int:
        return self.advance or (4 if self.groups == 1 else 2)

    def tables(self, field: int) -> list[list[int]]:
        return snake(field, self.groups)

    def fixtures(self, field: int, first_matchday: int) -> list[Fixture]:
        tables = self.tables(field)
        leg = list(zip_longest(*(berger_table(len(seeds)) for seeds in tables), fillvalue=[]))
        fixtures = []
        for index, by_group in enumerate(leg * self.legs):
            day, is_swapped = first_matchday + index, index // len(leg) % 2
            pairs = ((group, pair) for group, pairs in enumerate(by_group) for pair in pairs)
            for bout, (group, pair) in enumerate(pairs, 1):
                sides = Seed(tables[group][pair[is_swapped] - 1]), Seed(tables[group][pair[1 - is_swapped] - 1])
                fixtures.append(Fixture(MatchId(day, bout), sides, f"Matchday {day}", group_name(group, len(tables))))
        return fixtures

    def count_matches(self, field: int) -> int:
        return self.legs * sum(len(seeds) * (len(seeds) - 1) // 2 for seeds in self.tables(field))

    def check_field(self, field: int) -> None:
        if field < (least := 2 * self.groups):
            message = f"{self.groups:,} groups need at least {least:,} fighters, and this stage has {field:,}"
            raise TooFew(least, message, f"write groups = {field // 2} or fewer, or let more fighters in", ("groups",))

    def voids(self, played: int, scheduled: int) -> bool:
        return self.early_dropouts == "void" and 2 * played < scheduled

    def particulars(self) -> str:
        groups = f" in {self.groups:,} groups" if self.groups > 1 else ""
        return groups + (f" over {plural(self.legs, 'leg')}" if self.legs > 1 else "")


def berger_table(field: int) -> list[list[Pair]]:
    """Return each matchday's pairs, as places in the draw from 1. In an odd field, whoever is left out rests."""
    last = field + field % 2
    circle = last - 1
    matchdays = []
    for day in range(circle):
        pivot = day * (last // 2) % circle
        pairs = [] if last > field else [(last, pivot + 1) if day % 2 else (pivot + 1, last)]
        pairs += [((pivot + step) % circle + 1, (pivot - step) % circle + 1) for step in range(1, last // 2)]
        matchdays.append(pairs)
    return matchdays
