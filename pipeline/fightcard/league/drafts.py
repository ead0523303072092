"""Orders before they are filed: a player's draft, or the text of a private message."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from fightcard.beacon.envelope import Envelope, find_armour, read_envelope
from fightcard.core import limits
from fightcard.core.faults import Faults, Problem, Problems
from fightcard.core.fields import parse_string, parse_whole
from fightcard.core.schema import plain_key
from fightcard.league.document import Document, read_text
from fightcard.league.hand_ins import read_orders
from fightcard.rulebook.orders import Orders, OrdersFormat

_TOML = re.compile(
    r"^[ \t]*(\[\[ *rounds|(rounds|segments) *=|(tournament|fighter) *= *[\"'])", re.IGNORECASE | re.MULTILINE
)
_CODE = re.compile(r"\[code(?:=\w+)?\](.*?)\[/code\]|```(?:toml)?(.*?)```", re.IGNORECASE | re.DOTALL)


class Address(NamedTuple):
    """Whose orders these are, and for what, as someone typed it. A part that is not known is empty."""

    tournament: str = ""
    match: str = ""
    fighter: str = ""
    turn: str = ""

    @classmethod
    def of(cls, *parts: object) -> Address:
        return cls(*(str(part or "").strip().lower() for part in parts))

    def filled_from(self, other: Address) -> Address:
        return Address(*(mine or theirs for mine, theirs in zip(self, other, strict=True)))

    def clash(self, other: Address) -> tuple[str, str, str] | None:
        """Return the name and both values of the first part that the two addresses give differently."""
        parts = zip(self._fields, self, other, strict=True)
        return next((part for part in parts if part[1] and part[2] and part[1] != part[2]), None)


@dataclass(frozen=True)
class Draft:
    """Orders as someone wrote them.

    Sealed text has an `envelope`, TOML has a `document`, and a forum post has neither.
    """

    path: str
    text: str
    address: Address
    envelope: Envelope | None = None
    document: Document | None = None

    @classmethod
    def read(cls, path: str, data: bytes) -> Draft:
        """Read a draft from a file's bytes, or raise Faults."""
        text = read_text(path, data, limits.PLAYER_FILE_BYTES)
        try:
            armour = find_armour(text)
        except Problem as problem:
            raise Faults.one(path, problem.message, problem.remedy) from None
        if not text.strip():
            raise Faults.one(path, "this is empty", "put the orders in it, and save it")
        if armour and _TOML.search(text):
            raise Faults.one(path, "this holds both sealed text and open orders", "keep only one of the two")
        if armour:
            return cls(path, text, Address(), envelope=read_envelope(armour))
        if path.lower().endswith(".toml") or _TOML.search(_code_in(text)):
            return cls._from_toml(path, text)
        return cls(path, text, Address())

    @classmethod
    def _from_toml(cls, path: str, text: str) -> Draft:
        code = _code_in(text)
        before = text.partition(code.lstrip("\n"))[0].lower() if code.strip() else ""
        if before.count("[quote") > before.count("[/quote"):
            message = "the orders in this post are inside a quotation, so they may be someone else's"
            raise Faults.one(path, message, "paste only the orders")
        document = Document.read(path, code.encode())
        keys = {plain_key(key): key for key in document.table if plain_key(key) in Address._fields}
        address = {}
        for part, key in keys.items():
            with document.blamed(key):
                value = document.table[key]
                address[part] = str(parse_whole(value, 1, limits.TURNS)) if part == "turn" else parse_string(value)
        rest = {key: value for key, value in document.table.items() if key not in keys.values()}
        return cls(path, text, Address.of(*Address(**address)), document=replace(document, table=rest))

    def orders(
        self, orders_format: OrdersFormat, turn: int = 1, fighter: str = "", rival: str = ""
    ) -> Orders | Envelope:
        """Return the draft's envelope, or its open orders if they are legal. Otherwise raise Faults."""
        if self.envelope:
            return self.envelope
        is_toml = orders_format.is_toml(self.text)
        if document := self.document or (self._from_toml(self.path, self.text).document if is_toml else None):
            return read_orders(document, orders_format)
        try:
            return orders_format.read_post(self.text, turn, fighter, rival)
        except Problems as error:
            raise Faults(problem.fault(self.path) for problem in error.problems) from None


def is_sealed(data: bytes) -> bool:
    try:
        return Draft.read("", data).envelope is not None
    except Faults:
        return False


def _code_in(text: str) -> str:
    """Extract TOML from the code block of a forum post, without the chat around it. Its lines keep their numbers."""
    every = list(_CODE.finditer(text))
    blocks = [block for block in every if _TOML.search(block[1] or block[2] or "")] or every
    if len(blocks) != 1:
        return text
    return "\n" * text.count("\n", 0, blocks[0].start()) + (blocks[0][1] or blocks[0][2] or "")
