"""tournament.toml."""

from __future__ import annotations

import unicodedata
from datetime import datetime
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, PlainValidator, ValidationInfo, field_validator, model_validator

from fightcard.beacon.chain import PRACTICE, QUICKNET
from fightcard.core import limits
from fightcard.core.faults import Problem, Problems
from fightcard.core.fields import (
    AS_LIST,
    Id,
    Length,
    Login,
    Name,
    Prose,
    Time,
    Url,
    each_once,
    from_string,
    must,
    one_of,
    parse_words,
    whole,
)
from fightcard.core.schema import FileModel
from fightcard.core.times import Duration, iso
from fightcard.formats.contract import Format, TableFormat
from fightcard.formats.layout import Layout, lay_out
from fightcard.formats.registry import order_problems, parse_stage
from fightcard.league.settings import FORMAT, FileVersion
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.house_rules import HouseRules
from fightcard.rulebook.registry import GAMES, parse_game

_MOVES_ON = must(lambda every: every.amount, "deadlines cannot be no time apart", 'write a length of time such as "7d"')


class Item(FileModel):
    name: Name = Field(examples=['"Cape"'])
    price: Annotated[int, whole(0, limits.PRICE)] = Field(examples=["3000"])


class Schedule(FileModel):
    first: Time | None = None
    every: Annotated[Length, _MOVES_ON] | None = None
    deadlines: Annotated[tuple[Time, ...], AS_LIST] = ()
    grace: Length = Duration(1, "h")
    turn: Length | None = None
    bouts_per_session: Annotated[int, whole(1, limits.FIGHTERS)] | None = None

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
        if self.deadlines and (self.first or self.every):
            raise Problem("the schedule is given in two ways", remedy, ("deadlines",))
        if not self.deadlines and not (self.first and self.every):
            raise Problem(f"the schedule has no `{'every' if self.first else 'first'}`", remedy)
        return self

    def take(self, count: int, zone_name: str) -> list[datetime]:
        """The first `count` deadlines, or as many as are listed."""
        if self.first and self.every:
            return [self.every.after(self.first, zone_name, index) for index in range(count)]
        return list(self.deadlines[:count])


def _parse_house_rules(table: object, info: ValidationInfo) -> HouseRules:
    game = GAMES.get(info.data.get("game", ""))
    return game.house_rules_model.parse(table) if game else HouseRules()


def _parse_seed(text: str) -> str:
    """Its spaces are kept, so that anyone can hash what the file says."""
    parse_words(text, limits.TEXT_LENGTH)
    return unicodedata.normalize("NFC", text)


class Config(FileModel):
    format: FileVersion = FORMAT
    name: Name = Field(examples=['"Winter Duel"'])
    description: Prose | None = None
    game: Annotated[str, PlainValidator(parse_game)] = Field(examples=[" or ".join(f'"{game}"' for game in GAMES)])
    seed: Annotated[str, from_string(_parse_seed)] | None = None
    named_beacon: Id | None = Field(None, alias="beacon")
    signups_close: Time = Field(examples=["2027-01-03T18:00:00Z"])
    max_fighters: Annotated[int, whole(2, limits.FIGHTERS)] = 64
    seeding: Annotated[tuple[Id, ...], AS_LIST, each_once()] = ()
    follows: Id | None = None
    dice: Annotated[str, one_of("beacon", "host")] = "beacon"
    voting: Annotated[str, one_of("host", "ballots")] = "host"
    polls_url: Url | None = None
    voters: Annotated[tuple[Login, ...], AS_LIST] = ()
    spectators: Annotated[tuple[Name, ...], AS_LIST] = ()
    items: Annotated[tuple[Item, ...], AS_LIST, each_once(lambda item: item.name.casefold())] = ()
    schedule: Schedule = Field(examples=['{ first = 2027-01-10T18:00:00Z, every = "7d" }'])
    stages: Annotated[tuple[Annotated[Format, PlainValidator(parse_stage)], ...], AS_LIST] = Field(
        (), validate_default=True
    )
    house_rules: Annotated[HouseRules, PlainValidator(_parse_house_rules)] = Field({}, validate_default=True)

    @field_validator("named_beacon")
    @classmethod
    def _agrees_with_seed(cls, beacon: str, info: ValidationInfo) -> str:
        if info.data.get("seed") and beacon != PRACTICE.name:
            raise Problem(f"a chosen `seed` cannot go with the beacon `{beacon}`", "remove `seed` or `beacon`")
        return beacon

    @field_validator("voting", "polls_url", "voters", "items")
    @classmethod
    def _needs_votes(cls, value: object, info: ValidationInfo) -> object:
        game = GAMES.get(info.data.get("game", ""))
        if game and not game.takes_votes and value not in ((), "host", None):
            raise Problem(f"{game.title} has no votes and no shop", f"remove `{info.field_name}`")
        return value

    @field_validator("dice")
    @classmethod
    def _needs_dice(cls, dice: str, info: ValidationInfo) -> str:
        game = GAMES.get(info.data.get("game", ""))
        if game and not game.throws_dice and dice == "host":
            raise Problem(f"{game.title} has no dice to throw", "remove `dice`")
        return dice

    @field_validator("schedule")
    @classmethod
    def _starts_after_signups(cls, schedule: Schedule, info: ValidationInfo) -> Schedule:
        first, close = schedule.first or schedule.deadlines[0], info.data.get("signups_close")
        if close and first <= close:
            raise Problem(
                f"the first deadline is out of order: {iso(first)} is not after sign-ups close at {iso(close)}",
                "move it later, or `signups_close` earlier",
                ("first",) if schedule.first else ("deadlines", 0),
            )
        return schedule

    @field_validator("stages")
    @classmethod
    def _playable(cls, stages: tuple[Format, ...], info: ValidationInfo) -> tuple[Format, ...]:
        game = GAMES.get(info.data.get("game", ""))
        if not stages:
            return tuple(parse_stage(dict(stage)) for stage in game.default_stages) if game else ()
        if problems := list(order_problems(stages)):
            raise Problems(problems)
        return stages

    @model_validator(mode="after")
    def _has_time_for_turns(self) -> Self:
        schedule, at = self.schedule, ("schedule", "turn")
        turn, is_by_turns = schedule.turn, self.house_rules.most_turns(to_the_death=True) > 1
        if is_by_turns and not turn:
            remedy = 'under [schedule], add turn = "1d"'
            raise Problem("a fight round by round needs the length of a turn", remedy, ("house_rules", "orders"))
        if turn and not is_by_turns:
            remedy = 'remove `turn`; or in a duel, add orders = "each-round" under [house_rules]'
            raise Problem("this tournament has no turns", remedy, at)
        is_paired_ahead = len(self.stages) == 1 and self.stages[0].is_paired_ahead
        if turn and schedule.every and self.has_table and not is_paired_ahead:
            turns = self.house_rules.most_turns(to_the_death=False)
            if turn.span * (turns - 1) + schedule.grace.span >= schedule.every.span:
                message = f"{turns} turns of {turn} would not end before the next deadline, {schedule.every} later"
                raise Problem(message, "shorten `turn`, play fewer rounds, or lengthen `every`", at)
        return self

    @property
    def has_hosts_dice(self) -> bool:
        return self.dice == "host"

    @cached_property
    def game_played(self) -> Rulebook:
        """Under these house rules."""
        return GAMES[self.game].under(self.house_rules)

    @property
    def beacon(self) -> str:
        return self.named_beacon or (PRACTICE if self.seed else QUICKNET).name

    @property
    def draw_time(self) -> datetime:
        return self.signups_close + self.schedule.grace.span

    @property
    def has_table(self) -> bool:
        return isinstance(self.stages[0], TableFormat)

    def lay_out(self, field: int) -> Layout:
        """Raises Problem."""
        return lay_out(self.stages, field, self.schedule.bouts_per_session)
