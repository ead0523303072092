"""This module runs intake, and handles the open pull requests. GitHub and the branch hold all of its state."""

from __future__ import annotations

import re
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, Problem
from fightcard.core.ids import parse_login
from fightcard.core.times import display
from fightcard.gate.pull_request import START_AFRESH, CommitGate
from fightcard.gate.review import Answer, Review
from fightcard.gate.submission import players_place
from fightcard.github import holds
from fightcard.github.adoption import adopt
from fightcard.github.api import ATTEMPTS, ApiError, GitHub, RateLimited, back_off
from fightcard.github.branch import Branch
from fightcard.github.issue_intake import IssueIntake
from fightcard.github.issues import Issues
from fightcard.github.opponents import tell_opponents
from fightcard.github.pulls import Pull, Pulls, Verdict, write_receipt
from fightcard.github.replies import MERGED, review_markdown
from fightcard.github.report import TRY_AGAIN, IntakeReport
from fightcard.github.tip import BranchMoved, Tip
from fightcard.league.paths import FileKind, Place
from fightcard.records.receipts import Channel

_MOST_PASSES = 3
_CLOSING_WORDS = re.compile(
    r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)\b[:\s]{1,20}\S{0,200}?(?:#|gh-|/issues/|/pull/)0*(\d{1,12})",
    re.IGNORECASE,
)


class Intake:
    def __init__(
        self, branch: Branch, github: GitHub, clock: Callable[[], datetime], tell: Callable[[str], None]
    ) -> None:
        self.branch, self.github, self.clock = branch, github, clock
        self.report = IntakeReport(tell, clock())
        self.tip = Tip(branch, self.report.looked_at)
        self.issues = IssueIntake(self.tip, Issues(github), self.report)
        self.pulls = Pulls(github, self.gate.league.settings.hosts)
        self._seen: set[tuple[int, str]] = set()
        self._answers: dict[int, tuple[Pull, Review]] = {}

    @property
    def gate(self) -> CommitGate:
        return self.tip.gate

    def run(self) -> IntakeReport:
        try:
            adopt(self.tip, self.github, self.report)
            self._finish_last_run()
            for _ in range(_MOST_PASSES):
                if not self._pass():
                    break
        except (ApiError, BranchMoved) as error:
            self.report.cut_short(str(error))
        # Answers come last, so that a crowd of refusals cannot use up the rate limit that merges need.
        self.issues.answer()
        for pull, review in self._answers.values():
            self._comment(pull, Verdict.of(review), review_markdown(review))
        self.branch.catch_up()
        return self.report

    def _finish_last_run(self) -> None:
        if (receipt := self.tip.last_receipt()) and receipt.channel is Channel.PULL_REQUEST:
            with suppress(ApiError):
                pull = self.pulls.get(receipt.number)
                if pull.merged_at and not self.pulls.was_answered(pull, Verdict.MERGED):
                    self._comment(pull, Verdict.MERGED, MERGED, receipt.last_changed)
        self.tip.record_accounts(self.pulls)

    def _pass(self) -> bool:
        """Handle all that is open, and return whether any of it was new: hand-ins arrive while intake runs.

        Pull requests go before issues, since an issue can replace a file whatever it holds, and a merge cannot.
        """
        started = self.clock()
        new = [pull for pull in self.pulls.all_open() if (pull.number, pull.version) not in self._seen]
        has_new = self.issues.look() or bool(new)
        if started != self.gate.now:
            self.tip.refresh(started)
        self.issues.hold_for_deleted()
        places = {pull.number: self._places(pull) for pull in new}
        ordered = self._newest_version_first(new, places)
        # Until a draw is written, each sign-up and each command may change the pairings that orders rest on.
        on_draw = [pull for pull in ordered if any(map(self.tip.awaits_draw, places[pull.number]))]
        sign_ups = [pull for pull in ordered if any(place.kind is FileKind.ROSTER for place in places[pull.number])]
        self._handle_each([*sign_ups, *(pull for pull in ordered if pull not in (*sign_ups, *on_draw))])
        base = self.gate.base
        self.issues.take_in_order()
        # A command may have let in what was turned down, as a postponement does.
        again = [pull for pull, _ in self._answers.values()] if self.gate.base != base else []
        self._handle_each([*again, *(pull for pull in on_draw if pull not in sign_ups)])
        self.issues.take_the_rest()
        conflicts = [pull for pull, review in self._answers.values() if review.conflicts]
        holds.hold_for_pulls(self.tip, self.pulls, conflicts, self._places)
        self.issues.note_progress()
        self.report.looked_at = started
        return has_new

    def _places(self, pull: Pull) -> set[Place]:
        """Return the places of the players' files that a pull request changes."""
        found = set()
        with suppress(Faults):  # it is met again, and reported, when the pull request is handled
            if self.branch.fetch_pull(pull.number, pull.head):
                for change in self.gate.propose(pull.head).changes[: limits.PULL_REQUEST_FILES]:
                    with suppress(Problem):
                        found.add(players_place(change.path))
        return found

    def _newest_version_first(self, pulls: list[Pull], places: dict[int, set[Place]]) -> list[Pull]:
        """Sort the oldest first, but a file's newest version before its older ones, which a merge makes conflict."""

        def turn(pull: Pull) -> tuple[int, float, int]:
            own = (other.number for other in pulls if other.account_id == pull.account_id)
            versions = [number for number in own if places[number] & places[pull.number]]
            if len(versions) < 2:
                return pull.number, 0, 0
            return min(versions), -self.pulls.last_changed(pull).timestamp(), -pull.number

        return sorted(pulls, key=turn)

    def _handle_each(self, pulls: list[Pull]) -> None:
        for pull in pulls:
            self._seen.add((pull.number, pull.version))
            self._answers.pop(pull.number, None)
            if outcome := self._handle_safely(pull):
                review = self._answers[pull.number][1] if pull.number in self._answers else None
                faults = [*review.faults, *review.early] if review else []
                self.report.conclude(pull.number, pull.login, outcome, faults)

    def _handle_safely(self, pull: Pull) -> str | None:
        """Handle one pull request and return its outcome, or None if it failed. A failure never stops the rest."""
        try:
            return self._handle(pull)
        except RateLimited:
            raise
        except (ApiError, Faults) as error:
            self.report.fail(pull.number, pull.login, error)
        except Exception as error:
            self.report.tell(traceback.format_exc())
            cause = f"fightcard failed with {type(error).__name__}; close the pull request to get past it"
            self.report.fail(pull.number, pull.login, cause)
        return None

    def _why_left(self, pull: Pull) -> str:
        if not pull.is_open:
            return "merged" if pull.merged_at else "closed meanwhile"
        if pull.is_draft:
            return "left alone, as it is a draft"
        if pull.base != self.branch.name:
            return "left to the host, as it is for another branch"
        try:
            parse_login(pull.login)
        except Problem:
            return "left to the host, as it is not from a player's account"
        return ""

    def _handle(self, pull: Pull) -> str:
        error = ApiError("its commit could not be fetched, or the branch kept moving")
        for attempt in range(1, ATTEMPTS + 1):
            if why := self._why_left(pull):
                if pull.merged_at:
                    self.report.merged.add(pull.number)
                return why
            self._seen.add((pull.number, pull.version))
            try:
                if self.branch.fetch_pull(pull.number, pull.head) and (outcome := self._try(pull)):
                    return outcome
            except ApiError as failure:
                if not (failure.may_pass or failure.status in (405, 409)):
                    raise
                error = failure
            reviewed, pull = pull, self.pulls.get(pull.number)
            if pull.version == reviewed.version and not self.tip.refresh():
                back_off(attempt)
        if pull.version != reviewed.version:
            return "left for the next run, as it keeps changing"
        raise error

    def _try(self, pull: Pull) -> str | None:
        """Review and merge once. Return None if the pull request or the branch moved, and it needs a new review."""
        now = self.clock()
        review = self.gate.review(pull.head, pull.author, now, hears_late=True)
        if review.answer is Answer.ACCEPTED:
            if self.tip.refresh():
                return None
            fresh = self.pulls.get(pull.number)
            if fresh.version != pull.version:
                return None
            pull = fresh
            review.faults += self._objections(pull, review)
        if review.answer is Answer.NOT_A_HAND_IN:
            return "left to the host, as it is not a hand-in"
        if review.answer is not Answer.ACCEPTED:
            return self._turn_down(pull, review)
        if review.rests_on_unwritten_draw and self.report.failures:
            return "held, as a sign-up may yet change the draw"
        return self._merge(pull, review, now)

    def _objections(self, pull: Pull, review: Review) -> list[Fault]:
        """Return the faults that only GitHub's records can show."""
        # Open or not, lest a friend open or close it after the reveal, and so choose among this account's versions.
        for number in dict.fromkeys(map(int, _CLOSING_WORDS.findall(pull.body))):
            named = self.pulls.find(number)
            if named is None or named.account_id != pull.account_id or number > pull.number:
                message = f"merging this would close number {number}, which is no earlier pull request of yours"
                return [Fault("", message, "take that number out of this pull request's description")]
        if review.missed and (changed := self._changed_after(review.missed, pull, review)):
            which = "this pull request" if changed.number == pull.number else f"your pull request {changed.number}"
            closed = display(review.missed, self.gate.league.settings.timezone)
            message = f"this is too late: hand-ins closed at {closed}, and {which} was opened or changed after that"
            return [Fault("", message, "only the host can help now, by a ruling")]
        return []

    def _changed_after(self, close: datetime, pull: Pull, review: Review) -> Pull | None:
        """Return the pull request whose change after the close makes this one late.

        A match can wait if a rival version was spoilt. A draw and a shop cannot, so there every version is checked.
        """
        if all(one.place.kind not in (FileKind.ROSTER, FileKind.PURCHASE) for one in review.hand_ins):
            return pull if self.pulls.last_changed(pull) > close else None
        return self.pulls.changed_after(close, pull, self.tip.receipts())

    def _turn_down(self, pull: Pull, review: Review) -> str:
        self._answers[pull.number] = pull, review
        return self.report.turn_down(review)

    def _merge(self, pull: Pull, review: Review, now: datetime) -> str:
        last_changed = self.pulls.last_changed(pull)
        try:
            self.pulls.merge(pull, *write_receipt(pull, review.hand_ins, last_changed, now))
        except RateLimited:
            raise
        except ApiError as error:
            after = self.pulls.get(pull.number)
            if error.status == 405 and after.version == pull.version and after.mergeable is False:
                review.faults.append(Fault("", "GitHub finds that this conflicts with the league", START_AFRESH))
                review.conflicts = True
                return self._turn_down(pull, review)
            if not after.merged_at:  # an answer can be lost after the merge was made
                raise
        self._await_merge()
        told = tell_opponents(self.gate.league_state, (hand_in.place for hand_in in review.hand_ins))
        words = "\n\n".join([review_markdown(review, MERGED), *told])
        self._comment(replace(pull, is_open=False), Verdict.MERGED, words, last_changed)
        self.tip.record_accounts(self.pulls)
        self.report.merged.add(pull.number)
        return "merged, late but punctual" if review.missed else "merged"

    def _await_merge(self) -> None:
        """git may show a merge a moment after the API has, and nothing may be judged without it."""
        for attempt in range(1, ATTEMPTS + 1):
            if self.tip.refresh():
                return
            back_off(attempt)
        raise Faults.one("", "GitHub merged it, but the branch does not show that", TRY_AGAIN)

    def _comment(self, pull: Pull, verdict: Verdict, words: str, last_changed: datetime | None = None) -> None:
        with suppress(RateLimited), self.report.answering(pull.number):
            self.pulls.answer(pull, verdict, words, last_changed)
