"""Opening seals, on every core when there are many."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing

from fightcard.adapters.cores import map_on_cores
from fightcard.beacon.envelope import Envelope
from fightcard.beacon.seals import unseal_all
from fightcard.core.progress import track

# A seal takes about 3 ms to open, and a worker about 0.2 s to start.
WORTH_SHARING = 200
_BATCH = 32
_WORTH_SHOWING = 1000

# A Seal is the signature of a beacon round, and an envelope that was sealed to it.
Seal = tuple[bytes, Envelope]
# This holds what each seal opened to, by its digest.
Opened = dict[str, bytes | None]
_Batch = tuple[bytes, list[Envelope]]


def open_seals(groups: Sequence[Sequence[Seal]]) -> Generator[Opened, None, None]:
    """Yield what each group opens to. While the caller uses one group, workers go on with the next."""
    batched = list(map(_batches, groups))
    tasks = [batch for batches in batched for batch in batches]
    with closing(map_on_cores(_open_batch, tasks, sum(map(len, groups)) >= WORTH_SHARING)) as answers:
        for group, batches in zip(groups, batched, strict=True):
            opened: Opened = {}
            for _ in track(batches, "Opening seals") if len(group) >= _WORTH_SHOWING else batches:
                opened |= next(answers)
            yield opened


def _batches(seals: Iterable[Seal]) -> list[_Batch]:
    by_signature: defaultdict[bytes, list[Envelope]] = defaultdict(list)
    for signature, envelope in seals:
        by_signature[signature].append(envelope)
    return [
        (signature, envelopes[start : start + _BATCH])
        for signature, envelopes in by_signature.items()
        for start in range(0, len(envelopes), _BATCH)
    ]


def _open_batch(batch: _Batch) -> Opened:
    signature, envelopes = batch
    return dict(zip((envelope.digest for envelope in envelopes), unseal_all(signature, envelopes), strict=True))
