"""From the bytes of a TOML file, however it was saved, to its values."""

from __future__ import annotations

import codecs
import re
from typing import Any, Literal

import toml_rs

from fightcard.core import limits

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
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONFLICT = re.compile(r"^(<{7}|={7}|>{7})( |$)", re.MULTILINE)
# What people type for TOML: a pattern in the line, then the cause and the remedy.
_SLIPS = (
    (
        r"[“”‘’„«»]",
        "this line has curly quotes, which TOML does not take for quotes",
        'type straight ones: "like this"',
    ),
    (
        r"=\s*\d\d?[/.-]\d\d?[/.-]\d{2,4}",
        "this date could be day/month or month/day",
        "write year-month-day and a time, such as 2027-04-03T18:00:00Z",
    ),
    (
        r"[=\[,]\s*0\d+\s*([,\]}#]|$)",
        "a number in TOML cannot have a leading zero",
        'drop the zero, or put the number in quotes: 6 or "06"',
    ),
    (
        "[\u00a0\u200b\u2009\u202f\u3000\ufeff]",
        "this line has a special space, which phones and forums put in",
        "delete the line's spaces and type them again",
    ),
    (r"^\s*(```|\[/?(code|quote)\b)", "this line is a forum's markup, and not part of the file", "delete it"),
    (r"^\s*[\w-]+\s*:", "TOML puts = between a key and its value, and not a colon", "write key = value"),
    (
        r"=\s*\d{4}-\d\d?-\d\d?",
        "this is not a date and time that exists, as TOML writes one",
        "write it like 2027-01-10T18:00:00Z",
    ),
    (r"=\s*(True|False|TRUE|FALSE)\s*$", "TOML writes true and false in lower case", "write true or false"),
    (r"""^\s*[\w-]+\s*=\s*(\d+[a-zA-Z]|[^\s"'\[{\d+-])""", "text needs quotes round it", 'write key = "the text"'),
)


class Unreadable(Exception):
    def __init__(self, line: int, message: str, remedy: str) -> None:
        super().__init__(line, message, remedy)
        self.line, self.message, self.remedy = line, message, remedy


def decode(data: bytes) -> str:
    """Text with LF line ends, from UTF-8 or from what Notepad and PowerShell write."""
    encoding = next((name for mark, name in _BOMS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(
            line, "this is not UTF-8 text, so its accented letters cannot be told", "save the file again as UTF-8"
        ) from None
    return re.sub("\r+\n?", "\n", text).lstrip("\ufeff") if "\r" in text else text.lstrip("\ufeff")


def parse(text: str, version: Literal["1.0.0", "1.1.0"] = "1.1.0") -> dict[str, Any]:
    _refuse_deep_nesting(text)
    try:
        return toml_rs.loads(text, toml_version=version)
    except toml_rs.TOMLDecodeError as error:
        raise _explain(text, error.msg) from None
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


def _explain(text: str, complaint: str) -> Unreadable:
    if marker := _CONFLICT.search(text):
        return Unreadable(
            text.count("\n", 0, marker.start()) + 1,
            "this is a merge-conflict marker: git has left two versions in the file",
            "keep the right version, and delete the other and the lines of <<<<<<<, ======= and >>>>>>>",
        )
    lines = text.split("\n")
    found = re.search(r"at line (\d+)", complaint)
    number = min(int(found[1]) if found else 1, len(lines))
    cause = complaint.rpartition("\n")[2]
    if "duplicate key" in cause:
        return Unreadable(number, "this key or table is given twice", "keep one of them")
    # Whatever is properly quoted, or in a comment, is not the slip.
    bare = re.sub(r'"[^"]*"|\'[^\']*\'|#.*', lambda part: "" if part[0][0] == "#" else '""', lines[number - 1][:500])
    for pattern, message, remedy in _SLIPS:
        if re.search(pattern, bare):
            return Unreadable(number, message, remedy)
    return Unreadable(
        number,
        f"this is not valid TOML: {cause}",
        "look here and on the line above for a missing quote, comma, bracket or = sign",
    )
