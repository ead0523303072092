"""This module takes hand-ins and the hosts' commands from issues.

An issue counts from when GitHub says that it was opened. Whether it is open or closed, its labels and other people's
comments are never asked, so none of them can choose between an account's versions.
"""

from __future__ import annotations

import traceback
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults
from fightcard.gate.review import Answer
from fightcard.gate.submission import Account, Submission
from fightcard.github import bodies, holds, replies
from fightcard.github.api import ATTEMPTS, ApiError, RateLimited
from fightcard.github.branch import is_taken_for_secret
from fightcard.github.commands import obey
from fightcard.github.issues import MEMORY, Issue, Issues
from fightcard.github.replies import Reply
from fightcard.github.report import IntakeReport
from fightcard.github.tip import BranchMoved, Tip
from fightcard.league.paths import FileKind
from fightcard.records.receipts import Channel
from fightcard.referee.tournament_state import TournamentState

_MOST_GAPS = 100
# The site's forms begin an issue's title with one of these.
_FORMS_TITLES = ("Hand-in: ", "Host: ")
_HIDDEN = (
    "the league's issues cannot be read, and may hold hand-ins: "
    "turn Issues on in the repository's Settings, and leave the workflow its permission for them"
)


class IssueIntake:
    def __init__(self, tip: Tip, issues: Issues, report: IntakeReport) -> None:
        self.tip, self.issues, self.report = tip, issues, report
        self._listed: list[Issue] = []
        self._are_hidden = False
        self._receipts: set[int] = set()
        self._waiting: list[Issue] = []
        self._flood: dict[int, int] = {}
        self._replies: dict[int, tuple[Issue, Reply]] = {}

    def look(self) -> bool:
        """List the issues, and return whether any of them is new to this run."""
        seen = {issue.number for issue in self._listed}
        listed = self.issues.recent(self.tip.gate.league_state)
        self._listed, self._are_hidden = listed or [], listed is None
        receipts = self.tip.receipts()
        self._receipts = {receipt.number for receipt in receipts}
        lately = self.tip.gate.now - MEMORY
        if self._are_hidden and any(one.channel is Channel.ISSUE and one.last_changed > lately for one in receipts):
            raise ApiError(_HIDDEN)
        ours = [issue for issue in self._listed if issue.author.login and self._may_be_ours(issue)]
        self._flood = dict(self._past_the_limit())
        heard = (issue for issue in ours if self._flood.get(issue.number, 0) <= 1)
        self._waiting = [issue for issue in heard if not (issue.is_finished or self._is_settled(issue))]
        return any(issue.number not in seen for issue in self._waiting)

    def take_sign_ups(self) -> None:
        self._handle_each(lambda issue: _is_sign_up(issue) and not issue.is_edited)

    def take_hand_ins(self) -> None:
        """Take the hand-ins. Edited issues come last, since one that has been replaced holds nothing up."""
        self._handle_each(lambda issue: not (bodies.is_command(issue.body) or issue.is_edited))
        self._handle_each(lambda issue: issue.is_edited)

    def hold_for_deleted(self) -> None:
        """Look for deleted issues before taking any, since a receipt says that all earlier ones were looked for."""
        if not self._are_hidden:
            read = max([self._read_up_to, *self._receipts])
            last = max([read, *(issue.number for issue in self._listed)])
            holds.hold_for_deleted(self.tip, self.issues, self._listed, range(read + 1, last + _MOST_GAPS))

    def obey_commands(self) -> None:
        """Obey the commands once every hand-in is in. A broken league is no obstacle, as a command may fix it."""
        if not self.report.is_cut_short:
            self._handle_each(lambda _: True)

    def answer(self) -> None:
        """Answer players first, and only so many strangers: GitHub lets a workflow write 500 times an hour."""
        if self.report.failures:
            # An answer says that every earlier issue has been read.
            last = min([*self.report.unfinished, *(issue.number for issue in self._waiting)], default=None)
            self._replies = {number: one for number, one in self._replies.items() if last is None or number < last}
        due = [self._replies[number] for number in sorted(self._replies)]
        known = [one for one in due if self._is_known(one[0])]
        strangers = [one for one in due if not self._is_known(one[0])]
        strangers.sort(key=lambda one: one[0].may_have(one[1]))
        with suppress(RateLimited):
            for issue, reply in (*known, *strangers[: limits.STRANGERS_ANSWERED]):
                with self.report.answering(issue.number):
                    self.issues.answer(issue, reply)
            for issue in (issue for issue in self._listed if issue.is_finished):
                with self.report.answering(issue.number):
                    self.issues.close(issue)

    @property
    def _read_up_to(self) -> int:
        """Some run has read every issue before this one."""
        return max((issue.number for issue in self._listed if issue.answers), default=0)

    def _may_be_ours(self, issue: Issue) -> bool:
        body, was_perhaps = issue.body, issue.is_edited and self._is_known(issue)
        return bodies.is_hand_in(body) or bodies.is_command(body) or was_perhaps or _came_empty(issue)

    def _is_settled(self, issue: Issue) -> bool:
        return issue.number in self._replies and self._replies[issue.number][1].mark == replies.FINAL

    def _is_known(self, issue: Issue) -> bool:
        league = self.tip.gate.league
        account = Account.of(issue.author, league)
        return account.is_host or any(account.logins & one.logins for one in league.tournaments.values())

    def _past_the_limit(self) -> Iterator[tuple[int, int]]:
        """Yield each issue past its author's daily limit, with how far. Earlier issues count whatever they say."""
        days: defaultdict[str, deque[datetime]] = defaultdict(deque)
        for issue in self._listed:
            day = days[issue.author.login]
            day.append(issue.created_at)
            while day[0] <= day[-1] - timedelta(days=1):
                day.popleft()
            if len(day) > limits.STRANGERS_ISSUES_A_DAY:
                most = limits.ISSUES_A_DAY if self._is_known(issue) else limits.STRANGERS_ISSUES_A_DAY
                if len(day) > most:
                    yield issue.number, len(day) - most

    def _handle_each(self, is_next: Callable[[Issue], bool]) -> None:
        for issue in list(filter(is_next, self._waiting)):
            if reply := self._handle_safely(issue):
                self._replies[issue.number] = issue, reply
                self.report.conclude(issue.number, issue.author.login, reply.outcome)
            self._waiting.remove(issue)
            self.report.issues |= self.report.outcomes.keys() & {issue.number}

    def _handle_safely(self, issue: Issue) -> Reply | None:
        """An issue cannot be got past by closing it, so only GitHub's failures hold up the results."""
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
        is_command = bodies.is_command(issue.body)
        self.issues.read_comments(issue)
        if issue.is_finished:
            return None
        if issue.number in self._receipts:
            return replies.DONE if is_command else replies.TAKEN
        if issue.number in self._flood:
            return replies.FLOOD
        if issue.is_edited:
            is_unread = bool(issue.answers) or issue.number > self._read_up_to
            held = holds.hold_for_edit(self.tip, self.issues, issue) if is_unread and self._is_known(issue) else None
            return held or (replies.EDITED if is_command or bodies.is_hand_in(issue.body) else None)
        if _came_empty(issue):
            return replies.EMPTY
        return obey(issue, self.tip) if is_command else self._take(issue)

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
            return replies.not_taken(review, self.report.turn_down(review))
        if later := self.tip.later_receipt(path, issue.created_at, issue.number):
            return Reply("replaced", f"**Replaced.** #{later.number} came after this, and counts.")
        if review.rests_on_unwritten_draw and self.report.failures:
            raise Faults.one("", "a sign-up may yet change the draw", "")
        if gate.snapshot.files.get(path) != data:
            self.tip.write_for(issue, {path: data}, review.hand_ins[0].describe())
        return Reply(replies.TAKEN.outcome, replies.review_markdown(review, replies.TAKEN.words))

    def _rival_sign_ups(self, issue: Issue, state: TournamentState) -> Iterator[Fault]:
        """Any stranger could make a draw wait, so it does not: who spoils one version of a sign-up loses them all."""
        close, read = state.signups_end, self._read_up_to
        for other in self._listed if issue.created_at <= close < state.now else ():
            if other.author == issue.author and other.is_edited and other.created_at <= close and other.number > read:
                edit = self.issues.first_edit(other)
                if edit.at > close and edit.login == issue.author.login:
                    message = f"you edited your issue {other.number} after sign-ups closed, before it had been read"
                    yield Fault("", message, "ask the host for a place as a reserve")


def _came_empty(issue: Issue) -> bool:
    return issue.title.startswith(_FORMS_TITLES) and not issue.body.strip()


def _is_sign_up(issue: Issue) -> bool:
    return any(place.kind is FileKind.ROSTER for place in bodies.places_in(issue.body))
