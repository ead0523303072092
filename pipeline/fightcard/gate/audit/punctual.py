"""A hand-in that was made in time, and merged after the reveal because CI was late."""

from __future__ import annotations

from fightcard.gate.audit.archive import Step
from fightcard.gate.audit.occasions import Occasion


def excuse(step: Step, occasion: Occasion) -> str | None:
    return None
