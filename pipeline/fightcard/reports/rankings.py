"""A season's rankings: points by final place, over several tournaments."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from fightcard.core.spans import Span, SpanKind, line
from fightcard.core.text import listing, ordinal, plural
from fightcard.league.model import League
from fightcard.league.settings import Ranking
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.render.text import ForumPost, Table
from fightcard.rulebook.wording import figure


class Ranked(NamedTuple):
    """One row of a ranking. Fighters who are level on points share a `rank`, and `places` are keyed by tournament."""

    rank: int
    fighter: str
    name: str
    points: int
    places: dict[str, int]


class SeasonTable(NamedTuple):
    ranking: Ranking
    # Only a finished tournament has places, and counts.
    counted: list[TournamentState]
    to_come: list[TournamentState]
    rows: list[Ranked]

    @property
    def scale(self) -> str:
        """Describe the points for each place, as in "1st 10, 2nd 6 and 3rd 4"."""
        scale = listing(f"{ordinal(place)} {points:,}" for place, points in enumerate(self.ranking.points, 1))
        best = self.ranking.best
        return f"{scale}, counting only each one’s best {plural(best, 'result')}" if best else scale


def season_tables(league_state: LeagueState) -> list[SeasonTable]:
    return [_table(league_state, ranking) for ranking in league_state.league.settings.rankings]


def _table(league_state: LeagueState, ranking: Ranking) -> SeasonTable:
    states = [league_state.states[name] for name in ranking.tournaments if name in league_state.states]
    counted = [state for state in states if state.finished]
    places: defaultdict[str, dict[str, int]] = defaultdict(dict)
    names = {}
    for state in counted:
        for fighter, place in state.placings.items():
            places[fighter][state.id], names[fighter] = place, state.tournament.entry(fighter).name
    points = {fighter: sum(map(ranking.points_for, ranking.counting(own).values())) for fighter, own in places.items()}
    rows: list[Ranked] = []
    for fighter in sorted(places, key=lambda fighter: (-points[fighter], sorted(places[fighter].values()), fighter)):
        rank = rows[-1].rank if rows and rows[-1].points == points[fighter] else len(rows) + 1
        rows.append(Ranked(rank, fighter, names[fighter], points[fighter], places[fighter]))
    return SeasonTable(ranking, counted, [state for state in states if not state.finished], rows)


def ranking_recap(table: SeasonTable, league: League) -> ForumPost:
    notes = [line(f"Points by place: {table.scale}.")]
    for words, states in (("Counted so far", table.counted), ("Still to finish", table.to_come)):
        notes += [line(f"{words}: {listing(state.tournament.config.name for state in states)}.")] if states else []
    if site := league.settings.url:
        notes.append(line(Span(SpanKind.LINK, "On the site", f"{site.rstrip('/')}/rankings/index.html")))
    rows = [[line(figure(row.rank)), line(row.name), line(figure(row.points))] for row in table.rows]
    heading = [line("Rank"), line("Fighter"), line("Points")]
    return ForumPost(line(table.ranking.name), notes, [Table([heading, *rows])] if rows else []).in_words(league.words)
