"""The one step that applies a plan, for the terminal, an issue and the desk. It asks nothing and prints nothing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from fightcard.actions.plan import Plan
from fightcard.adapters.drafts import keep
from fightcard.adapters.store import remove_files, write_files

# Writes all of a plan's changes, or raises an error.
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


@dataclass
class Folder:
    """A store on the disk. The caller holds the league's lock from before the plan is made until it is applied."""

    root: Path
    # Where the players' files that were replaced have been kept, out of git's reach.
    kept: list[Path] = field(default_factory=list)

    def __call__(self, plan: Plan) -> None:
        self.kept += [keep(self.root, name, data) for name, data in plan.replaced.items()]
        remove_files(self.root, plan.removed)
        write_files(self.root, plan.files)
