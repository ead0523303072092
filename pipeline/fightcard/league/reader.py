"""Reads a snapshot's files one by one, and keeps each one's faults so that all can be reported together."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, Problem
from fightcard.league.document import Document, Model
from fightcard.league.model import Filed
from fightcard.league.paths import Place
from fightcard.league.rulings import RulingsFile
from fightcard.league.snapshot import Snapshot

# This maps each place to its path, as the league spells it.
Files = dict[Place, str]


class Reader:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.faults = list(snapshot.faults)
        self.timezone = "UTC"

    @contextmanager
    def reading(self, path: str) -> Iterator[None]:
        """Collect whatever is wrong with the file, which ends the block."""
        try:
            yield
        except Problem as problem:
            self.faults.append(problem.fault(path))
        except Faults as error:
            self.faults += error.faults

    def document(self, path: str, most_bytes: int = limits.HOST_FILE_BYTES, may_be_empty: bool = False) -> Document:
        document = Document.read(path, self.snapshot.files[path], most_bytes)
        if not (document.table or may_be_empty):
            raise Faults([Fault(path, "this file is empty", "fill it in and save it, or delete it", 1)])
        return document

    def model(
        self, path: str, model: type[Model], most_bytes: int = limits.HOST_FILE_BYTES, zone: str = ""
    ) -> Filed[Model]:
        document = self.document(path, most_bytes, may_be_empty=model is RulingsFile)
        return Filed(document.model(model, zone or self.timezone), document.spent())
