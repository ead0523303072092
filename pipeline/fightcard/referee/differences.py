"""The first difference between a stored record and the one that a replay gives."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from fightcard.core.faults import KeyPath
from fightcard.core.text import shorten
from fightcard.core.times import iso


class Difference(NamedTuple):
    """A value that is absent is None."""

    at: KeyPath
    stored: Any
    replayed: Any

    @property
    def key(self) -> str:
        return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.at).lstrip(".")

    def contrast(self, source: str) -> str:
        return f"is recorded as {_shown(self.stored)}, but {source} {_shown(self.replayed)}"


def differences(stored: Any, replayed: Any, at: KeyPath = ()) -> Iterator[Difference]:
    """In the order of the replayed record."""
    if isinstance(stored, dict) and isinstance(replayed, dict):
        for key in {**replayed, **stored}:
            yield from differences(stored.get(key), replayed.get(key), (*at, key))
    elif isinstance(stored, list) and isinstance(replayed, list):
        for index in range(max(len(stored), len(replayed))):
            items = (items[index] if index < len(items) else None for items in (stored, replayed))
            yield from differences(next(items), next(items), (*at, index))
    elif stored != replayed:
        yield Difference(at, stored, replayed)


def _shown(value: Any) -> str:
    if value is None:
        return "nothing"
    if isinstance(value, datetime) and value.tzinfo and 1 < value.year < 9999:
        return iso(value)
    return shorten(str(value).lower() if isinstance(value, bool) else str(value), 70)
