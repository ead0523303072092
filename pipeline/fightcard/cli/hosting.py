"""What the host's commands share."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fightcard.cli import console
from fightcard.core.faults import Faults

if TYPE_CHECKING:
    from fightcard.reports.remedies import Shell


TournamentId = Annotated[str, typer.Argument(metavar="TOURNAMENT", help="The name of the tournament's folder.")]
MatchArgument = Annotated[str, typer.Argument(metavar="MATCH", help="Such as day1-bout2.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would change, and write nothing.")]

STANDARD_STREAM = Path("-")


def shell_for(directory: Path | None, now: str | None) -> Shell:
    """A printed command reaches the same league at the same time. Where no terminal reads it, none can confirm it."""
    from fightcard.reports.remedies import Shell

    options = (*(("-C", directory.as_posix()) if directory else ()), *(("--now", now) if now else ()))
    return Shell(options, confirms=not sys.stdout.isatty())


def read_file(file: Path, most_bytes: int) -> tuple[str, bytes]:
    """A name for messages, and at most one byte past the limit."""
    if file == STANDARD_STREAM:
        if sys.stdin.isatty():
            console.warn("Paste the text, then press Ctrl-D on a new line (on Windows: Ctrl-Z, then Enter).")
        return "standard input", sys.stdin.buffer.read(most_bytes + 1)
    if file.is_dir() or not file.exists():
        raise Faults.one(str(file), "there is no such file", "name it as seen from the current folder")
    with file.open("rb") as source:
        return str(file), source.read(most_bytes + 1)
