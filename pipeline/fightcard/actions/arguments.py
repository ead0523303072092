"""An action's arguments. Its function's signature declares them, and the command, the issue and the form follow that.

    def close(context: Context, tournament: TournamentState, *, on: Annotated[datetime | None, "When."] = None) -> Plan

A parameter's type says what to ask for, and its annotation is its help, or else an `Argument`. Those after the `*` are
a command's options. One with a default may be left out, a `Sequence` takes several values, a pair is written KEY=VALUE,
and a dataclass stands for its fields. Every channel gives text, and the function receives what that text means.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from datetime import datetime
from enum import StrEnum, auto
from functools import cached_property
from inspect import Parameter, signature
from typing import Annotated, Any, NamedTuple, NewType, get_args, get_origin

from fightcard.actions.finding import find_fighter, pick_match, pick_tournament
from fightcard.actions.plan import Context, Plan
from fightcard.core import limits
from fightcard.core.faults import Faults, Problem, WrongCall, reading_field
from fightcard.core.fields import parse_choice, parse_flag, parse_url, parse_whole, parse_words
from fightcard.core.text import shorten
from fightcard.core.times import Duration, parse_time
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState

# An id on the tournament's roster, which may have been given as a name.
Fighter = NewType("Fighter", str)
Url = NewType("Url", str)
Pairs = Sequence[tuple[str, str]]


class Upload(NamedTuple):
    """A file, or pasted text. Its name is for messages."""

    name: str
    data: bytes


Given = str | Upload


class Kind(StrEnum):
    """What a form should ask for."""

    TOURNAMENT = auto()
    MATCH = auto()
    FIGHTER = auto()
    TIME = auto()
    LENGTH = auto()
    NUMBER = auto()
    CHOICE = auto()
    FLAG = auto()
    URL = auto()
    TEXT = auto()
    FILE = auto()


_KINDS: dict[object, Kind] = {
    TournamentState: Kind.TOURNAMENT,
    Match: Kind.MATCH,
    Fighter: Kind.FIGHTER,
    datetime: Kind.TIME,
    Duration: Kind.LENGTH,
    int: Kind.NUMBER,
    bool: Kind.FLAG,
    Url: Kind.URL,
    str: Kind.TEXT,
    Upload: Kind.FILE,
}


@dataclass(frozen=True)
class Argument:
    help: str = ""
    # What stands for a value in a command's help, if not the kind's name.
    metavar: str = ""
    # If the type does not say.
    kind: Kind | None = None
    choices: Sequence[str] = ()
    # The highest number, or the most characters in a text or bytes in a file.
    most: int = limits.TEXT_LENGTH
    # Reads a value in place of the kind's own way. Raises Problem.
    parse: Callable[[str], Any] | None = None
    # Raises Problem for a tournament that the action cannot be used on.
    check: Callable[[TournamentState], None] | None = None


class Field(NamedTuple):
    """An argument in its place in one action."""

    # The function's parameter, or the field of the dataclass that is its parameter `group`.
    key: str
    group: str
    argument: Argument
    kind: Kind
    # If each value is a pair, the kind of its key.
    keys: Kind | None
    is_option: bool
    is_required: bool
    takes_several: bool

    @property
    def name(self) -> str:
        """As an option is spelled after its --, and as `Action.plan` is given it."""
        return self.key.strip("_").replace("_", "-")

    @property
    def metavar(self) -> str:
        return self.argument.metavar or "=".join(kind.upper() for kind in (self.keys, self.kind) if kind)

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
            for field in sorted(self.fields, key=_reading_order):
                if read := reader.read_all(field, given.get(field.name, ())):
                    values[field.group][field.key] = read if field.takes_several else read[0]
            groups = {one.name: one.annotation(**values[one.name]) for one in self._parameters if one.name in values}
            plan = self.function(context, **values.get("", {}), **groups)
        except Problem as problem:
            raise Faults([problem.fault()]) from None
        return replace(plan, needs_confirming=plan.needs_confirming or self.needs_confirming)


def _fields(parameters: Iterable[Parameter], group: str = "") -> Iterator[Field]:
    for parameter in parameters:
        hint, said = parameter.annotation, ""
        if get_origin(hint) is Annotated:
            hint, said = get_args(hint)
        if isinstance(hint, type) and is_dataclass(hint) and hint not in _KINDS:
            yield from _fields(signature(hint, eval_str=True).parameters.values(), parameter.name)
            continue
        argument = Argument(said) if isinstance(said, str) else said
        *keys, kind = _kinds_in(hint)
        yield Field(
            parameter.name,
            group,
            argument,
            Kind.CHOICE if argument.choices else argument.kind or kind,
            keys[0] if keys else None,
            is_option=bool(group) or parameter.kind is Parameter.KEYWORD_ONLY,
            is_required=parameter.default is Parameter.empty,
            takes_several=get_origin(hint) is Sequence,
        )


def _kinds_in(hint: object) -> list[Kind]:
    return [_KINDS[hint]] if hint in _KINDS else [kind for inner in get_args(hint) for kind in _kinds_in(inner)]


def _reading_order(field: Field) -> int:
    """A wrong call is told before a fault in the league, and the tournament is found before what is in it."""
    if field.kind is Kind.TOURNAMENT:
        return 1
    return 2 if {field.kind, field.keys} & {Kind.MATCH, Kind.FIGHTER, Kind.TIME} else 0


class _Reader:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.state: TournamentState | None = None

    def read_all(self, field: Field, given: Sequence[Given]) -> list[Any]:
        if field.is_required and not given:
            raise WrongCall("this is needed", field=field.name)
        if len(given) > (limits.LIST_LENGTH if field.takes_several else 1):
            raise WrongCall(f"{len(given):,} values are too many", field=field.name)
        try:
            return [one if isinstance(one, Upload) else self._read_text(field, one) for one in given]
        except Problem as problem:
            problem.field = field.name
            raise

    def _read_text(self, field: Field, text: str) -> Any:
        if field.keys is None:
            return self._read(field.name, field.kind, field.argument, text)
        # A fighter's name may hold an =, and so may a text.
        parts = text.rpartition("=") if field.keys is Kind.FIGHTER else text.partition("=")
        key, _, value = map(str.strip, parts)
        if not (key and value):
            raise WrongCall(
                f"write `{shorten(text, 60)}` as two parts with = between: {field.metavar}", field=field.name
            )
        read_key = self._read(field.name, field.keys, Argument(), key)
        return read_key, self._read(field.name, field.kind, field.argument, value)

    def _read(self, name: str, kind: Kind, argument: Argument, text: str) -> Any:
        """What the league does not have is a fault, and what cannot be read at all a wrong call."""
        if argument.parse or kind not in (Kind.TOURNAMENT, Kind.MATCH, Kind.FIGHTER):
            with reading_field(name):
                return argument.parse(text) if argument.parse else self._parse(kind, argument, text)
        if kind is Kind.TOURNAMENT:
            self.state = pick_tournament(self.context.league_state.states, text)
            if argument.check:
                argument.check(self.state)
            return self.state
        assert self.state, "an action that takes a match or a fighter requires a tournament"
        return pick_match(self.state, text) if kind is Kind.MATCH else find_fighter(self.state, text)

    def _parse(self, kind: Kind, argument: Argument, text: str) -> Any:
        match kind:
            case Kind.TIME:
                where = self.state.tournament if self.state else self.context.league.settings
                return parse_time(text, where.timezone)
            case Kind.LENGTH:
                return Duration.parse(text)
            case Kind.NUMBER:
                return parse_whole(text, 1, argument.most)
            case Kind.CHOICE:
                return parse_choice(text, argument.choices)
            case Kind.FLAG:
                return parse_flag(text)
            case Kind.URL:
                return parse_url(text)
            case Kind.FILE:
                return Upload("the pasted text", text.encode(errors="replace"))
        return parse_words(text, argument.most)
