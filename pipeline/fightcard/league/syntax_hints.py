"""Why a file is not TOML, told in the words of what its author most likely did."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from fightcard.beacon.envelope import BEGIN

_PLAIN_TEXT = "save it again as plain text: in Notepad, or in TextEdit after Format > Make Plain Text"
_SEGMENTS = 'under a line [[rounds]], write segments = ["12 08 10", "05 20 00", "20 05 20"]'
_LOOK_CLOSELY = "look here and on the line above for a missing quote, comma, bracket or = sign"
_DATE = "write year-month-day and a time, such as 2027-04-03T18:00:00Z"
# Each hint is a pattern, a cause and a remedy. These are looked for in the whole file.
_IN_THE_FILE = (
    (
        r"(?m)^(<{7}|={7}|>{7})( |$)",
        "this is a merge-conflict marker: git has left two versions in the file",
        "keep the right version, and delete the other and the lines of <<<<<<<, ======= and >>>>>>>",
    ),
    (r"\A(\{\\rtf|PK\x03\x04|%PDF)", "this is a word processor's document, and not plain text", _PLAIN_TEXT),
    (r"(?i)\A\s*<(!doctype|html)", "this is a web page, and not the file that it showed", "copy the file's text alone"),
    (r'\A\s*\{\s*"', "this is JSON, and the file must be TOML", "write one key = value on each line, with no { }"),
    (
        rf"""\A(?![\s\S]*?("{{3}}|'{{3}})\s*{BEGIN})[\s\S]*?(?={BEGIN})""",
        "a sealed text needs three straight quotes on each side",
        'put the line sealed = """ above its BEGIN line, and the line """ below its END line',
    ),
)
_VALUE = r"(^|[=\[,])\s*"
_KEY = r"^\s*[\w-]+\s*=\s*"
# These are looked for in the line that the parser stopped at, with its comment cut and its strings emptied.
_ODD_MARKS = (
    (
        r"[“”‘’„«»]",
        "this line has curly quotes, which TOML does not take for quotes",
        'type straight ones: "like this"',
    ),
    (
        "[\u00a0\u2000-\u200a\u202f\u3000]",
        "this line has a special space, which phones and forums put in",
        "delete the line's spaces and type them again",
    ),
)
_IN_THE_LINE = (
    (r"^\s*(```|\[/?(code|quote)\b)", "this line is a forum's markup, and not part of the file", "delete it"),
    (r"^\s*>", "this line starts with the > of a quoted post", "delete the > from each line"),
    (r"&(quot|#0?34|#0?39|nbsp|amp)\b", "a web page has turned a character into an &…; code", 'type " for &quot;'),
    (rf"{_VALUE}\d\d?[/.-]\d\d?[/.-]\d{{4}}|=\s*\d\d?/\d\d?/\d\d", "this date could be day/month or month/day", _DATE),
    (rf"{_VALUE}\d{{4}}[/.-]\d\d?[/.-]\d", "this is not a date and time that exists, as TOML writes one", _DATE),
    (r"(?i)(^|\[|,)\s*(a\s?)?\d+[ /-]+(d\s?)?\d+[ /-]+(p\s?)?\d+", "a segment needs quotes round it", _SEGMENTS),
    (r"=\s*\d{1,3}([, ']\d{3})+\b", "a number cannot have a separator in it", "write its digits alone: 3000"),
    (
        rf"{_VALUE}0\d+\s*([,\]}}]|$)",
        "a number in TOML cannot have a leading zero",
        'drop the zero, or put the number in quotes: 6 or "06"',
    ),
    (r"(^|[{,])\s*[a-zA-Z_-]+\s*:", "TOML puts = between a key and its value, and not a colon", "write key = value"),
    (
        r"=\s*(True|TRUE|False|FALSE|(?i:yes|no))\s*$",
        "this is neither true nor false",
        "write true or false, in lower case",
    ),
    (r"=\s*$", "there is no value after the =", "write one on the same line, or delete the line"),
    (r"(^|\s)(//|;)", "a comment in TOML starts with #", "put # in front of the remark"),
    (rf'{_KEY}(\d+|"")\s*[,.;%]\s*$', "there is a stray mark after this value", "delete the line's last character"),
    (rf'{_KEY}(\d+|"")[\s,;]+[\w-]+\s*=', "several keys share this line", "start a new line for each key"),
    (
        rf"""{_KEY}""[^\s,\]}}]""",
        "a quote inside this text ends it early",
        'put double quotes round the text, and write \\" for one inside it',
    ),
    (
        r"^\s*\[+\s*\w+\s+\w",
        "a [heading] is one word, with no number or space",
        "repeat the same one, such as [[rounds]]",
    ),
    (r"^\s*[\w-]+( +[\w-]+)+\s*=", "a key cannot have a space in it", "write _ in a setting's name, and - in an id"),
    (
        r"""=\s*(\[\s*)?(?!true\b|false\b)(\d+[a-zA-Z]|[^\s"'\[\]{\d+-])""",
        "text needs quotes round it",
        'write key = "the text"',
    ),
    (r"""^\s*\w[^=\[\]{}"]*$""", "this line has no = sign", "write key = value; delete a remark, or start it with #"),
)
# These are looked for in the parser's own complaint.
_IN_THE_COMPLAINT = (
    (
        "duplicate key",
        "this key or table is given twice",
        "keep one of them. If both are meant, each needs its own heading in double brackets, such as [[rounds]]",
    ),
    ("escaped value|unicode value", "a \\ inside quotes starts a code", "write it twice: \\\\"),
    ("invalid multi-line", "a text that opens with three quotes is not closed", 'add a line """ below it'),
)


def explain(text: str, complaint: str) -> tuple[int, str, str]:
    """Return the line, the cause and the remedy for the parser's `complaint`."""
    for pattern, message, remedy in _IN_THE_FILE:
        if found := re.search(pattern, text):
            return text.count("\n", 0, found.end()) + 1, message, remedy
    lines = text.split("\n")
    found = re.search(r"at line (\d+)", complaint)
    number = min(int(found[1]) if found else 1, len(lines))
    cause = complaint.rpartition("\n")[2]
    bare = re.sub(r'"[^"]*"|\'[^\']*\'|#.*', lambda part: "" if part[0][0] == "#" else '""', lines[number - 1][:500])
    cause_and_remedy = (
        _first(_IN_THE_COMPLAINT, cause)
        or _first(_ODD_MARKS, bare)
        or _odd_character(bare)
        or _first(_IN_THE_LINE, bare)
        or (f"this is not valid TOML: {cause}", _LOOK_CLOSELY)
    )
    return number, *cause_and_remedy


def _first(hints: Iterable[tuple[str, str, str]], subject: str) -> tuple[str, str] | None:
    return next(((message, remedy) for pattern, message, remedy in hints if re.search(pattern, subject)), None)


def _odd_character(bare: str) -> tuple[str, str] | None:
    """Explain a character that is invisible or looks like one of TOML's own.

    Letters in a value just lack their quotes.
    """
    for place, character in enumerate(bare.replace("\t", " ")):
        code = f"U+{ord(character):04X}"
        if not character.isprintable():
            return f"this line holds the invisible character {code}", "delete the line, and type it again"
        is_in_a_text = "=" in bare[:place] and unicodedata.category(character)[0] in "LM"
        if not character.isascii() and not is_in_a_text:
            return f"`{character}` ({code}) can only stand inside quotes", "type it again with plain a-z, 0-9, - and ="
    return None
