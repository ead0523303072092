"""The beacon rounds and opened seals that the referee has, and those that it asks for."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from hashlib import sha256

from fightcard.beacon.chain import randomness
from fightcard.beacon.envelope import Envelope
from fightcard.core.ids import MatchId
from fightcard.league.model import Tournament

# Each item is a whole tournament, or a single match with its tournament.
Reopened = Collection[str | tuple[str, MatchId]]


@dataclass
class Evidence:
    """What is at hand for the whole league."""

    # The checked signatures are listed by beacon and round.
    rounds: dict[tuple[str, int], bytes]
    # Each seal's digest gives what it opened to, or None if it would not open.
    plaintexts: dict[str, bytes | None] = field(default_factory=dict)
    # The opening that a result records stands in for opening its seal again, except in these.
    reopened: Reopened = ()


@dataclass
class Inquiry:
    """The referee's use of the evidence in one replay of a tournament. Each `ask_` method notes what is missing."""

    tournament: Tournament
    evidence: Evidence
    wanted_rounds: set[int] = field(default_factory=set)
    wanted_seals: dict[str, Envelope] = field(default_factory=dict)

    def signature(self, beacon_round: int) -> bytes | None:
        return self.evidence.rounds.get((self.tournament.chain.name, beacon_round))

    def ask_signature(self, beacon_round: int) -> bytes | None:
        signature = self.signature(beacon_round)
        if signature is None:
            self.wanted_rounds.add(beacon_round)
        return signature

    def ask_randomness(self, beacon_round: int) -> str | None:
        if chosen := self.tournament.config.seed:
            return sha256(chosen.encode()).hexdigest()
        if progress := self.tournament.progress:
            return progress.lots
        signature = self.ask_signature(beacon_round)
        return randomness(signature) if signature else None

    def rounds_behind(self, beacon_round: int) -> frozenset[int]:
        """Return the rounds that `ask_randomness` reads. With a chosen seed or the host's lots it reads none."""
        return frozenset(() if self.tournament.config.seed or self.tournament.progress else (beacon_round,))
