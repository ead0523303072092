"""One TOML file of a league: its values, and the line that each stands on."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple, TypeVar

import toml_rs

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, KeyPath, Problem, Problems
from fightcard.core.remedies import Way
from fightcard.core.schema import FileModel, UnknownKey, keys_of, plain_key
from fightcard.core.text import shorten
from fightcard.league import toml_text

Model = TypeVar("Model", bound=FileModel)


@dataclass(frozen=True, slots=True)
class Document:
    path: str
    # These are the snapshot's own bytes, so that a large league is not held in memory twice.
    data: bytes
    table: Mapping[str, Any]

    @classmethod
    def read(cls, path: str, data: bytes, most_bytes: int = limits.HOST_FILE_BYTES) -> Document:
        """Parse a TOML file, or raise Faults."""
        text = read_text(path, data, most_bytes)
        try:
            return cls(path, data, toml_text.parse_typed(text))
        except toml_text.Unreadable as error:
            raise Faults([replace(error.fault(path), source=_quote(text.split("\n"), error.line))]) from None

    @property
    def text(self) -> str:
        return toml_text.decode(self.data)

    @property
    def plain_table(self) -> dict[str, Any]:
        """Return the table with its top keys in their usual spelling, for a look at a file that may not be valid as
        a whole.
        """
        return {plain_key(key): value for key, value in self.table.items()}

    def model(self, model: type[Model], timezone: str = "UTC") -> Model:
        """Validate the file as this model, or raise Faults."""
        try:
            return model.parse(self.table, timezone)
        except Problems as error:
            absent = keys_of(model).keys() - map(plain_key, self.table)
            raise self.faults(Problems(_mind_headings(problem, absent) for problem in error.problems)) from None

    def spent(self) -> Document:
        """Return a copy without the values.

        Once a model holds them, only the text is needed, for the lines of later faults.
        """
        return Document(self.path, self.data, {})

    def shelved(self) -> Document:
        """Return a copy whose values are parsed again when they are wanted, since they take more room than the text."""
        return Document(self.path, self.data, _Shelved(self.data))

    def faults(self, error: Problem | Problems) -> Faults:
        problems = error.problems
        faults = [self.fault_of(problem) for problem in problems[: limits.FAULTS_IN_A_FILE]]
        if len(problems) > len(faults):
            remedy = "see that it is the right file; if it is, mend these and check again"
            faults.append(Fault(self.path, "this file has more faults than are listed", remedy))
        return Faults(faults)

    @contextmanager
    def blamed(self, *at: str | int) -> Iterator[None]:
        """Attribute Problems raised in the block to the value at this key, and raise them as Faults on their lines."""
        try:
            yield
        except (Problem, Problems) as error:
            raise self.faults(Problems(problem.under(*at) for problem in error.problems)) from None

    def fault_of(self, problem: Problem) -> Fault:
        return self.fault(problem.message, problem.remedy, *problem.at, ways=problem.ways)

    def fault(self, message: str, remedy: str, *at: str | int, ways: tuple[Way, ...] = ()) -> Fault:
        index = _index(self.data)
        line = _line_of(at, index)
        key = ".".join(plain_key(part) if isinstance(part, str) else str(part + 1) for part in at)
        return Fault(self.path, message, remedy, line or 1, _quote(index.lines, line), ways=ways, key=key)


@dataclass(frozen=True, slots=True, eq=False)
class _Shelved(Mapping[str, Any]):
    data: bytes

    def __getitem__(self, key: str) -> Any:
        return _table_of(self.data)[key]

    def __iter__(self) -> Iterator[str]:
        return iter(_table_of(self.data))

    def __len__(self) -> int:
        return len(_table_of(self.data))

    def __eq__(self, other: object) -> bool:
        return (isinstance(other, _Shelved) and other.data == self.data) or _table_of(self.data) == other


@lru_cache(maxsize=2048)
def _table_of(data: bytes) -> dict[str, Any]:
    """Parse a file that has been parsed before. The cache holds the results of all but the largest tournaments."""
    return toml_text.parse_typed(toml_text.decode(data))


def read_text(path: str, data: bytes, most_bytes: int) -> str:
    """Decode a file's bytes, or raise Faults if it is too large or is not text."""
    if len(data) > most_bytes:
        message = f"this file is larger than {most_bytes // 1024:,} kB, the most allowed"
        raise Faults.one(path, message, "see that it is the right file, and cut what it does not need")
    try:
        return toml_text.decode(data)
    except toml_text.Unreadable as error:
        raise Faults([error.fault(path)]) from None


def _mind_headings(problem: Problem, absent: set[str]) -> Problem:
    """Explain a top-level key that was added at the end of a file, and so fell under its last [heading].

    `absent` are the top keys that the file lacks.
    """
    key = plain_key(str(problem.at[-1])) if len(problem.at) > 1 else ""
    if key not in absent or not isinstance(problem, UnknownKey):
        return problem
    message = f"{problem.message}, inside `{problem.at[0]}`"
    return Problem(message, "move it to the top of the file, above every [heading]", problem.at)


class _Index(NamedTuple):
    lines: list[str]
    nodes: Any
    header_line: Callable[[str], int]


@lru_cache(maxsize=2)
def _index(data: bytes) -> _Index:
    """Index the lines of a file's keys.

    This is cached, or a file with thousands of faults would be parsed again for each.
    """
    text = toml_text.decode(data)
    nodes = toml_rs.load_with_metadata(text, toml_version="1.1.0").meta.get("nodes", {})
    return _Index(text.split("\n"), nodes, cache(partial(_header_line, text=text)))


def _quote(lines: list[str], line: int) -> str:
    return shorten(lines[line - 1].rstrip(), 120) if 0 < line <= len(lines) else ""


def _line_of(at: KeyPath, index: _Index) -> int:
    """Return the line of the deepest part of `at` that the file has, or 0."""
    line, node = 0, index.nodes
    for step in at:
        inner = node.get("value") if _own_line(node) else node
        if isinstance(step, int) and not isinstance(inner, list):
            continue  # a lone value that was read as a list of one
        node = _child(inner, step)
        if node is None:
            break
        line = _own_line(node) or index.header_line(str(step)) or line
    return line


def _child(inner: Any, step: str | int) -> Any:
    if isinstance(inner, list):
        return inner[step] if isinstance(step, int) and step < len(inner) else None
    if not isinstance(inner, dict):
        return None
    if step in inner:
        return inner[step]
    return next((node for key, node in inner.items() if plain_key(key) == plain_key(str(step))), None)


def _own_line(node: Any) -> int:
    """Return a node's line, or 0.

    The parser describes a value by a dict with its lines, and a [table] by a bare dict of its keys.
    """
    lines = node.get("key_line") or node.get("value_line") if isinstance(node, dict) else None
    return lines if isinstance(lines, int) else int(lines[0]) if isinstance(lines, tuple) else 0


def _header_line(key: str, text: str) -> int:
    found = re.search(rf"^[ \t]*\[?[\w. ]{{0,60}}\b{re.escape(key)}[ \t]*[\].]", text, re.IGNORECASE | re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 0
