"""seeds/: the beacons that a league describes, and their stored rounds, which are checked and never trusted."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from fightcard.beacon.chain import BUILT_IN_CHAINS, Chain
from fightcard.beacon.signatures import check_public_key, forged_rounds
from fightcard.core.faults import Fault, Problem
from fightcard.league.model import Filed
from fightcard.league.paths import FileKind, Place
from fightcard.league.reader import Reader
from fightcard.league.settings import ChainFile, RoundFile

# A beacon whose own file is faulty maps to None.
Chains = Mapping[str, Chain | None]

_FETCH_AGAIN = "restore the file, or delete it and run `fightcard resolve` to fetch the round again"


def load_seeds(reader: Reader, files: Mapping[Place, str]) -> tuple[Chains, dict[tuple[str, int], bytes]]:
    chains: dict[str, Chain | None] = dict(BUILT_IN_CHAINS)
    stored: defaultdict[str, dict[int, Filed[RoundFile]]] = defaultdict(dict)
    for place, path in files.items():
        if place.kind is FileKind.ROUND:
            if filed := reader.model(path, RoundFile):
                stored[place.owner][int(place.name)] = filed
        elif place.owner in chains:
            message = f"`{place.owner}` is built in, and no file can change its key"
            reader.faults.append(Fault(path, message, "delete this file, or give your beacon another folder"))
        else:
            chains[place.owner] = _load_chain(reader, place.owner, path)

    rounds: dict[tuple[str, int], bytes] = {}
    for name, filed_rounds in stored.items():
        if chain := chains.get(name):
            rounds |= {(name, number): value for number, value in _genuine(reader, chain, filed_rounds).items()}
        elif name not in chains:
            remedy = f"describe it in seeds/{name}/beacon.toml, or remove the folder"
            reader.faults.append(Fault(f"seeds/{name}", f"there is no beacon `{name}`", remedy))
    return chains, rounds


def _load_chain(reader: Reader, name: str, path: str) -> Chain | None:
    filed = reader.model(path, ChainFile)
    if filed is None:
        return None
    chain = filed.value.chain(name)
    try:
        check_public_key(chain.public_key)
    except Problem as problem:
        reader.faults += filed.document.faults(problem.under("public_key")).faults
        return None
    return chain


def _genuine(reader: Reader, chain: Chain, stored: Mapping[int, Filed[RoundFile]]) -> dict[int, bytes]:
    signatures = {}
    for number, filed in stored.items():
        if filed.value.round == number:
            signatures[number] = bytes.fromhex(filed.value.signature)
        else:
            message = f"this file is named for round {number}, but holds round {filed.value.round}"
            reader.faults.append(filed.document.fault(message, _FETCH_AGAIN, "round"))
    for number in forged_rounds(chain, signatures):
        message = f"this is not the signature of {chain.name} round {number}: it fails against the beacon's public key"
        reader.faults.append(stored[number].document.fault(message, _FETCH_AGAIN, "signature"))
        del signatures[number]
    return signatures
