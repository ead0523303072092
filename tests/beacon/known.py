"""The known answers, and ways to spoil a seal."""

import json
from base64 import b64encode
from pathlib import Path

from py_arkworks_bls12381 import G1Point, G2Point

from fightcard.beacon.chain import PRACTICE, QUICKNET
from fightcard.beacon.envelope import armour_bytes, read_envelope, write_header
from fightcard.beacon.seals import unseal_all

_CASES = Path(__file__).parents[1] / "cases"
BEACONS = json.loads((_CASES / "beacons.json").read_text(encoding="utf-8"))
VECTORS = json.loads((_CASES / "timelock.json").read_text(encoding="utf-8"))["vectors"]
ROUNDS = [(chain, known) for chain in (QUICKNET, PRACTICE) for known in BEACONS[chain.name]["rounds"]]
SIGNATURES = {known["round"]: bytes.fromhex(known["signature"]) for known in BEACONS["quicknet"]["rounds"]}

SEALED = VECTORS[0]["ciphertext"]
ENVELOPE = read_envelope(SEALED)


def bad_points(good):
    """Bytes that must never pass for a point in the group of `good`, by what is wrong with them."""
    size = len(good)
    return {
        "identity": b"\xc0" + bytes(size - 1),
        "identity with junk bits": b"\xc0" + good[1:],
        "identity with a sign": b"\xe0" + bytes(size - 1),
        "not marked as compressed": bytes([good[0] & 0x7F]) + good[1:],
        "beyond the field": b"\x9f" + b"\xff" * (size - 1),
        "outside the subgroup": _outside_subgroup(G1Point if size == 48 else G2Point, size),
        "zeros": bytes(size),
    }


def _outside_subgroup(group, size):
    for x in range(1, 256):
        data = b"\x80" + bytes(size - 2) + bytes([x])
        try:
            if not group.from_compressed_bytes_unchecked(data).is_in_subgroup():
                return data
        except ValueError:
            continue
    raise AssertionError("half of all x are on the curve")


def with_u(u):
    header = write_header(ENVELOPE.round, ENVELOPE.chain_hash, u + ENVELOPE.wrapped_key[96:])
    return read_envelope(armour_bytes(header + b" " + b64encode(ENVELOPE.mac)[:-1] + b"\n" + ENVELOPE.payload))


def edited(old, new):
    """The armoured seal, with one change to the age file inside."""
    assert old in ENVELOPE.data
    return armour_bytes(ENVELOPE.data.replace(old, new, 1))


def unseal(envelope, signature):
    return unseal_all(signature, [envelope])[0]
