"""The shape of a tournament: which bouts there are, and which deadline each takes."""

from __future__ import annotations

from dataclasses import dataclass

from fightcard.core.ids import MatchId
from fightcard.formats.knockout import bracket_order
from fightcard.formats.round_robin import Pair, berger_table


@dataclass(frozen=True)
class Layout:
    # The round-robin's bouts, as places in the draw.
    table: dict[MatchId, Pair]
    # How many enter the bracket, and its first matchday. With no bracket, 0 and the matchday after the last.
    qualifiers: int
    bracket_start: int
    # Every bout in order, with the index of its deadline.
    sessions: dict[MatchId, int]

    @property
    def deadlines_needed(self) -> int:
        return max(self.sessions.values()) + 1

    @property
    def last_matchday(self) -> int:
        return next(reversed(self.sessions)).matchday


def count_matches(field: int, round_robin: bool, qualifiers: int) -> int:
    return (field * (field - 1) // 2 if round_robin else 0) + max(qualifiers - 1, 0)


def lay_out(field: int, round_robin: bool, qualifiers: int, bouts_per_session: int | None) -> Layout:
    days = berger_table(field) if round_robin else []
    table = {MatchId(day, bout): pair for day, pairs in enumerate(days, 1) for bout, pair in enumerate(pairs, 1)}
    needs_a_place = [[True] * len(pairs) for pairs in days] + (_bracket_days(qualifiers) if qualifiers else [])
    return Layout(table, qualifiers, len(days) + 1, _sessions(needs_a_place, bouts_per_session))


def _bracket_days(qualifiers: int) -> list[list[bool]]:
    days = [[lower <= qualifiers for lower in bracket_order(qualifiers)[1::2]]]
    while len(days[-1]) > 1:
        days.append([True] * (len(days[-1]) // 2))
    return days


def _sessions(needs_a_place: list[list[bool]], bouts_per_session: int | None) -> dict[MatchId, int]:
    """A bye takes no place in a session, and carries its matchday's first deadline."""
    sessions = {}
    first = 0
    for matchday, bouts in enumerate(needs_a_place, 1):
        size = bouts_per_session or len(bouts)
        placed = 0
        for bout, is_fought in enumerate(bouts, 1):
            sessions[MatchId(matchday, bout)] = first + (placed // size if is_fought else 0)
            placed += is_fought
        first += -(-placed // size)
    return sessions
