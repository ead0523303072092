from dataclasses import replace
from typing import Annotated

import typer

from fightcard.cli import console
from fightcard.cli.hosting import shell_for
from fightcard.cli.options import Directory, Json, Now

OneTournament = Annotated[str | None, typer.Argument(metavar="[TOURNAMENT]", help="Only this one, and in full.")]


def command(
    tournament: OneTournament = None, directory: Directory = None, now: Now = None, as_json: Json = False
) -> None:
    """What is due, who has not handed in, and what waits for you."""
    from fightcard.adapters.disk import stray_notices
    from fightcard.cli.session import open_session, pick_season
    from fightcard.reports.status import league_status, season_status
    from fightcard.reports.summary import league_summary

    session = open_session(directory, now)
    verdict = session.verdict()
    season = None if tournament is None else pick_season(verdict, tournament)
    if as_json:
        console.say_json(league_summary(replace(verdict, seasons={season.id: season}) if season else verdict))
        return
    shell = shell_for(directory, now)
    paragraphs = season_status(season, shell) if season else league_status(verdict, shell)
    console.say("\n\n".join(paragraphs))
    for stray in stray_notices(session.root):
        console.say(f"\n{stray}")
