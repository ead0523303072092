"""What the league says on an issue."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from fightcard.core.faults import Fault
from fightcard.github.issues import FINAL
from fightcard.github.markdown import fault_block

WAITING = "waiting"

_MOST_FAULTS = 10
_AGAIN = "Use the site's form again, which opens a new issue."


@dataclass(frozen=True)
class Reply:
    # For the log.
    outcome: str
    words: str
    # An issue is looked at on every run until it has a final one.
    mark: str = FINAL

    @property
    def is_final(self) -> bool:
        return self.mark == FINAL


TAKEN = Reply("taken", "**Taken.** Your hand-in is in the league.")
DONE = Reply("done", "**Done.** The site will show it in a few minutes.")
EDITED = Reply("refused", f"**Refused.** This has been edited, and an edited issue never counts. {_AGAIN}")
EMPTY = Reply("refused", f"**Refused.** This arrived empty. {_AGAIN} It also copies the text, for you to paste in.")
SECRET = Reply("refused", f"**Refused.** GitHub will not store this: it holds what GitHub takes for a secret. {_AGAIN}")
FLOOD = Reply("refused", "**Refused.** This is one too many for a day. Until tomorrow, no more of yours are read.")


def refusal(faults: Iterable[Fault]) -> Reply:
    return Reply(
        "refused", f"**Refused.** Nothing has changed.\n\n{fault_block(islice(faults, _MOST_FAULTS))}\n\n{_AGAIN}"
    )


def hand_in_advice(answer: str) -> str:
    return _AGAIN if answer == "refused" else "You need do nothing: this is looked at again on every run."
