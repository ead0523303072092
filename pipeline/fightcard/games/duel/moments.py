"""What statistics and pages read from a duel's events."""

from __future__ import annotations

from fightcard.games.contract import Fight
from fightcard.games.transcript import Hit

# Beat 1 introduces the fighters, and each exchange has the next.
FIRST_EXCHANGE_BEAT = 2


def biggest_hit(fight: Fight) -> Hit | None:
    """The earliest of the heaviest blows, if any was dealt."""
    best, most = None, 0
    for beat, exchange in enumerate(fight.events, FIRST_EXCHANGE_BEAT):
        for side, strike in enumerate(exchange.strikes):
            if strike.dealt > most:
                best, most = Hit(side, strike.dealt, beat), strike.dealt
    return best
