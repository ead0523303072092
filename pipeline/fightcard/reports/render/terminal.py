"""Spans for a terminal, as Rich text. Nothing is parsed as markup."""

from __future__ import annotations

from rich.text import Text

from fightcard.core.spans import Line, Span, SpanKind
from fightcard.core.text import printable
from fightcard.reports.render.text import PLAIN

_SIDES = {"0": "bold cyan", "1": "bold magenta"}
_STYLES = {
    SpanKind.STRONG: "bold",
    SpanKind.MOVE: "italic",
    SpanKind.COMBO: "bold yellow",
    SpanKind.LAW: "bold",
    SpanKind.NUMBER: "bold",
    SpanKind.ROLL: "bold",
}


def render_terminal(line: Line) -> Text:
    return Text.assemble(*map(_span, line))


def _span(span: Span) -> tuple[str, str]:
    if span.kind is SpanKind.FIGHTER:
        return printable(span.text), _SIDES.get(span.ref, "bold")
    return PLAIN.line((span,)), _STYLES.get(span.kind, "")
