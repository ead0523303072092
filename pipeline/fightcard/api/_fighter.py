"""One side of a fight, as a game sees it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from fightcard.core import limits

Values = Mapping[str, Any]

# A character for private use stands for each fighter in a game's text, until that text is shown.
MARKS = "".join(chr(0xE000 + side) for side in range(limits.SIDES))


@dataclass(frozen=True, eq=False)
class Fighter:
    """One side. In a line of commentary, as in f"{fighter} attacks", it becomes the fighter's name.

    A game never sees the name itself, which may change after the fight.
    """

    # The values of the game's `roster` keys, and of its `orders` keys.
    build: Values
    orders: Values
    _side: int

    def __str__(self) -> str:
        return MARKS[self._side]

    def __repr__(self) -> str:
        return f"fighters[{self._side}]"

    @property
    def name(self) -> NoReturn:
        raise AttributeError('a game never sees a name. Put the fighter itself in the text: f"{fighter} attacks"')
