from typing import Annotated

import typer

from fightcard.actions.finding import pick_match, pick_tournament
from fightcard.cli import console
from fightcard.cli.options import Brief, Directory, Markup, Now, Spoiler
from fightcard.cli.session import open_session
from fightcard.core.faults import Problem, WrongCall
from fightcard.reports.announcements import Announcements
from fightcard.reports.rankings import ranking_recap, season_tables
from fightcard.reports.recap import latest_matchday
from fightcard.reports.render.styles import STYLES
from fightcard.reports.render.text import ForumPost

Tournament = Annotated[
    str | None, typer.Argument(metavar="TOURNAMENT", help="The name of its folder. --rankings needs none.")
]
OneMatch = Annotated[str | None, typer.Argument(metavar="[MATCH]", help="One match, blow by blow.")]
Matchday = Annotated[int | None, typer.Option("--matchday", metavar="N", help="One matchday. Default: the latest.")]
Standings = Annotated[bool, typer.Option("--standings", help="The table and the bracket.")]
Missing = Annotated[bool, typer.Option("--missing", help="A reminder that calls those who have yet to hand in.")]
Roster = Annotated[bool, typer.Option("--roster", help="The field with its builds, before the draw too.")]
RoostPoints = Annotated[bool, typer.Option("--roost-points", help="What each fighter has earned, and has left.")]
Rankings = Annotated[bool, typer.Option("--rankings", help="The season's rankings, or those that count TOURNAMENT.")]
Format = Annotated[Markup, typer.Option("--format", case_sensitive=False, help="What the forum takes.")]


def command(
    tournament: Tournament = None,
    match: OneMatch = None,
    matchday: Matchday = None,
    standings: Standings = False,
    missing: Missing = False,
    roster: Roster = False,
    roost_points: RoostPoints = False,
    rankings: Rankings = False,
    markup: Format = Markup.TEXT,
    spoiler: Spoiler = False,
    brief: Brief = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    if match is not None and matchday is not None:
        raise WrongCall("give a MATCH or --matchday, and not both")
    needs_draw = match is not None or matchday is not None or standings or missing or roost_points
    if tournament is None and (needs_draw or roster or not rankings):
        raise WrongCall("this is needed, unless all that you ask for is --rankings", "TOURNAMENT")
    session = open_session(directory, now)
    league_state, style, site = session.verified_state(), STYLES[markup], session.league.settings.url
    state = None if tournament is None else pick_tournament(league_state.states, tournament)
    posts: list[ForumPost] = []
    if state:
        wants_matchday = not missing and (matchday is not None or not (needs_draw or roster or rankings))
        if state.draw is None and (needs_draw or wants_matchday):
            raise Problem(f"{state.id} has had no draw yet", "until it is made, only --roster has something to tell")
        if state.draw and matchday is not None and not 1 <= matchday <= (last := state.draw.layout.last_matchday):
            raise Problem(f"{state.id} has no matchday {matchday}", f"write 1 to {last}")
        if roost_points and not state.ledgers:
            raise Problem(f"{state.id} has no Roost Points", "only a game with votes has them")

        recap = Announcements(state, site)
        posts += [recap.match(pick_match(state, match), sums=not brief)] if match is not None else []
        posts += [recap.matchday(matchday or latest_matchday(state))] if wants_matchday else []
        posts += [recap.standings()] if standings else []
        posts += [recap.roost_points()] if roost_points else []
        posts += [recap.roster()] if roster else []
        posts += [recap.missing(matchday)] if missing else []
    if rankings:
        tables = [one for one in season_tables(league_state) if not state or state.id in one.ranking.tournaments]
        if not tables:
            cause = f"no ranking counts {state.id}" if state else "this league has no rankings"
            raise Problem(cause, "add [[rankings]] to content/league.toml, with a name, tournaments and points")
        posts += (ranking_recap(table, session.league) for table in tables)
    console.say(style.between_posts.join(style.post(post, spoiler) for post in posts))
