from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from fightcard.cli import console
from fightcard.cli.hosting import STANDARD_STREAM, MatchArgument, TournamentId, read_file
from fightcard.cli.options import Directory, Now
from fightcard.core import limits

Fighter = Annotated[str, typer.Argument(metavar="FIGHTER", help="Whose orders they are.")]
File = Annotated[Path, typer.Argument(metavar="[FILE]", help="The message's text; - reads it in.")]
Open = Annotated[bool, typer.Option("--open", help="File open orders as they are, for anyone to read.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace the orders that are already filed.")]


def command(
    tournament: TournamentId,
    match: MatchArgument,
    fighter: Fighter,
    file: File = STANDARD_STREAM,
    leave_open: Open = False,
    replace: Replace = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """File orders that came in a private message: sealed text, a forum post or TOML."""
    from fightcard.actions.arguments import Upload
    from fightcard.actions.registry import load_action
    from fightcard.adapters.disk import find_league
    from fightcard.adapters.drafts import exposures
    from fightcard.cli.acting import perform
    from fightcard.league.drafts import is_sealed

    given = {"tournament": [tournament], "match": [match], "fighter": [fighter]}
    flags = {"open": [str(leave_open)], "replace": [str(replace)]}
    message = Upload(*read_file(file, limits.PLAYER_FILE_BYTES))
    plan = perform(load_action("hand-in"), {**given, **flags, "message": [message]}, directory, now, False)
    if file != STANDARD_STREAM and any(map(is_sealed, plan.files.values())):
        console.warn_all(exposures(find_league(directory), file))
