"""Sharing work with the machine's other cores, through the standard library's process pool."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_MOST_WORKERS = 8
# Each worker has this many, so that it need not wait while this process is too busy to give it more.
_TASKS_IN_HAND = 3
# What a worker does with the number of a task. Only workers set it.
_job: Callable[[int], Any]


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def map_on_cores(
    work: Callable[[Task], Answer], tasks: Sequence[Task], is_worth_it: bool, by_forking: bool = False
) -> Generator[Answer, None, None]:
    """Start the workers now, and return the answer to each task in order. Close the generator to stop them early.

    Each spare core has a worker. They take tasks from the front, and this process, while it waits, from the back.
    Workers are new processes that are sent their tasks, unless `by_forking`, which is for tasks too large to send.
    A task that a worker failed at, or that no worker could be started for, is done in this process.
    """
    workers = min(usable_cores(), len(tasks)) - 1 if is_worth_it and (not by_forking or _may_fork()) else 0
    if workers < 1:
        return (work(task) for task in tasks)
    answers = _answers_of_workers(work, tasks, workers, by_forking)
    next(answers)
    return answers


def _answers_of_workers(
    work: Callable[[Task], Answer], tasks: Sequence[Task], workers: int, by_forking: bool
) -> Generator[Any, None, None]:
    """Yield None once the workers have their tasks, and then each answer."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = None
    futures: dict[int, Future[Answer]] = {}
    done_here: dict[int, Answer] = {}
    unclaimed, claiming = deque(range(len(tasks))), threading.Lock()

    def hand_out(ended: Future[Answer] | None = None) -> None:
        """Submit one more task. None is ever cancelled, since Python 3.11's pool then crashes if a worker dies."""
        if ended and ended.exception():
            return
        with claiming:
            if not (pool and unclaimed):
                return
            index = unclaimed[0]
            try:
                future = pool.submit(_do_inherited, index) if by_forking else pool.submit(work, tasks[index])
            except (OSError, BrokenExecutor):
                return
            futures[unclaimed.popleft()] = future
        future.add_done_callback(hand_out)

    gc.freeze()  # Otherwise the collector would copy all the memory that a forked worker shares.
    try:
        with suppress(OSError, NotImplementedError), _ignoring_ctrl_c():
            inherited = (lambda index: work(tasks[index])) if by_forking else None
            pool = ProcessPoolExecutor(workers, get_context("fork" if by_forking else "spawn"), _start, (inherited,))
            for _ in range(workers * _TASKS_IN_HAND):
                hand_out()
        yield None
        for index, task in enumerate(tasks):
            while not (index in futures and futures[index].done()):
                with claiming:
                    if not unclaimed:
                        break
                    last = unclaimed.pop()
                with suppress(Exception):  # It fails again in its turn, so that the same error is always the first.
                    done_here[last] = work(tasks[last])
            if (future := futures.pop(index, None)) and future.exception() is None:
                yield future.result()
            else:
                yield done_here.pop(index) if index in done_here else work(task)
    finally:
        gc.unfreeze()
        with claiming:
            unclaimed.clear()
        if pool:
            pool.shutdown()


def collect_garbage_rarely() -> None:
    """Collect garbage seldom.

    A league is a million small objects that live to the end, and walking them took a third of a run.
    """
    gc.set_threshold(200_000, 50, 100)


def _may_fork() -> bool:
    """Forking is safe only on Linux with no other thread, for work that calls no library with threads of its own."""
    return sys.platform == "linux" and threading.active_count() == 1


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Workers inherit this, so none prints a traceback while it starts. It lasts a few milliseconds."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start(inherited: Callable[[int], Any] | None) -> None:
    global _job
    if inherited:
        _job = inherited
    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C and stops the pool.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _do_inherited(index: int) -> Any:
    return _job(index)


def _die_with_parent() -> None:
    """Exit when the parent does. A worker of a killed run must not go on writing under the next run."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
