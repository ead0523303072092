"""The rules that a host may change for one tournament."""

from __future__ import annotations

import re
from typing import Annotated, Any, ClassVar

from fightcard.core.described import About, ListOf, Shape, held_by
from fightcard.core.outcome import WIN_POINTS, Scale
from fightcard.core.schema import FileModel
from fightcard.core.values import OneOf, ValueType


class HouseRules(FileModel):
    """A tournament's [house_rules]. A key's default must play as the game did before it had that key."""

    @property
    def repeats_missing_orders(self) -> bool:
        return False

    def most_turns(self, to_the_death: bool) -> int:
        """Return how many times a match may stop for orders.

        Turn k plays round k, and the last turn plays to the end.
        """
        return 1

    @property
    def scores_stand_at_once(self) -> bool:
        return False

    def least_turns(self, to_the_death: bool) -> int:
        """Count the turns that a match has on any schedule. A fight to the death gets more if there is time."""
        return 1 if to_the_death else self.most_turns(to_the_death)

    @property
    def unfought_win(self) -> int | float:
        """Return the points for a forfeit, a walkover or an award."""
        return WIN_POINTS

    @property
    def scale(self) -> Scale:
        return Scale(win=self.unfought_win, bye=self.unfought_win)

    @property
    def side_names(self) -> tuple[str, ...]:
        """Return what the first and the second side are called, such as White and Black. Most games name neither."""
        return ()

    def in_words(self) -> list[str]:
        """List the house rules that differ from the usual, as the host's form words them."""
        changed = (held for held in held_by(self) if held.is_changed and not re.search(r"\.[0-9]+\.", held.path))
        return [
            f"{held.setting.about.label}: {text}" for held in changed if (text := _told(held.setting.shape, held.value))
        ]


def _told(shape: Shape, value: Any) -> str:
    """Word a value. A table has no words, since each of its keys has its own."""
    if isinstance(shape, ListOf):
        return ", ".join(filter(None, (_told(shape.item, item) for item in value)))
    if not isinstance(shape, ValueType):
        return ""
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    labels = dict(shape.bounds().get("choices", ()))
    return ("Yes" if value else "No") if isinstance(value, bool) else str(labels.get(str(value), value))


class OrdersHouseRules(HouseRules):
    STARTER: ClassVar[str] = (
        '# missing_orders = "forfeit"   # or "repeat": a fighter who hands in nothing reuses earlier orders\n'
    )
    missing_orders: Annotated[
        str,
        OneOf({"forfeit": "They forfeit", "repeat": "Their latest orders are played again"}),
        About("Missing orders", "What happens to a fighter who hands in nothing.", since=1),
    ] = "forfeit"

    @property
    def repeats_missing_orders(self) -> bool:
        return self.missing_orders == "repeat"
