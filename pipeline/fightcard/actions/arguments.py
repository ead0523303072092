"""An action's arguments. Its function's signature declares them, and the command, the issue and the form follow that.

    def close(context: Context, tournament: TournamentState, *, on: Annotated[datetime | None, "When."] = None) -> Plan

A parameter is described as a file's key is (see `core/described.py`), by a type of value and an `About` in its
annotation. The type may be left out where the Python type implies it, and a plain string stands for the help. Those
after the `*` are a command's options. One with a default, or that may be None, may be left out, a `Sequence` takes
several values, a pair is written KEY=VALUE, and a dataclass stands for its fields. Every channel gives text, and the
function receives what that text means.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from datetime import datetime
from functools import cached_property
from inspect import Parameter, signature
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, NewType, TypeVar, get_args, get_origin

from fightcard.actions.finding import find_fighter, pick_match, pick_tournament
from fightcard.actions.offers import Offer
from fightcard.actions.plan import Context, Plan
from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Faults, Problem, WrongCall, reading_field
from fightcard.core.fields import parse_words
from fightcard.core.scores import Score, parse_scoreline
from fightcard.core.text import shorten
from fightcard.core.times import Duration
from fightcard.core.values import IdOf, Instant, TimeSpan, ValueType, WebAddress, Whole, Words, YesNo
from fightcard.core.vocabulary import Vocabulary
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState

# This is an id on the tournament's roster, which may have been given as a name.
Fighter = NewType("Fighter", str)
Url = NewType("Url", str)
Pairs = Sequence[tuple[str, str]]


class Upload(NamedTuple):
    """A file, or pasted text. Its name is for messages."""

    name: str
    data: bytes


Given = str | Upload
Note = TypeVar("Note")


@dataclass(frozen=True, eq=False)
class Pasted(ValueType):
    """A file of at most so many bytes, or text that is pasted in its place."""

    most: int
    kind = "file"

    def read(self, value: object, zone_name: str = "UTC") -> Upload:
        return Upload("the pasted text", str(value).encode(errors="replace"))

    def bounds(self) -> dict[str, Any]:
        return {"most": self.most}


@dataclass(frozen=True, eq=False)
class KeysOf(ValueType):
    """The value in KEY=VALUE, where the keys are a file's. A form shows a control for each of that file's settings."""

    file: Literal["league", "tournament", "entry", "build"]
    kind = "text"

    def read(self, value: object, zone_name: str = "UTC") -> str:
        return parse_words(value, limits.ISSUE_BYTES)


class ScoreOrNone(Score):
    """The value in FIGHTER=SCORE, where the fighter may also be named alone."""


class RulingNumber(Whole):
    """A ruling's place in its tournament's list, which a form takes from the ruling that was tapped."""

    kind = "ruling"


class Requires(NamedTuple):
    """Annotates a tournament. `check` raises Problem for one that the action cannot be used on."""

    check: Callable[[TournamentState], None]


class Among(NamedTuple):
    """Annotates a fighter, a match or a number. `ids` gives those that a form should offer in a tournament."""

    ids: Callable[..., Iterable[Any]]
    # If so, `ids` gives groups, and all that are chosen must be in one of them.
    is_grouped: bool = False
    # If so, `ids` is also given the match or the fighter that the form is about.
    is_by_subject: bool = False

    def groups(self, state: TournamentState, *subject: object) -> list[list[Any]]:
        found = self.ids(state, *subject)
        return [list(group) for group in found] if self.is_grouped else [list(found)]


_IMPLIED: dict[object, ValueType] = {
    TournamentState: IdOf("tournament"),
    Match: IdOf("match"),
    Fighter: IdOf("fighter"),
    datetime: Instant(),
    Duration: TimeSpan(),
    int: Whole(1, limits.LIST_LENGTH),
    bool: YesNo(),
    Url: WebAddress(),
    str: Words(),
    Upload: Pasted(limits.HOST_FILE_BYTES),
}


class Field(NamedTuple):
    """An argument in its place in one action."""

    # This is the function's parameter, or the field of the dataclass that is its parameter `group`.
    key: str
    group: str
    about: About
    type: ValueType
    # If each value is a pair, the type of its key.
    keys: ValueType | None
    requires: Requires | None
    among: Among | None
    is_option: bool
    is_required: bool
    takes_several: bool

    @property
    def name(self) -> str:
        """Return the name as an option spells it after its --, and as `Action.plan` is given it."""
        return self.key.strip("_").replace("_", "-")

    @property
    def metavar(self) -> str:
        return self.about.metavar or "=".join(one.kind.upper() for one in (self.keys, self.type) if one)

    @property
    def label(self) -> str:
        return f"--{self.name}" if self.is_option else self.metavar


@dataclass(frozen=True)
class Action:
    name: str
    summary: str
    function: Callable[..., Plan]
    # This says whether the host sees the preview, and agrees to it, before anything is written.
    needs_confirming: bool

    @cached_property
    def fields(self) -> list[Field]:
        return list(_fields(self._parameters))

    @property
    def offers(self) -> Sequence[Offer]:
        is_of_tournament = any(field.type.kind == "tournament" for field in self.fields)
        label = self.name.removeprefix("rule ").replace("-", " ").capitalize()
        return getattr(self.function, "offers", [Offer(label, "tournament" if is_of_tournament else "league")])

    @cached_property
    def _parameters(self) -> list[Parameter]:
        return list(signature(self.function, eval_str=True).parameters.values())[1:]

    def plan(self, context: Context, given: Mapping[str, Sequence[Given]]) -> Plan:
        """Read the arguments and return the action's plan, or raise WrongCall or Faults.

        `given` has the values of each field by its name, and a flag is "true".
        """
        if unknown := sorted(set(given) - {field.name for field in self.fields}):
            raise WrongCall(f"`{self.name}` takes no `{shorten(unknown[0], 60)}`", field=shorten(unknown[0], 60))
        reader = _Reader(context)
        values: dict[str, dict[str, Any]] = {field.group: {} for field in self.fields}
        try:
            for field in sorted(self.fields, key=_reading_order):
                if read := reader.read_all(field, given.get(field.name, ())):
                    values[field.group][field.key] = read if field.takes_several else read[0]
            groups = {one.name: one.annotation(**values[one.name]) for one in self._parameters if one.name in values}
            unsaid = {one.name: None for one in self._parameters if one.default is one.empty and one.name not in groups}
            plan = self.function(context, **unsaid | values.get("", {}), **groups)
        except Problem as problem:
            raise Faults([reader.words(given).fault(problem.fault())]) from None
        except Faults as error:
            error.faults = tuple(map(reader.words(given).fault, error.faults))
            raise
        except WrongCall as error:
            error.message = reader.words(given).say(error.message)
            raise
        plan = plan.in_words(reader.words(given))
        return replace(plan, needs_confirming=plan.needs_confirming or self.needs_confirming)


def _fields(parameters: Iterable[Parameter], group: str = "") -> Iterator[Field]:
    for parameter in parameters:
        is_annotated = get_origin(parameter.annotation) is Annotated
        hint, *notes = get_args(parameter.annotation) if is_annotated else [parameter.annotation]
        if isinstance(hint, type) and is_dataclass(hint) and hint not in _IMPLIED:
            yield from _fields(signature(hint, eval_str=True).parameters.values(), parameter.name)
            continue
        label = parameter.name.strip("_").replace("_", " ").capitalize()
        *keys, implied = _implied_by(hint) or [Words()]
        yield Field(
            parameter.name,
            group,
            _note(notes, About) or About(label, _note(notes, str) or ""),
            _note(notes, ValueType) or implied,  # type: ignore[type-abstract]
            keys[0] if keys else None,
            _note(notes, Requires),
            _note(notes, Among),
            is_option=bool(group) or parameter.kind is Parameter.KEYWORD_ONLY,
            is_required=parameter.default is Parameter.empty and NoneType not in get_args(hint),
            takes_several=get_origin(hint) is Sequence,
        )


def _note(notes: Sequence[object], kind: type[Note]) -> Note | None:
    return next((note for note in reversed(notes) if isinstance(note, kind)), None)


def _implied_by(hint: object) -> list[ValueType]:
    return [_IMPLIED[hint]] if hint in _IMPLIED else [one for inner in get_args(hint) for one in _implied_by(inner)]


def _reading_order(field: Field) -> int:
    """Order the fields so that a wrong call is reported before a fault in the league, and a tournament is found
    before what is in it.
    """
    kinds = {one.kind for one in (field.keys, field.type) if one}
    return 1 if "tournament" in kinds else 2 if kinds & {"match", "fighter", "time"} else 0


class _Reader:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.state: TournamentState | None = None
        self.match: Match | None = None

    def words(self, given: Mapping[str, Sequence[Given]]) -> Vocabulary:
        """Return the words in which to answer: those of the tournament that was named, or else the league's."""
        words = self.state.tournament.words if self.state else self.context.league.words
        return words.keeping(text for texts in given.values() for text in texts if isinstance(text, str))

    def read_all(self, field: Field, given: Sequence[Given]) -> list[Any]:
        if field.is_required and not given:
            raise WrongCall("this is needed", field=field.name)
        if len(given) > (limits.LIST_LENGTH if field.takes_several else 1):
            raise WrongCall(f"{len(given):,} values are too many", field=field.name)
        try:
            if scoreline := self._scoreline(field, given):
                return scoreline
            return [one if isinstance(one, Upload) else self._read_text(field, one) for one in given]
        except Problem as problem:
            problem.field = field.name
            raise

    def _scoreline(self, field: Field, given: Sequence[Given]) -> list[tuple[str, int | float]] | None:
        """Read a whole score such as 1-0, where a match of two was named and so gives the order of its sides."""
        sides = self.match.contestants if self.match else None
        if isinstance(field.type, Score) and sides and len(sides) == 2 and len(given) == 1 and "=" not in given[0]:
            with reading_field(field.name):
                return list(zip(sides, parse_scoreline(str(given[0])), strict=True))
        return None

    def _read_text(self, field: Field, text: str) -> Any:
        if field.keys is None:
            return self._read(field, field.type, text)
        # A fighter's name may hold an =, and so may a text.
        parts = text.rpartition("=") if field.keys.kind == "fighter" else text.partition("=")
        key, _, value = map(str.strip, parts)
        if "=" not in text and isinstance(field.type, ScoreOrNone):
            return self._read(field, field.keys, text), None
        if not (key and value):
            message = f"write `{shorten(text, 60)}` as two parts with = between"
            raise WrongCall(message, field=field.name)
        return self._read(field, field.keys, key), self._read(field, field.type, value)

    def _read(self, field: Field, type_: ValueType, text: str) -> Any:
        """Read one value. What the league does not have is a fault, and what cannot be read at all is a wrong call."""
        if not isinstance(type_, IdOf):
            where = self.state.tournament if self.state else self.context.league.settings
            with reading_field(field.name):
                return type_.read(text, where.timezone)
        if type_.kind == "tournament":
            self.state = pick_tournament(self.context.league_state.states, text)
            if field.requires:
                field.requires.check(self.state)
            return self.state
        assert self.state, "an action that takes a match or a fighter requires a tournament"
        if type_.kind != "match":
            return find_fighter(self.state, text)
        self.match = pick_match(self.state, text)
        return self.match
