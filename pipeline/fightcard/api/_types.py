"""The types of value that only a game's own keys have."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from fightcard.core.faults import Problem
from fightcard.core.fields import parse_string, parse_words
from fightcard.core.text import listing, shorten, shown
from fightcard.core.values import ValueType


def folded(label: object) -> str:
    """Undo the case and the spacing of a label."""
    return " ".join(unicodedata.normalize("NFC", str(label)).casefold().split())


@dataclass(frozen=True, eq=False)
class Labelled(ValueType):
    """One of some numbers and lines of text, in any case."""

    choices: tuple[int | str, ...]
    kind = "choice"

    def read(self, value: object, zone_name: str = "UTC") -> int | str:
        typed = folded(int(value) if isinstance(value, float) and value.is_integer() else value)
        for spelling in (typed, re.sub(r"^[+0]+(?=\d)", "", typed.strip("\"'“”"))):
            for choice in self.choices:
                if type(value) in (int, float, str) and folded(choice) == spelling:
                    return choice
        raise Problem(f"{shown(value)} is not one of the choices", f"write {self.rule()}")

    def bounds(self) -> dict[str, Any]:
        return {"choices": [[str(choice), str(choice)] for choice in self.choices]}

    def rule(self, last: str = "or") -> str:
        spelled = (f'"{choice}"' if isinstance(choice, str) else str(choice) for choice in self.choices)
        return shorten(listing(spelled, last), 400)


@dataclass(frozen=True, eq=False)
class Ordered(ValueType):
    """All of some choices, each once, in any order. As text they have commas between them, or else spaces."""

    each: Labelled
    kind = "order"

    def read(self, value: object, zone_name: str = "UTC") -> tuple[int | str, ...]:
        if isinstance(value, str):
            text = value.strip("[] \r\n")
            # A choice that holds a comma itself is taken whole.
            whole = "|".join(re.escape(str(one)) for one in sorted(self.each.choices, key=lambda one: -len(str(one))))
            parts = re.findall(rf"""(?i)["']?(?:{whole})["']?(?= *(?:[,;\r\n]|$))|[^,;\s][^,;\n]*""", text)
            value = parts if len(parts) > 1 or len(self.each.choices) == 1 else text.split()
        if not isinstance(value, list | tuple):
            raise Problem(f"{shown(value)} is not a list", f"write {self.rule()}, in [square brackets]")
        order: list[int | str] = []
        for place, item in enumerate(value):
            try:
                order.append(self.each.read(item))
            except Problem as problem:
                raise problem.under(place) from None
            if order[-1] in order[:-1]:
                raise Problem(f"{shown(item)} is listed twice", f"write {self.rule()}", (place,))
        if left_out := [choice for choice in self.each.choices if choice not in order]:
            raise Problem(f"this list leaves out {shown(left_out[0])}", f"write {self.rule()}")
        return tuple(order)

    def bounds(self) -> dict[str, Any]:
        return self.each.bounds()

    def rule(self) -> str:
        return f"each of {self.each.rule('and')} once, in any order"


@dataclass(frozen=True, eq=False)
class Saying(ValueType):
    """One line of text, which may be empty, and may hold none of the `reserved` characters."""

    most: int
    reserved: str
    kind = "text"

    def read(self, value: object, zone_name: str = "UTC") -> str:
        text = parse_string(value)
        if found := next((each for each in text if each in self.reserved), None):
            raise Problem(f"this text holds the private character U+{ord(found):04X}", "type it again, without pasting")
        return parse_words(text, self.most) if text.strip() else ""

    def bounds(self) -> dict[str, Any]:
        return {"most": self.most}

    def rule(self) -> str:
        return f"any line of up to {self.most:,} characters"
