"""Reads the files of a snapshot, and keeps each fault instead of stopping at it."""

from __future__ import annotations

from fightcard.core import limits
from fightcard.core.faults import Fault, Faults
from fightcard.league.document import Document, Model
from fightcard.league.model import Filed
from fightcard.league.snapshot import Snapshot


class Reader:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.faults: list[Fault] = list(snapshot.faults)
        self.timezone = "UTC"

    def read(self, path: str, most_bytes: int = limits.HOST_FILE_BYTES) -> Document:
        return Document.read(path, self.snapshot.files[path], most_bytes)

    def document(
        self, path: str, most_bytes: int = limits.HOST_FILE_BYTES, may_be_empty: bool = False
    ) -> Document | None:
        try:
            document = self.read(path, most_bytes)
        except Faults as error:
            self.faults += error.faults
            return None
        if not document.table and not may_be_empty:
            self.faults.append(Fault(path, "this file is empty", "fill it in and save it, or delete it", 1))
            return None
        return document

    def model(
        self, path: str, model: type[Model], most_bytes: int = limits.HOST_FILE_BYTES, may_be_empty: bool = False
    ) -> Filed[Model] | None:
        if document := self.document(path, most_bytes, may_be_empty):
            try:
                return Filed(document.model(model, self.timezone), document.spent())
            except Faults as error:
                self.faults += error.faults
        return None
