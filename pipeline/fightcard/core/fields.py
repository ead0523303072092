"""Functions that read one value, as kindly as they can without a guess. `values.py` builds its types on them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import urlsplit

from fightcard.core import limits
from fightcard.core.faults import Problem, did_you_mean
from fightcard.core.text import UNPRINTABLE, listing, shown

_WHOLE = re.compile(r"([+-]?[0-9]{1,20})(?:\.0+)?")
_HALVES = re.compile(r"([0-9]{0,20})(?:(\.50*|,5| ?½|(?:^| )1[/\u2044]2)|\.0)?")
_PART = r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,79}"
_IMAGE = re.compile(rf"(?:{_PART}/){{0,4}}{_PART}\.(?:png|jpe?g|gif|webp|avif|svg)", re.IGNORECASE | re.ASCII)


def parse_whole(value: object, least: int, most: int) -> int:
    if type(value) is int:
        number = value
    elif isinstance(value, float) and value.is_integer():
        number = int(value)
    elif isinstance(value, str) and (found := _WHOLE.fullmatch(value.strip())):
        number = int(found[1])
        if found[0].endswith(".000") and 0 < number * 1000 <= most:
            raise Problem(
                f"{shown(value)} could be {number} or {number}000", "write the one that you mean, with no dot"
            )
    else:
        raise Problem(f"{shown(value)} is not a whole number", f"write one from {least:,} to {most:,}")
    if not least <= number <= most:
        raise Problem(f"{shown(value)} is out of range", f"write a whole number from {least:,} to {most:,}")
    return number


def parse_halves(value: object, most: int) -> int | float:
    """Read a number from 0 that is whole or ends in a half: 2, 2.5, "2,5", "2½" or "2 1/2"."""
    found = _HALVES.fullmatch(str(value).strip()) if type(value) in (int, float, str) else None
    number = int(found[1] or 0) + (0.5 if found[2] else 0) if found and found[0] else -1
    if not 0 <= number <= most:
        raise Problem(f"{shown(value)} does not fit here", f"write a number from 0 to {most:,}, whole or with a half")
    return number


def parse_string(value: object) -> str:
    """Read text, or a whole number that was meant as text: a fighter may be called 47."""
    if isinstance(value, str):
        return value
    if type(value) is int and value.bit_length() < 64:
        return str(value)
    raise Problem(f"{shown(value)} is not text", 'put it in straight double quotes: "like this"')


def parse_words(value: object, most: int) -> str:
    """Read one line of visible text, in one Unicode form."""
    text = re.sub(r"\s+", " ", parse_string(value)).strip()
    # Composing takes quadratic time, and makes one character out of four at most.
    if len(text) <= 4 * most:
        text = unicodedata.normalize("NFC", text)
    if found := UNPRINTABLE.search(text):
        raise Problem(
            f"this text holds the invisible control character U+{ord(found[0]):04X}",
            "type it again, without pasting",
        )
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in text):
        raise Problem("this text is empty", "write something between the quotes")
    if len(text) > most:
        raise Problem(f"this has {len(text):,} characters, and the most allowed is {most:,}", "shorten it")
    return text


def parse_choice(value: object, choices: Iterable[str]) -> str:
    allowed = tuple(choices)
    word = re.sub(r"[\s_]+", "-", value.strip().lower()) if isinstance(value, str) else ""
    if word in allowed:
        return word
    remedy = "write " + listing((f'"{choice}"' for choice in allowed), "or")
    raise Problem(f"{shown(value)} is not one of the choices", did_you_mean(word, allowed, remedy))


def parse_flag(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and value.strip().lower() in ("true", "false"):
        return value.strip().lower() == "true"
    raise Problem(f"{shown(value)} is neither true nor false", "write true or false")


def parse_url(value: object) -> str:
    text = parse_words(value, limits.TEXT_LENGTH)
    try:
        parts = urlsplit(text)
        sound = parts.scheme in ("http", "https") and bool(parts.hostname) and not re.search(r'[\s<>"\\]', text)
    except ValueError:
        sound = False
    if not sound:
        raise Problem(f"{shown(text)} is not a web address", "write one that starts with https:// or http://")
    return text


def parse_image(text: str) -> str:
    """Read a path below content/images/. No part of it can start with a dot, so it cannot climb out."""
    name = text.strip().removeprefix("content/").removeprefix("images/")
    if not _IMAGE.fullmatch(name):
        raise Problem(
            f"{shown(text)} is not the name of a picture in content/images/",
            'write a name such as "uppercut.png", in letters, digits, - and _ (png, jpg, gif, webp, avif or svg)',
        )
    return name
