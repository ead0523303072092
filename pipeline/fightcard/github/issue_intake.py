"""This module takes hand-ins and the hosts' commands from issues, in the order of GitHub's dates.

Whether a hand-in is open or closed, its labels and other people's comments are never asked, so none of them can choose
between an account's versions.
"""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults
from fightcard.gate.review import Answer
from fightcard.gate.submission import Account, Submission
from fightcard.github import bodies, commands, holds, replies
from fightcard.github.api import ATTEMPTS, ApiError, RateLimited
from fightcard.github.branch import is_taken_for_secret
from fightcard.github.issues import Issue, Issues
from fightcard.github.memory import Memory, Pending
from fightcard.github.opponents import tell_opponents
from fightcard.github.replies import Reply
from fightcard.github.report import IntakeReport
from fightcard.github.tip import BranchMoved, Tip
from fightcard.league.messages import WAKE_UP
from fightcard.league.paths import FileKind
from fightcard.records.receipts import Channel
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.naming import naming

_MOST_GAPS = 100
# The site's forms begin an issue's title with one of these.
_FORMS_TITLES = ("Hand-in: ", "Host: ")
_DAY = timedelta(days=1)
# A league that took an issue this recently is played by issues, and must not go on without them. A closed reminder
# that is older is forgotten.
_LATELY = timedelta(days=60)
_HIDDEN = (
    "the league's issues cannot be read, and may hold hand-ins: "
    "turn Issues on in the repository's Settings, and leave the workflow its permission for them"
)


class IssueIntake:
    def __init__(self, tip: Tip, issues: Issues, report: IntakeReport) -> None:
        self.tip, self.issues, self.report = tip, issues, report
        self._memory = self._saved = Memory.load(tip.branch)
        self._listed: list[Issue] = []
        self._are_hidden = False
        self._receipts: set[int] = set()
        self._waiting: list[Issue] = []
        self._flood: dict[int, int] = {}
        self._last_day: dict[str, list[datetime]] = {}
        self._replies: dict[int, tuple[Issue, Reply]] = {}

    def look(self) -> bool:
        """List the issues, and return whether any of them is new to this run."""
        seen = {issue.number for issue in self._listed}
        listed = self.issues.unfinished(self._memory.read, self._memory.pending)
        self._listed, self._are_hidden = listed or [], listed is None
        receipts = self.tip.receipts()
        self._receipts = {receipt.number for receipt in receipts}
        lately = self.tip.gate.now - _LATELY
        if self._are_hidden and any(one.channel is Channel.ISSUE and one.last_changed > lately for one in receipts):
            raise ApiError(_HIDDEN)
        self._count_floods()
        ours = (issue for issue in self._listed if issue.author.login and self._may_be_ours(issue))
        heard = (issue for issue in ours if self._flood.get(issue.number, 0) <= 1)
        self._waiting = [issue for issue in heard if not (issue.is_finished or self._is_settled(issue))]
        return any(issue.number not in seen for issue in self._waiting)

    def hold_for_deleted(self) -> None:
        """Look for deleted issues before taking any, since a receipt says that all earlier ones were looked for."""
        if self._are_hidden:
            return
        memory, listed = self._memory, {issue.number for issue in self._listed}
        read = max([self._read_up_to, *self._receipts])
        lost = [number for number, why in memory.pending.items() if why is Pending.AT_STAKE and number not in listed]
        lost += self.issues.deleted(range(read + 1, max([read, *listed]) + _MOST_GAPS), listed)
        holds.hold_for_deleted(self.tip, self.issues, self._listed, sorted({*lost} - self._receipts), memory.read_at)

    def take_in_order(self) -> None:
        """Handle the issues as a prompt run would have, except those that `take_the_rest` must leave until last."""
        self._handle_each(lambda issue: self._is_command(issue) or not (issue.is_edited or self._needs_draw(issue)))

    def take_the_rest(self) -> None:
        """Take what rests on an unwritten draw. Edited issues come last, as one that was replaced holds nothing up."""
        self._handle_each(lambda issue: not issue.is_edited)
        self._handle_each(lambda _: True)

    def note_progress(self) -> None:
        """Count all that was listed as read, unless the run has failed on some of it."""
        if self._are_hidden or self.report.is_cut_short:
            return
        read = max([self._memory.read, *(issue.number for issue in self._listed)])
        pending = {issue.number: why for issue in self._listed if (why := self._why_pending(issue))}
        if (read, pending) != (self._memory.read, self._memory.pending):
            self._memory = Memory(read=read, read_at=self.tip.gate.now, pending=pending, last_day=self._last_day)

    def answer(self) -> None:
        """Answer players first, and only so many strangers: GitHub lets a workflow write 500 times an hour."""
        if self.report.failures:
            # An answer says that every earlier issue has been read.
            last = min([*self.report.unfinished, *(issue.number for issue in self._waiting)], default=None)
            self._replies = {number: one for number, one in self._replies.items() if last is None or number < last}
        due = [self._replies[number] for number in sorted(self._replies) if self._replies[number][1].words]
        known = [one for one in due if self._is_known(one[0])]
        strangers = [one for one in due if not self._is_known(one[0])]
        strangers.sort(key=lambda one: one[0].may_have(one[1]))
        finished = set()
        with suppress(RateLimited):
            for issue, reply in (*known, *strangers[: limits.STRANGERS_ANSWERED]):
                with self.report.answering(issue.number):
                    self.issues.answer(issue, reply.adding(self._for_opponents(issue)))
                    finished |= {issue.number} if reply.mark == replies.FINAL else set()
            for issue in (issue for issue in self._listed if issue.is_finished):
                with self.report.answering(issue.number):
                    self.issues.close(issue)
                    finished.add(issue.number)
        pending = {number: why for number, why in self._memory.pending.items() if number not in finished}
        self._save(self._memory.model_copy(update={"pending": pending}))

    def _for_opponents(self, issue: Issue) -> list[str]:
        """Tell the other sides of a report as things stand at the end of the run, unless it has been replaced."""
        reports = (place for place in bodies.places_in(issue.body) if place.kind is FileKind.REPORT)
        receipts = {one: self.tip.last_receipt(bodies.path_in(self.tip.gate.snapshot, one)) for one in reports}
        taken = [place for place, receipt in receipts.items() if receipt and receipt.number == issue.number]
        return tell_opponents(self.tip.gate.league_state, taken) if taken else []

    def _save(self, memory: Memory) -> None:
        """A memory that cannot be saved costs only time: the next run reads the same issues again."""
        if memory != self._saved:
            try:
                memory.save(self.tip.branch)
            except Faults as error:
                self.report.tell(f"What was read could not be noted: {error.faults[0].message}")
                self.report.owes_answer = True

    @property
    def _read_up_to(self) -> int:
        """Return the number up to which some run has read every issue."""
        return max([self._memory.read, *(issue.number for issue in self._listed if issue.answers)])

    def _why_pending(self, issue: Issue) -> Pending | None:
        if issue.told:
            is_spent = issue.is_closed and issue.created_at < self.tip.gate.now - _LATELY
            return None if is_spent else Pending.NOTICE
        if issue.is_finished:
            return None if issue.is_closed or issue.was_reopened else Pending.OWED
        if issue.number not in self._replies:
            return None
        if issue.number in self._flood:
            return Pending.FLOOD
        return Pending.AT_STAKE if self._is_known(issue) and not self._is_settled(issue) else Pending.OWED

    def _may_be_ours(self, issue: Issue) -> bool:
        body, was_perhaps = issue.body, issue.is_edited and self._is_known(issue)
        is_plainly = bodies.is_hand_in(body) or bodies.is_command(body) or issue.title == WAKE_UP
        return is_plainly or was_perhaps or _came_empty(issue)

    def _is_settled(self, issue: Issue) -> bool:
        return issue.number in self._replies and self._replies[issue.number][1].mark == replies.FINAL

    def _is_known(self, issue: Issue) -> bool:
        league = self.tip.gate.league
        account = Account.of(issue.author, league)
        return account.is_host or any(account.logins & one.logins for one in league.tournaments.values())

    def _is_unread(self, issue: Issue) -> bool:
        """Say whether no run has yet decided on what this issue held."""
        is_at_stake = self._memory.pending.get(issue.number) is Pending.AT_STAKE
        return is_at_stake or bool(issue.answers) or issue.number > self._read_up_to

    def _is_command(self, issue: Issue) -> bool:
        """Say whether it holds a command. A host's edited issue goes by its first text, and an erased one may have."""
        if not (issue.is_edited and Account.of(issue.author, self.tip.gate.league).is_host):
            return bodies.is_command(issue.body)
        original = self.issues.first_edit(issue).original
        return self._is_unread(issue) and (original is None or bodies.is_command(original))

    def _needs_draw(self, issue: Issue) -> bool:
        """Say whether it is for a match of an unwritten draw, which each sign-up still changes."""
        return any(map(self.tip.awaits_draw, bodies.places_in(issue.body)))

    def _count_floods(self) -> None:
        """Find how far past its author's daily limit each issue is. Earlier issues count whatever they say."""
        memory, now = self._memory, self.tip.gate.now
        self._flood = {number: 1 for number, why in memory.pending.items() if why is Pending.FLOOD}
        days = dict(memory.last_day)
        for issue in (issue for issue in self._listed if issue.number > memory.read and issue.author.login):
            earlier = days.get(issue.author.login, [])[-limits.ISSUES_A_DAY - 1 :]
            day = days[issue.author.login] = [at for at in earlier if at > issue.created_at - _DAY] + [issue.created_at]
            if len(day) > limits.STRANGERS_ISSUES_A_DAY:
                most = limits.ISSUES_A_DAY if self._is_known(issue) else limits.STRANGERS_ISSUES_A_DAY
                self._flood |= {issue.number: len(day) - most} if len(day) > most else {}
        self._last_day = {login: day for login, day in days.items() if day[-1] > now - _DAY}

    def _date(self, issue: Issue) -> datetime:
        if not self._is_command(issue):
            return issue.created_at
        self.issues.read_comments(issue)
        return commands.counts_from(issue, self.tip.gate.league)

    def _handle_each(self, is_next: Callable[[Issue], bool]) -> None:
        for issue in sorted(self._waiting, key=self._date):
            if self.report.is_cut_short and self._is_command(issue):
                return  # it must see every earlier hand-in, and every later one must see it
            if not is_next(issue):
                continue
            reply = self._handle_safely(issue)
            if issue.number in self.report.unfinished:
                if self._is_command(issue):
                    return
            elif reply:
                self._replies[issue.number] = issue, reply
                if reply.words:
                    self.report.conclude(issue.number, issue.author.login, reply.outcome)
            self._waiting.remove(issue)
            self.report.issues |= self.report.outcomes.keys() & {issue.number}

    def _handle_safely(self, issue: Issue) -> Reply | None:
        """An issue cannot be got past by closing it, so only GitHub's failures hold up the results."""
        self.report.unfinished.discard(issue.number)
        try:
            for _ in range(ATTEMPTS):
                with suppress(BranchMoved):
                    return self._handle(issue)
            self.report.fail(issue.number, issue.author.login, "the branch kept moving")
        except RateLimited:
            raise
        except (ApiError, Faults) as error:
            if isinstance(error, Faults) and is_taken_for_secret(error):
                return replies.SECRET
            self.report.fail(issue.number, issue.author.login, error)
        except Exception as error:
            self.report.tell(traceback.format_exc())
            message = f"fightcard failed on this with {type(error).__name__}"
            return replies.refusal([Fault("", message, "tell the host")])
        return None

    def _handle(self, issue: Issue) -> Reply | None:
        self.issues.read_comments(issue)
        if issue.is_finished:
            return None
        if issue.number in self._receipts:
            return replies.DONE if self._is_command(issue) else replies.TAKEN
        if issue.number in self._flood:
            return replies.FLOOD
        if self._is_command(issue):
            return commands.obey(issue, self.tip, self.issues)
        if issue.is_edited:
            is_at_stake = self._is_unread(issue) and self._is_known(issue)
            held = holds.hold_for_edit(self.tip, self.issues, issue) if is_at_stake else None
            return held or (replies.EDITED if bodies.is_command(issue.body) or bodies.is_hand_in(issue.body) else None)
        if _came_empty(issue):
            return replies.EMPTY
        return self._take(issue) if bodies.is_hand_in(issue.body) else replies.AWAKE

    def _take(self, issue: Issue) -> Reply:
        gate = self.tip.gate
        try:
            place, data = bodies.read_hand_in(issue.body)
        except Faults as error:
            return replies.refusal(error.faults)
        path = bodies.path_in(gate.snapshot, place)
        review = gate.judge(Submission(issue.author, {path: data}, issue.created_at))
        if review.answer is Answer.ACCEPTED and place.kind is FileKind.ROSTER:
            review.faults += self._rival_sign_ups(issue, gate.league_state.states[place.owner])
        if review.answer is not Answer.ACCEPTED:
            return replies.not_taken(review, self.report.turn_down(review), naming(place.owner, gate.league_state))
        if later := self.tip.later_receipt(path, issue.created_at, issue.number):
            return Reply("replaced", f"**Replaced.** #{later.number} came after this, and counts.")
        if review.rests_on_unwritten_draw and self.report.failures:
            raise Faults.one("", "a sign-up may yet change the draw", "")
        if gate.snapshot.files.get(path) != data:
            self.tip.write_for(issue, {path: data}, review.hand_ins[0].describe(), issue.created_at)
        return replies.taken(review, naming(place.owner, self.tip.gate.league_state))

    def _rival_sign_ups(self, issue: Issue, state: TournamentState) -> Iterator[Fault]:
        """Any stranger could make a draw wait, so it does not: who spoils one version of a sign-up loses them all."""
        close, read = state.signups_end, self._read_up_to
        for other in self._listed if issue.created_at <= close < state.now else ():
            if other.author == issue.author and other.is_edited and other.created_at <= close and other.number > read:
                edit = self.issues.first_edit(other)
                places = bodies.places_in(edit.original or "")
                was_rival = edit.original is None or any(one[:2] == (FileKind.ROSTER, state.id) for one in places)
                if was_rival and edit.at > close and edit.login == issue.author.login:
                    message = f"you edited your issue {other.number} after sign-ups closed, before it had been read"
                    yield Fault("", message, "ask the host for a place as a reserve")


def _came_empty(issue: Issue) -> bool:
    return issue.title.startswith(_FORMS_TITLES) and not issue.body.strip()
