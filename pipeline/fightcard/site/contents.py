"""Everything that the league itself puts on the site."""

from __future__ import annotations

from collections.abc import Iterator

from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import File, Page


def contents(site: Site) -> Iterator[Page | File]:
    yield Page(at.HOME, "home.html", site.settings.name, {}, site.settings.description or "")
    for season in site.seasons:
        for match in season.matches:
            yield Page(at.match(season.id, match.id), "match.html", str(match.id), {"season": season, "match": match})
