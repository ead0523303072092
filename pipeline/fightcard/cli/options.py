"""The options that commands share, the reading of what they name, and the only reading of the clock."""

from __future__ import annotations

import sys
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fightcard.cli import console
from fightcard.core import limits
from fightcard.core.faults import Faults, WrongCall, reading
from fightcard.core.remedies import Shell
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
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would change, and write nothing.")]
Spoiler = Annotated[bool, typer.Option("--spoiler", help="Hide the results behind spoiler tags.")]
Brief = Annotated[bool, typer.Option("--brief", help="Leave the dice and the arithmetic out of a match.")]

STANDARD_STREAM = Path("-")


class Markup(StrEnum):
    BBCODE = "bbcode"
    MARKDOWN = "markdown"
    DISCORD = "discord"
    TEXT = "text"


def clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def check_votes(votes: tuple[int, ...] | None) -> None:
    if votes and not all(0 <= count <= limits.VOTES for count in votes):
        raise WrongCall(f"write two whole numbers from 0 to {limits.VOTES:,}", "--votes")


def read_now(text: str | None, zone_name: str) -> datetime:
    with reading("--now"):
        return clock() if text is None else parse_time(text, zone_name)


def shell_for(directory: Path | None, now: str | None) -> Shell:
    """Return a shell whose printed commands reach the same league at the same time.

    Without a terminal, they carry their own confirmation.
    """
    options = (*(("-C", directory.as_posix()) if directory else ()), *(("--now", now) if now else ()))
    return Shell(options, confirms=not sys.stdout.isatty())


def read_file(file: Path, most_bytes: int) -> tuple[str, bytes]:
    """Return a file's name for messages, and its bytes up to one past the limit."""
    if file == STANDARD_STREAM:
        if sys.stdin.isatty():
            console.warn("Paste the text, then press Ctrl-D on a new line (on Windows: Ctrl-Z, then Enter).")
        return "standard input", sys.stdin.buffer.read(most_bytes + 1)
    if file.is_dir() or not file.exists():
        raise Faults.one(str(file), "there is no such file", "name it as seen from the current folder")
    with file.open("rb") as source:
        return str(file), source.read(most_bytes + 1)
