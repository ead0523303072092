"""The options that commands share, and the only reading of the clock."""

from __future__ import annotations

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.text import printable
from fightcard.core.times import parse_time

Value = TypeVar("Value")

Directory = Annotated[
    Path | None,
    typer.Option("-C", metavar="DIR", help="The league. Default: the one that holds the current folder."),
]
Now = Annotated[
    str | None,
    typer.Option("--now", metavar="TIME", help="Take this for the time, such as 2027-01-10T19:00:00Z."),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="DIR", help="Where the site goes. Default: the league's output/."),
]
SiteUrl = Annotated[str | None, typer.Option("--url", metavar="URL", help="The site's address, over league.toml's.")]
Repository = Annotated[
    str | None, typer.Option("--repository", metavar="OWNER/NAME", help="The GitHub repository, over league.toml's.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def read_argument(name: str, parse: Callable[..., Value], *arguments: object) -> Value:
    """One that cannot be read is a wrong call."""
    try:
        return parse(*arguments)
    except Problem as problem:
        raise wrong_argument(name, problem) from None


def wrong_argument(name: str, problem: Problem) -> typer.BadParameter:
    return typer.BadParameter(printable(f"{problem.message}: {problem.remedy}"), param_hint=name)


def read_time(text: str, zone_name: str, option: str) -> datetime:
    return read_argument(option, parse_time, text, zone_name)


def check_votes(votes: tuple[int, int] | None) -> None:
    if votes and not all(0 <= count <= limits.VOTES for count in votes):
        raise typer.BadParameter(f"write two whole numbers from 0 to {limits.VOTES:,}", param_hint="--votes")


def read_now(text: str | None, zone_name: str) -> datetime:
    return clock() if text is None else read_time(text, zone_name, "--now")
