from enum import StrEnum
from typing import Annotated

import typer

from fightcard.cli import console
from fightcard.cli.hosting import TournamentId
from fightcard.cli.options import Directory, Now
from fightcard.core.faults import Faults


class Markup(StrEnum):
    BBCODE = "bbcode"
    MARKDOWN = "markdown"
    TEXT = "text"


OneMatch = Annotated[str | None, typer.Argument(metavar="[MATCH]", help="One match, blow by blow.")]
Matchday = Annotated[int | None, typer.Option("--matchday", metavar="N", help="One matchday. Default: the latest.")]
Standings = Annotated[bool, typer.Option("--standings", help="The table and the bracket.")]
Format = Annotated[Markup, typer.Option("--format", case_sensitive=False, help="What the forum takes.")]
Spoiler = Annotated[bool, typer.Option("--spoiler", help="Hide the results behind spoiler tags.")]
Brief = Annotated[bool, typer.Option("--brief", help="Leave the dice and the arithmetic out of a match.")]


def command(
    tournament: TournamentId,
    match: OneMatch = None,
    matchday: Matchday = None,
    standings: Standings = False,
    markup: Format = Markup.TEXT,
    spoiler: Spoiler = False,
    brief: Brief = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """A match, a matchday or the standings, ready to paste into a forum."""
    from fightcard.actions.finding import pick_match, pick_state
    from fightcard.cli.session import open_session
    from fightcard.reports.recap import Recap, latest_matchday
    from fightcard.reports.render.text import STYLES

    if match is not None and matchday is not None:
        raise typer.BadParameter("give a MATCH or --matchday, and not both")
    session = open_session(directory, now)
    state = pick_state(session.league_state(), tournament)
    if state.draw is None:
        raise Faults.one("", f"{state.id} has had no draw yet", "there is something to tell once it is made")
    if matchday is not None and not 1 <= matchday <= (last := state.draw.layout.last_matchday):
        raise Faults.one("", f"{state.id} has no matchday {matchday}", f"write 1 to {last}")

    recap = Recap(state, STYLES[markup], session.league.settings.url, spoiler)
    posts = []
    if match is not None:
        posts.append(recap.match(pick_match(state, match), sums=not brief))
    elif matchday or not standings:
        posts.append(recap.matchday(matchday or latest_matchday(state)))
    if standings:
        posts.append(recap.standings())
    console.say("\n\n".join(posts))
