"""A hand-in that was made in time, and merged after the reveal because CI was late."""

from __future__ import annotations

import re

from fightcard.core.faults import Problem
from fightcard.core.times import iso, parse_time
from fightcard.gate.audit.archive import Step
from fightcard.gate.audit.occasions import Occasion
from fightcard.referee.match import CLOSING_MARGIN

# Lines of the receipt that intake puts in each merge's message.
_PULL_REQUEST = re.compile(r"^Pull-request: (#[0-9]{1,12})$", re.MULTILINE)
_LAST_CHANGED = re.compile(r"^Last-changed: (\S{1,40})$", re.MULTILINE)


def excuse(step: Step, occasion: Occasion) -> str | None:
    """What the step's receipt says, if that is a time before hand-ins closed and no result had been written."""
    message = step.commit.message if step.commit else ""
    pull, changed = _PULL_REQUEST.search(message), _LAST_CHANGED.search(message)
    if not (pull and changed) or (occasion.written and step.index >= occasion.written.index):
        return None
    try:
        last_changed = parse_time(changed[1])
    except Problem:
        return None
    if last_changed > occasion.reveal - CLOSING_MARGIN:
        return None
    return f"by its receipt pull request {pull[1]} was punctual, and last changed at {iso(last_changed)}"
