"""Changing some keys of a host's file, and keeping the rest of it as the host wrote it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from fightcard.core.faults import Faults
from fightcard.core.schema import plain_key
from fightcard.league.document import Document


def with_keys(path: str, data: bytes, keys: Mapping[str, Any]) -> bytes:
    """A key is a dotted path, in which a number counts a list's tables from 1. None removes it. Raises Faults."""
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
