"""How a game's orders are read, stored and shown."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

# A fighter's legal orders. Each game decides their shape.
Orders: TypeAlias = Any


class OrdersFormat(ABC):
    # Their key in a proof's JSON.
    key = "orders"
    # Whether a first turn is sealed in the first of the two grammars that `league/plaintext.py` describes.
    has_first_grammar = False

    @property
    def has_defaults(self) -> bool:
        """Tell whether a fighter who hands in nothing plays a default, instead of forfeiting."""
        return False

    def between(self, names: Sequence[str]) -> OrdersFormat:
        """Return the same format for a match whose sides have these names, which its words may need."""
        return self

    def sample(self, number: int) -> Mapping[str, Any] | None:
        """Invent the table of a legal file, for a practice tournament of a game that asks."""
        return None

    @property
    def prompts(self) -> Mapping[str, str]:
        """Return what to ask a player at a terminal for each key, or nothing if these orders need a file."""
        return {}

    @abstractmethod
    def read(self, table: Mapping[str, Any]) -> Orders:
        """Read the table of an open orders file, however it was typed. Raises Problems."""

    @abstractmethod
    def read_post(self, text: str, turn: int = 1, fighter: str = "", rival: str = "") -> Orders:
        """Read the orders of `fighter` against `rival` from a forum post. Raises Problems."""

    def read_json(self, value: object) -> Orders:
        """Read the `orders` that a line of `fightcard fight` gives for one fighter. Raises Problems."""
        return self.read(value if isinstance(value, dict) else {"rounds": value})

    def is_toml(self, text: str) -> bool:
        """Say whether a message that has no other sign of it is TOML, and not a forum post."""
        return "=" in text

    @abstractmethod
    def dump(self, orders: Orders) -> Any:
        """Give orders as plain data, for a seal, a result and JSON."""

    def has_shape(self, plain: object) -> bool:
        """Say whether plain data has the shape that `dump` gives, whether or not its values are legal."""
        return isinstance(plain, dict)

    @abstractmethod
    def load(self, plain: Any) -> Orders:
        """Reverse `dump`. Raises Problems unless they are legal, and what is legal is frozen with the rules version."""

    def as_file(self, orders: Orders) -> Mapping[str, Any]:
        """Give the table of an open file that holds these orders."""
        return dict(self.dump(orders))

    @abstractmethod
    def describe(self, orders: Orders, first_round: int | None = None) -> list[str]:
        """Put orders into lines of plain text. With `first_round`, a line for a round says which round it is."""
