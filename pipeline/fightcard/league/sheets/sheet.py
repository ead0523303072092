"""A sheet whose headings have been found, and the faults met in reading it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from fightcard.core.faults import Fault, Problem, Problems
from fightcard.core.text import shorten
from fightcard.league.sheets.grid import Row


@dataclass
class Sheet:
    path: str
    lines: list[str]
    headings: Row
    columns: dict[str, int]
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # What the host should know of how it was read.
    notes: list[str] = field(default_factory=list)

    def cell(self, row: Row, key: str) -> str:
        """Empty if the sheet has no such column, or the row stops short of it."""
        index = self.columns.get(key, len(row.cells))
        return row.cells[index] if index < len(row.cells) else ""

    def fault(self, line: int, message: str, remedy: str) -> None:
        self.faults.append(Fault(self.path, message, remedy, line, shorten(self.lines[line - 1].strip(), 120)))

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """A problem in the block ends it, and becomes a fault on that line."""
        try:
            yield
        except (Problem, Problems) as error:
            for problem in error.problems if isinstance(error, Problems) else (error,):
                self.fault(line, problem.message, problem.remedy)
