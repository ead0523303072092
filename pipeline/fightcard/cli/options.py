"""The options that commands share, and the only reading of the clock."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from fightcard.core.faults import Problem
from fightcard.core.times import parse_time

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


def read_time(text: str, zone_name: str, option: str) -> datetime:
    try:
        return parse_time(text, zone_name)
    except Problem as problem:
        raise typer.BadParameter(f"{problem.message}: {problem.remedy}", param_hint=option) from None


def read_now(text: str | None, zone_name: str) -> datetime:
    return clock() if text is None else read_time(text, zone_name, "--now")
