"""Finds the table in a CSV file and tells what it holds, as a pure function of the bytes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from fightcard.core import limits
from fightcard.core.faults import Faults
from fightcard.core.remedies import Way
from fightcard.core.text import listing, shown
from fightcard.league.sheets.grid import MOST_TITLE_ROWS, Sheet, SheetRow
from fightcard.league.sheets.headers import NAMED, POLL_COLUMNS, claims, own_fields, settle_name, signup_columns, words
from fightcard.league.sheets.rows import Counts, Signup, read_counts, read_signups
from fightcard.league.toml_text import Unreadable
from fightcard.rulebook.contract import Rulebook

_POLL_KEYS = ("match", "matchday", "fighter1", "votes1", "fighter2", "votes2", "source")
# These are a form tool's own columns. Beside them, `Name` and `ID` may be the respondent's.
_RESPONDENT = re.compile(r"completion time|respondent|submission id|response ?id", re.IGNORECASE)
_BOOKKEEPING = re.compile(r"time|date|submitted|mail|^id$|note|comment", re.IGNORECASE)
_HOLDS_NO_NAME = re.compile(r"paid|team|country|phone|discord", re.IGNORECASE)


class _Header(NamedTuple):
    separator: str
    row: SheetRow
    claims: dict[str, dict[int, int]]
    is_poll: bool

    @property
    def columns(self) -> dict[str, int]:
        return {key: max(by, key=by.__getitem__) for key, by in self.claims.items() if any(by.values())}


def column_keys(game: Rulebook) -> list[str]:
    """Return the keys that a host can give to a column whose heading does not say what it holds."""
    signups = (
        column.key.format(number) for number in (1, 2) for column in signup_columns(game) if column.key != "team"
    )
    return [*dict.fromkeys(["name", *signups]), *(_POLL_KEYS if game.crowd else ())]


def read_sheet(
    path: str, data: bytes, game: Rulebook, named: Mapping[str, str] | None = None, encoding: str | None = None
) -> tuple[Sheet, list[Signup], list[Counts]]:
    """Return the sheet and its valid rows, which are sign-ups or counts.

    The sheet holds the other rows' faults. Raises Faults.
    """
    try:
        sheet = Sheet.read(path, data, encoding)
        headers = _headers(sheet, game, named or {})
        header = max(headers, key=lambda one: (len(one.columns), one.is_poll, len(one.row.cells)), default=None)
        if header is None:
            cause = "this file has no row of headings" if any(sheet.lines) else "this file is empty"
            keys = ", ".join(key for key in column_keys(game) if not key.endswith("_image"))
            first = next((row.cells[0] for row in sheet.split(sheet.separators[0]) if row.cells), None)
            ways = (_holding("name", first),) if first else ()
            raise Unreadable(0, cause, f"put headings above the rows, such as: {keys}", ways)
        sheet.headings, sheet.columns = header.row, header.columns
        _take_rows(sheet, header)
        _check_headings(sheet, header, game, named or {})
    except Unreadable as error:
        raise Faults([error.fault(path)]) from None
    for key in {"rating", "seed"} - {*own_fields(game.entry_model), *(named or ())}:
        # A column of ranks such as "Gold 2" is some other kind of rating, and one stray cell is a slip.
        cells = [cell for row in sheet.rows if (cell := sheet.cell(row, key))]
        if cells and not any(cell[0].isdigit() for cell in cells):
            del sheet.columns[key]
    sheet.note_unread()
    return (sheet, [], read_counts(sheet)) if header.is_poll else (sheet, read_signups(sheet, game.entry_model), [])


def _headers(sheet: Sheet, game: Rulebook, named: Mapping[str, str]) -> Iterator[_Header]:
    """Yield each way to take one of the first rows for the headings."""
    for_polls = {key: heading for key, heading in named.items() if key in _POLL_KEYS}
    for_signups = {key: heading for key, heading in named.items() if key not in _POLL_KEYS}
    columns = signup_columns(game)
    for separator in sheet.separators:
        with suppress(Unreadable):
            for row in islice(sheet.split(separator), MOST_TITLE_ROWS):
                exported = {"id": "fighter", "name": "name"} if {"rank", "fighter", "name"} <= set(row.cells) else {}
                if found := settle_name(claims(row.cells, columns, exported | for_signups)):
                    yield _Header(separator, row, found, is_poll=False)
                poll = _Header(separator, row, claims(row.cells, POLL_COLUMNS, for_polls), is_poll=True)
                if len(poll.columns) > 1 and poll.columns.keys() & {"votes1", "match"}:
                    yield poll


def _holding(key: str, heading: str) -> Way:
    return Way.again(f"if {shown(heading)} holds `{key}`", column=f"{key}={heading}")


def _take_rows(sheet: Sheet, header: _Header) -> None:
    headings, most = header.row, 2 * (limits.MATCHES if header.is_poll else limits.FIGHTERS)
    rows = list(islice((row for row in sheet.split(header.separator) if row.cells != headings.cells), 2 * most))
    # A survey tool has a second row of headings.
    sheet.rows = [row for row in rows if row.line > headings.line and "Open-Ended Response" not in row.cells]
    for row in (row for row in rows if row.line < headings.line):
        sheet.note_title(row)
        if _could_be_data(sheet, row, header):
            message = f"line {headings.line} looks like the headings, but this row above it looks like data"
            raise Unreadable(row.line, message, "put a row of headings, such as `name`, at the very top")
    if len(sheet.rows) > most:
        raise Unreadable(0, f"this has more than {most:,} rows, the most allowed", "see that it is the right file")
    sheet.drop_total()


def _could_be_data(sheet: Sheet, row: SheetRow, header: _Header) -> bool:
    """Tell whether a row above the headings could be data.

    A title fills fewer columns than a row must, or is set off from headings that cannot be a fighter's name.
    """
    is_named = any(NAMED in by.values() for by in header.claims.values())
    is_sure = is_named or len(sheet.columns) > 1 or "name" in words(sheet.cell(header.row, "name"))
    is_set_off = any(not line.strip(",;|\t ") for line in sheet.lines[row.line : sheet.headings.line - 1])
    if not is_sure or is_set_off or row.cells[0].startswith("#") or row.cells[0].endswith(":"):
        return not is_sure
    # Over a column of numbers, a word is a heading of several columns.
    numeric = (key for key in sheet.columns if sheet.rows and sheet.cell(sheet.rows[0], key).isdigit())
    is_filled = sum(bool(sheet.cell(row, key)) for key in sheet.columns) >= min(2, sum(map(bool, sheet.headings.cells)))
    return is_filled and all(re.search(r"\d", sheet.cell(row, key)) for key in numeric)


def _is_respondents(sheet: Sheet, key: str) -> bool:
    """Tell whether a bare `Name` or `ID` may be a form tool's, while a question that was not read asks for the
    fighter's.
    """
    unread = [heading for heading in sheet.unread if not _HOLDS_NO_NAME.fullmatch(heading)]
    questions = [heading for heading in unread if not _BOOKKEEPING.search(heading)]
    is_form = len(questions) < len(unread) or any(re.search(r"(?i)\?|fighter", one) for one in questions)
    return key in ("name", "id") and (any(map(_RESPONDENT.search, unread)) or (is_form and bool(questions)))


def _check_headings(sheet: Sheet, header: _Header, game: Rulebook, named: Mapping[str, str]) -> None:
    (line, cells), found = header.row, dict(header.claims)
    if header.is_poll and not game.crowd:
        raise Unreadable(line, f"these are poll counts, and {game.title} has no polls", "name another tournament")
    # Forms number their responses in a column called ID.
    if {*found.get("id", {}).values()} == {1} and all(sheet.cell(row, "id").isdigit() for row in sheet.rows):
        del found["id"], sheet.columns["id"]
    if not header.is_poll:
        needed = [field.alias or key for key, field in game.entry_model.model_fields.items() if field.is_required()]
        # A pair with no name of its own is called after its members.
        if sheet.columns.keys() & {"members", "member2_name"} and "members" in game.entry_model.common_keys():
            needed.remove("name")
    elif sheet.columns.keys() & {"fighter2", "votes2"}:
        needed = ["fighter1", "votes1", "fighter2", "votes2"]
    else:
        needed = ["match", "fighter1", "votes1"]
    for key in dict.fromkeys([*needed, *found, *named]):
        by = found.get(key, {})
        strength = max(by.values(), default=0)
        rivals = [cells[index] for index in by if by[index] == strength]
        if key in named and not rivals and (named[key] != "-" or key in needed):
            sheet.fault(line, f"no column is headed {shown(named[key])}", f"give the heading of `{key}`, whole")
        elif key in needed and not rivals:
            sheet.fault(
                line,
                f"no column is known to hold `{key.removesuffix('1')}`",
                "head one so",
                tuple(
                    _holding(key, cell)
                    for index, cell in enumerate(cells[:5])
                    if cell and index not in sheet.columns.values()
                ),
            )
        elif rivals[1:] or (rivals and (not strength or (strength == 1 and _is_respondents(sheet, key)))):
            ways = [_holding(key, rival) for rival in rivals[:5]]
            ways += [Way.again("if no column holds it", column=f"{key}=-")] * (key not in needed)
            message = f"`{key}` could be {listing(map(shown, rivals[:5]), 'or')}, but that is not plain"
            sheet.fault(line, message, "say which column holds it, or change the headings", tuple(ways))
    if not (sheet.faults or sheet.rows):
        sheet.fault(line, "there are no rows under these headings", "see that it is the right file")
    if sheet.faults:
        raise Faults(sheet.faults)
