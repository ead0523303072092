"""Excuses what reached the league late only because GitHub ran its workflow late.

The history is audited a second time, with each commit that has a receipt moved back to the receipt's time. Whatever
that makes innocent becomes a note, so this holds for every kind of hand-in and for every command.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta

from fightcard.core.times import iso
from fightcard.gate.audit.report import Finding, FindingKind
from fightcard.gate.audit.steps import Step
from fightcard.records.receipts import Receipt
from fightcard.referee.match import CLOSING_MARGIN

# A receipt that is dated at the very close of hand-ins then falls just before the reveal, and a later one does not.
_MARGIN = CLOSING_MARGIN - timedelta(microseconds=1)


def receipts_of(steps: Iterable[Step]) -> dict[str | None, Receipt]:
    """Return the receipts by the ids of their commits."""
    return {step.id: receipt for step in steps if step.commit and (receipt := Receipt.read(step.commit.message))}


def as_if_prompt(steps: Iterable[Step], receipts: dict[str | None, Receipt]) -> Iterator[Step]:
    for step in steps:
        receipt = receipts.get(step.id)
        yield replace(step, time=min(step.time, receipt.last_changed + _MARGIN)) if receipt else step


def excuse(found: Iterable[Finding], prompt: Iterable[Finding], receipts: dict[str | None, Receipt]) -> list[Finding]:
    """Turn into notes those of `found` that are not also among `prompt`, the findings of the second audit."""
    remaining = set(map(_subject, prompt))
    excused = []
    for finding in found:
        receipt = receipts.get(finding.commit)
        if receipt and finding.kind is not FindingKind.PUNCTUAL and _subject(finding) not in remaining:
            which = f"{receipt.channel.noun} #{receipt.number}"
            why = f"by its receipt {which} was punctual, and last changed at {iso(receipt.last_changed)}"
            message = f"{finding.message}, but {why}"
            finding = replace(finding, kind=FindingKind.PUNCTUAL, message=message, if_unproven=finding)
        excused.append(finding)
    return excused


def _subject(finding: Finding) -> tuple[str | None, ...]:
    return finding.match, finding.path, finding.commit
