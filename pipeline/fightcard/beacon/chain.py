"""A beacon's chain: the key that signs its rounds, and when each round is due."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import sha256

LAST_ROUND = 2**64 - 1
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Chain:
    """A beacon's public key and timing. `genesis_time` and `period` are in seconds, as drand publishes them."""

    name: str
    public_key: bytes
    hash: str
    genesis_time: int
    period: int
    relays: tuple[str, ...] = ()

    @property
    def is_practice(self) -> bool:
        """Tell whether anyone can compute this chain's rounds. The key decides that, whatever the chain is called."""
        return self.public_key == PRACTICE.public_key

    def round_at(self, moment: datetime) -> int:
        """Return the first round that is due at or after `moment`."""
        periods, remainder = divmod(moment - self.time_of(1), timedelta(seconds=self.period))
        return max(1, 1 + periods + bool(remainder))

    def time_of(self, round: int) -> datetime:
        """Return when the round is due.

        A seal may name any round, so one beyond the calendar is due on its last day.
        """
        try:
            return _EPOCH + timedelta(seconds=self.genesis_time + self.period * (round - 1))
        except OverflowError:
            return datetime(9999, 12, 31, tzinfo=UTC)


QUICKNET = Chain(
    name="quicknet",
    public_key=bytes.fromhex(
        "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451"
        "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
    ),
    hash="52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971",
    genesis_time=1692803367,
    period=3,
    relays=("https://api.drand.sh", "https://api2.drand.sh", "https://api3.drand.sh", "https://drand.cloudflare.com"),
)

PRACTICE = Chain(
    name="practice",
    public_key=bytes.fromhex(
        "b8a4eb3bb34bd5a8f69e7499901fb1c97131708c7bcf6dd356ecf23ee778c43ed40615a74579b3fa3c46a283f08780fb"
        "1605d6d8801eeb7f47d89c23bee14c6120b18550fb588f2a29ae45adc633060833eb42b04e58c156ab05529e581e7773"
    ),
    hash="50b30dc868d40c970b1127909beea02ae759ad02c620effce394211d7ac94e6c",
    genesis_time=946684800,
    period=3,
)

BUILT_IN_CHAINS = {chain.name: chain for chain in (QUICKNET, PRACTICE)}


def randomness(signature: bytes) -> str:
    return sha256(signature).hexdigest()
