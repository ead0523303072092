"""Timing whole processes, side by side. Needs Linux or macOS."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

_SAMPLE_SECONDS = 0.1


class Job(NamedTuple):
    """`output` is removed before each run, as CI starts cold. One that `times_itself` prints its wall and CPU time."""

    command: Sequence[str | Path]
    output: Path | None = None
    runs: int = 1
    times_itself: bool = False
    # Sampling memory takes CPU time from the job, so it is done in one more run, which is not timed.
    is_weighed: bool = False


class Cost(NamedTuple):
    """Seconds, and the peak megabytes of a process and its workers together, or 0 if they were not sampled."""

    wall: float
    cpu: float
    megabytes: float = 0


def medians(jobs: Mapping[str, Job]) -> dict[str, Cost]:
    """The jobs take turns, so that a slow spell of the machine falls on all of them."""
    weights = {name: measure(job, weigh=True).megabytes for name, job in jobs.items() if job.is_weighed}
    costs: dict[str, list[Cost]] = {name: [] for name in jobs}
    for run in range(max(job.runs for job in jobs.values())):
        for name, job in jobs.items():
            if run < job.runs:
                costs[name].append(measure(job))
    return {
        name: Cost(median(one.wall for one in each), median(one.cpu for one in each), weights.get(name, 0))
        for name, each in costs.items()
    }


def measure(job: Job, weigh: bool = False) -> Cost:
    if job.output:
        shutil.rmtree(job.output, ignore_errors=True)
    with tempfile.TemporaryFile("w+") as log:
        ended, samples = threading.Event(), [0]
        start = time.perf_counter()
        process = subprocess.Popen(job.command, stdout=log, stderr=log)
        if weigh:
            threading.Thread(target=_sample, args=(process.pid, ended, samples), daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        printed = log.read()
    if process.returncode:
        raise SystemExit(f"{' '.join(map(str, job.command))} failed:\n{printed}")
    cost = Cost(wall, usage.ru_utime + usage.ru_stime, max(samples) / 1e6)
    return cost._replace(**json.loads(printed.splitlines()[-1])) if job.times_itself else cost


def _sample(pid: int, ended: threading.Event, samples: list[int]) -> None:
    """The system's own peak is that of one process alone, and starts at the size of whoever forked it."""
    while not ended.wait(_SAMPLE_SECONDS):
        with suppress(psutil.Error):
            samples.append(_bytes_held([psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]))


def _bytes_held(family: Sequence[psutil.Process]) -> int:
    """A fork shares most of its memory, which Linux's proportional size counts once."""
    if len(family) > 1 and sys.platform == "linux":
        return sum(each.memory_full_info().pss for each in family)
    return sum(each.memory_info().rss for each in family)
