"""Spans for a terminal, as Rich text. Nothing is parsed as markup."""

from __future__ import annotations

from rich.text import Text

from fightcard.core.spans import Kind, Line, Span
from fightcard.core.text import printable
from fightcard.reports.render.text import PLAIN

_SIDES = {"0": "bold cyan", "1": "bold magenta"}
_STYLES = {Kind.STRONG: "bold", Kind.MOVE: "italic", Kind.COMBO: "bold yellow", Kind.LAW: "bold", Kind.NUMBER: "bold"}


def render_terminal(line: Line) -> Text:
    return Text.assemble(*map(_span, line))


def _span(span: Span) -> tuple[str, str]:
    if span.kind is Kind.FIGHTER:
        return printable(span.text), _SIDES.get(span.ref, "bold")
    return PLAIN.line((span,)), _STYLES.get(span.kind, "")
