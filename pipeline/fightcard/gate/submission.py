"""Who hands in what, by whichever channel, and whether each file has the shape of a hand-in."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from fightcard.core.faults import Fault, Problem, did_you_mean
from fightcard.core.text import listing
from fightcard.core.times import display
from fightcard.league.hand_ins import describe_place
from fightcard.league.model import League, Tournament
from fightcard.league.paths import PLAYERS_KINDS, FileKind, Place, place_of
from fightcard.league.snapshot import PELICAN_FOLDERS, Snapshot
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState

_LEAVE_IT_OUT = "take it out of this pull request, or close this one and open another with only your own file"
_PLAYERS_FOLDER = f"({'|'.join(PLAYERS_KINDS)}) */"
IN_PLAYERS_FOLDER = re.compile(f"content/tournaments/[^/]+/ *{_PLAYERS_FOLDER}", re.IGNORECASE)
STRAY = re.compile(rf"(.*/)?{_PLAYERS_FOLDER}.*\.toml.*|(\.\./)*(?!pyproject|\.)[^/]+\.toml(\.txt)?", re.IGNORECASE)


class Author(NamedTuple):
    login: str
    id: int | None = None
    # A host who works on the league's own files needs no account.
    is_host: bool = False
    # At the desk nobody has an account. A player there is the `fighter` whose key their phone holds, if it holds one.
    is_at_desk: bool = False
    fighter: str | None = None


@dataclass(frozen=True)
class Account:
    """A GitHub account. A login can be given up and claimed by anyone, so the numeric id is trusted over it."""

    login: str
    # These logins mean this account in the league's files: those it has had, and its present one unless that is
    # another's.
    logins: frozenset[str]
    is_host: bool
    is_at_desk: bool = False
    fighter: str | None = None

    @classmethod
    def of(cls, author: Author, league: League) -> Account:
        if author.is_at_desk:
            return cls("", frozenset(), author.is_host, is_at_desk=True, fighter=author.fighter)
        known = league.accounts
        number = author.id or known.get(author.login)
        logins = {login for login, recorded in known.items() if recorded == number}
        if author.login not in known:
            logins.add(author.login)
        return cls(author.login, frozenset(logins), author.is_host or not logins.isdisjoint(league.settings.hosts))

    def may_act_for(self, *logins: str) -> bool:
        """Tell whether this is a host, or has one of these logins."""
        return self.is_host or not self.logins.isdisjoint(logins)

    def why_not(self, *logins: str) -> str:
        """Return the words that complete "This belongs to …" when this account is not the owner."""
        if self.login in logins:
            return f"an earlier account that had the login {self.login}"
        return f"the account{'s' * (len(logins) > 1)} {listing(logins)}, and this comes from {self.login}"


@dataclass(frozen=True)
class Submission:
    """What a pull request, an issue or a message is turned into, for the gate to judge."""

    author: Author
    # Files are keyed by their paths in the league. None takes a file back.
    files: Mapping[str, bytes | None]
    # This time decides what has closed.
    handed_in_at: datetime


class HandIn(NamedTuple):
    place: Place
    path: str
    # These are the file as the league has it and as it is handed in. None means that there is no file.
    old: bytes | None
    new: bytes | None

    @property
    def is_first(self) -> bool:
        return self.old is None

    @property
    def is_taken_back(self) -> bool:
        return self.new is None

    def describe(self) -> str:
        """Describe the change with ids alone, so that the text is safe anywhere."""
        verb = "Add" if self.is_first else "Take back" if self.is_taken_back else "Change"
        return f"{verb} {describe_place(self.place)}"


class TooEarly(Problem):
    """Raised for a hand-in that may pass as it is once the league has moved on."""


@dataclass
class Case:
    """One hand-in before the gate, with what the rules of who and when need to know."""

    hand_in: HandIn
    account: Account
    # This is the league as it is on the base, without the hand-in.
    league_state: LeagueState
    now: datetime
    # This is true if the caller can tell whether a hand-in was punctual, and will check that when `missed` is set.
    hears_late: bool = False

    missed: datetime | None = None
    resolve_until: datetime | None = None
    warnings: list[Fault] = field(default_factory=list)

    @property
    def state(self) -> TournamentState:
        return self.league_state.states[self.hand_in.place.owner]

    @property
    def tournament(self) -> Tournament:
        return self.state.tournament

    @property
    def name(self) -> str:
        """Return the fighter's id, or the voter's login for a ballot."""
        return self.hand_in.place.name

    def account_of(self, login: str) -> Account:
        return self.account if login in self.account.logins else Account.of(Author(login), self.league_state.league)

    def when(self, moment: datetime) -> str:
        return display(moment, self.tournament.timezone)

    def require_owner(self) -> None:
        roster = self.tournament.roster
        if self.name not in roster:
            remedy = did_you_mean(self.name, roster, "name this file as your fighter's file in roster/ is named")
            raise Problem(f"`{self.name}` is not on the roster", remedy)
        owners = self.tournament.entry(self.name).logins
        if self.account.may_act_for(*owners) or self.account.fighter == self.name:
            return
        if self.account.is_at_desk:
            raise not_this_phones(self.tournament.entry(self.name).name, self.hand_in.place.kind)
        if not owners:
            remedy = "send it to the host, or ask the host to add your login to the fighter's file"
            raise Problem(f"{self.name} has no GitHub account on the roster, so only a host can act for them", remedy)
        remedy = "hand in only for your own fighter. If this one is yours, ask the host to mend its account"
        raise Problem(f"{self.name} belongs to {self.account.why_not(*owners)}", remedy)

    def require_open(self, closes: datetime, is_written: bool, refusal: Problem) -> None:
        """Raise `refusal` if hand-ins have closed.

        `is_written` says that the result or the draw is already in the league.
        """
        if is_written or (self.now > closes and not self.hears_late):
            raise refusal
        if self.now > closes:
            self.missed = closes


def not_this_phones(name: str, kind: FileKind = FileKind.ROSTER) -> Problem:
    namesake = ". If you only share the name, add an initial to yours" if kind is FileKind.ROSTER else ""
    remedy = f"if that is you, ask the host to show you your code{namesake}"
    return Problem(f"this phone cannot act for {name}", remedy)


def sort_files(submission: Submission, league: Snapshot) -> tuple[list[HandIn], list[Fault]]:
    """Return the files that are well shaped, and faults about the rest."""
    hand_ins, faults, spellings = [], [], _spellings(league.files)
    for path, new in submission.files.items():
        old = league.files.get(path)
        try:
            place = players_place(path)
            if old is None and new is not None:
                _check_spelling(path, place, spellings)
        except Problem as problem:
            faults.append(problem.fault(path))
        else:
            hand_ins.append(HandIn(place, path, old, new))
    for gone, added in list(_renames(hand_ins)):
        remedy = "take the old file back in one pull request, and hand the new one in with another"
        faults.append(Fault(added.path, f"this renames {gone.path}, and a hand-in renames nothing", remedy))
        hand_ins = [hand_in for hand_in in hand_ins if hand_in not in (gone, added)]
    return hand_ins, faults


def players_place(path: str) -> Place:
    """Return what a path means, or raise Problem if no player may hand that file in."""
    place = place_of(path) if path.startswith("content/") and not path.startswith(PELICAN_FOLDERS) else None
    if place is None and STRAY.fullmatch(path) and not path.startswith("content/"):
        remedy = "give it its whole path, such as content/tournaments/<tournament>/roster/<fighter>.toml"
        raise Problem("this file is outside the players' folders, where nothing reads it", remedy)
    if place is None or place.kind not in PLAYERS_KINDS:
        message = "this is not a sign-up, orders, a report, a ballot or a purchase, so only the host can change it"
        raise Problem(message, _LEAVE_IT_OUT)
    return place


def _with_folders(path: str) -> list[str]:
    return [path, *map(str, PurePosixPath(path).parents[:-1])]


def _spellings(paths: Iterable[str]) -> dict[str, set[str]]:
    """Return every spelling of each file and folder, keyed by its name in lower case."""
    files = set(paths)
    folders = {part for folder in {path.rpartition("/")[0] for path in files} for part in _with_folders(folder)}
    spellings: dict[str, set[str]] = {}
    for name in files | folders:
        spellings.setdefault(name.lower(), set()).add(name)
    return spellings


def _check_spelling(path: str, place: Place, spellings: dict[str, set[str]]) -> None:
    """Refuse a name that differs from another only in case.

    On Windows and macOS they are one file, which spoils every clone.
    """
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
            if same_roster or old.old == new.new:
                yield old, new
                break
