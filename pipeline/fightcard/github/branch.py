"""This module fetches the league's branch from GitHub, and commits to it without touching the checkout."""

from __future__ import annotations

import os
import re
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from fightcard.adapters.git import PLAIN, GitFailed, Repository, decode
from fightcard.core.faults import Faults
from fightcard.github.api import ATTEMPTS, back_off, retrying

_REFS_AT_ONCE = 200
_TRACKING = "refs/remotes/origin/"
_KEPT = "refs/fightcard/"
_BOT = {"NAME": "github-actions[bot]", "EMAIL": "41898282+github-actions[bot]@users.noreply.github.com"}
_IDENTITY = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in _BOT.items()}


class Branch:
    """The branch of `origin` that the checkout follows, or its default branch if none is checked out."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository

    @cached_property
    def name(self) -> str:
        repository = self.repository
        if local := repository.ask("symbolic-ref", "--quiet", "HEAD"):
            upstream = repository.ask("for-each-ref", "--format=%(upstream)", local) or ""
            if upstream.startswith(_TRACKING):
                return upstream.removeprefix(_TRACKING)
            return local.removeprefix("refs/heads/")
        listed = decode(self._signed_in("ls-remote", "--symref", "origin", "HEAD"))
        if default := re.match(r"ref: refs/heads/(\S+)", listed):
            return default[1]
        raise Faults.one(str(repository.top), "no branch is checked out", "check out the league's branch")

    def tip(self) -> str:
        tracking = _TRACKING + self.name
        self._fetch(f"+refs/heads/{self.name}:{tracking}")
        return self.repository.commit(tracking)

    def fetch_pull(self, number: int, head: str) -> bool:
        """Fetch the commit `head`, and return whether it could be had: a force push may have removed it."""
        if not self._has(head):
            self._fetch(f"refs/pull/{number}/head")
        return self._has(head)

    def fetch_pulls(self, heads: Mapping[int, str]) -> set[str]:
        """Fetch the heads, which are keyed by pull request, and return those that could be had."""
        wanted = [f"refs/pull/{number}/head" for number, head in heads.items() if not self._has(head)]
        for start in range(0, len(wanted), _REFS_AT_ONCE):
            with suppress(Faults):
                self._fetch(*wanted[start : start + _REFS_AT_ONCE])
        return set(filter(self._has, heads.values()))

    def push(self, parent: str, files: Mapping[str, bytes | None], message: str) -> str | None:
        """Commit `files` on `parent`, where None removes a file. Return the commit, or None if the branch moved."""
        commit = self._commit(parent, files, message)
        for attempt in range(1, ATTEMPTS + 1):
            try:
                self._signed_in("push", "origin", f"{commit}:refs/heads/{self.name}")
                break
            except Faults:
                # One that seems to fail may have arrived all the same.
                if (tip := self.tip()) != parent:
                    return commit if self.repository.is_ancestor(commit, tip) else None
                if attempt == ATTEMPTS:
                    raise
                back_off(attempt)
        return commit

    def push_new_files(self, folder: str, message: str) -> None:
        """Commit and push what is new in one of the league's folders, even if the branch has moved meanwhile.

        The checkout follows only if it has not, so that it holds nothing that this run has not audited.
        """
        repository = self.repository
        listing = ("ls-files", "-z", "--others", "--modified", "--", repository.prefix + folder)
        paths = filter(None, decode(repository.run(*listing)).split("\0"))
        files = {path.removeprefix(repository.prefix): (repository.top / path).read_bytes() for path in paths}
        parent = head = repository.commit("HEAD")
        for _ in range(ATTEMPTS if files else 0):
            if commit := self.push(parent, files, message):
                if parent == head:
                    repository.run("reset", "--quiet", commit)
                return
            parent = self.tip()
        if files:
            raise Faults.one(folder, "the branch kept moving, so this could not be saved", "")

    def kept(self, name: str) -> str | None:
        """Return the text that `keep` stored under this name, if there is any."""
        self._fetch(f"+{_KEPT}*:{_KEPT}*", "--prune")
        return self.repository.ask("log", "-1", "--no-show-signature", "--format=%B", _KEPT + name, "--")

    def keep(self, name: str, text: str) -> None:
        """Store a text on `origin`, outside the league's history, as the message of a commit that no clone takes."""
        run = self.repository.run
        commit = run("commit-tree", decode(run("mktree")).strip(), stdin=text.encode(), environment=_IDENTITY)
        self._signed_in("push", "origin", f"+{decode(commit).strip()}:{_KEPT}{name}")

    def catch_up(self) -> str:
        """Bring the checkout to the branch's tip. It never drops a local commit or edit: git refuses instead."""
        tip = self.tip()
        self.repository.run("merge", "--ff-only", "--quiet", tip)
        if self.repository.commit("HEAD") != tip:
            raise Faults.one(str(self.repository.top), "this checkout has commits that GitHub lacks", "push them first")
        return tip

    def _has(self, commit: str) -> bool:
        return self.repository.ask("cat-file", "-e", "--end-of-options", f"{commit}^{{commit}}") is not None

    def _fetch(self, *refspecs: str) -> None:
        retrying()(self._signed_in, "fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "origin", *refspecs)

    def _signed_in(self, *arguments: str) -> bytes:
        return self.repository.run(*arguments, environment=_credentials())

    def _commit(self, parent: str, files: Mapping[str, bytes | None], message: str) -> str:
        repository = self.repository
        with TemporaryDirectory(prefix="fightcard-") as scratch:
            environment = {"GIT_INDEX_FILE": str(Path(scratch, "index")), **_IDENTITY}

            def run(*arguments: str, stdin: str = "") -> str:
                return decode(repository.run(*arguments, stdin=stdin.encode(), environment=environment)).strip()

            written = {path: data for path, data in files.items() if data is not None}
            drafts = [Path(scratch, str(number)) for number in range(len(written))]
            for draft, data in zip(drafts, written.values(), strict=True):
                draft.write_bytes(data)
            listed = "".join(f"{draft.as_posix()}\n" for draft in drafts)
            blobs = run("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=listed).split()
            details = dict.fromkeys(files, f"0 {'0' * len(parent)}")  # mode 0 removes an entry
            details |= {path: f"{PLAIN} {blob}" for path, blob in zip(written, blobs, strict=True)}
            entries = (f"{entry}\t{repository.prefix}{path}\0" for path, entry in details.items())
            run("read-tree", parent)
            run("update-index", "-z", "--index-info", stdin="".join(entries))
            return run("commit-tree", run("write-tree"), "-p", parent, stdin=f"{message}\n")


def is_taken_for_secret(error: Faults) -> bool:
    """Say whether GitHub's push protection refused a file's text, as it would on every try."""
    return isinstance(error, GitFailed) and "GITHUB PUSH PROTECTION" in error.stderr


def _credentials() -> dict[str, str]:
    """The token goes to git in its environment, so that it is never on the disk or in a command line."""
    token = os.environ.get("GITHUB_TOKEN", "").strip()
    if not token:
        return {}
    key = f"http.{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/.extraheader"
    header = f"Authorization: Basic {b64encode(f'x-access-token:{token}'.encode()).decode()}"
    first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    variables = {"GIT_CONFIG_COUNT": str(first + 2)}
    # The empty value drops a header that the checkout may have stored.
    for index, value in enumerate(("", header), first):
        variables |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
    return variables
