"""Shows long work: as a bar on a terminal, and as plain lines in a log. Short work shows nothing."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from fightcard.cli import console
from fightcard.core.progress import listener

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_LINES = 3.0


class _Meter:
    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty() and not os.environ.get("CI")
        self._silent_until: float | None = None
        self._bar: Progress | None = None

    def tell(self, work: str, done: int, total: int) -> None:
        now = monotonic()
        if self._silent_until is None:
            self._silent_until = now + (QUIET_SECONDS if self._on_terminal else SECONDS_BETWEEN_LINES)
        if done == 0 and not self._bar:
            return  # a job that has only begun may be short
        if done == total:
            self.close()
        elif now < self._silent_until:
            return
        elif self._on_terminal:
            self._draw(work, done, total)
            self._silent_until = now + 0.1
        else:
            console.warn(f"{work}: {100 * done // total}%")
            self._silent_until = now + SECONDS_BETWEEN_LINES

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _draw(self, work: str, done: int, total: int) -> None:
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
            self._bar.add_task(work)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=work, completed=done, total=total, refresh=True)


@contextmanager
def showing_progress() -> Iterator[None]:
    meter = _Meter()
    token = listener.set(meter.tell)
    try:
        yield
    finally:
        listener.reset(token)
        meter.close()
