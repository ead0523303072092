"""Times and durations as hosts write them. Inside the program every time is in UTC."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache
from importlib import resources
from typing import NamedTuple
from zoneinfo import ZoneInfo

from fightcard.core import limits
from fightcard.core.faults import Problem, did_you_mean
from fightcard.core.text import listing, plural, shorten, shown

_EXAMPLE = "write year-month-day and a time, such as 2027-01-10T18:00:00Z"
_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d)(?:T| +)(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) *(Z|UTC|[+-]\d\d(?::?\d\d)?)?", re.ASCII
)
_DURATION = re.compile(r"(\d{1,6}) *([a-z]+)", re.ASCII)
_MINUTES = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}
_UNITS = {
    spelling: word[0] for word in ("min", "minute", "hour", "day", "week") for spelling in (word[0], word, f"{word}s")
}
_LONGEST = timedelta(days=3660)
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
# This is the deadline of whatever has none. It compares as later than any real time, and is never shown.
NEVER = datetime(9000, 1, 1, tzinfo=UTC)


def is_never(moment: datetime) -> bool:
    """Tell whether a time is NEVER, give or take a grace."""
    return moment.year >= NEVER.year - 100


def is_held_open(moment: datetime) -> bool:
    """Tell whether a time is in the last year that a file can give. The demo's deadlines are, so they never pass."""
    return moment.year == limits.LAST_YEAR


def iso_or_none(moment: datetime) -> str | None:
    return None if is_never(moment) else iso(moment)


@cache
def _zone_names() -> dict[str, str]:
    names = resources.files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return {name.lower(): name for name in names}


def parse_zone(text: str) -> str:
    """Return the time zone's name as the database spells it."""
    names = _zone_names()
    if name := names.get(text.strip().lower().replace(" ", "_")):
        return name
    remedy = 'use the name of a place, such as "Europe/London" or "America/New_York", or "UTC"'
    city = "/" + text.strip().lower().replace(" ", "_")
    # The name that looks most like an offset, such as UTC+1, is another time.
    if not re.search(r"\d", text):
        remedy = did_you_mean(
            next((names[name] for name in names if name.endswith(city)), text), names.values(), remedy
        )
    raise Problem(f"`{shorten(text, 60)}` is not a time zone", remedy)


@cache
def zone(name: str) -> tzinfo:
    """Load a zone from the tzdata package and never from the system, so that every machine agrees."""
    if name == "UTC":
        return UTC
    with resources.files("tzdata.zoneinfo").joinpath(name).open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


def parse_time(value: object, zone_name: str = "UTC") -> datetime:
    """Return the instant that `value` means. One written without an offset is in the zone `zone_name`."""
    moment = _from_text(value) if isinstance(value, str) else value
    if not isinstance(moment, datetime):
        cause = "is a date with no time of day" if isinstance(moment, date) else "is not a date and time"
        raise Problem(f"{shown(value)} {cause}", _EXAMPLE)
    if not limits.FIRST_YEAR <= moment.year <= limits.LAST_YEAR:
        raise Problem(f"the year {moment.year} is out of range", f"use {limits.FIRST_YEAR} to {limits.LAST_YEAR}")
    if moment.tzinfo is None:
        moment = _localise(moment, zone_name)
    return moment.astimezone(UTC).replace(microsecond=0)


def _from_text(text: str) -> date:
    text = text.strip().upper()
    if re.match(r"\d\d?[/.-]\d\d?[/.-]\d{2,4}", text):
        raise Problem(f"`{shorten(text, 60)}` could be day/month or month/day", _EXAMPLE)
    try:
        if found := _TIME.fullmatch(text):
            day, hour, rest, offset = found.groups("")
            return datetime.fromisoformat(f"{day}T{hour:0>2}{rest}{offset.replace('UTC', 'Z')}")
        return date.fromisoformat(text)
    except ValueError:
        raise Problem(f"`{shorten(text, 60)}` is not a date and time", _EXAMPLE) from None


def _localise(naive: datetime, zone_name: str) -> datetime:
    earlier, later = (naive.replace(tzinfo=zone(zone_name), fold=fold) for fold in (0, 1))
    if earlier.utcoffset() == later.utcoffset():
        return earlier
    skipped = earlier.timestamp() > later.timestamp()
    raise Problem(
        f"{naive:%Y-%m-%d %H:%M} {'never happens' if skipped else 'happens twice'} in {zone_name}, "
        f"because the clocks {'skip' if skipped else 'repeat'} it",
        f"choose another time, or add the offset: {earlier.isoformat()} or {later.isoformat()}",
    )


def iso(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def display(moment: datetime, zone_name: str = "UTC") -> str:
    """Write a time as "Sun 10 Jan 2027, 18:00 GMT", whatever the machine's locale."""
    if is_held_open(moment):
        return "a date to be set"
    local = moment.astimezone(zone(zone_name))
    clock = f"{local.hour:02}:{local.minute:02}" + (f":{local.second:02}" if local.second else "")
    day = f"{_WEEKDAYS[local.weekday()]} {local.day} {_MONTHS[local.month - 1]} {local.year}"
    return f"{day}, {clock} {local.tzname()}"


def spell_span(span: timedelta) -> str:
    """Write a length of time exactly, as in "3 weeks", "10 days" or "1 hour and 30 minutes"."""
    minutes, parts = span // timedelta(minutes=1), []
    for unit in ("week",) if minutes % _MINUTES["w"] == 0 else ("day", "hour", "minute"):
        count, minutes = divmod(minutes, _MINUTES[unit[0]])
        parts += [plural(count, unit)] * bool(count)
    return listing(parts)


class Duration(NamedTuple):
    amount: int
    unit: str

    @classmethod
    def parse(cls, value: object) -> Duration:
        found = _DURATION.fullmatch(value.strip().lower()) if isinstance(value, str) else None
        if not found or found[2] not in _UNITS:
            raise Problem(
                f"{shown(value)} is not a length of time",
                'write a whole number and m, h, d or w, in quotes: "90m", "12h", "7d" or "2w"',
            )
        duration = cls(int(found[1]), _UNITS[found[2]])
        if duration.span > _LONGEST:
            raise Problem(f"{duration} is more than ten years", "write a shorter length of time")
        return duration

    @property
    def span(self) -> timedelta:
        return timedelta(minutes=self.amount * _MINUTES[self.unit])

    def after(self, moment: datetime, zone_name: str, times: int = 1) -> datetime:
        """Add this duration to a moment.

        Days and weeks keep the wall-clock time, and a time that the clocks skip or repeat takes the old offset.
        """
        if self.span * times > datetime(limits.LAST_YEAR, 12, 31, tzinfo=UTC) - moment:
            raise Problem(f"this runs past the year {limits.LAST_YEAR}", "write a shorter length of time")
        if self.unit in "mh" or not times:
            return moment + self.span * times
        return (moment.astimezone(zone(zone_name)) + self.span * times).astimezone(UTC)

    def __str__(self) -> str:
        return f"{self.amount}{self.unit}"
