"""Writing to a league so that a crash, a full disk or a second run can lose nothing."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from fightcard.core.faults import Faults

_PATIENCE_SECONDS = 600


class Busy(Faults):
    """Another writer has held the league for too long."""


@contextmanager
def locked(
    folder: Path, on_wait: Callable[[], None] = lambda: None, patience: float = _PATIENCE_SECONDS
) -> Iterator[None]:
    """Allow one writer at a time.

    The system drops the lock when its holder dies, and it leaves no file in the league.
    """
    name = sha256(os.fsencode(os.path.normcase(folder.resolve()))).hexdigest()[:24]
    lock = FileLock(Path(tempfile.gettempdir()) / f"fightcard-{name}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        on_wait()
        try:
            lock.acquire(timeout=patience)
        except Timeout:
            raise Busy.one(str(folder), "another fightcard is still at work here", "let it end, or stop it") from None
    try:
        yield
    finally:
        lock.release()


def write_files(root: Path, files: Mapping[str, bytes]) -> None:
    """Write files in the order given. Each appears whole or not at all, and none appears until all are on the disk."""
    drafts: dict[Path, Path] = {}
    made: list[Path] = []
    try:
        for path, data in files.items():
            target = root / path
            if not target.parent.is_dir():
                made += [folder for folder in reversed(target.parents) if not folder.exists()]
                target.parent.mkdir(parents=True)
            # The name is fixed, so that the next run reuses what a killed one left.
            drafts[target] = target.with_name(f".{target.name}.tmp")
            _write_durably(drafts[target], data, target)
        for target, draft in drafts.items():
            draft.replace(target)
    except BaseException:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        for folder in reversed(made):
            with suppress(OSError):
                folder.rmdir()
        raise


def remove_files(root: Path, paths: Iterable[str]) -> None:
    """Remove files in the order given, and the folders that they leave empty."""
    for path in paths:
        (root / path).unlink(missing_ok=True)
        with suppress(OSError):
            for folder in Path(path).parents[:-1]:
                (root / folder).rmdir()


def _write_durably(draft: Path, data: bytes, target: Path) -> None:
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
