"""Adding to rulings.toml, which is only ever appended to."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from json import detect_encoding
from typing import Any

from fightcard.core.faults import Faults
from fightcard.league import toml_text
from fightcard.league.document import Document
from fightcard.league.writing import to_toml

_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_HEADING = "# The host's rulings, applied in date order. Only ever add to this file: `fightcard rule` does.\n"


def filed_path(files: Iterable[str], path: str) -> str:
    """The file that stands for `path`, whatever its case and spaces; or `path` itself if there is none."""
    wanted = path.lower().replace(" ", "")
    return next((file for file in files if file.lower().replace(" ", "") == wanted), path)


def append_rulings(path: str, old: bytes, rulings: Sequence[Mapping[str, Any]]) -> bytes:
    """`old`, and then these in its encoding and with its line ends. Raises Faults."""
    document = Document.read(path, old)
    key = next(iter(document.table), "rulings")
    heading = to_toml({key: 0}).removesuffix(" = 0\n")
    # A table inside a ruling, such as its build, is headed with the whole path to it.
    tables = (re.sub(r"(?m)^\[+", lambda found: f"{found[0]}{heading}.", to_toml(ruling)) for ruling in rulings)
    added = "".join(f"\n[[{heading}]]\n{table}" for table in tables)
    if not old:
        return (_HEADING + added).encode()
    if not document.text.endswith("\n"):
        added = "\n" + added
    try:
        toml_text.parse(document.text + added)
    except toml_text.Unreadable:
        remedy = "write each of its rulings under a line [[rulings]], with two brackets, and try again"
        raise Faults([document.fault("a ruling cannot be added to a list that is written so", remedy, key)]) from None
    text = old.decode(detect_encoding(old))
    encoding = next(name for name in _ENCODINGS if old in (text.encode(name), f"\ufeff{text}".encode(name)))
    line_end = "\r\n" if "\r\n" in text else "\r" if "\r" in text else "\n"
    return old + added.replace("\n", line_end).encode(encoding)
