"""Was each purchase of an item that the shop had, at the price that it asked at the time?"""

from __future__ import annotations

from collections.abc import Iterator

from fightcard.gate.audit.past import Past, edits
from fightcard.gate.audit.report import Finding, FindingKind
from fightcard.league.hand_ins import Purchase
from fightcard.league.paths import FileKind
from fightcard.referee.ledger import wrong_purchases


def purchase_findings(past: Past) -> Iterator[Finding]:
    """The gate refuses these, so only a direct commit can bring one. The first commit cannot show earlier prices."""
    for place, versions in past.folder.files.items():
        if place.kind is not FileKind.PURCHASE:
            continue
        history = list(edits(versions, lambda document, _: document.model(Purchase)))
        earlier = None
        for edit in history:
            if not isinstance(edit.after, Purchase):
                continue
            setting, today = past.setting_at(edit.step), history[-1].after
            if setting and edit.step.index > past.folder.names[0][0].index:
                for item, problem in wrong_purchases(edit.after, earlier, setting.config.items):
                    if item not in edit.after.items:
                        continue  # a host may take a wrong purchase out again
                    undone = not (isinstance(today, Purchase) and item in today.items)
                    message = f"{place.name}'s purchase {edit.step.when} broke the shop's rules of that time: {problem}"
                    message += "; that has since been undone" if undone else ""
                    where = past.folder.id, str(place.match), edit.path, edit.step.id
                    yield Finding(FindingKind.WRONG_PURCHASE, message, *where, undone)
            earlier = edit.after
