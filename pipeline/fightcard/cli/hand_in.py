"""The `hand-in` command, which is written by hand because which words are files depends on how they are spelled."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from fightcard.actions.arguments import Upload
from fightcard.actions.registry import load_action
from fightcard.adapters.disk import find_league
from fightcard.adapters.drafts import exposures
from fightcard.cli import console
from fightcard.cli.acting import as_given, declare, perform
from fightcard.cli.options import STANDARD_STREAM, read_file
from fightcard.core import limits
from fightcard.core.faults import WrongCall
from fightcard.league.drafts import is_sealed

Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="[TOURNAMENT [MATCH] FIGHTER] FILE", help="With no FILE, or with -, the text is read in."),
]
_ACTION = load_action("hand-in")
_OPTIONS = [field for field in _ACTION.fields if field.key not in ("messages", "tournament", "match", "fighter")]


def command(words: list[str] | None, dry_run: bool, directory: Path | None, now: str | None, **typed: Any) -> None:
    """What the site's forms copied says where it goes. For a forum post or other bare text, name the tournament and the
    fighter, and the match if it is not their next.
    """
    named, files = _sort_words(words or [])
    messages = [Upload(*read_file(file, limits.HOST_FILE_BYTES)) for file in files or [STANDARD_STREAM]]
    given = {field.name: as_given(field, typed[field.key] or None) for field in _OPTIONS}
    given |= {name: [text] for name, text in named.items() if text}
    plan = perform(_ACTION, {**given, "messages": messages}, directory, now, dry_run)
    if any(map(is_sealed, plan.files.values())):
        root = find_league(directory)
        console.warn_all([warning for file in files if file != STANDARD_STREAM for warning in exposures(root, file)])


declare(command, _OPTIONS, [("words", Words, None)])


def _sort_words(words: list[str]) -> tuple[dict[str, str], list[Path]]:
    """Separate names from files.

    A tournament's id has no dot or slash, so the first word is a file if it has one, or if there is such a file.
    """
    if not words or words[0] == "-" or re.search(r"[./\\]", words[0]) or Path(words[0]).is_file():
        return {}, [*map(Path, words)]
    has_match = len(words) > 1 and re.match(r"day[0-9]+\W*bout", words[1], re.IGNORECASE)
    names = ("tournament", "match", "fighter") if has_match else ("tournament", "fighter")
    if len(words) < len(names):
        raise WrongCall("name the files; or else a tournament, perhaps a match, and a fighter")
    return dict(zip(names, words, strict=False)), [*map(Path, words[len(names) :])]
