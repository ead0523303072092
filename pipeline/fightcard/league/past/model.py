"""What a file says of a past tournament, whichever kind of file it is."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from fightcard.core.outcome import Number


class Player(NamedTuple):
    """`id` is given only by fightcard's own sheet."""

    line: int
    name: str
    rating: int | None = None
    id: str = ""


class Game(NamedTuple):
    """A match between `players`, who are keys of `Past.players`. One alone has a bye."""

    line: int
    players: tuple[str, ...]
    matchday: int
    round: str = ""
    date: datetime | None = None
    score: tuple[Number, ...] = ()
    winner: str | None = None
    is_forfeit: bool = False
    # These are given where they are not what the tournament's rules would give.
    points: tuple[Number, ...] = ()


@dataclass
class Past:
    # This completes "imported from …".
    source: str
    name: str = ""
    players: dict[str, Player] = field(default_factory=dict)
    games: list[Game] = field(default_factory=list)
    places: dict[str, int] = field(default_factory=dict)
    # The file may show which preset fits it, and keys of tournament.toml that outrank the preset's.
    preset: str | None = None
    keys: dict[str, Any] = field(default_factory=dict)
