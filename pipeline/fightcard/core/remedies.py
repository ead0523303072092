"""A remedy as data: an action with its arguments, which a terminal shows as a command and a page as a button."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

# A field's name and one of its values. A flag's value is True.
Pair = tuple[str, str | bool]
Values = str | bool | Sequence[str]


class Call(NamedTuple):
    """A command, and values for its fields. An empty `command` stands for the call that was just refused."""

    command: str = ""
    # A terminal gives the arguments by their place, and the options by their name.
    arguments: tuple[Pair, ...] = ()
    options: tuple[Pair, ...] = ()

    def taking(self, **arguments: Values) -> Call:
        return self._replace(arguments=(*self.arguments, *_pairs(arguments)))

    def with_options(self, **options: Values) -> Call:
        return self._replace(options=(*self.options, *_pairs(options)))

    @property
    def is_ruling(self) -> bool:
        return self.command.split()[:1] == ["rule"]

    @property
    def given(self) -> dict[str, list[str]]:
        """Return the values by the names of their fields, as an action's `plan` takes them."""
        given: dict[str, list[str]] = {}
        for name, value in (*self.arguments, *self.options):
            given.setdefault(name, []).append(value if isinstance(value, str) else "true")
        return given

    @property
    def words(self) -> list[str]:
        """Return the words that follow `fightcard` in a terminal."""
        words = [*self.command.split(), *(str(value) for _, value in self.arguments)]
        for name, value in self.options:
            words += [f"--{name}", value] if isinstance(value, str) else [f"--{name}"]
        return words


def _pairs(fields: Mapping[str, Values]) -> Iterator[Pair]:
    for key, values in fields.items():
        listed = [values] if isinstance(values, str | bool) else values
        yield from ((key.replace("_", "-"), value) for value in listed if value is not False)


class Way(NamedTuple):
    """One way to settle a wait or to get past a fault. `advice` has no closing stop, so that it can label a button."""

    advice: str
    call: Call
    # What the host must still add. A terminal then names the command in a sentence, since a pasted line must succeed.
    lacks: str = ""

    @classmethod
    def again(cls, advice: str, **options: Values) -> Way:
        """Make the way that repeats the refused call, with these options added."""
        return cls(advice, Call().with_options(**options))


class Task(NamedTuple):
    """Something that waits for the host, and the ways to settle it."""

    what: str
    ways: tuple[Way, ...]
    # Two tasks with the same subject ask for the same thing, however they are worded.
    subject: object = None
    # For a page, which names the matches in its own way: their ids, and why they wait.
    matches: tuple[str, ...] = ()
    reason: str = ""


class Shell(NamedTuple):
    """Spells remedies for a terminal. `options` repeat the caller's -C and --now; `confirms` adds --yes to a ruling."""

    options: tuple[str, ...] = ()
    confirms: bool = False

    def spell(self, call: Call) -> str:
        yes = ("--yes",) if self.confirms and call.is_ruling else ()
        return " ".join(map(_quoted, ("fightcard", *call.words, *yes, *self.options)))

    def lines(self, task: Task) -> list[str]:
        lines = [task.what]
        for way in task.ways:
            if way.lacks:
                lines.append(f"  {way.advice}: `{self.spell(way.call)} {way.lacks}`")
            else:
                lines += [f"  {way.advice}:", f"    {self.spell(way.call)}"]
        return lines


def in_a_terminal(way: Way) -> str:
    """Word one of a fault's ways as a single line."""
    words = " ".join(map(_quoted, way.call.words))
    if not way.call.command:
        return f"{way.advice}, add {words}"
    return f"{way.advice}, use `fightcard {words}{' ' * bool(way.lacks)}{way.lacks}`"


def _quoted(word: str) -> str:
    """Quote a word so that sh and PowerShell read it alike, and cmd too where that can be done."""
    if re.fullmatch(r"[\w./:=+-]+", word, re.ASCII):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!“”„]', word) else f'"{word}"'
