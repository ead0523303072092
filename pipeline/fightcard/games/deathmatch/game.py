"""Dice Deathmatch, as the rest of the program sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

from fightcard.core.dice import Dice, ScriptError
from fightcard.games.deathmatch import moments, narration
from fightcard.games.deathmatch.engine import Engine
from fightcard.games.deathmatch.models import DeathmatchEntry, DeathmatchHouseRules
from fightcard.games.deathmatch.rules import PLAIN_COMBOS, ROOST_POINTS
from fightcard.rulebook.contract import Rulebook, Starter
from fightcard.rulebook.crowd import Crowd
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.fight import Corner, FightLog, Setup
from fightcard.rulebook.law import Law
from fightcard.rulebook.transcript import Hit, Transcript

_STARTER = Starter(
    house_rules="""\
# law = "roll"                    # or "none", or a fixed Law of War from 1 to 20
# over_power = "fail"             # a number above PL fails; or "cap" lowers it; or "reroll" throws again
# counter_attacks = "automatic"   # or "rolled": they can miss and be defended
# super_combos = "rolled"         # or "automatic": they skip the Success Roll
# damage_to_lose = 3
# rounds = 9
# power_by_votes = [20, 30, 45, 50, 55, 65, 70, 75, 80, 85, 95]   # from no votes up
# laws = [1, 3, 12]               # only these: the d20 is thrown until it names one
# own_laws = [{ number = 12, name = "Glass Jaw", description = "Two damage loses.", damage_to_lose = 2 }]
""",
    entry='combos = [{ number = 36, name = "Infernal Uppercut" }, { number = "06", name = "Classic Combo" }]\n',
    roster={
        name.lower(): {"name": name, "combos": [{"number": number, "name": combo} for number, combo in combos.items()]}
        for name, combos in {
            "Anvil": {36: "Hammerfall", 81: "White Heat"},
            "Briar": {12: "Thousand Thorns", 58: "Root and Branch"},
            "Cinder": {27: "Flashover", 93: "Last Ember"},
            "Dune": {44: "Sandblast", 70: "Long Mirage"},
        }.items()
    },
    bouts_per_session=4,
)


class _Roost(Crowd):
    def plain_matchup(self, votes: tuple[int, ...]) -> tuple[Setup, str]:
        first, second = (Corner({"combos": list(PLAIN_COMBOS)}, votes=count) for count in votes)
        note = "Standard rules, and Super Combos {} and {} each.".format(*PLAIN_COMBOS)
        return Setup((first, second), DeathmatchHouseRules()), note

    def earnings(self, fight: FightLog) -> tuple[int, int]:
        first, second = (
            ROOST_POINTS * (corner.votes + (side == fight.outcome.winner))
            for side, corner in enumerate(fight.setup.corners)
        )
        return first, second


class Deathmatch(Rulebook):
    id = "deathmatch"
    title = "Dice Deathmatch"
    record_format = 1
    entry_model = DeathmatchEntry
    house_rules_model = DeathmatchHouseRules
    default_stages = ({"format": "knockout"},)
    pages = "fightcard.games.deathmatch.pages:DeathmatchPages"
    throws_dice = True
    crowd = _Roost()
    starter = _STARTER

    def play(self, setup: Setup, dice: Dice) -> FightLog:
        return Engine(setup, dice).play()

    def narrate(self, fight: FightLog, entries: Sequence[Entry]) -> Transcript:
        return narration.narrate(fight.setup, fight.events, entries)

    def biggest_hit(self, fight: FightLog) -> Hit | None:
        return moments.biggest_hit(fight)

    def narrate_so_far(self, setup: Setup, dice: Dice, entries: Sequence[Entry]) -> Transcript | None:
        engine = Engine(setup, dice)
        with suppress(ScriptError):
            engine.play()
        return narration.narrate(setup, engine.events, entries) if engine.events else None

    def facts(self, fight: FightLog) -> Mapping[str, Any]:
        return {"law": moments.law_of(fight).number, "power": list(fight.events[-1].power)}

    def law(self, fight: FightLog) -> Law | None:
        law = moments.law_of(fight)
        return law if law.number else None

    def describe_build(self, entry: Entry) -> str:
        combos = cast(DeathmatchEntry, entry).combos
        return ", ".join(f"{combo.name} ({combo.number:02})" for combo in combos) or "no Super Combos"
