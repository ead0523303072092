"""The gate: may this account hand these files in, at this time?"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Any

from fightcard.adapters.settle import Mode, settle, settle_snapshot
from fightcard.core.faults import Fault, Faults, Problem, did_you_mean
from fightcard.gate import matches, open_play, sign_ups
from fightcard.gate.submission import Account, Case, HandIn, Submission, TooEarly, sort_files
from fightcard.league.document import Document
from fightcard.league.load import PartialSnapshot, load_what_is_sound
from fightcard.league.paths import TOURNAMENTS, FileKind
from fightcard.league.snapshot import Snapshot
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState

_PERMITS = {
    FileKind.REPORT: matches.permit_report,
    FileKind.BALLOT: matches.permit_ballot,
    FileKind.PURCHASE: matches.permit_purchase,
}
_EXAMINATIONS = {
    FileKind.ROSTER: sign_ups.examine,
    FileKind.ORDERS: matches.examine_orders,
    FileKind.REPORT: matches.examine_report,
    FileKind.BALLOT: matches.examine_ballot,
    FileKind.PURCHASE: matches.examine_purchase,
}


class Answer(StrEnum):
    ACCEPTED = "accepted"
    REFUSED = "refused"
    TOO_EARLY = "too-early"
    LEAGUE_BROKEN = "league-broken"
    NOT_A_HAND_IN = "not-a-hand-in"


HEADLINES = {
    Answer.ACCEPTED: "Accepted: this may be merged.",
    Answer.REFUSED: "Refused: this cannot be taken as it is.",
    Answer.TOO_EARLY: "Not yet: it is too early for this hand-in.",
    Answer.LEAGUE_BROKEN: "Held: the league itself is broken, and not by this hand-in. The host must mend it first.",
    Answer.NOT_A_HAND_IN: "Not a hand-in: only the host can merge this.",
}
_MOST_SHOWN = 20


@dataclass
class Review:
    hand_ins: list[HandIn]
    is_hand_in: bool
    # These are the author's own faults, those that may pass with time, and those that the league has anyway.
    faults: list[Fault]
    early: list[Fault] = field(default_factory=list)
    league_faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    # This is the earliest close that has passed. The answer then holds only if the hand-in was punctual.
    missed: datetime | None = None
    # If the hand-in awaits a pairing, the next run must stop at this time, or it would play the match too.
    resolve_until: datetime | None = None
    rests_on_unwritten_draw: bool = False
    # Whether it is refused because the pull request no longer fits on the league's branch.
    conflicts: bool = False

    @property
    def answer(self) -> Answer:
        if not self.is_hand_in:
            return Answer.NOT_A_HAND_IN
        if self.faults:
            return Answer.REFUSED
        return Answer.LEAGUE_BROKEN if self.league_faults else Answer.TOO_EARLY if self.early else Answer.ACCEPTED

    def sections(self) -> Iterator[tuple[str, list[Fault]]]:
        """Yield the groups of faults to show under the headline. No caption holds a player's text."""
        for caption, faults in (
            ("To mend:", self.faults),
            ("Too early:", self.early),
            ("For the host: the base has these faults without this hand-in.", self.league_faults),
            ("Warning:", self.warnings),
        ):
            if len(faults) > _MOST_SHOWN:
                yield f"{caption} (The first {_MOST_SHOWN} of {len(faults):,}.)", faults[:_MOST_SHOWN]
            elif faults:
                yield caption, faults

    def to_data(self) -> dict[str, Any]:
        return {
            "format": 1,
            "accepted": self.answer is Answer.ACCEPTED,
            "answer": self.answer.value,
            "hand_ins": [{"path": item.path, "summary": item.describe()} for item in self.hand_ins],
            "faults": [fault.to_data() for fault in (*self.faults, *self.early)],
            "league_faults": [fault.to_data() for fault in self.league_faults],
            "warnings": [fault.to_data() for fault in self.warnings],
        }


class Gate:
    """The league at one time, ready to judge any number of submissions."""

    def __init__(self, snapshot: Snapshot, now: datetime) -> None:
        self.snapshot, self.now = snapshot, now
        self.league, self.load_faults = load_what_is_sound(snapshot)

    @cached_property
    def league_state(self) -> LeagueState:
        return settle(self.league, self.now)

    def judge(self, submission: Submission, hears_late: bool = False, objections: Iterable[Fault] = ()) -> Review:
        """Review a submission.

        `objections` are the faults that the channel found in what it could not turn into files.
        """
        hand_ins, faults = sort_files(submission, self.snapshot)
        review = Review(hand_ins, True, sorted([*objections, *faults], key=lambda fault: fault.path))
        review.league_faults = [*self.load_faults, *self.league_state.faults]
        account = Account.of(submission.author, self.league)
        cases = [Case(one, account, self.league_state, submission.handed_in_at, hears_late) for one in hand_ins]
        if review.league_faults:
            self._judge_on_broken_base(review, cases)
        elif permitted := [case for case in cases if self._permit(review, case)]:
            self._examine(review, permitted)
            review.warnings = [warning for case in permitted for warning in case.warnings]
            review.missed = min((case.missed for case in permitted if case.missed), default=None)
            review.rests_on_unwritten_draw = any(
                case.hand_in.place.match and not case.tournament.stored_draw for case in permitted
            )
            review.faults += _sign_ups_beside_late_hand_ins(permitted)
        review.resolve_until = min((case.resolve_until for case in cases if case.resolve_until), default=None)
        named = (self.league.tournaments.get(one.place.owner) for one in hand_ins)
        words = next((tournament.words for tournament in named if tournament), self.league.words)
        for found in (review.faults, review.early, review.warnings):
            found[:] = map(words.fault, found)
        return review

    def _judge_on_broken_base(self, review: Review, cases: list[Case]) -> None:
        """Collect the player's own faults.

        Nothing can pass while the league is broken, but they can fix those meanwhile.
        """
        paths = {case.hand_in.path for case in cases}
        found = faults_of(self.snapshot.changed(_files(cases)), self.now, Mode.AS_STORED)
        review.faults += [fault for fault in found if fault.path in paths and fault not in review.league_faults]
        for case in cases:
            state = self.league_state.states.get(case.hand_in.place.owner)
            if state and not state.faults and not self.league_state.mismatches[state.id] and not review.faults:
                self._permit(review, case)

    def _permit(self, review: Review, case: Case) -> bool:
        """Apply the rules that need only the base: whose file it is, and whether it may change now."""
        place = case.hand_in.place
        try:
            if place.owner not in self.league_state.states:
                remedy = did_you_mean(place.owner, self.league_state.states, "take the tournament's id from the site")
                raise Problem(f"there is no tournament `{place.owner}`", remedy)
            if place.kind is FileKind.ROSTER:
                same_roster = (other for other in review.hand_ins if other.place[:2] == place[:2])
                sign_ups.permit(case, sum(other.is_first for other in same_roster))
            elif place.kind is FileKind.REPORT and case.tournament.is_open:
                open_play.permit_report(case)
            else:
                _PERMITS.get(place.kind, matches.permit_own_file)(case)
        except Problem as problem:
            found = review.early if isinstance(problem, TooEarly) else review.faults
            found.append(problem.fault(case.hand_in.path))
            return False
        return True

    def _examine(self, review: Review, cases: list[Case]) -> None:
        """Apply the rules about what the files say, and about what they do to the league."""
        due = {name for name, state in self.league_state.states.items() if _has_work_due(state)}
        before = self._only({case.state.id for case in cases} | due)
        merged = before.changed(_files(cases))
        try:
            after = settle_snapshot(merged, self.now)
        except Faults as error:
            review.faults += _blame(error.faults, cases)
            return
        found = [fault for case in cases for fault in self._examine_file(case, after)]
        review.faults += found or _side_effects(cases, after)
        # The next run plays what is due with these files, and must not halt on them.
        if due and not review.faults and (halting := faults_of(merged, self.now, Mode.RESOLVE)):
            review.league_faults = [fault for fault in faults_of(before, self.now, Mode.RESOLVE) if fault in halting]
            review.faults += _blame([fault for fault in halting if fault not in review.league_faults], cases)

    def _examine_file(self, case: Case, after: LeagueState) -> Iterable[Fault]:
        if (data := case.hand_in.new) is not None:
            try:
                if case.hand_in.place.kind is FileKind.REPORT and case.tournament.is_open:
                    open_play.examine_report(case, after.states[case.state.id])
                elif examine := _EXAMINATIONS.get(case.hand_in.place.kind):
                    examine(case, after.states[case.state.id])
            except Problem as problem:
                return Document.read(case.hand_in.path, data).faults(problem).faults
        return ()

    def _only(self, names: set[str]) -> Snapshot:
        """Return the base with only these tournaments and those that they follow. The others are known to be sound."""
        if isinstance(self.snapshot, PartialSnapshot):
            return self.snapshot
        tournaments = self.league.tournaments
        for name in reversed(tournaments):
            if name in names and (followed := tournaments[name].config.follows):
                names = names | {followed}
        set_aside = frozenset(tournaments.keys() - names)
        archive = tuple(f"{TOURNAMENTS}/{name}/" for name in set_aside)
        files = {path: data for path, data in self.snapshot.files.items() if not _plain(path).startswith(archive)}
        return Snapshot(files, set_aside=set_aside)


def _files(cases: list[Case]) -> dict[str, bytes | None]:
    return {case.hand_in.path: case.hand_in.new for case in cases}


def _plain(path: str) -> str:
    return path.lower().replace(" ", "")


def faults_of(snapshot: Snapshot, now: datetime, mode: Mode) -> list[Fault]:
    """Return the faults that `check` would find in this snapshot."""
    try:
        settle_snapshot(snapshot, now, mode)
    except Faults as error:
        return list(error.faults)
    return []


def _has_work_due(state: TournamentState) -> bool:
    return any(not match.is_decided and match.reveal <= state.now for match in state.matches)


def _blame(faults: Iterable[Fault], cases: list[Case]) -> list[Fault]:
    """Return the faults in the player's own files, or else the other faults reworded as effects of the hand-in."""
    found, paths = list(faults), [case.hand_in.path for case in cases]
    if own := [fault for fault in found if fault.path in paths]:
        return own
    remedy = "undo the change, or ask the host to make it"
    return [Fault(paths[0], f"this would break {fault.place}: {fault.message}", remedy) for fault in found[:3]]


def _sign_ups_beside_late_hand_ins(cases: list[Case]) -> Iterator[Fault]:
    """Refuse a sign-up that comes with late hand-ins.

    Another account could spoil it by taking its id or place, and so choose among late versions of the rest.
    """
    if any(case.missed and case.hand_in.place.match for case in cases):
        for case in cases:
            if case.hand_in.place.kind is FileKind.ROSTER and case.hand_in.is_first:
                message = "a sign-up cannot be merged together with a hand-in that has closed"
                yield Fault(case.hand_in.path, message, "once the match is played, sign up in a new pull request")


def _side_effects(cases: list[Case], after: LeagueState) -> Iterator[Fault]:
    paths = {case.hand_in.path for case in cases}
    for name, case in {case.state.id: case for case in cases}.items():
        already_void = {notice.path for notice in case.state.void}
        for notice in after.states[name].void:
            if notice.path in paths:
                yield Fault(notice.path, f"this would not count: {notice.reason}", "change it, or leave it out")
            elif notice.path not in already_void:
                message = f"this would make {notice.path} void: {notice.reason}"
                yield Fault(case.hand_in.path, message, "undo the change, or ask the host to make it")
    for case in cases:
        match_id = case.hand_in.place.match
        old, new = (state.match(match_id) if match_id else None for state in (case.state, after.states[case.state.id]))
        if old and new and old.deadline != new.deadline and not old.is_live:
            message = f"with this, {old.id} would count as due at {case.when(new.deadline)}, and not when it is"
            remedy = "seal your orders for the match's present deadline, or ask the host"
            yield Fault(case.hand_in.path, message, remedy)
