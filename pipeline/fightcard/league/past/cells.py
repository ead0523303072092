"""What people write in a sheet's cell for a result."""

from __future__ import annotations

import re
from typing import NamedTuple

from fightcard.core.faults import Problem
from fightcard.core.outcome import Number
from fightcard.core.scores import games_won, parse_games, parse_scoreline
from fightcard.core.text import shown

BYE = re.compile(r"\W*(bye|spielfrei|exempt)\W*", re.IGNORECASE)
DRAW = re.compile(r"d|draw|drawn|drew|tie|tied|=|½|remis", re.IGNORECASE)
FORFEIT = re.compile(r"(?<![^\W\d])\(?(forfeit(ed)?|walkover|w/?o|w\.o\.|ff?|def(ault)?\.?)\)?(?!\w)", re.IGNORECASE)
_FIRST_SIDES = {"w": 0, "win": 0, "won": 0, "l": 1, "loss": 1, "lost": 1, "lose": 1}
_FORFEIT_SIGNS = re.compile(r"([-+]) ?[-:/]? ?([-+])")
# A spreadsheet turns 3-1 into a date, and it cannot be told whether that was 3-1 or 1-3.
_MANGLED = re.compile(r"[0-9]{1,2}[-. ]+[^\W\d]{3,}.*|[^\W\d]{3}-[0-9]{1,2}|[0-9]+([-/.])[0-9]+\1[0-9]+.*|[34][0-9]{4}")


class Told(NamedTuple):
    """What one cell says. `winner` is a side, from 0."""

    score: tuple[Number, ...] = ()
    winner: int | None = None
    is_draw: bool = False
    is_forfeit: bool = False


def read_result(cell: str) -> Told:
    """Read a result of two sides, as the first of them would say it, or raise Problem."""
    signs = _FORFEIT_SIGNS.fullmatch(cell.replace("–", "-").replace("−", "-"))
    if signs and signs.groups() != ("+", "+"):
        return Told(winner=signs.groups().index("+") if "+" in signs.groups() else None, is_forfeit=True)
    text, marks = FORFEIT.subn("", cell)
    text, is_forfeit = text.strip(" ,;"), bool(marks)
    if not text or text.lower() in _FIRST_SIDES:
        return Told(winner=_FIRST_SIDES.get(text.lower()), is_forfeit=is_forfeit)
    if DRAW.fullmatch(text):
        return Told(is_draw=True)
    if _MANGLED.fullmatch(text):
        remedy = "a spreadsheet has made a date of it. Make that column plain text, and type its scores again"
        raise Problem(f"{shown(cell)} is not a score", remedy)
    has_games = len(re.findall(r"[0-9] ?[-–:] ?[0-9]", text)) > 1
    return Told(games_won(parse_games(text)) if has_games else parse_scoreline(text), is_forfeit=is_forfeit)
