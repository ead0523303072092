"""The rows of a sheet of poll counts: a row for each fighter, or a row for each match."""

from __future__ import annotations

from typing import NamedTuple

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.fields import parse_url
from fightcard.core.ids import MatchId
from fightcard.league.sheets import cells
from fightcard.league.sheets.grid import Row
from fightcard.league.sheets.sheet import Sheet


class Counts(NamedTuple):
    """One row. `votes` has each fighter as the sheet names them. With two, `match` may be left to be worked out."""

    line: int
    match: MatchId | None
    votes: tuple[tuple[str, int], ...]
    source: str | None


def read_counts(sheet: Sheet) -> list[Counts]:
    sides = (1, 2) if "fighter2" in sheet.columns and "votes2" in sheet.columns else (1,)
    counts = []
    above: Row | None = None
    for row in sheet.rows:
        faults_before = len(sheet.faults)
        match, votes, source = None, [], None
        with sheet.at(row.line):
            # A cell that is merged down a match's two rows is saved in the first alone.
            named_in = above if above and len(sides) == 1 and not sheet.cell(row, "match") else row
            match = _match(sheet, named_in, is_needed=len(sides) == 1)
        above = row if sheet.cell(row, "match") else None
        for side in sides:
            with sheet.at(row.line):
                votes.append(_side(sheet, row, side))
        with sheet.at(row.line):
            source = None if cells.is_blank(address := sheet.cell(row, "source")) else parse_url(address)
        if len(sheet.faults) == faults_before:
            counts.append(Counts(row.line, match, tuple(votes), source))
    return counts


def _match(sheet: Sheet, row: Row, is_needed: bool) -> MatchId | None:
    match, matchday = sheet.cell(row, "match"), sheet.cell(row, "matchday")
    if matchday and match.isdigit():
        return cells.parse_match(f"day{matchday}-bout{match}")
    if not match and is_needed:
        raise Problem("this row names no match", "fill in its id, such as day1-bout2")
    return cells.parse_match(match) if match else None


def _side(sheet: Sheet, row: Row, side: int) -> tuple[str, int]:
    fighter, votes = sheet.cell(row, f"fighter{side}"), sheet.cell(row, f"votes{side}")
    if not fighter:
        raise Problem("a fighter is missing from this row", "fill in the name or the id, or delete the row")
    if not votes:
        raise Problem("a count of votes is missing from this row", "fill it in, with 0 for none")
    return fighter, cells.parse_count(votes, limits.VOTES)
