"""This module reads an issue's body: a hand-in as a form copies it, or a command from the host's page.

    # fightcard command
    action = "rule award"
    tournament = "winter"

Both stand in a code block. Neither is ever run, or given to a shell.
"""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple

from fightcard.actions.registry import ACTIONS
from fightcard.beacon.envelope import armour
from fightcard.core import limits
from fightcard.core.faults import Faults, did_you_mean
from fightcard.core.text import shorten
from fightcard.league.document import Document
from fightcard.league.drafts import Draft
from fightcard.league.messages import split_messages, with_address
from fightcard.league.paths import TOURNAMENTS, FileKind, Place, filed_path
from fightcard.league.snapshot import Snapshot
from fightcard.league.writing import sealed_bytes

_SOURCE = "the issue"
_AGAIN = "use the site's form again: it copies the text, to paste into a new issue if that arrives empty"
_COMMAND = re.compile(r"^# fightcard command[ \t\r]*$(.*?)(?:^```|\Z)", re.MULTILINE | re.DOTALL)


class Command(NamedTuple):
    action: str
    # By the names of the action's fields.
    given: dict[str, list[str]]


def is_command(body: str) -> bool:
    return _COMMAND.search(body) is not None


def is_hand_in(body: str) -> bool:
    return with_address(TOURNAMENTS, "").strip() in body.lower() and not is_command(body)


def read_hand_in(body: str) -> tuple[Place, bytes]:
    """Return the place and the text of an issue's hand-in, or raise Faults.

    An issue may hold only one, since whoever could spoil one of two would choose about the other.
    """
    first, *others = split_messages(_SOURCE, _within_limit(body))
    if others:
        raise Faults.one(_SOURCE, "this holds more than one hand-in", "send each in an issue of its own")
    is_sealed = first.place and first.place.kind is FileKind.ORDERS and "BEGIN AGE" in first.text
    if first.place and is_sealed and (envelope := Draft.read(_SOURCE, first.text.encode()).envelope):
        return first.place, sealed_bytes(armour(envelope))
    if first.place is None or not first.file:
        raise Faults.one(_SOURCE, "this holds no file", _AGAIN)
    return first.place, first.file


def places_in(body: str) -> list[Place]:
    """Return the place of the body's hand-in, or nothing if it holds none that can be read."""
    with suppress(Faults):
        return [read_hand_in(body)[0]] if is_hand_in(body) else []
    return []


def path_in(snapshot: Snapshot, place: Place) -> str:
    """Return the path of a place, spelled as the league spells that file or its tournament's folder."""
    settings = filed_path(snapshot.files, f"{TOURNAMENTS}/{place.owner}/tournament.toml")
    return filed_path(snapshot.files, place.path(settings.rpartition("/")[0]))


def read_command(body: str) -> Command:
    """Return the command in a body, or raise Faults."""
    _within_limit(body)
    if (found := _COMMAND.search(body)) is None:
        raise Faults.one(_SOURCE, "this holds no command", _AGAIN)
    document = Document.read(_SOURCE, found[1].encode(errors="replace"))
    given = {}
    for key, value in document.table.items():
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(one, str) for one in values):
            raise Faults([document.fault(f"`{key}` must be text, or a list of texts", "put it in quotes", key)])
        given[key] = values
    action = " ".join(given.pop("action", ()))
    if action not in ACTIONS:
        remedy = did_you_mean(action, ACTIONS, "use a form on the host's page")
        raise Faults([document.fault(f"`{shorten(action, 60)}` is not an action", remedy, "action")])
    return Command(action, given)


def _within_limit(body: str) -> bytes:
    data = body.encode(errors="replace")
    if len(data) > limits.ISSUE_BYTES:
        message = f"this is larger than {limits.ISSUE_BYTES // 1024} kB, the most allowed"
        raise Faults.one(_SOURCE, message, "send only what the site's form copied")
    return data
