"""A game from fightcard.api, as the rest of the program sees it."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import groupby
from random import Random
from typing import Any

from pydantic import Field, create_model

from fightcard import api
from fightcard.api._game import MARKS, Moment, play_twice
from fightcard.api._keys import Key
from fightcard.core.dice import Dice, ScriptError
from fightcard.core.faults import Fault, Problem, Problems, attempt
from fightcard.core.measure import SCORE
from fightcard.core.outcome import Outcome
from fightcard.core.schema import sort_keys
from fightcard.core.spans import Span, SpanKind
from fightcard.rulebook.contract import GameFailure, Package, Rulebook, Starter, explain
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.fight import FightLog, Setup
from fightcard.rulebook.house_rules import OrdersHouseRules
from fightcard.rulebook.orders import Orders, OrdersFormat
from fightcard.rulebook.transcript import Beat, Gauge, Readings, Round, Transcript, Weight
from fightcard.rulebook.wording import fighters, figure, fill

_SAMPLE_FIGHTERS = ("Anvil", "Briar", "Cinder", "Dune")


def _examples(keys: Mapping[str, Key], number: int = 0) -> dict[str, Any]:
    luck = Random(number)
    return _plain({name: key._pick(luck) for name, key in keys.items()})


def _plain(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


def _in_words(keys: Mapping[str, Key], values: Mapping[str, Any]) -> list[str]:
    return [
        f"{keys[name].label}: {' '.join(map(str, value)) if isinstance(value, list) else value}"
        for name, value in _plain(values).items()
    ]


class KeyedOrders(OrdersFormat):
    """Orders that are a value for each of some keys."""

    def __init__(self, keys: Mapping[str, Key]) -> None:
        self.keys = keys

    def read(self, table: Mapping[str, Any]) -> Orders:
        keys = self.keys
        values, problems = sort_keys(table, self._orders_keys)
        orders = {name: attempt(problems, (name,), keys[name]._read, values[name]) for name in keys if name in values}
        if problems:
            raise Problems(problems)
        return orders

    @cached_property
    def _orders_keys(self) -> dict[str, str]:
        return {name: json.dumps(example) for name, example in _examples(self.keys).items()}

    def read_post(self, text: str, turn: int = 1, fighter: str = "", rival: str = "") -> Orders:
        """Read orders from a post. If the game has a single key, its bare value will do."""
        first, *others = self.keys
        if others:
            lines = OwnGame.example(self.keys)
            raise Problems([Problem("these are not orders", f"write a line for each key, as in:\n{lines}")])
        return self.read({first: text})

    def dump(self, orders: Orders) -> Any:
        return _plain(orders)

    def load(self, plain: Any) -> Orders:
        """Accept only what `dump` writes, so that a kinder reader can never turn an old forfeit into a fight."""
        orders = self.read(plain)
        if repr(sorted(plain.items())) != repr(sorted(_plain(orders).items())):
            raise Problems([Problem("these orders are not written as a seal must have them", "seal them again")])
        return orders

    def describe(self, orders: Orders, first_round: int | None = None) -> list[str]:
        return _in_words(self.keys, orders)


class OwnGame(Rulebook):
    house_rules_model = OrdersHouseRules
    pages = "fightcard.games.own.pages:OwnGamePages"
    measure = SCORE

    def __init__(self, name: str, written: api.Game, package: Package | None = None) -> None:
        super().__init__()
        self.id, self.title, self.written, self.package = name, written.title, written, package
        self.throws_dice = written.throws_dice
        self._orders = KeyedOrders(written.orders) if written.orders else None
        # The model is made now, so that every tournament's copy of this game shares it.
        fields: dict[str, Any] = {
            key: (written.roster[key]._declaration, Field(examples=[json.dumps(example)]))
            for key, example in _examples(written.roster).items()
        }
        self._entry_model = create_model("OwnEntry", __base__=Entry, **fields)

    @property
    def entry_model(self) -> type[Entry]:
        return self._entry_model

    @property
    def orders(self) -> OrdersFormat | None:
        return self._orders

    @cached_property
    def starter(self) -> Starter:
        roster, orders = self.written.roster, self.written.orders
        return Starter(
            house_rules=OrdersHouseRules.STARTER if orders else "",
            entry=self.example(roster),
            roster={name.lower(): {"name": name, **_examples(roster, at)} for at, name in enumerate(_SAMPLE_FIGHTERS)},
            orders=[_examples(orders, number) for number in range(len(_SAMPLE_FIGHTERS))] if orders else (),
        )

    @staticmethod
    def example(keys: Mapping[str, Key]) -> str:
        """Return example lines of TOML for these keys."""
        return "".join(
            f"{name} = {json.dumps(value)}   # {keys[name]._rule()}\n" for name, value in _examples(keys).items()
        )

    def play(self, setup: Setup, dice: Dice) -> FightLog:
        keys = self.written.roster
        sides = [
            ({name: keys[name]._read(value) for name, value in corner.build.items()}, dict(corner.orders))
            for corner in setup.corners
        ]
        try:
            story = play_twice(self.written, sides, setup.knockout_stage, dice)
        except ScriptError:
            raise
        except (Exception, SystemExit) as error:
            source = f", from {self.package}," if self.package else ""
            message = f"the game `{self.id}`{source} failed: {explain(error)}"
            raise GameFailure([Fault("", message, self.remedy)]) from None
        return FightLog(setup, Outcome.scored(story.score), story.rounds, story.moments, dice.rolls)

    def narrate(self, fight: FightLog, entries: Sequence[Entry]) -> Transcript:
        return _narrate(fight, (entries[0].name, entries[1].name))

    def describe_build(self, entry: Entry) -> str:
        return ", ".join(_in_words(self.written.roster, entry.build))


def _narrate(fight: FightLog, names: tuple[str, str]) -> Transcript:
    """Narrate the game's own lines of commentary, and then the result."""
    moments: Sequence[Moment] = fight.events
    score, winner = fight.outcome.score or (0, 0), fight.outcome.winner
    named = dict(zip(MARKS, fighters(names), strict=True))
    start: Readings = ((0,), (0,))
    rounds, bars = [], start
    for number, group in groupby(enumerate(moments, 1), key=lambda item: item[1].round):
        title = f"Round {number}" if number else "Before the fight" if moments[-1].round else "The fight"
        rounds.append(Round(number, title, []))
        for beat, (_, text, so_far, by, is_big, rolls) in group:
            line = tuple(
                named.get(part) or Span(SpanKind.TEXT, part) for part in re.split(f"([{MARKS}])", text) if part
            )
            bars = ((so_far[0],), (so_far[1],)) if so_far else bars
            rounds[-1].beats.append(Beat(beat, line, rolls, (), bars, Weight.BIG if is_big else Weight.ORDINARY, by))

    first = winner or 0
    slots = {"a": named[MARKS[first]], "b": named[MARKS[1 - first]]}
    slots |= {"high": figure(score[first]), "low": figure(score[1 - first])}
    headline = fill("{a} and {b} draw" if winner is None else "{a} beats {b}", slots)
    summary = fill("The score was {high} to {low}.", slots)
    closing = fill("It ends {high} all." if winner is None else "{a} wins, {high} to {low}.", slots)
    untold = fight.rolls[sum(len(moment.rolls) for moment in moments) :]
    end = Beat(len(moments) + 1, closing, untold, (), ((score[0],), (score[1],)), Weight.BIG, winner)
    most = max(1, *score, *(max(moment.score) for moment in moments if moment.score))
    gauges = (Gauge("score", "Score", round(most)),)
    return Transcript(names, headline, summary, gauges, start, [*rounds, Round(0, "The result", [end])])
