"""The latest results, as an Atom feed."""

from __future__ import annotations

from datetime import UTC, datetime
from heapq import nlargest
from uuid import uuid5
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fightcard.core.limits import FIRST_YEAR
from fightcard.core.spans import raw_text
from fightcard.core.times import iso
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.site import addresses as at
from fightcard.site.exports.identity import FIGHTCARD, tournament_uuid
from fightcard.site.model import Site

MOST_ENTRIES = 100
_NEVER = datetime(FIRST_YEAR, 1, 1, tzinfo=UTC)


def results_feed(site: Site) -> bytes:
    settings = site.settings
    results = ((state, match) for state in site.states for match in state.matches if match.played or match.award)
    latest = nlargest(MOST_ENTRIES, results, key=lambda result: (_updated(result[1]), result[0].id, result[1].id))

    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, "id", uuid5(FIGHTCARD, (settings.repository or settings.name).lower()).urn)
    _add(feed, "title", f"{settings.name}: results")
    _add(feed, "updated", iso(_updated(latest[0][1]) if latest else _NEVER))
    _add(SubElement(feed, "author"), "name", settings.name)
    SubElement(feed, "link", rel="self", type="application/atom+xml", href=_address(site, at.FEED))
    SubElement(feed, "link", rel="alternate", type="text/html", href=_address(site, at.HOME))
    feed.extend([_entry(site, state, match) for state, match in latest])
    indent(feed)
    return b'<?xml version="1.0" encoding="utf-8"?>\n' + tostring(feed, encoding="unicode").encode() + b"\n"


def _entry(site: Site, state: TournamentState, match: Match) -> Element:
    title, summary = _words(state, match)
    where = f"{state.tournament.config.name}, {state.matchday_title(match.id.matchday)}."
    entry = Element("entry")
    _add(entry, "id", uuid5(tournament_uuid(state), f"result {match.id}").urn)
    _add(entry, "title", title)
    _add(entry, "published", iso(match.reveal if match.played else _updated(match)))
    _add(entry, "updated", iso(_updated(match)))
    _add(entry, "summary", f"{where} {summary}".strip())
    SubElement(entry, "link", rel="alternate", type="text/html", href=_address(site, at.match(state.id, match.id)))
    SubElement(entry, "category", term=state.id, label=state.tournament.config.name)
    return entry


def _words(state: TournamentState, match: Match) -> tuple[str, str]:
    tournament, played = state.tournament, match.played
    names = [tournament.entry(fighter).name for fighter in (played.fighters if played else match.fighters) if fighter]
    versus = " vs ".join(names) or str(match.id)
    if match.rematch:
        return f"{versus}: to be fought again", match.superseded_by.reason if match.superseded_by else ""
    winner = tournament.entry(match.winner).name if match.winner else None
    if match.award:
        return f"{versus}: awarded to {winner or 'neither'}", match.award.reason
    if not played or not played.fight:
        return f"{versus}: {f'{winner} wins by forfeit' if winner else 'both forfeit'}", ""
    transcript = state.narrate(played)
    return raw_text(transcript.headline), raw_text(transcript.summary)


def _updated(match: Match) -> datetime:
    dates = [ruling.date for ruling in (match.superseded_by, match.award) if ruling]
    return max([*dates, match.reveal] if match.played else dates)


def _address(site: Site, path: str) -> str:
    """Without the league's `url`, a reader resolves it against the feed's own address."""
    return site.absolute(path) or "../" * at.FEED.count("/") + path


def _add(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = text
