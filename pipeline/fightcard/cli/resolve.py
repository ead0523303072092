from typing import Annotated

import typer

from fightcard.cli.options import Directory, Now

DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would be resolved, and write nothing.")]


def command(directory: Directory = None, now: Now = None, dry_run: DryRun = False) -> None:
    """Play the matches that are due, and write their results."""
    from fightcard.adapters.store import write_files
    from fightcard.cli import pipeline
    from fightcard.cli.session import writing_session

    with writing_session(directory, now) as session:
        league_state = pipeline.resolve_due(session)
        if not dry_run:
            write_files(session.root, league_state.new_files())
        pipeline.tell_notices(session, league_state)
        pipeline.tell_results(league_state, "Would resolve" if dry_run else "Resolved")
