import html
import json
import pickle
import subprocess
import sys
import textwrap
from base64 import b64decode
from contextlib import suppress
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fightcard.beacon.chain import QUICKNET
from fightcard.beacon.envelope import BEGIN, END, armour, armour_bytes, find_armour, read_envelope
from fightcard.core.faults import Problem
from tests.beacon.known import ENVELOPE, SEALED, VECTORS, edited

LINES = SEALED.splitlines()
BODY = "".join(LINES[1:-1])
OTHER = VECTORS[1]["ciphertext"]


def test_an_envelope_names_its_round_chain_and_digest():
    assert (ENVELOPE.round, ENVELOPE.chain_hash) == (2, QUICKNET.hash)
    assert ENVELOPE.digest == sha256(b64decode(BODY)).hexdigest()
    assert pickle.loads(pickle.dumps(ENVELOPE)) == ENVELOPE


@pytest.mark.parametrize(
    "text", [SEALED.replace("\n", "\r\n"), "\n" + textwrap.indent(SEALED, " \t"), f"{BEGIN}\n{BODY}\n{END}"]
)
def test_line_ends_and_indentation_change_nothing(text):
    assert read_envelope(text) == ENVELOPE
    assert armour(read_envelope(text)) == SEALED


FAULTS = {
    "empty": ("", "does not start with"),
    "no end": ("\n".join(LINES[:-1]), "cut off before its END line"),
    "text after": (SEALED + "good luck", "goes on after"),
    "two seals": (SEALED + OTHER, "more than one"),
    "nothing inside": (f"{BEGIN}\n{END}", "not an age v1 file"),
    "stray character": (SEALED.replace("YWdl", "YW!l"), "'!' does not belong"),
    "not ASCII": (SEALED.replace("YWdl", "YWél"), "does not belong"),
    "lost character": (SEALED.replace("YWdl", "YWd"), "lost or added"),
    "surplus padding": (SEALED.replace("==", "======"), "lost or added"),
    "lost line": ("\n".join(LINES[:4] + LINES[5:]), "damaged header"),
    "version": (edited(b"/v1", b"/v2"), "not an age v1 file"),
    "two stanzas": (edited(b"\n--- ", b"\n-> X25519 abc\nabc\n--- "), "2 recipient stanzas"),
    "other stanza": (edited(b"tlock", b"scrypt"), "not to a beacon round"),
    "round zero": (edited(b"tlock 2", b"tlock 0"), "does not name a beacon round"),
    "leading zero": (edited(b"tlock 2", b"tlock 02"), "does not name a beacon round"),
    "round too large": (edited(b"tlock 2", b"tlock %d" % 2**64), "does not name a beacon round"),
    "round far too large": (edited(b"tlock 2", b"tlock " + b"9" * 5000), "does not name a beacon round"),
    "short chain": (edited(b" 52db", b" db"), "and a chain"),
    "spare bits": (edited(b"+fo\n", b"+fp\n"), "damaged header"),
    "short MAC": (edited(b"--- eda", b"--- "), "damaged header"),
    "no payload": (armour_bytes(ENVELOPE.data[: ENVELOPE.payload_start + 31]), "cut off"),
    "two chunks": (armour_bytes(ENVELOPE.data + bytes(2**16)), "far more than any orders"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_misshapen_envelope_is_refused_with_cause_and_remedy(name):
    text, cause = FAULTS[name]
    with pytest.raises(Problem, match=cause) as raised:
        read_envelope(text)
    assert raised.value.remedy


POSTS = {
    "among words": f"Hi! I <3 this [game] - it's > chess.\n\n{SEALED}\n-- \nAnvil",
    "joined": SEALED.replace("\n", ""),
    "spaces": SEALED.replace("\n", " "),
    "narrow": "\n".join(SEALED.replace("\n", " ")[start : start + 19] for start in range(0, len(SEALED), 19)),
    "quoted twice": textwrap.indent(SEALED, "> > "),
    "BBCode": f'[quote="Anvil" post=3][CODE]{SEALED}[/CODE][/quote]',
    "BBCode on each line": "".join(f"[font=Courier New]{line}[/font]\n" for line in LINES),
    "HTML": "<p>" + SEALED.replace("\n", "<br />\n").replace(" AGE ", "&nbsp;AGE<wbr> ").replace("+", "&#43;"),
    "escaped HTML": html.escape(textwrap.indent(SEALED.replace("\n", "<br>\n"), "> ")),
    "odd spaces": SEALED.replace(" ", "\xa0").replace("Y", "Y\u200b").replace("W", "\xadW"),
    "typographic dashes": SEALED.replace("-----", "—–"),
    "Markdown": "```\n" + SEALED.replace("-----", "\\-----").replace("+", "\\+") + "```",
    "whole file": f'# Anvil\'s orders\r\nsealed = """\r\n{SEALED}"""\r\n',
    "one-line string": f"sealed = {json.dumps(SEALED)}",
    "quoted and repeated": textwrap.indent(SEALED, "> ") + "Again:\n" + SEALED,
}


@pytest.mark.parametrize("name", POSTS)
def test_a_seal_is_recovered_however_the_forum_wrapped_it(name):
    assert find_armour(POSTS[name]) == SEALED


@pytest.mark.parametrize("post", ["", "Round 1\n05 20 00 = 25", "Where does BEGIN AGE ENCRYPTED FILE go?"])
def test_a_post_without_a_seal_has_none(post):
    assert find_armour(post) is None


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        (SEALED + OTHER, "2 different sealed texts"),
        (SEALED[:300], "END line is missing"),
        (SEALED[:300] + OTHER, "END line is missing"),
        (SEALED[300:], "BEGIN line is missing"),
        (BODY, "BEGIN line is missing"),
        (SEALED.replace(LINES[3], "…"), "damaged"),
    ],
    ids=range(6),
)
def test_a_post_with_a_spoilt_seal_or_two_is_refused(post, cause):
    with pytest.raises(Problem, match=cause):
        find_armour(post)


@settings(deadline=None, derandomize=True)
@given(st.integers(0, len(SEALED)), st.integers(0, 70), st.text(max_size=8))
def test_any_damage_gives_an_envelope_or_a_problem(start, lost, added):
    text = SEALED[:start] + added + SEALED[start + lost :]
    with suppress(Problem):
        assert armour(read_envelope(text)) == find_armour(text)
    with suppress(Problem):
        assert (found := find_armour(text)) is None or armour(read_envelope(found)) == found


def test_a_reference_to_no_character_is_only_words():
    assert find_armour(f"&#{'9' * 5000}; {SEALED}") == SEALED


def test_reading_envelopes_loads_no_heavy_library():
    script = "import sys, fightcard.beacon.envelope, fightcard.adapters.relays; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"py_arkworks_bls12381", "cryptography", "httpx"} & set(loaded)
