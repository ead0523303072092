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
from fightcard.league.rulings import Award, Correction, Finish, Holiday, MatchRuling, Postpone, Rematch, Revoke
from fightcard.referee.match import Match, Played
from fightcard.reports.narration import in_short, narrate
from fightcard.reports.recap import HOSTS_DICE
from fightcard.reports.rulings import ruling_headline
from fightcard.site import addresses as at
from fightcard.site.exports import FIGHTCARD, tournament_uuid
from fightcard.site.model import Site
from fightcard.site.page import File
from fightcard.site.tournament_view import Ruled, TournamentView

_XHTML = "http://www.w3.org/1999/xhtml"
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
    for ruled in view.rulings:
        # The entry for a result or for the champion tells of each of these.
        if not isinstance(ruled.ruling, Award | Rematch | Correction | Finish) and not view.revoked_by(ruled.ruling):
            key, address = uuid5(namespace, f"ruling {ruled.number}").urn, at.ruling(view.id, ruled.number)
            date, words = ruled.ruling.date, partial(_ruling, view, ruled)
            items.append(_Item(view, key, date, date, address, _concerned(view, ruled), words))
    for match in state.matches:
        for window, so_far in zip(match.windows, match.turn_results, strict=False):
            key, address = uuid5(namespace, f"turn {window.turn} {match.id}").urn, at.match(view.id, match.id)
            told_so_far = cache(partial(_so_far, view, match, so_far))
            items.append(_Item(view, key, window.reveal, window.reveal, address, set(so_far.fighters), told_so_far))
        is_walkover = match.outcome is not None and match.outcome.ending is Ending.WALKOVER
        if match.result or match.award or match.rematch or is_walkover:
            dates = [ruling.date for ruling in (match.superseded_by, match.award, *dict(match.corrections)) if ruling]
            published = (match.stood_at or match.reveal) if match.result else max(dates, default=match.dated)
            key, address = uuid5(namespace, f"result {match.id}").urn, at.match(view.id, match.id)
            fighters, result = set(match.fighters), partial(_result, view, match)
            items.append(_Item(view, key, published, max([published, *dates]), address, fighters, result))
    if state.finished:
        ended = max((item.updated for item in items), default=state.began if view.is_live else view.config.draw_time)
        title = f"{view.names[state.champion]} is the champion of" if state.champion else "No champion in"
        title = f"{state.names(state.champions)} share the title of" if len(state.champions) > 1 else title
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
    # A feed reader passes over these, and a browser shows them.
    up = "../" * path.count("/")
    SubElement(feed, "meta", xmlns=_XHTML, name="viewport", content="width=device-width, initial-scale=1")
    advice = SubElement(feed, "p", xmlns=_XHTML)
    advice.text = "This is a feed. Paste this page’s address into a feed reader, and it tells you of each new result. "
    SubElement(advice, "a", href=up + page).text = "Back to the site"
    for item in items:
        entry, (headline, summary) = SubElement(feed, "entry"), map(item.view.state.tournament.words.say, item.words())
        _add(entry, id=item.id, title=headline, published=iso(item.published), updated=iso(item.updated))
        _add(entry, summary=summary)
        link(entry, item.address)
        SubElement(entry, "category", term=item.view.id, label=item.view.name)
    indent(feed)
    style = f'<?xml-stylesheet type="text/css" href="{up}{at.static("css/feed.css")}"?>'
    return File(path, f'<?xml version="1.0" encoding="utf-8"?>\n{style}\n{tostring(feed, encoding="unicode")}\n')


def _versus(view: TournamentView, match: Match) -> str:
    fighters = match.result.fighters if match.result else match.fighters
    return " vs ".join(view.names[fighter] for fighter in fighters if fighter) or view.state.title(match.id)


def _concerned(view: TournamentView, ruled: Ruled) -> set[str | None]:
    """Return the fighters whom a ruling names or whose matches it touches, or for a revocation those that it did."""
    ruling, state = ruled.ruling, view.state
    if isinstance(ruling, Revoke):
        ruling = state.tournament.rulings[ruling.ruling - 1]
        if isinstance(ruling, Holiday):
            return set(view.field)
    named = state.match(ruling.match) if isinstance(ruling, MatchRuling) else None
    matches = [*ruled.touched, *filter(None, [named])]
    return {fighter for match in matches for fighter in match.fighters} | {fighter for _, fighter in ruling.fighters}


def _ruling(view: TournamentView, ruled: Ruled) -> tuple[str, str]:
    ruling, state, summary = ruled.ruling, view.state, f"{view.name}."
    if isinstance(ruling, Holiday):
        summary += f" This moves {plural(len(ruled.touched), 'match', 'matches')}."
    elif isinstance(ruling, Postpone) and ruled.touched:
        summary = _where(view, ruled.touched[0])
    undone = state.tournament.rulings[ruling.ruling - 1] if isinstance(ruling, Revoke) else None
    if isinstance(undone, Postpone) and (match := state.match(undone.match)):
        # A reader may see only the title, so the date that no longer holds stays out of it.
        due = display(match.deadline, state.tournament.timezone)
        return f"{_versus(view, match)}: no longer postponed, and due on {due}", f"{summary} {ruling.reason}"
    return ruling_headline(state, ruling), f"{summary} {ruling.reason}"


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
