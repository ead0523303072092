"""Finding a league on the disk, and reading it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults
from fightcard.league.paths import LEAGUE_FILE, PLAYERS_KINDS, FileKind, is_clutter
from fightcard.league.snapshot import FOLDERS, PELICAN_FOLDERS, Snapshot, not_a_plain_file

# A league's overrides of the theme are no part of its snapshot, but are published, so no link may hide there.
_THEME = "theme"
_FOLDERS_OF_A_TOURNAMENT = (*PLAYERS_KINDS, FileKind.POLL)


def find_league(named: Path | None) -> Path:
    """Return the root of the league that holds the folder `named`, or else the current folder."""
    start = (named or Path()).resolve()
    if not start.is_dir():
        raise Faults.one(str(named), "there is no such folder", "give -C the league's folder")
    for folder in (start, *start.parents):
        content = folder / "content"
        if (content / "tournaments").is_dir() or (content.is_dir() and any(content.glob("[Ll]eague.*"))):
            return folder
    remedy = "go to the league's folder, name it with -C, or start one with `fightcard init DIR`"
    raise Faults.one(str(start), f"this is no league, and is inside none: {LEAGUE_FILE} is missing", remedy)


def read_snapshot(root: Path, folders: Sequence[str] = (*FOLDERS, _THEME), without: str = "") -> Snapshot:
    """Read these folders of the league, but for the inner folder `without`."""
    files: dict[str, bytes] = {}
    faults: list[Fault] = []
    for path, entry in _walk(root, folders, without, faults):
        if path.startswith(PELICAN_FOLDERS):
            files[path] = b""
        elif not path.startswith(_THEME):
            try:
                files[path] = _read(entry)
            except OSError as error:
                faults.append(Fault(path, f"this cannot be read: {error.strerror}", "see that you may open it"))
    return Snapshot(files, tuple(faults))


def stray_notices(root: Path) -> list[str]:
    """Warn of what lies beside content/ and looks as if it was meant to be inside."""
    return [
        f"{entry.name} is outside content/, where nothing reads it. Move it in if it belongs to a tournament."
        for entry in sorted(root.iterdir(), key=lambda entry: entry.name)
        if _is_stray(entry)
    ]


def _is_stray(entry: Path) -> bool:
    name = entry.name.lower()
    if name.startswith(".") or name in ("pyproject.toml", *FOLDERS):
        return False
    if name in ("tournaments", *_FOLDERS_OF_A_TOURNAMENT) or name.endswith((".toml", ".toml.txt")):
        return True
    # Other things have a folder called reports or polls too.
    folders = (inner for inner in entry.glob("*") if inner.name.lower() in _FOLDERS_OF_A_TOURNAMENT)
    return any(entry.glob("[Tt]ournament.toml")) or any(any(folder.rglob("*.toml*")) for folder in folders)


def _walk(
    root: Path, folders: Sequence[str], without: str, faults: list[Fault]
) -> Iterator[tuple[str, os.DirEntry[str]]]:
    pending: list[tuple[str, os.DirEntry[str]]] = []
    for folder in folders:
        parent, _, name = folder.rpartition("/")
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(root / parent) as siblings:
            pending += [(folder, entry) for entry in siblings if entry.name == name]
    while pending:
        path, entry = pending.pop()
        if entry.is_file(follow_symlinks=False):
            yield path, entry
        elif entry.is_dir(follow_symlinks=False) and not _is_junction(entry):
            if entry.name not in ("node_modules", "__MACOSX") and path != without:
                with os.scandir(entry) as inner:
                    pending += [(f"{path}/{child.name}", child) for child in inner]
        elif not (entry.name.startswith(".#") and is_clutter(path)):  # Emacs marks an open file with such a link
            faults.append(not_a_plain_file(path))


def _is_junction(entry: os.DirEntry[str]) -> bool:
    mount_point = 0xA0000003
    return os.name == "nt" and getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == mount_point


def _read(entry: os.DirEntry[str]) -> bytes:
    """Read a file up to one byte past the limit.

    Nearly every file fits the first read, which is kept small for speed.
    """
    first_read = 16 * 1024
    with open(entry, "rb") as file:  # noqa: PTH123 (a Path for each of 30,000 files costs more than the reading)
        data = file.read(first_read)
        return data + file.read(limits.HOST_FILE_BYTES + 1 - first_read) if len(data) == first_read else data
