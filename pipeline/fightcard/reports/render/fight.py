"""A whole fight as a post."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from fightcard.core.spans import Line, Span, SpanKind, line, plain, raw_text
from fightcard.games.transcript import Gauge, Readings, Round, Transcript
from fightcard.games.wording import fighters
from fightcard.reports.render.text import Style


def fight_recap(
    transcript: Transcript, style: Style, *, spoiler: bool = False, notes: Sequence[Line] = (), sums: bool = True
) -> str:
    """`notes` go under the title and outside any spoiler. Without `sums`, the dice and arithmetic are left out."""
    first, second = fighters(transcript.names)
    top = [style.heading(line(first, " vs ", second)), *map(style.line, notes)]
    parts = [_round(transcript, part, style, sums) for part in transcript.rounds]
    headline = Span(SpanKind.STRONG, raw_text(transcript.headline))
    body = "\n\n".join([*parts, style.line(line(headline, ". " if transcript.summary else ".", *transcript.summary))])
    return "\n\n".join([*top, style.spoiler(body) if spoiler else body])


def gauges_line(transcript: Transcript, readings: Readings) -> Line:
    """ "Anvil: HP 73 · Briar: HP 78"."""
    first, second = fighters(transcript.names)
    left, right = _in_words(transcript.gauges, readings[0], " · "), _in_words(transcript.gauges, readings[1], "")
    return first, left, second, right


@lru_cache(maxsize=4096)
def _in_words(gauges: tuple[Gauge, ...], values: tuple[int | float, ...], ending: str) -> Span:
    each = (f"{gauge.label} {value}" for gauge, value in zip(gauges, values, strict=True))
    return plain(f": {', '.join(each)}{ending}")


@lru_cache(maxsize=256)
def _heading(style: Style, title: str) -> str:
    return style.heading(line(title), 2)


def _round(transcript: Transcript, part: Round, style: Style, sums: bool) -> str:
    written = style.line
    items = [[written(beat.line), *map(written, beat.arithmetic if sums else ())] for beat in part.beats]
    blocks = [_heading(style, part.title), style.bullets(items)]
    if part.number and not part.is_dull:
        blocks.append(written(gauges_line(transcript, part.beats[-1].gauges)))
    return "\n\n".join(blocks)
