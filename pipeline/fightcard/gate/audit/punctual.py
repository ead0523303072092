"""A hand-in that was made in time, and merged after the reveal because CI was late."""

from __future__ import annotations

from fightcard.core.times import iso
from fightcard.gate.audit.archive import Step
from fightcard.gate.audit.occasions import Occasion
from fightcard.records.receipts import Receipt
from fightcard.referee.match import CLOSING_MARGIN


def excuse(step: Step, occasion: Occasion) -> str | None:
    """What the step's receipt says, if that is a time before hand-ins closed and no result had been written."""
    receipt = Receipt.read(step.commit.message) if step.commit else None
    if receipt is None or (occasion.written and step.index >= occasion.written.index):
        return None
    if receipt.last_changed > occasion.reveal - CLOSING_MARGIN:
        return None
    which = f"{receipt.channel.noun} #{receipt.number}"
    return f"by its receipt {which} was punctual, and last changed at {iso(receipt.last_changed)}"
