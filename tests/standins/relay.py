"""A drand relay on loopback, honest or not, and a private chain for it to serve."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Event, Thread

import tomli_w
from py_arkworks_bls12381 import G2Point, Scalar

from fightcard.beacon.chain import PRACTICE, Chain, randomness
from fightcard.beacon.curve import round_point
from fightcard.beacon.signatures import practice_signature

Rounds = Mapping[int, bytes] | Callable[[int], bytes | None]

_STATUSES = {"early": 425, "missing": 404, "broken": 500, "redirect": 302}
MOODS = ("honest", "down", "slow", "drip", "rubbish", "huge", "another-round", "forged", *_STATUSES)


class Relay:
    """Serves `rounds` (a mapping, or a function of the round) at `url`, and answers 425 for any other round.

        with Relay(QUICKNET, {42: signature}, mood="forged") as relay:
            monkeypatch.setenv("FIGHTCARD_RELAYS", relay.url)

    `mood` is one of MOODS. `mood`, `rounds` and `body` (what "rubbish" sends) may be changed while it runs. The
    moods in `first` are used up, one a request, before `mood` applies. `requests` lists the paths asked for.
    """

    def __init__(self, chain: Chain, rounds: Rounds | None = None, mood: str = "honest", first: tuple[str, ...] = ()):
        assert {mood, *first} <= set(MOODS)
        self.chain = chain
        self.rounds = {} if rounds is None else rounds
        self.mood = mood
        self.first = list(first)
        self.body = b"<html>Welcome to the hotel's network</html>"
        self.requests: list[str] = []
        self.closing = Event()

    def __enter__(self):
        self._server = ThreadingTCPServer(("127.0.0.1", 0), _Handler)
        self._server.relay = self
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}"
        self._thread = Thread(target=self._server.serve_forever, args=(0.01,), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()

    def answer(self, path: str, mood: str) -> tuple[int, bytes]:
        asked = re.fullmatch(rf"/{self.chain.hash}/public/(\d+)", path)
        if mood in _STATUSES or not asked:
            return _STATUSES.get(mood, 404), b""
        if mood == "rubbish":
            return 200, self.body
        round = int(asked[1]) + (mood == "another-round")
        signature = self.rounds(round) if callable(self.rounds) else self.rounds.get(round)
        if mood == "forged" or (mood == "another-round" and not signature):
            signature = practice_signature(round + 1)
        if not signature:
            return 425, b""
        body = json.dumps({"round": round, "randomness": randomness(signature), "signature": signature.hex()})
        return 200, body.encode() + (b" " * 2**20 if mood == "huge" else b"")


class _Handler(BaseHTTPRequestHandler):
    timeout = 10

    def do_GET(self):
        relay = self.server.relay
        relay.requests.append(self.path)
        mood = relay.first.pop(0) if relay.first else relay.mood
        if mood == "slow":
            relay.closing.wait()
        # "down" hangs up and keeps its port, which another program could take if it were closed.
        if mood in ("slow", "down"):
            return
        status, body = relay.answer(self.path, mood)
        location = f"Location: {relay.url}/moved\r\n" if mood == "redirect" else ""
        reply = f"HTTP/1.0 {status} -\r\n{location}Content-Length: {len(body)}\r\n\r\n".encode() + body
        with suppress(OSError):
            while mood == "drip" and reply and not relay.closing.wait(0.05):
                self.wfile.write(reply[:1])
                reply = reply[1:]
            self.wfile.write(reply)


@dataclass(frozen=True)
class PrivateChain:
    """A chain that fightcard takes for a real one, and whose secret the test holds.

    beacon = PrivateChain()
    with beacon.relay() as relay:
        files[f"seeds/{beacon.name}/beacon.toml"] = beacon.toml(relay.url)
    """

    name: str = "private"
    genesis_time: int = PRACTICE.genesis_time
    period: int = 3

    @property
    def _secret(self) -> Scalar:
        return Scalar.from_be_bytes_mod_order(sha256(f"test chain {self.name}".encode()).digest())

    def chain(self, *relays: str) -> Chain:
        key = (G2Point() * self._secret).to_compressed_bytes()
        return Chain(self.name, key, sha256(key).hexdigest(), self.genesis_time, self.period, relays)

    def sign(self, round: int) -> bytes:
        return (round_point(round) * self._secret).to_compressed_bytes()

    def relay(self, mood: str = "honest", first: tuple[str, ...] = ()) -> Relay:
        """A relay that has every round."""
        return Relay(self.chain(), self.sign, mood, first)

    def toml(self, *relays: str) -> str:
        """The text of seeds/<name>/beacon.toml."""
        chain = self.chain()
        timing = {"genesis_time": self.genesis_time, "period": self.period}
        return tomli_w.dumps({"public_key": chain.public_key.hex(), "hash": chain.hash, **timing, "relays": relays})
