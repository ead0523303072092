"""A deathmatch's roster file and house rules."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem, did_you_mean
from fightcard.core.fields import parse_halves, parse_whole
from fightcard.core.ids import slug
from fightcard.core.outcome import QUARTERS
from fightcard.core.schema import FileModel
from fightcard.core.text import shown
from fightcard.core.values import (
    AS_LIST,
    Flag,
    Halves,
    Image,
    Name,
    OneOf,
    Parsed,
    Prose,
    Whole,
    each_once,
    must,
)
from fightcard.games.deathmatch.laws import LAWS, NO_LAW
from fightcard.games.deathmatch.rules import LEAST_POWER, MOST_COMBOS, MOST_POWER, Rules
from fightcard.rulebook.entry import Build, Entry
from fightcard.rulebook.house_rules import HouseRules
from fightcard.rulebook.law import Law

_LAW_CHOICES: dict[str, str | int] = {"roll": "roll", "none": "none"}
_LAW_CHOICES |= {slug(law.name): number for number, law in LAWS.items()}
_LAW_NAMES = {str(number): f"{number}. {law.name}" for number, law in LAWS.items()}


def parse_law(value: object) -> str | int:
    """Read "roll", "none" or a law's number. A law's name stands for its number."""
    word = slug(value).replace("armor", "armour") if isinstance(value, str) else ""
    if word in _LAW_CHOICES:
        return _LAW_CHOICES[word]
    try:
        return parse_whole(value, 1, len(LAWS))
    except Problem:
        remedy = did_you_mean(word, _LAW_CHOICES, f'write "roll", "none" or a number from 1 to {len(LAWS)}')
        raise Problem(f"{shown(value)} is not a Law of War", remedy) from None


class Combo(FileModel):
    number: Annotated[int, Whole(0, 99), About("Number", "The roll that sets it off.")] = Field(examples=["36"])
    name: Annotated[Name, About("Name")] = Field(examples=['"Infernal Uppercut"'])
    image: Annotated[Image | None, About("Picture", "A picture in `content/images/`.")] = None


class DeathmatchEntry(Entry):
    combos: Annotated[tuple[Combo, ...], AS_LIST, About("Super Combos", "At most two, with different numbers.")] = ()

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
    """Read damage in halves, since a Block lets half through and damage is counted in quarters."""
    if not (halves := parse_halves(value, limits.DAMAGE_TO_LOSE)):
        raise Problem("with no damage, nobody could be knocked out", "write 0.5 or more")
    return halves


_DamageToLose = Annotated[int, Whole(1, limits.DAMAGE_TO_LOSE)]
_Rounds = Annotated[int, Whole(1, limits.ROUNDS)]
_Damage = Annotated[int | float, Parsed(_parse_damage, Halves(limits.DAMAGE_TO_LOSE))]
_PLAIN = Rules()
_INVERTED = "The number of an Attack Roll is 99 less the dice, for Super Combos and PL too."


class OwnLaw(FileModel):
    """A host's own law, which takes the place of the Law of War with its number."""

    number: Annotated[
        int, Whole(1, len(LAWS)), About("Number", "It replaces the Law of War with this number.", since=2)
    ] = Field(examples=["13"])
    name: Annotated[Name, About("Name", since=2)] = Field(examples=['"Glass Jaw"'])
    description: Annotated[Prose, About("Description", since=2)] = Field(examples=['"Two damage loses."'])
    effect: Annotated[
        int | None,
        Parsed(_parse_law_number, OneOf(_LAW_NAMES)),
        About("Effect", "It does what this Law of War does, but for any number that you set."),
    ] = None
    invert_attack_roll: Annotated[Flag, About("Invert the Attack Roll", _INVERTED)] = False
    damage_to_lose: Annotated[_DamageToLose | None, About("Damage to lose", since=2)] = None
    rounds: Annotated[_Rounds | None, About("Rounds", since=2)] = None
    attack_damage: Annotated[_Damage | None, About("Damage of an attack", since=2)] = None
    combo_damage: Annotated[_Damage | None, About("Damage of a Super Combo", since=2)] = None
    power_bonus: Annotated[
        int | None,
        Whole(LEAST_POWER - MOST_POWER, MOST_POWER - LEAST_POWER),
        About("Power bonus", "It is added to the starting Power Level.", since=2),
    ] = None

    @property
    def law(self) -> Law:
        damage = {"knockout": self.damage_to_lose, "attack": self.attack_damage, "combo": self.combo_damage}
        changes = dict(LAWS[self.effect].changes if self.effect else {})
        changes |= {f"{kind}_quarters": int(value * QUARTERS) for kind, value in damage.items() if value}
        changes |= self.model_dump(include={"rounds", "power_bonus"}, exclude_none=True)
        changes |= {"inverts_attacks": True} if self.invert_attack_roll else {}
        in_words = {"number", "name", "description", "effect", "invert_attack_roll"}
        numbers = self.model_dump(exclude=in_words, exclude_none=True)
        figures = ", ".join(f"{key} = {value}" for key, value in numbers.items())
        effect = f"It has the effect of {LAWS[self.effect].name}".removesuffix("!") + "." if self.effect else ""
        inverted = f"Attack Rolls are inverted. fightcard’s ruling: {_INVERTED}" * self.invert_attack_roll
        ruling = " ".join(filter(None, (effect, inverted, figures)))
        return Law(self.number, self.name, self.description, changes, ruling, is_own=True)


class DeathmatchHouseRules(HouseRules):
    law: Annotated[
        str | int,
        Parsed(parse_law, OneOf({"roll": "Throw a d20 for it", "none": "None", **_LAW_NAMES})),
        About("Law of War", "The law under which each fight is fought.", since=1),
    ] = "roll"
    over_power: Annotated[
        str,
        OneOf({"fail": "It fails", "cap": "It is lowered to the Power Level", "reroll": "It is thrown again"}),
        About("A roll above the Power Level", "Unless it fails, votes hardly matter.", since=1),
    ] = "fail"
    counter_attacks: Annotated[
        str,
        OneOf({"automatic": "They always land", "rolled": "They can miss, and be defended"}),
        About("Counter-Attacks", since=1),
    ] = "automatic"
    super_combos: Annotated[
        str,
        OneOf({"rolled": "They need the Success Roll", "automatic": "They skip the Success Roll"}),
        About("Super Combos", since=1),
    ] = "rolled"
    damage_to_lose: Annotated[_DamageToLose, About("Damage to lose", since=2)] = _PLAIN.knockout_quarters // QUARTERS
    rounds: Annotated[_Rounds, About("Rounds", since=2)] = _PLAIN.rounds
    power_by_votes: Annotated[
        tuple[Annotated[int, Whole(LEAST_POWER, MOST_POWER)], ...],
        AS_LIST,
        must(
            lambda table: 0 < len(table) <= limits.POWER_TABLE,
            f"this table must have 1 to {limits.POWER_TABLE} Power Levels",
            "list one for no votes, one for one vote, and so on: [20, 45, 70, 95]",
        ),
        About(
            "Power Level by votes",
            "The first is for no votes, the next for one, and the last for all the rest.",
            is_rare=True,
        ),
    ] = _PLAIN.power_by_votes
    laws: Annotated[
        tuple[Annotated[int, Parsed(_parse_law_number, OneOf(_LAW_NAMES))], ...],
        AS_LIST,
        each_once(),
        About("Laws that can come up", "The d20 is thrown until it names one of them.", since=2),
    ] = tuple(LAWS)
    own_laws: Annotated[
        tuple[OwnLaw, ...],
        AS_LIST,
        each_once(lambda own: own.number),
        About("Laws of your own", "Like any law, each overrules the house’s numbers for its fight.", since=2),
    ] = ()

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
        own = [f"Law {law.number} is {law.name}: {law.description.removesuffix('.')}" for law in self.own_laws]
        lines = super().in_words()
        for law in self.own_laws:  # the form lists each number under the usual law's name
            lines = [line.replace(_LAW_NAMES[str(law.number)], f"{law.number}. {law.name}") for line in lines]
        return [*lines, *own]

    @property
    def laws_in_play(self) -> list[Law]:
        numbers = self.laws if self.law == "roll" else [] if self.law == "none" else [int(self.law)]
        return [law_and_rules(self, number)[0] for number in numbers]


@lru_cache(maxsize=1024)
def law_and_rules(house: DeathmatchHouseRules, number: int) -> tuple[Law, Rules]:
    """Return the law with this number (0 for none), and the rules of a fight under it.

    A law overrules a house number.
    """
    law = next((own.law for own in house.own_laws if own.number == number), None)
    if law is None:
        usual, numbers = LAWS.get(number, NO_LAW), house.model_dump()
        law = usual._replace(description=usual.description.format_map(numbers), ruling=usual.ruling.format_map(numbers))
    rules = Rules(
        rounds=house.rounds,
        knockout_quarters=house.damage_to_lose * QUARTERS,
        power_by_votes=house.power_by_votes,
        over_power=house.over_power,
        counters_are_rolled=house.counter_attacks == "rolled",
        combos_are_rolled=house.super_combos == "rolled",
    )
    return law, replace(rules, **law.changes)
