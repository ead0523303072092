"""The header of a page or a piece of news: `Key: value` lines, or the front matter that Markdown editors write."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from markdown import Markdown

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.text import shown
from fightcard.core.times import parse_time, parse_zone, zone
from fightcard.league import toml_text
from fightcard.league.toml_text import Unreadable
from fightcard.reports.post_links import check_brackets
from fightcard.site.engine import readers
from fightcard.site.theme import published_files

# Editors hold a post back by these. Each row has the key, the value that does it, and the status that it stands for.
_FLAGS = {
    "hidden": (True, "hidden"),
    "unlisted": (True, "hidden"),
    "draft": (True, "draft"),
    "isdraft": (True, "draft"),
    "publish": (False, "draft"),
    "published": (False, "draft"),
}
_DATES = ("date", "modified", "publishdate")
_SINGLE = ("title", "summary", "status", "template", "slug", "save_as", *_DATES, *_FLAGS)
_LISTED = ("tags", "category", "author", "authors")
_KEYS = (*_SINGLE, *_LISTED, "lang", "translation", "timezone", "description", "keywords", "links")
_LINE = re.compile(r" {0,3}([^\W\d][\w-]*):(?!//)(.*)")
_FENCED = re.compile(r"(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_WHEN = re.compile(
    r"(?:(?P<weekday>(?:mon|tue|wed|thu|fri|sat|sun))[a-z]* )?(?P<day>.+?)"
    r"(?:(?:t| | at )(?P<hour>\d\d?)(?=:| ?[ap]m)(?P<rest>:[\d:.]+)? ?(?P<half>[ap]m)?(?P<offset>.*))?"
)
_DAYS = ("%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def parse_date(written: str, zone_name: str) -> datetime:
    """Read a date like any other time, except that the hour may be left out and the month named. Raises Problem."""
    text = " ".join(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|[,_]|\bof\b|(?<=\bsep)t\b", " ", written[:100].lower()).split())
    found = _WHEN.fullmatch(text)
    day = _day(found["day"]) if found else None
    if not (found and day):
        cause = "could be day/month or month/day" if re.match(r"\d\d?[/.-]\d\d?[/.-]", text) else "is not a whole date"
        raise Problem(f"{shown(written)} {cause}", "write year-month-day, as 2027-01-10 or 2027-01-10 18:00")
    if found["weekday"] not in (None, f"{day:%a}".lower()):
        raise Problem(f"{shown(written)} is not that day of the week", "mend the date, or leave the weekday out")
    if not found["hour"]:
        return datetime.combine(parse_time(f"{day} 12:00").date(), time(), zone(zone_name))
    hour = int(found["hour"])
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] == "pm")
    if not re.fullmatch(r"z?|utc|[+-]\d\d(:?\d\d)?", offset := found["offset"].strip().replace("gmt", "utc")):
        message = f"{shown(written)} ends in {shown(offset.upper())}, which could be more than one offset"
        raise Problem(message, "leave it out for the league's time zone, or write the offset as +02:00 or -05:00")
    return parse_time(f"{day} {hour}{found['rest'] or ':00'}{offset}", zone_name).astimezone(zone(zone_name))


def _day(text: str) -> date | None:
    """Return the day that the text means, if it can mean only one."""
    days = set()
    for form in (*_DAYS, *(["%Y%m%d"] if len(text) == len("yyyymmdd") else [])):
        with suppress(ValueError):
            days.add(datetime.strptime(re.sub("[/.]", "-", text), form).date())  # noqa: DTZ007
    return days.pop() if len(days) == 1 else None


class _StrictDates:
    """A reader whose dates are read by `parse_date`, since Pelican's own guesses."""

    settings: dict[str, Any]

    def process_metadata(self, name: str, value: Any, zone_name: str = "") -> Any:
        if name in _DATES:
            return parse_date(value, zone_name or self.settings["TIMEZONE"])
        return readers.BaseReader.process_metadata(self, name, value)


class MarkdownReader(_StrictDates, readers.MarkdownReader):  # type: ignore[misc]
    def read(self, source_path: str) -> tuple[str, dict[str, Any]]:
        text = toml_text.decode(Path(source_path).read_bytes())
        check_brackets(text)
        blank = re.match(r"(?:[ \t]*\n)*", text)
        text, skipped = (text[blank.end() :], blank[0].count("\n")) if blank else (text, 0)
        try:
            fenced = _FENCED.match(text)
            entries, body = (_front_matter(*fenced.groups()), text[fenced.end() :]) if fenced else self._lines(text)
            metadata = self._metadata(entries)
        except Unreadable as error:
            raise Unreadable(error.line + skipped, error.message, error.remedy) from None
        options = self.settings["MARKDOWN"]
        extensions = [name for name in options["extensions"] if not name.endswith(".meta")]
        markdown = Markdown(**options | {"extensions": extensions})
        if "summary" in metadata:
            metadata["summary"] = markdown.convert(metadata["summary"])
        return markdown.reset().convert(body), metadata

    def _lines(self, text: str) -> tuple[list[tuple[int, str, Any]], str]:
        entries: list[tuple[int, str, Any]] = []
        lines = text.split("\n")
        for number, line in enumerate([*lines, ""], 1):
            if found := _LINE.fullmatch(line):
                if found[1].lower() not in _KEYS and not self._is_in_theme(found[1]):
                    message = f"`{found[1]}` is no key of a header, so this line would not be shown"
                    remedy = "if the text starts here, put a blank line above it; otherwise mend or remove the line"
                    raise Unreadable(number, message, remedy)
                entries.append((number, found[1], found[2].strip()))
            elif entries and line.startswith("    ") and line.strip() and entries[-1][1].lower() != "date":
                entries[-1] = (*entries[-1][:2], f"{entries[-1][2]} {line.strip()}")
            else:
                break
        return entries, "\n".join(lines[number - 1 + bool(re.fullmatch(r"-{3,}\s*", line)) :])

    def _is_in_theme(self, key: str) -> bool:
        """Tell whether a template of the host's shows this key, which is what a host's own key is for."""
        templates = published_files(Path(self.settings["PATH"]).parent / "theme" / "templates").values()
        asks = re.compile(rf"""metadata(?:\.|\.get\(["']|\[["']){key.lower()}\b|in post\.metadata""".encode())
        return any(asks.search(file.read_bytes()) for file in templates)

    def _metadata(self, entries: list[tuple[int, str, Any]]) -> dict[str, Any]:
        metadata: dict[str, Any] = {}
        given = {key.lower(): value for _, key, value in entries}
        for line, written, value in entries:
            try:
                if (key := written.lower()) in metadata:
                    raise Problem(f"`{written}` is given twice", "keep one; above the text, put a blank line")
                if key in _LISTED and not isinstance(value, str):
                    value = ", ".join(item for item in value if isinstance(item, str))
                if key in _SINGLE and not isinstance(value, str):
                    raise Problem(f"`{written}` is {shown(value)}, and must be text", 'put it in "quotes"')
                if key in _FLAGS and not re.fullmatch("true|yes|on|false|no|off", value.lower()):
                    raise Problem(f"`{written}` is neither true nor false", "write true or false, or remove the line")
                own_zone = parse_zone(str(given["timezone"])) if "timezone" in given else ""
                metadata[key] = self.process_metadata(key, value, own_zone) if value != "" else None
            except Problem as problem:
                raise Unreadable(line, problem.message, problem.remedy) from None
        for key, (holds, status) in _FLAGS.items():
            is_held = key in given and (given[key].lower() in ("true", "yes", "on")) == holds
            if is_held and metadata.get("status") not in ("skip", "draft"):
                metadata["status"] = status
        metadata["date"] = max(filter(None, map(metadata.get, ("date", "publishdate"))), default=None)
        return {key: value for key, value in metadata.items() if value is not None}


def _front_matter(fence: str, text: str) -> list[tuple[int, str, Any]]:
    """Return each key of the front matter with its line.

    Every YAML value is left as text, so that `No` is a title and a date is ours to read.
    """
    import yaml

    if len(text) > limits.PLAYER_FILE_BYTES:
        message = f"this front matter is larger than {limits.PLAYER_FILE_BYTES // 1024} kB, the most allowed"
        raise Unreadable(1, message, f"end it with a line `{fence}` above the text")
    if fence == "+++":
        table = toml_text.parse(f"\n{text}")
        return [(1, key, value if isinstance(value, list | dict) else str(value)) for key, value in table.items()]
    remedy = 'write each line as `key: value`, with "quotes" round a value that holds : or #, or starts with a mark'
    try:
        loader = yaml.BaseLoader(text)
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            raise Unreadable(1, "this front matter has no keys", remedy)
        entries = []
        for key, node in root.value:
            line, value = key.start_mark.line + 2, loader.construct_object(node, deep=True)
            if re.match(r" +#(\S| \d)", text[node.end_mark.index :]) and not getattr(node, "style", None):
                raise Unreadable(line, "YAML drops what follows this # as a comment", remedy)
            if isinstance(value, str):
                value = "" if value in ("~", "null") and not node.style else " ".join(value.split())
            entries.append((line, str(key.value), value))
    except yaml.YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        raise Unreadable(mark.line + 2 if mark else 1, f"this front matter is not YAML: {cause}", remedy) from None
    except RecursionError:
        raise Unreadable(1, "this front matter is nested too deep", "remove the extra brackets") from None
    return entries


READERS = {
    extension: reader
    for reader in (
        MarkdownReader,
        type("RstReader", (_StrictDates, readers.RstReader), {}),
        type("HTMLReader", (_StrictDates, readers.HTMLReader), {}),
    )
    for extension in reader.file_extensions  # type: ignore[attr-defined]
}
