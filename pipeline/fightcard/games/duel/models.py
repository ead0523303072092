"""A duel's numbers, both the fixed ones and the house rules, and its roster file."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, ValidationInfo, create_model, field_validator, model_validator

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.fields import one_of, parse_whole, whole
from fightcard.core.schema import FileModel
from fightcard.rulebook.entry import Build, Entry
from fightcard.rulebook.house_rules import OrdersHouseRules

# No house rule changes these.
SEGMENTS = 3
MOST_ROUNDS_OF_ORDERS = 10
ROUNDS_TO_THE_DEATH = 100


class Points(FileModel):
    knockout: Annotated[int, whole(0, limits.MATCH_POINTS)] = 4
    decision: Annotated[int, whole(0, limits.MATCH_POINTS)] = 3
    draw: Annotated[int, whole(0, limits.MATCH_POINTS)] = 1


class DuelHouseRules(OrdersHouseRules):
    orders: Annotated[str, one_of("at-once", "each-round")] = "at-once"
    hit_points: Annotated[int, whole(1, limits.HIT_POINTS)] = 100
    rounds: Annotated[int, whole(1, ROUNDS_TO_THE_DEATH)] = 2
    build_points: Annotated[int, whole(0, limits.SEGMENT_POINTS)] = 20
    round_points: Annotated[int, whole(1, SEGMENTS * limits.SEGMENT_POINTS)] = 100
    segment_points: Annotated[int, whole(1, limits.SEGMENT_POINTS)] = 50
    points: Points = Points()

    @model_validator(mode="after")
    def _can_be_spent(self) -> Self:
        if self.round_points > (room := SEGMENTS * self.segment_points):
            raise Problem(
                f"no orders could be legal: {SEGMENTS} segments of {self.segment_points} points "
                f"cannot hold a round of {self.round_points}",
                f"make `segment_points` at least {-(-self.round_points // SEGMENTS)}, or `round_points` at most {room}",
                ("segment_points" if "segment_points" in self.model_fields_set else "round_points",),
            )
        return self

    @property
    def unfought_win(self) -> int:
        return self.points.decision

    def most_rounds(self, to_the_death: bool) -> int:
        return ROUNDS_TO_THE_DEATH if to_the_death else self.rounds

    def most_turns(self, to_the_death: bool) -> int:
        return self.most_rounds(to_the_death) if self.orders == "each-round" else 1


class DuelEntry(Entry):
    """`entry_model` gives the one for a tournament's build points."""

    build_points: ClassVar[int] = DuelHouseRules.model_fields["build_points"].default
    weapon: int
    armour: int

    @field_validator("weapon", "armour", mode="plain")
    @classmethod
    def _check_share(cls, written: object, info: ValidationInfo) -> int:
        total = cls.build_points
        share, weapon = parse_whole(written, 0, total), info.data.get("weapon")
        if weapon is not None and weapon + share != total:
            raise Problem(
                f"weapon {weapon} and armour {share} total {weapon + share}, and must total {total}",
                f"make the armour {total - weapon}, or the weapon {total - share}",
            )
        return share

    @property
    def build(self) -> Build:
        return {"weapon": self.weapon, "armour": self.armour}


def example_build(build_points: int, weapon: int = 12) -> Build:
    """A weapon that was chosen for 20 points, in proportion."""
    share = weapon * build_points // DuelEntry.build_points
    return {"weapon": share, "armour": build_points - share}


@cache
def entry_model(build_points: int) -> type[DuelEntry]:
    fields: dict[str, Any] = {key: (int, Field(examples=[value])) for key, value in example_build(build_points).items()}
    model = create_model("DuelEntry", __base__=DuelEntry, **fields)
    model.build_points = build_points
    return model
