"""A pull request, turned into a submission. Offline, from git's objects alone."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime

from fightcard.adapters.git import EXECUTABLE, PLAIN, SUBMODULE, SYMLINK, Change, Repository
from fightcard.adapters.settle import Mode
from fightcard.core import limits
from fightcard.core.faults import Fault, Problem
from fightcard.gate.review import Gate, Review, faults_of
from fightcard.gate.submission import IN_PLAYERS_FOLDER, STRAY, Account, Author, Submission, players_place, sort_files
from fightcard.league.paths import place_of
from fightcard.league.snapshot import FOLDERS

START_AFRESH = "close this pull request, and open a new one from the league as it is now, as the site's forms do"
_NOT_PLAIN = {
    SYMLINK: ("this is a symlink, and a hand-in is a plain file", "replace it with a file that holds the text itself"),
    SUBMODULE: ("this is a submodule, and a hand-in is a plain file", "replace it with a file that holds the text"),
    EXECUTABLE: (
        "this file is marked executable, and a hand-in is a plain file",
        "clear the mark with `git update-index --chmod=-x`, or hand it in through the site's form",
    ),
}


@dataclass
class ProposedMerge:
    """A pull request's changes. `offered` are those that the gate can judge, and `faults` are about the rest."""

    changes: list[Change] = field(default_factory=list)
    offered: list[Change] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # These say whether the author seems to be handing something in, however wrongly, and whether anything else changes.
    is_hand_in: bool = True
    has_other_changes: bool = False
    # Whether it no longer fits on the base, so that only a new pull request can replace it.
    conflicts: bool = False


class CommitGate(Gate):
    """The gate of the league as one commit has it."""

    def __init__(self, repository: Repository, base: str, now: datetime) -> None:
        super().__init__(repository.snapshot(base), now)
        self.repository, self.base = repository, base

    def propose(self, head: str) -> ProposedMerge:
        """Return the changes from the merge base to `head`, as they apply to the base."""
        repository, base = self.repository, self.base
        forks = repository.merge_bases(base, head)
        if len(forks) != 1:
            how = "is tangled with the league's" if forks else "has nothing in common with the league's"
            is_shallow = repository.is_shallow()
            remedy = "run `git fetch --unshallow` first" if is_shallow else START_AFRESH
            fault = Fault("", f"the history of this branch {how}", remedy)
            return ProposedMerge(faults=[fault], conflicts=not is_shallow)
        if repository.is_vast(head):
            fault = Fault("", "this holds far more files than any league", START_AFRESH)
            return ProposedMerge(faults=[fault], conflicts=True)
        offered = repository.changes(forks[0], head)
        since = {change.path: change.new for change in repository.changes(forks[0], base)} if forks[0] != base else {}
        # A branch that is used again still holds what was merged from it before.
        changes = [change for change in offered if change.path not in since or since[change.path] != change.new]
        merge = ProposedMerge(changes, is_hand_in=_seems_a_hand_in(changes or offered))
        merge.has_other_changes = not all(IN_PLAYERS_FOLDER.match(change.path) for change in changes)
        if not changes:
            remedy = f"if the league has your file already, you are done; if not, {START_AFRESH}"
            merge.faults.append(Fault("", "this changes nothing in the league", remedy))
        elif len(changes) > limits.PULL_REQUEST_FILES:
            message = f"this changes {len(changes):,} files, and the most allowed is {limits.PULL_REQUEST_FILES}"
            merge.faults.append(
                Fault("", message, "hand in only your own files, over several pull requests if need be")
            )
        else:
            _sort_changes(merge, set(since))
        return merge

    def review(self, head: str, author: Author, now: datetime | None = None, hears_late: bool = False) -> Review:
        """Judge the pull request at `head`.

        `now` may be later than the gate's own time, and decides only what has closed.
        """
        merge = self.propose(head)
        submission = Submission(author, self._files(merge.offered), now or self.now)
        if not merge.is_hand_in or (merge.has_other_changes and Account.of(author, self.league).is_host):
            hand_ins, faults = sort_files(submission, self.snapshot)
            return Review(hand_ins, False, [*merge.faults, *faults])
        review = self.judge(submission, hears_late, merge.faults)
        review.conflicts = merge.conflicts
        return review

    def faults_after(self, head: str) -> list[Fault]:
        """Return the faults that `check` would find in the league with all of this pull request's changes."""
        inside = [change for change in self.propose(head).changes if change.path.partition("/")[0] in FOLDERS]
        return faults_of(self.snapshot.changed(self._files(inside)), self.now, Mode.RESOLVE)

    def _files(self, changes: list[Change]) -> dict[str, bytes | None]:
        contents = self.repository.read(change.new.id for change in changes if change.new)
        return {change.path: contents[change.new.id] if change.new else None for change in changes}


def _sort_changes(merge: ProposedMerge, changed_since: set[str]) -> None:
    for change in merge.changes:
        try:
            players_place(change.path)
            if change.new and change.new.mode != PLAIN:
                raise Problem(*_NOT_PLAIN.get(change.new.mode, _NOT_PLAIN[SYMLINK]))
            if change.path in changed_since:
                merge.conflicts = True
                raise Problem("this file has changed in the league since your copy was made", START_AFRESH)
        except Problem as problem:
            merge.faults.append(problem.fault(change.path))
        else:
            merge.offered.append(change)


def _seems_a_hand_in(changes: list[Change]) -> bool:
    if any(IN_PLAYERS_FOLDER.match(change.path) for change in changes):
        return True
    return bool(changes) and all(change.old is None and _is_astray(change.path) for change in changes)


def _is_astray(path: str) -> bool:
    if not path.startswith("content/"):
        return STRAY.fullmatch(path) is not None
    try:
        place_of(path)
    except Problem:
        return True
    return False
