"""Narration is lines of typed spans. A span holds raw text: only a renderer escapes it."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class SpanKind(StrEnum):
    TEXT = "text"
    STRONG = "strong"
    FIGHTER = "fighter"
    MOVE = "move"
    COMBO = "combo"
    LAW = "law"
    NUMBER = "number"
    LINK = "link"
    # A player's name on the forum, where they are meant to be called.
    MENTION = "mention"


class Span(NamedTuple):
    """`ref` says which one is meant: a fighter's or a combo's side, a law's number, a link's address."""

    kind: SpanKind
    text: str
    ref: str = ""


Line = tuple[Span, ...]


# A league's fights are told in the same few thousand pieces, and finding one is quicker than making it.
@lru_cache(maxsize=4096)
def plain(text: str) -> Span:
    return Span(SpanKind.TEXT, text)


def line(*parts: Span | str) -> Line:
    return tuple([plain(part) if isinstance(part, str) else part for part in parts if part])


def raw_text(spans: Line) -> str:
    return "".join(span.text for span in spans)
