"""All that the league itself puts on the site, in parts. A build makes them all, and a server those asked for."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from fightcard.gate.audit.report import grouped
from fightcard.referee.match import Match
from fightcard.reports.announcements import Announcements
from fightcard.reports.recap import Recap
from fightcard.reports.render.text import ForumPost
from fightcard.reports.summary import league_summary
from fightcard.site import addresses as at
from fightcard.site.exports.calendars import calendars
from fightcard.site.exports.feed import feeds
from fightcard.site.exports.report import report_file
from fightcard.site.exports.sheets import matches_sheet, standings_sheet
from fightcard.site.host.pages import host_pages, tournament_scripts
from fightcard.site.hosts_own import copy_of
from fightcard.site.model import Site
from fightcard.site.page import Deferred, File, Item, Page, post_script
from fightcard.site.play.ladder import report_pages
from fightcard.site.play.pages import play_pages
from fightcard.site.reading.arcade import arcade_pages
from fightcard.site.reading.fighters import fighter_pages
from fightcard.site.reading.matches import match_page
from fightcard.site.reading.reference import front_pages, game_pages, reference_pages
from fightcard.site.reading.tournaments import tournament_pages
from fightcard.site.tournament_view import Matchday, TournamentView

_LEAST_MATCHES = 128


@dataclass(frozen=True, eq=False)
class Part:
    """A function that yields some of the site. Every address that it yields must match one of the `patterns`."""

    function: Callable[..., Iterator[Item]]
    arguments: tuple[Any, ...]
    patterns: tuple[str, ...]

    def items(self) -> Iterator[Item]:
        return self.function(*self.arguments)

    def may_hold(self, address: str) -> bool:
        return any(fnmatchcase(address, pattern) for pattern in self.patterns)


def parts(site: Site) -> list[Part]:
    """List every part. Those that share the league's statistics stand at the back, where one process takes them."""
    return [part for view in site.views.values() for part in tournament_parts(site, view)] + league_parts(site)


def tournament_parts(site: Site, view: TournamentView) -> list[Part]:
    """List one tournament's parts. None reads another tournament, so their cost does not grow with the archive."""
    retellings = (at.tournament(view.id, "day*"), at.forum_post(view.id, "*"))
    open_play = [Part(_unagreed, (site, view), retellings), Part(report_pages, (site, view), (at.report(view.id),))]
    return [
        *(Part(_fights, (site, view, days), retellings) for days in _runs_of_days(view)),
        *(open_play if view.state.tournament.is_open else ()),
        Part(
            _tournament_exports,
            (site, view),
            (at.tournament(view.id, "*.csv"), at.report_file(view.id), at.forum_post(view.id, "*")),
        ),
        Part(tournament_scripts, (site, view), (at.tournament(view.id, "host.js"), at.forum_post(view.id, "reminder"))),
        Part(tournament_pages, (view,), (at.tournament(view.id, "*"),)),
    ]


def league_parts(site: Site) -> list[Part]:
    """List the league's parts in the order that a server tries them.

    A game's pages may be anywhere, so they come last.
    """
    patterns: dict[Callable[[Site], Iterator[Item]], tuple[str, ...]] = {
        host_pages: ("host/*",),
        _audit_pages: (at.AUDIT,),
        calendars: ("*.ics",),
        _league_exports: (at.LEAGUE_JSON,),
        play_pages: ("play/*", "fighters/*.js", at.sign_up("*")),
        feeds: ("*.atom.xml",),
        reference_pages: (at.RECORDS, at.RULES),
        fighter_pages: ("fighters/*", "rankings/*"),
        arcade_pages: ("arcade/*",),
        front_pages: (at.HOME, at.NOT_FOUND, at.TOURNAMENTS, "tournaments/page.*", "news/*"),
        game_pages: ("*/*",),
    }
    return [Part(function, (site,), among) for function, among in patterns.items()]


def theme_files(site: Site) -> Iterator[Item]:
    return (copy_of(at.static(name), file) for name, file in site.theme.static.items())


def _runs_of_days(view: TournamentView) -> Iterator[list[Matchday]]:
    """Group whole matchdays, so that the posts which sum them up need no fight narrated a second time."""
    days, size = [], 0
    for day in view.matchdays:
        days.append(day)
        size += sum(len(matches) for _, matches in day.sessions)
        if size >= _LEAST_MATCHES or day is view.matchdays[-1]:
            yield days
            days, size = [], 0


def _fights(site: Site, view: TournamentView, days: list[Matchday]) -> Iterator[Item]:
    """Yield the pages and posts that retell these matchdays, which are most of a site."""
    recap, address = Recap(view.state, site.settings.url), partial(at.forum_post, view.id)
    for day in days:
        for match in (match for _, matches in day.sessions for match in matches):
            yield Deferred(at.match(view.id, match.id), partial(match_page, view, match))
            if match.contestants or match.result:
                yield _match_post(recap, match)
        yield _post(address(f"day{day.number}"), partial(recap.matchday, day.number))
    if days[-1] is view.matchdays[-1]:
        yield _post(address("standings"), recap.standings)


def _unagreed(site: Site, view: TournamentView) -> Iterator[Item]:
    """Yield the pages on which a ladder's reports are agreed. Until it has a match, no matchday posts its standings."""
    state, recap = view.state, Recap(view.state, site.settings.url)
    for match in state.ladder.unagreed.values() if state.ladder else ():
        yield Deferred(at.match(view.id, match.id), partial(match_page, view, match))
        yield _match_post(recap, match)
    if state.ladder and not state.bouts:
        yield _post(at.forum_post(view.id, "standings"), recap.standings)


def _match_post(recap: Recap, match: Match) -> Deferred:
    """Leave out a fight's rounds, which retelling.js reads from its page for the few who copy them."""
    path, played = at.forum_post(recap.state.id, match.id), match.latest_result
    return _post(path, partial(recap.match, match, rounds=False), lacks_rounds=bool(played and played.fight))


def _post(path: str, compose: Callable[[], ForumPost], **more: bool) -> Deferred:
    return Deferred(path, lambda: post_script(path, compose(), **more))


def _audit_pages(site: Site) -> Iterator[Page]:
    """Yield the audit's pages, if the site is built with its report."""
    if report := site.audit:
        # A finding may name a match or a tournament that is gone, and so has no page.
        links = {
            (state.id, str(match.id)): at.match(state.id, match.id) for state in site.states for match in state.matches
        }
        context = {"findings": grouped(report.findings), "notes": grouped(report.notes), "links": links}
        yield Page(at.AUDIT, "audit/index.html", "Audit", context, "What the league’s git history shows.")


def _league_exports(site: Site) -> Iterator[File]:
    yield File(at.LEAGUE_JSON, json.dumps(league_summary(site.league_state), separators=(",", ":")) + "\n")


def _tournament_exports(site: Site, view: TournamentView) -> Iterator[File]:
    state = view.state
    recap = Announcements(state, site.settings.url)
    yield post_script(at.forum_post(state.id, "roster"), recap.roster())
    if state.ledgers:
        yield post_script(at.forum_post(state.id, "roost-points"), recap.roost_points())
    yield File(at.matches_csv(state.id), matches_sheet(state))
    yield File(at.standings_csv(state.id), standings_sheet(state))
    if view.has_report:
        yield File(at.report_file(state.id), report_file(state))
