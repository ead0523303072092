"""This module carries out a host's command from an issue, with the same action that the terminal uses.

A command counts from when GitHub dates it, or dates its `confirm`: every action is planned for that moment, so a late
run does what a prompt one would have done. In return, a host cannot take a command back once hand-ins have closed.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from fightcard.actions.applying import Applied, apply
from fightcard.actions.plan import Context, Plan
from fightcard.actions.registry import load_action
from fightcard.adapters.relays import Relays
from fightcard.adapters.settle import Mode, settle
from fightcard.core.faults import Faults, WrongCall
from fightcard.core.times import display
from fightcard.gate.audit.steps import audited_place
from fightcard.gate.review import Gate
from fightcard.gate.submission import Account
from fightcard.github import holds
from fightcard.github.bodies import read_command
from fightcard.github.issues import Comment, Issue, Issues, digest
from fightcard.github.opponents import tell_opponents
from fightcard.github.replies import DONE, EDITED, STILL_WAITING, Reply, block, link, refusal
from fightcard.github.tip import Tip
from fightcard.league.model import League
from fightcard.league.snapshot import Snapshot
from fightcard.reports.naming import Say, naming

_MOST_LINES = 100
_NOT_A_HOST = Reply("refused", "**Refused.** Only a host of this league can do that. Nothing has changed.")
_DROPPED = Reply("dropped", "**Dropped.** This was closed, so nothing was done. Use the host's page again if need be.")
_ASK = "To go ahead, reply with the one word `confirm`. To drop it, close this issue."
_STANDS = "Hand-ins had closed by the time that this was edited or closed, so it counts as it was first sent."


def plan_command(body: str, snapshot: Snapshot, moment: datetime) -> Plan:
    """Plan the command in an issue's body as of `moment`, or raise Faults."""
    command = read_command(body)
    try:
        return load_action(command.action).plan(Context.of(snapshot, moment), command.given)
    except WrongCall as error:
        raise Faults([error.fault()]) from None


def _refuse_if_overtaken(body: str, gate: Gate, moment: datetime) -> None:
    """Raise the Faults that a command would have met if a prompt run had already played what was due by its date."""
    states = gate.league_state.states.values()
    if any(match.reveal <= moment for state in states for match in state.due):
        records = settle(gate.league, moment, Mode.RESOLVE, Relays()).new_files()
        plan_command(body, gate.snapshot.changed(records), moment)


def _naming(body: str, *gates: Gate) -> Say:
    tournament = next(iter(read_command(body).given.get("tournament", ())), None)
    return naming(tournament, *(gate.league_state for gate in gates))


def _refusal(error: Faults, body: str, gate: Gate) -> Reply:
    try:
        return refusal(error.faults, read_command(body).action, _naming(body, gate))
    except Faults:
        return refusal(error.faults)


def hosts_replies(issue: Issue, league: League) -> list[Comment]:
    """Return what the hosts have written since the league's last answer, if it has given one."""
    since = issue.comments[issue.comments.index(issue.answers[-1]) + 1 :] if issue.answers else []
    return [comment for comment in since if Account.of(comment.author, league).is_host]


def counts_from(issue: Issue, league: League) -> datetime:
    """Return the time of a host's `confirm` below the last preview, or else the time of the issue itself."""
    return (_confirmation(issue, league) or issue).created_at


def _confirmation(issue: Issue, league: League) -> Comment | None:
    return next(filter(says_confirm, hosts_replies(issue, league)), None)


def says_confirm(comment: Comment) -> bool:
    """Only the first line is read, since a reply by email quotes what it answers."""
    word = comment.body.strip().partition("\n")[0].strip(" \r`/.!").lower()
    return word == "confirm" and not comment.is_edited


def obey(issue: Issue, tip: Tip, issues: Issues) -> Reply | None:
    """Carry a command out, ask for its confirmation, or refuse it. Return None if there is nothing to say."""
    if not Account.of(issue.author, tip.gate.league).is_host:
        return EDITED if issue.is_edited else _NOT_A_HOST
    body: str | None = issue.body
    retractions = []
    if issue.is_edited:
        edit = issues.first_edit(issue)
        body = edit.original
        retractions.append(edit.at)
    if issue.is_closed or issue.was_reopened:
        retractions += issues.times_of(issue, "closed")[:1] or [issue.created_at]
    command = _Command(issue, tip, issues, counts_from(issue, tip.gate.league), min(retractions, default=None))
    return command.obey(body)


@dataclass
class _Command:
    issue: Issue
    tip: Tip
    issues: Issues
    dated: datetime
    # When it was first edited or closed. That drops it, unless hand-ins had closed since its date.
    retracted: datetime | None

    def obey(self, body: str | None) -> Reply | None:
        """`body` is the text that the issue was opened with, or None if that has been erased."""
        issue, gate = self.issue, self.tip.gate
        if issue.answers and not _confirmation(issue, gate.league):
            if held := self._hold_for_lost_confirmation(body):
                return held
            return self._dropped() if self.retracted else STILL_WAITING
        if body is None:
            return self._hold_for_lost_text() or EDITED
        try:
            _refuse_if_overtaken(body, gate, self.dated)
            plan = plan_command(body, gate.snapshot, self.dated)
        except Faults as error:
            return self._dropped() if self.retracted else _refusal(error, body, gate)
        if self.retracted and not holds.closes_between(gate, plan, self.dated, self.retracted):
            return self._dropped()

        def commit(plan: Plan) -> None:
            title = f"Carry out `{read_command(body).action}` for {issue.author.login}"
            self.tip.write_for(replace(issue, body=body), plan.changes, title, self.dated)

        applied = apply(plan, commit, is_confirmed=any(shown.mark == _mark(plan) for shown in issue.answers[-1:]))
        say = _naming(body, gate, self.tip.gate)
        if applied is Applied.UNCHANGED:
            return Reply("done", f"**Nothing has changed.**\n\n{_preview(plan, say)}")
        if applied is Applied.NOT_CONFIRMED:
            return self._ask(body, plan)
        parts = [_preview(plan, say), *([_STANDS] if self.retracted else [])]
        if plan.tasks:
            parts.append(_shortened(say(task.what) for task in plan.tasks))
        if any(task.ways for task in plan.tasks):
            parts.append(f"Take the next step on {link(gate.league, 'the host’s page', 'host/')}.")
        for new in self.tip.gate.league.tournaments.keys() - gate.league.tournaments.keys():
            parts.append(f"Send your players to {link(gate.league, 'its page', f'tournaments/{new}/')}.")
        places = filter(None, map(audited_place, plan.changes))
        return DONE.adding([*parts, *tell_opponents(self.tip.gate.league_state, places)])

    def _dropped(self) -> Reply | None:
        if self.issue.is_edited:
            return EDITED
        return _DROPPED if self.issue.answers or not self.issue.is_closed else None

    def _ask(self, body: str, plan: Plan) -> Reply:
        """Show the preview. Matches that closed while the host could not see it wait, so that it is not too late."""
        issue, tip = self.issue, self.tip
        changed = holds.changed_by(tip.gate, plan, self.dated)
        holds.hold(tip, changed, cause="unconfirmed", number=issue.number, author=issue.author.login)
        overtaken = holds.held_for(tip.gate, issue.number)
        too_late = "GitHub ran the league too late for you to confirm this in time."
        waits = [f"{too_late} {holds.waiting(overtaken)}"] if overtaken else []
        if self.retracted:
            return Reply("dropped", " ".join([(EDITED if issue.is_edited else _DROPPED).words, *waits]))
        try:
            plan = plan_command(body, tip.gate.snapshot, tip.gate.now)
        except Faults as error:
            return _refusal(error, body, tip.gate).adding(waits)
        headline = "Nothing is done yet."
        if issue.answers:
            confirmed = display(self.dated, tip.gate.league.settings.timezone)
            headline = f"The league has moved on, and what you confirmed at {confirmed} would now do something else."
        words = "\n\n".join([f"**Preview.** {headline}", *waits, _preview(plan, _naming(body, tip.gate)), _ASK])
        return Reply("waits to be confirmed", words, _mark(plan))

    def _hold_for_lost_text(self) -> Reply | None:
        """Nobody can tell what an erased command was for, so every match that closed before the edit waits."""
        assert self.retracted
        closed = holds.closed_since(self.tip.gate, self.dated)
        return self._spoilt([stake for stake in closed if stake.window.closes < self.retracted], "edited")

    def _hold_for_lost_confirmation(self, body: str | None) -> Reply | None:
        """A host's reply that was edited or deleted after the close may have been a punctual `confirm`."""
        issue, gate = self.issue, self.tip.gate
        shown = issue.answers[-1].created_at
        if not (closed := holds.closed_since(gate, shown)):
            return None
        lost = [(one.created_at, one.edited_at) for one in hosts_replies(issue, gate.league) if one.edited_at]
        lost += ((shown, deleted) for deleted in self.issues.times_of(issue, "comment_deleted"))
        if lost and body is not None:
            try:
                closed = holds.changed_by(gate, plan_command(body, gate.snapshot, shown), shown)
            except Faults:
                return None
        spoilt = [stake for stake in closed if any(start <= stake.window.closes < end for start, end in lost)]
        return self._spoilt(spoilt, "stripped of a reply")

    def _spoilt(self, stakes: list[holds.Stake], how: str) -> Reply | None:
        if not stakes:
            return None
        holds.hold(self.tip, stakes, number=self.issue.number, author=self.issue.author.login, how=how)
        return Reply("spoilt", f"**Spoilt.** This was {how} after hand-ins had closed. {holds.waiting(stakes)}")


def _mark(plan: Plan) -> str:
    """Identify what a plan would do. Its warnings are left out, since they may depend on when a run came."""
    return f"preview {digest(_preview(replace(plan, warnings=())))}"


def _preview(plan: Plan, say: Say = str) -> str:
    return _shortened(map(say, (*plan.warnings, *plan.preview)))


def _shortened(texts: Iterable[str]) -> str:
    lines = [line for text in texts for line in text.splitlines()]
    rest = lines[_MOST_LINES:]
    return block([*lines[:_MOST_LINES], *([f"… and {len(rest):,} more lines"] if rest else [])])
