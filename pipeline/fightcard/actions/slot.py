"""Where a fighter's orders go, and why they may not: what `seal` and `hand-in` share."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from fightcard.actions.finding import find_fighter, pick_tournament, require_standing
from fightcard.actions.plan import Context
from fightcard.beacon.envelope import Envelope
from fightcard.beacon.seals import seal
from fightcard.core.faults import Faults, Problem
from fightcard.core.text import listing
from fightcard.core.times import display
from fightcard.formats.contract import Vacancy
from fightcard.league.drafts import Draft
from fightcard.league.paths import PLAYERS_KINDS, FileKind, Place, place_of, tournament_of
from fightcard.league.plaintext import PADDED_BYTES, Label, write_plaintext
from fightcard.league.snapshot import Snapshot
from fightcard.league.writing import sealed_bytes
from fightcard.referee.inputs.kinds import missing_fighters
from fightcard.referee.match import Match, Window
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import Closed, why_closed, window_of
from fightcard.rulebook.orders import Orders, OrdersFormat

_PULL = "if it should be by now, `git pull` to bring your copy of the league up to date"

_UNCHECKED = "The game has not yet said what it asks for in this turn. If these prove illegal, they count as silence."


@dataclass(frozen=True)
class OrdersPlace:
    """One fighter's place in a match that has not been played."""

    state: TournamentState
    match: Match
    fighter: str
    window: Window
    orders_format: OrdersFormat

    @classmethod
    def find(cls, state: TournamentState, match: Match, fighter: str, turn: int = 0) -> OrdersPlace:
        """Find a fighter's place in a turn, by default the next, or raise Problem."""
        tournament, name = state.tournament, f"{state.id} {match.id}"
        if not tournament.game.orders:
            raise Problem(f"{state.id} plays {tournament.game.title}, which has no orders", "name another tournament")
        fighter = find_fighter(state, fighter)
        instead = _open_matches(state, fighter)
        window = window_of(match, turn or next_turn(state, match))
        closed = why_closed(state, match, turn=window.turn)
        if closed is Closed.PLAYED and not match.is_decided:
            message = f"turn {window.turn} of {name} has been shown, and its orders can never change"
            raise Problem(message, f"hand in for turn {match.turn}")
        if match.result and window.turn > match.turn:
            raise Problem(f"{name} ended with turn {match.turn}", instead)
        if closed is Closed.PLAYED:
            raise Problem(f"{name} has been played, and its orders can never change", instead)
        require_standing(state, match, instead)
        if fighter not in match.fighters:
            if Vacancy.UNKNOWN in match.pairing:
                raise Problem(f"{name} is not paired yet", f"wait until {fighter} is known to be in it; {_PULL}")
            raise Problem(f"{fighter} is not in {name}, which is between {match.between}", instead)
        if (orders_format := state.orders_format(match, fighter, window.turn)) is None:
            raise Problem(f"the game asks {fighter} nothing in turn {window.turn} of {name}", "wait for the next turn")
        return cls(state, match, fighter, window, orders_format)

    def read(self, draft: Draft) -> Orders | Envelope:
        """Read a draft as the orders for this place, or raise Faults."""
        rival = next((other for other in self.match.fighters if other and other != self.fighter), "")
        return draft.orders(self.orders_format, self.window.turn, self.fighter, rival)

    def __str__(self) -> str:
        return f"{self.fighter}'s orders for {self._name}"

    @property
    def _name(self) -> str:
        turn = f", turn {self.window.turn}" if self.state.tournament.config.schedule.turn else ""
        return f"{self.state.id} {self.match.id}{turn}"

    @property
    def is_practice(self) -> bool:
        return self.state.tournament.chain.is_practice

    @property
    def is_closed(self) -> bool:
        return why_closed(self.state, self.match, turn=self.window.turn) is not None

    @property
    def place(self) -> Place:
        return Place(FileKind.ORDERS, self.state.id, self.match.id, self.fighter, self.window.turn)

    def time(self, moment: datetime) -> str:
        return display(moment, self.state.tournament.timezone)

    def described(self, orders: Orders) -> list[str]:
        """Describe orders in indented lines. Rounds are numbered only where they do not start from the first."""
        first_round = self.window.turn if self.window.turn > 1 else None
        lines = [f"  {line}" for line in self.orders_format.describe(orders, first_round)]
        is_ahead = self.state.tournament.game.asks and self.match.asked_in(self.window.turn) is None
        return [*lines, *[_UNCHECKED] * is_ahead]

    def seal(self, orders: Orders) -> bytes:
        """Seal the orders, and return the file that is handed in."""
        tournament, label = self.state.tournament, Label(self.state.id, self.match.id, self.fighter, self.window.turn)
        plaintext = write_plaintext(label, orders, tournament.game)
        return sealed_bytes(seal(tournament.chain, self.window.beacon_round, plaintext))

    def require_open(self) -> None:
        """Raise Problem if hand-ins have closed. A practice tournament may be played with dates in the past."""
        if self.is_closed and not self.is_practice:
            remedy = "ask the host to postpone the match; if they have, `git pull` and seal again"
            raise Problem(f"hand-ins for {self._name} closed at {self.time(self.window.closes)}", remedy)

    def secrecy(self) -> str:
        if self.is_practice:
            return "This tournament is on the practice beacon, so the seal is no secret: anyone can open it now."
        return f"Nobody can open the seal before {self.time(self.window.reveal)}: not the host, and not you."

    def doubts(self, envelope: Envelope) -> list[str]:
        """Return warnings about a seal that someone else made."""
        doubts = []
        if envelope.plaintext_size < PADDED_BYTES:
            doubts.append(
                f"This seal holds only {envelope.plaintext_size:,} bytes, so it is not padded as fightcard's are. "
                "Its length may give the orders away, and it counts only if its text is exactly in the sealed form."
            )
        if envelope.round != self.window.beacon_round:
            opens = self.time(self.state.tournament.chain.time_of(envelope.round))
            doubts.append(f"This seal was made before a postponement. It counts, but anyone can read it from {opens}.")
        return doubts


def _open_matches(state: TournamentState, fighter: str) -> str:
    unplayed = (one for one in state.matches if why_closed(state, one) in (None, Closed.LATE))
    own = [str(match.id) for match in unplayed if fighter in match.fighters]
    if not own:
        return f"{fighter} has no match to hand in for"
    return f"{fighter}'s next {'match is' if len(own) == 1 else 'matches are'} {listing(own[:3])}"


def next_match(state: TournamentState, fighter: str, envelope: Envelope | None = None) -> Match:
    """Return the match that a seal was made for, or else the first that is open or waits for this fighter.

    Raises Problem.
    """
    own = sorted((one for one in state.matches if fighter in one.fighters), key=lambda one: (one.deadline, one.id))
    unplayed = [match for match in own if why_closed(state, match) in (None, Closed.LATE)]
    for match in (*unplayed, *own):
        if envelope and _sealed_for(match, envelope):
            return match
    for match in unplayed:
        if why_closed(state, match) is None or (not match.is_locked and fighter in missing_fighters(state, match)):
            return match
    remedy = f"name the match if you mean an earlier one; or wait until one is paired, and {_PULL}"
    raise Problem(f"{fighter} has no match that is open for hand-ins in {state.id}", remedy)


def next_turn(state: TournamentState, match: Match, envelope: Envelope | None = None) -> int:
    """Return the turn that a seal was made for, or else the next.

    In a fight that is due, that is the first not on record.
    """
    if envelope and (window := _sealed_for(match, envelope)):
        return window.turn
    unrecorded = (window.turn for window in match.turns if not state.tournament.record_of(match.id, window.turn))
    return next(unrecorded, match.turn) if match.result else match.turn


def _sealed_for(match: Match, envelope: Envelope) -> Window | None:
    present = (window for window in match.windows if envelope.round == window.beacon_round)
    earlier = (window for window in match.windows if envelope.round in window.earlier_rounds)
    return next(present, None) or next(earlier, None)


def filed_paths(snapshot: Snapshot) -> dict[Place, str]:
    """Return each file's path as it is spelled, by its place."""
    paths = {}
    for path in snapshot.files:
        with suppress(Problem):
            if place := place_of(path):
                paths[place] = path
    return paths


def without_broken_hand_ins(context: Context) -> Context:
    """Leave out hand-ins that cannot be read.

    One of them may be the file to be replaced, so it must not hide its match.
    """
    broken = {fault.path for fault in context.faults}
    if not broken:
        return context
    places = filed_paths(context.snapshot).items()
    left_out = {path: None for place, path in places if path in broken and place.match and place.kind in PLAYERS_KINDS}
    return Context.of(context.snapshot.changed(left_out), context.now)


def state_for_filing(context: Context, name: str) -> TournamentState:
    """Return one tournament's state, or raise Problem or Faults. A fault in another tournament is no obstacle."""
    if context.faults and name not in context.league.tournaments:
        raise Faults([fault for fault in context.faults if tournament_of(fault) == name] or context.faults)
    state = pick_tournament(context.readable_state.states, name)
    if state.draw is None and state.faults:
        raise Faults(state.faults)
    return state
