"""A table, and why each fighter stands where they do."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from fightcard.core.measure import DAMAGE, SCORE
from fightcard.core.outcome import Outcome
from fightcard.formats.tiebreaks import TIEBREAKS, Meeting, Tally, in_own_words

# These order a table, but never settle a tie across the qualifying line.
_LAST_RESORTS = ("damage-difference", "damage-dealt")
BY_RULING = "ruling"
BY_DRAW = "draw"

# A bye has None for one of its fighters.
Counted = tuple[tuple[str | None, ...], Outcome]


@dataclass(slots=True)
class Row:
    fighter: str
    tally: Tally
    rank: int = 0
    # Rows with the same number are still level after the listed tie-breaks and the host's rulings.
    tier: int = 0
    # For a fighter level on points with another, this is the tie-break that placed them, BY_RULING or BY_DRAW.
    placed_by: str = ""
    score: float = 0

    @property
    def why(self) -> str:
        return f"level on points; placed by {self.decider()}" if self.placed_by else ""

    def decider(self, minus: str = "-") -> str:
        """Name what placed this row among those that are level with it on points."""
        if self.placed_by in TIEBREAKS:
            return f"{TIEBREAKS[self.placed_by].title} ({minus * (self.score < 0)}{abs(self.score):.10g})"
        return "the host's ruling" if self.placed_by == BY_RULING else "the order of the draw"


Groups = list[list[Row]]


def rank(
    entrants: Sequence[str],
    meetings: Iterable[Counted],
    tiebreaks: Sequence[str] = (),
    ruled_orders: Sequence[Sequence[str]] = (),
) -> list[Row]:
    """Return the table. `entrants` are in draw order, and `ruled_orders` in the order in which they were ruled."""
    tallies = {fighter: Tally() for fighter in entrants}
    measure = DAMAGE
    for fighters, outcome in meetings:
        measure = SCORE if outcome.has_score else measure
        for side, fighter in enumerate(fighters):
            if fighter:
                tallies[fighter].meet(Meeting(fighters, outcome, side))

    rows = [Row(fighter, tally) for fighter, tally in tallies.items()]
    groups = _split(rows, {fighter: tally.points for fighter, tally in tallies.items()}, "")
    for code in tiebreaks:
        groups = _break_ties(groups, in_own_words(code, measure), tallies)
    for order in reversed(ruled_orders):
        groups = [part for group in groups for part in _follow_ruling(group, order)]
    for tier, group in enumerate(groups):
        for row in group:
            row.tier = tier
    for code in _LAST_RESORTS:
        groups = _break_ties(groups, in_own_words(code, measure), tallies)

    table: list[Row] = []
    for group in groups:
        for row in group:
            table.append(row)
            row.rank = len(table)
            if len(group) > 1:
                row.placed_by, row.score = BY_DRAW, 0
    return table


def tie_across_line(table: Sequence[Row], places: int, withdrawn: Collection[str]) -> tuple[str, ...]:
    """Return the fighters who are level on both sides of the qualifying line, if any are."""
    rows = [row for row in table if row.fighter not in withdrawn]
    if len(rows) <= places or rows[places - 1].tier != rows[places].tier:
        return ()
    return tuple(row.fighter for row in rows if row.tier == rows[places].tier)


def _split(group: list[Row], scores: Mapping[str, float], code: str) -> Groups:
    ordered = sorted(group, key=lambda row: -scores[row.fighter])
    parts = [list(part) for _, part in groupby(ordered, key=lambda row: scores[row.fighter])]
    if code and len(parts) > 1:
        for row in group:
            row.placed_by, row.score = code, scores[row.fighter]
    return parts


def _break_ties(groups: Groups, code: str, tallies: Mapping[str, Tally]) -> Groups:
    tiebreak = TIEBREAKS[code]
    parts = []
    for group in groups:
        level = {row.fighter for row in group}
        # Rounding keeps the error of a float's sum from breaking a tie.
        scores = {row.fighter: round(tiebreak.score(row.tally, level, tallies), 6) for row in group}
        parts += _split(group, scores, code)
    return parts


def _follow_ruling(group: list[Row], order: Sequence[str]) -> Groups:
    """Split a tie by a ruling, with those whom it names first.

    A ruling about a tie with someone else does not apply.
    """
    named = sum(row.fighter in order for row in group)
    if named < min(2, len(order)):
        return [group]
    scores = {row.fighter: len(order) - order.index(row.fighter) if row.fighter in order else 0 for row in group}
    return _split(group, scores, BY_RULING)
