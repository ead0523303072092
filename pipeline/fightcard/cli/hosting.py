"""What the host's commands share."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from fightcard.core.faults import Problem
from fightcard.core.text import printable

if TYPE_CHECKING:
    from fightcard.reports.remedies import Shell

Value = TypeVar("Value")

TournamentId = Annotated[str, typer.Argument(metavar="TOURNAMENT", help="The name of the tournament's folder.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would change, and write nothing.")]

PUBLISH = "Commit and push to publish it."


def shell_for(directory: Path | None, now: str | None) -> Shell:
    """A printed command reaches the same league at the same time. Where no terminal reads it, none can confirm it."""
    from fightcard.reports.remedies import Shell

    options = (*(("-C", directory.as_posix()) if directory else ()), *(("--now", now) if now else ()))
    return Shell(options, confirms=not sys.stdout.isatty())


def read_argument(name: str, parse: Callable[..., Value], *arguments: object) -> Value:
    """One that cannot be read is a wrong call."""
    try:
        return parse(*arguments)
    except Problem as problem:
        raise typer.BadParameter(printable(f"{problem.message}: {problem.remedy}"), param_hint=name) from None
