"""A law changes a game's rules for one fight."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple
from zlib import crc32


class Law(NamedTuple):
    """A change to a game's rules, which holds for one fight.

    `description` is the game as its authors made it, and `ruling` is our reading of a gap in it.
    """

    number: int
    name: str
    description: str
    changes: Mapping[str, Any]
    ruling: str = ""
    # A host's own law takes another's number, and its `ruling` is the numbers that it changes.
    is_own: bool = False

    @property
    def key(self) -> str:
        """Return what tells this law from every other in a league, for use in addresses."""
        words = f"{self.name}:{self.description}:{self.ruling}"
        return f"{self.number}-{crc32(words.encode()):08x}" if self.is_own else str(self.number)
