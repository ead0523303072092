"""The one step that applies a plan, for the terminal, an issue and the desk. It asks nothing and prints nothing."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto

from fightcard.actions.plan import Plan

# Writes all of a plan's changes, or raises an error. `adapters.folder.Folder` is the one for a disk.
Store = Callable[[Plan], None]


class Applied(Enum):
    UNCHANGED = auto()
    NOT_CONFIRMED = auto()
    WRITTEN = auto()


def apply(plan: Plan, store: Store, *, is_confirmed: bool) -> Applied:
    """Write a plan, unless it changes nothing or needs a confirmation that the host has not given."""
    if not plan.changes:
        return Applied.UNCHANGED
    if plan.needs_confirming and not is_confirmed:
        return Applied.NOT_CONFIRMED
    store(plan)
    return Applied.WRITTEN
