"""Open orders on a player's own disk: keeping them safe, and out of git."""

from __future__ import annotations

from itertools import count
from pathlib import Path

from fightcard.adapters.git import Repository, decode
from fightcard.adapters.store import write_files
from fightcard.core.faults import Faults
from fightcard.league.drafts import is_sealed

_FOLDER = "fightcard-drafts"


def keep(root: Path, name: str, data: bytes) -> Path:
    """Put a copy where git will never take it, and never over another. It is kept as `name`.toml, or with a number."""
    repository = _repository(root)
    git_folder = repository.ask("rev-parse", "--absolute-git-dir") if repository else None
    # With no repository yet, the folder ignores itself against the day when there is one.
    folder, files = (Path(git_folder, _FOLDER), {}) if git_folder else (root / f".{_FOLDER}", {".gitignore": b"*\n"})
    names = (f"{name}.toml" if number == 1 else f"{name}.{number}.toml" for number in count(1))
    free = next(one for one in names if not (folder / one).exists() or (folder / one).read_bytes() == data)
    write_files(folder, files | {free: data})
    return folder / free


def exposures(root: Path, file: Path) -> list[str]:
    """Warn of each way in which git has, or could take, open text from this file."""
    repository, file = _repository(root), file.resolve()
    is_open = file.is_file() and not is_sealed(file.read_bytes())
    top = repository.top if repository else root
    if not file.is_relative_to(top) or ".git" in file.relative_to(top).parts:
        return []
    path = file.relative_to(top).as_posix()
    warnings = []
    if is_open and not _is_ignored(repository, path):
        warnings.append(
            f"{path} holds open orders, and lies in the league's folder, where `git add` would take it. Move it out."
        )
    if repository is None:
        return warnings
    committed = _committed_blobs(repository, path)
    staged = decode(repository.run("ls-files", "--stage", "--", path)).split()[1:2]
    open_blobs = {name for name, data in repository.read({*staged, *committed}).items() if not is_sealed(data)}
    if open_blobs.intersection(staged) - committed:
        undo = f"git rm --cached {path}" if is_open else f"git add {path}"
        warnings.append(f"The open text of {path} is staged, and would go into your next commit. Run: {undo}")
    if open_blobs & committed:
        warnings.append(
            f"Open text has been committed as {path}. Whoever gets that commit can read it, even after the file is "
            "sealed. If it holds these orders, do not push it; if it is pushed, choose other orders."
        )
    return warnings


def _repository(root: Path) -> Repository | None:
    try:
        return Repository.holding(root)
    except Faults:
        return None


def _is_ignored(repository: Repository | None, path: str) -> bool:
    if repository is None:
        return path.startswith(f".{_FOLDER}/")
    listed = repository.run("ls-files", "--others", "--ignored", "--exclude-standard", "--", path)
    return bool(listed)


def _committed_blobs(repository: Repository, path: str) -> set[str]:
    options = ("--all", "--full-history", "--no-show-signature", "--format=", "--raw", "--no-abbrev", "--no-renames")
    records = (line.split() for line in (repository.ask("log", *options, "--", path) or "").splitlines())
    return {record[3] for record in records if record and record[0].startswith(":") and record[1].startswith("100")}
