"""The pages of which a league has one each: home, lists, records and rules."""

from __future__ import annotations

from collections.abc import Iterator

from fightcard.formats.tiebreaks import TIEBREAKS
from fightcard.games.deathmatch import rules as deathmatch_rules
from fightcard.games.registry import GAMES
from fightcard.reports.statistics.deathmatch import law_counts
from fightcard.reports.statistics.dice import faces_thrown
from fightcard.reports.statistics.records import records
from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import Page
from fightcard.site.paging import paginate
from fightcard.site.reading.combos import Exhibit

_A_PAGE = 48
_FEATURED = 4


def front_pages(site: Site, gallery: list[Exhibit]) -> Iterator[Page]:
    views = sorted(site.views.values(), key=lambda view: view.state.finished)
    landed = [exhibit for exhibit in gallery if exhibit.story.landed]
    landed.sort(key=lambda exhibit: exhibit.story.throws[-1].bout.match.reveal, reverse=True)
    ahead = [
        bout for bout in site.statistics.bouts if bout.match.pair and not (bout.match.is_decided or bout.match.wait)
    ]
    context = {"views": views, "ahead": ahead, "featured": landed[:_FEATURED]}
    yield Page(at.HOME, "home.html", site.settings.name, context)
    yield from paginate(Page(at.TOURNAMENTS, "tournaments.html", "Tournaments", {}), views, _A_PAGE)
    news = [post for post in site.posts.news if post.listed]
    yield from paginate(Page(at.NEWS, "news.html", "News", {}), news, _A_PAGE)
    yield Page(at.NOT_FOUND, "404.html", "Page not found", {})


def reference_pages(site: Site) -> Iterator[Page]:
    statistics = site.statistics
    held = records(statistics.fought, statistics.careers, statistics.ratings)
    laws, dice = law_counts(statistics.fought), faces_thrown(statistics.bouts)
    yield Page(at.RECORDS, "records.html", "Records", {"records": held}, "Titles, upsets and the biggest hits.")
    yield Page(at.LAWS, "laws.html", "Laws of War", {"laws": laws}, "What each law does, and how often it came up.")
    yield Page(at.DICE, "dice.html", "The dice", {"dice": dice}, "How often each face fell, against fair dice.")
    yield Page(at.ODDS, "odds.html", "Odds", {}, "What a vote is worth in Dice Deathmatch.")
    context = {"games": GAMES, "tiebreaks": TIEBREAKS}
    yield Page(at.RULES, "rules/index.html", "Rules", context, "How tournaments, deadlines and dice work.")
    for game in GAMES.values():
        tables = {"laws": laws, "numbers": deathmatch_rules}
        yield Page(at.rules(game.id), f"rules/{game.id}.html", f"The rules of {game.title}", tables)
