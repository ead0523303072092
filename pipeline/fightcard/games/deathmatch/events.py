"""What happens in a deathmatch. Each event holds the dice thrown since the last, and damage is in quarters."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from fightcard.core.dice import Roll
from fightcard.core.outcome import Ending
from fightcard.games.deathmatch.rules import Move

Pair = tuple[int, int]


class Role(StrEnum):
    """Why a fighter gets to attack."""

    TURN = "turn"
    AGAIN = "again"
    COUNTER = "counter"
    FREE = "free"
    CHASE = "chase"


class Result(StrEnum):
    FAILED = "failed"
    RESISTED = "resisted"
    TAUNTED = "taunted"
    # Time Freeze interrupted the attack. A later event has the rest of it, unless the fight ends first.
    FROZEN = "frozen"
    MISSED = "missed"
    DODGED = "dodged"
    PARRIED = "parried"
    COUNTERED = "countered"
    BLOCKED = "blocked"
    LANDED = "landed"


class Attempt(NamedTuple):
    """What an Attack Roll gave. `number` is less than `thrown` when capped, and `move` None when it failed."""

    side: int
    role: Role
    thrown: int
    number: int
    move: Move | None
    rerolls: int


class Began(NamedTuple):
    """The start of a fight. `law` is 0 for none, and `shielded` is the side that Resistance protects."""

    law: int
    power: Pair
    shielded: int | None
    rolls: Sequence[Roll]


class Led(NamedTuple):
    side: int
    rolls: Sequence[Roll]


class RoundBegan(NamedTuple):
    number: int


class Attacked(NamedTuple):
    """One attack. `damage` and `power` are both sides' afterwards."""

    attempt: Attempt
    result: Result
    quarters: int
    reflected: bool
    resumed: bool
    damage: Pair
    power: Pair
    rolls: Sequence[Roll]


class Regenerated(NamedTuple):
    side: int
    quarters: int
    damage: Pair
    rolls: Sequence[Roll]


class Moved(NamedTuple):
    """The `step`th move for the sword in one turn. LANDED means that it stands."""

    side: int
    step: int
    result: Result
    rolls: Sequence[Roll]


class Stopped(NamedTuple):
    bearer: int
    stops: int


class SuddenDeath(NamedTuple):
    """A Sudden Death. `for_sword` marks the first of the two in Capture the Sword."""

    faces: Pair
    winner: int | None
    for_sword: bool
    rolls: Sequence[Roll]


class Ended(NamedTuple):
    ending: Ending
    winner: int | None
    damage: Pair
    power: Pair
    barred: tuple[int, ...]


Event = Began | Led | RoundBegan | Attacked | Regenerated | Moved | Stopped | SuddenDeath | Ended
