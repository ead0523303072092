"""What has been posted, kept in the league's announced/ folder.

Each machine writes a file of its own for each day. So the desk and the workflow share what they know through git,
and never change the same file.
"""

from __future__ import annotations

import json
import platform
from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from fightcard.adapters.store import write_files
from fightcard.core.faults import Faults

FOLDER = "announced"


class Memory:
    def __init__(self, root: Path, now: datetime) -> None:
        machine = sha256(f"{platform.node()} {root.resolve()}".encode(errors="replace")).hexdigest()[:8]
        self._root, self.path = root, f"{FOLDER}/{now:%Y-%m-%d}-{machine}.json"
        files = {f"{FOLDER}/{file.name}": _read(file) for file in sorted((root / FOLDER).glob("[!.]*.json"))}
        self.is_new = not files
        self.known = {key: value for notes in files.values() for key, value in notes.items()}
        self._own = files.get(self.path, {})

    def note(self, notes: Mapping[str, str]) -> None:
        self.known |= notes
        self._own |= notes
        write_files(self._root, {self.path: f"{json.dumps(self._own, indent=0)}\n".encode()})


def _read(file: Path) -> dict[str, str]:
    try:
        return {key: str(value) for key, value in json.loads(file.read_bytes()).items()}
    except (ValueError, AttributeError):
        remedy = f"restore it, or delete all of {FOLDER}/ to go on from the latest news"
        raise Faults.one(f"{FOLDER}/{file.name}", "this note of what was posted cannot be read", remedy) from None
