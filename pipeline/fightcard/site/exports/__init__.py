"""The site's files for other programs: the feed, calendars, JSON and CSV."""

from __future__ import annotations

import json
from collections.abc import Iterator

from fightcard.reports.summary import league_summary
from fightcard.site import addresses as at
from fightcard.site.exports.calendars import calendars
from fightcard.site.exports.feed import feeds
from fightcard.site.exports.forum import tournament_posts
from fightcard.site.exports.sheets import matches_sheet, standings_sheet
from fightcard.site.model import Site
from fightcard.site.page import File


def files(site: Site) -> Iterator[File]:
    yield File(at.LEAGUE_JSON, json.dumps(league_summary(site.league_state), separators=(",", ":")) + "\n")
    yield from feeds(site)
    yield from calendars(site)
    for state in site.states:
        yield from tournament_posts(site, state)
        yield File(at.matches_csv(state.id), matches_sheet(state))
        yield File(at.standings_csv(state.id), standings_sheet(state))
