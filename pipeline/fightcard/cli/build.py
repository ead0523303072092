from pathlib import Path
from typing import Annotated

import typer

from fightcard.cli.options import Directory, Now, Output, Repository, SiteUrl

Audit = Annotated[
    Path | None, typer.Option("--audit", metavar="FILE", help="Publish what `audit --report FILE` found.")
]


def command(
    directory: Directory = None,
    now: Now = None,
    output: Output = None,
    url: SiteUrl = None,
    repository: Repository = None,
    audit: Audit = None,
) -> None:
    """Build the site from the results that are stored."""
    from fightcard.cli import pipeline
    from fightcard.cli.session import writing_session

    with writing_session(directory, now) as session:
        pipeline.readdress(session, url, repository)
        league_state = session.verified_state()
        with pipeline.publishing(session, league_state, output, audit=audit):
            pipeline.tell_notices(session, league_state)
