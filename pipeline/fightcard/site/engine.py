"""Pelican, kept from changing the process that runs it, and with its warnings turned into faults."""

from __future__ import annotations

import locale
import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fightcard.core.faults import Fault, Problem
from fightcard.core.text import printable, shorten
from fightcard.league.toml_text import Unreadable

_logger_class, _root_class = logging.getLoggerClass(), type(logging.root)
# The import replaces both classes, which are put back below.
import pelican  # type: ignore[import-untyped]  # noqa: E402
from pelican import contents, generators, readers  # noqa: E402

logging.setLoggerClass(_logger_class)
logging.root.__class__ = _root_class

__all__ = ["Complaints", "contained", "generators", "pelican", "readers"]

# Each row has how one of Pelican's messages starts, what we say instead given its arguments, and the remedy.
_WORDING = (
    (
        "Skipping %s: could not find",
        "this has no `{1}`",
        "start the file with `Title: …`, and news with `Date: 2027-01-10` too",
    ),
    ("Skipping %s: file", "`{1}` is outside the site", "remove `Save_as`, or mend `Slug`"),
    (
        "Empty alt attribute",
        "the image `{0}` has no description",
        "describe it for those who cannot see it: ![like this](…)",
    ),
    ("Unknown status", "`{0}` is not a status", "write published, hidden, draft or skip"),
)


class Complaints(logging.Handler):
    """Pelican's warnings as faults.

    Pelican's warnings seldom say which file they are about, so whoever hands it one sets `source`.
    """

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.faults: list[Fault] = []
        self.source = "content"

    def add(self, message: str, remedy: str, line: int = 0) -> None:
        self.faults.append(Fault(self.source, printable(shorten(message, 300)), remedy, line))

    def emit(self, record: logging.LogRecord) -> None:
        error = sys.exception()
        if str(record.msg).startswith("There are %s"):
            return None  # two files share an address: the writer says so, and names them
        for start, message, remedy in _WORDING:
            if str(record.msg).startswith(start):
                return self.add(message.format(*record.args or ()), remedy)
        if isinstance(error, Problem | Unreadable):
            return self.add(error.message, error.remedy, getattr(error, "line", 0))
        if isinstance(error, UnicodeError):
            return self.add("this is not UTF-8 text", "save it again as UTF-8")
        cause = f"this cannot be read: {error}" if error else record.getMessage()
        return self.add(cause, "mend the file; it starts with lines such as `Title: …` and `Date: 2027-01-10`")


@contextmanager
def contained() -> Iterator[Complaints]:
    """Undo Pelican's changes to the process after the block. `serve` and the tests build many times in one process."""
    complaints, logger = Complaints(), logging.getLogger("pelican")
    # Its filter drops a message that the process has ever logged before.
    filters = {
        each: each.filters
        for name, each in logging.root.manager.loggerDict.items()
        if name.partition(".")[0] == "pelican" and isinstance(each, logging.Logger)
    }
    path, language = list(sys.path), locale.setlocale(locale.LC_ALL)
    state = logger.level, logger.propagate, pelican.console.quiet
    for each in filters:
        each.filters = []
    logger.addHandler(complaints)
    logger.setLevel(logging.WARNING)
    logger.propagate, pelican.console.quiet = False, True
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="pelican|dateutil|docutils|markdown")
            yield complaints
    finally:
        level, logger.propagate, pelican.console.quiet = state
        logger.setLevel(level)
        logger.removeHandler(complaints)
        for each, kept in filters.items():
            each.filters = kept
        sys.path[:] = path
        locale.setlocale(locale.LC_ALL, language)
        for method in ("get_content", "get_summary"):  # these remember every page of every build
            vars(contents.Content)[method].cache.clear()


def settings(content: Path, theme: Path, output: Path, timezone: str) -> dict[str, Any]:
    addresses = {"ARTICLE": "news", "PAGE": "pages", "DRAFT": "drafts/news", "DRAFT_PAGE": "drafts/pages"}
    override: dict[str, Any] = {
        f"{kind}{language}_{use}": f"{folder}/{{slug}}{suffix}/index.html"
        for kind, folder in addresses.items()
        for language, suffix in (("", ""), ("_LANG", "-{lang}"))
        for use in ("URL", "SAVE_AS")
    }
    override |= {
        "PATH": str(content),
        "THEME": str(theme),
        "OUTPUT_PATH": str(output),
        "ARTICLE_PATHS": ["news"],
        "PLUGINS": [],
        "LOCALE": ["C"],
        "TIMEZONE": timezone,
        # Pelican writes nothing here, but warns of its feeds without this.
        "SITEURL": ".",
        # This matches nothing, since post_links.py reads the links.
        "INTRASITE_LINK_REGEX": "(?!)(?P<what>)",
        # A file's name outlasts its title, and so makes the steadier address.
        "SLUGIFY_SOURCE": "basename",
    }
    made: dict[str, Any] = pelican.read_settings(override=override)
    return made
