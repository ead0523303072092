"""The host's key and the players' keys. They are kept in the user's own state folder, so no league can publish them."""

from __future__ import annotations

import json
import os
import secrets
from collections.abc import Container
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from fightcard.adapters.store import write_files
from fightcard.core.faults import Faults

_KEY_BYTES = 24
# No fighter's id is empty.
_HOST = ""


class Holder(NamedTuple):
    """Whoever sent a request: the host, a fighter, or with neither a stranger."""

    is_host: bool = False
    fighter: str | None = None


class Keys:
    def __init__(self, root: Path, afresh: bool = False) -> None:
        """`afresh` replaces every key that the league's folder had."""
        name = sha256(os.fsencode(os.path.normcase(root.resolve()))).hexdigest()[:24]
        self._file = user_state_path("fightcard") / "desk-keys" / f"{name}.json"
        self._keys = self._stored() if self._file.exists() and not afresh else {}
        self.host = self.key_of(_HOST)

    def holder(self, key: str) -> Holder:
        given = key.encode(errors="replace")
        for name, known in self._keys.items():
            if secrets.compare_digest(known.encode(), given):
                return Holder(is_host=True) if name == _HOST else Holder(fighter=name)
        return Holder()

    def key_of(self, fighter: str) -> str:
        return self._keys.get(fighter) or self.renew(fighter)

    def renew(self, fighter: str) -> str:
        """Give the fighter a new key. The phones that hold the old one can no longer hand in."""
        self._store(self._keys | {fighter: secrets.token_urlsafe(_KEY_BYTES)})
        return self._keys[fighter]

    def keep_only(self, fighters: Container[str]) -> None:
        """Forget the keys of those who have left the league, since somebody else may take their ids."""
        kept = {name: key for name, key in self._keys.items() if name == _HOST or name in fighters}
        if kept != self._keys:
            self._store(kept)

    def _stored(self) -> dict[str, str]:
        try:
            keys = json.loads(self._file.read_bytes())
        except ValueError:
            keys = None
        if not (isinstance(keys, dict) and all(isinstance(key, str) and key for key in keys.values())):
            raise Faults.one(str(self._file), "the desk's keys cannot be read", "start the desk with --new-keys")
        return keys

    def _store(self, keys: dict[str, str]) -> None:
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_files(self._file.parent, {self._file.name: json.dumps(keys).encode()})
        self._file.chmod(0o600)
        self._keys = keys
