"""Dice: seeded for play, scripted for tests and for a host who throws real ones."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple


class Die(NamedTuple):
    name: str
    faces: tuple[int, ...]


D6 = Die("d6", tuple(range(1, 7)))
D10 = Die("d10", tuple(range(10)))
D20 = Die("d20", tuple(range(1, 21)))
D100 = Die("d100", tuple(range(0, 100, 10)))


def die_with(sides: int) -> Die:
    """Return a die numbered from 1 to `sides`. D10 and D100 start at 0, so these two sizes go by other names."""
    return Die(f"1d{sides}" if sides in (10, 100) else f"d{sides}", tuple(range(1, sides + 1)))


class Roll(NamedTuple):
    """The `number`th die of a match, counted from 1. `side` is who threw it, and None for the host."""

    number: int
    die: Die
    face: int
    purpose: str
    side: int | None


# A large league throws the same few thousand rolls a third of a million times, and holds them all.
_shared_roll = lru_cache(maxsize=32_768)(Roll)


def match_seed(randomness: str, tournament: str, match: str) -> str:
    return sha256(f"{randomness}:{tournament}:{match}".encode()).hexdigest()


class Dice(ABC):
    """The dice of one match, which remember every roll."""

    def __init__(self) -> None:
        self.rolls: list[Roll] = []

    def throw(self, die: Die, purpose: str, side: int | None = None) -> Roll:
        number = len(self.rolls) + 1
        roll = _shared_roll(number, die, self._face(number, die, purpose, side), purpose, side)
        self.rolls.append(roll)
        return roll

    def next_turn(self) -> None:  # noqa: B027
        """Note that a turn has been revealed, after which the dice may come from another source."""

    @abstractmethod
    def _face(self, number: int, die: Die, purpose: str, side: int | None) -> int: ...


class SeededDice(Dice):
    """Dice that follow from a seed. Each turn moves on to the next `later` seed, and the count of rolls goes on."""

    def __init__(self, seed: str, *later: str) -> None:
        super().__init__()
        self._pattern, self._later = seed.encode() + b":%d", later
        # This is how many rolls had been thrown when each later seed came into use.
        self.changes: list[int] = []

    def next_turn(self) -> None:
        if len(self.changes) < len(self._later):
            self._pattern = self._later[len(self.changes)].encode() + b":%d"
            self.changes.append(len(self.rolls))

    def _face(self, number: int, die: Die, purpose: str, side: int | None) -> int:
        # The first six bytes are the first twelve hex digits.
        return die.faces[int.from_bytes(sha256(self._pattern % number).digest()[:6]) % len(die.faces)]


class ScriptError(Exception):
    """Raised when scripted dice cannot supply a roll. `face` is the impossible one, or None if the script ran out."""

    def __init__(self, number: int, die: Die, purpose: str, side: int | None, face: int | None) -> None:
        super().__init__(number, die, purpose, side, face)
        self.number, self.die, self.purpose, self.side, self.face = number, die, purpose, side, face

    def __str__(self) -> str:
        wanted = f"roll {self.number} is a {self.die.name} ({self.purpose})"
        if self.face is None:
            return f"{wanted}, but the rolls end before it"
        return f"{wanted}, which has no face {self.face}"


class ScriptedDice(Dice):
    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self._script = list(faces)

    @property
    def unused(self) -> list[int]:
        return self._script[len(self.rolls) :]

    def _face(self, number: int, die: Die, purpose: str, side: int | None) -> int:
        face = self._script[number - 1] if number <= len(self._script) else None
        if face is None or face not in die.faces:
            raise ScriptError(number, die, purpose, side, face)
        return face
