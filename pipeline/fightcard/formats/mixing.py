"""Deals a field into heats so that few meet again. Stored tournaments replay this search, so it must never change."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random

# Each heat lists its fighters by their numbers, from 0.
Heats = tuple[tuple[int, ...], ...]

_STEPS, _STEPS_A_FIGHTER = 600, 4
_PARTNERS_TRIED = 64
_RESTS_FOR = 3
# These polynomials define multiplication in the fields of 4, 8 and 16 elements.
_POLYNOMIALS = {4: 0b111, 8: 0b1011, 16: 0b10011}


def shifted(first_heats: Sequence[Sequence[int]], matchday: int) -> Heats:
    """Move each seat of the first matchday's heats along by its own step. `matchday` counts from 0.

    If the number of heats is 4, 8, 16 or a prime, and no less than their size, nobody meets twice in that many days.
    """
    count = len(first_heats)
    heats: list[list[int]] = [[] for _ in first_heats]
    for heat, fighters in enumerate(first_heats):
        for seat, fighter in enumerate(fighters):
            if count in _POLYNOMIALS:
                heats[heat ^ _product(seat % count, matchday % count, count)].append(fighter)
            else:
                heats[(heat + seat * matchday) % count].append(fighter)
    return tuple(map(tuple, heats))


def _product(one: int, other: int, order: int) -> int:
    product = 0
    while other:
        product ^= one * (other & 1)
        one, other = one << 1, other >> 1
        one ^= _POLYNOMIALS[order] * (one >= order)
    return product


# The referee asks again each time that it is given more evidence, and the desk after every score.
@lru_cache(maxsize=512)
def mix(start: Heats, met: Heats, empty_seats: tuple[int, ...], lot: str) -> Heats:
    """Improve `start` by swapping fighters, in a tabu search of bounded length.

    `met` lists each fighter's opponents so far, once for each meeting. `empty_seats` counts how many seats have been
    empty at each one's heats: the short heats go to those who have had the fewest, whatever that costs in repeats.
    """
    deal = _Deal(start, met)
    deal.share_short_heats(empty_seats)
    # Only `random()` is promised to give the same numbers in every version of Python.
    chance, field = Random(lot).random, len(met)
    best, least, rests_until = deal.frozen(), deal.cost, [0] * field
    for step in range(_STEPS + _STEPS_A_FIGHTER * field if len(start) > 1 else 0):
        if not least:
            break
        first = int(chance() * field)
        one = next(each % field for each in range(first, first + field) if deal.cost_of(each % field))
        first = int(chance() * field)
        partners = [
            other
            for other in (each % field for each in range(first, first + min(field, _PARTNERS_TRIED)))
            if rests_until[other] <= step and deal.may_swap(one, other, empty_seats)
        ]
        if partners:
            other = min(partners, key=lambda other: deal.change(one, other))
            deal.swap(one, other)
            rests_until[one] = rests_until[other] = step + 1 + _RESTS_FOR
            if deal.cost < least:
                best, least = deal.frozen(), deal.cost
    return best


class _Deal:
    """Heats and their cost. A pair that has met n times costs n squared, so third meetings are the last resort."""

    def __init__(self, start: Heats, met: Heats) -> None:
        self.heats = [list(heat) for heat in start]
        self.heat_of = {fighter: number for number, heat in enumerate(start) for fighter in heat}
        self.weights = [{other: times * times for other, times in Counter(own).items()} for own in met]
        # This is what each fighter would cost in each heat.
        self.costs = [[0] * len(start) for _ in met]
        for fighter, weights in enumerate(self.weights):
            for other, weight in weights.items():
                self.costs[fighter][self.heat_of[other]] += weight
        self.cost = sum(map(self.cost_of, self.heat_of)) // 2

    def frozen(self) -> Heats:
        return tuple(map(tuple, self.heats))

    def cost_of(self, fighter: int) -> int:
        return self.costs[fighter][self.heat_of[fighter]]

    def may_swap(self, one: int, other: int, empty_seats: Sequence[int]) -> bool:
        here, there = self.heats[self.heat_of[one]], self.heats[self.heat_of[other]]
        return here is not there and (len(here) == len(there) or empty_seats[one] == empty_seats[other])

    def change(self, one: int, other: int) -> int:
        """Return what swapping two fighters would add to the cost."""
        here, there, own, others = self.heat_of[one], self.heat_of[other], self.costs[one], self.costs[other]
        return own[there] - own[here] + others[here] - others[there] - 2 * self.weights[one].get(other, 0)

    def swap(self, one: int, other: int) -> None:
        self.cost += self.change(one, other)
        here, there = self.heat_of[one], self.heat_of[other]
        for fighter, taker, old, new in ((one, other, here, there), (other, one, there, here)):
            self.heats[old][self.heats[old].index(fighter)] = taker
            self.heat_of[fighter] = new
            for opponent, weight in self.weights[fighter].items():
                self.costs[opponent][old] -= weight
                self.costs[opponent][new] += weight

    def share_short_heats(self, empty_seats: Sequence[int]) -> None:
        size = max(map(len, self.heats))
        short = [fighter for heat in self.heats if len(heat) < size for fighter in heat]
        full = [fighter for heat in self.heats if len(heat) == size for fighter in heat]
        short.sort(key=empty_seats.__getitem__, reverse=True)
        full.sort(key=empty_seats.__getitem__)
        for one, other in zip(short, full, strict=False):
            if empty_seats[one] > empty_seats[other]:
                self.swap(one, other)
