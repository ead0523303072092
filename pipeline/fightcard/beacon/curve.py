"""BLS12-381 as drand uses it: signatures on G1, keys on G2."""

from __future__ import annotations

from functools import cache
from hashlib import sha256
from itertools import accumulate
from typing import TypeVar

from py_arkworks_bls12381 import GT, G1Point, G2Point

GROUP_ORDER = 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001
_HASH_TAG = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"

Point = TypeVar("Point", G1Point, G2Point)


def read_point(group: type[Point], compressed: bytes) -> Point | None:
    """Return the point if these bytes are the canonical encoding of a group member other than the identity."""
    try:
        point = group.from_compressed_bytes(compressed)
    except ValueError:
        return None
    # The library accepts the identity, even with junk bits, and the identity satisfies any pairing equation.
    return point if point != group.identity() and point.to_compressed_bytes() == compressed else None


def round_point(round: int) -> G1Point:
    """Return the point that the beacon signs for this round."""
    return G1Point.hash_to_curve(sha256(round.to_bytes(8, "big")).digest(), _HASH_TAG)


def times_generator(number: int) -> G2Point:
    """Multiply the generator with one addition per hex digit, in a quarter of the time that the library takes."""
    digits = reversed(f"{number:064x}")
    terms = (multiples[int(digit, 16)] for multiples, digit in zip(_multiples(), digits, strict=True))
    return sum(terms, G2Point.identity())


@cache
def _multiples() -> list[list[G2Point]]:
    """Return a table of what each hex digit is worth in each place of a number, from the lowest place up."""
    places, unit = [], G2Point()
    for _ in range(64):
        *multiples, unit = accumulate([unit] * 16, initial=G2Point.identity())
        places.append(multiples)
    return places


def pairing_bytes(left: G1Point, right: G2Point) -> bytes:
    """Return e(left, right) in drand's byte order, which is the reverse of how the library prints it."""
    return bytes.fromhex(str(GT.pairing(left, right)))[::-1]
