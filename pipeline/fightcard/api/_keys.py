"""The kinds of key that a game's orders and roster files may have.

A key says all that makes a value legal, so a form can be made from it that never seals illegal orders.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random

from fightcard.core import limits
from fightcard.core.faults import Problem, Problems
from fightcard.core.fields import parse_choice, parse_whole
from fightcard.core.text import listing, plural, shown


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


@dataclass(frozen=True)
class Number:
    """A whole number."""

    label: str
    _: KW_ONLY
    least: int = 0
    most: int

    def __post_init__(self) -> None:
        _check_range(self.least, self.most)

    def _read(self, value: object) -> int:
        return parse_whole(value, self.least, self.most)

    def _pick(self, luck: Random) -> int:
        return luck.randint(self.least, self.most)

    def _rule(self) -> str:
        return f"a whole number from {self.least:,} to {self.most:,}"


@dataclass(frozen=True)
class Choice:
    """One of some words, each in a-z, 0-9 and -."""

    label: str
    choices: Sequence[str]

    def __post_init__(self) -> None:
        _check_texts(self.choices, "the choices")
        is_plain = all(re.fullmatch(rf"[a-z0-9-]{{1,{limits.ID_LENGTH}}}", choice) for choice in self.choices)
        require(is_plain, 'each choice must be a word in a-z, 0-9 and -, such as "all-in"')

    def _read(self, value: object) -> str:
        return parse_choice(str(value) if type(value) is int else value, self.choices)

    def _pick(self, luck: Random) -> str:
        return luck.choice(self.choices)

    def _rule(self) -> str:
        return listing(self.choices, "or")


@dataclass(frozen=True)
class Numbers:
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

    def _read(self, value: object) -> tuple[int, ...]:
        items = re.split(r"[\s,;/]+", value.strip("[]() \r\n")) if isinstance(value, str) else value
        if not isinstance(items, list | tuple):
            raise Problem(f"{shown(value)} is not a list", f"write {self._rule()}, in [square brackets]")
        if len(items) != len(self.boxes):
            if word := next((item for item in items if isinstance(item, str) and item.strip("-.0123456789")), None):
                raise Problem(f"{shown(word)} is not a number", f"write only {self._rule()}")
            message = f"this list has {plural(len(items), 'value')}, and must have {len(self.boxes)}"
            raise Problem(message, f"write {self._rule()}")
        numbers, problems = [], []
        for place, (box, item) in enumerate(zip(self.boxes, items, strict=True)):
            try:
                numbers.append(parse_whole(item, self.least, self.most))
            except Problem as problem:
                problems.append(Problem(f"{box}: {problem.message}", problem.remedy, (place,)))
        if problems:
            raise Problems(problems)
        if self.total is not None and (spare := self.total - sum(numbers)):
            message = f"these numbers total {sum(numbers):,}, and must total exactly {self.total:,}"
            raise Problem(message, f"add {spare:,}" if spare > 0 else f"take away {-spare:,}")
        return tuple(numbers)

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

    def _rule(self) -> str:
        total = "" if self.total is None else f" that total {self.total:,}"
        return f"{plural(len(self.boxes), 'whole number')} from {self.least:,} to {self.most:,}{total}"


Key = Number | Choice | Numbers
