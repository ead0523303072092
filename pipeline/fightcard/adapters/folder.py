"""A league's folder, as the store that a plan is applied to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from fightcard.adapters.drafts import keep
from fightcard.adapters.store import remove_files, write_files


class Changes(Protocol):
    @property
    def files(self) -> Mapping[str, bytes]: ...

    @property
    def removed(self) -> Sequence[str]: ...

    @property
    def removes_first(self) -> bool: ...

    @property
    def replaced(self) -> Mapping[str, bytes]: ...


@dataclass
class Folder:
    """The caller holds the league's lock from before the plan is made until it is applied."""

    root: Path
    # Where the players' files that were replaced have been kept, out of git's reach.
    kept: list[Path] = field(default_factory=list)

    def __call__(self, changes: Changes) -> None:
        self.kept += [keep(self.root, name, data) for name, data in changes.replaced.items()]
        # Writing comes first: it alone can fail for want of room, and it drops what names the files that go.
        remove_files(self.root, changes.removed if changes.removes_first else ())
        write_files(self.root, changes.files)
        remove_files(self.root, changes.removed)
