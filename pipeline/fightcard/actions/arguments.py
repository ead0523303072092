"""An action's arguments. Its function's signature declares them, and the command, the issue and the form follow that.

    def poll(context: Context, tournament: Tournament, match: MatchArgument, *, source: Source = None) -> Plan

Those after the `*` are a command's options. One with a default may be left out, a `Sequence` takes several values, and
a dataclass stands for its fields. Every channel gives text, and the function receives what that text means.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from enum import StrEnum, auto
from functools import cached_property
from inspect import Parameter, signature
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from fightcard.actions.finding import find_fighter, pick_match, pick_state
from fightcard.actions.plan import Context, Plan
from fightcard.core import limits
from fightcard.core.faults import Faults, Problem, WrongCall
from fightcard.core.fields import parse_choice, parse_flag, parse_url, parse_whole, parse_words
from fightcard.core.text import shorten
from fightcard.core.times import Duration, parse_time
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState


class ArgumentKind(StrEnum):
    """What a form should ask for. Each comment says what the function receives."""

    TOURNAMENT = auto()  # TournamentState
    MATCH = auto()  # Match, of the action's tournament
    FIGHTER = auto()  # an id on that tournament's roster, from an id or a name
    TIME = auto()  # datetime, read in that tournament's time zone
    LENGTH = auto()  # Duration
    NUMBER = auto()  # int, from 1 to `most`
    CHOICE = auto()  # one of `choices`
    FLAG = auto()  # bool
    URL = auto()  # str
    TEXT = auto()  # str: one line of at most `most` characters
    FILE = auto()  # Upload: a file, or pasted text, of at most `most` bytes


class Upload(NamedTuple):
    # For messages.
    name: str
    data: bytes


@dataclass(frozen=True)
class Argument:
    kind: ArgumentKind
    help: str
    # What stands for a value in a command's help, if not the kind's name.
    metavar: str = ""
    # If each value is written KEY=VALUE, the kind of its key. The function then receives pairs.
    keys: ArgumentKind | None = None
    choices: Sequence[str] = ()
    most: int = limits.TEXT_LENGTH
    # Reads a value in place of the kind's own way. Raises Problem.
    parse: Callable[[str], Any] | None = None
    # Raises Problem for a tournament that the action cannot be used on.
    check: Callable[[TournamentState], None] | None = None


TOURNAMENT_HELP = "The name of the tournament's folder."
Tournament = Annotated[TournamentState, Argument(ArgumentKind.TOURNAMENT, TOURNAMENT_HELP)]
MatchArgument = Annotated[Match, Argument(ArgumentKind.MATCH, "Such as day1-bout2.")]
Given = str | Upload


class Field(NamedTuple):
    """An argument in its place in one action."""

    # The function's parameter, or the field of the dataclass that is its parameter `group`.
    key: str
    argument: Argument
    is_option: bool
    is_required: bool
    takes_several: bool
    group: str = ""

    @property
    def name(self) -> str:
        """As an option is spelled after its --, and as `Action.plan` is given it."""
        return self.key.strip("_").replace("_", "-")

    @property
    def metavar(self) -> str:
        kinds = (self.argument.keys, self.argument.kind)
        return self.argument.metavar or "=".join(kind.upper() for kind in kinds if kind)

    @property
    def label(self) -> str:
        return f"--{self.name}" if self.is_option else self.metavar


@dataclass(frozen=True)
class Action:
    name: str
    summary: str
    function: Callable[..., Plan]
    # Whether the host sees the preview, and agrees to it, before anything is written.
    needs_confirming: bool

    @cached_property
    def fields(self) -> list[Field]:
        return list(_fields(self._parameters))

    @cached_property
    def _parameters(self) -> list[Parameter]:
        return list(signature(self.function, eval_str=True).parameters.values())[1:]

    def plan(self, context: Context, given: Mapping[str, Sequence[Given]]) -> Plan:
        """`given` has the values of each field by its name; a flag is "true". Raises WrongCall or Faults."""
        if unknown := sorted(set(given) - {field.name for field in self.fields}):
            raise WrongCall(f"`{self.name}` takes no `{shorten(unknown[0], 60)}`")
        reader = _Reader(context)
        values: dict[str, dict[str, Any]] = {field.group: {} for field in self.fields}
        try:
            for field in sorted(self.fields, key=_turn):
                if read := reader.read_all(field, given.get(field.name, ())):
                    values[field.group][field.key] = read if field.takes_several else read[0]
            groups = {one.name: one.annotation(**values[one.name]) for one in self._parameters if one.name in values}
            return self.function(context, **values.get("", {}), **groups)
        except Problem as problem:
            raise Faults.one("", problem.message, problem.remedy) from None


def _fields(parameters: Sequence[Parameter], group: str = "") -> Iterator[Field]:
    for parameter in parameters:
        if isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation):
            inner = signature(parameter.annotation, eval_str=True).parameters
            yield from _fields(list(inner.values()), parameter.name)
        else:
            hint, argument = get_args(parameter.annotation)
            is_option = bool(group) or parameter.kind is Parameter.KEYWORD_ONLY
            is_required = parameter.default is Parameter.empty
            yield Field(parameter.name, argument, is_option, is_required, get_origin(hint) is Sequence, group)


def _turn(field: Field) -> int:
    """A wrong call is told before a fault in the league, and the tournament is found before what is in it."""
    kinds = {field.argument.kind, field.argument.keys}
    if ArgumentKind.TOURNAMENT in kinds:
        return 1
    return 2 if kinds & {ArgumentKind.MATCH, ArgumentKind.FIGHTER, ArgumentKind.TIME} else 0


class _Reader:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.state: TournamentState | None = None

    def read_all(self, field: Field, given: Sequence[Given]) -> list[Any]:
        if field.is_required and not given:
            raise WrongCall("this is needed", field.label)
        if len(given) > (limits.LIST_LENGTH if field.takes_several else 1):
            raise WrongCall(f"{len(given):,} values are too many", field.label)
        return [one if isinstance(one, Upload) else self._read_text(field, one) for one in given]

    def _read_text(self, field: Field, text: str) -> Any:
        argument = field.argument
        if argument.keys is None:
            return self._read(field, argument, text)
        # A fighter's name may hold an =, and so may a text.
        key, _, value = text.rpartition("=") if argument.keys is ArgumentKind.FIGHTER else text.partition("=")
        if not (key.strip() and value.strip()):
            raise WrongCall(f"write `{shorten(text, 60)}` as two parts with = between: {field.metavar}", field.label)
        return self._read(field, Argument(argument.keys, ""), key.strip()), self._read(field, argument, value.strip())

    def _read(self, field: Field, argument: Argument, text: str) -> Any:
        """What the league does not have is a fault, and what cannot be read at all a wrong call."""
        if argument.kind is ArgumentKind.TOURNAMENT and not argument.parse:
            self.state = pick_state(self.context.league_state, text)
            if argument.check:
                argument.check(self.state)
            return self.state
        if argument.kind in (ArgumentKind.MATCH, ArgumentKind.FIGHTER) and not argument.parse:
            if self.state is None:
                raise WrongCall("name the tournament too", field.label)
            return (pick_match if argument.kind is ArgumentKind.MATCH else find_fighter)(self.state, text)
        try:
            return argument.parse(text) if argument.parse else self._parse(argument, text)
        except Problem as problem:
            raise WrongCall.of(problem, field.label) from None

    def _parse(self, argument: Argument, text: str) -> Any:
        match argument.kind:
            case ArgumentKind.TIME:
                return parse_time(
                    text, (self.state.tournament if self.state else self.context.league.settings).timezone
                )
            case ArgumentKind.LENGTH:
                return Duration.parse(text)
            case ArgumentKind.NUMBER:
                return parse_whole(text, 1, argument.most)
            case ArgumentKind.CHOICE:
                return parse_choice(text, argument.choices)
            case ArgumentKind.FLAG:
                return parse_flag(text)
            case ArgumentKind.URL:
                return parse_url(text)
            case ArgumentKind.FILE:
                return Upload("the pasted text", text.encode(errors="replace"))
        return parse_words(text, argument.most)
