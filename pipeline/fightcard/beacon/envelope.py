"""The outside of a seal: an armoured age file with one tlock stanza. All of it can be read before the reveal."""

from __future__ import annotations

import html
import re
from base64 import b64decode, b64encode
from dataclasses import dataclass
from hashlib import sha256

from fightcard.beacon.chain import LAST_ROUND
from fightcard.core.faults import Problem

BEGIN = "-----BEGIN AGE ENCRYPTED FILE-----"
END = "-----END AGE ENCRYPTED FILE-----"
PLAINTEXT_BYTES = 16 * 1024
NONCE_BYTES = 16
SEAL_AGAIN = "seal the orders again, with the site's form or `fightcard seal`"

_COPY_AGAIN = "copy the sealed text again, whole and unchanged, from its BEGIN line to its END line"
_TAG_BYTES = 16
_CHUNK_BYTES = 64 * 1024
_VERSION = b"age-encryption.org/v1\n"
_STANZA = re.compile(rb"-> tlock ([1-9][0-9]{0,19}) ([0-9a-f]{64})\n")
# The key has 128 bytes and the MAC 32, in unpadded base64. The last digit of each has two spare bits, which must be
# zero.
_KEY_AND_MAC = re.compile(
    rb"((?:[A-Za-z0-9+/]{64}\n){2}[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048])\n--- ([A-Za-z0-9+/]{42}[AEIMQUYcgkosw048])\n"
)


@dataclass(frozen=True, slots=True)
class Envelope:
    """A parsed seal. `data` is the whole age file, and `digest` its SHA-256. The payload begins at `payload_start`."""

    round: int
    chain_hash: str
    digest: str
    wrapped_key: bytes
    mac: bytes
    data: bytes
    payload_start: int

    @property
    def header(self) -> bytes:
        """Return what the MAC covers: everything up to and including the three dashes."""
        return self.data[: self.data.rindex(b" ", 0, self.payload_start)]

    @property
    def payload(self) -> bytes:
        return self.data[self.payload_start :]

    @property
    def plaintext_size(self) -> int:
        return len(self.data) - self.payload_start - NONCE_BYTES - _TAG_BYTES


def read_envelope(text: str) -> Envelope:
    """Parse an armoured seal. Line ends and indentation may vary, but the rest of its shape must be exact."""
    text = text.strip()
    if not text.startswith(BEGIN):
        raise Problem(f"the sealed text does not start with {BEGIN}", _COPY_AGAIN)
    if text.count(BEGIN) > 1:
        raise Problem("there is more than one sealed text here", "keep only the one for this match")
    if not text.endswith(END):
        cause = "goes on after its END line" if END in text else "is cut off before its END line"
        raise Problem(f"the sealed text {cause}", _COPY_AGAIN)
    return _from_base64("".join(text[len(BEGIN) : -len(END)].split()))


def armour(envelope: Envelope) -> str:
    return armour_bytes(envelope.data)


def armour_bytes(data: bytes) -> str:
    return f"{BEGIN}\n{_in_lines(b64encode(data).decode())}\n{END}\n"


def write_header(round: int, chain_hash: str, wrapped_key: bytes) -> bytes:
    body = _in_lines(b64encode(wrapped_key).decode().rstrip("="))
    return _VERSION + f"-> tlock {round} {chain_hash}\n{body}\n---".encode()


def _in_lines(text: str) -> str:
    return "\n".join(text[start : start + 64] for start in range(0, len(text), 64))


def _from_base64(text: str) -> Envelope:
    try:
        data = b64decode(text, validate=True)
    except ValueError:
        data = None
    # Python versions differ over surplus padding, and every machine must give the same answer.
    if data is None or len(text) != (len(data) + 2) // 3 * 4:
        stray = re.search(r"[^A-Za-z0-9+/=]", text)
        cause = f"{stray[0]!a} does not belong in it" if stray else "characters have been lost or added"
        raise Problem(f"the sealed text is damaged: {cause}", _COPY_AGAIN)
    return _from_bytes(data)


def _from_bytes(data: bytes) -> Envelope:
    stanza = _STANZA.match(data, len(_VERSION)) if data.startswith(_VERSION) else None
    rest = _KEY_AND_MAC.match(data, stanza.end()) if stanza else None
    if not stanza or not rest or int(stanza[1]) > LAST_ROUND:
        raise Problem(f"the sealed text {_header_fault(data)}", SEAL_AGAIN)
    envelope = Envelope(
        round=int(stanza[1]),
        chain_hash=stanza[2].decode(),
        digest=sha256(data).hexdigest(),
        wrapped_key=b64decode(rest[1] + b"="),
        mac=b64decode(rest[2] + b"="),
        data=data,
        payload_start=rest.end(),
    )
    if envelope.plaintext_size < 0:
        raise Problem("the sealed text is cut off: it has a header and no orders", _COPY_AGAIN)
    # One chunk is part of the envelope's shape. The 16 kB limit is part of the plaintext's grammar, so a seal
    # between the two is well formed, and opens to nothing.
    if envelope.plaintext_size > _CHUNK_BYTES:
        raise Problem(f"the sealed text holds {envelope.plaintext_size:,} bytes, far more than any orders", SEAL_AGAIN)
    return envelope


def _header_fault(data: bytes) -> str:
    if not data.startswith(_VERSION):
        return "is not an age v1 file"
    header = data.partition(b"\n--- ")[0]
    if (stanzas := header.count(b"\n-> ")) != 1:
        return f"has {stanzas} recipient stanzas, and must have exactly one, for the beacon"
    if not header.startswith(b"-> tlock ", len(_VERSION)):
        return "is locked with a key or a passphrase, and not to a beacon round"
    stanza = _STANZA.match(data, len(_VERSION))
    if not stanza or int(stanza[1]) > LAST_ROUND:
        return "does not name a beacon round and a chain"
    return "has a damaged header"


_DASHES = r"\-\u2010-\u2015\u2212\u2e3a\u2e3b\ufe58\ufe63\uff0d"
# The length is bounded because html.unescape raises on a number with thousands of digits.
_ENTITY = re.compile(r"&#?\w{1,10};")
# This matches HTML tags, BBCode tags, line ends written as in a quoted string, and Markdown's backslashes.
_MARKUP = re.compile(r"</?[a-z][^<>\n]{0,300}>|\[/?[a-z*][^\[\]\n]{0,300}\]|\\[nrt]|\\", re.IGNORECASE)
# This matches space of every kind, marks of quotation and code, and the invisible characters that let a long word
# break.
_FILLER = re.compile(r"[\s>|`*\u00ad\u200b-\u200f\u2060\ufeff]+")
_MARKER = re.compile(rf"[{_DASHES}](BEGIN|END)AGEENCRYPTEDFILE")
_DASH = re.compile(f"[{_DASHES}]")
_OPENING = b64encode(_VERSION[:21]).decode()


def find_armour(post: str) -> str | None:
    """Return the sealed text in a forum post or a message as it was before the forum re-wrapped it, or None."""
    unescaped = _ENTITY.sub(lambda entity: html.unescape(entity[0]), post)
    text = _FILLER.sub("", _MARKUP.sub("", unescaped))
    pieces = _MARKER.split(text)
    markers = pieces[1::2]
    if not markers and _OPENING not in text:
        return None
    if not markers or markers != ["BEGIN", "END"] * (len(markers) // 2):
        missing = "END" if markers.count("BEGIN") > markers.count("END") else "BEGIN"
        raise Problem(f"the sealed text is cut off: its {missing} line is missing", _COPY_AGAIN)
    found = {armour(_from_base64(_DASH.sub("", body))) for body in pieces[2::4]}
    if len(found) > 1:
        raise Problem(
            f"there are {len(found)} different sealed texts here",
            "keep only the one to hand in; a reply may be quoting an earlier one",
        )
    return found.pop()
