"""A duel's roster file and house rules."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from fightcard.core.faults import Problem
from fightcard.core.fields import one_of, whole
from fightcard.games.contract import Build, Entry, HouseRules
from fightcard.games.duel.rules import BUILD_POINTS


class DuelEntry(Entry):
    weapon: Annotated[int, whole(0, BUILD_POINTS)] = Field(examples=["12"])
    armour: Annotated[int, whole(0, BUILD_POINTS)] = Field(examples=["8"])

    @field_validator("armour")
    @classmethod
    def _check_total(cls, armour: int, info: ValidationInfo) -> int:
        weapon = info.data.get("weapon")
        if weapon is not None and weapon + armour != BUILD_POINTS:
            raise Problem(
                f"weapon {weapon} and armour {armour} total {weapon + armour}, and must total {BUILD_POINTS}",
                f"make the armour {BUILD_POINTS - weapon}, or the weapon {BUILD_POINTS - armour}",
            )
        return armour

    @property
    def build(self) -> Build:
        return {"weapon": self.weapon, "armour": self.armour}


class DuelHouseRules(HouseRules):
    missing_orders: Annotated[str, one_of("forfeit", "repeat")] = "forfeit"

    @property
    def repeats_missing_orders(self) -> bool:
        return self.missing_orders == "repeat"
