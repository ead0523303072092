from dataclasses import replace
from typing import Annotated

import typer

from fightcard.actions.finding import pick_tournament
from fightcard.adapters.disk import stray_notices
from fightcard.cli import console
from fightcard.cli.options import Directory, Json, Now, shell_for
from fightcard.cli.session import open_session
from fightcard.reports.status import league_status, tournament_status
from fightcard.reports.summary import league_summary

OneTournament = Annotated[str | None, typer.Argument(metavar="[TOURNAMENT]", help="Only this one, and in full.")]


def command(
    tournament: OneTournament = None, directory: Directory = None, now: Now = None, as_json: Json = False
) -> None:
    session = open_session(directory, now)
    league_state = session.stored_state()
    state = None if tournament is None else pick_tournament(league_state.states, tournament)
    if as_json:
        console.say_json(league_summary(replace(league_state, states={state.id: state}) if state else league_state))
        return
    shell = shell_for(directory, now)
    paragraphs = tournament_status(state, shell) if state else league_status(league_state, shell)
    console.say("\n\n".join(paragraphs))
    for stray in stray_notices(session.root):
        console.say(f"\n{stray}")
