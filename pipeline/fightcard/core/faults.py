"""What is wrong with a file, where, and how to fix it."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeVar

from fightcard.core.remedies import Way, in_a_terminal

Value = TypeVar("Value")
KeyPath = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Fault:
    """A fault as a user sees it. `line` is 0 when the whole file is meant, and `path` empty when no file is."""

    path: str
    message: str
    remedy: str
    line: int = 0
    source: str = ""
    # The action's field that is at fault, by its name, so that a form can point at its box.
    field: str = ""
    # Remedies as data, beside the sentence in `remedy`. Each front end words them in its own way.
    ways: tuple[Way, ...] = ()
    # The dotted key in the file that is at fault, such as stages.1.advance. A form of settings has a box for it.
    key: str = dataclasses.field(default="", compare=False)

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path

    def lines(self, word: Callable[[Way], str] = in_a_terminal) -> list[str]:
        quoted = [f"{self.line} | {self.source}"] if self.source else []
        body = [text for text in (self.message, *quoted, *self.remedy.splitlines(), *map(word, self.ways)) if text]
        return [self.place, *(f"  {text}" for text in body)] if self.path else body

    @property
    def remedy_with_ways(self) -> str:
        """Return the remedy and then each way as a terminal words it, for an output that has no place for ways."""
        return "\n".join(filter(None, (self.remedy, *map(in_a_terminal, self.ways))))

    def to_data(self) -> dict[str, str | int]:
        remedy = self.remedy_with_ways
        return {"path": self.path, "message": self.message, "remedy": remedy, "line": self.line, "source": self.source}

    def __str__(self) -> str:
        return "\n".join(self.lines())


class Faults(Exception):
    """Every fault that was found. The command prints them and exits with 1."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(sorted(dict.fromkeys(faults), key=lambda fault: (fault.path, fault.line)))
        super().__init__(self.faults)

    @classmethod
    def one(cls, path: str, message: str, remedy: str) -> Faults:
        return cls([Fault(path, message, remedy)])

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.faults))


class Problem(ValueError):
    """A fault in a value, before it is tied to a file and a line. `at` leads from that value to the culprit."""

    def __init__(
        self, message: str, remedy: str, at: KeyPath = (), field: str = "", ways: tuple[Way, ...] = ()
    ) -> None:
        super().__init__(message, remedy, at, field, ways)
        self.message = message
        self.remedy = remedy
        self.at = at
        self.field = field
        self.ways = ways

    def under(self, *keys: str | int) -> Problem:
        moved = copy(self)
        moved.at = (*keys, *self.at)
        return moved

    def fault(self, path: str = "") -> Fault:
        return Fault(path, self.message, self.remedy, field=self.field, ways=self.ways)

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Return this problem as a tuple, so that it can be handled as Problems are."""
        return (self,)

    def __str__(self) -> str:
        return self.message


class Problems(ValueError):
    """Several problems in one value."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "; ".join(map(str, self.problems))


def attempt(problems: list[Problem], at: KeyPath, parse: Callable[..., Value], *arguments: object) -> Value | None:
    """Return what `parse` gives, or add its problems to `problems` and return None, so that all can be reported at
    once.
    """
    try:
        return parse(*arguments)
    except (Problem, Problems) as error:
        problems += (problem.under(*at) for problem in error.problems)
    return None


class WrongCall(Exception):
    """An argument that cannot be read, or some that do not go together. The command exits with 2.

    An action names the `field` at fault. A command that is no action gives its `argument`, as a terminal spells it.
    """

    def __init__(self, message: str, argument: str | None = None, field: str = "") -> None:
        super().__init__(message, argument, field)
        self.message = message
        self.argument = argument
        self.field = field

    def fault(self) -> Fault:
        return Fault("", self.message, "", field=self.field)

    def __str__(self) -> str:
        return f"{self.argument}: {self.message}" if self.argument else self.message


@contextmanager
def reading(argument: str = "", **options: str) -> Iterator[None]:
    """Turn a problem in the block into a wrong call.

    With no `argument`, blame the option of the key at fault, which is spelled as the key is unless `options` spell it.
    """
    try:
        yield
    except (Problem, Problems) as error:
        problem = error.problems[0]
        blamed = argument or options.get(str(problem.at[0]), f"--{problem.at[0]}")
        raise WrongCall(f"{problem.message}: {problem.remedy}", blamed) from None


@contextmanager
def reading_field(name: str) -> Iterator[None]:
    """Turn a problem in the block into a wrong call that blames this field of an action."""
    try:
        yield
    except (Problem, Problems) as error:
        problem = error.problems[0]
        raise WrongCall(f"{problem.message}: {problem.remedy}", field=name) from None


def closest(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that `word` is most likely a misspelling of."""
    matches = get_close_matches(word[:100], sorted(choices), n=1, cutoff=0.65)
    return matches[0] if matches else None


def did_you_mean(word: str, choices: Iterable[str], otherwise: str) -> str:
    match = closest(word, choices)
    return f"did you mean `{match}`? If not, {otherwise}" if match else otherwise
