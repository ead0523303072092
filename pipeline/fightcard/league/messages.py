"""Private messages, as the site's forms copy them: a line that names a file, and then its text.

    # content/tournaments/roost/ballots/day1-bout2/anvil.toml
    for = "dusk"

A forum quotes, wraps and signs them, and a host pastes many into one file.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, Problem
from fightcard.league.document import read_text
from fightcard.league.paths import PLAYERS_KINDS, TOURNAMENTS, Place, place_of

# Markdown takes the # for a heading, and drops it.
_ADDRESS = re.compile(
    rf"(?:#[ \t]{{0,9}}|^[ \t>*]{{0,40}})({TOURNAMENTS}/[^\n#]{{1,300}}?\.toml)\b\**", re.IGNORECASE | re.MULTILINE
)
_QUOTING = re.compile(r"^[ \t]{0,40}(?:>[ \t]?){1,20}", re.MULTILINE)
_TAG = r"(?:\[/?(?:quote|code|spoiler)(?:[= ][^\]\n]{0,200})?\]|```(?:toml)?|</?(?:p|pre|code|blockquote)>|<br ?/?>)"
# A tag counts at the start of a line, or at its end, where no name can be.
_FRAME = re.compile(rf'^[ \t]{{0,40}}{_TAG}{{1,9}}|{_TAG}(?:[^"“”\n]{{0,200}})$', re.IGNORECASE | re.MULTILINE)
# A key behind some stray mark counts too, so that it is a fault and is not dropped as chat.
_TOML_LINE = re.compile(r"""\s*(?:[\w"'.-]+\s*=|[{\]]|\[\[?[\w. ]+\]\]?\s*(?:#|$))|.*?\w\s{1,9}=\s""")
_FROM_HTML = re.compile(r"=[ \t]{0,9}&quot;|^&gt;", re.MULTILINE)
# An issue with this title does nothing but start a run of the league.
WAKE_UP = "Wake the league"


class Message(NamedTuple):
    # These say what the message was read from, and on which line there it starts.
    source: str
    line: int
    # The place is None if the message does not name its file.
    place: Place | None
    # The text is all that follows the address, chat included.
    text: str

    @property
    def file(self) -> bytes:
        """Return the message from its first line of TOML to its last.

        Chat between the two stays, and causes a fault.
        """
        return "".join(f"{line}\n" for line in self._toml()).lstrip().encode()

    def _toml(self) -> list[str]:
        """Return the message's TOML, with an empty line for each line that comes before it."""
        lines = _FRAME.sub("", _QUOTING.sub("", self.text)).split("\n")
        own = [number for number, line in enumerate(lines) if _TOML_LINE.match(line)]
        return [""] * own[0] + [line.rstrip() for line in lines[own[0] : own[-1] + 1]] if own else []

    def fault(self, message: str, remedy: str) -> Fault:
        return Fault(self.source, message, remedy, self.line if self.place else 0)

    def moved(self, fault: Fault, in_file: bool = True) -> Fault:
        """Move a fault in the message's `file`, or else in its `text`, to its line in the source."""
        if not fault.line:
            return replace(fault, path=self.source, line=self.line if self.place else 0)
        skipped = next((number for number, line in enumerate(self._toml()) if line), 0) if in_file else 0
        return replace(fault, path=self.source, line=self.line + skipped + fault.line - 1)

    @contextmanager
    def as_text(self) -> Iterator[None]:
        """Move faults raised in the block, which reads the whole `text` as one file, to their lines in the source."""
        try:
            yield
        except Faults as error:
            raise Faults(self.moved(fault, in_file=False) for fault in error.faults) from None


def with_address(path: str, text: str) -> str:
    return f"# {path}\n{text}"


def split_messages(source: str, data: bytes) -> list[Message]:
    """Split pasted text into messages, or raise Faults. Text that names no file is one message."""
    text = read_text(source, data, limits.HOST_FILE_BYTES)
    if _FROM_HTML.search(text):
        text = html.unescape(text)
    text = text.replace("\u00a0", " ")  # a forum keeps indents as no-break spaces
    addresses = [found for found in _ADDRESS.finditer(text) if not _is_in_a_string(text, found.start())]
    if not addresses:
        return [Message(source, 1, None, text)]
    if len(addresses) > limits.MESSAGES:
        message = f"this holds {len(addresses):,} messages, and the most allowed at once is {limits.MESSAGES}"
        raise Faults.one(source, message, "file them in several goes")

    starts = [0, *(found.start() for found in addresses), len(text)]
    if long := [start for start, end in pairwise(starts) if end - start > limits.PLAYER_FILE_BYTES]:
        message = f"this message is larger than {limits.PLAYER_FILE_BYTES // 1024} kB, the most allowed"
        raise Faults([Fault(source, message, "cut what it does not need", text.count("\n", 0, long[0]) + 1)])

    first = Message(source, 1, None, text[: addresses[0].start()])
    # What comes before the first address is chat, unless it is a hand-in whose address was lost.
    messages = [first] if first.file or "BEGIN AGE" in first.text else []
    faults = []
    for found, end in zip(addresses, starts[2:], strict=True):
        line = text.count("\n", 0, found.start(1)) + 1
        try:
            messages.append(Message(source, line, _players_place(found[1]), text[found.end() : end]))
        except Problem as problem:
            faults.append(Fault(source, problem.message, "ask its sender to copy it from the form again", line))
    if faults:
        raise Faults(faults)
    return messages


def _is_in_a_string(text: str, at: int) -> bool:
    """Tell whether a position is inside a TOML string. A name or a bio may look like an address."""
    before = text[max(at - 2 * limits.TEXT_LENGTH, 0) : at].rpartition("\n")[2]
    return "=" in before and re.sub(r"\\.", "", before).count('"') % 2 == 1


def _players_place(path: str) -> Place:
    place = place_of(path)
    if place is None or place.kind not in PLAYERS_KINDS:
        raise Problem("this names a file that is no player's to hand in", "")
    return place
