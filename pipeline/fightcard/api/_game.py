"""A game as its author writes it, and one fight of it, played with every check that its code can be given."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from fightcard.api._keys import Key, require
from fightcard.core import limits
from fightcard.core.dice import Dice, Roll, SeededDice, die_with
from fightcard.core.schema import FileModel
from fightcard.core.text import shorten

Score = tuple[int | float, int | float]
Values = Mapping[str, Any]

# These two private-use characters stand for the fighters in a line of commentary until it is shown.
MARKS = "\ue000\ue001"
# These are fightcard's own keys, in roster files, orders, seals and results.
_TAKEN = {
    *("name", "id", "github", "handle", "portrait", "public_domain", "build", "votes"),
    *("tournament", "match", "fighter", "turn", "orders", "sealed", "dud", "repeated_from"),
}
# These are taken in roster files alone. So is every attribute of the class that reads them, such as `copy`.
_TAKEN_IN_ROSTERS = {"bio", "reserve"}


@dataclass(frozen=True, eq=False)
class Fighter:
    """One side. In a line of commentary, as in f"{fighter} attacks", it becomes the fighter's name.

    A game never sees the name itself, which may change after the fight.
    """

    # These are the values of the game's `roster` keys, and of its `orders` keys.
    build: Values
    orders: Values
    _side: int

    def __str__(self) -> str:
        return MARKS[self._side]


class Moment(NamedTuple):
    """A line of commentary, with the dice that were thrown since the last."""

    round: int
    text: str
    score: Score | None
    by: int | None
    is_big: bool
    rolls: Sequence[Roll]


class Fight:
    """What `play` is given. `fighters` are the two sides, and `in_bracket` says whether the loser may go out."""

    def __init__(self, fighters: tuple[Fighter, Fighter], in_bracket: bool, dice: Dice | None) -> None:
        self.fighters = fighters
        self.in_bracket = in_bracket
        self._dice = dice
        self._round = 0
        self._untold: list[Roll] = []
        self._moments: list[Moment] = []

    def roll(self, sides: int, by: Fighter | None = None) -> int:
        """Throw a die, from 1 to `sides`. Take luck from nowhere else."""
        if self._dice is None:
            raise ValueError("to throw dice, a game must say `throws_dice=True`")
        require(type(sides) is int and 2 <= sides <= limits.DIE_SIDES, f"a die has 2 to {limits.DIE_SIDES} sides")
        require(len(self._dice.rolls) < limits.GAME_STEPS, f"a fight may throw at most {limits.GAME_STEPS:,} dice")
        self._untold.append(self._dice.throw(die_with(sides), "Roll", by._side if by else None))
        return self._untold[-1].face

    def next_round(self) -> None:
        """Put what is said from now on under the next round's heading."""
        require(self._round < limits.GAME_STEPS, f"a fight may have at most {limits.GAME_STEPS:,} rounds")
        self._round += 1

    def say(self, text: str, *, by: Fighter | None = None, score: Score | None = None, big: bool = False) -> None:
        """Add a line of plain text.

        `by` is whose moment it is, and `score` is both sides' so far, for the replay's bars.
        """
        is_text = isinstance(text, str) and 0 < len(text.strip()) <= limits.TEXT_LENGTH
        require(is_text, f"a line of commentary is a text of 1 to {limits.TEXT_LENGTH:,} characters")
        require(len(self._moments) < limits.GAME_STEPS, f"a fight may have at most {limits.GAME_STEPS:,} lines")
        score = None if score is None else _checked(score)
        side, line = by._side if by else None, " ".join(text.split())
        self._moments.append(Moment(self._round, line, score, side, bool(big), self._untold))
        self._untold = []


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game as its author declares it.

    `play` returns both sides' scores. The higher wins 3 points, and a draw is 1 each.
    """

    title: str
    # This is plain text for the game's page of rules. An empty line starts a paragraph.
    rules: str
    play: Callable[[Fight], Score]
    # These declare what a player seals for each match, and what a fighter signs up with, by key.
    orders: Mapping[str, Key] = field(default_factory=dict)
    roster: Mapping[str, Key] = field(default_factory=dict)
    throws_dice: bool = False
    # These are earlier versions of the package whose fights this one plays exactly as they did.
    replays: Sequence[str] = ()

    def __post_init__(self) -> None:
        is_named = isinstance(self.title, str) and 0 < len(self.title) <= limits.NAME_LENGTH
        require(
            is_named and self.title.isprintable(), f"`title` must be a line of 1 to {limits.NAME_LENGTH} characters"
        )
        require(isinstance(self.rules, str) and callable(self.play), "`rules` must be a text, and `play` a function")
        require(isinstance(self.replays, list | tuple), '`replays` must be a list, such as ["1.0"]')
        for keys in (self.orders, self.roster):
            for name, key in keys.items():
                require(
                    re.fullmatch("[a-z][a-z0-9_]{0,31}", name), f"the key `{name}` must be a word in a-z, 0-9 and _"
                )
                require(name not in _TAKEN, f"fightcard has its own use for the key `{name}`")
                require(isinstance(key, Key), f"the key `{name}` must be a Number, a Choice or Numbers")
            boxes = sum(len(getattr(key, "boxes", "1")) for key in keys.values())
            require(boxes <= limits.GAME_BOXES, f"a form may have at most {limits.GAME_BOXES} boxes")
        for name in self.roster:
            is_taken = name in _TAKEN_IN_ROSTERS or hasattr(FileModel, name)
            require(not is_taken, f"fightcard has its own use for the key `{name}`")


class Story(NamedTuple):
    score: Score
    rounds: int
    moments: Sequence[Moment]


def _checked(score: Any) -> Score:
    is_pair = isinstance(score, list | tuple) and len(score) == 2 and {*map(type, score)} <= {int, float}
    if not (is_pair and all(0 <= each <= limits.SCORE and each % 0.5 == 0 for each in score)):
        shown = shorten(repr(score), 60)
        raise ValueError(f"{shown} is not a score, which is two numbers from 0 to {limits.SCORE:,}, whole or halves")
    first, second = (each if each % 1 else int(each) for each in score)
    return first, second


def play_twice(game: Game, sides: Sequence[tuple[Values, Values]], in_bracket: bool, dice: Dice) -> Story:
    """Play a fight twice, to check that it repeats.

    `sides` are each one's build and orders. Raises whatever the game does, and ValueError for nonsense.
    """

    def play(dice: Dice) -> Story:
        first, second = (Fighter(dict(build), dict(orders), side) for side, (build, orders) in enumerate(sides))
        fight = Fight((first, second), in_bracket, dice if game.throws_dice else None)
        with redirect_stdout(sys.stderr):  # a stray print() would spoil a command's JSON
            score = _checked(game.play(fight))
        return Story(score, max(fight._round, 1), fight._moments)

    again = deepcopy(dice)
    story = play(dice)
    require(story == play(again), "it is not deterministic: with the same inputs and dice, it went two different ways")
    return story


def check_game(game: Game, fights: int = 200) -> None:
    """Play random legal fights, each twice, for a game's own tests. Raises if one fails, or if the two differ."""
    luck = Random(0)
    for number in range(fights):
        build, orders, other_build, other_orders = (
            {name: key._pick(luck) for name, key in keys.items()} for keys in (game.roster, game.orders) * 2
        )
        sides = [(build, orders), (other_build, other_orders)]
        try:
            play_twice(game, sides, bool(number % 2), SeededDice(str(number)))
        except Exception as error:
            error.add_note(f"In fight {number + 1} of {game.title}, with these builds and orders: {sides}")
            raise
