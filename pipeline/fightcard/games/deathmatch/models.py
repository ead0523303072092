"""A deathmatch's roster file and house rules."""

from __future__ import annotations

import re
from typing import Annotated

from pydantic import Field, PlainValidator, field_validator

from fightcard.core.faults import Problem, did_you_mean
from fightcard.core.fields import AS_LIST, Name, from_string, one_of, parse_whole, shown, whole
from fightcard.core.ids import slug
from fightcard.core.schema import FileModel
from fightcard.games.contract import Build, Entry, HouseRules
from fightcard.games.deathmatch.laws import LAWS
from fightcard.games.deathmatch.rules import MOST_COMBOS

_PART = r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,79}"
_IMAGE = re.compile(rf"(?:{_PART}/){{0,4}}{_PART}\.(?:png|jpe?g|gif|webp|avif|svg)", re.IGNORECASE | re.ASCII)


def _parse_image(text: str) -> str:
    """A path below content/images/. No part of it can start with a dot, so it cannot climb out."""
    name = text.strip().removeprefix("content/").removeprefix("images/")
    if not _IMAGE.fullmatch(name):
        raise Problem(
            f"{shown(text)} is not the name of a picture in content/images/",
            'write a name such as "uppercut.png", in letters, digits, - and _ (png, jpg, gif, webp, avif or svg)',
        )
    return name


def parse_law(value: object) -> str | int:
    """ "roll", "none" or a law's number. A law's name stands for its number."""
    choices: dict[str, str | int] = {"roll": "roll", "none": "none"}
    choices |= {slug(law.name): number for number, law in LAWS.items()}
    word = slug(value).replace("armor", "armour") if isinstance(value, str) else ""
    if word in choices:
        return choices[word]
    try:
        return parse_whole(value, 1, len(LAWS))
    except Problem:
        remedy = did_you_mean(word, choices, f'write "roll", "none" or a number from 1 to {len(LAWS)}')
        raise Problem(f"{shown(value)} is not a Law of War", remedy) from None


class Combo(FileModel):
    number: Annotated[int, whole(0, 99)] = Field(examples=["36"])
    name: Name = Field(examples=['"Infernal Uppercut"'])
    image: Annotated[str, from_string(_parse_image)] | None = None


class DeathmatchEntry(Entry):
    combos: Annotated[tuple[Combo, ...], AS_LIST] = ()

    @field_validator("combos")
    @classmethod
    def _check_combos(cls, combos: tuple[Combo, ...]) -> tuple[Combo, ...]:
        if len(combos) > MOST_COMBOS:
            message = f"this fighter has {len(combos)} Super Combos, and the most allowed is {MOST_COMBOS}"
            raise Problem(message, f"keep the best {MOST_COMBOS}", (MOST_COMBOS,))
        if len({combo.number for combo in combos}) < len(combos):
            message = f"both Super Combos have the number {combos[0].number:02}"
            raise Problem(message, "give one of them another number from 00 to 99", (1, "number"))
        return combos

    @property
    def build(self) -> Build:
        return {"combos": sorted(combo.number for combo in self.combos)}


class DeathmatchHouseRules(HouseRules):
    law: Annotated[str | int, PlainValidator(parse_law)] = "roll"
    over_power: Annotated[str, one_of("fail", "cap", "reroll")] = "fail"
    counter_attacks: Annotated[str, one_of("automatic", "rolled")] = "automatic"
    super_combos: Annotated[str, one_of("rolled", "automatic")] = "rolled"
