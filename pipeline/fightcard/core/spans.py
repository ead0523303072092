"""Narration is lines of typed spans. A span holds raw text: only a renderer escapes it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class SpanKind(StrEnum):
    TEXT = "text"
    STRONG = "strong"
    FIGHTER = "fighter"
    MOVE = "move"
    COMBO = "combo"
    LAW = "law"
    NUMBER = "number"
    # What some dice of the same moment add up to. Its `ref` has their places among that moment's dice, from 1.
    ROLL = "roll"
    LINK = "link"
    # This is a player's name on the forum, where they are meant to be called.
    MENTION = "mention"
    # This has no text. Its `ref` is the Discord id of a player who asked to be called there.
    PING = "ping"


class Span(NamedTuple):
    """A piece of raw text and its kind.

    `ref` says which one is meant: a fighter's or a combo's side, a law's number, a link's address.
    """

    kind: SpanKind
    text: str
    ref: str = ""


Line = tuple[Span, ...]


def plain(text: str) -> Span:
    return Span(SpanKind.TEXT, text)


def line(*parts: Span | str) -> Line:
    return tuple([plain(part) if isinstance(part, str) else part for part in parts if part])


def raw_text(spans: Line) -> str:
    return "".join(span.text for span in spans)


def joined(spans: Iterable[Span], between: str, before_last: str = "") -> Line:
    """Put `between` between the spans, or `before_last` before the last one, as in "Ann, Bob and Cy"."""
    *others, last = spans
    parts = [part for span in others for part in (span, between)]
    return line(*parts[:-1], before_last or between, last) if others else (last,)
