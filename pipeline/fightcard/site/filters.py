"""How templates show times, numbers and dice."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from datetime import datetime, time
from functools import cache, lru_cache, partial
from typing import Any

from jinja2 import pass_context
from markupsafe import Markup, escape

from fightcard.core.dice import D100, Roll
from fightcard.core.faults import Problem
from fightcard.core.text import listing, ordinal, plural
from fightcard.core.times import display, is_held_open, is_never, iso, parse_time, zone
from fightcard.core.vocabulary import verbatim
from fightcard.reports.render.html import render_html
from fightcard.rulebook.transcript import Readings
from fightcard.rulebook.wording import figure
from fightcard.site.pictures import drawable

_ISO = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", re.ASCII)


def filters(zone_name: str) -> dict[str, Callable[..., Any]]:
    return {
        "time": cache(partial(_time, zone_name)),
        "day": cache(partial(_day, zone_name)),
        "date": partial(_date, zone_name),
        # Or Jinja would apply it to a constant when compiling, and leagues in every zone share what is compiled.
        "times": pass_context(lambda _, text: _times(zone_name, text)),
        "iso": iso,
        "until": _until,
        "spans": render_html,
        "number": lambda value: figure(value).text,
        "difference": _difference,
        "is_held_open": is_held_open,
        "plural": plural,
        "ordinal": ordinal,
        "listing": listing,
        "dice": _dice,
        "readings": _readings,
        "fit": _fit,
        "verbatim": lambda markup: Markup(verbatim(escape(markup))),
        "drawable": drawable,
    }


@lru_cache(maxsize=4096)
def day_text(zone_name: str, moment: datetime) -> str:
    """Write a time as "10 Jan 2027, 18:00 GMT"."""
    text = display(moment, zone_name)
    return text if is_held_open(moment) else text.partition(" ")[2]


def _time(zone_name: str, moment: datetime) -> Markup:
    return Markup('<time datetime="{}">{}</time>').format(iso(moment), display(moment, zone_name))


def _day(zone_name: str, moment: datetime) -> Markup:
    return Markup('<time class="day" datetime="{}">{}</time>').format(iso(moment), day_text(zone_name, moment))


def _date(zone_name: str, moment: datetime) -> Markup:
    """Show the date of a piece of news.

    Midnight means that the host gave no hour, and such a date is the same in every zone.
    """
    local = moment.astimezone(zone(zone_name))
    if local.time() != time():
        return _day(zone_name, moment)
    return Markup('<time datetime="{}">{}</time>').format(local.date(), day_text(zone_name, moment).partition(",")[0])


def _until(moment: datetime | None) -> Markup:
    """Return the attribute by which site.js hides an element at that moment, if there is such a moment."""
    return Markup("" if moment is None or is_never(moment) else f' data-until="{iso(moment)}"')


def _times(zone_name: str, text: str) -> Markup:
    """Show a message that was written for the terminal, with each of its times shown like any other."""

    def shown(found: re.Match[str]) -> str:
        try:
            return _day(zone_name, parse_time(found[0]))
        except Problem:  # a host's own words may only look like one
            return found[0]

    return Markup(_ISO.sub(shown, str(escape(text))))


def _difference(number: int | float) -> str:
    return ("+" if number > 0 else "−" if number else "") + figure(abs(number)).text


def _dice(rolls: Sequence[Roll]) -> Markup:
    return Markup("".join([_die(die.name, face, purpose, side) for _, die, face, purpose, side in rolls]))


@cache
def _die(name: str, face: int, purpose: str, side: int | None) -> str:
    thrower = "" if side is None else f" side-{side}"
    shown = f"{face:02}" if name == D100.name else face
    return str(Markup('<b class="{0}{1}" title="{2}, {0}">{3}</b> ').format(name, thrower, purpose, shown))


@lru_cache(maxsize=4096)
def _readings(readings: Readings) -> Markup:
    """Write one value for each of the replay's bars, in the order of the page."""
    return Markup(" ".join(str(value) for side in readings for value in side))


def _fit(text: str, width: int) -> str:
    """Cut `text` to about `width` average letters, for an SVG image, which cannot wrap or cut it.

    The middle goes, since names that begin alike often differ only at their end.
    """
    if _fitting(text, width + 1) == len(text):
        return text
    start, end = text[: _fitting(text, width * 0.6)], text[len(text) - _fitting(text[::-1], width * 0.35) :]
    return verbatim(f"{start.rstrip()}…{end.lstrip()}")


def _fitting(text: str, width: float) -> int:
    """Count the characters from the start that fit this width."""
    used = 0.0
    for index, letter in enumerate(text):
        if unicodedata.east_asian_width(letter) in "WF" or letter in "MW@m":
            used += 1.8
        elif not unicodedata.combining(letter):
            used += 1.3 if letter.isupper() else 1
        if used > width:
            return index
    return len(text)
