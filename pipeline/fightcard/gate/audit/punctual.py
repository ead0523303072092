"""A hand-in that was made in time and reached the league after the reveal, because CI or the host was late."""

from __future__ import annotations

from fightcard.core.times import iso
from fightcard.gate.audit.archive import audited_place
from fightcard.gate.audit.occasions import Occasion
from fightcard.gate.audit.past import Edit, Past, value_of
from fightcard.league.document import Document
from fightcard.league.hand_ins import Arrivals
from fightcard.league.paths import FileKind
from fightcard.records.receipts import Receipt
from fightcard.referee.match import CLOSING_MARGIN

BY_RECEIPT = "by its receipt"


def excuse(past: Past, edit: Edit, occasion: Occasion, is_first: bool) -> str | None:
    """What its receipt or the host says, if that is a time before hand-ins closed and no result had been written.

    The host's word excuses only a first hand-in: a replacement would be the host's choice.
    """
    step, closes = edit.step, occasion.reveal - CLOSING_MARGIN
    if occasion.written and step.index >= occasion.written.index:
        return None
    if step.commit and (receipt := Receipt.read(step.commit.message)) and receipt.last_changed <= closes:
        which = f"{receipt.channel.noun} #{receipt.number}"
        return f"{BY_RECEIPT} {which} was punctual, and last changed at {iso(receipt.last_changed)}"
    place = audited_place(edit.path)
    for version in past.folder.versions(FileKind.MESSAGES, place.match)[-1:] if place and is_first else ():
        word = value_of(version, Document.model, Arrivals, past.zone_at(version.step))
        for arrival in word.messages if isinstance(word, Arrivals) else ():
            if place and arrival.file == place.inner_path and arrival.received <= closes:
                return (
                    f"by the host's word, which nothing proves, it had come by {iso(arrival.received)} ({arrival.via})"
                )
    return None
