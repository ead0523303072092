"""The one action whose command is written by hand: which words are files depends on how they are spelled."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated

import typer

from fightcard.cli import console
from fightcard.cli.options import STANDARD_STREAM, Directory, DryRun, Now, read_file
from fightcard.core import limits
from fightcard.core.faults import WrongCall

Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="[TOURNAMENT [MATCH] FIGHTER] FILE", help="With no FILE, or with -, the text is read in."),
]
Turn = Annotated[str, typer.Option(metavar="N", help="In a duel round by round. Default: the next.")]
Open = Annotated[bool, typer.Option("--open", help="File open orders as they are, for anyone to read.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace what is already filed.")]
Received = Annotated[str, typer.Option(metavar="TIME", help="When they came. The site shows it as your word.")]
Via = Annotated[str, typer.Option(metavar="WHERE", help='Where they came: "a forum message".')]


def command(
    words: Words = None,
    turn: Turn = "",
    leave_open: Open = False,
    replace: Replace = False,
    received: Received = "",
    via: Via = "",
    dry_run: DryRun = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """File what came in private messages: all of it, or nothing.

    What the site's forms copied says where it goes. For a forum post or other bare text, name the tournament and the
    fighter, and the match if it is not their next.
    """
    from fightcard.actions.arguments import Upload
    from fightcard.actions.registry import load_action
    from fightcard.adapters.disk import find_league
    from fightcard.adapters.drafts import exposures
    from fightcard.cli.acting import perform
    from fightcard.league.drafts import is_sealed

    named, files = _sort_words(words or [])
    typed = {**named, "turn": turn, "open": str(leave_open), "replace": str(replace), "received": received, "via": via}
    messages = [Upload(*read_file(file, limits.HOST_FILE_BYTES)) for file in files or [STANDARD_STREAM]]
    given = {name: [text] for name, text in typed.items() if text}
    plan = perform(load_action("hand-in"), {**given, "messages": messages}, directory, now, dry_run)
    if any(map(is_sealed, plan.files.values())):
        root = find_league(directory)
        console.warn_all([warning for file in files if file != STANDARD_STREAM for warning in exposures(root, file)])


def _sort_words(words: list[str]) -> tuple[dict[str, str], list[Path]]:
    """A tournament's id has no dot or slash, so the first word is a file if it has one, or if there is such a file."""
    if not words or words[0] == "-" or re.search(r"[./\\]", words[0]) or Path(words[0]).is_file():
        return {}, [*map(Path, words)]
    has_match = len(words) > 1 and re.match(r"day[0-9]+\W*bout", words[1], re.IGNORECASE)
    names = ("tournament", "match", "fighter") if has_match else ("tournament", "fighter")
    if len(words) < len(names):
        raise WrongCall("name the files; or else a tournament, perhaps a match, and a fighter")
    return dict(zip(names, words, strict=False)), [*map(Path, words[len(names) :])]
