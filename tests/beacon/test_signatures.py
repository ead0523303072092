from dataclasses import replace
from datetime import UTC, datetime, timedelta
from hashlib import sha256

import pytest
from py_arkworks_bls12381 import G1Point, G2Point

from fightcard.beacon import signatures
from fightcard.beacon.chain import LAST_ROUND, PRACTICE, QUICKNET, randomness
from fightcard.beacon.curve import pairing_bytes
from fightcard.beacon.signatures import forged_rounds, key_point, practice_signature
from fightcard.core.faults import Problem
from tests.beacon.known import BEACONS, ROUNDS, SIGNATURES, bad_points

BAD_SIGNATURES = bad_points(SIGNATURES[42]) | {"empty": b"", "short": SIGNATURES[42][1:], "long": SIGNATURES[42] * 2}
BAD_KEYS = bad_points(QUICKNET.public_key) | {"empty": b"", "of the other group": SIGNATURES[42]}


@pytest.mark.parametrize("chain", [QUICKNET, PRACTICE])
def test_the_pinned_chains_are_the_published_ones(chain):
    known = BEACONS[chain.name]
    assert (chain.public_key.hex(), chain.hash) == (known["public_key"], known["hash"])
    assert (chain.genesis_time, chain.period) == (known["genesis_time"], known["period"])
    key_point(chain.public_key)


@pytest.mark.parametrize(("chain", "known"), ROUNDS)
def test_known_rounds_have_their_time_signature_and_randomness(chain, known):
    round, due, signature = known["round"], datetime.fromisoformat(known["time"]), bytes.fromhex(known["signature"])
    assert chain.time_of(round) == due
    assert chain.round_at(due) == chain.round_at(due - timedelta(seconds=2)) == round
    assert chain.round_at(due + timedelta(microseconds=1)) == round + 1
    assert forged_rounds(chain, {round: signature}) == []
    assert randomness(signature) == known["randomness"]
    assert (practice_signature(round) == signature) == chain.is_practice


def test_the_worked_example_reveals_at_its_round():
    example = BEACONS["worked_example"]
    assert PRACTICE.round_at(datetime.fromisoformat(example["deadline"]) + timedelta(hours=1)) == example["round"]


def test_times_and_rounds_off_either_end_are_held_at_the_end():
    assert QUICKNET.round_at(datetime(2007, 1, 1, tzinfo=UTC)) == 1
    assert QUICKNET.time_of(LAST_ROUND).year == 9999


def test_the_practice_key_is_practice_under_any_name():
    assert replace(QUICKNET, public_key=PRACTICE.public_key).is_practice
    assert not replace(QUICKNET, name="practice").is_practice


def test_the_library_still_prints_a_pairing_value_as_expected():
    digest = sha256(pairing_bytes(G1Point(), G2Point())).hexdigest()
    assert digest == "300e47c99502f3af33ad2080847d528cabd90365a90ab98bc174565c27928591"


@pytest.mark.parametrize(("chain", "round"), [(PRACTICE, 42), *((QUICKNET, n) for n in (43, 0, -1, 42 + 2**64))])
def test_a_signature_counts_only_for_its_own_chain_and_round(chain, round):
    assert forged_rounds(chain, {round: SIGNATURES[42]}) == [round]


@pytest.mark.parametrize("name", BAD_SIGNATURES)
def test_what_is_not_a_point_is_not_a_signature(name):
    assert forged_rounds(QUICKNET, {42: BAD_SIGNATURES[name]}) == [42]
    assert forged_rounds(QUICKNET, SIGNATURES | {42: BAD_SIGNATURES[name]}) == [42]


@pytest.mark.parametrize("name", BAD_KEYS)
def test_what_is_not_a_point_is_not_a_key(name):
    with pytest.raises(Problem, match="the public key"):
        key_point(BAD_KEYS[name])


def test_genuine_rounds_take_one_pairing_check(monkeypatch):
    checks, signs = [], signatures._signs
    monkeypatch.setattr(signatures, "_signs", lambda *arguments: checks.append(arguments) or signs(*arguments))
    assert forged_rounds(QUICKNET, SIGNATURES) == []
    assert len(checks) == 1


def test_no_rounds_hold_no_forgery():
    assert forged_rounds(QUICKNET, {}) == []


def test_swapped_signatures_are_both_named():
    assert forged_rounds(QUICKNET, SIGNATURES | {1000: SIGNATURES[3], 3: SIGNATURES[1000]}) == [3, 1000]


def test_forgeries_that_cancel_in_a_plain_sum_are_found():
    first, second = (G1Point.from_compressed_bytes(SIGNATURES[round]) for round in (2, 3))
    forged = {2: (first + G1Point()).to_compressed_bytes(), 3: (second - G1Point()).to_compressed_bytes()}
    assert forged_rounds(QUICKNET, SIGNATURES | forged) == [2, 3]
