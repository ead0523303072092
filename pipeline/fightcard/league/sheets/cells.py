"""The values in a sheet's cells, as spreadsheets write them and people type them."""

from __future__ import annotations

import re
from decimal import Decimal

from fightcard.core.faults import Problem
from fightcard.core.fields import parse_whole, shown
from fightcard.core.ids import MatchId, slug
from fightcard.core.text import normalised

_NOTHING = ("", "-", "–", "—", "n/a", "#n/a", "none", "null", "no")
_YES = ("yes", "y", "true", "1", "x", "✓", "✔")
_NO = ("n", "false", "0", *_NOTHING)
# Latin letters that Unicode does not take apart into a letter and a mark.
_LETTERS = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i", "–": "-"}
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


def plain_login(cell: str) -> str:
    return re.sub(r"^(https?://)?(www\.)?github\.com/([^/]+)/?$", r"\3", cell, flags=re.IGNORECASE)


def parse_match(cell: str) -> MatchId:
    """Also "Day 1, bout 2". Raises Problem."""
    found = re.fullmatch(r"(?:match)?day\W*(\d+)[\W_]*bout\W*(\d+)(?:[\W_]*(rematch)\W*(\d+))?", cell.lower())
    if not found:
        return MatchId.parse(cell)
    return MatchId.parse(f"day{found[1]}-bout{found[2]}" + (f"-rematch{found[4]}" if found[3] else ""))


def id_from(name: str) -> str:
    """Empty where too little of the name is in Latin letters for the id to be known by."""
    plain = name.lower().translate(_LETTERS)
    made = slug(plain)
    letters = [character for character in normalised("NFKD", plain) if character.isalpha()]
    return made if 2 * sum(map(str.isascii, letters)) >= len(letters) else ""
