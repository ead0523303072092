"""What happens in a duel, one Exchange for each segment played, and what statistics read from that."""

from __future__ import annotations

from typing import NamedTuple

from fightcard.rulebook.fight import FightLog
from fightcard.rulebook.transcript import Hit

# Beat 1 introduces the fighters, and each exchange has the next.
FIRST_EXCHANGE_BEAT = 2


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
        """Return by how many halves this side's attack beat the other's defence: 0 is a tie, and less is a miss."""
        return self.strikes[side].attack_halves - self.strikes[1 - side].defence_halves


def biggest_hit(fight: FightLog) -> Hit | None:
    """Return the earliest of the heaviest blows, if any was dealt."""
    best, most = None, 0
    for beat, exchange in enumerate(fight.events, FIRST_EXCHANGE_BEAT):
        for side, strike in enumerate(exchange.strikes):
            if strike.dealt > most:
                best, most = Hit(side, strike.dealt, beat), strike.dealt
    return best
