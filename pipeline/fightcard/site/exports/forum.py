"""What "Copy for the forum" fetches: the posts of `fightcard recap`, each in a script of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from fightcard.core.ids import MatchId
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.announcements import Announcements
from fightcard.reports.rankings import SeasonTable, ranking_recap
from fightcard.reports.recap import Recap
from fightcard.reports.render.text import STYLES
from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import File, data_script

_MARKUPS = ("bbcode", "markdown")


def tournament_posts(site: Site, state: TournamentState) -> Iterator[File]:
    """Those that retell no fight. The others are written with the match pages."""
    yield _post(site, state, "roster", Announcements.roster)
    if state.ledgers:
        yield _post(site, state, "roost-points", Recap.roost_points)


def ranking_posts(site: Site, tables: Sequence[SeasonTable]) -> Iterator[File]:
    for number, table in enumerate(tables, 1):
        posts = {name: ranking_recap(table, STYLES[name], site.settings.url) for name in _MARKUPS}
        yield data_script(at.ranking_post(number), "fightcardPost", posts)


def standings_post(site: Site, state: TournamentState) -> File:
    return _post(site, state, "standings", Recap.standings)


def matchday_post(site: Site, state: TournamentState, matchday: int) -> File:
    return _post(site, state, f"day{matchday}", partial(Recap.matchday, matchday=matchday))


def match_post(site: Site, state: TournamentState, match: Match) -> File:
    return _post(site, state, match.id, partial(Recap.match, match=match))


def _post(site: Site, state: TournamentState, subject: MatchId | str, tell: Callable[[Announcements], str]) -> File:
    posts = {name: tell(Announcements(state, STYLES[name], site.settings.url, False)) for name in _MARKUPS}
    return data_script(at.forum_post(state.id, subject), "fightcardPost", posts)
