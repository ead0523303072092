"""Changes a host's file, and keeps the rest of it as the host wrote it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from json import detect_encoding
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from fightcard.core.faults import Faults
from fightcard.core.schema import plain_key
from fightcard.league import toml_text
from fightcard.league.document import Document
from fightcard.league.writing import to_toml

_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_HEADING = "# The host's rulings, applied in date order. Only ever add to this file: `fightcard rule` does.\n"


def with_keys(path: str, data: bytes, keys: Mapping[str, Any]) -> bytes:
    """Return the file with these keys set, or raise Faults.

    A key is a dotted path, in which a number counts a list's tables from 1. A value of None removes the key.
    """
    try:
        document = tomlkit.parse(Document.read(path, data).text)
    except TOMLKitError as error:
        raise Faults.one(path, f"this is not plain enough to be edited for you: {error}", "edit it by hand") from None
    for key, value in keys.items():
        *tables, last = key.split(".")
        table: Any = document
        for name in tables:
            if isinstance(table, list):
                table = table[int(name) - 1] if name in map(str, range(1, len(table) + 1)) else None
            elif isinstance(table, dict):
                table = table.setdefault(_as_spelled(table, name), {})
        if not isinstance(table, dict):
            raise Faults.one(path, f"`{key}` leads into no table", "write it like schedule.every or stages.1.advance")
        if value is None:
            table.pop(_as_spelled(table, last), None)
        else:
            table[_as_spelled(table, last)] = value
    return tomlkit.dumps(document).encode()


def _as_spelled(table: Mapping[str, Any], name: str) -> str:
    return next((key for key in table if plain_key(key) == plain_key(name)), name)


def append_rulings(path: str, old: bytes, rulings: Sequence[Mapping[str, Any]]) -> bytes:
    """Return `old` followed by these rulings, in its own encoding and line ends, or raise Faults."""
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
