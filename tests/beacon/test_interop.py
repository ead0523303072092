"""Python, the browser's bundle and drand's own tlock-js must all agree."""

from hashlib import sha256

from fightcard.beacon.chain import PRACTICE, QUICKNET
from fightcard.beacon.envelope import PLAINTEXT_BYTES, armour, read_envelope
from fightcard.beacon.seals import seal
from tests.beacon.known import BEACONS, ROUNDS, SIGNATURES, VECTORS, bad_points, unseal
from tests.node.tools import crypto_bundle, node_modules, run_script

ROUND = 12040883
SIGNATURE = SIGNATURES[ROUND]
_OVERHEAD = len(read_envelope(seal(QUICKNET, ROUND, b"")).data)
# The armour's last line is one byte short of full, full, and one byte over.
TEXTS = ["Æthelflæd ⚔ 🐉\r\n", "\n" * 1024, "x" * PLAINTEXT_BYTES, *("x" * (n - _OVERHEAD % 48) for n in (95, 96, 97))]


def page_chain(chain):
    return {"public_key": chain.public_key.hex(), "hash": chain.hash}


CHAIN = page_chain(QUICKNET)


def tlock(key, values):
    node_modules()
    calls = [{"round": ROUND, "signature": SIGNATURE.hex(), key: value} for value in values]
    return run_script("tlock.cjs", {"chain": BEACONS["quicknet"], "calls": calls})


def bundle(calls, random=()):
    return run_script("bundle.cjs", {"calls": calls, "random": random}, crypto_bundle())


def opened(seals):
    return [unseal(read_envelope(text), SIGNATURE).decode() for text in seals]


def test_tlock_js_opens_our_seals():
    assert tlock("sealed", [seal(QUICKNET, ROUND, text.encode()) for text in TEXTS]) == TEXTS


def test_we_open_the_seals_of_tlock_js():
    assert opened(tlock("plaintext", TEXTS)) == TEXTS


def test_python_opens_the_browsers_seals_and_would_armour_them_alike():
    seals = bundle([["seal", CHAIN, ROUND, text] for text in ["", *TEXTS]])
    assert opened(seals) == ["", *TEXTS]
    assert [armour(read_envelope(text)) for text in seals] == seals
    assert len({read_envelope(text).wrapped_key for text in seals}) == len(seals)


def test_the_browser_makes_the_known_seals_byte_for_byte():
    for vector in VECTORS:
        random = [vector["intermediates"][key] for key in ("file_key", "sigma", "payload_nonce")]
        assert bundle([["seal", CHAIN, vector["round"], vector["plaintext"]]], random) == [vector["ciphertext"]]


def test_the_browser_refuses_to_make_a_seal_that_could_not_count():
    refusals = [
        (CHAIN, ROUND, "é" * (PLAINTEXT_BYTES // 2 + 1), "too long"),
        (CHAIN | {"hash": "52db"}, ROUND, "", "chain hash"),
        *((CHAIN, round, "", "not a beacon round") for round in (0, -1, 1.5, None, "07", 2**53)),
        *((CHAIN | {"public_key": key.hex()}, 1, "", "public key") for key in bad_points(QUICKNET.public_key).values()),
    ]
    answers = bundle([["seal", *refusal[:3]] for refusal in refusals])
    for answer, (*_, cause) in zip(answers, refusals, strict=True):
        assert cause in answer["error"]


def test_the_browser_accepts_the_known_rounds():
    calls = [["verifyRound", page_chain(chain), known["round"], known["signature"]] for chain, known in ROUNDS]
    assert bundle(calls) == [True] * len(calls)


def test_the_browser_accepts_no_other_signature():
    wrong = [SIGNATURES[42].hex(), "", "zz", None, *(point.hex() for point in bad_points(SIGNATURE).values())]
    calls = [["verifyRound", CHAIN, ROUND, signature] for signature in wrong]
    calls.append(["verifyRound", page_chain(PRACTICE), ROUND, SIGNATURE.hex()])
    calls.append(["verifyRound", {"public_key": "c0" + "00" * 95}, ROUND, "c0" + "00" * 47])
    assert bundle(calls) == [False] * len(calls)


def test_the_browser_hashes_text_and_bytes():
    answers = bundle([["sha256Hex", TEXTS[0]], ["sha256Hex", list(SIGNATURE)]])
    assert answers == [sha256(TEXTS[0].encode()).hexdigest(), sha256(SIGNATURE).hexdigest()]


def test_the_bundle_keeps_each_librarys_licence():
    text = crypto_bundle().read_text(encoding="utf-8")
    assert text.count("Permission is hereby granted") == 3
    assert all(f"@noble/{name} " in text for name in ("ciphers", "curves", "hashes"))
