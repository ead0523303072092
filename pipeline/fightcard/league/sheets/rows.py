"""The rows of a sheet as values: sign-ups, or poll counts with a row for each fighter or for each match."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from fightcard.core import limits
from fightcard.core.faults import Problem, Problems
from fightcard.core.fields import parse_url, parse_whole
from fightcard.core.ids import MatchId, parse_id
from fightcard.core.text import folded, normalised, plural, shown
from fightcard.league.sheets.grid import Sheet, SheetRow
from fightcard.league.sheets.headers import listed_fields, own_fields
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.members import member_table, split_members

_NOTHING = ("", "-", "–", "—", "n/a", "#n/a", "na", "tbd", "tba", "none", "null", "no")
_YES = ("yes", "y", "true", "1", "x", "✓", "✔")
_NO = ("n", "false", "0", *_NOTHING)
_NO_LOGIN_YET = re.compile(
    r"n\W?a\.?|t\.?b\.?[acd]\.?|nil|nan|nope|n|false|0|unknown|pending|later|todo|(not?|none) .*|\W*"
    r"|soon|dunno|idk|nothing"
)
# This matches text that is a placeholder in a list of names, heads a part of it, or counts it.
_NO_FIGHTER = re.compile(
    r"#?n/a|#\w+[!?]|tb[acd]|bye|.*:|reserves|wait(ing)? ?list|\d+ (players|fighters)", re.IGNORECASE
)
# These match a number and a name in one cell: "36: Infernal Uppercut" or "Infernal Uppercut (36)".
_BOTH = (r"(?P<number>[0-9]{1,3}) ?[-–:.,)=]? (?P<name>.+)", r"(?P<name>.+?) ?[(:=–-] ?(?P<number>[0-9]{1,3})\)?")


class Signup(NamedTuple):
    """One row of sign-ups.

    `id` is empty unless the sheet gives one, and `entry.model_fields_set` has the keys that it gives.
    """

    line: int
    id: str
    entry: Entry
    seed: int | None


def read_signups(sheet: Sheet, model: type[Entry]) -> list[Signup]:
    signups = []
    for row in sheet.whole_rows():
        with sheet.at(row.line):
            fighter = parse_id(given) if (given := sheet.cell(row, "id")) else ""
            table = _table(sheet, row, model)
            if not fighter and _NO_FIGHTER.fullmatch(name := table["name"]):
                remedy = "delete the row; if it is a fighter, give its id in a column headed `id`"
                raise Problem(f"{shown(name)} does not look like a fighter", remedy)
            cell = "" if "seed" in own_fields(model) else sheet.cell(row, "seed")
            seed = None if _is_blank(cell) else parse_count(cell, limits.LIST_LENGTH)
            signups.append(Signup(row.line, fighter, _entry(model, table), seed))
    return signups


def _table(sheet: Sheet, row: SheetRow, model: type[Entry]) -> dict[str, Any]:
    table: dict[str, Any] = {"name": _whole_name(sheet, row)}
    # A host's own game may have a key that is spelled as one of these, and then the column is the game's.
    own = own_fields(model)
    if "members" not in own and (members := list(_members(sheet, row))):
        table |= {"members": members, "name": table["name"] or " & ".join(member["name"] for member in members)}
    if "rating" not in own and (rating := parse_rating(sheet.cell(row, "rating"))):
        table["rating"] = rating
    if not _is_blank(club := sheet.cell(row, "club")):
        table["club"] = club
    if login := _plain_login(sheet.cell(row, "github")):
        table["github"] = login
    if not _is_blank(handle := sheet.cell(row, "handle")):
        table["handle"] = handle
    if "public_domain" in sheet.columns:
        table["public_domain"] = parse_yes(sheet.cell(row, "public_domain"))
    table |= {key: plain_number(sheet.cell(row, key)) for key in own if key in sheet.columns}
    for item, (key, parts) in listed_fields(model).items():
        if prefixes := sorted({column.partition("_")[0] for column in sheet.columns if column.startswith(item)}):
            table[key] = list(_items(sheet, row, prefixes, parts))
    return table


def _whole_name(sheet: Sheet, row: SheetRow) -> str:
    """Join the parts of a name, unless the column of names holds them already."""
    first, name, last = (sheet.cell(row, key) for key in ("first_name", "name", "surname"))
    is_whole = " " in name and f" {folded(first or last)} " in f" {folded(name).replace(',', '')} "
    return name if is_whole else " ".join(filter(None, (first, name, last)))


def _members(sheet: Sheet, row: SheetRow) -> Iterator[dict[str, str]]:
    yield from split_members(sheet.cell(row, "members"))
    for key in sheet.columns:
        if re.fullmatch("member[0-9]+_name", key) and not _is_blank(name := sheet.cell(row, key)):
            login = _plain_login(sheet.cell(row, key.replace("_name", "_github")))
            yield member_table(name) | ({"github": login} if login else {})


def parse_rating(cell: str) -> int | None:
    """Return a rating, or None for one who is unrated. Raise Problem for anything else."""
    if _is_blank(cell) or cell.lower().rstrip(".") in ("unrated", "unr", "ur", "ug", "nr"):
        return None
    return parse_count(cell, limits.SCORE) or None


def _items(sheet: Sheet, row: SheetRow, prefixes: Sequence[str], parts: Sequence[str]) -> Iterator[dict[str, str]]:
    for prefix in prefixes:
        item = {part: sheet.cell(row, f"{prefix}_{part}") for part in parts}
        if all(map(_is_blank, item.values())):
            continue
        if f"{prefix}_number" not in sheet.columns:
            both = (re.fullmatch(pattern, item["name"][:200]) for pattern in _BOTH)
            item |= next((found.groupdict() for found in both if found), {})
        item["number"] = plain_number(item["number"])
        yield {part: value for part, value in item.items() if value or part in ("name", "number")}


def _entry(model: type[Entry], table: dict[str, Any]) -> Entry:
    try:
        return model.parse(table)
    except Problems as error:
        raise Problems(_in_sheet_terms(problem, table) for problem in error.problems) from None


def _in_sheet_terms(problem: Problem, table: Any) -> Problem:
    column = " ".join(str(step + 1) if isinstance(step, int) else step.removesuffix("s") for step in problem.at)
    for step in problem.at:
        table = table[step]
    if table == "":
        return Problem(f"this row has no {column}", "fill it in, or delete the row")
    return Problem(f"{column}: {problem.message}", problem.remedy)


class Counts(NamedTuple):
    """One row of poll counts.

    `votes` has each fighter as the sheet names them. With two, `match` may be left to be worked out.
    """

    line: int
    match: MatchId | None
    votes: tuple[tuple[str, int], ...]
    source: str | None


def read_counts(sheet: Sheet) -> list[Counts]:
    sides = (1, 2) if "fighter2" in sheet.columns and "votes2" in sheet.columns else (1,)
    counts = []
    above: SheetRow | None = None
    for row in sheet.whole_rows():
        if len(sides) == 2 and not (sheet.cell(row, "votes1") or sheet.cell(row, "votes2")):
            continue  # a bye, or a match that is yet to be polled
        # A cell that is merged down a match's two rows is saved in the first alone.
        named_in = above if above and len(sides) == 1 and not sheet.cell(row, "match") else row
        above = row if sheet.cell(row, "match") else None
        with sheet.at(row.line):
            match, votes = _match(sheet, named_in, len(sides) == 1), tuple(_side(sheet, row, side) for side in sides)
            source = None if _is_blank(address := sheet.cell(row, "source")) else parse_url(address)
            counts.append(Counts(row.line, match, votes, source))
    if left_out := len(sheet.rows) - len(counts) - len(sheet.faults):
        sheet.notes.append(f"Left out, with no votes for either side: {plural(left_out, 'row')}.")
    return counts


def _match(sheet: Sheet, row: SheetRow, is_needed: bool) -> MatchId | None:
    match, matchday = sheet.cell(row, "match"), sheet.cell(row, "matchday")
    if matchday and match.isdigit():
        return _parse_match(f"day{matchday}-bout{match}")
    if not match and is_needed:
        raise Problem("this row names no match", "fill in its id, such as day1-bout2")
    return _parse_match(match) if match else None


def _side(sheet: Sheet, row: SheetRow, side: int) -> tuple[str, int]:
    fighter, votes = sheet.cell(row, f"fighter{side}"), sheet.cell(row, f"votes{side}")
    if not fighter:
        raise Problem("a fighter is missing from this row", "fill in the name or the id, or delete the row")
    if not votes:
        raise Problem("a count of votes is missing from this row", "fill it in, with 0 for none")
    return fighter, parse_count(votes, limits.VOTES)


def _is_blank(cell: str) -> bool:
    """Tell whether a cell means nothing, as when people write "none" where they could have left it empty."""
    return cell.lower() in _NOTHING


def plain_number(cell: str) -> str:
    """Normalise a number: drop what keeps a leading zero in a spreadsheet, expand an exponent, and read a decimal
    comma.
    """
    number = normalised("NFKC", cell).strip().removeprefix("=").strip("\"'")
    if re.fullmatch(r"[0-9]([.,][0-9]{1,15})?[eE]\+?0?[0-9]", number):
        return f"{Decimal(number.replace(',', '.')).normalize():f}"
    return re.sub(r"(?<=[0-9]),(?=0{1,2}$)", ".", number)


def parse_count(cell: str, most: int) -> int:
    """Read a count of votes from a cell, or raise Problem."""
    number = re.sub(r" ?votes?$", "", plain_number(cell), flags=re.IGNORECASE)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,]000", number):
        raise Problem(f"{shown(cell)} could be {number[:-4]} or {number[:-4]}000", "write it with digits alone")
    if grouped := re.fullmatch(r"([1-9][0-9]{0,2}(?:[., '’][0-9]{3})+)(\.00?)?", number):
        number = re.sub("[^0-9]", "", grouped[1])
    return parse_whole(number, 0, most)


def parse_yes(cell: str) -> bool:
    """Read yes or no from a cell, or raise Problem."""
    word = cell.lower()
    if word not in (*_YES, *_NO):
        raise Problem(f"{shown(cell)} is neither yes nor no", "write yes or no, or leave it empty")
    return word in _YES


def _plain_login(cell: str) -> str | None:
    """Read a GitHub login, or return None for what people write when they have none. Raises Problem."""
    if _is_blank(cell) or _NO_LOGIN_YET.fullmatch(cell.lower()):
        return None
    if cell.lower() in (*_YES, "yeah", "yep", "maybe", "same", "ok", "sure", "ja", "nein", "oui", "non", "si"):
        raise Problem(f"{shown(cell)} is an answer, and no GitHub login", f"write the login; if it is one, `@{cell}`")
    return re.sub(r"^(https?://)?(www\.)?github\.com/([^/]+)/?$", r"\3", cell, flags=re.IGNORECASE)


def _parse_match(cell: str) -> MatchId:
    """Read a match's id, or words such as "Day 1, bout 2". Raises Problem."""
    found = re.fullmatch(r"(?:match)?day\W*(\d+)[\W_]*bout\W*(\d+)(?:[\W_]*(rematch)\W*(\d+))?", cell.lower())
    if not found:
        return MatchId.parse(cell)
    return MatchId.parse(f"day{found[1]}-bout{found[2]}" + (f"-rematch{found[4]}" if found[3] else ""))
