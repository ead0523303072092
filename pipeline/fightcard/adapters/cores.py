"""Sharing work with the machine's other cores."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

if TYPE_CHECKING:
    from concurrent.futures import Future

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_MOST_HELPERS = 7


def spare_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores - 1, _MOST_HELPERS)


class Shared(Generic[Task, Answer]):
    """Tasks that helpers take from the front, while this process takes them from the back.

    `begun` is in memory that they all share. It has no lock, which a dying helper could keep: at worst two do one task.
    """

    def __init__(self, work: Callable[[Task], Answer], tasks: Sequence[Task]) -> None:
        self.work, self.tasks = work, tasks
        self.begun: MutableSequence[bool] = [False] * len(tasks)
        self.futures: dict[int, Future[Answer]] = {}

    def answer(self, index: int) -> Answer:
        """Ask for the last task first. One that no helper has begun, or that a helper failed at, is done here."""
        future = self.futures.get(index)
        if future and self.begun[index] and future.exception() is None:
            return future.result()
        self.begun[index] = True
        return self.work(self.tasks[index])


@contextmanager
def shared(
    work: Callable[[Task], Answer], tasks: Sequence[Task], is_worth_it: bool, by_forking: bool = False
) -> Iterator[Shared[Task, Answer]]:
    """A helper is a new process, and is sent the tasks. `by_forking` is for tasks that are too large to send."""
    sharing, pool = Shared(work, tasks), None
    try:
        if is_worth_it and (not by_forking or _may_fork()) and (helpers := min(spare_cores(), len(tasks))):
            from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
            from multiprocessing import get_context

            # Where processes cannot be had, everything is done here.
            with suppress(OSError, NotImplementedError, BrokenExecutor):
                context = get_context("fork") if by_forking else get_context("spawn")
                sharing.begun = cast("MutableSequence[bool]", context.RawArray("b", len(tasks)))
                pool = ProcessPoolExecutor(helpers, context, _become_helper, (work, tasks, sharing.begun))
                with _holding_ctrl_c():
                    for index in range(len(tasks)):
                        sharing.futures[index] = pool.submit(_help_with, index)
        yield sharing
    finally:
        sharing.begun[:] = [True] * len(tasks)
        if pool:
            pool.shutdown(cancel_futures=True)


def in_background(work: Callable[[], None]) -> None:
    """For work that only saves time later. Nobody waits for it, and with no core to spare it is left undone."""
    if spare_cores() and _may_fork():
        from multiprocessing import get_context

        with suppress(OSError), _holding_ctrl_c():
            get_context("fork").Process(target=work, daemon=True).start()


def _may_fork() -> bool:
    """It is safe only on Linux with no other thread, and for work that calls no library with threads of its own."""
    return sys.platform == "linux" and threading.active_count() == 1


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Until the block ends, and for good in a helper that it starts: a pool that is half started cannot be stopped."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def collect_garbage_rarely() -> None:
    """A league is a million small objects that live to the end, and walking them took a third of a run."""
    gc.set_threshold(200_000, 50, 100)


_helping: Shared[Any, Any]


def _become_helper(work: Callable[[Task], Answer], tasks: Sequence[Task], begun: MutableSequence[bool]) -> None:
    global _helping
    _helping = Shared(work, tasks)
    _helping.begun = begun
    collect_garbage_rarely()
    gc.freeze()  # or the collector would copy all the memory that a forked helper shares
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and stops us
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _help_with(index: int) -> Any:
    return None if _helping.begun[index] else _helping.answer(index)


def _die_with_parent() -> None:
    """A helper of a killed run must not go on writing under the next one."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
