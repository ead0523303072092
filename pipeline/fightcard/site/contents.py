"""Everything that the league itself puts on the site, but for the match pages."""

from __future__ import annotations

from collections.abc import Iterator

from fightcard.site import audit, exports
from fightcard.site.host import host_pages
from fightcard.site.model import Site
from fightcard.site.page import File, Page
from fightcard.site.play.pages import play_pages
from fightcard.site.reading.arcade import arcade_pages
from fightcard.site.reading.fighters import fighter_pages
from fightcard.site.reading.reference import front_pages, game_pages, reference_pages
from fightcard.site.reading.tournaments import tournament_pages


def contents(site: Site) -> Iterator[Page | File]:
    yield from front_pages(site)
    for view in site.views.values():
        yield from tournament_pages(view)
    yield from arcade_pages(site)
    yield from fighter_pages(site)
    yield from game_pages(site)
    yield from reference_pages(site)
    yield from play_pages(site)
    yield from host_pages(site)
    yield from audit.pages(site)
    yield from exports.files(site)
