"""A league's files at one moment. The disk, a commit, a proposed merge and a test each supply one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from fightcard.core.faults import Fault

FOLDERS = ("content", "seeds")
# Pelican reads these from the disk, so a snapshot lists them with no bytes.
PELICAN_FOLDERS = ("content/pages/", "content/news/", "content/images/")


@dataclass(frozen=True)
class Snapshot:
    # Paths start at the league's root and use /. A file past the size limit may be cut off just after it.
    files: Mapping[str, bytes]
    # These faults are about files that the supplier would not read, such as links.
    faults: tuple[Fault, ...] = field(default=())
    # The league has these tournaments, but their files are left out because nothing needs them checked again.
    set_aside: frozenset[str] = frozenset()

    def changed(self, changes: Mapping[str, bytes | None]) -> Snapshot:
        """Return a snapshot with these files written, and those that map to None removed."""
        merged = {**self.files, **changes}
        return replace(self, files={path: data for path, data in merged.items() if data is not None})


def not_a_plain_file(path: str) -> Fault:
    return Fault(
        path,
        "this is a symlink or another special file, which a league may not hold",
        "replace it with a copy of the real file",
    )
