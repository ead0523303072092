"""Finding the table in a CSV file, and telling what it holds. A pure function of the bytes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults
from fightcard.core.text import listing, shorten
from fightcard.games.contract import Game
from fightcard.league.sheets import grid
from fightcard.league.sheets.counts import Counts, read_counts
from fightcard.league.sheets.grid import Row
from fightcard.league.sheets.headers import Columns, find_columns, listed_fields, own_fields, poll_reader, signup_reader
from fightcard.league.sheets.sheet import Sheet
from fightcard.league.sheets.signups import Signup, read_signups
from fightcard.league.toml_text import Unreadable

_MOST_TITLE_ROWS = 30
_MOST_POLL_ROWS = 2 * limits.MATCHES
_MOST_SIGNUP_ROWS = 2 * limits.FIGHTERS
_POLL_KEYS = ("match", "matchday", "fighter1", "votes1", "fighter2", "votes2", "source")
_TOTALS = ("total", "totals", "grand total", "sum")


class Contents(NamedTuple):
    """The sound rows, of one kind or the other. The faults of the rest are in `sheet`."""

    sheet: Sheet
    signups: list[Signup]
    counts: list[Counts]


class _Header(NamedTuple):
    separator: str
    row: Row
    columns: Columns
    is_poll: bool

    @property
    def likelihood(self) -> tuple[int, bool, int]:
        return len(self.columns.by_key), self.is_poll, sum(map(bool, self.row.cells))


def column_keys(game: Game) -> list[str]:
    """What a column can be named as, where its heading does not say."""
    lists = listed_fields(game.entry_model).items()
    parts = [f"{item}{number}_{part}" for item, (_, keys) in lists for number in (1, 2) for part in keys]
    signups = ["name", "id", "github", "public_domain", *own_fields(game.entry_model), *parts]
    return [*signups, *(_POLL_KEYS if game.takes_votes else ())]


def read_sheet(
    path: str, data: bytes, game: Game, named: Mapping[str, str] | None = None, encoding: str | None = None
) -> Contents:
    """`named` maps keys to headings. Raises Faults if there is no table to read."""
    try:
        text = grid.decode(data, encoding)
        header = max(_headers(text, game, named or {}), key=lambda header: header.likelihood, default=None)
        if header is None:
            raise Unreadable(
                0, "this file has no row of headings" if text.text.strip() else "this file is empty", _usage(game)
            )
        sheet = Sheet(path, text.text.split("\n"), header.row, header.columns.by_key)
        _check_headings(sheet, header, game, named or {})
        most = _MOST_POLL_ROWS if header.is_poll else _MOST_SIGNUP_ROWS
        _take_rows(sheet, grid.rows(text.text, header.separator), most)
    except Unreadable as error:
        raise Faults([Fault(path, error.message, error.remedy, error.line)]) from None

    contents = (
        Contents(sheet, [], read_counts(sheet))
        if header.is_poll
        else Contents(sheet, read_signups(sheet, game.entry_model), [])
    )
    if text.is_guessed:
        sheet.notes.append("It was read as Windows-1252. If names look wrong, save it as UTF-8, or give --encoding.")
    used = set(sheet.columns.values())
    if unread := [
        f"`{shorten(cell, 40)}`" for index, cell in enumerate(header.row.cells) if cell and index not in used
    ]:
        sheet.notes.append(f"Columns that were not read: {shorten(listing(unread), 600)}.")
    return contents


def _headers(text: grid.Text, game: Game, named: Mapping[str, str]) -> Iterator[_Header]:
    """Each way to take one of the first rows for the headings."""
    for_polls = {key: heading for key, heading in named.items() if key in _POLL_KEYS}
    for_signups = {key: heading for key, heading in named.items() if key not in _POLL_KEYS}
    reader = signup_reader(game.entry_model)
    for separator in text.separators:
        with suppress(Unreadable):
            for row in islice(grid.rows(text.text, separator), _MOST_TITLE_ROWS):
                if (columns := find_columns(row.cells, reader, for_signups)).by_key:
                    yield _Header(separator, row, columns, is_poll=False)
                columns = find_columns(row.cells, poll_reader, for_polls)
                if len(columns.by_key) > 1 and columns.by_key.keys() & {"votes1", "match"}:
                    yield _Header(separator, row, columns, is_poll=True)


def _usage(game: Game) -> str:
    signups = [key for key in column_keys(game) if key not in _POLL_KEYS and not key.endswith("_image")]
    polls = "\nand for poll counts: match, fighter, votes" if game.takes_votes else ""
    return f"put headings above the rows. For sign-ups: {', '.join(signups)}{polls}"


def _check_headings(sheet: Sheet, header: _Header, game: Game, named: Mapping[str, str]) -> None:
    line, cells = header.row
    if header.is_poll and not game.takes_votes:
        raise Unreadable(line, f"these are poll counts, and {game.title} has no polls", "name another tournament")
    if not header.is_poll:
        needed = [key for key, field in game.entry_model.model_fields.items() if field.is_required()]
    elif "fighter2" in sheet.columns or "votes2" in sheet.columns:
        needed = ["fighter1", "votes1", "fighter2", "votes2"]
    else:
        needed = ["match", "fighter1", "votes1"]
    for key in needed:
        if key not in sheet.columns and key not in named:
            remedy = f'head one `{key.removesuffix("1")}`, or say which it is: --column "{key}=Its heading"'
            sheet.fault(line, f"no column is known to hold `{key.removesuffix('1')}`", remedy)
    for key, heading in named.items():
        if heading.casefold().strip() not in (cell.casefold() for cell in cells):
            sheet.fault(
                line, f"no column is headed `{shorten(heading, 60)}`", f"give --column the heading of `{key}`, whole"
            )
    for key, indexes in header.columns.disputed.items():
        rivals = listing((f"`{shorten(cells[index], 40)}`" for index in indexes[:5]), "or")
        sheet.fault(
            line, f"`{key}` could be {rivals}", f'delete or rename the others, or add --column "{key}=Its heading"'
        )
    if sheet.faults:
        raise Faults(sheet.faults)


def _take_rows(sheet: Sheet, rows: Iterator[Row], most: int) -> None:
    headings = sheet.headings
    below = list(islice((row for row in rows if row.line > headings.line and row.cells != headings.cells), most + 1))
    if len(below) > most:
        raise Unreadable(0, f"this has more than {most:,} rows, the most allowed", "see that it is the right file")
    if below and next(filter(None, below[-1].cells)).lower().rstrip(":") in _TOTALS:
        sheet.notes.append(f"Line {below.pop().line} was taken for a total, and left out.")
    if not below:
        raise Unreadable(headings.line, "there are no rows under these headings", "see that it is the right file")
    for row in below:
        if any(row.cells[len(headings.cells) :]):
            remedy = 'put "quotes" round a cell that holds the separator, or give the column a heading'
            sheet.fault(row.line, "this row has more cells than there are headings", remedy)
        else:
            sheet.rows.append(row)
