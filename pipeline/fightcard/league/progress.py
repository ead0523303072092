"""progress.toml: when the host started a live tournament, its lots, and each time that they moved it on."""

from __future__ import annotations

import re
from datetime import datetime
from typing import Annotated

from pydantic import Field

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.schema import FileModel
from fightcard.core.values import AS_LIST, Parsed, Time, Whole
from fightcard.league.writing import to_toml

_HEADING = "# Written by `fightcard start` and `fightcard next`. The pairings follow from it, so never edit it.\n"


def _parse_lots(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", text):
        raise Problem("these are not the lots that were thrown at its start", "restore this file")
    return text


class Release(FileModel):
    """The host's word that a matchday may be paired, or a stage begin."""

    matchday: Annotated[int, Whole(2, limits.MATCHES)] = Field(examples=["2"])
    date: Time = Field(examples=["2027-01-10T19:00:00Z"])
    # This many rulings had been made by then. It orders the two, which a clock cannot do within one second.
    rulings: Annotated[int, Whole(0, limits.LIST_LENGTH)] = 0


class Progress(FileModel):
    started: Time = Field(examples=["2027-01-10T18:00:00Z"])
    lots: Annotated[str, Parsed(_parse_lots)] = Field(examples=['"…"'])
    next: Annotated[tuple[Release, ...], AS_LIST] = ()

    @classmethod
    def begin(cls, now: datetime, lots: str) -> Progress:
        return cls.parse({"started": now, "lots": lots})

    def releasing(self, matchday: int, now: datetime, rulings: int) -> Progress:
        release = Release.parse({"matchday": matchday, "date": now, "rulings": rulings})
        return self.model_copy(update={"next": (*self.next, release)})

    def to_bytes(self) -> bytes:
        releases = {"next": [release.model_dump() for release in self.next]} if self.next else {}
        return (_HEADING + to_toml({"started": self.started, "lots": self.lots, **releases})).encode()
