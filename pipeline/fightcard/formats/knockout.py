"""Single elimination."""

from __future__ import annotations

from typing import Annotated

from fightcard.core.described import About
from fightcard.core.ids import MatchId
from fightcard.core.values import Flag
from fightcard.formats.bracket import SERIES_STARTER, BracketFormat, bracket_order, in_pairs
from fightcard.formats.contract import Fixture, LoserOf, Seed, Source, WinnerOf


class Knockout(BracketFormat):
    noun = "knockout"
    rules = "One loss puts a fighter out."
    starter = "# third_place = true              # the beaten semi-finalists meet, on the final's matchday\n"
    starter += SERIES_STARTER

    third_place: Annotated[
        Flag, About("Match for third place", "The beaten semi-finalists meet, on the final’s matchday.", since=2)
    ] = False

    def meetings(self, field: int) -> list[Fixture]:
        meetings: list[Fixture] = []
        sources: list[Source] = [Seed(place) for place in bracket_order(field)]
        day = 0
        while bouts := len(sources) // 2:
            day += 1
            heading = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}.get(bouts, f"Last {2 * bouts}")
            short = {2: "Semis", 4: "Quarters"}.get(bouts, "")
            for number, sides in enumerate(in_pairs(sources), 1):
                bout = MatchId(day, number)
                meetings.append(Fixture(bout, sides, heading, level=2 * day, is_final=bouts == 1, short_heading=short))
            sources = [WinnerOf(meeting.id) for meeting in meetings[-bouts:]]
        if self.third_place and day > 1:
            beaten = LoserOf(MatchId(day - 1, 1)), LoserOf(MatchId(day - 1, 2))
            third = Fixture(
                MatchId(day, 2), beaten, "Third place", "Third place", level=2 * day - 1, short_heading="Place"
            )
            meetings.append(third)
        return meetings

    def particulars(self) -> str:
        return super().particulars() + (", and a match for third place" if self.third_place else "")
