"""What has happened lately, as Atom feeds: the league's, and each fighter's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import cache, partial
from heapq import nlargest
from typing import NamedTuple
from uuid import UUID, uuid5
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fightcard.core.limits import FIRST_YEAR
from fightcard.core.outcome import Ending
from fightcard.core.spans import raw_text
from fightcard.core.text import plural
from fightcard.core.times import display, iso
from fightcard.league.rulings import Holiday, Postpone
from fightcard.referee.match import Match, Played
from fightcard.reports.narration import in_short, narrate
from fightcard.reports.recap import HOSTS_DICE
from fightcard.site import addresses as at
from fightcard.site.exports import FIGHTCARD, tournament_uuid
from fightcard.site.model import Site
from fightcard.site.page import File
from fightcard.site.tournament_view import Ruled, TournamentView

MOST_ENTRIES = 100
MOST_FOR_A_FIGHTER = 10
_NEVER = datetime(FIRST_YEAR, 1, 1, tzinfo=UTC)


class _Item(NamedTuple):
    """One entry of a feed.

    `words` gives the title and the summary, and is called only for the few that a feed holds.
    """

    view: TournamentView
    id: str
    published: datetime
    updated: datetime
    address: str
    fighters: set[str | None]
    words: Callable[[], tuple[str, str]]


def feeds(site: Site) -> Iterator[File]:
    items = [item for view in sorted(site.views.values(), key=lambda view: view.id) for item in _items(view)]
    own: defaultdict[str | None, list[_Item]] = defaultdict(list)
    for item in items:
        for fighter in item.fighters:
            own[fighter].append(item)
    name, league = site.settings.name, uuid5(FIGHTCARD, site.storage_name.lower())
    yield _feed(site, at.FEED, league, f"{name}: results", at.HOME, _latest(items, MOST_ENTRIES))
    for fighter, career in site.statistics.careers.items():
        path, latest = at.fighter_feed(fighter), _latest(own[fighter], MOST_FOR_A_FIGHTER)
        yield _feed(site, path, uuid5(league, fighter), f"{career.name}, {name}", at.fighter(fighter), latest)


def _latest(items: list[_Item], most: int) -> list[_Item]:
    """Return the latest items. Of two at one moment, the one that is later in the list comes first."""
    return nlargest(most, reversed(items), key=lambda item: item.updated)


def _items(view: TournamentView) -> list[_Item]:
    state, namespace, items = view.state, tournament_uuid(view.state), []
    for number, ruling, touched in view.rulings:
        if isinstance(ruling, Postpone | Holiday) and touched:
            fighters = {fighter for match in touched for fighter in match.fighters}
            words = partial(_postponement, view, Ruled(number, ruling, touched))
            key, address = uuid5(namespace, f"ruling {number}").urn, at.ruling(view.id, number)
            items.append(_Item(view, key, ruling.date, ruling.date, address, fighters, words))
    for match in state.matches:
        for window, so_far in zip(match.windows, match.turn_results, strict=False):
            key, address = uuid5(namespace, f"turn {window.turn} {match.id}").urn, at.match(view.id, match.id)
            told_so_far = cache(partial(_so_far, view, match, so_far))
            items.append(_Item(view, key, window.reveal, window.reveal, address, set(so_far.fighters), told_so_far))
        is_walkover = match.outcome is not None and match.outcome.ending is Ending.WALKOVER
        if match.result or match.award or match.rematch or is_walkover:
            ruled = [ruling.date for ruling in (match.superseded_by, match.award, *dict(match.corrections)) if ruling]
            published = (match.stood_at or match.reveal) if match.result else max(ruled, default=match.dated)
            key, address = uuid5(namespace, f"result {match.id}").urn, at.match(view.id, match.id)
            fighters, result = set(match.fighters), partial(_result, view, match)
            items.append(_Item(view, key, published, max([published, *ruled]), address, fighters, result))
    if state.finished:
        ended = max((item.updated for item in items), default=state.began if view.is_live else view.config.draw_time)
        title = f"{view.names[state.champion]} is the champion of" if state.champion else "No champion in"
        key, told = uuid5(namespace, "champion").urn, (f"{title} {view.name}", "The tournament is over.")
        items.append(_Item(view, key, ended, ended, at.tournament(view.id), set(view.field), lambda: told))
    return items


def _feed(site: Site, path: str, key: UUID, title: str, page: str, items: list[_Item]) -> File:
    def link(parent: Element, to: str, rel: str = "alternate", kind: str = "text/html") -> None:
        # Without the league's `url`, a reader resolves it against the feed's own address.
        SubElement(parent, "link", rel=rel, type=kind, href=site.absolute(to) or "../" * path.count("/") + to)

    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, id=key.urn, title=title, updated=iso(items[0].updated if items else _NEVER))
    _add(SubElement(feed, "author"), name=site.settings.name)
    link(feed, path, "self", "application/atom+xml")
    link(feed, page)
    for item in items:
        entry, (headline, summary) = SubElement(feed, "entry"), map(item.view.state.tournament.words.say, item.words())
        _add(entry, id=item.id, title=headline, published=iso(item.published), updated=iso(item.updated))
        _add(entry, summary=summary)
        link(entry, item.address)
        SubElement(entry, "category", term=item.view.id, label=item.view.name)
    indent(feed)
    return File(path, f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(feed, encoding="unicode")}\n')


def _versus(view: TournamentView, match: Match) -> str:
    fighters = match.result.fighters if match.result else match.fighters
    return " vs ".join(view.names[fighter] for fighter in fighters if fighter) or view.state.title(match.id)


def _postponement(view: TournamentView, ruled: Ruled) -> tuple[str, str]:
    ruling, first = ruled.ruling, ruled.touched[0]
    if isinstance(ruling, Postpone):
        due = display(ruling.deadline, view.state.tournament.timezone)
        return f"{_versus(view, first)}: postponed to {due}", f"{_where(view, first)} {ruling.reason}"
    assert isinstance(ruling, Holiday)
    title = f"{view.name}: every deadline from matchday {ruling.from_matchday} on is postponed by {ruling.by}"
    return title, f"This moves {plural(len(ruled.touched), 'match', 'matches')}. {ruling.reason}"


def _where(view: TournamentView, match: Match) -> str:
    dice = f" {HOSTS_DICE}" if view.config.has_hosts_dice and match.result and match.result.fight else ""
    return f"{view.name}, {view.state.title(match.id)}.{dice}"


def _so_far(view: TournamentView, match: Match, played: Played) -> tuple[str, str]:
    return raw_text(narrate(view.state, played).headline), f"{_where(view, match)} Either may now hand in new orders."


def _result(view: TournamentView, match: Match) -> tuple[str, str]:
    played, versus, summary = match.result, _versus(view, match), ""
    winner = view.names[match.winner] if match.winner else None
    if match.rematch:
        title, summary = f"{versus}: to be fought again", match.superseded_by.reason if match.superseded_by else ""
    elif not match.is_needed:
        title = f"{versus}: no longer counts"
    elif match.award:
        title, summary = f"{versus}: awarded to {winner or 'neither'}", match.award.reason
    elif not played:
        title = f"{versus}: {f'{winner} wins by walkover' if winner else 'nobody is left to fight'}"
    elif not played.fight:
        title = f"{versus}: {f'{winner} wins by forfeit' if winner else 'both forfeit'}"
    else:
        title, summary = map(raw_text, in_short(view.state, played))
    if match.advances and not winner:
        summary += f" {view.names[match.advances]} goes through, as the one placed higher."
    return title, f"{_where(view, match)} {summary.strip()}".strip()


def _add(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = text
