"""Turns a narrator's phrases into lines of spans."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from zlib import crc32

from fightcard.core.outcome import Outcome
from fightcard.core.spans import Line, Span, SpanKind, joined, line, plain
from fightcard.core.text import ordinal

# These are ways to say one thing. Each is text with {slots}.
Phrases = tuple[str, ...]
Slots = Mapping[str, Span]


@cache
def _parts(phrase: str) -> tuple[Span | str, ...]:
    """Split a phrase into its own text, as spans, and the names of its slots, as strings."""
    pieces = enumerate(re.split(r"\{(\w+)\}", phrase))
    return tuple(piece if index % 2 else plain(piece) for index, piece in pieces if piece)


def fill(phrase: str, slots: Slots) -> Line:
    """Fill a phrase's slots. Only our own phrases are parsed: a player's text arrives in a slot, and stays whole."""
    return tuple([slots[part] if isinstance(part, str) else part for part in _parts(phrase)])


@lru_cache(maxsize=4096)
def figure(value: int | float) -> Span:
    return Span(SpanKind.NUMBER, f"{value:,}".removesuffix(".0"))


@lru_cache(maxsize=16)
def fighters(names: tuple[str, ...]) -> tuple[Span, ...]:
    return tuple(Span(SpanKind.FIGHTER, name, str(side)) for side, name in enumerate(names))


def finishing_order(names: tuple[str, ...], outcome: Outcome) -> tuple[Line, Line]:
    """Return the headline and the summary of a match of several sides."""
    named, order = fighters(names), outcome.finishing_order
    first = [named[side] for side in order if outcome.sides[side].place == 1]
    headline = line(*joined(first, ", ", " and "), " share first place" if first[1:] else " wins")
    summary: list[Span | str] = []
    for side in order:
        place, _, score = outcome.sides[side]
        summary += f"{ordinal(place)} ", named[side], *((" (", figure(score), ")") if outcome.has_score else ()), ", "
    return headline, line(*summary[:-1], ".")


class Voice:
    """A narrator that takes each set of phrases in turn, from a start that differs between fights but never between
    runs.
    """

    def __init__(self, fingerprint: str) -> None:
        self._start = crc32(fingerprint.encode())
        self._next: dict[str, int] = {}

    def pick(self, phrases: Phrases) -> str:
        key = phrases[0]
        turn = self._next.get(key) or self._start // len(key)
        self._next[key] = turn + 1
        return phrases[turn % len(phrases)]

    def say(self, phrases: Phrases, slots: Slots) -> Line:
        """Return a sentence, followed by the space before the next."""
        return fill(self.pick(phrases) + " ", slots)


def trimmed(told: Line) -> Line:
    """Return the line without the space that its last sentence left."""
    last = told[-1].text.rstrip()
    return (*told[:-1], plain(last)) if last else told[:-1]
