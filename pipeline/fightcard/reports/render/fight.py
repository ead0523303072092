"""A whole fight as a post."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from fightcard.core.spans import Line, Span, SpanKind, joined, line, plain, raw_text
from fightcard.reports.render.text import Block, Bullets, ForumPost, Heading
from fightcard.rulebook.transcript import Beat, Gauge, Readings, Transcript
from fightcard.rulebook.wording import fighters


def fight_recap(transcript: Transcript, notes: Sequence[Line] = (), sums: bool = True) -> ForumPost:
    """Compose a post that tells a whole fight. Without `sums`, the dice and the arithmetic are left out."""
    body: list[Block] = []
    for part in transcript.rounds:
        body.append(Heading((plain(part.title),)))
        body.append(Bullets([(beat.line, *beat.arithmetic) if sums else (beat.line,) for beat in part.beats]))
        if part.number and not part.is_dull:
            body.append(gauges_line(transcript, part.beats[-1].gauges))
    headline = Span(SpanKind.STRONG, raw_text(transcript.headline))
    body.append(line(headline, ". " if transcript.summary else ".", *transcript.summary))
    return ForumPost(joined(fighters(transcript.names), " vs "), notes, body)


def moments(transcript: Transcript, after_beat: int) -> Iterator[tuple[str, Beat, Line]]:
    """Yield each later beat, with its round's title if it opens one, and the gauges if it changed them."""
    gauges = transcript.start
    for part in transcript.rounds:
        for beat in part.beats:
            changed, gauges = beat.gauges != gauges, beat.gauges
            if beat.number > after_beat:
                title = part.title if beat is part.beats[0] else ""
                yield title, beat, gauges_line(transcript, gauges) if changed else ()


def gauges_line(transcript: Transcript, readings: Readings) -> Line:
    """Return both fighters' gauges as a line, such as "Anvil: HP 73 · Briar: HP 78"."""
    spans: list[Span] = []
    for side, name in enumerate(fighters(transcript.names)):
        spans += name, _in_words(transcript.gauges, readings[side], " · " if side + 1 < len(readings) else "")
    return tuple(spans)


@lru_cache(maxsize=4096)
def _in_words(gauges: tuple[Gauge, ...], values: tuple[int | float, ...], ending: str) -> Span:
    each = (f"{gauge.label} {value}" for gauge, value in zip(gauges, values, strict=True))
    return plain(f": {', '.join(each)}{ending}")
