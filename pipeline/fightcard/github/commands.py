"""This module carries out a host's command from an issue, with the same action that the terminal uses."""

from __future__ import annotations

from fightcard.actions.applying import Applied, apply
from fightcard.actions.plan import Context, Plan
from fightcard.actions.registry import load_action
from fightcard.core.faults import Faults, WrongCall
from fightcard.gate.review import Gate
from fightcard.gate.submission import Account
from fightcard.github.bodies import read_command
from fightcard.github.issues import Comment, Issue, digest
from fightcard.github.replies import DONE, Reply, block, refusal
from fightcard.github.tip import Tip

_MOST_LINES = 100
_NOT_A_HOST = Reply("refused", "**Refused.** Only a host of this league can do that. Nothing has changed.")
_ASK = "To go ahead, reply with the one word `confirm`. To drop it, close this issue."


def obey(issue: Issue, tip: Tip) -> Reply | None:
    """It acts at the run's time, and not the issue's: a host could open several, and delete some after a reveal."""
    gate = tip.gate
    if not Account.of(issue.author, gate.league).is_host:
        return _NOT_A_HOST
    shown = issue.answers[-1] if issue.answers else None
    since = issue.comments[issue.comments.index(shown) + 1 :] if shown else []
    if not any(_confirms(comment, gate) for comment in since) and (shown or issue.is_closed):
        return None
    try:
        command = read_command(issue.body)
        action = load_action(command.action)
        plan = action.plan(Context.of(gate.snapshot, gate.now), command.given)
    except Faults as error:
        return refusal(error.faults)
    except WrongCall as error:
        return refusal([error.fault()])

    def commit(plan: Plan) -> None:
        tip.write_for(issue, plan.changes, f"Carry out `{action.name}` for {issue.author.login}")

    preview = _preview(plan)
    mark = f"preview {digest(preview)}"
    applied = apply(plan, commit, is_confirmed=shown is not None and shown.mark == mark)
    if applied is Applied.UNCHANGED:
        return Reply("done", f"**Nothing has changed.**\n\n{preview}")
    if applied is Applied.NOT_CONFIRMED:
        headline = "The league has moved on, and this would now do something else." if shown else "Nothing is done yet."
        return Reply("waits to be confirmed", f"**Preview.** {headline}\n\n{preview}\n\n{_ASK}", mark)
    tasks = ["The host's page says how to settle this:", block(task.what for task in plan.tasks)] if plan.tasks else []
    return Reply(DONE.outcome, "\n\n".join([DONE.words, preview, *tasks]))


def _confirms(comment: Comment, gate: Gate) -> bool:
    """Only the first line is read, since a reply by email quotes what it answers."""
    word = comment.body.strip().partition("\n")[0].strip(" \r`/.!").lower()
    return word == "confirm" and not comment.is_edited and Account.of(comment.author, gate.league).is_host


def _preview(plan: Plan) -> str:
    lines = [line for text in (*plan.warnings, *plan.preview) for line in text.splitlines()]
    rest = lines[_MOST_LINES:]
    return block([*lines[:_MOST_LINES], *([f"… and {len(rest):,} more lines"] if rest else [])])
