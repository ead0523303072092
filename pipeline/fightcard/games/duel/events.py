"""What happens in a duel: one Exchange for each segment played."""

from __future__ import annotations

from typing import NamedTuple


class Strike(NamedTuple):
    """One fighter's half of a segment. Attack and defence are counted in halves, so that 9.5 is 19."""

    ordered: tuple[int, ...]
    attack_halves: int
    defence_halves: int
    power: int
    dealt: int


class Exchange(NamedTuple):
    round: int
    segment: int
    strikes: tuple[Strike, Strike]
    damage_taken: tuple[int, int]

    def margin(self, side: int) -> int:
        """By how many halves this side's attack beat the other's defence: 0 is a tie, and less is a miss."""
        return self.strikes[side].attack_halves - self.strikes[1 - side].defence_halves
