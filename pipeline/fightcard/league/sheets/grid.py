"""From the bytes of a CSV file, however it was saved, to rows of cells."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from fightcard.core import limits
from fightcard.league import toml_text
from fightcard.league.toml_text import Unreadable

SEPARATORS = ",;\t|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
_FENCE = re.compile(r"^(```\w*|\[/?code\])$", re.MULTILINE | re.IGNORECASE)
_END = "\uffff"
_SAVE_AGAIN = "in the spreadsheet, save or download it as CSV, in UTF-8 if that is offered"
# What a spreadsheet or a paste leaves round a value, unseen.
_PADDING = " \t\n\u00a0\u200b\u202f\u3000\ufeff"


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]


class Text(NamedTuple):
    """`is_guessed` says that the file does not tell its encoding, and was taken for Windows-1252."""

    text: str
    separators: str
    is_guessed: bool


def decode(data: bytes, encoding: str | None = None) -> Text:
    """Raises Unreadable."""
    if len(data) > limits.HOST_FILE_BYTES:
        message = f"this file is larger than {limits.HOST_FILE_BYTES // 1024:,} kB, the most allowed"
        raise Unreadable(0, message, "see that it is the right file, and cut the columns that it does not need")
    if data.startswith(_WORKBOOKS):
        raise Unreadable(0, "this is a workbook, and not a CSV file", _SAVE_AGAIN)
    is_guessed = False
    try:
        text = toml_text.decode(_as_utf8(data, encoding) if encoding else data)
    except Unreadable:
        if encoding:
            raise
        text, is_guessed = toml_text.decode(_as_utf8(data, "windows-1252")), True
    text = text.rstrip("\x1a\0")
    if "\0" in text:
        raise Unreadable(0, "this is not a text file", _SAVE_AGAIN)
    text = _FENCE.sub("", text)
    if named := _SEPARATOR_LINE.match(text):
        return Text("\n" + text[named.end() :], named[1], is_guessed)
    return Text(text, SEPARATORS, is_guessed)


def _as_utf8(data: bytes, encoding: str) -> bytes:
    try:
        return data.decode(encoding).encode()
    except UnicodeError:
        raise Unreadable(0, f"this cannot be read as {encoding} text", _SAVE_AGAIN) from None


def rows(text: str, separator: str) -> Iterator[Row]:
    """Those that are not blank, each with the line that it starts on. Raises Unreadable."""
    # The reader would let an unclosed quote swallow the rest of the file. It then swallows this last line too.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(f"\n{_END}"):
                break
            if any(stripped := tuple(cell.strip(_PADDING) for cell in cells)):
                yield Row(line, stripped)
            line = reader.line_num + 1
    except csv.Error:
        pass
    raise Unreadable(line, "a quote opens here and is not closed, or a cell is far too long", 'add the closing "')
