"""Reads seeds/, which holds the league's own beacons and the rounds that it has stored."""

from __future__ import annotations

from collections import defaultdict

from fightcard.beacon.chain import BUILT_IN_CHAINS, Chain
from fightcard.beacon.signatures import forged_rounds, key_point
from fightcard.core.faults import Fault, Problem
from fightcard.league.model import Filed
from fightcard.league.paths import FileKind
from fightcard.league.reader import Files, Reader
from fightcard.league.settings import ChainFile, RoundFile

_FETCH_AGAIN = "restore the file, or delete it, and the league's next run fetches the round again"


class Beacons:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        # A beacon whose own file is faulty maps to None.
        self.chains: dict[str, Chain | None] = dict(BUILT_IN_CHAINS)

    def read(self, files: Files) -> dict[tuple[str, int], bytes]:
        """Read the league's own beacons, and return the stored rounds, which are checked and never trusted."""
        stored: defaultdict[str, dict[int, Filed[RoundFile]]] = defaultdict(dict)
        for place, path in files.items():
            with self._reader.reading(path):
                if place.kind is FileKind.CHAIN:
                    self._chain(place.owner, path)
                    continue
                filed = self._reader.model(path, RoundFile)
                if filed.value.round != int(place.name):
                    message = f"this file is named for round {place.name}, but holds round {filed.value.round}"
                    raise filed.document.faults(Problem(message, _FETCH_AGAIN, ("round",)))
                stored[place.owner][filed.value.round] = filed

        rounds: dict[tuple[str, int], bytes] = {}
        for name, filed_rounds in stored.items():
            if chain := self.chains.get(name):
                rounds |= self._genuine(chain, filed_rounds)
            elif name not in self.chains:
                remedy = f"describe it in seeds/{name}/beacon.toml, or remove the folder"
                self._reader.faults.append(Fault(f"seeds/{name}", f"there is no beacon `{name}`", remedy))
        return rounds

    def _chain(self, name: str, path: str) -> None:
        if name in self.chains:
            message = f"`{name}` is built in, and no file can change its key"
            raise Problem(message, "delete this file, or give your beacon another folder")
        self.chains[name] = None
        filed = self._reader.model(path, ChainFile)
        chain = filed.value.chain(name)
        with filed.document.blamed("public_key"):
            key_point(chain.public_key)
        self.chains[name] = chain

    def _genuine(self, chain: Chain, stored: dict[int, Filed[RoundFile]]) -> dict[tuple[str, int], bytes]:
        signatures = {number: bytes.fromhex(filed.value.signature) for number, filed in stored.items()}
        for number in forged_rounds(chain, signatures):
            why = "it fails against the beacon's public key"
            message = f"this is not the signature of {chain.name} round {number}: {why}"
            self._reader.faults.append(stored[number].document.fault(message, _FETCH_AGAIN, "signature"))
            del signatures[number]
        return {(chain.name, number): signature for number, signature in signatures.items()}
