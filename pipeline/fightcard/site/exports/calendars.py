"""Deadlines as iCalendar files (RFC 5545), for each tournament and each fighter.

Written by hand: the icalendar package takes 0.3 ms an event, and each match is in three calendars.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from uuid import UUID, uuid5

from fightcard.core.outcome import Ending
from fightcard.core.times import iso
from fightcard.referee.inputs.kinds import kinds_of
from fightcard.referee.match import Match, Window
from fightcard.referee.tournament_state import TournamentState
from fightcard.site import addresses as at
from fightcard.site.exports import FIGHTCARD, tournament_uuid
from fightcard.site.model import Site
from fightcard.site.page import File

_LINE_BYTES = 75
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n"})


def calendars(site: Site) -> Iterator[File]:
    names: dict[str, str] = {}
    by_fighter: defaultdict[str, list[bytes]] = defaultdict(list)
    for state in reversed(site.states):
        # Live play has no dates, so its calendar is empty.
        is_live, namespace = state.tournament.config.is_live, tournament_uuid(state)
        events = [] if is_live else [_sign_ups(site, state)]
        for fighter in state.tournament.roster:
            names[fighter] = state.tournament.entry(fighter).name
            by_fighter[fighter] += events
        for match in state.matches:
            if is_live or (match.outcome and match.outcome.ending is Ending.BYE):
                continue
            deadlines = [_deadline(site, state, match, window, namespace) for window in match.windows]
            events += deadlines
            for fighter in filter(None, match.fighters):
                by_fighter[fighter] += deadlines
        yield File(at.tournament_calendar(state.id), _calendar(state.tournament.config.name, events))
    for fighter, name in sorted(names.items()):
        yield File(at.fighter_calendar(fighter), _calendar(f"{name}, {site.settings.name}", by_fighter[fighter]))


def _sign_ups(site: Site, state: TournamentState) -> bytes:
    config = state.tournament.config
    return _event(
        site.absolute(at.sign_up(state.id)),
        f"UID:{uuid5(FIGHTCARD, f'{site.settings.repository or site.settings.name} {state.id}'.lower())}",
        _revised(site, state),
        f"DTSTART:{_time(config.signups_close)}",
        f"SUMMARY:{_text(config.name)}: sign-ups close",
        alarm=f"Sign-ups for {config.name} close in a day",
    )


def _deadline(site: Site, state: TournamentState, match: Match, window: Window, namespace: UUID) -> bytes:
    tournament = state.tournament
    title, bout = map(tournament.words.say, (state.title(match.id), f"bout {match.id.bout}"))
    names = [tournament.entry(fighter).name if fighter else "?" for fighter in match.fighters]
    who = " vs ".join(names) if any(match.fighters) else f"{title}, {bout}"
    what = next((kind.at_deadline for kind in kinds_of(tournament) if kind.at_deadline), "The match is due")
    is_cancelled = match.is_decided and window.turn > len(match.turn_results) + bool(match.result)
    if tournament.config.schedule.turn:
        who += f", turn {window.turn}"
    was_polled_late = window.deadline > window.scheduled
    changes = [match.paired_at, *(ruling.date for ruling in match.rulings)]
    name = f"{match.id} turn {window.turn}" if window.turn > 1 else str(match.id)
    return _event(
        site.absolute(at.match(state.id, match.id)),
        f"UID:{uuid5(namespace, name)}",
        _revised(site, state, *changes, window.deadline if was_polled_late else None),
        f"SEQUENCE:{len(match.rulings) + was_polled_late + (is_cancelled and match.result is not None)}",
        f"DTSTART:{_time(window.deadline)}",
        f"SUMMARY:{_text(f'{who} ({tournament.config.name})')}",
        f"DESCRIPTION:{_text(f'{what}. {title}, {match.id}.')}",
        f"STATUS:{'CANCELLED' if is_cancelled else 'CONFIRMED'}",
        alarm="" if is_cancelled else f"{what} in a day: {who}",
    )


def _revised(site: Site, state: TournamentState, *changes: datetime | None) -> str:
    """Return the lines that say when an event was last revised.

    Until the draw the host may edit a date, and only the time at which the settings were saved tells of that.
    """
    if state.draw:
        last = max(filter(None, [state.tournament.config.signups_close, *changes]))
    else:
        settings = (site.theme.root / state.tournament.document.path, *site.theme.root.glob("content/[Ll]eague.*"))
        last = datetime.fromtimestamp(max(file.stat().st_mtime for file in settings), UTC)
    return f"DTSTAMP:{_time(min(last, state.now))}"


def _event(address: str | None, *lines: str, alarm: str) -> bytes:
    """Write one event. `alarm` is shown a day before it, unless it is empty."""
    link = [f"URL:{address}"] if address else []
    reminder = ["BEGIN:VALARM", "ACTION:DISPLAY", "TRIGGER:-P1D", f"DESCRIPTION:{_text(alarm)}", "END:VALARM"]
    return _folded(["BEGIN:VEVENT", *lines, *link, "TRANSP:TRANSPARENT", *(reminder if alarm else ()), "END:VEVENT"])


def _calendar(name: str, events: list[bytes]) -> bytes:
    head = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//fightcard//deadlines//EN", f"X-WR-CALNAME:{_text(name)}"]
    return b"".join([_folded(head), *events, b"END:VCALENDAR\r\n"])


def _folded(lines: Iterable[str]) -> bytes:
    pieces = []
    for line in lines:
        rest = line.encode()
        while len(rest) > _LINE_BYTES:
            cut = _LINE_BYTES
            while rest[cut] & 0xC0 == 0x80:  # never inside a character
                cut -= 1
            cut -= (cut - len(rest[:cut].rstrip(b"\\"))) % 2  # nor inside an escape
            pieces.append(rest[:cut])
            rest = b" " + rest[cut:]
        pieces.append(rest)
    return b"\r\n".join(pieces) + b"\r\n"


def _text(words: str) -> str:
    return words.translate(_ESCAPES)


@lru_cache(maxsize=1024)
def _time(moment: datetime) -> str:
    return iso(moment).replace("-", "").replace(":", "")
