"""Small functions for wording, and for text that a stranger wrote."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

# This matches control codes, direction overrides, lone surrogates and the two code points that XML forbids.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Return `text` on one line, with whatever could steer a terminal or reorder a line spelled out."""
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text.replace("\t", " "))


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Normalise Unicode a word at a time, since Python takes quadratic time over one long run of accents."""
    if text.isascii():
        return text
    return re.sub(r"[^ \n]{1,200}", lambda word: unicodedata.normalize(form, word[0]), text)


def folded(name: str) -> str:
    """Return a form of the name that is equal for names that a reader could not tell apart."""
    plain = re.sub("[\xad\u200b-\u200f\u2060\ufeff]", "", normalised("NFKC", name))
    return " ".join(plain.casefold().replace("’", "'").split())


def shorten(text: str, length: int = 100) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def shown(value: object) -> str:
    """Show a value as the user wrote it, more or less."""
    if isinstance(value, bool):
        return f"`{str(value).lower()}`"
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, int) and value.bit_length() > 200:
        return "this enormous number"
    return f"`{shorten(str(value), 60)}`"


def plural(count: int | float, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def listing(words: Iterable[str], last: str = "and") -> str:
    """Join words as in "a, b and c"."""
    items = list(words)
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def short_listing(words: Sequence[str]) -> str:
    return listing(words) if len(words) <= 4 else f"{words[0]} and {len(words) - 1:,} more"


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def first_few(words: Sequence[str], most: int) -> list[str]:
    """Return the first few words, followed by how many more there are."""
    return [*words[:most], f"{len(words) - most:,} more"] if len(words) > most else list(words)
