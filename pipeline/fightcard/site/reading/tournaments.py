"""A tournament's pages and images."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from fightcard.formats.table import Row
from fightcard.formats.tiebreaks import TIEBREAKS
from fightcard.referee.match import Match
from fightcard.site import addresses as at
from fightcard.site.cards import Card, card
from fightcard.site.page import Page
from fightcard.site.paging import paginate
from fightcard.site.reading.chart import points_chart
from fightcard.site.tournament_view import TournamentView

_CELLS_A_PAGE = 3600
_FIGHTERS_A_PAGE = 128


class Column(NamedTuple):
    """One matchday of a bracket, from the top."""

    matchday: int
    title: str
    bouts: list[tuple[Match, Card]]


class Crosstable:
    def __init__(self, view: TournamentView) -> None:
        self._order = [row.fighter for row in view.state.table]
        self._matches: dict[tuple[str, str], tuple[Match, int]] = {}
        for *_, match in view.state.bouts.values():
            if not match.in_bracket and (pair := match.pair):
                self._matches[pair], self._matches[pair[1], pair[0]] = (match, 0), (match, 1)

    def cells(self, row: Row) -> Iterator[tuple[str, str, int | str]]:
        """The match's id (empty on the diagonal), how it went, and the points that it gave."""
        for opponent in self._order:
            if opponent == row.fighter:
                yield "", "", ""
                continue
            match, side = self._matches[row.fighter, opponent]
            if outcome := match.outcome:
                went = "won" if outcome.winner == side else "drew" if outcome.is_drawn else "lost"
                yield str(match.id), went, outcome.points[side]
            else:
                yield str(match.id), "", ""


def tournament_pages(view: TournamentView) -> Iterator[Page]:
    state, name = view.state, view.id
    about = view.config.description or f"{view.game.title}. {view.shape}."
    context = {
        "view": view,
        "state": state,
        "bracket": _bracket(view),
        "crosstable": Crosstable(view),
        "chart": points_chart(view),
        "tiebreaks": [TIEBREAKS[code] for code in getattr(view.config.stages[0], "tiebreaks", ())],
    }

    def page(path: str, template: str, title: str = "") -> Page:
        return Page(path, f"tournament/{template}", f"{title} · {view.name}" if title else view.name, context, about)

    yield page(at.tournament(name), "overview.html")
    yield from paginate(page(at.schedule(name), "schedule.html", "Schedule"), view.matchdays, view.matchdays_a_page)
    yield from paginate(page(at.roster(name), "roster.html", "Roster"), view.field, _FIGHTERS_A_PAGE)
    yield page(at.rulings(name), "rulings.html", "Rulings")
    if view.config.has_table:
        rows = _CELLS_A_PAGE // max(len(state.table), 1)
        yield from paginate(page(at.crosstable(name), "crosstable.html", "Crosstable"), state.table, rows)
    yield page(at.bracket_image(name), "bracket.svg", "Bracket")
    yield page(at.table_image(name), "table.svg", "Standings")


def _bracket(view: TournamentView) -> list[Column]:
    columns: dict[int, Column] = {}
    for bout, (*_, match) in view.state.bouts.items():
        if match.in_bracket:
            column = columns.setdefault(
                bout.matchday, Column(bout.matchday, view.state.matchday_title(bout.matchday), [])
            )
            column.bouts.append((match, card(view, match)))
    return list(columns.values())
