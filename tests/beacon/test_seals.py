import pytest
from py_arkworks_bls12381 import G1Point, G2Point, Scalar

from fightcard.beacon import seals
from fightcard.beacon.chain import PRACTICE, QUICKNET
from fightcard.beacon.curve import GROUP_ORDER, pairing_bytes, read_point, times_generator
from fightcard.beacon.envelope import PLAINTEXT_BYTES, armour_bytes, read_envelope
from fightcard.beacon.seals import Entropy, check_envelope, seal, unseal_all
from fightcard.beacon.signatures import practice_signature
from fightcard.core.faults import Problem
from tests.beacon.known import ENVELOPE, SIGNATURES, VECTORS, bad_points, edited, unseal, with_u

BAD_U = bad_points(ENVELOPE.wrapped_key[:96])


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["round"])
def test_known_seals_are_made_byte_for_byte_and_open(vector):
    known, plaintext, signature = vector["intermediates"], vector["plaintext"].encode(), SIGNATURES[vector["round"]]
    entropy = Entropy(*(bytes.fromhex(known[key]) for key in ("file_key", "sigma", "payload_nonce")))
    assert seal(QUICKNET, vector["round"], plaintext, entropy) == vector["ciphertext"]

    envelope = read_envelope(vector["ciphertext"])
    check_envelope(envelope)
    assert unseal(envelope, signature) == plaintext
    points = read_point(G1Point, signature), read_point(G2Point, envelope.wrapped_key[:96])
    assert pairing_bytes(*points).hex() == known["gt"]


@pytest.mark.parametrize("size", [0, 1, 1024, PLAINTEXT_BYTES])
def test_a_seal_opens_to_what_was_sealed(size):
    envelope = read_envelope(seal(PRACTICE, 7, b"\xff" * size))
    assert (envelope.round, envelope.chain_hash, envelope.plaintext_size) == (7, PRACTICE.hash, size)
    assert unseal(envelope, practice_signature(7)) == b"\xff" * size


def test_the_same_orders_never_seal_alike():
    first, second = (read_envelope(seal(PRACTICE, 7, b"orders")) for _ in range(2))
    assert first.wrapped_key[:96] != second.wrapped_key[:96]
    assert first.payload[:16] != second.payload[:16]


def test_too_long_a_text_is_not_sealed():
    with pytest.raises(Problem, match="at most 16,384"):
        seal(PRACTICE, 7, bytes(PLAINTEXT_BYTES + 1))


def test_too_long_a_text_sealed_by_another_tool_is_well_formed_and_opens_to_nothing(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(seals, "PLAINTEXT_BYTES", 2**16)
        envelope = read_envelope(seal(PRACTICE, 7, bytes(PLAINTEXT_BYTES + 1)))
    check_envelope(envelope)
    assert unseal(envelope, practice_signature(7)) is None


def test_only_its_own_rounds_signature_opens_a_seal():
    for signature in (SIGNATURES[3], practice_signature(2), b"", *bad_points(SIGNATURES[2]).values()):
        assert unseal(ENVELOPE, signature) is None


def test_a_seal_relabelled_for_another_round_opens_with_neither():
    envelope = read_envelope(edited(b"tlock 2 ", b"tlock 3 "))
    assert unseal(envelope, SIGNATURES[2]) is None
    assert unseal(envelope, SIGNATURES[3]) is None


def test_a_changed_bit_anywhere_is_refused_or_opens_to_nothing():
    opened = []
    for index in range(len(ENVELOPE.data)):
        data = bytearray(ENVELOPE.data)
        data[index] ^= 1
        try:
            opened.append(unseal(read_envelope(armour_bytes(data)), SIGNATURES[2]))
        except Problem:
            continue
    assert len(opened) > 300
    assert set(opened) == {None}


def test_a_u_that_does_not_follow_from_the_key_opens_to_nothing(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(seals, "_derive_r", lambda *_: 5)
        envelope = read_envelope(seal(PRACTICE, 7, b"orders"))
    assert unseal(envelope, practice_signature(7)) is None


@pytest.mark.parametrize("name", BAD_U)
def test_a_u_that_is_no_point_is_refused_before_the_reveal(name):
    envelope = with_u(BAD_U[name])
    with pytest.raises(Problem, match="could never be opened"):
        check_envelope(envelope)
    assert unseal(envelope, SIGNATURES[2]) is None


def test_many_seals_open_in_order_and_a_bad_one_spoils_no_other():
    envelopes = [read_envelope(seal(PRACTICE, round, text)) for round, text in [(7, b"a"), (8, b"b"), (7, b"c")]]
    assert unseal_all(practice_signature(7), envelopes) == [b"a", None, b"c"]


@pytest.mark.parametrize("number", [0, 1, 15, 16, 2**128 + 0xABCDEF, 3**160, GROUP_ORDER - 1])
def test_the_table_of_multiples_agrees_with_the_library(number):
    assert times_generator(number) == G2Point() * Scalar(number)
