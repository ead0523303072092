"""One match, as the referee finds it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from fightcard.beacon.envelope import Envelope
from fightcard.core.dice import Roll
from fightcard.core.ids import MatchId
from fightcard.core.outcome import Outcome
from fightcard.core.text import listing
from fightcard.formats.contract import Pairing
from fightcard.league.plaintext import Dud
from fightcard.league.rulings import Award, Correction, Holiday, Postpone, Ruling
from fightcard.rulebook.fight import FightLog
from fightcard.rulebook.orders import Orders, OrdersFormat

# Hand-ins close this long before the reveal, so that none can be made with the beacon round in hand.
CLOSING_MARGIN = timedelta(minutes=1)
# A DueDate is a turn, and the deadline that it was given.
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
    LONE_REPORT = "lone-report"
    DISPUTED = "disputed"
    LEVEL_SCORE = "level-score"
    NO_ORDERS = "no-orders"
    HOST_HAS_ORDERS = "orders-by-message"
    PAIRED_LATE = "paired-late"
    DOUBLE_FORFEIT = "double-forfeit"
    TIE = "tie"
    NO_PAIRING = "no-pairing"
    EARLIER_MATCH = "earlier-match"
    FIELD = "field"
    SPOILT = "spoilt-evidence"
    UNCONFIRMED = "unconfirmed"
    GAME_FAILED = "game-failed"


class Wait(NamedTuple):
    """Why a due match cannot be played.

    `reason` completes "It waits because …", and `fighters` are those whom it is about.
    """

    cause: Cause
    reason: str
    fighters: tuple[str, ...] = ()
    # If `reason` has fighters' names, this is the version with ids, whose words the JSON exports have promised.
    exported: str = ""

    @property
    def is_for_host(self) -> bool:
        return self.cause not in (Cause.DUE, Cause.BEACON, Cause.EARLIER_MATCH)

    @property
    def is_for_pipeline(self) -> bool:
        """Tell whether the inputs are in, so that only a run or a relay's answer is missing."""
        return self.cause in (Cause.DUE, Cause.BEACON)


@dataclass(frozen=True, slots=True)
class Window:
    """The time in which a match takes hand-ins for one turn. Most matches have a single turn."""

    turn: int
    # These are the deadline by the schedule and the rulings; and the one in force, which a late poll may have moved.
    scheduled: datetime
    deadline: datetime
    reveal: datetime
    beacon_round: int
    # This is the window as it was before its last postponement.
    moved_from: Window | None = field(default=None, compare=False, repr=False)

    @property
    def earlier_rounds(self) -> tuple[int, ...]:
        """Return the beacon rounds that the window had before it was postponed.

        A seal to one still counts, but can be read early.
        """
        rounds, window = [], self.moved_from
        while window:
            rounds.append(window.beacon_round)
            window = window.moved_from
        return tuple(reversed(rounds))

    @property
    def closes(self) -> datetime:
        """Return the last moment for a hand-in."""
        return self.reveal - CLOSING_MARGIN


class OrdersUsed(NamedTuple):
    """What one fighter fought with. With no `orders` they forfeit, unless the game has a default."""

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


class DiceSeed(NamedTuple):
    """The source of the dice that are thrown after a turn's reveal. Turn 0 stands for the draw."""

    turn: int
    beacon_round: int
    randomness: str
    seed: str
    # These are the rolls that came from it, once the fight has been played.
    rolls: Sequence[Roll] = ()


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class Played:
    """A result, or a fight between two turns. `fight` is None for a forfeit, and `record` is what its file holds."""

    fighters: tuple[str, ...]
    outcome: Outcome
    fight: FightLog | None
    # This is empty in a game that takes no orders. With none after the first turn, a fighter's plan went on.
    orders_by_turn: tuple[tuple[OrdersUsed, ...], ...]
    count: Count | None
    seeds: tuple[DiceSeed, ...]
    beacon_rounds: frozenset[int]
    record: Mapping[str, Any]

    @property
    def orders(self) -> tuple[OrdersUsed, ...] | None:
        """Return the orders of the first turn."""
        return self.orders_by_turn[0] if self.orders_by_turn else None

    @property
    def seed(self) -> str | None:
        """Return the seed of the dice or, if each turn has one, the latest."""
        return self.seeds[-1].seed if self.seeds else None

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
    # These are the first turn's date by the schedule, and then each postponement.
    due_dates: list[DueDate]
    pairing: Pairing
    # There is one window for each turn that the match may need. `windows.py` works them out.
    windows: tuple[Window, ...] = ()
    # This is the fight as it stood after each turn that did not end it.
    turn_results: list[Played] = field(default_factory=list)
    # In a game that asks, this is the fight as it stands before its first turn.
    opening: Played | None = None

    # This is when the present fighters became known, or None if they came straight from the draw or are not known.
    paired_at: datetime | None = None
    ever_held_by: frozenset[str] = frozenset()
    # This is false for a reset or a third game that the results before it have made needless.
    is_needed: bool = True
    # One game of a series may be drawn, and then counts for nobody.
    is_in_series: bool = False

    # These are the result of fighting the match, which stays even when superseded, and the outcome that counts now.
    result: Played | None = None
    outcome: Outcome | None = None
    award: Award | None = None
    # In a bracket, this fighter goes on. After a draw someone does, although nobody won.
    advances: str | None = None
    wait: Wait | None = None

    rulings: list[Ruling] = field(default_factory=list)
    # These are the same rulings as a set, for quick look-up.
    ruling_set: set[Ruling] = field(default_factory=set)
    has_late_ruling: bool = False
    superseded_by: Ruling | None = None
    rematch: MatchId | None = None

    # A live match has no deadline. Its window is NEVER until it is decided, and then the moment at which it was.
    is_live: bool = False
    # This is when its score stood, if that was at once and not at a reveal.
    stood_at: datetime | None = None
    # Each ruling that corrected the score is listed with the result that it replaced.
    corrections: list[tuple[Correction, Played]] = field(default_factory=list)

    @property
    def needs_winner(self) -> bool:
        return self.in_bracket and not self.is_in_series

    @property
    def turn(self) -> int:
        """Return the turn that comes next or, once the match is played, its last."""
        return len(self.turn_results) + 1

    @property
    def window(self) -> Window:
        """Return the present turn's window, which the match's own deadline and reveal follow."""
        return self.windows[len(self.turn_results)]

    @property
    def turns(self) -> tuple[Window, ...]:
        """Return the windows that the match has used, and while it is undecided those that it may yet use."""
        if self.result:
            return self.windows[: self.turn]
        return self.windows[: len(self.turn_results) or 1] if self.is_decided else self.windows

    @property
    def latest_result(self) -> Played | None:
        """Return the match's result, or else the fight so far."""
        return self.result or (self.turn_results[-1] if self.turn_results else None)

    @property
    def so_far(self) -> Played | None:
        """Return all that can be shown of the fight, which before the first reveal is its opening."""
        opening = None if self.is_decided else self._before(1)
        return self.latest_result or (opening if opening and opening.is_paused else None)

    def asked_in(self, turn: int) -> dict[str, OrdersFormat] | None:
        """Return what a game that asks wants of each fighter in this turn, or None if that is not known yet."""
        before = self._before(turn)
        if not (self.opening and before and before.fight):
            return None
        return {fighter: asked for fighter, asked in zip(before.fighters, before.fight.asked, strict=False) if asked}

    def _before(self, turn: int) -> Played | None:
        if turn > 1:
            return self.result_after(turn - 1)
        fighters = self.latest_result.fighters if self.latest_result else self.contestants
        return self.opening if self.opening and self.opening.fighters == fighters else None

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
        """Return the fighter on each side, or None where the side is empty or not known yet."""
        return tuple([slot if isinstance(slot, str) else None for slot in self.pairing])

    @property
    def contestants(self) -> tuple[str, ...] | None:
        """Return the fighters once every side has one. Until then, and for a bye, return None."""
        known = [slot for slot in self.pairing if isinstance(slot, str)]
        return tuple(known) if len(known) == len(self.pairing) else None

    # Hosts' own templates may know these by their earlier names.
    played = property(lambda self: self.result)
    fought, pair = latest_result, contestants

    @property
    def between(self) -> str:
        """Name the sides, as in "anvil and briar" or "anvil and nobody"."""
        return listing(fighter or "nobody" for fighter in self.fighters)

    @property
    def superseded(self) -> bool:
        """Tell whether the match was replaced by a rematch, or was played and then awarded or made needless."""
        return self.rematch is not None or (self.result is not None and (self.award is not None or not self.is_needed))

    @property
    def is_decided(self) -> bool:
        return self.outcome is not None or self.rematch is not None or not self.is_needed

    @property
    def state(self) -> State:
        return State.PLAYED if self.is_decided else State.WAITING if self.wait and not self.is_live else State.SCHEDULED

    @property
    def winner(self) -> str | None:
        return None if self.outcome is None or self.outcome.winner is None else self.fighters[self.outcome.winner]

    @property
    def dated(self) -> datetime:
        """Return the match's deadline, but for a walkover or an award the date of its ruling, which may be long
        before.
        """
        if self.stood_at:
            return self.stood_at
        if self.is_decided and not self.result and self.rulings:
            ruled = max((ruling.date for ruling in self.rulings if ruling.kind != "postpone"), default=self.deadline)
            return min(self.deadline, max(ruled, self.paired_at or ruled))
        return self.deadline

    @property
    def is_locked(self) -> bool:
        """Tell whether the match is played, or certain to be played from the inputs that it has."""
        return self.result is not None or (self.wait is not None and self.wait.is_for_pipeline)

    @property
    def is_under_way(self) -> bool:
        """Tell whether the match is locked, or has stopped between two turns."""
        return self.is_locked or self.window.turn > 1

    @property
    def ruled_late(self) -> bool:
        """Tell whether the match was ruled on, or moved by a ruling or a late poll, after its beacon round was out."""
        return self.has_late_ruling or (
            self.deadline > self.scheduled and self._is_past_scheduled_reveal(self.deadline)
        )

    def result_after(self, turn: int) -> Played | None:
        """Return the fight as it paused after this turn, or the result for turn 0."""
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
        return not self.is_live and moment - self.scheduled >= self.reveal - self.deadline
