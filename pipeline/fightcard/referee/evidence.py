"""What the referee knows beyond the league's files, and what it asks for."""

from __future__ import annotations

from dataclasses import dataclass, field

from fightcard.beacon.envelope import Envelope


@dataclass
class Evidence:
    # Checked signatures, by beacon and round.
    rounds: dict[tuple[str, int], bytes]
    # What each seal opened to, by its digest; None if it would not open.
    plaintexts: dict[str, bytes | None] = field(default_factory=dict)
    # Whether the opening that a result records may stand in for opening the same seal again.
    reuse_openings: bool = True


@dataclass
class Wants:
    """Of one tournament's beacon."""

    rounds: set[int] = field(default_factory=set)
    seals: dict[str, Envelope] = field(default_factory=dict)
