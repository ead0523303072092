"""Turns the bytes of a TOML file, however it was saved, into its values."""

from __future__ import annotations

import re
from collections.abc import Callable
from json import detect_encoding
from typing import Any, Literal

import toml_rs

from fightcard.core import limits
from fightcard.core.faults import Fault
from fightcard.core.remedies import Way
from fightcard.league.syntax_hints import explain

# The parser recurses, and would crash the process on thousands of levels. So few marks cannot make that many.
_HARMLESS_MARKS = 200
_TOKEN = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]|\\[^\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
    r"|[\[\]{}.=,\n]",
    re.DOTALL,
)
# Python converts a number in quadratic time, and will not print one of thousands of digits.
_LONG_NUMBER = re.compile(r"(?<![0-9a-fA-F_])[0-9a-fA-F_]{1000}")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.000")


class Unreadable(Exception):
    """What is wrong with a text, and on which line, before it is tied to a file."""

    def __init__(self, line: int, message: str, remedy: str, ways: tuple[Way, ...] = ()) -> None:
        super().__init__(line, message, remedy, ways)
        self.line, self.message, self.remedy, self.ways = line, message, remedy, ways

    def fault(self, path: str) -> Fault:
        return Fault(path, self.message, self.remedy, self.line, ways=self.ways)


def decode(data: bytes, encoding: str | None = None) -> str:
    """Return text with LF line ends, from UTF-8 or from what Notepad and PowerShell write."""
    try:
        return with_plain_line_ends(data.decode(encoding or detect_encoding(data)))
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        message = f"this is not {encoding or 'UTF-8'} text, so its accented letters cannot be told"
        raise Unreadable(line, message, "save the file again as UTF-8") from None


def with_plain_line_ends(text: str) -> str:
    """Return the text with LF line ends and no byte order mark."""
    return re.sub("\r+\n?", "\n", text).lstrip("\ufeff") if "\r" in text else text.lstrip("\ufeff")


def parse_typed(text: str) -> dict[str, Any]:
    """Parse a file that a person wrote. `3.000` is kept as text, since it could mean three thousand."""
    if len(text) > 1000 and _LONG_NUMBER.search(text):
        bare = _TOKEN.sub(lambda token: " " + "\n" * token[0].count("\n"), text)
        if found := _LONG_NUMBER.search(bare):
            raise Unreadable(
                bare.count("\n", 0, found.start()) + 1, "this number is out of range", "write a smaller one"
            )
    return parse(text, "1.1.0", _float_or_text if ".000" in text else float)


def _float_or_text(written: str) -> float | str:
    return written if _THOUSANDS.fullmatch(written) else float(written)


def parse(
    text: str, version: Literal["1.0.0", "1.1.0"] = "1.1.0", decimal: Callable[[str], Any] = float
) -> dict[str, Any]:
    _refuse_deep_nesting(text)
    try:
        return toml_rs.loads(text, toml_version=version, parse_float=decimal)
    except toml_rs.TOMLDecodeError as error:
        raise Unreadable(*explain(text, error.msg)) from None
    except ValueError:
        # The parser passes these, and Python then cannot hold them.
        found = re.search(r"\b0000-\d\d|:\d\d:60|\d{100}", text)
        line = text.count("\n", 0, found.start()) + 1 if found else 1
        raise Unreadable(line, "a date or a number here is out of range", "write an ordinary one") from None


def _refuse_deep_nesting(text: str) -> None:
    if text.count("[") + text.count("{") + text.count(".") <= _HARMLESS_MARKS:
        return
    closers: list[str] = []
    dots = 0
    for found in _TOKEN.finditer(text):
        token = found[0]
        if token in ("[", "{"):
            closers.append("]" if token == "[" else "}")
        elif closers and token == closers[-1]:
            closers.pop()
        dots = dots + 1 if token == "." else 0 if token in ("=", ",", "\n") else dots
        if max(len(closers), dots) > limits.NESTING:
            line = text.count("\n", 0, found.start()) + 1
            raise Unreadable(
                line, f"this is nested more than {limits.NESTING} deep", "close or remove the extra brackets"
            )
