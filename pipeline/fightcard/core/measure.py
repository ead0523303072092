"""What a game counts for each side, and what pages, posts and exports call it."""

from __future__ import annotations

from typing import NamedTuple


class Measure(NamedTuple):
    # The attribute of an Outcome that holds it, which is also its key in JSON and its column in a sheet.
    key: str
    # Its key in JSON for a match that is between two turns.
    so_far_key: str
    # What JSON and sheets call the sums that a table keeps, for a fighter and against; and their headings in a post.
    totals: tuple[str, str]
    headings: tuple[str, str]
    # The first sum less the second, in words.
    difference: str
    unit: str
    # The tie-breaks by that difference and by the first sum.
    tiebreaks: tuple[str, ...]
    # The tie-breaks that mean nothing in such a game.
    foreign_tiebreaks: tuple[str, ...]


DAMAGE = Measure(
    key="damage_taken",
    so_far_key="damage_taken",
    totals=("damage_dealt", "damage_taken"),
    headings=("Dealt", "Taken"),
    difference="damage dealt, less damage taken",
    unit="damage",
    tiebreaks=("damage-difference", "damage-dealt"),
    foreign_tiebreaks=("score-difference", "score"),
)
SCORE = Measure(
    key="score",
    so_far_key="score_so_far",
    totals=("score_for", "score_against"),
    headings=("For", "Against"),
    difference="the score for, less the score against",
    unit="",
    tiebreaks=DAMAGE.foreign_tiebreaks,
    foreign_tiebreaks=(*DAMAGE.tiebreaks, "knockouts"),
)
