"""One match, as the referee finds it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from fightcard.beacon.envelope import Envelope
from fightcard.core.ids import MatchId
from fightcard.core.outcome import Outcome
from fightcard.core.text import listing
from fightcard.formats.contract import Pairing
from fightcard.league.plaintext import Dud
from fightcard.league.rulings import Award, Holiday, Postpone, Ruling
from fightcard.rulebook.fight import FightLog
from fightcard.rulebook.orders import Orders

# Hand-ins close this long before the reveal, so that none can be made with the beacon round in hand.
CLOSING_MARGIN = timedelta(minutes=1)
# A turn, and the deadline that it was given.
DueDate = tuple[int, datetime]


class State(StrEnum):
    SCHEDULED = "scheduled"
    WAITING = "waiting"
    PLAYED = "played"


class Cause(StrEnum):
    DUE = "due"
    BEACON = "beacon"
    POLL = "poll"
    ROLLS = "rolls"
    NO_SCORE = "no-score"
    DISPUTED = "disputed"
    LEVEL_SCORE = "level-score"
    NO_ORDERS = "no-orders"
    HOST_HAS_ORDERS = "orders-by-message"
    PAIRED_LATE = "paired-late"
    DOUBLE_FORFEIT = "double-forfeit"
    TIE = "tie"
    EARLIER_MATCH = "earlier-match"
    FIELD = "field"
    SPOILT = "spoilt-evidence"
    GAME_FAILED = "game-failed"


class Wait(NamedTuple):
    """`reason` completes "It waits because …". `fighters` are those whom it is about."""

    cause: Cause
    reason: str
    fighters: tuple[str, ...] = ()
    # If `reason` has fighters' names, the one with ids, whose words the JSON exports have promised.
    exported: str = ""

    @property
    def is_for_host(self) -> bool:
        return self.cause not in (Cause.DUE, Cause.BEACON, Cause.EARLIER_MATCH)

    @property
    def is_for_pipeline(self) -> bool:
        """The inputs are in and the match will be played from them: only a run, or a relay, is missing."""
        return self.cause in (Cause.DUE, Cause.BEACON)


@dataclass(frozen=True, slots=True)
class Window:
    """The time in which a match takes hand-ins for one turn. Most matches have a single turn."""

    turn: int
    # The deadline by the schedule and the rulings; and the one in force, which a late poll may have moved.
    scheduled: datetime
    deadline: datetime
    reveal: datetime
    beacon_round: int
    # As it was before its last postponement.
    moved_from: Window | None = field(default=None, compare=False, repr=False)

    @property
    def earlier_rounds(self) -> tuple[int, ...]:
        """Those that it had before it was postponed. A seal to one still counts, but can be read early."""
        rounds, window = [], self.moved_from
        while window:
            rounds.append(window.beacon_round)
            window = window.moved_from
        return tuple(reversed(rounds))

    @property
    def closes(self) -> datetime:
        """The last moment for a hand-in."""
        return self.reveal - CLOSING_MARGIN


class OrdersUsed(NamedTuple):
    """What one fighter fought with. With no `orders` they forfeit."""

    orders: Orders | None = None
    envelope: Envelope | None = None
    dud: Dud | None = None
    repeated_from: MatchId | None = None


class Count(NamedTuple):
    """A match's votes. `source` is the match whose poll or ballots they are: a rematch may borrow them."""

    votes: tuple[int, ...]
    source: MatchId
    counted: dict[str, str]
    uncounted: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class Played:
    """A result, or a fight between two turns. `fight` is None for a forfeit, and `record` is what its file holds."""

    fighters: tuple[str, ...]
    outcome: Outcome
    fight: FightLog | None
    # Empty in a game that takes none. With no orders after the first turn, a fighter's plan went on.
    orders_by_turn: tuple[tuple[OrdersUsed, ...], ...]
    count: Count | None
    randomness: str | None
    seed: str | None
    beacon_rounds: frozenset[int]
    record: dict[str, Any]

    @property
    def orders(self) -> tuple[OrdersUsed, ...] | None:
        """Those of the first turn."""
        return self.orders_by_turn[0] if self.orders_by_turn else None

    @property
    def later_orders(self) -> tuple[tuple[OrdersUsed, ...], ...]:
        return self.orders_by_turn[1:]

    @property
    def winner(self) -> str | None:
        return None if self.outcome.winner is None else self.fighters[self.outcome.winner]

    @property
    def is_paused(self) -> bool:
        return self.fight is not None and self.fight.is_paused


@dataclass(slots=True, eq=False)
class Match:
    id: MatchId
    in_bracket: bool
    # The first turn's by the schedule, and then each postponement.
    due_dates: list[DueDate]
    pairing: Pairing
    # One for each turn that it may need. `windows.py` works them out.
    windows: tuple[Window, ...] = ()
    # The fight as it stood after each turn that did not end it.
    turn_results: list[Played] = field(default_factory=list)

    # When the present fighters became known; None if they came straight from the draw, or are not known.
    paired_at: datetime | None = None
    ever_held_by: frozenset[str] = frozenset()
    # False for a reset or a third game that the results before it have made needless.
    is_needed: bool = True

    # The result of fighting it, which stays even when superseded; and the outcome that counts now.
    result: Played | None = None
    outcome: Outcome | None = None
    award: Award | None = None
    # In a bracket, who goes on. After a draw that is someone, although nobody won.
    advances: str | None = None
    wait: Wait | None = None

    rulings: list[Ruling] = field(default_factory=list)
    # The same, to look one up in.
    ruling_set: set[Ruling] = field(default_factory=set)
    has_late_ruling: bool = False
    superseded_by: Ruling | None = None
    rematch: MatchId | None = None

    @property
    def turn(self) -> int:
        """The one that comes next; once the match is played, its last."""
        return len(self.turn_results) + 1

    @property
    def window(self) -> Window:
        """That turn's, which the match's own deadline and reveal follow."""
        return self.windows[len(self.turn_results)]

    @property
    def turns(self) -> tuple[Window, ...]:
        """The windows that it has used, and while it is undecided those that it may yet."""
        if self.result:
            return self.windows[: self.turn]
        return self.windows[: len(self.turn_results) or 1] if self.is_decided else self.windows

    @property
    def latest_result(self) -> Played | None:
        """Its result, or else the fight so far."""
        return self.result or (self.turn_results[-1] if self.turn_results else None)

    @property
    def scheduled(self) -> datetime:
        return self.window.scheduled

    @property
    def deadline(self) -> datetime:
        return self.window.deadline

    @property
    def closes(self) -> datetime:
        return self.window.closes

    @property
    def reveal(self) -> datetime:
        return self.window.reveal

    @property
    def beacon_round(self) -> int:
        return self.window.beacon_round

    @property
    def fighters(self) -> tuple[str | None, ...]:
        """The fighter on each side, or None where the side is empty or not known yet."""
        return tuple([slot if isinstance(slot, str) else None for slot in self.pairing])

    @property
    def contestants(self) -> tuple[str, ...] | None:
        """The fighters, once every side has one. Until then, and for a bye, it is None."""
        known = [slot for slot in self.pairing if isinstance(slot, str)]
        return tuple(known) if len(known) == len(self.pairing) else None

    @property
    def between(self) -> str:
        """ "anvil and briar", or "anvil and nobody"."""
        return listing(fighter or "nobody" for fighter in self.fighters)

    @property
    def superseded(self) -> bool:
        """Replaced by a rematch, or played and then awarded or made needless."""
        return self.rematch is not None or (self.result is not None and (self.award is not None or not self.is_needed))

    @property
    def is_decided(self) -> bool:
        return self.outcome is not None or self.rematch is not None or not self.is_needed

    @property
    def state(self) -> State:
        return State.PLAYED if self.is_decided else State.WAITING if self.wait else State.SCHEDULED

    @property
    def winner(self) -> str | None:
        return None if self.outcome is None or self.outcome.winner is None else self.fighters[self.outcome.winner]

    @property
    def dated(self) -> datetime:
        """Its deadline; but a walkover or an award dates from its ruling, which may be long before that."""
        if self.is_decided and not self.result and self.rulings:
            ruled = max((ruling.date for ruling in self.rulings if ruling.kind != "postpone"), default=self.deadline)
            return min(self.deadline, max(ruled, self.paired_at or ruled))
        return self.deadline

    @property
    def is_locked(self) -> bool:
        """Played, or certain to be played from the inputs that it has."""
        return self.result is not None or (self.wait is not None and self.wait.is_for_pipeline)

    @property
    def is_under_way(self) -> bool:
        """Locked, or stopped between two turns."""
        return self.is_locked or self.window.turn > 1

    @property
    def ruled_late(self) -> bool:
        """Moved, by a ruling or a late poll, or ruled on, after its beacon round was out."""
        return self.has_late_ruling or (
            self.deadline > self.scheduled and self._is_past_scheduled_reveal(self.deadline)
        )

    def result_after(self, turn: int) -> Played | None:
        """The fight as it paused after this turn; or for turn 0, the result."""
        if not turn:
            return self.result
        return self.turn_results[turn - 1] if turn <= len(self.turn_results) else None

    def add_ruling(self, ruling: Ruling) -> None:
        self.rulings.append(ruling)
        self.ruling_set.add(ruling)
        # Moving a turn that is still to come tells nobody anything.
        is_mid_fight = bool(self.turn_results) and not isinstance(ruling, Postpone | Holiday)
        self.has_late_ruling |= is_mid_fight or self._is_past_scheduled_reveal(ruling.date)

    def _is_past_scheduled_reveal(self, moment: datetime) -> bool:
        return moment - self.scheduled >= self.reveal - self.deadline
