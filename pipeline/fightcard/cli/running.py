"""`run`, and the commands that are each a part of it."""

from pathlib import Path
from typing import Annotated

import typer

from fightcard.adapters.settle import Mode
from fightcard.adapters.store import write_files
from fightcard.cli import console, pipeline
from fightcard.cli.options import Directory, Now, Output, Repository, SiteUrl
from fightcard.cli.pipeline import post_faults, tell_notices
from fightcard.cli.session import open_session, writing_session
from fightcard.core.faults import Faults
from fightcard.core.text import plural

Preview = Annotated[
    bool, typer.Option("--preview", help="What if: play everything afresh, ignore results/, and write only the site.")
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would be resolved, and write nothing.")]
Audit = Annotated[
    Path | None, typer.Option("--audit", metavar="FILE", help="Publish what `audit --report FILE` found.")
]


def run(
    directory: Directory = None,
    now: Now = None,
    output: Output = None,
    preview: Preview = False,
    url: SiteUrl = None,
    repository: Repository = None,
) -> None:
    with writing_session(directory, now) as session:
        pipeline.readdress(session, url, repository)
        league_state = pipeline.resolve_due(session, Mode.PREVIEW if preview else Mode.RESOLVE)
        with pipeline.publishing(session, league_state, output, preview):
            if not preview:
                write_files(session.root, league_state.new_files())
            pipeline.tell_notices(session, league_state)
            pipeline.tell_results(league_state, "Previewed" if preview else "Resolved")


def resolve(directory: Directory = None, now: Now = None, dry_run: DryRun = False) -> None:
    with writing_session(directory, now) as session:
        league_state = pipeline.resolve_due(session)
        if not dry_run:
            write_files(session.root, league_state.new_files())
        pipeline.tell_notices(session, league_state)
        pipeline.tell_results(league_state, "Would resolve" if dry_run else "Resolved")


def build(
    directory: Directory = None,
    now: Now = None,
    output: Output = None,
    url: SiteUrl = None,
    repository: Repository = None,
    audit: Audit = None,
) -> None:
    with writing_session(directory, now) as session:
        pipeline.readdress(session, url, repository)
        league_state = session.verified_state()
        with pipeline.publishing(session, league_state, output, audit=audit):
            pipeline.tell_notices(session, league_state)


def check(directory: Directory = None, now: Now = None) -> None:
    session = open_session(directory, now)
    faults = post_faults(session.root, session.league, session.now)
    try:
        league_state = session.verified_state(Mode.RESOLVE)
    except Faults as error:
        raise Faults([*error.faults, *faults]) from None
    if faults:
        raise Faults(faults)
    tell_notices(session, league_state)
    console.say(f"No faults in {plural(len(league_state.states), 'tournament')}.")
