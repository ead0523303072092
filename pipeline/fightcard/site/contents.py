"""Everything that the league itself puts on the site, but for the match pages."""

from __future__ import annotations

import json
from collections.abc import Iterator

from fightcard.gate.audit.report import grouped
from fightcard.reports.summary import league_summary
from fightcard.site import addresses as at
from fightcard.site.exports.calendars import calendars
from fightcard.site.exports.feed import feeds
from fightcard.site.exports.forum import tournament_posts
from fightcard.site.exports.sheets import matches_sheet, standings_sheet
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
    yield from _audit_pages(site)
    yield from _exports(site)


def _audit_pages(site: Site) -> Iterator[Page]:
    """For a site that is built with the audit's report."""
    if report := site.audit:
        # A finding may name a match or a tournament that is gone, and so has no page.
        links = {
            (state.id, str(match.id)): at.match(state.id, match.id) for state in site.states for match in state.matches
        }
        context = {"findings": grouped(report.findings), "notes": grouped(report.notes), "links": links}
        yield Page(at.AUDIT, "audit/index.html", "Audit", context, "What the league’s git history shows.")


def _exports(site: Site) -> Iterator[File]:
    yield File(at.LEAGUE_JSON, json.dumps(league_summary(site.league_state), separators=(",", ":")) + "\n")
    yield from feeds(site)
    yield from calendars(site)
    for state in site.states:
        yield from tournament_posts(site, state)
        yield File(at.matches_csv(state.id), matches_sheet(state))
        yield File(at.standings_csv(state.id), standings_sheet(state))
