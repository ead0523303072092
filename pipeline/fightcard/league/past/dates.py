"""Dates as other programs write them. All of one file are read in one order, and never by a guess."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from dateutil import parser, tz

from fightcard.core.faults import Problem
from fightcard.core.remedies import Way
from fightcard.core.text import shown
from fightcard.core.times import parse_time

ORDERS = {"day-first": "The day, as in 31/12/2026", "month-first": "The month, as in 12/31/2026"}
_LONGEST = 60
_IN_FIGURES = re.compile(r"(?<![0-9:./-])([0-9]{1,2})([./-]) ?([0-9]{1,2})\2 ?(?:[0-9]{2}){1,2}\b")
# A part that the text lacks would be taken from these, and so differ between the two. A day with no time is at noon.
_DEFAULTS = (datetime.fromisoformat("2001-01-01T12:00"), datetime.fromisoformat("2002-03-03T12:00"))


@dataclass
class Dates:
    """`chosen` is the host's date for the whole tournament, which outranks the file's."""

    zone: str
    order: str | None = None
    chosen: datetime | None = None

    def learn_order(self, texts: Iterable[str]) -> None:
        """Settle whether days or months come first, if one of these dates shows it."""
        for found in filter(None, (_IN_FIGURES.search(text[:_LONGEST]) for text in texts)):
            if not self.order and (found[2] == "." or max(int(found[1]), int(found[3])) > 12):
                self.order = "month-first" if int(found[3]) > 12 else "day-first"

    def read(self, text: str) -> datetime | None:
        """Return None for no text, or raise Problem."""
        if self.chosen or not text:
            return self.chosen
        figures = _IN_FIGURES.search(text[:_LONGEST])
        if figures and not self.order and int(figures[1]) != int(figures[3]):
            ways = tuple(Way.again(f"if they are {order}", dates=order) for order in ORDERS)
            raise Problem(f"{shown(text)} could be day/month or month/day", "", ways=ways)
        is_day_first = bool(figures) and self.order == "day-first"
        moment = _whole_date(text, is_day_first) if len(text) <= _LONGEST else None
        # The library would read 12/31 as December even where days come first.
        if moment is None or (figures and moment.day != int(figures[1 if is_day_first else 3])):
            remedy = "write it as 2026-12-31, or give one date for the whole tournament"
            raise Problem(f"{shown(text)} is not a whole date" + (f", read {self.order}" if figures else ""), remedy)
        return parse_time(moment, self.zone)


def _whole_date(text: str, is_day_first: bool) -> datetime | None:
    with suppress(ValueError, OverflowError):
        one, other = (parser.parse(text, default=day, dayfirst=is_day_first, tzinfos=_only_utc) for day in _DEFAULTS)
        return one if one == other else None
    return None


def _only_utc(name: str | None, offset: int | None) -> tz.tzoffset | None:
    """Refuse a zone's short name, since many of them mean different zones in different countries."""
    if name and offset is None:
        raise ValueError(name)
    return None if offset is None else tz.tzoffset(name, offset)
