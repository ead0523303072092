"""What goes into a game's engine, and what comes out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from fightcard.core.dice import Roll
from fightcard.core.outcome import Outcome
from fightcard.rulebook.entry import Build
from fightcard.rulebook.house_rules import HouseRules
from fightcard.rulebook.orders import Orders, OrdersFormat


@dataclass(frozen=True, slots=True)
class Corner:
    """One side's inputs to a fight."""

    build: Build
    orders: Orders = ()
    votes: int = 0
    # These later orders replace the first, each from the round that it names, the earliest first.
    changes: tuple[tuple[int, Orders], ...] = ()
    # The score is given only in a game played elsewhere.
    score: int | float = 0

    def with_orders(self, turn: int, orders: Orders | None) -> Corner:
        if turn == 1:
            return replace(self, orders=orders or ())
        return replace(self, changes=(*self.changes, (turn, orders))) if orders else self

    def orders_for(self, turn: int) -> Orders | None:
        """Return the orders that were handed in for this very turn, if any."""
        return (self.orders or None) if turn == 1 else dict(self.changes).get(turn)


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything that decides a fight, but for the dice."""

    corners: tuple[Corner, ...]
    house_rules: HouseRules
    knockout_stage: bool = False
    # In a fight by turns, this is the turn after which it stops for new orders. With 0 it stops before the first.
    pause_after: int | None = None


@dataclass(frozen=True, slots=True)
class FightLog:
    """A fight that was played. `events` are of the game's own types."""

    setup: Setup
    outcome: Outcome
    rounds: int
    events: Sequence[Any]
    rolls: Sequence[Roll] = ()
    # These sides may not enter a tournament that follows this one.
    barred: tuple[int, ...] = ()
    # A paused fight has stopped for new orders, and its `outcome` is only how it stands.
    is_paused: bool = False
    # If a game that asks has paused, this is what it wants of each side next, or None for one that it does not ask.
    asked: tuple[OrdersFormat | None, ...] = ()
