"""Work that is shared with other cores gives the same bytes, and long work says how far it is."""

import io
import os
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import redirect_stderr

import pytest

from fightcard.adapters import cores, opening
from fightcard.cli import progress
from fightcard.core.progress import track
from fightcard.site import writer
from tests.support.cli import fightcard
from tests.support.docs import ROOT

NOW = ("--now", "2027-01-01T00:00:00Z")


@pytest.fixture
def all_shared(monkeypatch):
    """Use two cores, and collect the answers that came from the worker."""
    done, result = [], Future.result
    monkeypatch.setattr(cores, "usable_cores", lambda: 2)
    monkeypatch.setattr(Future, "result", lambda future: done.append(result(future)) or done[-1])
    return done


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.slow
def test_workers_write_the_same_site(tmp_path, monkeypatch, all_shared):
    monkeypatch.setattr(threading, "active_count", lambda: 1)  # whatever earlier tests left running
    sites = []
    for name, threshold in (("alone", 10**9), ("shared", 0)):
        monkeypatch.setattr(writer, "WORTH_SHARING", threshold)
        monkeypatch.setattr(writer, "MATCHES_IN_A_SHIFT", threshold or 40)
        root = tmp_path / name
        shutil.copytree(ROOT / "content", root / "content", ignore=shutil.ignore_patterns("results"))
        fightcard("run", "-C", root, *NOW).ok()
        sites.append({path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()})
    assert any(path.endswith(".html") for written in all_shared for path in written)
    assert sites[0] == sites[1]


def test_workers_open_seals(monkeypatch, all_shared):
    monkeypatch.setattr(opening, "WORTH_SHARING", 0)
    stored = len(list(ROOT.glob("content/tournaments/*/results/day*.toml")))
    assert f"Verified {stored} results" in fightcard("verify", "-C", ROOT, *NOW).ok().out
    assert any(all_shared)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_this_process_works_from_the_back_and_no_task_is_done_twice(tmp_path, monkeypatch, all_shared):
    def work(task):
        while task == 0 and not (tmp_path / "5").exists():
            time.sleep(0.01)
        (tmp_path / str(task)).touch(exist_ok=False)
        return task, os.getpid()

    monkeypatch.setattr(threading, "active_count", lambda: 1)
    tasks, processes = zip(*cores.map_on_cores(work, range(9), is_worth_it=True, by_forking=True), strict=True)
    assert tasks == tuple(range(9))
    assert processes[0] != os.getpid()
    assert set(processes[5:]) == {os.getpid()}


def die_unless_in(process):
    return "done here" if os.getpid() == process else os._exit(1)


def test_what_a_worker_dies_at_is_done_here(all_shared):
    assert list(cores.map_on_cores(die_unless_in, [os.getpid()] * 9, is_worth_it=True)) == ["done here"] * 9
    assert not all_shared


def test_a_process_with_threads_is_never_forked(monkeypatch, all_shared):
    monkeypatch.setattr(threading, "active_count", lambda: 2)
    assert set(cores.map_on_cores(lambda _: os.getpid(), [1, 2], is_worth_it=True, by_forking=True)) == {os.getpid()}


# Ctrl-C reaches each worker as it starts, and then the whole process group in the middle of the work.
INTERRUPTED = """
import os, signal, sys, time
from contextlib import closing
from multiprocessing import active_children
from multiprocessing.process import BaseProcess
from fightcard.adapters import cores

def start(worker, start=BaseProcess.start):
    start(worker)
    os.kill(worker.pid, signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
BaseProcess.start, cores.usable_cores = start, lambda: 3
try:
    with closing(cores.map_on_cores(time.sleep, [0.1] * 2000, True, by_forking=sys.argv[1] == "fork")) as answers:
        next(answers)
        print(len(active_children()))
        os.killpg(0, signal.SIGINT)
        list(answers)
except KeyboardInterrupt:
    print("stopped", len(active_children()))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize("way", ["fork", "spawn"])
def test_ctrl_c_stops_everything_quietly(way):
    command = [sys.executable, "-c", INTERRUPTED, way]
    ran = subprocess.run(command, capture_output=True, timeout=60, check=False, start_new_session=True)
    assert (ran.stdout, ran.stderr) == (b"2\nstopped 0\n", b"")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def shown(stream, monkeypatch, seconds_a_step):
    clock = iter(range(1000))
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock) * seconds_a_step)
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    with redirect_stderr(stream), progress.showing_progress():
        assert list(track(range(4), "Replaying")) == [0, 1, 2, 3]
    return stream.getvalue()


def test_long_work_shows_plain_lines_in_a_log_and_a_bar_on_a_terminal(monkeypatch):
    assert shown(io.StringIO(), monkeypatch, 2) == "Replaying: 50%\n"
    assert all(part in shown(Terminal(), monkeypatch, 2) for part in ("Replaying", "75%", "\x1b["))


def test_short_work_shows_nothing(monkeypatch):
    assert shown(Terminal(), monkeypatch, 0.01) == ""
