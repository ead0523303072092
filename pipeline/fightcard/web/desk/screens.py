"""The pages that only the desk has, and the bar that it adds to every other page. None of them holds a key."""

from __future__ import annotations

from itertools import dropwhile

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from fightcard.referee.match import Match
from fightcard.site import addresses as at
from fightcard.site.cards import Card, card
from fightcard.site.model import Site
from fightcard.site.page import Page
from fightcard.site.reading.stages import Section
from fightcard.site.reading.tournaments import tournament_pages
from fightcard.site.site_map import SiteMap
from fightcard.site.tournament_view import TournamentView
from fightcard.web.desk.desk import Desk
from fightcard.web.desk.prompts import next_step
from fightcard.web.desk.room import qr_code
from fightcard.web.pages import OWN, Additions, Pages

_PROJECTOR = "desk/projector/"
_HEAD = f'<script src="{OWN}/desk.js"></script>'
_TOOLS = f'<link rel="stylesheet" href="{OWN}/desk.css">' + "".join(
    f'<script defer src="{name}.js"></script>'
    for name in (
        f"/{at.static('js/play/kit')}",
        f"/{at.static('js/play/scores')}",
        f"{OWN}/desk-tools",
        f"{OWN}/desk-score",
    )
)


class Screens:
    def __init__(self, desk: Desk, room_url: str | None) -> None:
        self._desk = desk
        self._join_url = room_url and f"{room_url}join"
        self._join_code = self._join_url and qr_code(self._join_url)
        self._pages = Pages(desk.showing, self._additions)

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/join", self._join),
            Route("/desk/", lambda request: self._pages.answer(request, self._tools)),
            Route(f"/{_PROJECTOR}", self._projector),
            Route(f"/{_PROJECTOR}{{tournament}}/", self._projector),
            *self._pages.routes(),
        ]

    def _join(self, _: Request) -> Response:
        """Lead a phone that has scanned the room's code to the sign-up, if exactly one is open.

        A ladder is always open, so it counts only while nothing else is on.
        """
        league_state = self._desk.showing.folder.state
        states = [state for state in league_state.states.values() if not state.finished] if league_state else []
        tonight = [state for state in states if not state.tournament.is_open] or states
        inviting = [state.id for state in tonight if state.takes_sign_ups]
        return RedirectResponse(f"/{at.sign_up(inviting[0])}?joining" if len(inviting) == 1 else "/")

    def _tools(self, site_map: SiteMap) -> bytes:
        return site_map.renderer.content(Page("desk/index.html", "desk/tools.html", "Desk", self._facts(site_map, "")))

    def _projector(self, request: Request) -> Response:
        def make(site_map: SiteMap) -> bytes | None:
            site, named = site_map.site, request.path_params.get("tournament")
            view = site.views.get(named) if named else next(iter(_current(site)), None)
            if view is None:
                return None
            overview, path = next(tournament_pages(view)), f"{_PROJECTOR}{view.id}/index.html"
            context = {**overview.context, **self._facts(site_map, ""), "pairings": _pairings(view)}
            context["bracket"] = [_from_the_present(section) for section in context["bracket"]]
            return site_map.renderer.content(Page(path, "desk/projector.html", view.name, context))

        return self._pages.answer(request, make)

    def _additions(self, site_map: SiteMap, address: str) -> Additions:
        facts = self._facts(site_map, address)
        # With a `view`, the bar is put into that tournament's own words.
        bar = Page(at.HOME, "desk/bar.html", "", facts | {"view": facts["here"]})
        has_bar = not address.startswith(_PROJECTOR)
        return Additions(_HEAD, _TOOLS, site_map.renderer.content(bar).decode() if has_bar else "")

    def _facts(self, site_map: SiteMap, address: str) -> dict[str, object]:
        # With several under way, a page that names none of them must not offer a step of any.
        current = _current(site_map.site)
        here = site_map.site.views.get(at.tournament_at(address)) or (current[0] if len(current) == 1 else None)
        return {
            "views": current,
            "here": here,
            "step": here and next_step(here.state),
            "join_url": self._join_url,
            "join_code": self._join_code,
            "is_clone": self._desk.clone is not None,
        }


def _current(site: Site) -> list[TournamentView]:
    """Return the tournaments that are not over, the latest first; or if all are, the latest alone."""
    views = list(site.views.values())
    return [view for view in views if not view.state.finished] or views[:1]


def _from_the_present(section: Section) -> Section:
    """Leave out a bracket's first rounds once they are over, so that the rest can be drawn larger."""
    earlier, last = section.columns[:-2], section.columns[-2:]
    left = dropwhile(lambda column: all(box.match.is_decided for box in column.boxes if box), earlier)
    return section._replace(columns=[*left, *last])


def _pairings(view: TournamentView) -> list[tuple[str, list[tuple[Match, Card]], list[str]]]:
    """Return the rounds that a room should see: each one's title, all its matches, and those who sit it out.

    A table shows its earliest unfinished round, or else its last. In a bracket, several rounds may be in play.
    """
    state = view.state
    if state.ladder:
        return [("Latest results", [(match, card(view, match)) for match in view.latest], [])] if view.latest else []
    known = [match for match in state.current_matches if match.is_needed and any(match.fighters)]
    ahead = [match for match in known if match.contestants and not match.is_decided]
    days = sorted({match.id.matchday for match in ahead})[: None if all(match.in_bracket for match in ahead) else 1]
    days = days or [match.id.matchday for match in known if match.is_decided][-1:]
    shown = [(match, card(view, match)) for match in known if match.contestants or not match.in_bracket]
    return [
        (
            state.matchday_title(day),
            [row for row in shown if row[0].id.matchday == day],
            [bye.fighter for bye in state.stage_of(day).byes if bye.matchday == day],
        )
        for day in days
    ]
