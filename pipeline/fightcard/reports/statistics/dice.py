"""How often each face fell, against what fair dice would give."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fightcard.core.dice import D6, D10, D20, D100, Die
from fightcard.reports.statistics.league import LeagueMatch

# Pearson's test says little until each face is expected this often.
_LEAST_EXPECTED = 5


class Faces(NamedTuple):
    """How often one kind of die showed each face. `counts` are in the order of the faces."""

    die: Die
    counts: list[int]

    @property
    def throws(self) -> int:
        return sum(self.counts)

    @property
    def expected(self) -> float:
        return self.throws / len(self.counts)

    @property
    def spread(self) -> float:
        """Return two standard deviations of one face's count. About 19 in 20 stay this close to what is expected."""
        return 2 * math.sqrt(self.expected * (1 - 1 / len(self.counts)))

    @property
    def throws_needed(self) -> int:
        return _LEAST_EXPECTED * len(self.counts)

    @property
    def chi_square(self) -> float:
        return (len(self.counts) * sum(count * count for count in self.counts) - self.throws**2) / self.throws

    @property
    def percent_as_uneven(self) -> int | None:
        """Return how often fair dice would fall at least this unevenly, or None with too few throws to tell."""
        if self.throws < self.throws_needed:
            return None
        return round(100 * chi_square_tail(self.chi_square, len(self.counts) - 1))


def chi_square_tail(value: float, freedom: int) -> float:
    """Return the chi-square tail probability in closed form, which has one series for odd degrees of freedom and
    another for even.
    """
    is_odd = freedom % 2
    tail = math.erfc(math.sqrt(value / 2)) if is_odd else 0
    term = (math.sqrt(2 * value / math.pi) if is_odd else 1) * math.exp(-value / 2)
    for step in range(2 + is_odd, freedom + 1, 2):
        tail += term
        term *= value / step
    return tail


def faces_thrown(bouts: Iterable[LeagueMatch]) -> list[Faces]:
    """Count the faces of every die thrown.

    Superseded fights count here, and only here, so that a ruling cannot hide dice.
    """
    fought = (match.result.fight for _, match in bouts if match.result and match.result.fight)
    seen = Counter((roll.die, roll.face) for fight in fought for roll in fight.rolls)
    dice = dict.fromkeys([D6, D10, D100, D20, *sorted({die for die, _ in seen}, key=lambda die: die.faces)])
    counted = (Faces(die, [seen[die, face] for face in die.faces]) for die in dice)
    return [faces for faces in counted if faces.throws]
