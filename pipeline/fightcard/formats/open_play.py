"""Open play: there are no fixtures, and a match is whatever is recorded. It is a ladder, or imported history."""

from __future__ import annotations

from typing import Annotated

from fightcard.core.described import About, in_no_form
from fightcard.core.outcome import Outcome
from fightcard.core.values import Name, OneOf
from fightcard.formats.contract import Fixture, TableFormat
from fightcard.formats.place_points import PlacePoints, with_place_points


class Open(TableFormat):
    noun = "ladder"
    rules = (
        "There is no schedule: anyone on the roster plays anyone, as often as they like, and newcomers may join at any "
        "time. A match counts once the host enters it, or once one side reports it and another agrees. The table goes "
        "by points or by rating, until the host finishes it."
    )
    has_many_sides = True
    is_open = True
    starter = """\
# rank_by = "points"              # or "rating"
# place_points = [3, 2, 1, 0]     # without it, the game's points for a win and a draw
"""

    rank_by: Annotated[
        str,
        OneOf({"points": "Points: those who play more earn more", "rating": "Rating: beating the strong counts most"}),
        About("Rank by"),
    ] = "points"
    place_points: PlacePoints = ()
    imported: Annotated[
        Name | None, About("Imported from", "What its history was read from, such as a TRF file.", applies=in_no_form)
    ] = None

    def fixtures(self, field: int, first_matchday: int) -> list[Fixture]:
        return []

    def with_points(self, outcome: Outcome) -> Outcome:
        return with_place_points(outcome, self.place_points)

    def as_first_stage(self) -> str:
        return f"imported from {self.imported}" if self.imported else f"a ladder, ranked by {self.rank_by}"
