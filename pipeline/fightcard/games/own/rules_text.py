"""Finds the paragraphs, lists and tables in a game's rules, which are plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from inspect import cleandoc
from itertools import groupby
from textwrap import dedent
from typing import NamedTuple

_COLUMNS = re.compile(r"\S {2,}\S")
_MARKERS = {"list": r"(?m)^ *[-*] ", "steps": r"(?m)^ *[0-9]{1,2}[.)] "}
_RULE = re.compile(r"[\s|:+=-]+")


class Block(NamedTuple):
    """`kind` is "paragraph" or "lines" with one cell, "list" or "steps" with a cell in each row, or "table"."""

    kind: str
    rows: list[list[str]]


def blocks(rules: str) -> Iterator[Block]:
    for paragraph in re.split(r"\n\s*\n", cleandoc(rules)):
        lines = [line for line in paragraph.splitlines() if line.strip()]
        has_table = sum("|" in line for line in lines) > 1
        for is_table, run in groupby(
            lines, key=lambda line: has_table and ("|" in line or bool(_RULE.fullmatch(line)))
        ):
            part = list(run)
            yield from [_table(part)] if is_table else _prose(part)


def _table(lines: list[str]) -> Block:
    rows = [[cell.strip() for cell in line.split("|")] for line in lines if not _RULE.fullmatch(line)]
    for edge in (0, -1):  # the bars at the two ends are optional
        if all(len(row) > 1 and not row[edge] for row in rows):
            rows = [row[1:] if edge == 0 else row[:-1] for row in rows]
    return Block("table", rows)


def _prose(lines: list[str]) -> Iterator[Block]:
    text = dedent("\n".join(lines))
    # Two spaces after a full stop are a typist's habit, and not a column.
    if sum(bool(_COLUMNS.search(re.sub(r"(?<=[.!?])  (?=\S)", " ", line))) for line in lines) > 1:
        yield Block("lines", [[text]])
        return
    kind = "steps" if re.search(r"(?m)^ *1[.)] ", text) else "list"
    before, *items = re.split(_MARKERS[kind], text)
    if before.strip():
        yield Block("paragraph", [[before.strip()]])
    if items:
        yield Block(kind, [[item.strip()] for item in items])
