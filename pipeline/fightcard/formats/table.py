"""A table, and why each fighter stands where they do."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from fightcard.core.measure import DAMAGE, SCORE
from fightcard.core.outcome import Number, Outcome, exact
from fightcard.formats.scorecard import Kind
from fightcard.formats.tiebreaks import TIEBREAKS, Counting, Field, Meeting, Tally, in_own_words, tiebreak_value

# These order a table, but never settle a tie across the qualifying line.
_LAST_RESORTS = ("damage-difference", "damage-dealt")
BY_RULING = "ruling"
BY_DRAW = "draw"
BY_DEAD_HEAT = "dead-heat"
BY_WITHDRAWAL = "withdrawal"

# A bye has None for one of its fighters.
Counted = tuple[tuple[str | None, ...], Outcome]


@dataclass(slots=True)
class Row:
    fighter: str
    tally: Tally
    rank: int = 0
    # Rows with the same number are still level after the listed tie-breaks and the host's rulings.
    tier: int = 0
    # For a fighter level on points with another, this is the tie-break that placed them, or one of the BY_ names.
    placed_by: str = ""
    score: float = 0
    # This holds the value of each listed tie-break.
    tiebreaks: dict[str, Number] = field(default_factory=dict)

    @property
    def why(self) -> str:
        if self.placed_by == BY_DEAD_HEAT:
            return "level on points and on every tie-break"
        if self.placed_by == BY_WITHDRAWAL:
            return "withdrew, and so is placed below those who finished"
        return f"level on points; placed by {self.decider()}" if self.placed_by else ""

    def decider(self, minus: str = "-") -> str:
        """Name what placed this row among those that are level with it on points."""
        if tiebreak := TIEBREAKS.get(self.placed_by):
            return f"{tiebreak.title} ({tiebreak.shown(self.score, minus)})"
        return "the host's ruling" if self.placed_by == BY_RULING else "the order of the draw"


Groups = list[list[Row]]


def rank(
    entrants: Sequence[str],
    meetings: Iterable[Counted],
    tiebreaks: Sequence[str] = (),
    ruled_orders: Sequence[Sequence[str]] = (),
    counting: Counting | None = None,
) -> list[Row]:
    """Return the table. `entrants` are in draw order, and `ruled_orders` in the order in which they were ruled."""
    counting, measure = counting or Counting(), DAMAGE
    tallies = {fighter: Tally(card=counting.cards.get(fighter, ())) for fighter in entrants}
    for fighters, outcome in meetings:
        measure = SCORE if outcome.has_score else measure
        for side, fighter in enumerate(fighters):
            if fighter:
                tallies[fighter].meet(Meeting(fighters, outcome, side))
    for tally in tallies.values():
        _add_unplayed(tally, counting)

    rows, field = [Row(fighter, tally) for fighter, tally in tallies.items()], Field(tallies, counting)
    groups = _split(rows, {fighter: tally.points for fighter, tally in tallies.items()}, "")
    for code in tiebreaks:
        groups, values = _break_ties(groups, in_own_words(code, measure), field)
        for row in rows:
            row.tiebreaks[code] = values[row.fighter]
    for order in reversed(ruled_orders):
        groups = [part for group in groups for part in _follow_ruling(group, order)]
    for tier, group in enumerate(groups):
        for row in group:
            row.tier = tier
    for code in () if counting.shares_places else _LAST_RESORTS:
        groups, _ = _break_ties(groups, in_own_words(code, measure), field)

    # Until somebody has played, the table is just the order of the draw.
    shares = counting.shares_places and any(not meeting.is_bye for row in rows for meeting in row.tally.meetings)
    for row in (row for group in groups if len(group) > 1 for row in group):
        row.placed_by, row.score = BY_DEAD_HEAT if shares else BY_DRAW, 0
    return _numbered([row for group in groups for row in group])


def with_leavers_last(table: Sequence[Row], leavers: Collection[str]) -> list[Row]:
    """Move those who withdrew to the foot of a finished table, where its final placings have them."""
    stayed = [row for row in table if row.fighter not in leavers]
    left = [row for row in table if row.fighter in leavers]
    for row in left:
        if stayed and row.rank <= stayed[-1].rank:
            row.placed_by = BY_WITHDRAWAL
    return _numbered(stayed + left)


def in_order_of(
    table: Sequence[Row], key: Callable[[Row], tuple[int, ...]], places: Mapping[str, int], keeps_reasons: bool
) -> list[Row]:
    """Order a table by something other than points, which then part only those who are level on `key`.

    `places` are given, and stand as they are. A tie-break's reason is kept only where points still decide.
    """
    rows: list[Row] = []
    for _, level in groupby(sorted(table, key=key), key):
        ahead = len(rows)
        for row in _numbered(list(level)):
            row.rank = places.get(row.fighter, ahead + row.rank)
            rows.append(row)
    for row in () if keeps_reasons else rows:
        row.placed_by = ""
    return rows


def _numbered(table: list[Row]) -> list[Row]:
    for index, row in enumerate(table):
        above = table[index - 1]
        is_shared = index and row.placed_by == above.placed_by == BY_DEAD_HEAT and row.tier == above.tier
        row.rank = above.rank if is_shared else index + 1
    return table


def _add_unplayed(tally: Tally, counting: Counting) -> None:
    """Add what no outcome holds: the points of a bye that the host gave, and the score of a forfeit by both sides."""
    tally.points = exact(tally.points + sum(one.points for one in tally.card if one.kind is Kind.ABSENT))
    if forfeit_score := counting.scale.forfeit_score:
        lost = forfeit_score * sum(1 not in meeting.outcome.places for meeting in tally.meetings)
        if counting.scale.is_lowest_best:
            tally.score_for = exact(tally.score_for + lost)
        else:
            tally.score_against = exact(tally.score_against + lost)


def tie_across_line(table: Sequence[Row], places: int, withdrawn: Collection[str]) -> tuple[str, ...]:
    """Return the fighters who are level on both sides of the qualifying line, if any are."""
    rows = [row for row in table if row.fighter not in withdrawn]
    if len(rows) <= places or rows[places - 1].tier != rows[places].tier:
        return ()
    return tuple(row.fighter for row in rows if row.tier == rows[places].tier)


def _split(group: list[Row], scores: Mapping[str, float], code: str, is_lowest_best: bool = False) -> Groups:
    ordered = sorted(group, key=lambda row: scores[row.fighter], reverse=not is_lowest_best)
    parts = [list(part) for _, part in groupby(ordered, key=lambda row: scores[row.fighter])]
    if code and len(parts) > 1:
        for row in group:
            row.placed_by, row.score = code, scores[row.fighter]
    return parts


def _break_ties(groups: Groups, code: str, field: Field) -> tuple[Groups, dict[str, Number]]:
    """Split each group by one tie-break. Return the parts, and everyone's value."""
    tiebreak = TIEBREAKS[code]
    is_lowest_best = tiebreak.is_lowest_best or (tiebreak.follows_score and field.counting.scale.is_lowest_best)
    parts: Groups = []
    values: dict[str, Number] = {}
    for group in groups:
        level = dict.fromkeys(row.fighter for row in group)
        values |= {fighter: tiebreak_value(code, fighter, level, field) for fighter in level}
        parts += _split(group, values, code, is_lowest_best)
    return parts, values


def _follow_ruling(group: list[Row], order: Sequence[str]) -> Groups:
    """Split a tie by a ruling, with those whom it names first.

    A ruling about a tie with someone else does not apply.
    """
    named = sum(row.fighter in order for row in group)
    if named < min(2, len(order)):
        return [group]
    scores = {row.fighter: len(order) - order.index(row.fighter) if row.fighter in order else 0 for row in group}
    return _split(group, scores, BY_RULING)
