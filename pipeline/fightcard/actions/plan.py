"""What an action is given, and what it answers. Neither touches the disk: whoever calls it writes the files."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from fightcard.adapters.settle import Mode, settle, settle_snapshot
from fightcard.core.faults import Fault, Faults
from fightcard.core.remedies import Task, Way
from fightcard.core.vocabulary import Vocabulary
from fightcard.league.load import load_what_is_sound
from fightcard.league.model import League
from fightcard.league.snapshot import Snapshot
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState

REPLACE = Way.again("to replace it", replace=True)


@dataclass
class Context:
    """The league at one time. It need not be sound, since this may be the action that fixes it."""

    snapshot: Snapshot
    # These are the part of the snapshot that can be read, and the faults in the rest.
    league: League
    faults: Sequence[Fault]
    now: datetime

    @classmethod
    def of(cls, snapshot: Snapshot, now: datetime) -> Context:
        return cls(snapshot, *load_what_is_sound(snapshot), now)

    @cached_property
    def readable_state(self) -> LeagueState:
        """Return the state of what can be read, with what is due played as far as that can be done offline."""
        return settle(self.league, self.now, Mode.RESOLVE)

    @property
    def league_state(self) -> LeagueState:
        """Return the league's state, or raise Faults if some file cannot be read."""
        self.require_readable()
        return self.readable_state

    def require_readable(self) -> None:
        """Raise Faults if some file cannot be read, along with the faults of the other tournaments."""
        if self.faults:
            raise Faults([*self.faults, *self.readable_state.faults])

    def state_with(self, files: Mapping[str, bytes | None]) -> LeagueState:
        """Return the league's state with these files, or raise Faults unless it is sound with them."""
        return settle_snapshot(self.snapshot.changed(files), self.now, Mode.RESOLVE)


@dataclass(frozen=True)
class Plan:
    # Either all these files are written, or none. If there are none, the league has all this already.
    files: Mapping[str, bytes]
    # The preview says what they change, a line at a time.
    preview: Sequence[str]
    warnings: Sequence[str] = ()
    # These are what the host will have to do next.
    tasks: Sequence[Task] = ()
    # These are players' files that are replaced, each under a name to keep it by where there is a disk.
    replaced: Mapping[str, bytes] = field(default_factory=dict)
    removed: Sequence[str] = ()
    # Whether the host must see the preview, and agree to it, before anything is written.
    needs_confirming: bool = False
    # Whether the files mark the removal as done, so that one which is cut short must not have written them.
    removes_first: bool = False

    @property
    def changes(self) -> dict[str, bytes | None]:
        return {**dict.fromkeys(self.removed), **self.files}

    def in_words(self, words: Vocabulary) -> Plan:
        """Return this plan, told in a club's own words. The texts in its new files are a user's, and stay."""
        if not words.swaps:
            return self
        # A ruling's kind is our own word, so its line is matched and gives no text.
        quoted = re.compile(rb'^kind = .*|"((?:[^"\\\n]|\\.)*)"', re.MULTILINE)
        written = (text for data in self.files.values() for text in quoted.findall(data))
        words = words.keeping(text.decode(errors="replace").replace('\\"', '"') for text in written)
        preview, warnings = ([*map(words.say, lines)] for lines in (self.preview, self.warnings))
        return replace(self, preview=preview, warnings=warnings, tasks=[*map(words.task, self.tasks)])


def with_records(
    context: Context, state: TournamentState, files: Mapping[str, bytes]
) -> tuple[dict[str, bytes], TournamentState]:
    """Return these files, followed by the tournament's records that are due with them, and its state then."""
    league_state = context.state_with(files)
    return {**files, **league_state.new_files(state.id)}, league_state.states[state.id]


class Filing(NamedTuple):
    """A file to write, and what to tell the host of it. `data` is None if the league has it already."""

    path: str
    data: bytes | None
    summary: str


def plan_filings(context: Context, filings: Sequence[Filing], warnings: Sequence[str] = ()) -> Plan:
    """Return the plan that writes these filings, or raise Faults unless the league is sound with them."""
    files = {filing.path: filing.data for filing in filings if filing.data is not None}
    context.state_with(files)
    return Plan(files, [filing.summary + ("." if filing.data else " (there already).") for filing in filings], warnings)
