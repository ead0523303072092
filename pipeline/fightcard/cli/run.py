from typing import Annotated

import typer

from fightcard.cli.options import Directory, Now, Output, Repository, SiteUrl

Preview = Annotated[
    bool, typer.Option("--preview", help="What if: play everything afresh, ignore results/, and write only the site.")
]


def command(
    directory: Directory = None,
    now: Now = None,
    output: Output = None,
    preview: Preview = False,
    url: SiteUrl = None,
    repository: Repository = None,
) -> None:
    """Check the league, resolve what is due and build the site."""
    from fightcard.adapters.settle import Mode
    from fightcard.adapters.store import write_files
    from fightcard.cli import pipeline
    from fightcard.cli.session import writing_session

    with writing_session(directory, now) as session:
        pipeline.readdress(session, url, repository)
        league_state = pipeline.resolve_due(session, Mode.PREVIEW if preview else Mode.RESOLVE)
        with pipeline.publishing(session, league_state, output, preview):
            if not preview:
                write_files(session.root, league_state.new_files())
            pipeline.tell_notices(session, league_state)
            pipeline.tell_results(league_state, "Previewed" if preview else "Resolved")
