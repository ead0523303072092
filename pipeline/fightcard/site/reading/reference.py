"""The pages of which a league has one each: home, lists, records and rules."""

from __future__ import annotations

from collections.abc import Iterator

from fightcard.formats.tiebreaks import TIEBREAKS
from fightcard.games.registry import GAMES
from fightcard.reports.statistics.dice import faces_thrown
from fightcard.reports.statistics.records import records
from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import Page
from fightcard.site.paging import paginate

_A_PAGE = 48


def front_pages(site: Site) -> Iterator[Page]:
    views = sorted(site.views.values(), key=lambda view: view.state.finished)
    context = {"views": views}
    for game in site.games.values():
        context |= game.for_home()
    yield Page(at.HOME, "home.html", site.settings.name, context)
    yield from paginate(Page(at.TOURNAMENTS, "tournaments.html", "Tournaments", {}), views, _A_PAGE)
    news = [post for post in site.posts.news if post.listed]
    yield from paginate(Page(at.NEWS, "news.html", "News", {}), news, _A_PAGE)
    yield Page(at.NOT_FOUND, "404.html", "Page not found", {})


def reference_pages(site: Site) -> Iterator[Page]:
    statistics = site.statistics
    held = records(statistics.fought, statistics.careers, statistics.ratings)
    dice = faces_thrown(statistics.bouts)
    yield Page(at.RECORDS, "records.html", "Records", {"records": held}, "Titles, upsets and the biggest hits.")
    yield Page(at.DICE, "dice.html", "The dice", {"dice": dice}, "How often each face fell, against fair dice.")
    context = {"view": None, "games": GAMES, "tiebreaks": TIEBREAKS}
    yield Page(at.RULES, "rules/index.html", "Rules", context, "How tournaments, deadlines and dice work.")
