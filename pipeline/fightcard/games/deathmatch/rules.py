"""The deathmatch's tables, and the one value of rules that laws and house rules change."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

LEAST_POWER = 20
MOST_POWER = 95
POWER_BY_VOTES = (20, 30, 45, 50, 55, 65, 70, 75, 80, 85, 95)
MOST_COMBOS = 2
# A fighter is given these where only the votes are in question.
PLAIN_COMBOS = (33, 66)
WIN_POINTS = 3
ROOST_POINTS = 1000
BLOCK_QUARTERS = 2

SWORD_MOVE = 50
SWORD_MOVES = 2
CHASE_HITS = 3
CHASE_FAILURES = 2
SWORD_STOPS = 2


class Move(NamedTuple):
    name: str
    drop: int


TAUNT = Move("Taunt", 0)
PUNCH = Move("Punch", 5)
KICK = Move("Kick", 5)
SUPER_COMBO = Move("Super Combo", 25)
# There is one move for each ten, from 00 to 90.
MOVES = (
    TAUNT,
    PUNCH,
    KICK,
    Move("Throw", 8),
    Move("Uppercut", 8),
    Move("Light Special", 10),
    Move("Light-Medium Special", 15),
    Move("Medium Special", 18),
    Move("Strong Special", 20),
    Move("Fierce Special", 22),
)


class Defence(StrEnum):
    NONE = "cannot defend"
    DODGE = "Dodge"
    BLOCK = "Block"
    PARRY = "Parry"
    COUNTER = "Counter-Attack"


# The defences are in the order of a d6's faces.
DEFENCES = (Defence.NONE, Defence.DODGE, Defence.NONE, Defence.BLOCK, Defence.PARRY, Defence.COUNTER)


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of a fight, whose defaults are the game with no law and no house rules. Damage is in quarters."""

    rounds: int = 9
    knockout_quarters: int = 12
    attack_quarters: int = 4
    combo_quarters: int = 8
    moves: tuple[Move, ...] = MOVES
    hitting_faces: tuple[int, ...] = (4, 5, 6)
    # This is empty when there are no Defence Rolls.
    defences: tuple[Defence, ...] = DEFENCES
    power_by_votes: tuple[int, ...] = POWER_BY_VOTES
    power_divisor: int = 1
    power_bonus: int = 0
    power_limits_attacks: bool = True
    # This is the least number that cannot touch the weaker fighter.
    resisted_from: int | None = None
    inverts_attacks: bool = False
    turns_go_on: bool = False
    regeneration: bool = False
    reflection: bool = False
    time_freeze: bool = False
    capture_the_sword: bool = False
    bars_loser: bool = False
    over_power: str = "fail"
    counters_are_rolled: bool = False
    combos_are_rolled: bool = True

    def power_from(self, votes: int) -> int:
        return self.power_by_votes[min(votes, len(self.power_by_votes) - 1)]

    def starting_power(self, votes: int) -> int:
        return max(LEAST_POWER, min(MOST_POWER, self.power_from(votes) // self.power_divisor + self.power_bonus))

    def number_from(self, dice: int) -> int:
        """Return the number of an Attack Roll whose dice add up to this."""
        return 99 - dice if self.inverts_attacks else dice

    def move_for(self, number: int) -> Move:
        """Return the move of the nearest ten: a 5 rounds up, and 95 to 99 stay at 90."""
        return self.moves[min((number + 5) // 10, 9)]
