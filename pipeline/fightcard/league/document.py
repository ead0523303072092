"""One TOML file of a league: its values, and the line that each stands on."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, TypeVar

import toml_rs

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, KeyPath, Problem, Problems
from fightcard.core.schema import FileModel, plain_key
from fightcard.core.text import shorten
from fightcard.league import toml_text

Model = TypeVar("Model", bound=FileModel)


@dataclass(frozen=True, slots=True)
class Document:
    path: str
    text: str
    table: dict[str, Any]

    @classmethod
    def read(cls, path: str, data: bytes, most_bytes: int = limits.HOST_FILE_BYTES) -> Document:
        """Raises Faults."""
        if len(data) > most_bytes:
            message = f"this file is larger than {most_bytes // 1024:,} kB, the most allowed"
            raise Faults.one(path, message, "see that it is the right file, and cut what it does not need")
        text = ""
        try:
            text = toml_text.decode(data)
            return cls(path, text, toml_text.parse(text))
        except toml_text.Unreadable as error:
            raise Faults([Fault(path, error.message, error.remedy, error.line, _quote(text, error.line))]) from None

    def model(self, model: type[Model], timezone: str = "UTC") -> Model:
        """Raises Faults."""
        try:
            return model.parse(self.table, timezone)
        except Problems as error:
            raise self.faults(error) from None

    def faults(self, error: Problem | Problems) -> Faults:
        problems = error.problems if isinstance(error, Problems) else (error,)
        nodes = self._nodes()
        return Faults(self._fault(problem, nodes) for problem in problems)

    def fault(self, message: str, remedy: str, *at: str | int) -> Fault:
        return self._fault(Problem(message, remedy, at), self._nodes())

    def _nodes(self) -> Any:
        return toml_rs.load_with_metadata(self.text, toml_version="1.1.0").meta.get("nodes", {})

    def _fault(self, problem: Problem, nodes: Any) -> Fault:
        line = _line_of(problem.at, nodes, self.text)
        return Fault(self.path, problem.message, problem.remedy, line or 1, _quote(self.text, line))


def _quote(text: str, line: int) -> str:
    lines = text.split("\n")
    return shorten(lines[line - 1].rstrip(), 120) if 0 < line <= len(lines) else ""


def _line_of(at: KeyPath, node: Any, text: str) -> int:
    """The line of the deepest part of `at` that the file has, or 0."""
    line = 0
    for step in at:
        inner = node.get("value") if _own_line(node) else node
        if isinstance(step, int) and not isinstance(inner, list):
            continue  # a lone value that was read as a list of one
        node = _child(inner, step)
        if node is None:
            break
        line = _own_line(node) or _header_line(str(step), text) or line
    return line


def _child(inner: Any, step: str | int) -> Any:
    if isinstance(inner, list):
        return inner[step] if isinstance(step, int) and step < len(inner) else None
    if not isinstance(inner, dict):
        return None
    return inner.get(step) or next(
        (node for key, node in inner.items() if plain_key(key) == plain_key(str(step))), None
    )


def _own_line(node: Any) -> int:
    """The parser describes a value by a dict with its lines, and a [table] by a bare dict of its keys."""
    lines = node.get("key_line") or node.get("value_line") if isinstance(node, dict) else None
    return lines if isinstance(lines, int) else int(lines[0]) if isinstance(lines, tuple) else 0


def _header_line(key: str, text: str) -> int:
    found = re.search(rf"^[ \t]*\[?[\w. ]{{0,60}}\b{re.escape(key)}[ \t]*[\].]", text, re.IGNORECASE | re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 0
