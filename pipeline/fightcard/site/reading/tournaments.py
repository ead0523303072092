"""A tournament's pages and images."""

from __future__ import annotations

from collections.abc import Iterator

from fightcard.referee.ledger import purses
from fightcard.site import addresses as at
from fightcard.site.page import Page, paginate
from fightcard.site.reading.chart import points_chart
from fightcard.site.reading.ladder import LadderView
from fightcard.site.reading.stages import TableView, bracket_sections
from fightcard.site.tournament_view import TournamentView

_CELLS_A_PAGE = 3600
_FIGHTERS_A_PAGE = 128
_RULINGS_A_PAGE = 100
_RUNGS_A_PAGE = 24


def tournament_pages(view: TournamentView) -> Iterator[Page]:
    state, name = view.state, view.id
    about = view.config.description or f"{view.game.title}. {view.shape}."
    tables = [TableView(view, stage, index) for stage in state.stages for index in range(len(stage.tables))]
    ladder = LadderView(state) if view.is_ladder else None
    context = {
        "view": view,
        "state": state,
        "tables": tables,
        "bracket": list(bracket_sections(view)),
        "chart": None if ladder else points_chart(view),
        "ladder": ladder,
    }

    def page(path: str, template: str, title: str = "") -> Page:
        return Page(path, f"tournament/{template}", f"{title} · {view.name}" if title else view.name, context, about)

    yield page(at.tournament(name), "ladder.html" if ladder else "overview.html")
    yield from paginate(page(at.schedule(name), "schedule.html", "Schedule"), view.matchdays, view.matchdays_a_page)
    yield from paginate(page(at.roster(name), "roster.html", "Roster"), view.field, _FIGHTERS_A_PAGE)
    if view.game.crowd:
        roost = page(at.roost_points(name), "roost_points.html", "Roost Points")
        yield from paginate(roost, purses(state), _FIGHTERS_A_PAGE)
    yield from paginate(page(at.rulings(name), "rulings.html", "Rulings"), view.rulings, _RULINGS_A_PAGE)
    if ladder:
        yield from paginate(
            page(at.crosstable(name), "head_to_head.html", "Head to head"), ladder.played, _RUNGS_A_PAGE
        )
    elif view.config.has_table:
        rows = [(table, row) for table in tables for row in table.rows]
        width = max((len(table.matchdays or table.rows) for table in tables), default=1)
        yield from paginate(page(at.crosstable(name), "crosstable.html", "Crosstable"), rows, _CELLS_A_PAGE // width)
    yield page(at.bracket_image(name), "bracket.svg", "Bracket")
    yield page(at.table_image(name), "table.svg", "Standings")
    yield page(at.picture(name), "picture.svg")
