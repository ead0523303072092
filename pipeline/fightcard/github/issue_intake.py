"""Taking hand-ins and the hosts' commands from issues.

An issue counts from when GitHub says that it was opened. Whether it is open or closed, its labels and other people's
comments are never asked, so none of them can choose between an account's versions.
"""

from __future__ import annotations

import traceback
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults
from fightcard.gate.review import Answer
from fightcard.gate.submission import Account, Submission
from fightcard.github import bodies, holds
from fightcard.github.accounts import accounts_with
from fightcard.github.api import ApiError, RateLimited
from fightcard.github.branch import ATTEMPTS, is_taken_for_secret
from fightcard.github.commands import obey
from fightcard.github.comments import review_markdown
from fightcard.github.issues import MEMORY, Issue, Issues, digest
from fightcard.github.replies import DONE, EDITED, EMPTY, FLOOD, SECRET, TAKEN, WAITING, Reply, hand_in_advice, refusal
from fightcard.github.report import TRY_AGAIN, UNFINISHED, IntakeReport
from fightcard.github.tip import BranchMoved, Tip, read_receipts
from fightcard.league.paths import FileKind
from fightcard.records.receipts import Channel, Receipt
from fightcard.referee.tournament_state import TournamentState

_MOST_GAPS = 100
_HIDDEN = (
    "the league's issues cannot be read, and may hold hand-ins: "
    "turn Issues on in the repository's Settings, and leave the workflow its permission for them"
)


class IssueIntake:
    def __init__(self, tip: Tip, issues: Issues, report: IntakeReport, tell: Callable[[str], None]) -> None:
        self.tip, self.issues, self.report, self.tell = tip, issues, report, tell
        self._listed: list[Issue] | None = None
        self._receipts: set[int] = set()
        self._waiting: list[Issue] = []
        self._flood: dict[int, int] = {}
        self._replies: dict[int, tuple[Issue, Reply]] = {}

    def look(self) -> bool:
        """Whether any issue is new to this run."""
        seen = {issue.number for issue in self._listed or ()}
        self._listed = self.issues.recent(self.tip.gate.league_state)
        receipts = read_receipts(self.tip.branch.repository, self.tip.gate.base)
        self._receipts = {receipt.number for receipt in receipts}
        lately = self.tip.gate.now - MEMORY
        if self._listed is None and any(one.channel is Channel.ISSUE and one.last_changed > lately for one in receipts):
            raise ApiError(_HIDDEN)
        ours = [issue for issue in self._listed or () if issue.post.author.login and self._may_be_ours(issue)]
        self._flood = dict(self._past_the_limit(self._listed or []))
        heard = (issue for issue in ours if self._flood.get(issue.number, 0) <= 1)
        self._waiting = [issue for issue in heard if not (issue.is_finished or self._is_settled(issue))]
        return any(issue.number not in seen for issue in self._waiting)

    def take_sign_ups(self) -> None:
        self._handle_each(lambda issue: _is_sign_up(issue) and not issue.post.is_edited)

    def take_hand_ins(self) -> None:
        """Edited ones come last, since one that has been replaced holds nothing up."""
        self._handle_each(lambda issue: not (bodies.is_command(issue.post.body) or issue.post.is_edited))
        self._handle_each(lambda issue: issue.post.is_edited)

    def hold_for_deleted(self) -> None:
        """Before anything is taken, since a receipt says that every earlier number has been looked for."""
        if self._listed is not None:
            read = max([self._read_up_to, *self._receipts])
            last = max([read, *(issue.number for issue in self._listed)])
            holds.hold_for_deleted(self.tip, self.issues, self._listed, range(read + 1, last + _MOST_GAPS))

    def obey_commands(self) -> None:
        """Only once every hand-in is in. A broken league is no obstacle, since a command may mend it."""
        if all(fault.remedy != TRY_AGAIN for fault in self.report.failures):
            self._handle_each(lambda _: True)

    def answer(self) -> None:
        """Players first, and only so many strangers in a run: GitHub lets a workflow write 500 times an hour."""
        if self.report.failures:
            # An answer says that every earlier issue has been read.
            unfinished = (number for number, outcome in self.report.outcomes.items() if outcome == UNFINISHED)
            last = min([*unfinished, *(issue.number for issue in self._waiting)], default=None)
            self._replies = {number: one for number, one in self._replies.items() if last is None or number < last}
        replies = [self._replies[number] for number in sorted(self._replies)]
        known = [one for one in replies if self._is_known(one[0])]
        strangers = [one for one in replies if not self._is_known(one[0])]
        strangers.sort(key=lambda one: one[0].may_have(one[1].mark, one[1].words))
        with suppress(RateLimited):
            for issue, reply in (*known, *strangers[: limits.STRANGERS_ANSWERED]):
                with self._answering(issue):
                    self.issues.answer(issue, reply.mark, reply.words)
            for issue in (issue for issue in self._listed or () if issue.is_finished):
                with self._answering(issue):
                    self.issues.close(issue)

    @contextmanager
    def _answering(self, issue: Issue) -> Iterator[None]:
        """An answer that cannot be made holds nothing up."""
        try:
            yield
        except ApiError as error:
            self.tell(f"#{issue.number} could not be answered: {error}")
            self.report.miss_answer(error)
            if isinstance(error, RateLimited):
                raise

    @property
    def _read_up_to(self) -> int:
        """Some run has read every issue before this one."""
        return max((issue.number for issue in self._listed or () if issue.answers), default=0)

    def _may_be_ours(self, issue: Issue) -> bool:
        body, was_perhaps = issue.post.body, issue.post.is_edited and self._is_known(issue)
        return bodies.is_hand_in(body) or bodies.is_command(body) or was_perhaps or _came_empty(issue)

    def _is_settled(self, issue: Issue) -> bool:
        return issue.number in self._replies and self._replies[issue.number][1].is_final

    def _is_known(self, issue: Issue) -> bool:
        league = self.tip.gate.league
        account = Account.of(issue.post.author, league)
        return account.is_host or any(account.logins & one.logins for one in league.tournaments.values())

    def _past_the_limit(self, issues: list[Issue]) -> Iterator[tuple[int, int]]:
        """Each with how far. All earlier ones count, whatever they say, so nothing done later changes which."""
        days: defaultdict[str, deque[datetime]] = defaultdict(deque)
        for issue in issues:
            day = days[issue.post.author.login]
            day.append(issue.post.created_at)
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
                if self.report.outcomes.get(issue.number) != reply.outcome:
                    self.tell(f"#{issue.number} from {issue.post.author.login}: {reply.outcome}")
                self.report.outcomes[issue.number] = reply.outcome
            self._waiting.remove(issue)
            self.report.issues |= self.report.outcomes.keys() & {issue.number}

    def _handle_safely(self, issue: Issue) -> Reply | None:
        """An issue cannot be got past by closing it, so only GitHub's failures hold up the results."""
        try:
            for _ in range(ATTEMPTS):
                with suppress(BranchMoved):
                    return self._handle(issue)
            self.report.fail(issue.number, "the branch kept moving")
        except RateLimited:
            raise
        except (ApiError, Faults) as error:
            if isinstance(error, Faults) and is_taken_for_secret(error):
                return SECRET
            self.report.fail(issue.number, error)
        except Exception as error:
            self.tell(traceback.format_exc())
            return refusal([Fault("", f"fightcard failed on this with {type(error).__name__}", "tell the host")])
        return None

    def _handle(self, issue: Issue) -> Reply | None:
        post = issue.post
        is_command = bodies.is_command(post.body)
        self.issues.read_comments(issue)
        if issue.is_finished:
            return None
        if issue.number in self._receipts:
            return DONE if is_command else TAKEN
        if issue.number in self._flood:
            return FLOOD
        if post.is_edited:
            is_unread = bool(issue.answers) or issue.number > self._read_up_to
            held = holds.hold_for_edit(self.tip, self.issues, issue) if is_unread and self._is_known(issue) else None
            return held or (EDITED if is_command or bodies.is_hand_in(post.body) else None)
        if _came_empty(issue):
            return EMPTY
        return obey(issue, self.tip.gate, self._commit) if is_command else self._take(issue)

    def _take(self, issue: Issue) -> Reply:
        post, gate = issue.post, self.tip.gate
        try:
            place, data = bodies.read_hand_in(post.body)
        except Faults as error:
            return refusal(error.faults)
        path = bodies.path_in(gate.snapshot, place)
        review = gate.judge(Submission(post.author, {path: data}, post.created_at))
        if review.answer is Answer.ACCEPTED and place.kind is FileKind.ROSTER:
            review.faults += self._rival_sign_ups(issue, gate.league_state.states[place.owner])
        if review.answer is Answer.ACCEPTED:
            if later := self.tip.later_receipt(path, post.created_at, issue.number):
                return Reply("replaced", f"**Replaced.** #{later.number} came after this, and counts.")
            if review.rests_on_unwritten_draw and self.report.failures:
                raise Faults.one("", "a sign-up may yet change the draw", "")
            if gate.snapshot.files.get(path) != data:
                self._commit(issue, {path: data}, review.hand_ins[0].describe())
            return replace(TAKEN, words=review_markdown(review, TAKEN.words))
        self.report.note(review)
        words = review_markdown(review, advice=hand_in_advice(review.answer))
        outcome = review.answer.replace("-", " ")
        return Reply(outcome, words) if review.answer is Answer.REFUSED else Reply(outcome, words, WAITING)

    def _rival_sign_ups(self, issue: Issue, state: TournamentState) -> Iterator[Fault]:
        """Any stranger could make a draw wait, so it does not: who spoils one version of a sign-up loses them all."""
        close, read = state.signups_end, self._read_up_to
        for other in self._listed or () if issue.post.created_at <= close < state.now else ():
            post = other.post
            if post.author == issue.post.author and post.is_edited and post.created_at <= close and other.number > read:
                edit = self.issues.first_edit(other)
                if edit.at > close and edit.login == post.author.login:
                    message = f"you edited your issue {other.number} after sign-ups closed, before it had been read"
                    yield Fault("", message, "ask the host for a place as a reserve")

    def _commit(self, issue: Issue, files: dict[str, bytes | None], title: str) -> None:
        """`title` must hold none of the author's own wording."""
        post, gate = issue.post, self.tip.gate
        login, account_id = post.author.login, post.author.id or 0
        receipt = Receipt(Channel.ISSUE, issue.number, login, account_id, digest(post.body), post.created_at)
        accounts = {} if login in gate.league.accounts else accounts_with(gate.snapshot, {login: account_id})
        self.tip.write({**accounts, **files}, f"{title} (#{issue.number})\n\n{receipt.text(gate.now)}")


def _came_empty(issue: Issue) -> bool:
    return issue.title.startswith(("Hand-in: ", "Host: ")) and not issue.post.body.strip()


def _is_sign_up(issue: Issue) -> bool:
    with suppress(Faults):
        return bodies.is_hand_in(issue.post.body) and bodies.read_hand_in(issue.post.body)[0].kind is FileKind.ROSTER
    return False
