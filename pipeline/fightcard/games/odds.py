"""A matchup's chances, by playing it many times with seeded dice."""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

from fightcard.core.dice import SeededDice, match_seed
from fightcard.games.contract import Game, Setup

_Z_95 = 1.96


class Odds(NamedTuple):
    fights: int
    wins: tuple[int, int]

    def chance(self, side: int) -> float:
        return self.wins[side] / self.fights

    def margin(self, side: int) -> float:
        """The 95% margin of error of `chance`."""
        return margin_of_error(self.wins[side], self.fights)

    @property
    def disqualification(self) -> float:
        """The chance that nobody wins."""
        return (self.fights - sum(self.wins)) / self.fights


def margin_of_error(successes: int, trials: int) -> float:
    """At 95%, by Agresti and Coull's method, which does not claim certainty after no successes."""
    padded = trials + _Z_95**2
    share = (successes + _Z_95**2 / 2) / padded
    return _Z_95 * sqrt(share * (1 - share) / padded)


def simulate(game: Game, setup: Setup, fights: int = 2000, seed: str = "") -> Odds:
    """The same arguments always give the same odds. Matchups share their dice, so that they compare fairly."""
    if fights < 1:
        raise ValueError("odds need at least one fight")
    winners = [
        game.play(setup, SeededDice(match_seed(seed, "odds", str(number)))).outcome.winner for number in range(fights)
    ]
    return Odds(fights, (winners.count(0), winners.count(1)))
