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
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

_SAMPLE_SECONDS = 0.1
_SAMPLES_A_CENSUS = 3


class Job(NamedTuple):
    """`output` is removed before each run, as CI starts cold. One that `times_itself` prints its wall and CPU time."""

    command: Sequence[str | Path]
    output: Path | None = None
    times_itself: bool = False
    # For one that is slow, and is compared with no peer.
    once: bool = False


class Cost(NamedTuple):
    """Seconds, and the peak megabytes of a process and its workers together."""

    wall: float
    cpu: float
    megabytes: float


def medians(jobs: Mapping[str, Job], runs: int) -> dict[str, Cost]:
    """The jobs take turns, so that a slow spell of the machine falls on all of them."""
    costs: dict[str, list[Cost]] = {name: [] for name in jobs}
    for run in range(runs):
        for name, job in jobs.items():
            if run == 0 or not job.once:
                costs[name].append(measure(job))
    return {name: Cost(*map(median, zip(*each, strict=True))) for name, each in costs.items()}


def measure(job: Job) -> Cost:
    if job.output:
        shutil.rmtree(job.output, ignore_errors=True)
    with tempfile.TemporaryFile("w+") as log:
        ended, samples = threading.Event(), [0]
        start = time.perf_counter()
        process = subprocess.Popen(job.command, stdout=log, stderr=log)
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
    family: list[psutil.Process] = []
    for turn in count():
        if ended.wait(_SAMPLE_SECONDS):
            return
        with suppress(psutil.Error):
            if turn % _SAMPLES_A_CENSUS == 0:
                family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
            samples.append(_bytes_held(family))


def _bytes_held(family: Sequence[psutil.Process]) -> int:
    """A fork shares most of its memory, which Linux's proportional size counts once."""
    if len(family) > 1 and sys.platform == "linux":
        return sum(each.memory_full_info().pss for each in family)
    return sum(each.memory_info().rss for each in family)
