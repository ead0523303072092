"""The kinds of key that a game's orders and roster files may have.

A key says all that makes a value legal, so a form can be made from it that never seals illegal orders.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from random import Random
from typing import Annotated, Any

from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.values import OneOf, ValueType, Whole, Wholes


def require(holds: object, message: str) -> None:
    if not holds:
        raise ValueError(message)


def _check_range(least: int, most: int) -> None:
    bound = limits.GAME_NUMBER
    is_sound = type(least) is type(most) is int and -bound <= least <= most <= bound
    require(is_sound, f"`least` and `most` must be whole numbers in order, from {-bound:,} to {bound:,}")


def _check_texts(texts: Sequence[str], what: str) -> None:
    is_sound = isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts)
    require(
        is_sound and 0 < len(texts) <= limits.GAME_BOXES, f"{what} must be a list of 1 to {limits.GAME_BOXES} texts"
    )


class _Key(ABC):
    """A key is a label and one of fightcard's own types of value, under a name that never changes."""

    label: str

    @property
    @abstractmethod
    def _type(self) -> ValueType: ...

    @property
    def _declaration(self) -> Any:
        """Return the annotation that makes this a described key of a file's model."""
        return Annotated[Any, self._type, About(self.label)]

    def _read(self, value: object) -> Any:
        return self._type.read(value)

    def _rule(self) -> str:
        return self._type.rule()


@dataclass(frozen=True)
class Number(_Key):
    """A whole number."""

    label: str
    _: KW_ONLY
    least: int = 0
    most: int

    def __post_init__(self) -> None:
        _check_range(self.least, self.most)

    @cached_property
    def _type(self) -> ValueType:
        return Whole(self.least, self.most)

    def _pick(self, luck: Random) -> int:
        return luck.randint(self.least, self.most)


@dataclass(frozen=True)
class Choice(_Key):
    """One of some words, each in a-z, 0-9 and -."""

    label: str
    choices: Sequence[str]

    def __post_init__(self) -> None:
        _check_texts(self.choices, "the choices")
        is_plain = all(re.fullmatch(rf"[a-z0-9-]{{1,{limits.ID_LENGTH}}}", choice) for choice in self.choices)
        require(is_plain, 'each choice must be a word in a-z, 0-9 and -, such as "all-in"')

    @cached_property
    def _type(self) -> ValueType:
        return OneOf(self.choices)

    def _pick(self, luck: Random) -> str:
        return luck.choice(self.choices)


@dataclass(frozen=True)
class Numbers(_Key):
    """A whole number for each of the `boxes`, which name them. With a `total`, they must add up to it."""

    label: str
    boxes: Sequence[str]
    _: KW_ONLY
    least: int = 0
    most: int
    total: int | None = None

    def __post_init__(self) -> None:
        _check_texts(self.boxes, "the boxes")
        _check_range(self.least, self.most)
        totals = range(self.least * len(self.boxes), self.most * len(self.boxes) + 1)
        require(
            self.total is None or (type(self.total) is int and self.total in totals), "no numbers make this `total`"
        )

    @cached_property
    def _type(self) -> ValueType:
        return Wholes(self.boxes, self.least, self.most, self.total)

    def _pick(self, luck: Random) -> tuple[int, ...]:
        numbers: list[int] = []
        for after in reversed(range(len(self.boxes))):
            least, most = self.least, self.most
            if self.total is not None:
                left = self.total - sum(numbers)
                least, most = max(least, left - after * most), min(most, left - after * least)
                if luck.random() < 0.9:  # or the first few boxes would nearly always take it all
                    most = max(least, min(most, 2 * left // (after + 1) - self.least))
            numbers.append(luck.randint(least, most))
        luck.shuffle(numbers)
        return tuple(numbers)


Key = Number | Choice | Numbers
