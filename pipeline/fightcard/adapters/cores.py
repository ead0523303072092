"""Sharing work with the machine's other cores."""

from __future__ import annotations

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_MOST_HELPERS = 7


def spare_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores - 1, _MOST_HELPERS)


class Shared(Generic[Answer]):
    """Tasks that helpers take from the front, while this process takes them from the back."""

    def __init__(self) -> None:
        self.futures: dict[int, Future[Answer]] = {}

    def answer(self, index: int, do_it_here: Callable[[], Answer]) -> Answer:
        """Ask for the last task first. One that no helper has begun, or that a helper failed at, is done here."""
        future = self.futures.get(index)
        if future and not future.cancel() and future.exception() is None:
            return future.result()
        return do_it_here()


@contextmanager
def shared(work: Callable[[Task], Answer], tasks: Sequence[Task]) -> Iterator[Shared[Answer]]:
    """Helpers are spawned and never forked, so this is the same on Linux, macOS and Windows."""
    sharing: Shared[Answer] = Shared()
    pool = None
    try:
        if tasks and spare_cores():
            from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
            from multiprocessing import get_context

            # Where processes cannot be had, everything is done here.
            with suppress(OSError, NotImplementedError, BrokenExecutor):
                pool = ProcessPoolExecutor(spare_cores(), get_context("spawn"), _become_helper)
                for index, task in enumerate(tasks):
                    sharing.futures[index] = pool.submit(work, task)
        yield sharing
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def collect_garbage_rarely() -> None:
    """A league is a million small objects that live to the end, and walking them took a third of a run."""
    gc.set_threshold(200_000, 50, 100)


def _become_helper() -> None:
    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and stops us
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    """A helper of a killed run must not go on writing under the next one."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
