"""The values in a sheet's cells, as spreadsheets write them and people type them."""

from __future__ import annotations

import re
from decimal import Decimal

from fightcard.core.faults import Problem
from fightcard.core.fields import parse_whole, shown
from fightcard.core.ids import MatchId
from fightcard.core.text import normalised

_NOTHING = ("", "-", "–", "—", "n/a", "#n/a", "na", "tbd", "tba", "none", "null", "no")
_YES = ("yes", "y", "true", "1", "x", "✓", "✔")
_NO = ("n", "false", "0", *_NOTHING)
_NO_LOGIN_YET = re.compile(
    r"n\W?a\.?|t\.?b\.?[acd]\.?|nil|nan|nope|n|false|0|unknown|pending|later|todo|(not?|none) .*|\W*"
    r"|soon|dunno|idk|nothing"
)
# What holds a place in a list of names, heads a part of it, or counts it.
NO_FIGHTER = re.compile(
    r"#?n/a|#\w+[!?]|tb[acd]|bye|.*:|reserves|wait(ing)? ?list|\d+ (players|fighters)", re.IGNORECASE
)


def is_blank(cell: str) -> bool:
    """For a cell that may be left empty, which people fill in all the same."""
    return cell.lower() in _NOTHING


def plain_number(cell: str) -> str:
    """Without what keeps a leading zero in a spreadsheet, with no exponent, and with a point for a decimal comma."""
    number = normalised("NFKC", cell).strip().removeprefix("=").strip("\"'")
    if re.fullmatch(r"[0-9]([.,][0-9]{1,15})?[eE]\+?0?[0-9]", number):
        return f"{Decimal(number.replace(',', '.')).normalize():f}"
    return re.sub(r"(?<=[0-9]),(?=0{1,2}$)", ".", number)


def parse_count(cell: str, most: int) -> int:
    """Raises Problem."""
    number = re.sub(r" ?votes?$", "", plain_number(cell), flags=re.IGNORECASE)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,]000", number):
        raise Problem(f"{shown(cell)} could be {number[:-4]} or {number[:-4]}000", "write it with digits alone")
    if grouped := re.fullmatch(r"([1-9][0-9]{0,2}(?:[., '’][0-9]{3})+)(\.00?)?", number):
        number = re.sub("[^0-9]", "", grouped[1])
    return parse_whole(number, 0, most)


def parse_yes(cell: str) -> bool:
    """Raises Problem."""
    word = cell.lower()
    if word not in (*_YES, *_NO):
        raise Problem(f"{shown(cell)} is neither yes nor no", "write yes or no, or leave it empty")
    return word in _YES


def plain_login(cell: str) -> str | None:
    """None for what people write in place of one. Raises Problem."""
    if is_blank(cell) or _NO_LOGIN_YET.fullmatch(cell.lower()):
        return None
    if cell.lower() in (*_YES, "yeah", "yep", "maybe", "same", "ok", "sure", "ja", "nein", "oui", "non", "si"):
        raise Problem(f"{shown(cell)} is an answer, and no GitHub login", f"write the login; if it is one, `@{cell}`")
    return re.sub(r"^(https?://)?(www\.)?github\.com/([^/]+)/?$", r"\3", cell, flags=re.IGNORECASE)


def parse_match(cell: str) -> MatchId:
    """Also "Day 1, bout 2". Raises Problem."""
    found = re.fullmatch(r"(?:match)?day\W*(\d+)[\W_]*bout\W*(\d+)(?:[\W_]*(rematch)\W*(\d+))?", cell.lower())
    if not found:
        return MatchId.parse(cell)
    return MatchId.parse(f"day{found[1]}-bout{found[2]}" + (f"-rematch{found[4]}" if found[3] else ""))
