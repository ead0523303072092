"""Turns the bytes of a CSV file, however it was saved, into rows of cells."""

from __future__ import annotations

import csv
import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from json import detect_encoding
from typing import NamedTuple

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, Problem, Problems
from fightcard.core.remedies import Way
from fightcard.core.text import listing, shorten, shown
from fightcard.league import toml_text
from fightcard.league.toml_text import Unreadable

# A spreadsheet would run such a cell, so an export guards it with a '. The last four are the full-width signs.
FORMULA = re.compile("'*[-=+@\uff1d\uff0b\uff0d\uff20]")
MOST_TITLE_ROWS = 30
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_FENCE = re.compile(r"^(```\w*|\[/?code\])$", re.MULTILINE | re.IGNORECASE)
_END = "\uffff"
# A spreadsheet or a paste leaves these invisible characters around a value.
_PADDING = " \t\n\u00a0\u200b\u202f\u3000\ufeff"
# Beautiful Soup would otherwise print a warning where we raise a fault.
logging.getLogger("bs4").addHandler(logging.NullHandler())


class SheetRow(NamedTuple):
    line: int
    cells: tuple[str, ...]


@dataclass
class Sheet:
    path: str
    lines: list[str]
    separators: str
    headings: SheetRow = field(init=False)
    columns: dict[str, int] = field(init=False)
    rows: list[SheetRow] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # Notes tell the host how the sheet was read.
    notes: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, path: str, data: bytes, encoding: str | None) -> Sheet:
        """Decode a sheet's bytes into lines, or raise Unreadable."""
        if len(data) > limits.HOST_FILE_BYTES:
            message = f"this file is larger than {limits.HOST_FILE_BYTES // 1024:,} kB, the most allowed"
            raise Unreadable(0, message, "see that it is the right file, and cut the columns that it does not need")
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise Unreadable(0, "this is a workbook, and not a CSV file", "save or download it as CSV, in UTF-8")
        text, found = (toml_text.decode(data, encoding), "") if encoding else _decode(data)
        text = _FENCE.sub("", text.rstrip("\x1a\0"))
        if "\0" in text:
            raise Unreadable(0, "this is not a text file", "save or download it as CSV, in UTF-8")
        named = _SEPARATOR_LINE.match(text)
        sheet = cls(path, text[named.end() if named else 0 :].split("\n"), named[1] if named else ",;\t|")
        if found and not found.startswith("utf"):
            sheet.notes.append(
                f"It was read as {found}. If names look wrong, save it as UTF-8, or name its `encoding`."
            )
        return sheet

    def split(self, separator: str) -> Iterator[SheetRow]:
        """Yield the rows that are not blank, each with the line that it starts on. Raises Unreadable."""
        # The reader would let an unclosed quote swallow the rest of the file. It then swallows this last line too.
        reader = csv.reader(io.StringIO("\n".join([*self.lines, _END])), delimiter=separator, skipinitialspace=True)
        line = 1
        try:
            for cells in reader:
                if cells == [_END]:
                    return
                if cells and cells[-1].endswith(f"\n{_END}"):
                    break
                if any(stripped := tuple(cell.strip(_PADDING) for cell in cells)):
                    yield SheetRow(line, stripped)
                line = reader.line_num + 1
        except csv.Error:
            pass
        raise Unreadable(line, "a quote opens here and is not closed, or a cell is far too long", 'add the closing "')

    def cell(self, row: SheetRow, key: str) -> str:
        """Return a cell's text, which is empty if the sheet has no such column or the row stops short of it."""
        index = self.columns.get(key, len(row.cells))
        cell = row.cells[index] if index < len(row.cells) else ""
        return cell.removeprefix("'") if FORMULA.match(cell) else cell

    def whole_rows(self) -> Iterator[SheetRow]:
        """Yield the rows that fit under the headings. Each of the others becomes a fault."""
        for row in self.rows:
            if any(row.cells[len(self.headings.cells) :]):
                remedy = 'put "quotes" round a cell that holds the separator, or give the column a heading'
                self.fault(row.line, "this row has more cells than there are headings", remedy)
            else:
                yield row

    @property
    def unread(self) -> list[str]:
        """Return the headings of the columns that hold no key."""
        return [cell for index, cell in enumerate(self.headings.cells) if cell and index not in self.columns.values()]

    def note_unread(self) -> None:
        if self.unread:
            self.notes.append(f"Columns that were not read: {shorten(listing(map(shown, self.unread)), 600)}.")

    def note_title(self, row: SheetRow) -> None:
        self.notes.append(f"Line {row.line} was taken for a title: {shown(' '.join(row.cells).strip())}.")

    def drop_total(self) -> None:
        """Leave out a last row of totals."""
        if self.rows and re.fullmatch(r"(?i)((grand )?totals?|sum):?", next(filter(None, self.rows[-1].cells))):
            self.notes.append(f"Line {self.rows.pop().line} was taken for a total, and left out.")

    def fault(self, line: int, message: str, remedy: str, ways: tuple[Way, ...] = ()) -> None:
        source = shorten(self.lines[line - 1].strip(), 120) if line else ""
        self.faults.append(Fault(self.path, message, remedy, line, source, ways=ways))

    def require_sound(self) -> None:
        """Raise the faults that were found, with the notes on how the sheet was read."""
        if self.faults:
            error = Faults(self.faults)
            for note in self.notes:
                error.add_note(note)
            raise error

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Turn a problem in the block into a fault on that line, and end the block."""
        try:
            yield
        except (Problem, Problems) as error:
            for problem in error.problems:
                self.fault(line, problem.message, problem.remedy, problem.ways)


def _decode(data: bytes) -> tuple[str, str]:
    """Return the text, and the encoding that it was found to be in."""
    from bs4 import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=[detect_encoding(data), "windows-1252"])
    text = toml_text.with_plain_line_ends(found.unicode_markup or "")
    if text and found.contains_replacement_characters:
        message = "this is not UTF-8 text, so its accented letters cannot be told"
        line = text.partition("\ufffd")[0].count("\n") + 1
        raise Unreadable(line, message, "save the file again as UTF-8, or name its `encoding`")
    return text, found.original_encoding or ""
