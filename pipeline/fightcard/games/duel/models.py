"""A duel's numbers, both the fixed ones and the house rules, and its roster file."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, ValidationInfo, create_model, field_validator, model_validator

from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem
from fightcard.core.fields import parse_whole
from fightcard.core.schema import FileModel
from fightcard.core.values import OneOf, Whole
from fightcard.rulebook.entry import Build, Entry
from fightcard.rulebook.house_rules import OrdersHouseRules

# No house rule changes these.
SEGMENTS = 3
MOST_ROUNDS_OF_ORDERS = 10
ROUNDS_TO_THE_DEATH = 100


class Points(FileModel):
    knockout: Annotated[int, Whole(0, limits.MATCH_POINTS), About("For a knockout", since=2)] = 4
    decision: Annotated[
        int,
        Whole(0, limits.MATCH_POINTS),
        About("For a decision", "A forfeit, a walkover or an award is worth the same.", since=2),
    ] = 3
    draw: Annotated[int, Whole(0, limits.MATCH_POINTS), About("For a draw", since=2)] = 1


class DuelHouseRules(OrdersHouseRules):
    orders: Annotated[
        str,
        OneOf({"at-once": "All at once", "each-round": "Round by round"}),
        About("Orders", "Round by round needs the length of a turn in the schedule.", since=2),
    ] = "at-once"
    hit_points: Annotated[
        int, Whole(1, limits.HIT_POINTS), About("Hit points", "What each fighter starts with.", since=2)
    ] = 100
    rounds: Annotated[
        int, Whole(1, ROUNDS_TO_THE_DEATH), About("Rounds", "In a table. A bracket is fought to the death.", since=2)
    ] = 2
    build_points: Annotated[
        int, Whole(0, limits.SEGMENT_POINTS), About("Build points", "Weapon and armour together.", since=2)
    ] = 20
    round_points: Annotated[
        int,
        Whole(1, SEGMENTS * limits.SEGMENT_POINTS),
        About("Points in a round", "What each round of orders spends.", since=2),
    ] = 100
    segment_points: Annotated[
        int,
        Whole(1, limits.SEGMENT_POINTS),
        About("Most in a segment", "The most points that one segment may hold.", since=2),
    ] = 50
    points: Annotated[Points, About("Points in the table", since=2)] = Points()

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


class _Share(Whole):
    """One of the parts of a build, which together must total the most that any may have."""

    def bounds(self) -> dict[str, Any]:
        return super().bounds() | {"total": self.most}


class DuelEntry(Entry):
    """A duel's roster file. `entry_model` gives the subclass for a tournament's build points."""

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
    """Scale a weapon that was chosen for 20 points to this many."""
    share = weapon * build_points // DuelEntry.build_points
    return {"weapon": share, "armour": build_points - share}


@cache
def entry_model(build_points: int) -> type[DuelEntry]:
    about = {"weapon": About("Weapon"), "armour": About("Armour", f"Weapon and armour total {build_points}.")}
    fields: dict[str, Any] = {
        key: (Annotated[int, _Share(0, build_points), about[key]], Field(examples=[value]))
        for key, value in example_build(build_points).items()
    }
    model = create_model("DuelEntry", __base__=DuelEntry, **fields)
    model.build_points = build_points
    return model
