"""The Arcade: every result. Each single filter has pages of its own, and a script combines them from an index."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from fightcard.core.times import iso
from fightcard.reports.statistics.league import LeagueMatch
from fightcard.site import addresses as at
from fightcard.site.cards import ENDINGS, Card, card
from fightcard.site.model import Site
from fightcard.site.page import File, Page, data_script, paginate

BOUTS_A_PAGE = 60


class Shelf(NamedTuple):
    """The results that have one `value` of a `facet`."""

    facet: str
    value: str
    label: str
    bouts: list[LeagueMatch]


def arcade_pages(site: Site) -> Iterator[Page | File]:
    results = site.statistics.results
    cards = [card(site.views[state.id], match) for state, match in results]
    found: defaultdict[tuple[str, str], list[LeagueMatch]] = defaultdict(list)
    for bout, glance in zip(results, cards, strict=True):
        found["law", glance.law.key if glance.law else ""].append(bout)
        found["ending", _ending(bout)].append(bout)
    laws = sorted({(glance.law.number, glance.law.key, glance.law.name) for glance in cards if glance.law})
    shelves = {
        "fighter": [
            Shelf("fighter", each.id, each.name, each.decided[::-1]) for each in site.statistics.careers.values()
        ],
        "law": [Shelf("law", key, name, found["law", key]) for _, key, name in laws],
        "ending": [
            Shelf("ending", key, label, found["ending", key]) for key, label in ENDINGS.items() if found["ending", key]
        ],
    }
    index = data_script(at.ARCADE_INDEX, "fightcardArcade", _index(site, shelves, cards))
    yield index
    context = {
        "shelves": shelves,
        "shelf": None,
        "total": len(results),
        "size": BOUTS_A_PAGE,
        "index": index.versioned_path,
    }
    about = "Every match in the league." if site.is_played_elsewhere else "Every fight in the league, ready to replay."
    page = Page(at.ARCADE, "arcade.html", site.results_title, context, about)
    yield from paginate(page, results, BOUTS_A_PAGE)
    for shelf in (shelf for group in shelves.values() for shelf in group):
        own = page._replace(
            path=at.arcade_by(shelf.facet, shelf.value),
            title=f"{shelf.label} · {page.title}",
            context=context | {"shelf": shelf, "total": len(shelf.bouts)},
        )
        yield from paginate(own, shelf.bouts, BOUTS_A_PAGE)


def _ending(bout: LeagueMatch) -> str:
    return bout.match.outcome.ending.value if bout.match.outcome else ""


def _index(site: Site, shelves: dict[str, list[Shelf]], cards: list[Card]) -> dict[str, Any]:
    """Build the index that arcade.js reads.

    What bouts share is listed once, in `parts`, and a bout is a row of places in that list.
    """
    places: dict[tuple[object, ...], int] = {}
    rows = []
    for bout, glance in zip(site.statistics.results, cards, strict=True):
        status, law = glance.status, glance.law
        (state, match), day = bout, iso(bout.match.dated)
        matchday, _, rest = str(match.id).partition("-")
        note = "Ruled late" if match.ruled_late else "Ruling" if match.rulings else ""
        parts = (
            (state.id, state.tournament.config.name, matchday, state.tournament.words.say(state.title(match.id)), day),
            (rest, note),
            (status, _ending(bout), *((law.key, law.name) if law else ("", ""))),
            *_sides(glance),
        )
        rows.append([places.setdefault(part, len(places)) for part in parts])
    choices = {facet: [(each.value, each.label) for each in group if each.bouts] for facet, group in shelves.items()}
    return {"choices": choices, "parts": list(places), "bouts": rows}


def _sides(glance: Card) -> Iterator[tuple[object, ...]]:
    """Yield who each side is, and then how it did. Only the sides of a heat have a place."""
    placed = [(side, result and result.place) for _, side, result in glance.in_order]
    for side, place in placed if glance.is_heat else ((side, None) for side in glance.sides):
        yield side.fighter, side.name
        yield side.score, side.mark, place
