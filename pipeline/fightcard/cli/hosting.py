"""What the host's commands share."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from fightcard.cli import console
from fightcard.core.faults import Faults, Problem
from fightcard.core.text import plural, printable

if TYPE_CHECKING:
    from fightcard.cli.session import Session
    from fightcard.referee.season import Season
    from fightcard.reports.polling import Filing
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
        raise wrong_argument(name, problem) from None


def wrong_argument(name: str, problem: Problem) -> typer.BadParameter:
    return typer.BadParameter(printable(f"{problem.message}: {problem.remedy}"), param_hint=name)


def read_pair(name: str, text: str, example: str) -> tuple[str, str]:
    key, _, value = (part.strip() for part in text.rpartition("="))
    if not (key and value):
        raise typer.BadParameter(f"write `{printable(text)}` as two parts with = between: {example}", param_hint=name)
    return key, value


def pick_fighter(season: Season, text: str) -> str:
    from fightcard.reports.polling import find_fighter

    try:
        return find_fighter(season, text)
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
