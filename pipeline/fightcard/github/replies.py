"""This module words what the league says on an issue or a pull request.

In GitHub's Markdown a backslash stops neither a mention nor a link to an issue, so players' text goes in code blocks.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from fightcard.actions.registry import ACTIONS, load_action
from fightcard.core.faults import Fault
from fightcard.core.remedies import Way, in_a_terminal
from fightcard.core.text import listing, printable, shorten
from fightcard.gate.review import HEADLINES, Answer, Review
from fightcard.league.model import League
from fightcard.reports.naming import Say

FINAL = "final"
WAITING = "waiting"
MERGED = "**Merged.** Your hand-in is in the league."

# GitHub notifies no more than this many from one text.
MOST_MENTIONS = 50

# GitHub refuses a comment of over 65,536 characters.
_LONGEST_LINE = 500
_MOST_FAULTS = 10
_AGAIN = "Use the site's form again, which opens a new issue."
_NO_EDITS = "Edits to this issue never count: to change your hand-in, use the site's form again."
_PULL_ADVICE = {
    Answer.REFUSED: "To mend a file, open **Files changed** and choose **Edit file** from its **…** menu. "
    "Or close this pull request and use the site's form again.",
    Answer.LEAGUE_BROKEN: "You need do nothing. Leave this open: it is looked at again on every run.",
}


class Reply(NamedTuple):
    """The league's answer to an issue."""

    # The log shows this.
    outcome: str
    words: str
    # An issue is looked at on every run until it has a final one.
    mark: str = FINAL

    def adding(self, paragraphs: Iterable[str]) -> Reply:
        return self._replace(words="\n\n".join([self.words, *paragraphs]))


TAKEN = Reply("taken", f"**Taken.** Your hand-in is in the league. {_NO_EDITS}")
DONE = Reply("done", "**Done.** The site will show it once GitHub has published it.")
AWAKE = Reply("woke the league", "**Awake.** The league is doing whatever is due, and the site will follow. Thank you.")
# This reply says nothing, and keeps the issue in the league's memory.
STILL_WAITING = Reply("", "", WAITING)
EDITED = Reply("refused", f"**Refused.** This has been edited, and an edited issue never counts. {_AGAIN}")
EMPTY = Reply("refused", f"**Refused.** This arrived empty. {_AGAIN} It also copies the text, for you to paste in.")
SECRET = Reply("refused", f"**Refused.** GitHub will not store this: it holds what GitHub takes for a secret. {_AGAIN}")
FLOOD = Reply("refused", "**Refused.** This is one too many for a day. Until tomorrow, no more of yours are read.")


def refusal(faults: Sequence[Fault], action: str = "", say: Say = str) -> Reply:
    """`action` is the command that was refused, whose form gives the names of its boxes."""
    why = _fault_block(faults[:_MOST_FAULTS], action, say)
    return Reply("refused", f"**Refused.** Nothing has changed.\n\n{why}\n\n{_AGAIN}")


def taken(review: Review, say: Say) -> Reply:
    """Nothing is left to mend in a file that was taken, so its warnings point to no line."""
    review = replace(review, warnings=[replace(fault, path="", source="") for fault in review.warnings])
    return TAKEN._replace(words=review_markdown(review, TAKEN.words, say=say))


def not_taken(review: Review, outcome: str, say: Say) -> Reply:
    if review.answer is Answer.REFUSED:
        return Reply(outcome, review_markdown(review, advice=_AGAIN, say=say))
    advice = "You need do nothing: this is looked at again on every run."
    return Reply(outcome, review_markdown(review, advice=advice, say=say), WAITING)


def review_markdown(review: Review, headline: str = "", advice: str = "", say: Say = str) -> str:
    parts = [headline or f"**{HEADLINES[review.answer]}**"]
    if review.answer is Answer.ACCEPTED:
        parts.append(block(say(hand_in.describe()) for hand_in in review.hand_ins))
    for caption, faults in review.sections():
        parts += [caption, _fault_block(faults, say=say)]
    if advice := advice or _PULL_ADVICE.get(review.answer, ""):
        parts.append(advice)
    return "\n\n".join(parts)


def mentions(logins: Sequence[str]) -> str:
    return listing(f"@{login}" for login in logins[:MOST_MENTIONS])


def link(league: League, label: str, path: str) -> str:
    """Link to a page of the league's site, if its address is known. `label` must hold none of a player's words."""
    return f"[{label}]({league.settings.url.rstrip('/')}/{path})" if league.settings.url else label


def block(lines: Iterable[str]) -> str:
    """Return a fenced block, in which nothing is markup. Its fence is longer than any in the lines."""
    body = "\n".join(shorten(printable(line), _LONGEST_LINE) for line in lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"{fence}text\n{body}\n{fence}"


def _fault_block(faults: Iterable[Fault], action: str = "", say: Say = str) -> str:
    return block([line for fault in faults for line in ("", *_fault_lines(fault, action, say))][1:])


def _fault_lines(fault: Fault, action: str, say: Say) -> list[str]:
    box = [f"In the form's box “{_box(action, fault.field)}”:"] if fault.field else []
    named = replace(fault, message=say(fault.message), remedy=say(fault.remedy))
    return [*box, *named.lines(lambda way: say(_in_a_form(way, action)))]


def _in_a_form(way: Way, action: str) -> str:
    """Word a remedy by the buttons and boxes of the host's page, where no flag is seen."""
    if (command := way.call.command) and command not in ACTIONS:
        return in_a_terminal(way)
    if command:
        offers = load_action(command).offers
        return f"{way.advice}, use “{offers[0].label if offers else command}” on the host's page"
    boxes = (
        f"tick “{_box(action, name)}”"
        if value is True
        else f"give {str(value).replace('=', ' with ', 1)} for “{_box(action, name)}”"
        for name, value in way.call.options
    )
    return f"{way.advice}, {listing(boxes)}"


def _box(action: str, name: str) -> str:
    fields = load_action(action).fields if action else ()
    return next((field.about.label for field in fields if field.name == name), name.replace("-", " ").capitalize())
