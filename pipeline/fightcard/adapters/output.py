"""The site's folder: built beside the last good one, and swapped in whole."""

from __future__ import annotations

import ctypes
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fightcard.core.faults import Faults
from fightcard.league.snapshot import FOLDERS

MARKER = ".fightcard-site"
_MARKER_TEXT = b"fightcard made this folder, and replaces it whole on every build.\n"
_ELSEWHERE = "give --output a new or empty folder"


def check_output(output: Path, root: Path) -> None:
    """Raise Faults unless `output` is absent, empty, or a site that we made."""
    output, root = output.resolve(), root.resolve()
    if root.is_relative_to(output):
        raise Faults.one(str(output), "this folder holds the league, and the site would replace it", _ELSEWHERE)
    if any(output.is_relative_to(root / name) for name in (*FOLDERS, "theme", ".git", ".github")):
        raise Faults.one(str(output), "this is among the league's own files", _ELSEWHERE)
    if not output.exists():
        return
    if not output.is_dir():
        raise Faults.one(str(output), "this is a file, and the site needs a folder", _ELSEWHERE)
    names = {entry.name for entry in output.iterdir()}
    if ".git" in names:
        raise Faults.one(str(output), "this folder is a git repository, which the site would replace", _ELSEWHERE)
    if MARKER not in names and names - {".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep"}:
        raise Faults.one(str(output), "fightcard did not make this folder, so it will not replace it", _ELSEWHERE)


@contextmanager
def fresh_folder(output: Path, root: Path) -> Iterator[Path]:
    """Yield an empty folder to build in, which becomes `output` if the block ends well."""
    check_output(output, root)
    output = output.resolve()
    new, old = (output.with_name(f".{output.name}.fightcard-{age}") for age in ("new", "old"))
    if old.is_dir() and not output.exists():
        old.rename(output)  # a run was killed between its two renames
    for leftover in (new, old):
        if leftover.exists():
            _remove(leftover)
        if leftover.exists():
            message = "an earlier site lies here, and could not be removed"
            raise Faults.one(str(leftover), message, "delete this folder, as the user who owns its files")
    try:
        new.mkdir(parents=True)
        (new / MARKER).write_bytes(_MARKER_TEXT)
        yield new
        _swap_in(new, output, old)
    finally:
        _remove(new)


def _remove(folder: Path) -> None:
    """Remove as much of a folder as can be removed, even if the site in it was made read-only."""
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        _make_writable(folder)
        shutil.rmtree(folder, ignore_errors=True)


def _make_writable(path: Path) -> None:
    with suppress(OSError):
        if not path.is_symlink():
            path.chmod(path.stat().st_mode | stat.S_IRWXU)
            for inner in path.iterdir() if path.is_dir() else ():
                _make_writable(inner)


def _swap_in(new: Path, output: Path, old: Path) -> None:
    if not output.exists():
        new.rename(output)
    elif not _exchange(new, output):
        output.rename(old)
        try:
            new.rename(output)
        except BaseException:
            old.rename(output)
            raise
        _remove(old)


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, so that there is never a moment with no site. False where that cannot be done."""
    if os.name != "posix":
        return False
    libc = ctypes.CDLL(None)
    current_folder, swap = -100, 2
    if sys.platform == "linux" and hasattr(libc, "renameat2"):
        return not libc.renameat2(current_folder, bytes(first), current_folder, bytes(second), swap)
    return hasattr(libc, "renamex_np") and not libc.renamex_np(bytes(first), bytes(second), swap)
