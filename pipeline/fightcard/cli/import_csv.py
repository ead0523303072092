from pathlib import Path
from typing import Annotated

import typer

from fightcard.cli import console
from fightcard.cli.hosting import DryRun, TournamentId, read_file, write_filings
from fightcard.cli.options import Directory, Now, read_argument
from fightcard.core import limits
from fightcard.core.faults import Faults

File = Annotated[Path, typer.Argument(metavar="FILE", help="A CSV file; - reads it in.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace the files that differ from the sheet.")]
Column = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="KEY=HEADING", help='Say what a column holds: "name=Who fights for you?".'),
]
Encoding = Annotated[
    str | None, typer.Option("--encoding", metavar="NAME", help="If not Unicode or Windows-1252: cp1251, shift_jis …")
]


def command(
    tournament: TournamentId,
    file: File,
    replace: Replace = False,
    column: Column = None,
    encoding: Encoding = None,
    dry_run: DryRun = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """Turn a CSV of sign-ups, or of poll counts, into the league's files."""
    from fightcard.adapters.settle import Mode, settle
    from fightcard.cli.session import pick_state, writing_session
    from fightcard.core.fields import parse_choice
    from fightcard.league.sheets.read import column_keys, read_sheet
    from fightcard.reports.importing import file_polls, file_signups

    _check_encoding(encoding)
    path, data = read_file(file, limits.HOST_FILE_BYTES, "name the CSV file, as seen from the current folder")
    with writing_session(directory, now) as session:
        league_state = settle(session.league, session.now, Mode.RESOLVE)
        state = pick_state(league_state, tournament)
        keys = {key.replace("_", "-"): key for key in column_keys(state.tournament.game)}
        pairs = (text.partition("=") for text in column or ())
        named = {keys[read_argument("--column", parse_choice, key, keys)]: heading for key, _, heading in pairs}
        sheet, signups, counts = read_sheet(path, data, state.tournament.game, named, encoding)
        if counts:
            filings = file_polls(state, sheet, counts, replace)
        else:
            filings = file_signups(league_state, state, sheet, signups, replace)
        for note in sheet.notes:
            console.warn(note)
        if sheet.faults:
            raise Faults(sheet.faults)
        write_filings(session, filings, dry_run)


def _check_encoding(name: str | None) -> None:
    try:
        "a".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise typer.BadParameter("name one such as cp1251, cp1250 or shift_jis", param_hint="--encoding") from None
