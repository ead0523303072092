"""All printing. Whatever passes through here is text, never an escape code."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Sequence
from typing import TextIO

from fightcard.core.faults import Fault
from fightcard.core.text import plural, printable

_MOST_FAULTS_SHOWN = 200


def _shown(line: str) -> str:
    """Make a line safe to print, but keep paired isolates.

    Recaps put them around right-to-left names, and they reorder nothing outside.
    """
    parts = re.split("\u2068([^\u2066-\u2069]*)\u2069", line)
    return "".join(
        f"\u2068{printable(part)}\u2069" if index % 2 else printable(part) for index, part in enumerate(parts)
    )


def _write(stream: TextIO, text: str) -> None:
    stream.write("".join(f"{_shown(line)}\n" for line in text.split("\n")))
    stream.flush()


def say(text: str = "") -> None:
    _write(sys.stdout, text)


def warn(text: str) -> None:
    _write(sys.stderr, text)


def warn_all(warnings: Sequence[str]) -> None:
    for warning in dict.fromkeys(warnings):
        warn(f"Warning: {warning}")


def say_json(data: object) -> None:
    say(json.dumps(data, indent=2))


def describe(fault: Fault) -> str:
    return "\n".join(map(printable, fault.lines()))


def report(faults: Sequence[Fault]) -> None:
    for fault in faults[:_MOST_FAULTS_SHOWN]:
        warn(describe(fault) + "\n")
    hidden = len(faults) - _MOST_FAULTS_SHOWN
    warn(plural(len(faults), "fault") + (f", of which {hidden:,} are not shown." if hidden > 0 else "."))
