"""Work that is shared with other cores gives the same bytes, and long work says how far it is."""

import io
import os
import re
import shutil
import subprocess
import sys
import threading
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
    """Every task goes to a helper, which must succeed at it. Gives the tasks that helpers did."""
    done = []
    here = cores.Shared.answer

    def answer(sharing, index):
        if index in sharing.futures:
            done.append(sharing.futures[index].result())
        return here(sharing, index)

    monkeypatch.setattr(cores, "spare_cores", lambda: 1)
    monkeypatch.setattr(cores.Shared, "answer", answer)
    return done


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.slow
def test_helpers_write_the_same_site(tmp_path, monkeypatch, all_shared):
    monkeypatch.setattr(threading, "active_count", lambda: 1)  # whatever earlier tests left running
    sites = []
    for name, threshold in (("alone", 10**9), ("shared", 0)):
        monkeypatch.setattr(writer, "WORTH_SHARING", threshold)
        root = tmp_path / name
        shutil.copytree(ROOT / "content", root / "content", ignore=shutil.ignore_patterns("results"))
        fightcard("run", "-C", root, *NOW).ok()
        sites.append({path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()})
    by_helpers = {path for written in all_shared for path in written if path.endswith(".html")}
    output = tmp_path / "shared" / "output"
    pages = {page.relative_to(output).as_posix() for page in output.rglob("*.html")}
    assert by_helpers == pages - {page for page in pages if re.match(r"(news|pages)/.+/", page)}
    assert len(by_helpers) > 100
    assert sites[0] == sites[1]


def test_helpers_open_seals(monkeypatch, all_shared):
    monkeypatch.setattr(opening, "WORTH_SHARING", 0)
    stored = len(list(ROOT.glob("content/tournaments/*/results/day*.toml")))
    assert f"Verified {stored} results" in fightcard("verify", "-C", ROOT, *NOW).ok().out
    assert sum(map(len, all_shared)) == 25


def die_unless_in(process):
    return "done here" if os.getpid() == process else os._exit(1)


def test_what_a_helper_dies_at_is_done_here(monkeypatch):
    monkeypatch.setattr(cores, "spare_cores", lambda: 1)
    with cores.shared(die_unless_in, [os.getpid()], is_worth_it=True) as sharing:
        assert sharing.futures[0].exception() is not None
        assert sharing.answer(0) == "done here"


def test_a_process_with_threads_is_never_forked(monkeypatch):
    monkeypatch.setattr(cores, "spare_cores", lambda: 1)
    monkeypatch.setattr(threading, "active_count", lambda: 2)
    with cores.shared(die_unless_in, [os.getpid()], is_worth_it=True, by_forking=True) as sharing:
        assert not sharing.futures
        assert sharing.answer(0) == "done here"


INTERRUPTED = """
import os, signal, sys
from multiprocessing.process import BaseProcess
from fightcard.adapters import cores

def start(helper, start=BaseProcess.start):
    start(helper)
    for process in (helper.pid, os.getpid()):
        os.kill(process, signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
BaseProcess.start, cores.spare_cores = start, lambda: 2
try:
    with cores.shared(abs, [1, 2], is_worth_it=True, by_forking=sys.argv[1] == "fork"):
        print("went on")
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize("way", ["fork", "spawn"])
def test_ctrl_c_while_helpers_start_stops_everything_quietly(way):
    ran = subprocess.run([sys.executable, "-c", INTERRUPTED, way], capture_output=True, timeout=60, check=False)
    assert (ran.stdout, ran.stderr) == (b"stopped\n", b"")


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
