"""A league in a git clone on the host's own machine: committing what the desk writes, and publishing it."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from fightcard.adapters.git import PLAIN, GitFailed, Repository, decode
from fightcard.core.faults import Fault, Faults
from fightcard.league.paths import LEAGUE_FILE
from fightcard.league.snapshot import Snapshot

_STAND_IN = {"NAME": "fightcard desk", "EMAIL": "desk@fightcard.invalid"}
# A transfer that stalls for half a minute is given up.
_IMPATIENT = {"GIT_HTTP_LOW_SPEED_LIMIT": "1", "GIT_HTTP_LOW_SPEED_TIME": "30"}
_BOTH_CHANGED = "Nothing is lost on either side. Keep the published version, and then make your change again"
# This is the field of a fault that giving up this clone's version of its file would settle.
GIVEN_UP = "given_up"
_OFFLINE = "Nothing is lost. Publish again once this computer is on the internet and git may use that repository"
# Takes the merged league and the paths that only this clone has, and returns files to write again or raises Faults.
Amend = Callable[[Snapshot, Container[str]], Mapping[str, bytes]]


class Clone:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        host = repository.ask("var", "GIT_COMMITTER_IDENT")
        self._committer = host.rsplit(" ", 2)[0] if host else "{NAME} <{EMAIL}>".format_map(_STAND_IN)
        stand_in = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in _STAND_IN.items()}
        self._environment = _IMPATIENT | ({} if host else stand_in)

    @classmethod
    def holding(cls, root: Path) -> Clone | None:
        """Return None without git, and for a league that merely lies inside some other project's repository."""
        try:
            repository = Repository.holding(root)
        except Faults:
            return None
        is_ours = not repository.prefix or repository.ask("ls-files", "--", repository.prefix + LEAGUE_FILE)
        return cls(repository) if is_ours else None

    def commit(self, paths: Iterable[str], message: str) -> None:
        """Commit these files as they are on the disk, and nothing else that the host has staged. Raises Faults."""
        listed = dict.fromkeys(self._repository.prefix + path for path in paths)
        self._run("update-index", "--add", "--remove", "-z", "--stdin", stdin="".join(f"{path}\0" for path in listed))
        staged = self._run("diff", "--cached", "--raw", "--no-renames", "--no-abbrev", "-z").split("\0")
        changes = [
            _change(entry, path) for entry, path in zip(staged[::2], staged[1::2], strict=False) if path in listed
        ]
        if changes:
            # `git commit` would look at every file of the archive, which makes a score four times as slow at 10,000.
            head = self._repository.ask("rev-parse", "--quiet", "--verify", "HEAD")
            top = ["commit HEAD", f"committer {self._committer} now", f"data {len(message.encode()) + 1}", message]
            script = "\n".join([*top, *([f"from {head}"] if head else []), *changes, ""])
            self._run("fast-import", "--quiet", "--date-format=now", stdin=script)

    def commit_the_rest(self, folders: Iterable[str], message: str) -> None:
        """Commit whatever else has changed in these folders of the league, such as an edit by hand."""
        prefix = self._repository.prefix
        folders = [prefix + folder for folder in folders]
        options = ("--porcelain", "-z", "--no-renames", "--untracked-files=all")
        lines = self._run("status", *options, "--", *folders).split("\0")[:-1]
        self.commit((line[3:].removeprefix(prefix) for line in lines if not line.endswith(".tmp")), message)

    def fetch(self) -> str | None:
        """Return the published branch's tip, or None if the remote has no such branch yet."""
        remote, branch = self._published_branch()
        try:
            if not self._run("ls-remote", "--", remote, branch):
                return None
            self._run("fetch", "--quiet", "--no-tags", "--", remote, branch)
        except GitFailed as error:
            said = error.stderr.strip().partition("\n")[0].removeprefix("fatal: ")
            raise Faults.one("", f"the published league could not be reached ({said})", _OFFLINE) from None
        return self._repository.commit("FETCH_HEAD")

    def merge(self, theirs: str, amend: Amend, given_up: Container[str] = ()) -> None:
        """Take in the published commits. The folder is not touched until `amend` has passed the merged league.

        Where both sides changed a file that is `given_up`, the published version holds, and ours stays in the history.
        """
        repository, ours = self._repository, self._repository.commit("HEAD")
        if repository.is_ancestor(theirs, ours):
            return
        merged = theirs
        if repository.is_ancestor(ours, theirs):
            amend(repository.snapshot(theirs), ())
        else:
            with TemporaryDirectory(prefix="fightcard-") as scratch:
                tree = self._merged_tree(ours, theirs, amend, given_up, GIT_INDEX_FILE=str(Path(scratch, "index")))
            # The published line stays the first parent, since that is the line which the audit follows.
            parents = ("-p", theirs, "-p", ours)
            merged = self._run("commit-tree", "--no-gpg-sign", tree, *parents, "-m", "Publish the desk's work").strip()
        self._run("merge", "--ff-only", "--quiet", merged)

    def push(self, theirs: str | None) -> bool:
        """Return False if the published branch has moved on from `theirs`. Raises Faults for any other failure."""
        remote, branch = self._published_branch()
        try:
            self._run("push", "--quiet", "--", remote, f"HEAD:{branch}")
        except GitFailed:
            if self.fetch() == theirs:
                raise
            return False
        return True

    def _merged_tree(self, ours: str, theirs: str, amend: Amend, given_up: Container[str], **index: str) -> str:
        """Merge whole files only, since two edits to one file of rulings or scores need a person to look at them."""
        repository = self._repository
        if not (bases := repository.merge_bases(ours, theirs)):
            raise Faults.one("", "the published league shares no history with this one", "check the clone's remote")
        self._run("read-tree", "-i", "-m", "--aggressive", bases[0], ours, theirs, **index)
        unmerged = self._run("ls-files", "--unmerged", "-z", **index).split("\0")[:-1]
        if paths := sorted({line.partition("\t")[2] for line in unmerged}):
            if not all(path in given_up for path in paths):
                message = "this was changed both here and in the published league"
                raise Faults(Fault(path, message, _BOTH_CHANGED, field=GIVEN_UP) for path in paths)
            self._run("reset", "--quiet", theirs, "--", *paths, **index)
        tree = self._run("write-tree", **index).strip()
        unpublished = {change.path for change in repository.changes(theirs, tree) if change.old is None}
        for path, data in amend(repository.snapshot(tree), unpublished).items():
            blob = self._run("hash-object", "-w", "--stdin", stdin=decode(data)).strip()
            self._run("update-index", "--cacheinfo", PLAIN, blob, repository.prefix + path, **index)
        return self._run("write-tree", **index).strip()

    def _published_branch(self) -> tuple[str, str]:
        ask = self._repository.ask
        local = ask("symbolic-ref", "--quiet", "HEAD")
        if local is None:
            raise Faults.one("", "no branch is checked out", "check out the league's branch")
        name = local.removeprefix("refs/heads/")
        remote = ask("config", f"branch.{name}.remote") or "origin"
        if ask("remote", "get-url", "--", remote) is None:
            remedy = "download the site instead, or add GitHub with `git remote add origin …`"
            raise Faults.one("", "this clone has nowhere to publish to", remedy)
        return remote, ask("config", f"branch.{name}.merge") or local

    def _run(self, *arguments: str, stdin: str = "", **environment: str) -> str:
        data = stdin.encode(errors="surrogateescape")
        return decode(self._repository.run(*arguments, stdin=data, environment=self._environment | environment))


def _change(entry: str, path: str) -> str:
    """Turn an entry of `git diff --raw` into a line for `git fast-import`."""
    _, mode, _, blob, status = entry.split()
    quoted = '"' + "".join(f"\\{byte:03o}" for byte in path.encode(errors="surrogateescape")) + '"'
    return f"D {quoted}" if status == "D" else f"M {mode} {blob} {quoted}"
