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
Missing = Annotated[bool, typer.Option("--missing", help="A reminder that calls those who have yet to hand in.")]
Roster = Annotated[bool, typer.Option("--roster", help="The field with its builds, before the draw too.")]
Format = Annotated[Markup, typer.Option("--format", case_sensitive=False, help="What the forum takes.")]
Spoiler = Annotated[bool, typer.Option("--spoiler", help="Hide the results behind spoiler tags.")]
Brief = Annotated[bool, typer.Option("--brief", help="Leave the dice and the arithmetic out of a match.")]


def command(
    tournament: TournamentId,
    match: OneMatch = None,
    matchday: Matchday = None,
    standings: Standings = False,
    missing: Missing = False,
    roster: Roster = False,
    markup: Format = Markup.TEXT,
    spoiler: Spoiler = False,
    brief: Brief = False,
    directory: Directory = None,
    now: Now = None,
) -> None:
    """A match, a matchday, the standings, the field or a reminder, ready to paste into a forum."""
    from fightcard.actions.finding import pick_match, pick_state
    from fightcard.cli.session import open_session
    from fightcard.reports.announcements import Announcements
    from fightcard.reports.recap import Recap, latest_matchday
    from fightcard.reports.render.text import STYLES

    if match is not None and matchday is not None:
        raise typer.BadParameter("give a MATCH or --matchday, and not both")
    session = open_session(directory, now)
    state = pick_state(session.verified_state(), tournament)
    announcements = Announcements(state, STYLES[markup], session.league.settings.url, spoiler=False)
    if state.draw is None:
        if roster and not (match or matchday is not None or standings or missing):
            console.say(announcements.roster())
            return
        raise Faults.one("", f"{state.id} has had no draw yet", "until it is made, only --roster has something to tell")
    if matchday is not None and not 1 <= matchday <= (last := state.draw.layout.last_matchday):
        raise Faults.one("", f"{state.id} has no matchday {matchday}", f"write 1 to {last}")

    recap = Recap(state, STYLES[markup], session.league.settings.url, spoiler)
    posts = []
    if match is not None:
        posts.append(recap.match(pick_match(state, match), sums=not brief))
    elif not missing and (matchday or not (standings or roster)):
        posts.append(recap.matchday(matchday or latest_matchday(state)))
    if standings:
        posts.append(recap.standings())
    if roster:
        posts.append(announcements.roster())
    if missing:
        posts.append(announcements.missing(matchday))
    console.say("\n\n".join(posts))
