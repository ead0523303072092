"""Points by a side's place in a match."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.outcome import Ending, Number, Outcome, exact
from fightcard.core.values import AS_LIST, Halves, must

_UNPLAYED = (Ending.FORFEIT, Ending.BYE, Ending.WALKOVER, Ending.AWARDED)

PlacePoints = Annotated[
    tuple[Annotated[Number, Halves(limits.MATCH_POINTS)], ...],
    AS_LIST,
    must(
        lambda points: len(points) <= limits.SIDES,
        f"these are more places than a match can have, which is {limits.SIDES}",
        "list fewer",
    ),
    must(
        lambda points: list(points) == sorted(points, reverse=True),
        "a worse place earns more than a better one here",
        "list the points from the first place to the last, such as [3, 2, 1, 0]",
    ),
    About("Points by place", "What first place earns, then second, and so on. Any further place earns none."),
]


def with_place_points(outcome: Outcome, points: Sequence[Number]) -> Outcome:
    """Give each side the points of its place. Those who tie share the points of their places.

    In a match that was not played only a winner earns anything. With no `points`, the game's own stand.
    """
    if not points:
        return outcome
    places = outcome.places

    def share(place: int) -> Number:
        level = places.count(place)
        is_unearned = place > 1 and (outcome.ending in _UNPLAYED or 1 not in places)
        return 0 if is_unearned else exact(sum(points[place - 1 : place - 1 + level]) / level)

    return replace(outcome, sides=tuple(side._replace(points=share(side.place)) for side in outcome.sides))
