"""A single-elimination bracket, derived from its seeds and the outcomes so far."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum

from fightcard.core.ids import MatchId
from fightcard.core.outcome import Outcome


class Vacancy(Enum):
    UNKNOWN = "unknown"  # an earlier match or the table will say
    NOBODY = "nobody"  # a bye


Slot = str | Vacancy
Pairing = tuple[Slot, Slot]


def bracket_order(field: int) -> list[int]:
    """The seeds from the top of the smallest bracket that holds `field`. A seed past the field is a bye."""
    order = [1, 2]
    while len(order) < field:
        order = [seed for upper in order for seed in (upper, 2 * len(order) + 1 - upper)]
    return order


def stage_title(bouts: int) -> str:
    """The name of a bracket's matchday that has so many bouts."""
    return {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}.get(bouts, f"Last {2 * bouts}")


def who_advances(pairing: Pairing, outcome: Outcome | None, seeds: Sequence[Slot]) -> Slot:
    if outcome is None:
        return Vacancy.UNKNOWN
    if outcome.winner is not None:
        return pairing[outcome.winner]
    # Ruling: after a draw the fighter placed higher goes through. After a disqualification nobody does.
    return min(pairing, key=seeds.index) if outcome.is_drawn else Vacancy.NOBODY


def walk_bracket(
    seeds: Sequence[Slot], first_matchday: int, outcome_of: Callable[[MatchId, Pairing], Outcome | None]
) -> dict[MatchId, Slot]:
    """Who advances from each bout. `outcome_of` is asked about each bout in turn, the final last."""
    slots = [seeds[seed - 1] if seed <= len(seeds) else Vacancy.NOBODY for seed in bracket_order(len(seeds))]
    advancing: dict[MatchId, Slot] = {}
    matchday = first_matchday
    while len(slots) > 1:
        pairings = list(zip(slots[::2], slots[1::2], strict=True))
        slots = []
        for number, pairing in enumerate(pairings, 1):
            bout = MatchId(matchday, number)
            advancing[bout] = who_advances(pairing, outcome_of(bout, pairing), seeds)
            slots.append(advancing[bout])
        matchday += 1
    return advancing
