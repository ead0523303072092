"""The types of value. Each reads a value from a file or from typed text, and tells a form what to ask for.

A type goes in an annotation, where pydantic uses it to check a file: `Annotated[int, Whole(1, 8)]`.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, GetCoreSchemaHandler, PlainValidator, ValidationInfo
from pydantic_core import CoreSchema, core_schema

from fightcard.core import fields, limits
from fightcard.core.faults import Problem, Problems
from fightcard.core.ids import MatchId, parse_id, parse_login
from fightcard.core.text import listing, plural, shown
from fightcard.core.times import Duration, parse_time, parse_zone


class ValueType(ABC):
    @property
    @abstractmethod
    def kind(self) -> str:
        """Return the name of the control that a form shows for this type."""

    @abstractmethod
    def read(self, value: object, zone_name: str = "UTC") -> Any:
        """Return what `value` means, or raise Problem. A time with no offset is in the zone `zone_name`."""

    def bounds(self) -> dict[str, Any]:
        """Return its range or its choices as plain data, for a form to check."""
        return {}

    def rule(self) -> str:
        """Say in a few words which values are legal, or nothing if the kind says it all."""
        return ""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def validate(value: object, info: ValidationInfo) -> Any:
            return self.read(value, (info.context or {}).get("timezone", "UTC"))

        schema = PlainValidator(validate).__get_pydantic_core_schema__(source, handler)
        return core_schema.nullable_schema(schema) if type(None) in get_args(source) else schema


@dataclass(frozen=True, eq=False)
class Whole(ValueType):
    least: int
    most: int
    kind = "number"

    def read(self, value: object, zone_name: str = "UTC") -> int:
        return fields.parse_whole(value, self.least, self.most)

    def bounds(self) -> dict[str, Any]:
        return {"least": self.least, "most": self.most, "step": 1}

    def rule(self) -> str:
        return f"a whole number from {self.least:,} to {self.most:,}"


@dataclass(frozen=True, eq=False)
class Halves(ValueType):
    most: int
    kind = "number"

    def read(self, value: object, zone_name: str = "UTC") -> int | float:
        return fields.parse_halves(value, self.most)

    def bounds(self) -> dict[str, Any]:
        return {"least": 0, "most": self.most, "step": 0.5}

    def rule(self) -> str:
        return f"a number from 0 to {self.most:,}, whole or with a half"


@dataclass(frozen=True, eq=False)
class Wholes(ValueType):
    """A whole number for each of the `boxes`, which name them. With a `total`, they must add up to it."""

    boxes: Sequence[str]
    least: int
    most: int
    total: int | None = None
    kind = "numbers"

    def read(self, value: object, zone_name: str = "UTC") -> tuple[int, ...]:
        items = re.split(r"[\s,;/]+", value.strip("[]() \r\n")) if isinstance(value, str) else value
        if not isinstance(items, list | tuple):
            raise Problem(f"{shown(value)} is not a list", f"write {self.rule()}, in [square brackets]")
        if len(items) != len(self.boxes):
            if word := next((item for item in items if isinstance(item, str) and item.strip("-.0123456789")), None):
                raise Problem(f"{shown(word)} is not a number", f"write only {self.rule()}")
            message = f"this list has {plural(len(items), 'value')}, and must have {len(self.boxes)}"
            raise Problem(message, f"write {self.rule()}")
        numbers, problems = [], []
        for place, (box, item) in enumerate(zip(self.boxes, items, strict=True)):
            try:
                numbers.append(fields.parse_whole(item, self.least, self.most))
            except Problem as problem:
                problems.append(Problem(f"{box}: {problem.message}", problem.remedy, (place,)))
        if problems:
            raise Problems(problems)
        if self.total is not None and (spare := self.total - sum(numbers)):
            message = f"these numbers total {sum(numbers):,}, and must total exactly {self.total:,}"
            raise Problem(message, f"add {spare:,}" if spare > 0 else f"take away {-spare:,}")
        return tuple(numbers)

    def bounds(self) -> dict[str, Any]:
        return {"boxes": list(self.boxes), "least": self.least, "most": self.most, "total": self.total}

    def rule(self) -> str:
        total = "" if self.total is None else f" that total {self.total:,}"
        return f"{plural(len(self.boxes), 'whole number')} from {self.least:,} to {self.most:,}{total}"


@dataclass(frozen=True, eq=False)
class OneOf(ValueType):
    """One of some words. If `choices` maps each to a text, that is the label that a form shows."""

    choices: Collection[str]
    kind = "choice"

    def read(self, value: object, zone_name: str = "UTC") -> str:
        return fields.parse_choice(str(value) if type(value) is int else value, self.choices)

    def bounds(self) -> dict[str, Any]:
        named = self.choices.items() if isinstance(self.choices, Mapping) else ()
        labels = {choice: label for choice, label in named if isinstance(label, str)}
        return {"choices": [[choice, labels.get(choice, choice)] for choice in self.choices]}

    def rule(self) -> str:
        return listing(self.choices, "or")


@dataclass(frozen=True, eq=False)
class Words(ValueType):
    """One line of text, of at most so many characters."""

    most: int = limits.TEXT_LENGTH
    # For a text that `Parsed` reads: a regular expression that lets a form stop a plain slip, and the same in words.
    pattern: str = ""
    pattern_in_words: str = ""
    kind = "text"

    def read(self, value: object, zone_name: str = "UTC") -> str:
        return fields.parse_words(value, self.most)

    def bounds(self) -> dict[str, Any]:
        return {"most": self.most, **({"pattern": self.pattern} if self.pattern else {})}

    def rule(self) -> str:
        return self.pattern_in_words


class YesNo(ValueType):
    kind = "flag"

    def read(self, value: object, zone_name: str = "UTC") -> bool:
        return fields.parse_flag(value)


class WebAddress(ValueType):
    kind = "url"

    def read(self, value: object, zone_name: str = "UTC") -> str:
        return fields.parse_url(value)


@dataclass(frozen=True, eq=False)
class Instant(ValueType):
    """A file may hold any time. The rest is what a form asks of one that is typed now."""

    tense: Literal["past", "future"] | None = None
    # The key or argument whose time this must follow, or "match" for the present deadline of the match.
    after: str | None = None
    kind = "time"

    def bounds(self) -> dict[str, Any]:
        return {"tense": self.tense, "after": self.after}

    def read(self, value: object, zone_name: str = "UTC") -> datetime:
        return parse_time(value, zone_name)


class TimeZone(ValueType):
    kind = "zone"

    def read(self, value: object, zone_name: str = "UTC") -> str:
        return parse_zone(fields.parse_string(value))


@dataclass(frozen=True, eq=False)
class TimeSpan(ValueType):
    # The least amount that a form takes.
    least: int = 1
    kind = "length"

    def bounds(self) -> dict[str, Any]:
        return {"least": self.least}

    def read(self, value: object, zone_name: str = "UTC") -> Duration:
        return Duration.parse(value)


@dataclass(frozen=True, eq=False)
class IdOf(ValueType):
    """The id of a "tournament", a "match" or a "fighter". A form offers those that the league has."""

    subject: str

    @property
    def kind(self) -> str:
        return self.subject

    def read(self, value: object, zone_name: str = "UTC") -> str | MatchId:
        text = fields.parse_string(value)
        return MatchId.parse(text) if self.subject == "match" else parse_id(text)


@dataclass(frozen=True, eq=False)
class Parsed(ValueType):
    """A value that a function of its own reads, and that a form asks for as it does for the type `like`.

    If that type is Words, the function is always given text.
    """

    parse: Callable[[Any], Any]
    like: ValueType = field(default_factory=Words)

    @property
    def kind(self) -> str:
        return self.like.kind

    def read(self, value: object, zone_name: str = "UTC") -> Any:
        return self.parse(fields.parse_string(value) if isinstance(self.like, Words) else value)

    def bounds(self) -> dict[str, Any]:
        return self.like.bounds()

    def rule(self) -> str:
        return self.like.rule()


def must(holds: Callable[[Any], object], message: str, remedy: str) -> AfterValidator:
    """Refuse any value for which `holds` is false."""

    def check(value: object) -> object:
        if not holds(value):
            raise Problem(message, remedy)
        return value

    return AfterValidator(check)


def each_once(name_of: Callable[[Any], Hashable] = lambda item: item) -> AfterValidator:
    def check(items: Sequence[Any]) -> Sequence[Any]:
        seen = set()
        for index, name in enumerate(map(name_of, items)):
            if name in seen:
                raise Problem(f"`{name}` is listed twice", "keep one of them", (index,))
            seen.add(name)
        return items

    return AfterValidator(check)


def _listed(value: object) -> object:
    if not isinstance(value, list | tuple):
        return [value]
    if len(value) > limits.LIST_LENGTH:
        message = f"this list has {len(value):,} items, and the most allowed is {limits.LIST_LENGTH:,}"
        raise Problem(message, "shorten it")
    return value


# This reads a lone value, or [table] for [[table]], as a list of one.
AS_LIST = BeforeValidator(_listed)

Name = Annotated[str, Words(limits.NAME_LENGTH)]
Prose = Annotated[str, Words()]
Flag = Annotated[bool, YesNo()]
Url = Annotated[str, WebAddress()]
Image = Annotated[str, Parsed(fields.parse_image)]
Id = Annotated[str, Parsed(parse_id, Words(limits.ID_LENGTH, "[a-z0-9][a-z0-9-]*", "only a-z, 0-9 and -"))]
Login = Annotated[str, Parsed(parse_login, Words(40, r"@?[a-z0-9][\w-]*", "the name that follows github.com/"))]
FighterRef = Annotated[str, IdOf("fighter")]
TournamentRef = Annotated[str, IdOf("tournament")]
MatchRef = Annotated[MatchId, IdOf("match")]
Time = Annotated[datetime, Instant()]
Length = Annotated[Duration, TimeSpan()]
Votes = Annotated[int, Whole(0, limits.VOTES)]
