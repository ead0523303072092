"""The orders of a game from fightcard.api: a value for each of some keys."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import prod
from random import Random
from typing import Any

from fightcard.api._fight import Question
from fightcard.api._fighter import MARKS
from fightcard.api._keys import Keys, Text
from fightcard.core import limits
from fightcard.core.faults import Problem, Problems, attempt
from fightcard.core.schema import plain_key, sort_keys
from fightcard.core.text import printable, shown
from fightcard.rulebook.orders import Orders, OrdersFormat


def examples(keys: Keys, number: int = 0) -> dict[str, Any]:
    luck = Random(number)
    return plain({name: key._pick(luck) for name, key in keys.items()})


def example_lines(keys: Keys) -> str:
    """Write a line of TOML for each key, with its rule as a comment."""
    return "".join(f"{name} = {as_toml(value)}   # {keys[name]._rule()}\n" for name, value in examples(keys).items())


def as_toml(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def plain(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


def with_names(text: str, names: Sequence[str]) -> str:
    """Put the fighters' names in place of the marks that stand for them in a game's text."""
    return text.translate(dict(zip(map(ord, MARKS), names, strict=False)))


def in_words(keys: Keys, values: Mapping[str, Any]) -> list[str]:
    return [
        f"{keys[name].label}: {keys[name]._shown(value)}" for name, value in values.items() if value not in ("", None)
    ]


@dataclass(frozen=True, eq=False)
class KeyedOrders(OrdersFormat):
    """With a `question`, these are the orders that one side of one match is asked for in one turn."""

    keys: Keys
    question: Question | None = None
    # Turns whatever the game's check raises into a GameFailure.
    blamed: Callable[[], AbstractContextManager[object]] = nullcontext
    names: Sequence[str] = ()

    @property
    def has_defaults(self) -> bool:
        return self.question is not None and not self.question.needs_answer

    def between(self, names: Sequence[str]) -> KeyedOrders:
        return replace(self, names=names)

    @property
    def prompts(self) -> Mapping[str, str]:
        return {name: with_names(f"{key.label} ({key._prompt()})", self.names) for name, key in self.keys.items()}

    def read(self, table: Mapping[str, Any]) -> Orders:
        values, problems = sort_keys(table, self._required)
        values = {name: key._silence for name, key in self.keys.items() if isinstance(key, Text)} | values
        orders = {
            name: attempt(problems, (name,), key._read, values[name])
            for name, key in self.keys.items()
            if name in values
        }
        if not problems and (reason := self._refusal(orders)):
            problems.append(Problem(f"these orders are not legal: {reason}", "change them", tuple(orders)[:1]))
        if problems:
            raise Problems(problems)
        return orders

    @cached_property
    def _required(self) -> dict[str, str | None]:
        """Return an example of each key's value, or None for a key that may be left out."""
        return {
            name: None if isinstance(self.keys[name], Text) else as_toml(one)
            for name, one in examples(self.keys).items()
        }

    def _refusal(self, orders: Orders) -> str | None:
        with self.blamed():
            reason = self.question.refusal(orders) if self.question else None
        return reason and printable(with_names(reason, self.names))

    def read_post(self, text: str, turn: int = 1, fighter: str = "", rival: str = "") -> Orders:
        """If only one key is required, its bare value will do."""
        first, *others = [name for name, example in self._required.items() if example] or self.keys
        if others:
            lines = example_lines(self.keys)
            raise Problems([Problem("these are not orders", f"write a line for each key, as in:\n{lines}")])
        return self.read({first: text})

    def dump(self, orders: Orders) -> Any:
        return plain(orders)

    def load(self, plain: Any) -> Orders:
        """Accept only what `dump` writes, so that a kinder reader can never turn an old forfeit into a fight.

        A Text is let off, since a browser and Python may tidy its spaces differently.
        """
        orders = self.read(plain)
        texts = {name for name, key in self.keys.items() if isinstance(key, Text)}
        given, dumped = (
            sorted(item for item in one.items() if item[0] not in texts) for one in (plain, self.dump(orders))
        )
        if repr(given) != repr(dumped):
            raise Problems([Problem("these orders are not written as a seal must have them", "seal them again")])
        return orders

    def describe(self, orders: Orders, first_round: int | None = None) -> list[str]:
        return [with_names(line, self.names) for line in in_words(self.keys, orders)]

    def sample(self, number: int) -> Orders | None:
        tries = (examples(self.keys, number * limits.CHECKED_AHEAD + more) for more in range(limits.CHECKED_AHEAD))
        return next((orders for orders in tries if not self._refusal(self._unchecked(orders))), None)

    def _unchecked(self, table: Mapping[str, Any]) -> Orders:
        return {name: key._read(table[name]) for name, key in self.keys.items()}

    def refusals(self) -> dict[str, str] | None:
        """Give the check's reason for each answer that it refuses, for a form, which cannot run the check itself.

        An answer is named by its values as a JSON list. Return None if there are too many to try.
        """
        if not (self.question and self.question.check):
            return {}
        found = [key._every(limits.CHECKED_AHEAD) for key in self.keys.values()]
        values = [list(each) for each in found if each is not None]
        if len(values) < len(found) or prod(map(len, values)) > limits.CHECKED_AHEAD:
            return None
        reasons = ((each, self._refusal(dict(zip(self.keys, each, strict=True)))) for each in product(*values))
        return {
            json.dumps(each, ensure_ascii=False, separators=(",", ":")): reason for each, reason in reasons if reason
        }


class UnaskedOrders(OrdersFormat):
    """Orders for a turn whose question is not at hand. Any keys will do, until the referee holds them against it."""

    def read(self, table: Mapping[str, Any]) -> Orders:
        values, problems = sort_keys(table, dict.fromkeys(map(plain_key, table)))
        for name, value in values.items():
            if not all(type(each) in (int, float, str) for each in (value if isinstance(value, list) else [value])):
                problems.append(Problem(f"{shown(value)} is not a move", "write a number, a text or a list", (name,)))
        if not table:
            problems.append(
                Problem("these orders are empty", "write a line for each key that the match's page asks for")
            )
        if problems:
            raise Problems(problems)
        return values

    def read_post(self, text: str, turn: int = 1, fighter: str = "", rival: str = "") -> Orders:
        remedy = "wait until the turn before it is shown, or write each key out, as in: bid = 3"
        raise Problems([Problem(f"the game has not yet said what it asks for in turn {turn}", remedy)])

    def dump(self, orders: Orders) -> Any:
        return plain(orders)

    def load(self, plain: Any) -> Orders:
        return self.read(plain)

    def describe(self, orders: Orders, first_round: int | None = None) -> list[str]:
        return [printable(f"{name} = {as_toml(value)}") for name, value in plain(orders).items()]
