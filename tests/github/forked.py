"""Runs a fightcard command in a process of its own, forked from one that has already done the imports.

A rehearsal runs some 150 commands, and importing fightcard for each took most of its time.
"""

import multiprocessing
import os
import sys
import time
from datetime import datetime
from subprocess import CompletedProcess
from tempfile import NamedTemporaryFile

_IMPORTED = [f"fightcard.cli.{name}" for name in ("main", "ci", "audit", "review", "running")]


def run_forked(arguments, folder, environment):
    """The output holds the errors too."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([*_IMPORTED, "fightcard.site.build"])
    with NamedTemporaryFile("r", encoding="utf-8") as log:
        process = context.Process(target=_start, args=(arguments, folder, environment, log.name))
        process.start()
        process.join()
        return CompletedProcess(arguments, process.exitcode, log.read())


def _start(arguments, folder, environment, log):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    output = os.open(log, os.O_WRONLY)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output, stream.fileno())
    sys.argv = ["fightcard", *arguments]
    run_at_rehearsal_time()


def run_at_rehearsal_time():
    """The product has no way to set its clock from outside, so the rehearsal starts it through this."""
    from fightcard.cli import main, options, session

    time.sleep = lambda seconds: None
    options.clock = session.clock = lambda: datetime.fromisoformat(os.environ["REHEARSAL_TIME"])
    main.main()


if __name__ == "__main__":
    run_at_rehearsal_time()
