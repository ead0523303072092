"""What the host's commands share."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fightcard.cli import console
from fightcard.core.faults import Faults, Problem
from fightcard.core.text import plural, printable

if TYPE_CHECKING:
    from fightcard.cli.session import Session
    from fightcard.referee.tournament_state import TournamentState
    from fightcard.reports.polling import Filing
    from fightcard.reports.remedies import Shell


TournamentId = Annotated[str, typer.Argument(metavar="TOURNAMENT", help="The name of the tournament's folder.")]
MatchArgument = Annotated[str, typer.Argument(metavar="MATCH", help="Such as day1-bout2.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would change, and write nothing.")]

STANDARD_STREAM = Path("-")
PUBLISH = "Commit and push to publish it."


def shell_for(directory: Path | None, now: str | None) -> Shell:
    """A printed command reaches the same league at the same time. Where no terminal reads it, none can confirm it."""
    from fightcard.reports.remedies import Shell

    options = (*(("-C", directory.as_posix()) if directory else ()), *(("--now", now) if now else ()))
    return Shell(options, confirms=not sys.stdout.isatty())


def read_file(file: Path, most_bytes: int, if_missing: str) -> tuple[str, bytes]:
    """A name for messages, and at most one byte past the limit."""
    if file == STANDARD_STREAM:
        return "standard input", sys.stdin.buffer.read(most_bytes + 1)
    if file.is_dir() or not file.exists():
        raise Faults.one(str(file), "there is no such file", if_missing)
    with file.open("rb") as source:
        return str(file), source.read(most_bytes + 1)


def read_pair(name: str, text: str, example: str) -> tuple[str, str]:
    key, _, value = (part.strip() for part in text.rpartition("="))
    if not (key and value):
        raise typer.BadParameter(f"write `{printable(text)}` as two parts with = between: {example}", param_hint=name)
    return key, value


def pick_fighter(state: TournamentState, text: str) -> str:
    from fightcard.reports.polling import find_fighter

    try:
        return find_fighter(state, text)
    except Problem as problem:
        raise Faults.one("", problem.message, problem.remedy) from None


def write_filings(session: Session, filings: Sequence[Filing], dry_run: bool) -> None:
    """All or none, and only if the league is sound with them."""
    from fightcard.adapters.settle import Mode, settle_snapshot
    from fightcard.adapters.store import write_files

    files = {filing.path: filing.data for filing in filings if filing.data is not None}
    settle_snapshot(session.snapshot.changed(files), session.now, Mode.RESOLVE)
    if not dry_run:
        write_files(session.root, files)
    for filing in filings:
        console.say(filing.summary + ("." if filing.data else " (there already)."))
    written = next(iter(files)) if len(files) == 1 else plural(len(files), "file")
    if not files:
        console.say("Nothing has changed.")
    else:
        console.say(f"Would write {written}." if dry_run else f"Wrote {written}. {PUBLISH}")
