"""A league's history, read from git's objects. Nothing here checks a commit out, so no commit's files are ever run."""

from __future__ import annotations

import os
import posixpath
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from fightcard.core import limits
from fightcard.core.faults import Faults
from fightcard.core.text import shorten
from fightcard.league.snapshot import FOLDERS, PELICAN_FOLDERS, Snapshot, not_a_plain_file

PLAIN = "100644"
EXECUTABLE = "100755"
SYMLINK = "120000"
SUBMODULE = "160000"

# Stands for a blob that is past every limit, and so is never read.
_TOO_LARGE = b" " * (limits.HOST_FILE_BYTES + 1)
# The listing of about half a million files.
_VAST_LISTING = 64 * 1024 * 1024
_SKIPPED_FOLDERS = ("/node_modules/", "/__MACOSX/")
# Replacement objects would let one commit pose as another.
_ENVIRONMENT = {"GIT_NO_REPLACE_OBJECTS": "1", "GIT_TERMINAL_PROMPT": "0", "GIT_LITERAL_PATHSPECS": "1", "LC_ALL": "C"}


class Blob(NamedTuple):
    """A tree's entry. `id` is the object's hash."""

    mode: str
    id: str


class Change(NamedTuple):
    """`path` starts at the league's root, so one outside the league starts with ../. None means no file."""

    path: str
    old: Blob | None
    new: Blob | None


def git(
    folder: Path, *arguments: str, stdin: bytes = b"", environment: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[bytes]:
    """Raises Faults only if there is no git."""
    variables = {**os.environ, **_ENVIRONMENT, **(environment or {})}
    try:
        command = ["git", "-C", str(folder), *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, env=variables, check=False)
    except FileNotFoundError:
        raise Faults.one("", "git is not installed, or is not on the PATH", "get it from git-scm.com") from None


def decode(output: bytes) -> str:
    return output.decode("utf-8", "surrogateescape")


@dataclass
class Repository:
    top: Path
    # The league's folder within the repository: empty, or ending in /.
    prefix: str
    _contents: dict[str, bytes] = field(default_factory=dict, repr=False)

    @classmethod
    def holding(cls, league: Path) -> Repository:
        """The repository, bare or not, that holds the league whose root is `league`."""
        found = git(league, "rev-parse", "--show-cdup", "--show-prefix")
        if found.returncode:
            said = decode(found.stderr).strip().partition("\n")[0]
            remedy = "use a clone of the league, or start its history with `git init`"
            raise Faults.one(str(league), f"this is in no git repository that can be read ({said})", remedy)
        *up, prefix = decode(found.stdout).splitlines() or [""]
        return cls(league.joinpath(*up).resolve(), prefix)

    @property
    def root(self) -> Path:
        """The league's folder on the disk."""
        return self.top / self.prefix

    def run(self, *arguments: str, stdin: bytes = b"", environment: Mapping[str, str] | None = None) -> bytes:
        """The output of a git command, run at the repository's top. Raises Faults if it fails."""
        done = git(self.top, *arguments, stdin=stdin, environment=environment)
        if done.returncode:
            said = shorten(" ".join(decode(done.stderr or done.stdout).split()), 500)
            raise Faults.one(str(self.top), f"`git {arguments[0]}` failed: {said}", "mend that, and try again")
        return done.stdout

    def ask(self, *arguments: str) -> str | None:
        """A git command's output without its last line end, or None if it fails."""
        done = git(self.top, *arguments)
        return None if done.returncode else decode(done.stdout).rstrip("\r\n")

    def commit(self, revision: str) -> str:
        """The full hash of the commit that `revision` names."""
        found = self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        if not found or not found.isalnum():
            remedy = "name a branch, a tag or a commit; if it is someone else's, `git fetch` it first"
            raise Faults.one(str(self.top), f"there is no commit `{shorten(revision, 60)}` here", remedy)
        return found

    def merge_bases(self, one: str, other: str) -> list[str]:
        """Of two commits' hashes. Empty if they share no history; more than one after a criss-cross merge."""
        return (self.ask("merge-base", "--all", one, other) or "").split()

    def is_ancestor(self, earlier: str, later: str) -> bool:
        return self.ask("merge-base", "--is-ancestor", earlier, later) is not None

    def is_shallow(self) -> bool:
        return self.ask("rev-parse", "--is-shallow-repository") == "true"

    def from_root(self, path: str) -> str:
        """A path from the repository's top, as it is reached from the league's root."""
        if path.startswith(self.prefix):
            return path.removeprefix(self.prefix)
        return posixpath.join(*[".."] * self.prefix.count("/"), path)

    def tree(self, commit: str, folders: Iterable[str] = FOLDERS) -> dict[str, Blob]:
        """The league's files in `folders`, by their paths from its root."""
        listed = self.run("ls-tree", "-r", "-z", commit, "--", *(self.prefix + folder for folder in folders))
        entries = {}
        for line in decode(listed).split("\0")[:-1]:
            details, _, path = line.partition("\t")
            mode, _, name = details.split()
            entries[self.from_root(path)] = Blob(mode, name)
        return entries

    def changes(self, old: str, new: str) -> list[Change]:
        """Between two commits or trees, in the whole repository. A rename is a removal and an addition."""
        raw = self.run("diff-tree", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=none", old, new, "--")
        fields = decode(raw).split("\0")[:-1]
        return [self.change(details, path) for details, path in zip(fields[::2], fields[1::2], strict=True)]

    def is_vast(self, commit: str) -> bool:
        """A few small trees that hold each other many times can list more files than any memory holds."""
        command = ["git", "-C", str(self.top), "ls-tree", "-r", "-t", "-z", commit]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env={**os.environ, **_ENVIRONMENT}) as process:
            assert process.stdout
            listed = len(process.stdout.read(_VAST_LISTING))
            process.kill()
        return listed == _VAST_LISTING

    def change(self, details: str, path: str) -> Change:
        """From the two fields of a record in git's --raw -z format, with hashes unabbreviated."""
        old_mode, new_mode, old_id, new_id, _ = details.strip().removeprefix(":").split()
        old, new = (Blob(mode, name) if int(mode) else None for mode, name in ((old_mode, old_id), (new_mode, new_id)))
        return Change(self.from_root(path), old, new)

    def read(self, ids: Iterable[str]) -> dict[str, bytes]:
        """Blobs by hash. One that is larger than any file may be is not read: a filler past the limit stands for it."""
        wanted = dict.fromkeys(ids)
        sizes = self.sizes(name for name in wanted if name not in self._contents)
        self._contents.update((name, _TOO_LARGE) for name, size in sizes.items() if size > limits.HOST_FILE_BYTES)
        if small := [name for name in sizes if name not in self._contents]:
            output, end = self.run("cat-file", "--batch", "--buffer", stdin=_lines(small)), -1
            for name in small:
                start = output.index(b"\n", end + 1) + 1
                end = start + sizes[name]
                self._contents[name] = output[start:end]
        return {name: self._contents[name] for name in wanted}

    def sizes(self, ids: Iterable[str]) -> dict[str, int]:
        asked = _lines(ids)
        sizes = {}
        for line in decode(
            self.run("cat-file", "--batch-check", "--buffer", stdin=asked) if asked else b""
        ).splitlines():
            name, *_, size = line.split()
            if not size.isdigit():
                raise Faults.one(str(self.top), f"git's object {name} is missing", "clone the league again")
            sizes[name] = int(size)
        return sizes

    def snapshot(self, commit: str) -> Snapshot:
        """The league as it is in a commit or a tree: what `read_snapshot` would give for a checkout of it."""
        listed = self.tree(commit, (*FOLDERS, "theme"))
        kept = {path: blob for path, blob in listed.items() if not any(part in path for part in _SKIPPED_FOLDERS)}
        faults = tuple(not_a_plain_file(path) for path, blob in kept.items() if blob.mode not in (PLAIN, EXECUTABLE))
        files = {
            path: blob.id
            for path, blob in kept.items()
            if blob.mode in (PLAIN, EXECUTABLE) and not path.startswith("theme")
        }
        contents = self.read(name for path, name in files.items() if not path.startswith(PELICAN_FOLDERS))
        return Snapshot(
            {path: b"" if path.startswith(PELICAN_FOLDERS) else contents[name] for path, name in files.items()}, faults
        )


def _lines(words: Iterable[str]) -> bytes:
    return "".join(f"{word}\n" for word in words).encode()
