"""Opening seals, on every core when there are many."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from fightcard.adapters.cores import shared
from fightcard.beacon.envelope import Envelope
from fightcard.beacon.seals import unseal_all
from fightcard.core.progress import track

# A seal takes about 3 ms to open, and a helper about 0.2 s to start.
WORTH_SHARING = 200
_BATCH = 32

_Batch = tuple[bytes, list[Envelope]]


def open_seals(sealed: Iterable[tuple[bytes, Envelope]]) -> dict[str, bytes | None]:
    """What each seal opens to with the signature beside it, by its digest."""
    by_signature: defaultdict[bytes, list[Envelope]] = defaultdict(list)
    for signature, envelope in sealed:
        by_signature[signature].append(envelope)
    batches = [
        (signature, envelopes[start : start + _BATCH])
        for signature, envelopes in by_signature.items()
        for start in range(0, len(envelopes), _BATCH)
    ]
    opened: dict[str, bytes | None] = {}
    with shared(_open_batch, batches if sum(map(len, by_signature.values())) >= WORTH_SHARING else ()) as sharing:
        for index in track(range(len(batches))[::-1], "Opening seals"):
            opened |= sharing.answer(index, partial(_open_batch, batches[index]))
    return opened


def _open_batch(batch: _Batch) -> dict[str, bytes | None]:
    signature, envelopes = batch
    return dict(zip((envelope.digest for envelope in envelopes), unseal_all(signature, envelopes), strict=True))
