"""A league's history, read from git's objects. Nothing here checks a commit out, so no commit's files are ever run."""

from __future__ import annotations

import os
import posixpath
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults
from fightcard.core.text import shorten
from fightcard.league.snapshot import FOLDERS, PELICAN_FOLDERS, Snapshot, not_a_plain_file
from fightcard.records.receipts import Receipt

PLAIN = "100644"
EXECUTABLE = "100755"
SYMLINK = "120000"
SUBMODULE = "160000"

# This stands for a blob that is past every limit, and so is never read.
_TOO_LARGE = b" " * (limits.HOST_FILE_BYTES + 1)
# This is the listing of about half a million files.
_VAST_LISTING = 64 * 1024 * 1024
_SKIPPED_FOLDERS = ("/node_modules/", "/__MACOSX/")
# Replacement objects would let one commit pose as another.
_ENVIRONMENT = {"GIT_NO_REPLACE_OBJECTS": "1", "GIT_TERMINAL_PROMPT": "0", "GIT_LITERAL_PATHSPECS": "1", "LC_ALL": "C"}
_PULL = re.compile(r"Merge (branch '[^']+' of |remote-tracking branch )")
_BY_THE_PIPELINE = re.compile(r"content/(tournaments/[^/]+/results/|accounts\.toml)")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LAST_SECOND = int(datetime(9999, 1, 1, tzinfo=UTC).timestamp())


class GitFailed(Faults):
    """A git command failed. `stderr` is what git itself printed."""

    def __init__(self, fault: Fault, stderr: str) -> None:
        super().__init__([fault])
        self.stderr = stderr


class Blob(NamedTuple):
    """A tree's entry. `id` is the object's hash."""

    mode: str
    id: str


class Change(NamedTuple):
    """A file that differs between two trees.

    `path` starts at the league's root, so one outside the league starts with ../. None means no file.
    """

    path: str
    old: Blob | None
    new: Blob | None


@dataclass(slots=True)
class Commit:
    """One commit.

    `changes` are against the commit before it on the published line. `date` is the committer's, unless GitHub has said
    when it was pushed: then the committer's is `claimed`.
    """

    id: str
    parents: list[str]
    date: datetime
    message: str
    changes: list[Change] = field(default_factory=list)
    claimed: datetime | None = None


def git(
    folder: Path, *arguments: str, stdin: bytes = b"", environment: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[bytes]:
    """Run git in a folder. This raises Faults only if git is not installed."""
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
    # This is the league's folder within the repository, which is empty or ends in /.
    prefix: str
    _contents: dict[str, bytes] = field(default_factory=dict, repr=False)

    @classmethod
    def holding(cls, league: Path) -> Repository:
        """Return the repository, bare or not, that holds the league whose root is `league`."""
        found = git(league, "rev-parse", "--show-cdup", "--show-prefix")
        if found.returncode:
            said = decode(found.stderr).strip().partition("\n")[0]
            remedy = "use a clone of the league, or start its history with `git init`"
            raise Faults.one(str(league), f"this is in no git repository that can be read ({said})", remedy)
        *up, prefix = decode(found.stdout).splitlines() or [""]
        return cls(league.joinpath(*up).resolve(), prefix)

    def run(self, *arguments: str, stdin: bytes = b"", environment: Mapping[str, str] | None = None) -> bytes:
        """Run a git command at the repository's top and return its output, or raise Faults if it fails."""
        done = git(self.top, *arguments, stdin=stdin, environment=environment)
        if done.returncode:
            said = shorten(" ".join(decode(done.stderr or done.stdout).split()), 500)
            fault = Fault(str(self.top), f"`git {arguments[0]}` failed: {said}", "mend that, and try again")
            raise GitFailed(fault, decode(done.stderr))
        return done.stdout

    def ask(self, *arguments: str) -> str | None:
        """Return a git command's output without its last line end, or None if it fails."""
        done = git(self.top, *arguments)
        return None if done.returncode else decode(done.stdout).rstrip("\r\n")

    def commit(self, revision: str) -> str:
        """Return the full hash of the commit that `revision` names."""
        found = self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        if not found or not found.isalnum():
            remedy = "name a branch, a tag or a commit; if it is someone else's, `git fetch` it first"
            raise Faults.one(str(self.top), f"there is no commit `{shorten(revision, 60)}` here", remedy)
        return found

    def merge_bases(self, one: str, other: str) -> list[str]:
        """Return the merge bases of two commits: none if they share no history, and several after a criss-cross
        merge.
        """
        return (self.ask("merge-base", "--all", one, other) or "").split()

    def is_ancestor(self, earlier: str, later: str) -> bool:
        return self.ask("merge-base", "--is-ancestor", earlier, later) is not None

    def is_shallow(self) -> bool:
        return self.ask("rev-parse", "--is-shallow-repository") == "true"

    def _from_root(self, path: str) -> str:
        """Turn a path from the repository's top into one from the league's root."""
        if path.startswith(self.prefix):
            return path.removeprefix(self.prefix)
        return posixpath.join(*[".."] * self.prefix.count("/"), path)

    def changes(self, old: str, new: str) -> list[Change]:
        """Return the changes between two commits or trees, in the whole repository.

        A rename is a removal and an addition.
        """
        return self._diff_tree(old, new, "--")[""]

    def _diff_tree(self, *arguments: str, stdin: bytes = b"") -> defaultdict[str, list[Change]]:
        """Run `git diff-tree`, and return the changes by commit, for the commits that `stdin` lists."""
        options = ("-r", "-z", "--raw", "--no-renames", "--no-abbrev", "--ignore-submodules=none")
        fields = iter(decode(self.run("diff-tree", *options, *arguments, stdin=stdin)).split("\0"))
        found, commit = defaultdict(list), ""
        for item in fields:
            if item.startswith(":"):
                old_mode, new_mode, old_id, new_id, _ = item.removeprefix(":").split()
                change = Change(self._from_root(next(fields)), _blob(old_mode, old_id), _blob(new_mode, new_id))
                found[commit].append(change)
            else:
                commit = item
        return found

    def published_line(self, tip: str) -> list[Commit]:
        """Return the first parents of `tip`, the oldest first: a merged file arrives with its merge, whatever its
        own date.
        """
        log = self.run("log", "-z", "--no-show-signature", "--encoding=UTF-8", "--format=%H %P%n%ct%n%B", tip, "--")
        commits = {commit.id: commit for commit in map(_commit, decode(log).split("\0")[:-1])}
        line = [commits[tip]]
        while line[-1].parents:
            line.append(commits[self._published_parent(line[-1], commits)])
        line.reverse()
        pairs = [line[0].id, *(f"{commit.id} {before.id}" for before, commit in pairwise(line))]
        for name, changes in self._diff_tree("--stdin", "--root", stdin=_lines(pairs)).items():
            commits[name].changes = changes
        return line

    def _published_parent(self, commit: Commit, commits: dict[str, Commit]) -> str:
        """Return the parent that was published.

        A host's `git pull` puts it second, and it is known by the pipeline's work in it.
        """
        if len(commit.parents) == 2 and _PULL.match(commit.message):
            pulled = self.changes(commit.parents[0], commit.id)
            ends_in_receipt = Receipt.read(commits[commit.parents[1]].message)
            if ends_in_receipt or any(_BY_THE_PIPELINE.match(change.path) for change in pulled):
                return commit.parents[1]
        return commit.parents[0]

    def is_vast(self, commit: str) -> bool:
        """Tell whether a commit lists too many files.

        A few small trees that hold each other many times could fill any memory.
        """
        command = ["git", "-C", str(self.top), "ls-tree", "-r", "-t", "-z", commit]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env={**os.environ, **_ENVIRONMENT}) as process:
            assert process.stdout
            listed = len(process.stdout.read(_VAST_LISTING))
            process.kill()
        return listed == _VAST_LISTING

    def read(self, ids: Iterable[str]) -> dict[str, bytes]:
        """Read blobs by hash.

        One that is larger than any file may be is not read: a filler past the limit stands for it.
        """
        wanted = dict.fromkeys(ids)
        sizes = self._sizes(name for name in wanted if name not in self._contents)
        self._contents.update((name, _TOO_LARGE) for name, size in sizes.items() if size > limits.HOST_FILE_BYTES)
        if small := [name for name in sizes if name not in self._contents]:
            output, end = self.run("cat-file", "--batch", "--buffer", stdin=_lines(small)), -1
            for name in small:
                start = output.index(b"\n", end + 1) + 1
                end = start + sizes[name]
                self._contents[name] = output[start:end]
        return {name: self._contents[name] for name in wanted}

    def _sizes(self, ids: Iterable[str]) -> dict[str, int]:
        asked = _lines(ids)
        listed = self.run("cat-file", "--batch-check", "--buffer", stdin=asked) if asked else b""
        sizes = {}
        for line in decode(listed).splitlines():
            name, *_, size = line.split()
            if not size.isdigit():
                raise Faults.one(str(self.top), f"git's object {name} is missing", "clone the league again")
            sizes[name] = int(size)
        return sizes

    def snapshot(self, commit: str) -> Snapshot:
        """Return the league as it is in a commit or a tree: what `read_snapshot` would give for a checkout of it."""
        listed = self.run("ls-tree", "-r", "-z", commit, "--", *(self.prefix + one for one in (*FOLDERS, "theme")))
        files, wanted, faults = {}, {}, []
        for line in decode(listed).split("\0")[:-1]:
            details, _, name = line.partition("\t")
            (mode, _, blob), path = details.split(), self._from_root(name)
            if any(part in path for part in _SKIPPED_FOLDERS):
                continue
            if mode not in (PLAIN, EXECUTABLE):
                faults.append(not_a_plain_file(path))
            elif path.startswith(PELICAN_FOLDERS):
                files[path] = b""
            elif not path.startswith("theme"):
                wanted[path] = blob
        contents = self.read(wanted.values())
        return Snapshot(files | {path: contents[blob] for path, blob in wanted.items()}, tuple(faults))


def _blob(mode: str, name: str) -> Blob | None:
    return Blob(mode, name) if int(mode) else None


def _commit(record: str) -> Commit:
    ids, seconds, message = record.split("\n", 2)
    name, *parents = ids.split()
    date = _EPOCH + timedelta(seconds=min(int(seconds), _LAST_SECOND) if seconds.isdigit() else 0)
    return Commit(name, parents, date, message)


def _lines(words: Iterable[str]) -> bytes:
    return "".join(f"{word}\n" for word in words).encode()
