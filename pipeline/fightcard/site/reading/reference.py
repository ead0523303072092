"""The pages of which a league has one each: home, lists, records and rules."""

from __future__ import annotations

from collections.abc import Iterator

from fightcard.core.measure import SCORE
from fightcard.formats.registry import FORMATS
from fightcard.formats.tiebreaks import tiebreaks_for
from fightcard.reports.statistics.dice import faces_thrown
from fightcard.reports.statistics.records import records
from fightcard.rulebook.registry import FIRST_GAMES
from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import Item, Page, paginate

_A_PAGE = 48
_RATINGS_A_PAGE = 200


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
    held = records(site.statistics)
    yield Page(at.RECORDS, "records.html", "Records", {"records": held}, "Titles, upsets and the biggest wins.")
    measures = {pages.game.measure for pages in site.games.values()} or {SCORE}
    tiebreaks = {code: each for measure in sorted(measures) for code, each in tiebreaks_for(measure).items()}
    context = {"view": None, "formats": FORMATS.values(), "tiebreaks": tiebreaks}
    yield Page(at.RULES, "rules/index.html", "Rules", context, "How tournaments and their deadlines work.")


def game_pages(site: Site) -> Iterator[Item]:
    """Yield the games' pages.

    The first games' addresses stay in a league that lacks them, and in one that has neither they say only that.
    """
    others = [site.pages_of(game) for game in FIRST_GAMES if game not in site.games]
    is_apart = bool(site.games) and len(others) == len(FIRST_GAMES)
    for pages in [*site.games.values(), *([] if is_apart else others)]:
        yield from pages.pages()
    unused = [path for pages in others if is_apart for path in pages.addresses]
    if is_apart and not site.any_game("throws_dice"):
        unused.append(at.DICE)
    else:
        bouts = site.statistics.bouts
        dice = {
            name: faces_thrown(bout for bout in bouts if bout.state.tournament.config.has_hosts_dice is by_host)
            for name, by_host in (("dice", False), ("hosts_dice", True))
        }
        yield Page(at.DICE, "dice.html", "The dice", dice, "How often each face fell, against fair dice.")
    for game, (title, own) in site.statistics.by_game.items():
        listing = Page(at.ratings(game), "fighters.html", f"Fighters of {title}", {"of_game": own})
        yield from paginate(listing, own.ranking, _RATINGS_A_PAGE)
    yield from (Page(path, "unused.html", "Not in this league", {}) for path in unused)
