"""Everything that the league itself puts on the site, in parts that any core can make."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from functools import partial

from fightcard.gate.audit.report import grouped
from fightcard.reports.announcements import Announcements
from fightcard.reports.recap import Recap
from fightcard.reports.summary import league_summary
from fightcard.site import addresses as at
from fightcard.site.exports.calendars import calendars
from fightcard.site.exports.feed import feeds
from fightcard.site.exports.sheets import matches_sheet, standings_sheet
from fightcard.site.host import host_pages
from fightcard.site.model import Site
from fightcard.site.page import File, Page, post_script
from fightcard.site.play.pages import play_pages
from fightcard.site.reading.arcade import arcade_pages
from fightcard.site.reading.fighters import fighter_pages
from fightcard.site.reading.matches import match_page
from fightcard.site.reading.reference import front_pages, game_pages, reference_pages
from fightcard.site.reading.tournaments import tournament_pages
from fightcard.site.tournament_view import Matchday, TournamentView

Part = Callable[[], Iterator[Page | File]]
_LEAST_MATCHES = 128


def parts(site: Site) -> list[Part]:
    """Helpers start from the front. What shares the statistics and the rows of lists stands together at the back."""
    found: list[Part] = [partial(host_pages, site)]
    found += [partial(_fights, site, view, days) for view in site.views.values() for days in _runs_of_days(view)]
    found += [partial(pages, site) for pages in (_audit_pages, calendars, _exports, play_pages, feeds)]
    found += [partial(tournament_pages, view) for view in site.views.values()]
    return found + [
        partial(pages, site) for pages in (game_pages, reference_pages, fighter_pages, arcade_pages, front_pages)
    ]


def _runs_of_days(view: TournamentView) -> Iterator[list[Matchday]]:
    """Whole matchdays, so that the posts which sum them up need no fight narrated a second time."""
    days, size = [], 0
    for day in view.matchdays:
        days.append(day)
        size += sum(len(matches) for _, matches in day.sessions)
        if size >= _LEAST_MATCHES or day is view.matchdays[-1]:
            yield days
            days, size = [], 0


def _fights(site: Site, view: TournamentView, days: list[Matchday]) -> Iterator[Page | File]:
    """All that retells them, which is most of a site."""
    recap, address = Recap(view.state, site.settings.url), partial(at.forum_post, view.id)
    for day in days:
        for match in (match for _, matches in day.sessions for match in matches):
            yield match_page(view, match)
            if match.contestants or match.result:
                yield post_script(address(match.id), recap.match(match))
        yield post_script(address(f"day{day.number}"), recap.matchday(day.number))
    if days[-1] is view.matchdays[-1]:
        yield post_script(address("standings"), recap.standings())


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
    for state in site.states:
        recap = Announcements(state, site.settings.url)
        yield post_script(at.forum_post(state.id, "roster"), recap.roster())
        if state.ledgers:
            yield post_script(at.forum_post(state.id, "roost-points"), recap.roost_points())
        yield File(at.matches_csv(state.id), matches_sheet(state))
        yield File(at.standings_csv(state.id), standings_sheet(state))
