"""The kinds of key that a game's orders, questions, roster files and house rules may have.

A key says all that makes a value legal, so a form can be made from it that never seals illegal orders.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import permutations, product
from math import factorial
from random import Random
from typing import Annotated, Any

from fightcard.api._fighter import MARKS, Fighter
from fightcard.api._types import Labelled, Ordered, Saying, folded
from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem, Problems
from fightcard.core.values import OneOf, ValueType, Whole, Wholes

# fightcard's own keys, in roster files, orders, seals and results.
_TAKEN = {
    *("name", "id", "github", "handle", "portrait", "public_domain", "build", "votes"),
    *("tournament", "match", "fighter", "turn", "orders", "sealed", "dud", "repeated_from"),
}


def require(holds: object, message: str) -> None:
    if not holds:
        raise ValueError(message)


def _check_range(least: int, most: int) -> None:
    bound = limits.GAME_NUMBER
    is_sound = type(least) is type(most) is int and -bound <= least <= most <= bound
    require(
        is_sound,
        f"`least` and `most` must be whole numbers in order, within ±{bound:,}, and not {least!r} and {most!r}",
    )


def _check_texts(texts: Sequence[str], what: str) -> None:
    is_sound = isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts)
    require(
        is_sound and 0 < len(texts) <= limits.GAME_BOXES, f"{what} must be a list of 1 to {limits.GAME_BOXES} texts"
    )


class _Key(ABC):
    """A key is a label and one of fightcard's own types of value, under a name that never changes.

    Its methods deal in values as a file holds them. Only `_given` makes of one what the game sees.
    """

    label: str
    # What is played for a fighter who is silent. `...` means that the author gave none.
    default: Any

    @property
    @abstractmethod
    def _type(self) -> ValueType: ...

    @property
    @abstractmethod
    def _first(self) -> Any:
        """Return the value that stands in for a default which the author did not give. It must never change."""

    @abstractmethod
    def _pick(self, luck: Random) -> Any: ...

    def _every(self, most: int) -> Iterable[Any] | None:
        """List every legal value, unless there may be more than `most`."""
        return None

    def _check_default(self) -> None:
        require(isinstance(self.label, str), "a key's label must be a text")
        try:
            self._silence  # noqa: B018
        except (Problem, Problems) as error:
            raise ValueError(f"the default of {self.label!r} is not legal: {error.problems[0].message}") from None

    @cached_property
    def _silence(self) -> Any:
        if self.default is ...:
            return self._first
        return None if self.default is None else self._read(_written(self.default))

    def _given(self, value: Any) -> Any:
        return value

    def _shown(self, value: Any) -> str:
        return " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)

    @property
    def _declaration(self) -> Any:
        """Return the annotation that makes it a described key of a file's model."""
        return Annotated[Any, self._type, About(self.label)]

    def _read(self, value: object) -> Any:
        return self._type.read(value)

    def _rule(self) -> str:
        return self._type.rule()

    def _prompt(self) -> str:
        """Say what a player may type for it."""
        return self._rule()

    def _keep(self, name: str, value: object) -> None:
        """Hold a copy of a list that the game may go on to change, such as a hand of cards."""
        object.__setattr__(self, name, value)


def _written(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_written(each) for each in value]
    return f"fighter-{value._side + 1}" if isinstance(value, Fighter) else value


@dataclass(frozen=True)
class Number(_Key):
    """A whole number."""

    label: str
    _: KW_ONLY
    least: int = 0
    most: int
    default: Any = ...

    def __post_init__(self) -> None:
        _check_range(self.least, self.most)
        self._check_default()

    @property
    def _first(self) -> int:
        return self.least

    def _every(self, most: int) -> range | None:
        return range(self.least, self.most + 1) if self.most - self.least < most else None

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
    _: KW_ONLY
    default: Any = ...

    def __post_init__(self) -> None:
        _check_texts(self.choices, "the choices")
        is_plain = all(re.fullmatch(rf"[a-z0-9-]{{1,{limits.ID_LENGTH}}}", choice) for choice in self.choices)
        require(is_plain, 'each choice must be a word in a-z, 0-9 and -, such as "all-in". `Pick` takes any text')
        self._keep("choices", copy(self.choices))
        self._check_default()

    @property
    def _first(self) -> str:
        return self.choices[0]

    def _every(self, most: int) -> Sequence[str]:
        return self.choices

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
    default: Any = ...

    def __post_init__(self) -> None:
        _check_texts(self.boxes, "the boxes")
        _check_range(self.least, self.most)
        totals = range(self.least * len(self.boxes), self.most * len(self.boxes) + 1)
        require(
            self.total is None or (type(self.total) is int and self.total in totals), "no numbers make this `total`"
        )
        self._keep("boxes", copy(self.boxes))
        self._check_default()

    @property
    def _first(self) -> tuple[int, ...]:
        if self.total is None:
            return (self.least,) * len(self.boxes)
        each, spare = divmod(self.total, len(self.boxes))
        return tuple(each + (box < spare) for box in range(len(self.boxes)))

    def _every(self, most: int) -> Iterator[tuple[int, ...]] | None:
        values = range(self.least, self.most + 1)
        if len(values) ** len(self.boxes) > most:
            return None
        return (each for each in product(values, repeat=len(self.boxes)) if self.total in (None, sum(each)))

    @cached_property
    def _type(self) -> ValueType:
        return Wholes(self.boxes, self.least, self.most, self.total)

    def _prompt(self) -> str:
        return f"{self._rule()}, for {', '.join(self.boxes)}"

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


@dataclass(frozen=True)
class _OfLabels(_Key):
    label: str
    choices: Iterable[int | str | Fighter]
    _: KW_ONLY
    default: Any = ...

    def _take_choices(self, most: int) -> int:
        """Check the choices, keep each once, and return how many were given."""
        is_listed = isinstance(self.choices, Iterable) and not isinstance(self.choices, str | set | frozenset)
        require(is_listed, f"the choices of {self.label!r} must be a list. Sort a set, whose order is not fixed")
        require(not isinstance(self.choices, range) or len(self.choices) <= most, f"a key has at most {most} choices")
        given = list(self.choices)
        for choice in given:
            is_number = type(choice) is int and abs(choice) <= limits.GAME_NUMBER
            is_line = isinstance(choice, str) and choice.isprintable() and 0 < len(choice.strip()) <= limits.NAME_LENGTH
            message = f"a choice is a whole number, a Fighter or a line of 1 to {limits.NAME_LENGTH} characters"
            require(is_number or is_line or isinstance(choice, Fighter), message)
        self._keep("choices", tuple(dict.fromkeys(given)))
        require(0 < len(self._by_written) <= most, f"{self.label!r} must have 1 to {most} choices")
        is_distinct = len({folded(each) for each in self._by_written}) == len(set(given))
        require(is_distinct, f"two choices of {self.label!r} differ only in case or spacing")
        self._check_default()
        return len(given)

    def _prompt(self) -> str:
        fighters = (f"; {word} is {each}" for word, each in self._by_written.items() if isinstance(each, Fighter))
        return self._rule() + "".join(fighters)

    @cached_property
    def _by_written(self) -> dict[int | str, Any]:
        return {_written(choice): choice for choice in self.choices}


@dataclass(frozen=True)
class Pick(_OfLabels):
    """One of some choices: whole numbers, any lines of text, or fighters."""

    def __post_init__(self) -> None:
        self._take_choices(limits.GAME_CHOICES)

    @cached_property
    def _type(self) -> ValueType:
        return Labelled(tuple(self._by_written))

    @property
    def _first(self) -> int | str:
        first: int | str = next(iter(self._by_written))
        return first

    def _pick(self, luck: Random) -> int | str:
        choices: list[int | str] = list(self._by_written)
        return luck.choice(choices)

    def _every(self, most: int) -> Iterable[int | str]:
        return self._by_written

    def _given(self, value: Any) -> Any:
        return self._by_written[value]

    def _shown(self, value: Any) -> str:
        return str(self._given(value))


@dataclass(frozen=True)
class Order(_OfLabels):
    """All of some choices, each once, in an order that the player picks."""

    def __post_init__(self) -> None:
        given = self._take_choices(limits.GAME_BOXES)
        require(given == len(self._by_written), f"the choices of {self.label!r} must all differ")

    @cached_property
    def _type(self) -> ValueType:
        return Ordered(Labelled(tuple(self._by_written)))

    @property
    def _first(self) -> tuple[int | str, ...]:
        return tuple(self._by_written)

    def _pick(self, luck: Random) -> tuple[int | str, ...]:
        return tuple(luck.sample(self._first, len(self._first)))

    def _every(self, most: int) -> Iterator[tuple[int | str, ...]] | None:
        return permutations(self._first) if factorial(len(self._first)) <= most else None

    def _given(self, value: Any) -> tuple[Any, ...]:
        return tuple(self._by_written[each] for each in value)

    def _shown(self, value: Any) -> str:
        return ", ".join(map(str, self._given(value)))


@dataclass(frozen=True)
class Text(_Key):
    """A line of a player's own words, such as a battle cry. It may be left empty, and is always shown as text."""

    label: str
    _: KW_ONLY
    most: int = limits.NAME_LENGTH
    default: Any = ""

    def __post_init__(self) -> None:
        is_sound = type(self.most) is int and 0 < self.most <= limits.BIO_LENGTH
        require(is_sound, f"`most` must be from 1 to {limits.BIO_LENGTH} characters")
        require(isinstance(self.default, str), "the default of a Text must be a text")
        self._check_default()

    @cached_property
    def _type(self) -> ValueType:
        return Saying(self.most, MARKS)

    @property
    def _first(self) -> str:
        return ""

    def _pick(self, luck: Random) -> str:
        return luck.choice(("Have at you!", "For glory!", "You again?", ""))[: self.most].strip()


Key = Number | Choice | Numbers | Pick | Order | Text
Keys = Mapping[str, Key]


def check_keys(keys: Keys) -> None:
    """Raise ValueError unless a form and a file can be made of these."""
    require(isinstance(keys, Mapping), 'keys are given by name, as in {"bid": Number("Your bid", most=9)}')
    for name, key in keys.items():
        is_word = isinstance(name, str) and re.fullmatch("[a-z][a-z0-9_]{0,31}", name)
        require(is_word, f"the key `{name}` must be a word in a-z, 0-9 and _")
        require(name not in _TAKEN, f"fightcard has its own use for the key `{name}`")
        require(
            isinstance(key, Key), f"the key `{name}` must be a Number, Numbers, a Choice, a Pick, an Order or a Text"
        )
    boxes = sum(len(key._first) if isinstance(key, Numbers | Order) else 1 for key in keys.values())
    require(boxes <= limits.GAME_BOXES, f"a form may have at most {limits.GAME_BOXES} boxes")
