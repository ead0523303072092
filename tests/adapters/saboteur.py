"""Runs `fightcard run` on copies of a league, and breaks each run at another of its writes.

Usage: saboteur.py LEAGUE COPIES kill|full|interrupt. Prints each copy's folder and exit code.
"""

import errno
import os
import shutil
import sys
from contextlib import redirect_stdout
from pathlib import Path

from fightcard.cli.main import call, main

# The site is hundreds of like writes into a folder that nobody reads yet, so only some of those are tried.
SITE_STRIDE = 25
RUN = ["run", "--now", "2024-01-01T00:00:00Z", "-C"]


def break_at(root, target, how):
    seen = in_site = 0

    def hook(event, arguments):
        nonlocal seen, in_site
        is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if not (is_write or event in ("os.rename", "os.mkdir", "shutil.rmtree")) or str(root) not in str(arguments[0]):
            return
        if "fightcard-new" + os.sep in str(arguments[0]):
            in_site += 1
            if in_site % SITE_STRIDE != 1:
                return
        seen += 1
        if seen != target:
            return
        (root.parent / f"{root.name}.broken").touch()
        if how == "kill":
            os._exit(137)
        raise KeyboardInterrupt if how == "interrupt" else OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    sys.addaudithook(hook)


def run_broken(root, target, how):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    break_at(root, target, how)
    sys.argv = ["fightcard", *RUN, str(root)]
    return main()


if __name__ == "__main__":
    league, copies, how = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
    # Modules are imported and templates compiled once here, and not in every child.
    with redirect_stdout(sys.stderr):
        assert call([*RUN, str(shutil.copytree(league, copies / "unbroken"))]) == 0
    for target in range(1, 500):
        root = Path(shutil.copytree(league, copies / f"at-{target}"))
        code = run_broken(root, target, how)
        if not (copies / f"{root.name}.broken").exists():
            break
        print(code, root, flush=True)
