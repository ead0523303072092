"""What "Copy for the forum" fetches: the posts of `fightcard recap`, each in a script of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from fightcard.core.ids import MatchId
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.announcements import Announcements
from fightcard.reports.recap import Recap
from fightcard.reports.render.text import STYLES
from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import File, data_script


def tournament_posts(site: Site, state: TournamentState) -> Iterator[File]:
    yield _post(site, state, "roster", Announcements.roster)
    if state.draw:
        yield _post(site, state, "standings", Recap.standings)
    for day in site.views[state.id].matchdays:
        yield _post(site, state, f"day{day.number}", partial(Recap.matchday, matchday=day.number))


def match_post(site: Site, state: TournamentState, match: Match) -> File:
    return _post(site, state, match.id, partial(Recap.match, match=match))


def _post(site: Site, state: TournamentState, subject: MatchId | str, tell: Callable[[Announcements], str]) -> File:
    posts = {
        name: tell(Announcements(state, STYLES[name], site.settings.url, False)) for name in ("bbcode", "markdown")
    }
    return data_script(at.forum_post(state.id, subject), "fightcardPost", posts)
