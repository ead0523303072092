"""The [schedule] of tournament.toml: the pace, and when each deadline falls."""

from __future__ import annotations

from datetime import datetime
from typing import Annotated, Self

from pydantic import ValidationInfo, field_validator, model_validator

from fightcard.core import limits
from fightcard.core.described import About, Frozen
from fightcard.core.faults import Problem, Problems
from fightcard.core.remedies import Call, Way
from fightcard.core.schema import FileModel
from fightcard.core.times import NEVER, Duration, iso
from fightcard.core.values import (
    AS_LIST,
    Instant,
    Length,
    OneOf,
    TimeSpan,
    Whole,
    must,
)

_MOVES_ON = must(lambda every: every.amount, "deadlines cannot be no time apart", 'write a length of time such as "7d"')
PUT_BACK = "put it back, with the league's time zone, which the league's settings change without moving anything"
_POSTPONE = Way("to move deadlines", Call("rule postpone"), "…")
_DEADLINES = Frozen(
    "the deadline", PUT_BACK, way=_POSTPONE, decides_draw=False, recorded_as={"deadlines": "the deadlines"}
)
_PACE = Frozen("the pace")
ONE_PACE = 'remove it, or else remove pace = "live"'
_GRACE = Frozen("the grace", PUT_BACK, way=_POSTPONE)
_TURN = Frozen("the length of a turn", PUT_BACK, way=_POSTPONE, decides_draw=False)
_SESSION = Frozen("the size of a session", PUT_BACK, way=_POSTPONE, decides_matches=False)
# A setting with this `only_if` means nothing in live play.
TIMED = ("schedule.pace", "deadlines")
_AfterSignups = Annotated[datetime, Instant("future", after="signups_close")]


class Schedule(FileModel):
    pace: Annotated[
        str,
        OneOf({"deadlines": "By deadlines", "live": "Live: no deadlines, and every score counts at once"}),
        About(
            "Pace",
            "In live play the host starts it and moves it on.",
            frozen=_PACE,
            applies=lambda config: config.game_played.is_played_elsewhere,
        ),
    ] = "deadlines"
    first: Annotated[
        _AfterSignups | None,
        About(
            "First deadline",
            "When the first matches are due.",
            is_needed="schedule.deadlines",
            frozen=_DEADLINES,
            since=1,
            only_if=TIMED,
        ),
    ] = None
    every: Annotated[
        Length | None,
        _MOVES_ON,
        About(
            "Time between deadlines",
            "Days and weeks keep the time of day when the clocks change.",
            is_needed="schedule.deadlines",
            only_if=TIMED,
            frozen=_DEADLINES,
            since=1,
        ),
    ] = None
    deadlines: Annotated[
        tuple[_AfterSignups, ...],
        AS_LIST,
        About(
            "List of deadlines",
            "It takes the place of the first deadline and the time between them.",
            only_if=TIMED,
            is_rare=True,
            frozen=_DEADLINES,
            since=1,
        ),
    ] = ()
    grace: Annotated[
        Duration,
        TimeSpan(0),
        About("Grace", "The time from a deadline to its reveal.", frozen=_GRACE, since=1, only_if=TIMED, is_rare=True),
    ] = Duration(1, "h")
    turn: Annotated[
        Length | None,
        About(
            "Length of a turn",
            "In a game of several turns, the time from one to the next.",
            frozen=_TURN,
            since=2,
            applies=lambda config: config.schedule.turn or "orders" in type(config.house_rules).model_fields,
            only_if=("house_rules.orders", "each-round"),
            is_needed=True,
        ),
    ] = None
    bouts_per_session: Annotated[
        int | None,
        Whole(1, limits.FIGHTERS),
        About(
            "Most bouts to a deadline",
            "A matchday with more, not counting byes, takes several deadlines.",
            only_if=TIMED,
            is_rare=True,
            frozen=_SESSION,
            since=1,
        ),
    ] = None

    @field_validator("turn")
    @classmethod
    def _follows_the_reveal(cls, turn: Duration, info: ValidationInfo) -> Duration:
        if (grace := info.data.get("grace")) and turn.span <= grace.span:
            message = f"a turn of {turn} is no longer than the grace of {grace}, so nobody would see a round in time"
            raise Problem(message, "lengthen `turn`, or shorten `grace`")
        return turn

    @field_validator("deadlines")
    @classmethod
    def _in_order(cls, deadlines: tuple[datetime, ...]) -> tuple[datetime, ...]:
        problems = [
            Problem(
                f"this deadline is out of order: {iso(later)} is not after {iso(deadlines[index - 1])}",
                "list the deadlines from the earliest to the latest",
                (index,),
            )
            for index, later in enumerate(deadlines)
            if index and later <= deadlines[index - 1]
        ]
        if problems:
            raise Problems(problems)
        return deadlines

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        remedy = 'give `first = 2027-01-10T18:00:00Z` with `every = "7d"`, or else list `deadlines = [ … ]`'
        if self.pace == "live":
            if timed := sorted(self.model_fields_set - {"pace"}):
                raise Problems(Problem(f"live play has no `{key}`", ONE_PACE, (key,)) for key in timed)
            return self
        if self.deadlines and (self.first or self.every):
            raise Problem("the schedule is given in two ways", remedy, ("deadlines",))
        if not self.deadlines and not (self.first and self.every):
            raise Problem(f"the schedule has no `{'every' if self.first else 'first'}`", remedy)
        return self

    def take(self, count: int, zone_name: str) -> list[datetime]:
        """Return the first `count` deadlines, or as many as are listed."""
        if self.pace == "live":
            return [NEVER] * count
        if self.first and self.every:
            return [self.every.after(self.first, zone_name, index) for index in range(count)]
        return list(self.deadlines[:count])
