"""The model of tournament.toml."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, ValidationInfo, WrapValidator, field_validator, model_validator

from fightcard.beacon.chain import PRACTICE, QUICKNET
from fightcard.core import limits
from fightcard.core.described import About, Frozen, in_no_form
from fightcard.core.faults import Problem, Problems
from fightcard.core.fields import parse_words
from fightcard.core.remedies import Call, Way
from fightcard.core.schema import FileModel, keys_of, plain_key
from fightcard.core.times import NEVER, iso
from fightcard.core.values import (
    AS_LIST,
    FighterRef,
    Id,
    Instant,
    Login,
    Name,
    OneOf,
    Parsed,
    Prose,
    TimeZone,
    TournamentRef,
    Url,
    Whole,
    each_once,
)
from fightcard.formats.contract import Format, TableFormat
from fightcard.formats.layout import Layout, lay_out
from fightcard.formats.registry import order_problems, parse_stage
from fightcard.league.schedule import ONE_PACE, PUT_BACK, TIMED, Schedule
from fightcard.league.settings import FORMAT, FileVersion
from fightcard.league.sides import for_game
from fightcard.league.words import OwnWords
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.house_rules import HouseRules
from fightcard.rulebook.registry import GAMES, parse_game

BY_RATING = "rating"
_Coming = Annotated[datetime, Instant("future")]
_SEED = Frozen("the chosen seed", "put it back", way=Way("to try another seed", Call("run").with_options(preview=True)))
_BEACON = Frozen("the beacon", recorded_as={"chain": "the beacon's chain"})
_CLOSE = Frozen(
    "the close of sign-ups",
    PUT_BACK,
    decides_matches=False,
    recorded_as={"round": "the draw's beacon round"},
)
_SEEDING = Frozen(
    "the seeding",
    "put `seeding` back, and any rating that it went by",
    decides_matches=False,
    recorded_as={"fighters": "the fighters' order"},
)
_FOLLOWS = Frozen("the tournament that it follows", decides_matches=False, is_only_audited=True)
_DICE = Frozen("whose dice are thrown", decides_draw=False)
_VOTING = Frozen("the way of voting", decides_draw=False, is_only_audited=True)
_VOTERS = Frozen("who may vote", decides_draw=False, is_only_audited=True)
_STAGES = Frozen(
    "the stages", "put them back", way=Way("to settle a tie", Call("rule tiebreak"), "…"), decides_matches=False
)
_HOUSE_RULES = Frozen("the house rules", decides_draw=False)


class Item(FileModel):
    name: Annotated[Name, About("Name")] = Field(examples=['"Cape"'])
    price: Annotated[int, Whole(0, limits.PRICE), About("Price", "In Roost Points.")] = Field(examples=["3000"])


def _parse_house_rules(table: object, info: ValidationInfo) -> HouseRules:
    game = GAMES.get(info.data.get("game", ""))
    return game.house_rules_model.parse(table) if game else HouseRules()


def _parse_seed(text: str) -> str:
    """Validate a seed and keep its spaces, so that anyone can hash exactly what the file says."""
    parse_words(text, limits.TEXT_LENGTH)
    return unicodedata.normalize("NFC", text)


def _has_crowd(config: Config) -> bool:
    return bool(config.game_played.crowd)


def _host_may_throw(config: Config) -> bool:
    return config.game_played.throws_dice and not config.game_played.throws_dice_each_turn


def _parse_seeding(value: object, parse_list: Callable[[object], object]) -> object:
    return BY_RATING if isinstance(value, str) and value.strip().lower() == BY_RATING else parse_list(value)


def _game_since(game: str) -> int:
    return GAMES[game].record_format


def _stages_since(stages: tuple[Format, ...]) -> int:
    return (
        1 if [stage.format for stage in stages] in (["round-robin"], ["knockout"], ["round-robin", "knockout"]) else 2
    )


def is_live(table: Mapping[str, Any]) -> bool:
    """Tell whether the table of a tournament.toml, which may be faulty, asks for live play."""
    schedules = (value for key, value in table.items() if plain_key(key) == "schedule" and isinstance(value, dict))
    paces = (value for schedule in schedules for key, value in schedule.items() if plain_key(key) == "pace")
    return any(str(pace).strip().lower() == "live" for pace in paces)


class Config(FileModel):
    format: FileVersion = FORMAT
    name: Annotated[Name, About("Name")] = Field(examples=['"Winter Duel"'])
    description: Annotated[Prose | None, About("Description", "One paragraph for the tournament’s page.")] = None
    timezone: Annotated[
        str | None,
        TimeZone(),
        About(
            "Time zone of its schedule",
            "Its files’ times and its weeks are in this zone. It is set for you when the league’s zone changes.",
            since=1,
            is_rare=True,
        ),
    ] = None
    game: Annotated[
        str,
        Parsed(parse_game, OneOf(GAMES)),
        About(
            "Game",
            "One that is built in, or that you have installed.",
            frozen=Frozen("the game"),
            since=_game_since,
            applies=in_no_form,
        ),
    ] = Field(examples=[" or ".join(f'"{game}"' for game in GAMES)])
    game_name: Annotated[
        Name | None,
        About(
            "What you play",
            "Pages and posts give this name, such as Chess.",
            applies=lambda config: config.game_played.is_played_elsewhere,
        ),
    ] = None
    words: Annotated[OwnWords, About("Your own words", "Pages, posts and forms use them.", is_rare=True)] = OwnWords()
    seed: Annotated[
        str | None,
        Parsed(_parse_seed),
        About(
            "Chosen seed for the dice",
            "Any text. Every lot and die follows from it, so this makes it a practice.",
            frozen=_SEED,
            applies=in_no_form,
            since=1,
        ),
    ] = None
    named_beacon: Annotated[
        Id | None,
        About(
            "Beacon",
            "Where the lots and dice come from: `quicknet`, `practice`, or a chain of your own.",
            frozen=_BEACON,
            applies=in_no_form,
            since=1,
        ),
    ] = Field(None, alias="beacon")
    stated_close: Annotated[
        _Coming | None,
        About(
            "Sign-ups close",
            "The draw is made after it. Live play has none.",
            is_needed=True,
            frozen=_CLOSE,
            since=1,
            only_if=TIMED,
        ),
    ] = Field(None, alias="signups_close")
    max_fighters: Annotated[
        int, Whole(2, limits.FIGHTERS), About("Most fighters", "Players’ own sign-ups stop there.")
    ] = 64
    seeding: Annotated[
        tuple[FighterRef, ...],
        AS_LIST,
        each_once(),
        WrapValidator(_parse_seeding),
        About(
            "Seeding",
            "Those whom you list lead the draw, and the rest follow by lot.",
            instead=(BY_RATING, "Order everyone by their rating"),
            frozen=_SEEDING,
            since=lambda seeding: 3 if seeding == BY_RATING else 1,
            is_ordered=True,
        ),
    ] = ()
    follows: Annotated[
        TournamentRef | None,
        About(
            "Follows",
            "You Fail It! in that tournament bars a fighter from this one.",
            frozen=_FOLLOWS,
            applies=_has_crowd,
        ),
    ] = None
    dice: Annotated[
        str,
        OneOf({"beacon": "The public beacon", "host": "The host, with real dice"}),
        About(
            "Who throws the dice",
            "Players have to take a host’s word for the faces.",
            frozen=_DICE,
            since=2,
            applies=_host_may_throw,
        ),
    ] = "beacon"
    voting: Annotated[
        str,
        OneOf({"host": "The host enters polls", "ballots": "Players cast ballots on the site"}),
        About("Voting", frozen=_VOTING, applies=_has_crowd),
    ] = "host"
    polls_url: Annotated[
        Url | None,
        About(
            "Where the polls are",
            "The site sends people there to vote. Without it, to the latest poll’s source.",
            applies=_has_crowd,
            only_if=("voting", "host"),
        ),
    ] = None
    voters: Annotated[
        tuple[Login, ...],
        AS_LIST,
        About(
            "Voters",
            "GitHub accounts that may cast a ballot, beside those on the roster.",
            frozen=_VOTERS,
            applies=_has_crowd,
            only_if=("voting", "ballots"),
        ),
    ] = ()
    spectators: Annotated[
        tuple[Name, ...], AS_LIST, About("Spectators", "Outsiders who watch. The site lists their names.", is_rare=True)
    ] = ()
    items: Annotated[
        tuple[Item, ...],
        AS_LIST,
        each_once(lambda item: item.name.casefold()),
        About("Shop", "What fighters can buy with Roost Points.", applies=_has_crowd),
    ] = ()
    schedule: Annotated[Schedule, About("Schedule")] = Field(
        examples=['{ first = 2027-01-10T18:00:00Z, every = "7d" }']
    )
    stages: Annotated[
        tuple[Annotated[Format, PlainValidator(parse_stage)], ...],
        AS_LIST,
        About("Stages", "Tables, and then at most one bracket.", frozen=_STAGES, since=_stages_since, is_ordered=True),
    ] = Field((), validate_default=True)
    house_rules: Annotated[
        HouseRules, PlainValidator(_parse_house_rules), About("House rules", frozen=_HOUSE_RULES, since=1)
    ] = Field({}, validate_default=True)

    @classmethod
    def keys_for(cls, table: Mapping[str, Any]) -> Mapping[str, str | None]:
        return keys_of(cls) | {"signups_close": None if is_live(table) else "2027-01-03T18:00:00Z"}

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
        if game and not game.crowd and value not in ((), "host", None):
            raise Problem(f"{game.title} has no votes and no shop", f"remove `{info.field_name}`")
        return value

    @field_validator("game_name")
    @classmethod
    def _is_played_elsewhere(cls, name: str, info: ValidationInfo) -> str:
        if (game := GAMES.get(info.data.get("game", ""))) and not game.is_played_elsewhere:
            raise Problem(f"{game.title} has a name already", 'remove `game_name`, or write game = "reported"')
        return name

    @field_validator("dice")
    @classmethod
    def _needs_dice(cls, dice: str, info: ValidationInfo) -> str:
        game = GAMES.get(info.data.get("game", ""))
        if game and not game.throws_dice and dice == "host":
            raise Problem(f"{game.title} has no dice to throw", "remove `dice`")
        if game and game.throws_dice_each_turn and dice == "host":
            raise Problem(
                f"{game.title} throws dice between its turns, and only the beacon can do that", "remove `dice`"
            )
        return dice

    @field_validator("schedule")
    @classmethod
    def _starts_after_signups(cls, schedule: Schedule, info: ValidationInfo) -> Schedule:
        if schedule.pace == "live":
            return schedule
        first, close = schedule.first or schedule.deadlines[0], info.data.get("stated_close")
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
        if problems := list(order_problems(stages) if stages else ()):
            raise Problems(problems)
        if not game:
            return stages
        if stages and stages[0].is_open and not game.is_played_elsewhere:
            message = f"{game.title} needs a schedule, and only a game played elsewhere can be open"
            raise Problem(message, 'choose another format, or write game = "reported"', (0, "format"))
        stages = stages or tuple(parse_stage(dict(stage)) for stage in game.default_stages)
        return tuple(for_game(stage, index, game) for index, stage in enumerate(stages))

    @model_validator(mode="after")
    def _has_time_for_turns(self) -> Self:
        schedule, at = self.schedule, ("schedule", "turn")
        turn, is_by_turns = schedule.turn, self.house_rules.most_turns(to_the_death=True) > 1
        if is_by_turns and not turn:
            remedy = 'under [schedule], add turn = "1d"'
            if GAMES[self.game].asks:
                raise Problem(f"{GAMES[self.game].title} needs the length of a turn", remedy, ("schedule",))
            raise Problem("a fight round by round needs the length of a turn", remedy, ("house_rules", "orders"))
        if turn and not is_by_turns:
            remedy = 'remove `turn`; or in a duel, add orders = "each-round" under [house_rules]'
            raise Problem("this tournament has no turns", remedy, at)
        is_paired_ahead = len(self.stages) == 1 and self.stages[0].is_paired_ahead
        if turn and schedule.every and not is_paired_ahead:
            turns = self.house_rules.least_turns(to_the_death=not self.has_table)
            if (turns > 1 or self.has_table) and turn.span * (turns - 1) + schedule.grace.span >= schedule.every.span:
                message = f"{turns} turns of {turn} would not end before the next deadline, {schedule.every} later"
                raise Problem(message, "shorten `turn`, play fewer rounds, or lengthen `every`", at)
        return self

    @model_validator(mode="after")
    def _can_be_live(self) -> Self:
        if self.is_live and not self.game_played.is_played_elsewhere:
            message = f"{self.game_played.title} needs deadlines, and only a game played elsewhere can be live"
            raise Problem(message, 'give it deadlines, or write game = "reported"', ("schedule", "pace"))
        if self.is_live and self.stated_close:
            raise Problem("sign-ups for live play close when the host starts it", ONE_PACE, ("signups_close",))
        return self

    @property
    def is_live(self) -> bool:
        return self.schedule.pace == "live"

    @property
    def is_open(self) -> bool:
        """Tell whether this is open play, whose draw fixes its settings and neither its roster nor any match."""
        return self.stages[0].is_open

    @property
    def scores_stand_at_once(self) -> bool:
        """Tell whether the host's score, or reports that agree, stand without waiting for a reveal."""
        return self.is_live or self.house_rules.scores_stand_at_once

    @property
    def signups_close(self) -> datetime:
        """Return when sign-ups close, which in live play is NEVER."""
        return self.stated_close or NEVER

    @property
    def top_seeds(self) -> tuple[str, ...]:
        """Return the fighters whom `seeding` lists, which is none if it is the word for seeding by rating."""
        return self.seeding if isinstance(self.seeding, tuple) else ()

    @property
    def is_seeded_by_rating(self) -> bool:
        return not isinstance(self.seeding, tuple)

    @property
    def has_hosts_dice(self) -> bool:
        return self.dice == "host"

    @cached_property
    def game_played(self) -> Rulebook:
        """Return the game with this tournament's house rules applied."""
        game = GAMES[self.game].under(self.house_rules)
        game.title = self.game_name or game.title
        return game

    @property
    def beacon(self) -> str:
        return self.named_beacon or (PRACTICE if self.seed else QUICKNET).name

    @property
    def draw_time(self) -> datetime:
        return self.signups_close + self.schedule.grace.span

    @property
    def has_table(self) -> bool:
        return isinstance(self.stages[0], TableFormat)

    @property
    def has_many_sides(self) -> bool:
        return any(stage.has_many_sides for stage in self.stages)

    def lay_out(self, field: int) -> Layout:
        """Lay out the stages for a field of this size, or raise Problem."""
        return lay_out(self.stages, field, self.schedule.bouts_per_session)
