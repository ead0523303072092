"""Checks that a signature is the beacon's own for a given round."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256, shake_256

from py_arkworks_bls12381 import GT, G1Point, G2Point, Scalar

from fightcard.beacon.chain import LAST_ROUND, Chain
from fightcard.beacon.curve import read_point, round_point
from fightcard.core.faults import Problem

_PRACTICE_SECRET = Scalar.from_be_bytes_mod_order(sha256(b"fightcard practice beacon").digest())
_WEIGHT_BYTES = 16


@lru_cache(maxsize=16)
def key_point(key: bytes) -> G2Point:
    """Return the curve point of a beacon's public key, or raise Problem."""
    point = read_point(G2Point, key)
    if point is None:
        cause = "is not a valid BLS12-381 key" if len(key) == 96 else f"has {2 * len(key)} hex digits, and needs 192"
        raise Problem(
            f"the public key {cause}",
            "copy `public_key` from the chain's /info page; its scheme must be bls-unchained-g1-rfc9380",
        )
    return point


def practice_signature(round: int) -> bytes:
    return (round_point(round) * _PRACTICE_SECRET).to_compressed_bytes()


def forged_rounds(chain: Chain, signatures: Mapping[int, bytes]) -> list[int]:
    """Return the rounds whose signature is not genuine, in order. If all are genuine, one pairing check covers them."""
    points = {
        round: point
        for round, signature in sorted(signatures.items())
        if 1 <= round <= LAST_ROUND and (point := read_point(G1Point, signature)) is not None
    }
    messages = {round: round_point(round) for round in points}
    weights = _weights(chain, {round: signatures[round] for round in points})
    message_sum = G1Point.multiexp_unchecked(list(messages.values()), weights)
    signature_sum = G1Point.multiexp_unchecked(list(points.values()), weights)
    if not _signs(chain, message_sum, signature_sum):
        points = {round: point for round, point in points.items() if _signs(chain, messages[round], point)}
    return sorted(signatures.keys() - points.keys())


def _weights(chain: Chain, signatures: Mapping[int, bytes]) -> list[Scalar]:
    """Derive a weight for each signature from the whole batch. In a plain sum, two forgeries could cancel out."""
    batch = b"".join(round.to_bytes(8, "big") + signature for round, signature in signatures.items())
    stream = shake_256(b"fightcard batch" + chain.public_key + batch).digest(_WEIGHT_BYTES * len(signatures))
    starts = range(0, len(stream), _WEIGHT_BYTES)
    return [Scalar(1 + int.from_bytes(stream[start : start + _WEIGHT_BYTES], "big")) for start in starts]


def _signs(chain: Chain, message: G1Point, signature: G1Point) -> bool:
    return GT.pairing_check([-signature, message], [G2Point(), key_point(chain.public_key)])
