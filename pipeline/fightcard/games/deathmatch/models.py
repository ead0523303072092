"""A deathmatch's roster file and house rules."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import Field, PlainValidator, ValidationInfo, field_validator

from fightcard.core import limits
from fightcard.core.faults import Problem, did_you_mean
from fightcard.core.fields import (
    AS_LIST,
    Image,
    Name,
    Prose,
    each_once,
    one_of,
    parse_halves,
    parse_whole,
    whole,
)
from fightcard.core.ids import slug
from fightcard.core.outcome import QUARTERS
from fightcard.core.schema import FileModel
from fightcard.core.text import shown
from fightcard.games.deathmatch.laws import LAWS, NO_LAW
from fightcard.games.deathmatch.rules import LEAST_POWER, MOST_COMBOS, MOST_POWER, Rules
from fightcard.rulebook.entry import Build, Entry
from fightcard.rulebook.house_rules import HouseRules
from fightcard.rulebook.law import Law

_LAW_CHOICES: dict[str, str | int] = {"roll": "roll", "none": "none"}
_LAW_CHOICES |= {slug(law.name): number for number, law in LAWS.items()}


def parse_law(value: object) -> str | int:
    """ "roll", "none" or a law's number. A law's name stands for its number."""
    word = slug(value).replace("armor", "armour") if isinstance(value, str) else ""
    if word in _LAW_CHOICES:
        return _LAW_CHOICES[word]
    try:
        return parse_whole(value, 1, len(LAWS))
    except Problem:
        remedy = did_you_mean(word, _LAW_CHOICES, f'write "roll", "none" or a number from 1 to {len(LAWS)}')
        raise Problem(f"{shown(value)} is not a Law of War", remedy) from None


class Combo(FileModel):
    number: Annotated[int, whole(0, 99)] = Field(examples=["36"])
    name: Name = Field(examples=['"Infernal Uppercut"'])
    image: Image | None = None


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


def _parse_law_number(value: object) -> int:
    if isinstance(law := parse_law(value), str):
        raise Problem(f"{shown(value)} is not a Law of War", f"write a number from 1 to {len(LAWS)}")
    return law


def _parse_damage(value: object) -> int | float:
    """In halves, since a Block lets half through and damage is counted in quarters."""
    if not (halves := parse_halves(value, limits.DAMAGE_TO_LOSE)):
        raise Problem("with no damage, nobody could be knocked out", "write 0.5 or more")
    return halves


_DamageToLose = Annotated[int, whole(1, limits.DAMAGE_TO_LOSE)]
_Rounds = Annotated[int, whole(1, limits.ROUNDS)]
_Damage = Annotated[int | float, PlainValidator(_parse_damage)]
_PLAIN = Rules()


class OwnLaw(FileModel):
    """It takes the place of the Law of War with its number."""

    number: Annotated[int, whole(1, len(LAWS))] = Field(examples=["13"])
    name: Name = Field(examples=['"Glass Jaw"'])
    description: Prose = Field(examples=['"Two damage loses."'])
    damage_to_lose: _DamageToLose | None = None
    rounds: _Rounds | None = None
    attack_damage: _Damage | None = None
    combo_damage: _Damage | None = None
    power_bonus: Annotated[int, whole(LEAST_POWER - MOST_POWER, MOST_POWER - LEAST_POWER)] | None = None

    @property
    def law(self) -> Law:
        damage = {"knockout": self.damage_to_lose, "attack": self.attack_damage, "combo": self.combo_damage}
        changes = {f"{kind}_quarters": int(value * QUARTERS) for kind, value in damage.items() if value}
        changes |= self.model_dump(include={"rounds", "power_bonus"}, exclude_none=True)
        numbers = self.model_dump(exclude={"number", "name", "description"}, exclude_none=True)
        ruling = ", ".join(f"{key} = {value}" for key, value in numbers.items())
        return Law(self.number, self.name, self.description, changes, ruling, is_own=True)


class DeathmatchHouseRules(HouseRules):
    law: Annotated[str | int, PlainValidator(parse_law)] = "roll"
    over_power: Annotated[str, one_of("fail", "cap", "reroll")] = "fail"
    counter_attacks: Annotated[str, one_of("automatic", "rolled")] = "automatic"
    super_combos: Annotated[str, one_of("rolled", "automatic")] = "rolled"
    damage_to_lose: _DamageToLose = _PLAIN.knockout_quarters // QUARTERS
    rounds: _Rounds = _PLAIN.rounds
    laws: Annotated[tuple[Annotated[int, PlainValidator(_parse_law_number)], ...], AS_LIST, each_once()] = tuple(LAWS)
    own_laws: Annotated[tuple[OwnLaw, ...], AS_LIST, each_once(lambda own: own.number)] = ()

    @field_validator("laws")
    @classmethod
    def _can_come_up(cls, laws: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        if not laws:
            raise Problem(
                "with no laws to name, the d20 would be thrown for ever", 'list some, or write `law = "none"`'
            )
        if len(laws) < len(LAWS) and info.data.get("law", "roll") != "roll":
            raise Problem("`law` says that no d20 is thrown, so there is no choice of laws", "remove `law` or `laws`")
        return tuple(sorted(laws))

    def in_words(self) -> list[str]:
        own = [f"law {law.number} = {law.name}: {law.description.removesuffix('.')}" for law in self.own_laws]
        return [*(rule for rule in super().in_words() if not rule.startswith("own_laws")), *own]

    @property
    def laws_in_play(self) -> list[Law]:
        numbers = self.laws if self.law == "roll" else [] if self.law == "none" else [int(self.law)]
        return [law_and_rules(self, number)[0] for number in numbers]


@lru_cache(maxsize=1024)
def law_and_rules(house: DeathmatchHouseRules, number: int) -> tuple[Law, Rules]:
    """The law with this number, 0 for none, and the rules of a fight under it. A law overrules a house number."""
    law = next((own.law for own in house.own_laws if own.number == number), None)
    if law is None:
        usual, numbers = LAWS.get(number, NO_LAW), house.model_dump()
        law = usual._replace(description=usual.description.format_map(numbers), ruling=usual.ruling.format_map(numbers))
    rules = Rules(
        rounds=house.rounds,
        knockout_quarters=house.damage_to_lose * QUARTERS,
        over_power=house.over_power,
        counters_are_rolled=house.counter_attacks == "rolled",
        combos_are_rolled=house.super_combos == "rolled",
    )
    return law, replace(rules, **law.changes)
