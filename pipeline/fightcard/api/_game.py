"""A game as its author writes it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fightcard.api._fight import Check, Fight, Score
from fightcard.api._keys import Keys, Number, check_keys, require
from fightcard.core import limits
from fightcard.core.schema import FileModel

# Every attribute of the class that reads a file is taken too, such as `copy`.
_TAKEN_IN_ROSTERS = {"bio", "reserve"}
_TAKEN_IN_HOUSE_RULES = {"missing_orders", "points", "sides", "scores", "best", "forfeit_score"}


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game, whose `play` returns each side's score. The highest wins."""

    title: str
    # Plain text for its page of rules. An empty line starts a paragraph, and a table keeps its lines.
    rules: str
    play: Callable[[Fight], Score]
    # What a player seals before each match, what a fighter signs up with, and what a host may set, by key.
    orders: Keys = field(default_factory=dict)
    roster: Keys = field(default_factory=dict)
    house_rules: Keys = field(default_factory=dict)
    # Is given a fighter and their `orders`, and returns why those are not legal, or None.
    check: Check | None = None
    throws_dice: bool = False
    # The most times that `play` calls `ask`, or the name of the house rule that says so.
    turns: int | str = 0
    sides: int | range = 2
    # With "wins", a win is 3 points in a table and a draw 1. With "score", each side's score is its points.
    points: str = "wins"
    score_name: str = "Score"
    # Earlier versions of the package whose fights this one plays exactly as they did.
    replays: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name, line in (("title", self.title), ("score_name", self.score_name)):
            is_line = isinstance(line, str) and 0 < len(line) <= limits.NAME_LENGTH and line.isprintable()
            require(is_line, f"`{name}` must be a line of 1 to {limits.NAME_LENGTH} characters")
        require(isinstance(self.rules, str) and callable(self.play), "`rules` must be a text, and `play` a function")
        require(isinstance(self.replays, list | tuple), '`replays` must be a list, such as ["1.0"]')
        require(self.points in ("wins", "score"), '`points` must be "wins" or "score"')
        require(
            self.check is None or (callable(self.check) and self.orders), "`check` must be a function, for `orders`"
        )
        check_keys(self.orders)
        for keys, taken in ((self.roster, _TAKEN_IN_ROSTERS), (self.house_rules, _TAKEN_IN_HOUSE_RULES)):
            check_keys(keys)
            for name, key in keys.items():
                is_taken = name in taken or hasattr(FileModel, name)
                require(not is_taken, f"fightcard has its own use for the key `{name}`")
                require(key.default is not None, f"only a move can have None for its default, and `{name}` is not one")
        sides = self._sides if type(self.sides) in (int, range) else range(0)
        is_sound = sides and sides.step == 1 and 2 <= sides[0] <= sides[-1] <= limits.SIDES
        require(is_sound, f"`sides` must be a number or a range, such as range(2, 7), from 2 to {limits.SIDES}")
        rule = self.house_rules.get(self.turns) if isinstance(self.turns, str) else None
        least, most = (rule.least, rule.most) if isinstance(rule, Number) else (self.turns, self.turns)
        is_sound = type(least) is type(most) is int and bool(rule) <= least <= most <= limits.TURNS - bool(self.orders)
        require(is_sound, f"`turns` must be a number up to {limits.TURNS}, or the name of a house rule that is one")

    @property
    def _sides(self) -> range:
        return self.sides if isinstance(self.sides, range) else range(self.sides, self.sides + 1)

    def _most_turns(self, house_rules: Mapping[str, Any]) -> int:
        """Count the turns of a match. Its `orders`, if it has any, are the first."""
        asks: int = house_rules[self.turns] if isinstance(self.turns, str) else self.turns
        return asks + bool(self.orders)

    def _needs_orders(self, sides: int) -> bool:
        """Say whether a fighter with no `orders` forfeits. Not if the others must play on, or need a score."""
        return sides == 2 and self.points == "wins" and any(key.default is ... for key in self.orders.values())

    @property
    def _asks(self) -> bool:
        """Tell whether what a side may hand in, or what its silence means, depends on the match."""
        is_optional = bool(self.orders) and (self._sides[-1] > 2 or not self._needs_orders(2))
        return bool(self.turns or self.check) or is_optional
