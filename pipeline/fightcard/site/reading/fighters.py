"""The list of fighters, the season's rankings, and a page for each fighter."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from fightcard.core.text import ordinal, plural
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.rankings import ranking_recap, season_tables
from fightcard.reports.stages import table_title
from fightcard.reports.statistics.league import Career
from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import File, Page, paginate, post_script
from fightcard.site.portraits import emblem, portrait_address

_FIGHTERS_A_PAGE = 200
_MOST_LEDGERS = 5


class Entered(NamedTuple):
    state: TournamentState
    standing: str


def fighter_pages(site: Site) -> Iterator[Page | File]:
    statistics = site.statistics
    listing = Page(at.FIGHTERS, "fighters.html", "Fighters", {}, "Every fighter’s record and rating.")
    yield from paginate(listing, statistics.ranking, _FIGHTERS_A_PAGE)
    if tables := season_tables(site.league_state):
        yield Page(at.RANKINGS, "rankings.html", "Rankings", {"tables": tables}, "Points by place, over a season.")
    for number, table in enumerate(tables, 1):
        yield post_script(at.ranking_post(number), ranking_recap(table, site.league_state.league))

    standings = {state.id: _standings(state) for state in site.states}
    for career in statistics.ranking:
        ledgers = [state for state in career.states if state.ledgers.get(career.id)]
        entries = [state.tournament.entry(career.id) for state in career.states]
        pictured = next((entry for entry in entries if entry.portrait), career.entry)
        context = {
            "career": career,
            "portrait": portrait_address(site.posts.files, career.id, pictured),
            "bio": next((entry.bio for entry in entries if entry.bio), None),
            "members": next((entry.member_names for entry in entries if entry.team), []),
            "rank": statistics.ranks.get(career.id),
            "rating": statistics.ratings.by_fighter.get(career.id),
            "banner": career.banner(site.now),
            "entered": [Entered(state, standings[state.id][career.id]) for state in career.states],
            "ledgers": ledgers[:_MOST_LEDGERS],
            "older_ledgers": len(ledgers) > _MOST_LEDGERS,
            "rivals": sorted(career.against.items(), key=lambda item: (-item[1].played, item[0])),
        }
        for game in site.games.values():
            context |= game.for_fighter(career.id)
        yield Page(at.fighter(career.id), "fighter.html", career.name, context, _in_short(career))
        yield File(at.emblem(career.id), emblem(career.id))


def _standings(state: TournamentState) -> dict[str, str]:
    """Say how far each fighter has come. Each line below overrules those above it."""
    standing = dict.fromkeys(state.tournament.roster, "Signed up")
    for stage in state.stages:
        for index, table in enumerate(stage.tables):
            where = table_title(state, stage, index) or "the table"
            standing |= {row.fighter: f"{ordinal(row.rank)} in {where}" for row in table}
    for match in state.current_matches:
        if match.in_bracket:
            standing |= dict.fromkeys(filter(None, match.fighters), state.fixture(match.id).heading)
    standing |= {fighter: f"{ordinal(place)} place" for fighter, place in state.placings.items()}
    standing |= dict.fromkeys(state.withdrawn, "Withdrew") | dict.fromkeys(state.refused, "Barred")
    standing |= dict.fromkeys(state.replaced, "Replaced") | dict.fromkeys(state.reserves, "Reserve")
    return standing | dict.fromkeys(state.champions, "Champion" if state.champion else "Joint champion")


def _in_short(career: Career) -> str:
    score = career.score
    return f"{plural(score.wins, 'win')}, {plural(score.draws, 'draw')} and {plural(score.losses, 'loss', 'losses')}."
