"""The site's files for other programs: the feed, calendars, JSON and CSV."""

from __future__ import annotations

import json
from collections.abc import Iterator

from fightcard.reports.summary import league_summary
from fightcard.site import addresses as at
from fightcard.site.exports.calendars import calendars
from fightcard.site.exports.feed import results_feed
from fightcard.site.exports.sheets import matches_sheet, standings_sheet
from fightcard.site.model import Site
from fightcard.site.page import File


def files(site: Site) -> Iterator[File]:
    yield File(at.LEAGUE_JSON, json.dumps(league_summary(site.verdict), separators=(",", ":")) + "\n")
    yield File(at.FEED, results_feed(site))
    yield from calendars(site)
    for season in site.seasons:
        yield File(at.matches_csv(season.id), matches_sheet(season))
        yield File(at.standings_csv(season.id), standings_sheet(season))
