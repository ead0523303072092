"""A review in words and in JSON."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from fightcard.core.faults import Fault
from fightcard.gate.review import Answer, Review

HEADLINES = {
    Answer.ACCEPTED: "Accepted: this may be merged.",
    Answer.REFUSED: "Refused: this cannot be taken as it is.",
    Answer.TOO_EARLY: "Not yet: it is too early for this hand-in.",
    Answer.LEAGUE_BROKEN: "Held: the league itself is broken, and not by this hand-in. The host must mend it first.",
    Answer.NOT_A_HAND_IN: "Not a hand-in: only the host can merge this.",
}
_MOST_SHOWN = 20


def sections(review: Review) -> list[tuple[str, list[Fault]]]:
    """What there is to say under the headline. Each caption is our own text."""
    found = [
        ("To mend:", review.faults),
        ("Too early:", review.early),
        ("For the host: the base has these faults without this hand-in.", review.league_faults),
        ("Warning:", review.warnings),
    ]
    return [
        (
            caption + (f" (The first {_MOST_SHOWN} of {len(faults):,}.)" * (len(faults) > _MOST_SHOWN)),
            faults[:_MOST_SHOWN],
        )
        for caption, faults in found
        if faults
    ]


def as_json(review: Review) -> dict[str, Any]:
    return {
        "format": 1,
        "accepted": review.answer is Answer.ACCEPTED,
        "answer": review.answer.value,
        "hand_ins": [{"path": item.path, "summary": item.describe()} for item in review.hand_ins],
        "faults": [asdict(fault) for fault in (*review.faults, *review.early)],
        "league_faults": [asdict(fault) for fault in review.league_faults],
        "warnings": [asdict(fault) for fault in review.warnings],
    }
