"""What a pull request would change, and whether each change has the shape of a hand-in."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from fightcard.adapters.git import EXECUTABLE, PLAIN, SUBMODULE, SYMLINK, Change, Repository
from fightcard.core import limits
from fightcard.core.faults import Fault, Problem
from fightcard.league.paths import PLAYERS_KINDS, FileKind, Place, place_of
from fightcard.league.snapshot import PELICAN_FOLDERS

START_AFRESH = "close this pull request, and open a new one from the league as it is now, as the site's forms do"
_LEAVE_IT_OUT = "take it out of this pull request, or close this one and open another with only your own file"
_PLAYERS_FOLDER = "(roster|orders|ballots|purchases) */"
_IN_PLAYERS_FOLDER = re.compile(f"content/tournaments/[^/]+/ *{_PLAYERS_FOLDER}", re.IGNORECASE)
_STRAY = re.compile(rf"(.*/)?{_PLAYERS_FOLDER}.*\.toml.*|(\.\./)*(?!pyproject|\.)[^/]+\.toml(\.txt)?", re.IGNORECASE)
_NOT_PLAIN = {
    SYMLINK: ("this is a symlink, and a hand-in is a plain file", "replace it with a file that holds the text itself"),
    SUBMODULE: ("this is a submodule, and a hand-in is a plain file", "replace it with a file that holds the text"),
    EXECUTABLE: (
        "this file is marked executable, and a hand-in is a plain file",
        "clear the mark with `git update-index --chmod=-x`, or hand it in through the site's form",
    ),
}
_NOUNS = {
    FileKind.ROSTER: "sign-up",
    FileKind.ORDERS: "orders",
    FileKind.BALLOT: "ballot",
    FileKind.PURCHASE: "purchase",
}


class HandIn(NamedTuple):
    place: Place
    change: Change

    @property
    def path(self) -> str:
        return self.change.path

    @property
    def is_first(self) -> bool:
        return self.change.old is None

    @property
    def is_taken_back(self) -> bool:
        return self.change.new is None

    def describe(self) -> str:
        """Made of ids alone, so it is safe anywhere."""
        verb = "Add" if self.is_first else "Take back" if self.is_taken_back else "Change"
        where = f"{self.place.owner} {self.place.match or ''}".strip()
        return f"{verb} {self.place.name}'s {_NOUNS[self.place.kind]} for {where}"


@dataclass
class ProposedMerge:
    """`hand_ins` are the changes that are well shaped, and `faults` are about the rest."""

    changes: list[Change] = field(default_factory=list)
    hand_ins: list[HandIn] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # Whether its author seems to be handing something in, however wrongly; and changing anything else.
    is_hand_in: bool = True
    has_other_changes: bool = False


def propose(repository: Repository, base: str, head: str, existing: Iterable[str]) -> ProposedMerge:
    """The changes from the merge base to `head`, as they fall on `base`, whose league holds the paths `existing`."""
    forks = repository.merge_bases(base, head)
    if len(forks) != 1:
        how = "is tangled with the league's" if forks else "has nothing in common with the league's"
        remedy = "run `git fetch --unshallow` first" if repository.is_shallow() else START_AFRESH
        return ProposedMerge(faults=[Fault("", f"the history of this branch {how}", remedy)])
    if repository.is_vast(head):
        return ProposedMerge(faults=[Fault("", "this holds far more files than any league", START_AFRESH)])
    offered = repository.changes(forks[0], head)
    since = {change.path: change.new for change in repository.changes(forks[0], base)} if forks[0] != base else {}
    # A branch that is used again still holds what was merged from it before.
    changes = [change for change in offered if change.path not in since or since[change.path] != change.new]
    proposal = ProposedMerge(changes, is_hand_in=_seems_a_hand_in(changes or offered))
    proposal.has_other_changes = not all(_IN_PLAYERS_FOLDER.match(change.path) for change in changes)
    if not changes:
        remedy = f"if the league has your file already, you are done; if not, {START_AFRESH}"
        proposal.faults.append(Fault("", "this changes nothing in the league", remedy))
    elif len(changes) > limits.PULL_REQUEST_FILES:
        message = f"this changes {len(changes):,} files, and the most allowed is {limits.PULL_REQUEST_FILES}"
        proposal.faults.append(Fault("", message, "hand in only your own files, over several pull requests if need be"))
    else:
        _sort_changes(proposal, set(since), _spellings(existing))
    return proposal


def _sort_changes(proposal: ProposedMerge, changed_since: set[str], spellings: dict[str, set[str]]) -> None:
    for change in proposal.changes:
        try:
            place = _players_place(change)
            if change.path in changed_since:
                raise Problem("this file has changed in the league since your copy was made", START_AFRESH)
            if change.old is None:
                _check_spelling(change.path, place, spellings)
        except Problem as problem:
            proposal.faults.append(Fault(change.path, problem.message, problem.remedy))
        else:
            proposal.hand_ins.append(HandIn(place, change))
    for old, new in list(_renames(proposal.hand_ins)):
        remedy = "take the old file back in one pull request, and hand the new one in with another"
        proposal.faults.append(Fault(new.path, f"this renames {old.path}, and a hand-in renames nothing", remedy))
        proposal.hand_ins = [hand_in for hand_in in proposal.hand_ins if hand_in not in (old, new)]


def _seems_a_hand_in(changes: list[Change]) -> bool:
    if any(_IN_PLAYERS_FOLDER.match(change.path) for change in changes):
        return True
    return bool(changes) and all(change.old is None and _is_astray(change.path) for change in changes)


def _is_astray(path: str) -> bool:
    if not path.startswith("content/"):
        return _STRAY.fullmatch(path) is not None
    try:
        place_of(path)
    except Problem:
        return True
    return False


def _players_place(change: Change) -> Place:
    path = change.path
    place = place_of(path) if path.startswith("content/") and not path.startswith(PELICAN_FOLDERS) else None
    if place is None and _STRAY.fullmatch(path) and not path.startswith("content/"):
        remedy = "give it its whole path, such as content/tournaments/<tournament>/roster/<fighter>.toml"
        raise Problem("this file is outside the players' folders, where nothing reads it", remedy)
    if place is None or place.kind not in PLAYERS_KINDS:
        message = "this is not a sign-up, orders, a ballot or a purchase, so only the host can change it"
        raise Problem(message, _LEAVE_IT_OUT)
    if change.new and change.new.mode != PLAIN:
        raise Problem(*_NOT_PLAIN.get(change.new.mode, _NOT_PLAIN[SYMLINK]))
    return place


def _with_folders(path: str) -> list[str]:
    return [path, *map(str, PurePosixPath(path).parents[:-1])]


def _spellings(paths: Iterable[str]) -> dict[str, set[str]]:
    """How each file and folder is spelled, by its name in lower case."""
    files = set(paths)
    folders = {part for folder in {path.rpartition("/")[0] for path in files} for part in _with_folders(folder)}
    spellings: dict[str, set[str]] = {}
    for name in files | folders:
        spellings.setdefault(name.lower(), set()).add(name)
    return spellings


def _check_spelling(path: str, place: Place, spellings: dict[str, set[str]]) -> None:
    """On Windows and macOS two names that differ only in case are one file, and would spoil every clone."""
    for name in _with_folders(path):
        known = spellings.get(name.lower(), set())
        if known and name not in known:
            raise Problem(f"`{name}` differs only in case from `{min(known)}`", "spell it exactly as that one is")
        is_new_folder = name != path and not known
        if (is_new_folder and name.rpartition("/")[2] != name.rpartition("/")[2].lower()) or not name.isascii():
            raise Problem("a new folder's name must be in plain lower case", f"name the file {place.path()}")
    if path.lower() != place.path():
        raise Problem("this name has a space or a sign that does not belong", f"name the file {place.path()}")
    for name in _with_folders(path):
        spellings.setdefault(name.lower(), {name})


def _renames(hand_ins: list[HandIn]) -> Iterator[tuple[HandIn, HandIn]]:
    for new in (hand_in for hand_in in hand_ins if hand_in.is_first):
        for old in (hand_in for hand_in in hand_ins if hand_in.is_taken_back):
            same_roster = old.place[:2] == new.place[:2] == (FileKind.ROSTER, new.place.owner)
            if same_roster or old.change.old == new.change.new:
                yield old, new
                break
