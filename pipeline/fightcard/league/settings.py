"""The league's own files: league.toml, accounts.toml, and what is under seeds/."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import Field, PlainValidator

from fightcard import __version__
from fightcard.beacon.chain import Chain
from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem, Problems
from fightcard.core.fields import parse_whole
from fightcard.core.ids import parse_login
from fightcard.core.schema import FileModel
from fightcard.core.text import shown
from fightcard.core.times import parse_zone
from fightcard.core.values import (
    AS_LIST,
    Flag,
    Login,
    Name,
    Parsed,
    Prose,
    TimeZone,
    TournamentRef,
    Url,
    Whole,
    Words,
    each_once,
    must,
)
from fightcard.league.document import Document

# This versions the files that a host writes, and JSON. Stored records are numbered apart: see `records/contents.py`.
FORMAT = 1
NEWEST_RECORDS = 3

Value = TypeVar("Value")


def parse_format(value: object) -> int:
    try:
        version = parse_whole(value, 1, 1_000_000)
    except Problem as problem:
        remedy = "this `format` is the file's version: write 1, or leave it out. A stage's goes under [[stages]]"
        raise Problem(problem.message, remedy) from None
    if version > FORMAT:
        raise Problem(
            f"format {version} is newer than fightcard {__version__} can read", "upgrade fightcard, and run it again"
        )
    return version


def parse_numbers_by_name(
    table: object, parse_name: Callable[[str], str], parse_value: Callable[[object], Value]
) -> dict[str, Value]:
    """Read a table whose keys are ids or logins."""
    if not isinstance(table, dict):
        raise Problem(f"{shown(table)} is not a table", "write one name = number on each line")
    values: dict[str, Value] = {}
    problems = []
    for key, value in table.items():
        try:
            name = parse_name(key)
            if name in values:
                raise Problem(f"`{name}` is listed twice", "keep one of them")
            values[name] = parse_value(value)
        except Problem as problem:
            problems.append(problem.under(key))
    if problems:
        raise Problems(problems)
    return values


def parse_accounts(table: dict[str, Any]) -> dict[str, int]:
    return parse_numbers_by_name(table, parse_login, lambda value: parse_whole(value, 1, 2**63 - 1))


def _parse_repository(text: str) -> str:
    found = re.fullmatch(r"(?:https://github\.com/)?([\w-]+/(?!\.+/?$)[\w.-]+?)(?:\.git)?/?", text.strip(), re.ASCII)
    if not found:
        raise Problem(f"{shown(text)} is not a GitHub repository", 'write owner/name, such as "example/harbour"')
    return found[1]


def _parse_branch(text: str) -> str:
    if not re.fullmatch(r"\w[\w./-]{0,99}", text.strip(), re.ASCII) or ".." in text:
        raise Problem(f"{shown(text)} is not a branch's name", 'write the default branch, such as "main"')
    return text.strip()


def _hex_digits(count: int) -> Parsed:
    def parse(text: str) -> str:
        if not re.fullmatch(f"[0-9a-f]{{{count}}}", text.strip().lower()):
            raise Problem(f"this is not {count} hex digits", "copy it again, whole")
        return text.strip().lower()

    return Parsed(parse)


FileVersion = Annotated[int, PlainValidator(parse_format)]
_RANKS = must(len, "this list is empty, so nobody could be ranked", "fill it in, or remove the ranking")


class Ranking(FileModel):
    name: Annotated[Name, About("Name")] = Field(examples=['"The 2027 season"'])
    tournaments: Annotated[
        tuple[TournamentRef, ...], AS_LIST, each_once(), _RANKS, About("Tournaments", "Those that count.")
    ] = Field(examples=['["winter", "spring"]'])
    points: Annotated[
        tuple[Annotated[int, Whole(0, limits.RANKING_POINTS)], ...],
        AS_LIST,
        _RANKS,
        About("Points by place", "From the first place down."),
    ] = Field(examples=["[10, 6, 4, 2]"])
    best: Annotated[
        int | None,
        Whole(1, limits.LIST_LENGTH),
        About("Results that count", "Only so many of each fighter’s best results count. Without it, all do."),
    ] = None

    def counting(self, places: Mapping[str, int]) -> dict[str, int]:
        """Return those of a fighter's places, by tournament, that count."""
        return dict(sorted(places.items(), key=lambda item: -self.points_for(item[1]))[: self.best])

    def points_for(self, place: int) -> int:
        return self.points[place - 1] if place <= len(self.points) else 0


class Settings(FileModel):
    format: FileVersion = FORMAT
    name: Annotated[Name, About("Name")] = Field(examples=['"Harbour League"'])
    description: Annotated[Prose | None, About("Description", "A paragraph for the home page.")] = None
    url: Annotated[
        Url | None, About("Site’s address", "Feeds, the sitemap and link previews need it.", is_rare=True)
    ] = None
    repository: Annotated[
        str | None,
        Parsed(_parse_repository),
        About("Repository", "Its `owner/name` on GitHub, where the forms send players.", is_rare=True),
    ] = None
    branch: Annotated[str, Parsed(_parse_branch), About("Branch", "The repository’s default branch.", is_rare=True)] = (
        "main"
    )
    hosts: Annotated[
        tuple[Login, ...],
        AS_LIST,
        About("Hosts", "GitHub logins whose forms are obeyed, and who may hand in for anyone."),
    ] = ()
    contact: Annotated[
        str | None,
        Words(limits.BIO_LENGTH),
        About("How to reach the host", "A few words or a link, for players who have no account. It is public."),
    ] = None
    timezone: Annotated[
        str, TimeZone(), About("Time zone", "For display, and for times that are written with no offset.")
    ] = "UTC"
    remind_players: Annotated[Flag, About("Remind players", "Mention them on GitHub a day before they are due.")] = True
    tell_hosts: Annotated[Flag, About("Tell the hosts", "Mention them on GitHub when something waits.")] = True
    # Whether the league still holds the demo's tournaments. Only `clear-demo` changes it.
    demo: Flag = False
    rankings: Annotated[
        tuple[Ranking, ...],
        AS_LIST,
        each_once(lambda ranking: ranking.name),
        About("Rankings", "Each adds up places over several tournaments."),
    ] = ()


class ChainFile(FileModel):
    public_key: Annotated[str, _hex_digits(192)] = Field(examples=['"<192 hex digits>"'])
    hash: Annotated[str, _hex_digits(64)] = Field(examples=['"<64 hex digits>"'])
    genesis_time: Annotated[int, Whole(0, 2**34)] = Field(examples=["1692803367"])
    period: Annotated[int, Whole(1, 86_400)] = Field(examples=["3"])
    relays: Annotated[tuple[Url, ...], AS_LIST] = ()

    def chain(self, name: str) -> Chain:
        return Chain(name, bytes.fromhex(self.public_key), self.hash, self.genesis_time, self.period, self.relays)


class RoundFile(FileModel):
    round: Annotated[int, Whole(1, 2**63 - 1)] = Field(examples=["1000"])
    signature: Annotated[str, _hex_digits(96)] = Field(examples=['"<96 hex digits>"'])


def stated_zone(document: Document, otherwise: str = "UTC") -> str:
    """Return the time zone that a file states, even if the rest of the file is faulty, or raise Problem."""
    return parse_zone(str(document.plain_table.get("timezone", otherwise)))
