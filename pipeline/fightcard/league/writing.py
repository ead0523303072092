"""Turns plain values into the bytes of a file."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import tomli_w

_NUMBERS = re.compile(r"\[\n((?: +-?[0-9.]+,\n)+) *\]")
_TRIPLES = re.compile(r"\[\n((?: {8}\[[0-9, ]+\],\n)+) {4}\]")
_UTC_TIME = re.compile(r"(?<= )(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)\+00:00(?=,?$)", re.MULTILINE)


def to_toml(table: Mapping[str, Any], comment: str = "") -> str:
    """Write TOML as a person would lay it out: a list of numbers, or a round of orders, takes one line."""
    text = _UTC_TIME.sub(r"\1T\2Z", tomli_w.dumps(table))
    for pattern in (_NUMBERS, _TRIPLES):
        text = pattern.sub(lambda found: f"[{' '.join(found[1].split()).rstrip(',')}]", text)
    return f"# {comment}\n{text}" if comment else text


def record_bytes(record: Mapping[str, Any]) -> bytes:
    return to_toml(record, "Written by fightcard. Never edit it: a correction is a ruling.").encode()


def round_bytes(number: int, signature: bytes) -> bytes:
    return to_toml({"round": number, "signature": signature.hex()}).encode()


def sealed_bytes(armour: str) -> bytes:
    return f'sealed = """\n{armour.strip()}\n"""\n'.encode()
