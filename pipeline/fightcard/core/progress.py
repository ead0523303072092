"""Long loops say how far they are. Whether anyone is shown that is for the command to decide."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

# The listener is told the work's name, how much of it is done, and how much there is.
listener: ContextVar[Callable[[str, int, int], None]] = ContextVar("listener", default=lambda *_: None)


def track(items: Collection[Item], work: str) -> Iterator[Item]:
    tell = listener.get()
    for done, item in enumerate(items):
        tell(work, done, len(items))
        yield item
    tell(work, len(items), len(items))
