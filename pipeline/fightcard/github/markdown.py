"""Players' text in GitHub's Markdown, where a backslash stops neither a mention nor a link to an issue."""

from __future__ import annotations

import re
from collections.abc import Iterable

from fightcard.core.faults import Fault
from fightcard.core.text import printable, shorten

# GitHub refuses a comment of over 65,536 characters.
_LONGEST_LINE = 500


def text(words: str) -> str:
    """For a file such as the README, in which mentions do nothing."""
    return re.sub(r"[\\`*_\[\]<>&#|~!$]", r"\\\g<0>", printable(words))


def block(lines: Iterable[str]) -> str:
    """A fenced block, in which nothing is markup. The fence is longer than any that the lines hold."""
    body = "\n".join(shorten(printable(line), _LONGEST_LINE) for line in lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"{fence}text\n{body}\n{fence}"


def fault_block(faults: Iterable[Fault]) -> str:
    return block([line for fault in faults for line in ("", *fault.lines())][1:])
