"""Single elimination."""

from __future__ import annotations

from fightcard.core.ids import MatchId
from fightcard.formats.bracket import BracketFormat, bracket_order
from fightcard.formats.contract import Fixture, Seed, Source, WinnerOf
from fightcard.formats.contract import Pairing as Pairing
from fightcard.formats.contract import Vacancy as Vacancy


class Knockout(BracketFormat):
    noun = "knockout"

    def fixtures(self, field: int, first_matchday: int) -> list[Fixture]:
        fixtures: list[Fixture] = []
        sources: list[Source] = [Seed(place) for place in bracket_order(field)]
        matchday = first_matchday
        while (bouts := len(sources) // 2) > 0:
            title = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}.get(bouts, f"Last {2 * bouts}")
            for number, sides in enumerate(zip(sources[::2], sources[1::2], strict=True), 1):
                is_bye = isinstance(sides[1], Seed) and sides[1].place > field
                fixtures.append(Fixture(MatchId(matchday, number), sides, title, True, is_bye))
            sources = [WinnerOf(fixture.id) for fixture in fixtures[-bouts:]]
            matchday += 1
        return fixtures
