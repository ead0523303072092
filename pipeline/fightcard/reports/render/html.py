"""Spans as HTML. A span's class is its kind, with `side-0` or `side-1` for a side's."""

from __future__ import annotations

from functools import lru_cache

from markupsafe import Markup, escape

from fightcard.core.spans import Line, Span, SpanKind
from fightcard.core.text import printable
from fightcard.reports.render.text import web_address


def render_html(line: Line) -> Markup:
    return Markup("".join(map(_span, line)))


# Commentary is made of the same few thousand spans, over and over.
@lru_cache(maxsize=4096)
def _span(span: Span) -> str:
    kind, text = span.kind, str(escape(printable(span.text)))
    if kind is SpanKind.TEXT:
        return text
    if kind is SpanKind.STRONG:
        return f"<strong>{text}</strong>"
    if kind is SpanKind.LINK:
        address = web_address(span.ref)
        return f'<a href="{escape(address)}">{text}</a>' if address else text
    if kind in (SpanKind.FIGHTER, SpanKind.COMBO):
        # <bdi> keeps a right-to-left name from reordering the sentence round it.
        side = f" side-{span.ref}" if span.ref in ("0", "1") else ""
        return f'<bdi class="{kind}{side}">{text}</bdi>'
    if kind is SpanKind.ROLL:
        return f'<span class="{kind}" data-of="{escape(span.ref)}">{text}</span>'
    return f'<span class="{kind}">{text}</span>'
