import socket
from dataclasses import replace

import pytest

from fightcard.adapters.relays import RelayError, Relays
from fightcard.beacon.chain import PRACTICE, QUICKNET
from fightcard.beacon.signatures import practice_signature
from tests.beacon.known import SIGNATURES
from tests.standins.relay import PrivateChain, Relay

BEACON = PrivateChain()
REASONS = {
    "down": "could not be reached",
    "slow": "did not answer within 0.3 seconds",
    "drip": "did not answer within 0.3 seconds",
    "early": "did not have it yet (HTTP 425)",
    "missing": "did not have it yet (HTTP 404)",
    "broken": "answered with an error (HTTP 500)",
    "redirect": "sent a redirect",
    "rubbish": "sent something that is not a beacon round",
    "huge": "sent far too much",
    "another-round": "sent another round",
    "forged": "sent a signature that is not the beacon's",
}


@pytest.fixture(autouse=True)
def no_chosen_relays(monkeypatch):
    monkeypatch.delenv("FIGHTCARD_RELAYS", raising=False)


@pytest.fixture
def relays():
    """So patient that a busy machine cannot pass for a slow relay."""
    return Relays(timeout=60, head_start=60, pause=0)


def failure(relays, *urls, round=7):
    with pytest.raises(RelayError) as raised:
        relays.fetch(BEACON.chain(*urls), round)
    return str(raised.value)


def test_the_environment_replaces_the_chains_relays(relays, monkeypatch):
    with Relay(QUICKNET) as listed, Relay(QUICKNET) as empty, Relay(QUICKNET, SIGNATURES) as full:
        monkeypatch.setenv("FIGHTCARD_RELAYS", f"{empty.url}, {full.url}/,")
        assert relays.fetch(replace(QUICKNET, relays=(listed.url,)), 42) == SIGNATURES[42]
    assert listed.requests == []
    assert empty.requests == full.requests == [f"/{QUICKNET.hash}/public/42"]


def test_the_practice_beacon_needs_no_relay(relays):
    assert relays.fetch(PRACTICE, 7) == practice_signature(7)


@pytest.mark.parametrize("mood", REASONS)
def test_a_failing_relay_is_named_with_the_reason(mood, relays):
    with BEACON.relay(mood) as relay:
        message = failure(Relays(timeout=0.3, pause=0) if mood in ("slow", "drip") else relays, relay.url)
    assert f"no relay gave round 7 of private: {relay.url.removeprefix('http://')} {REASONS[mood]}" in message
    assert "/moved" not in relay.requests


@pytest.mark.parametrize("mood", REASONS)
def test_the_next_relay_takes_over_and_is_then_asked_first(mood):
    relays = Relays(timeout=60, head_start=0.5 if mood in ("slow", "drip") else 60)
    with BEACON.relay(mood) as bad, BEACON.relay() as good:
        chain = BEACON.chain(bad.url, good.url)
        assert relays.fetch(chain, 7) == BEACON.sign(7)
        relays._head_start = 60
        assert relays.fetch(chain, 8) == BEACON.sign(8)
    assert (len(bad.requests), len(good.requests)) == (1, 2)


def test_a_passing_failure_is_retried(relays):
    with BEACON.relay(first=("down", "early")) as relay:
        assert relays.fetch(BEACON.chain(relay.url), 7) == BEACON.sign(7)


def test_a_relay_that_is_down_is_not_asked_for_every_round(relays):
    with BEACON.relay("down") as relay:
        assert all("could not be reached" in failure(relays, relay.url, round=round) for round in range(1, 101))
    assert len(relay.requests) == 3


def test_a_relay_that_is_silent_is_not_waited_for_every_round():
    relays = Relays(timeout=0.3, pause=0)
    with BEACON.relay("slow") as relay:
        assert all("did not answer" in failure(relays, relay.url, round=round) for round in range(1, 101))
    assert len(relay.requests) <= 2


def test_a_relay_that_lacks_some_rounds_is_still_asked_for_others(relays):
    with Relay(BEACON.chain(), {20: BEACON.sign(20)}) as relay:
        assert all("HTTP 425" in failure(relays, relay.url, round=round) for round in range(1, 11))
        assert relays.fetch(BEACON.chain(relay.url), 20) == BEACON.sign(20)
    assert len(relay.requests) == 3 + 9 + 1


def test_a_closed_port_is_out_of_reach():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        message = failure(Relays(timeout=5, pause=0), f"http://127.0.0.1:{held.getsockname()[1]}")
    # macOS ignores a call to a port that is held and not listening, where others refuse it.
    assert "could not be reached" in message or "did not answer" in message


@pytest.mark.parametrize(
    "body",
    [b"", b"null", b"[]", b"\xff", b"[" * 10_000, b'{"round": 7}', b'{"round": 7, "signature": 1}'],
    ids=range(7),
)
def test_any_rubbish_is_only_rubbish(body, relays):
    with BEACON.relay("rubbish") as relay:
        relay.body = body
        assert "not a beacon round" in failure(relays, relay.url)


@pytest.mark.parametrize("address", ["no-scheme", "http://[", "http://127.0.0.1:port", "http://"])
def test_a_mistyped_address_is_called_one(address, relays):
    assert "is not an address" in failure(relays, address)


def test_a_chain_without_relays_says_where_to_list_them(relays):
    assert "beacon.toml" in failure(relays)


def test_a_password_in_an_address_is_not_repeated(relays):
    with BEACON.relay() as relay:
        assert "hush" not in failure(relays, relay.url.replace("//", "//host:hush@") + "/hush")
