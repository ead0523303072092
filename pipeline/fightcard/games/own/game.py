"""A game from fightcard.api, as the rest of the program sees it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

from pydantic import ConfigDict, Field, create_model

from fightcard.api._fight import Answers, Questions, TooManyTurns
from fightcard.api._game import Game
from fightcard.api._keys import Choice, Keys, Number, Numbers
from fightcard.api._playing import Terms, play_twice
from fightcard.core.dice import Dice, ScriptError
from fightcard.core.faults import Fault
from fightcard.core.measure import SCORE
from fightcard.core.outcome import Outcome
from fightcard.games.own.narration import narrate
from fightcard.games.own.orders import KeyedOrders, UnaskedOrders, as_toml, example_lines, examples, in_words
from fightcard.rulebook.contract import SAMPLE_NAMES, EndlessGame, GameFailure, Package, Rulebook, Starter, explain
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.fight import FightLog, Setup
from fightcard.rulebook.house_rules import HouseRules, OrdersHouseRules
from fightcard.rulebook.orders import OrdersFormat
from fightcard.rulebook.transcript import Transcript

_USUAL_FIELD = 4
_USUAL_MATCHDAYS = 3


class _AskingHouseRules(HouseRules):
    """The house rules of a game that asks. Its matches have the same turns in a table and in a bracket."""

    _game: ClassVar[Game]

    def most_turns(self, to_the_death: bool) -> int:
        return self._game._most_turns(vars(self))

    def least_turns(self, to_the_death: bool) -> int:
        return self.most_turns(to_the_death)


def _house_rules_model(written: Game) -> type[HouseRules]:
    fields: dict[str, Any] = {name: (key._declaration, key._silence) for name, key in written.house_rules.items()}
    if not written._asks:
        return create_model("OwnHouseRules", __base__=OrdersHouseRules, **fields) if fields else OrdersHouseRules
    model = create_model("OwnHouseRules", __base__=_AskingHouseRules, **fields)
    model._game = written
    return model


class _OwnEntry(Entry):
    model_config = ConfigDict(serialize_by_alias=True)


def _entry_model(keys: Keys) -> type[Entry]:
    """Make the model of a roster file.

    A game may be older than a key of fightcard's own, such as `rating`. The game then keeps the key, under another
    attribute, and fightcard finds its own at the default.
    """
    fields: dict[str, Any] = {}
    for (name, key), example in zip(keys.items(), examples(keys).values(), strict=True):
        default = {"examples": [as_toml(example)]} if key.default is ... else {"default": key._silence}
        is_taken = name in Entry.model_fields or hasattr(Entry, name)
        fields[f"own_{name}" if is_taken else name] = (key._declaration, Field(alias=name, **default))
        if name in Entry.model_fields:
            fields[name] = (ClassVar[Any], Entry.model_fields[name].get_default(call_default_factory=True))
    return create_model("OwnEntry", __base__=_OwnEntry, **fields)


def _record_format(written: Game) -> int:
    keys = (*written.orders.values(), *written.roster.values())
    has_first_keys = all(isinstance(key, Number | Numbers | Choice) and key.default is ... for key in keys)
    is_plain = not (written._asks or written.house_rules) and written._sides[-1] == 2 and written.points == "wins"
    return 2 if has_first_keys and is_plain else 3


class OwnGame(Rulebook):
    pages = "fightcard.games.own.pages:OwnGamePages"
    measure = SCORE

    def __init__(self, name: str, written: Game, package: Package | None = None) -> None:
        # These are made now, so that every tournament's copy of this game shares them.
        self.house_rules_model, self._entry_model = _house_rules_model(written), _entry_model(written.roster)
        self._orders = UnaskedOrders() if written.turns else KeyedOrders(written.orders) if written.orders else None
        super().__init__()
        self.id, self.title, self.written, self.package = name, written.title, written, package
        self.throws_dice, self.asks, self.sides = written.throws_dice, written._asks, written._sides
        self.throws_dice_each_turn = written.throws_dice and bool(written.turns)
        self.ranks_by_score, self.record_format = written.points == "score", _record_format(written)
        self.score_name = written.score_name
        if self.sides[0] > 2:
            # The largest heats divide the most fields without leaving one too small.
            self.default_stages = ({"format": "heats", "size": self.sides[-1], "matchdays": _USUAL_MATCHDAYS},)
        elif self.ranks_by_score:
            self.default_stages = ({"format": "round-robin"},)

    @property
    def entry_model(self) -> type[Entry]:
        return self._entry_model

    @property
    def orders(self) -> OrdersFormat | None:
        return self._orders

    @cached_property
    def starter(self) -> Starter:
        roster, orders = self.written.roster, self.written.orders
        names = SAMPLE_NAMES[: _USUAL_FIELD if 2 in self.sides else min(self.sides[-1], self.sides[0] + 3)]
        own_rules = "".join(
            f"# {name} = {as_toml(key._silence)}   # {key._rule()}\n" for name, key in self.written.house_rules.items()
        )
        is_plain = bool(orders) and not self.asks
        return Starter(
            house_rules=OrdersHouseRules.STARTER * is_plain + own_rules,
            entry=example_lines(roster),
            roster={name.lower(): {"name": name, **examples(roster, at)} for at, name in enumerate(names)},
            orders=[examples(orders, number) for number in range(len(names))] if is_plain else (),
        )

    def play(self, setup: Setup, dice: Dice) -> FightLog:
        written = self.written
        if len(setup.corners) not in self.sides:
            raise GameFailure([Fault("", f"{self.takes_sides}, and this match has {len(setup.corners)}", "")])
        builds = [
            {name: written.roster[name]._read(value) for name, value in one.build.items()} for one in setup.corners
        ]
        terms = Terms(
            builds, {name: getattr(setup.house_rules, name) for name in written.house_rules}, setup.knockout_stage
        )

        def answering(turn: int, questions: Questions) -> Answers | None:
            is_revealed = setup.pause_after is None or turn <= setup.pause_after
            return [corner.orders_for(turn) for corner in setup.corners] if is_revealed else None

        with self._blamed():
            story = play_twice(written, terms, dice, answering)
        outcome = Outcome.scored(story.score)
        if self.ranks_by_score:
            outcome = replace(outcome, sides=tuple(side._replace(points=side.score) for side in outcome.sides))
        asked = tuple(each and KeyedOrders(each.keys, each, self._blamed) for each in story.waits_for)
        return FightLog(setup, outcome, story.rounds, (story,), dice.rolls, is_paused=bool(asked), asked=asked)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        """Turn whatever the game's code raises into a fault that names the game."""
        try:
            yield
        except ScriptError:
            raise
        except (Exception, SystemExit) as error:
            source = f", from {self.package}," if self.package else ""
            fault = Fault("", f"the game `{self.id}`{source} failed: {explain(error)}", self.remedy)
            raise (EndlessGame if isinstance(error, TooManyTurns) else GameFailure)([fault]) from error

    def narrate(self, fight: FightLog, entries: Sequence[Entry]) -> Transcript:
        return narrate(fight, tuple(entry.name for entry in entries), self.score_name)

    def describe_build(self, entry: Entry) -> str:
        return ", ".join(in_words(self.written.roster, entry.build))
