"""Sealing to a beacon round, and opening with that round's signature, in the format of drand's tlock."""

from __future__ import annotations

import hmac
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from itertools import count
from secrets import token_bytes
from typing import NamedTuple

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from py_arkworks_bls12381 import G1Point, G2Point, Scalar

from fightcard.beacon.chain import Chain
from fightcard.beacon.curve import GROUP_ORDER, pairing_bytes, read_point, round_point, times_generator
from fightcard.beacon.envelope import NONCE_BYTES, PLAINTEXT_BYTES, SEAL_AGAIN, Envelope, armour_bytes, write_header
from fightcard.beacon.signatures import key_point
from fightcard.core.faults import Problem

_ONLY_CHUNK = bytes(11) + b"\x01"


class Entropy(NamedTuple):
    """The random values in one seal, 16 bytes each. Whoever knows the file key can read the seal early."""

    file_key: bytes
    sigma: bytes
    nonce: bytes


def seal(chain: Chain, round: int, plaintext: bytes, entropy: Entropy | None = None) -> str:
    """Return the armoured seal. Give `entropy` only for a seal that must be reproducible and need not be secret."""
    if len(plaintext) > PLAINTEXT_BYTES:
        raise Problem(
            f"the orders take {len(plaintext):,} bytes, and a seal holds at most {PLAINTEXT_BYTES:,}", "shorten them"
        )
    file_key, sigma, nonce = entropy or Entropy(token_bytes(16), token_bytes(16), token_bytes(NONCE_BYTES))
    header = write_header(round, chain.hash, _wrap(chain, round, file_key, sigma))
    mac = b64encode(_mac(file_key, header)).rstrip(b"=")
    chunk = _cipher(file_key, nonce).encrypt(_ONLY_CHUNK, plaintext, None)
    return armour_bytes(header + b" " + mac + b"\n" + nonce + chunk)


def check_envelope(envelope: Envelope) -> None:
    """Raise Problem if the seal's point is not on the curve. No other check before the reveal needs the curve."""
    if read_point(G2Point, envelope.wrapped_key[:96]) is None:
        raise Problem("the sealed text could never be opened: its U is not a valid point of the curve", SEAL_AGAIN)


def unseal_all(signature: bytes, envelopes: Iterable[Envelope]) -> list[bytes | None]:
    """Return each seal's plaintext, or None where this signature does not open it to a text of at most 16 kB."""
    point = read_point(G1Point, signature)
    return [None if point is None else _open(envelope, point) for envelope in envelopes]


def _open(envelope: Envelope, signature: G1Point) -> bytes | None:
    if envelope.plaintext_size > PLAINTEXT_BYTES:
        return None
    file_key = _unwrap(envelope.wrapped_key, signature)
    if file_key is None or not hmac.compare_digest(_mac(file_key, envelope.header), envelope.mac):
        return None
    payload = envelope.payload
    try:
        return _cipher(file_key, payload[:NONCE_BYTES]).decrypt(_ONLY_CHUNK, payload[NONCE_BYTES:], None)
    except InvalidTag:
        return None


def _wrap(chain: Chain, round: int, file_key: bytes, sigma: bytes) -> bytes:
    r = _derive_r(sigma, file_key)
    shared = pairing_bytes(round_point(round) * Scalar(r), key_point(chain.public_key))
    u = times_generator(r).to_compressed_bytes()
    return u + _mask(sigma, b"IBE-H2" + shared) + _mask(file_key, b"IBE-H4" + sigma)


def _unwrap(wrapped_key: bytes, signature: G1Point) -> bytes | None:
    u = read_point(G2Point, wrapped_key[:96])
    if u is None:
        return None
    sigma = _mask(wrapped_key[96:112], b"IBE-H2" + pairing_bytes(signature, u))
    file_key = _mask(wrapped_key[112:], b"IBE-H4" + sigma)
    return file_key if times_generator(_derive_r(sigma, file_key)) == u else None


def _derive_r(sigma: bytes, file_key: bytes) -> int:
    seed = sha256(b"IBE-H3" + sigma + file_key).digest()
    digests = (sha256(counter.to_bytes(2, "little") + seed).digest() for counter in count(1))
    # tlock shifts the first byte, where a mask would be usual, and draws again instead of reducing.
    candidates = (int.from_bytes(bytes([digest[0] >> 1]) + digest[1:], "big") for digest in digests)
    return next(candidate for candidate in candidates if candidate < GROUP_ORDER)


def _mask(value: bytes, source: bytes) -> bytes:
    return bytes(left ^ right for left, right in zip(value, sha256(source).digest()[:16], strict=True))


def _mac(file_key: bytes, header: bytes) -> bytes:
    return hmac.digest(HKDF(SHA256(), 32, None, b"header").derive(file_key), header, "sha256")


def _cipher(file_key: bytes, nonce: bytes) -> ChaCha20Poly1305:
    return ChaCha20Poly1305(HKDF(SHA256(), 32, nonce, b"payload").derive(file_key))
