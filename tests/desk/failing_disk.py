"""Runs fightcard on a disk that a test watches or fills, through the folder `disk` beside the league.

While `disk/copies` exists, the league is copied there before each write. A copy is what a kill at that moment leaves.
While `disk/room` holds a number, that many more files or folders can be made, and then the disk is full.
"""

import errno
import os
import shutil
import sys
import threading
from pathlib import Path

from fightcard.cli.main import main

LEAGUE = Path(sys.argv[sys.argv.index("-C") + 1])
COPIES, ROOM = LEAGUE.with_name("disk") / "copies", LEAGUE.with_name("disk") / "room"
_inside = threading.local()


def before_a_write(takes_room):
    if COPIES.exists():
        shutil.copytree(LEAGUE, COPIES / f"{len(list(COPIES.iterdir())):04}")
    if takes_room and ROOM.exists():
        if not (left := int(ROOM.read_text())):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        ROOM.write_text(str(left - 1))


def hook(event, arguments):
    takes_room = event == "os.mkdir" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
    is_write = takes_room or event in ("os.rename", "os.remove")
    if is_write and str(arguments[0]).startswith(str(LEAGUE.parent)) and not vars(_inside):
        _inside.is_busy = True
        try:
            before_a_write(takes_room)
        finally:
            del _inside.is_busy


sys.addaudithook(hook)
main()
