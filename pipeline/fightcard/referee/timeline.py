"""A tournament played through in the order of its reveals and rulings.

The order comes from the dates in the files, never from when the pipeline ran. That is why a daily run and a
single one at the end agree, and why a superseded result is replayed with the fighters that it had at the time.
"""

from __future__ import annotations

from collections import defaultdict
from datetime import datetime
from heapq import heapify, heappop, heappush

from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.league.rulings import Holiday, MatchRuling, Postpone, Ruling, Withdraw
from fightcard.records.contents import recorded_deadline
from fightcard.referee.inputs.kinds import kinds_of, missing_fighters
from fightcard.referee.inputs.orders import sealed_in_time, usable_orders
from fightcard.referee.live import stand_at_once
from fightcard.referee.match import Cause, Match, Played, Wait
from fightcard.referee.play import missing_input, open_fight, paired_late, play
from fightcard.referee.rulings import Rulings
from fightcard.referee.stages import Stages
from fightcard.referee.tournament_state import Draw, TournamentState
from fightcard.referee.windows import fit_turns, lay_out_matches
from fightcard.rulebook.contract import GameFailure

# These tell later rulings whether a match will have been played by their date. Nobody is shown them.
_NOT_YET = Wait(Cause.DUE, "its reveal has not come")
_NOT_YET_AND_SHORT = Wait(Cause.NO_ORDERS, "its reveal has not come, and an input is missing")
_TO_BE_MOVED = Wait(Cause.EARLIER_MATCH, "a later ruling moves it")
_FOUND_WAITING = Wait(Cause.EARLIER_MATCH, "a later ruling found it waiting")
_PASSING = (_NOT_YET, _NOT_YET_AND_SHORT, _TO_BE_MOVED, _FOUND_WAITING)


class Timeline:
    def __init__(self, state: TournamentState, draw: Draw) -> None:
        self.state = state
        self.stages = Stages(state, draw)
        self._rulings = state.tournament.rulings_by_date
        self._applied = 0
        # These are the rulings that name each bout or fighter, and under None the holidays, each with its position.
        self._to_come: defaultdict[MatchId | str | None, list[tuple[int, Ruling]]] = defaultdict(list)
        # Of those, these reach each matchday and may be still to come, the last first.
        self._to_come_on: dict[tuple[MatchId | str | None, int], list[tuple[int, Ruling]]] = {}
        # This is the position of the last ruling that found each match waiting.
        self._waits_until: dict[MatchId, int] = {}
        for position, ruling in enumerate(self._rulings):
            self._waits_until |= dict.fromkeys(ruling.waiting or (), position)
            if isinstance(ruling, MatchRuling):
                self._to_come[ruling.match.original].append((position, ruling))
            elif isinstance(ruling, Holiday):
                self._to_come[None].append((position, ruling))
            elif isinstance(ruling, Withdraw) and ruling.waiting is None:
                self._to_come[ruling.fighter].append((position, ruling))
        self._queue: list[tuple[datetime, MatchId]] = []
        self._moment = state.tournament.config.draw_time
        self._revealed: defaultdict[str, dict[Match, None]] = defaultdict(dict)
        self._deadlines_with_orders: set[datetime] = set()
        lay_out_matches(state, draw)

    def play_through(self) -> None:
        rulings = Rulings(self.state)
        self.stages.pair_all(None)
        fit_turns(self.state)
        for ruling in self._rulings:
            self._advance(ruling)
            self._applied += 1
            self._moment = ruling.date
            try:
                rulings.apply(ruling)
            except Problem as problem:
                self.state.faults.append(self.state.tournament.ruling_fault(ruling, problem))
            self.stages.pair_all(self._moment, ruling)
            fit_turns(self.state)
        self._advance(None)
        for match in self.state.matches:
            if match.wait in _PASSING or (match.is_decided and not match.is_locked):
                match.wait = None
        self.stages.finish()

    def _advance(self, ruling: Ruling | None) -> None:
        """Attempt every match that is revealed by then, including those that had to wait before the last ruling."""
        state, until = self.state, ruling.date if ruling else None
        self._stand_at_once(ruling)
        revealed = [match for match in state.matches if until is None or match.windows[0].reveal <= until]
        self._queue = [(match.reveal, match.id) for match in revealed if _is_open(match)]
        heapify(self._queue)
        self.stages.seating.newly_paired.clear()
        if not self._queue:
            return
        self._deadlines_with_orders = {
            match.windows[0].deadline
            for match in revealed
            if match.id in state.tournament.orders and not self._orders_may_be_for_later(match)
        }
        while self._queue and (until is None or self._queue[0][0] <= until):
            reveal = self._queue[0][0]
            self._moment = max(self._moment, reveal)
            session = []
            while self._queue and self._queue[0][0] == reveal:
                session.append(state.current(heappop(self._queue)[1]))
                self._attempt(session[-1])
            self.stages.follow(session, self._moment)
            self._stand_at_once(ruling)
            while self.stages.seating.newly_paired:
                if _is_open(match := self.stages.seating.newly_paired.pop()):
                    heappush(self._queue, (match.reveal, match.id))

    def _stand_at_once(self, before: Ruling | None) -> None:
        if self.state.tournament.config.scores_stand_at_once:
            stand_at_once(self.stages, self._moment, before)

    def _attempt(self, match: Match) -> None:
        fighters = match.contestants
        if fighters is None or not _is_open(match):
            return
        game = self.state.tournament.game
        if len(fighters) < game.sides[0]:
            match.wait = Wait(Cause.FIELD, f"{game.takes_sides}, and only {len(fighters)} are left for it", fighters)
            return
        try:
            open_fight(self.state, match, fighters)
            answer = self._answer(match, fighters)
        except GameFailure as failure:
            answer = Wait(Cause.GAME_FAILED, failure.faults[0].message, fighters)  # a fault, unless a ruling settles it
        if isinstance(answer, Played) and answer.is_paused:
            match.turn_results.append(answer)
            match.wait = None
            heappush(self._queue, (match.reveal, match.id))
        elif isinstance(answer, Played):
            match.result, match.outcome, match.wait = answer, answer.outcome, None
        else:
            match.wait = answer
        # Orders for a match that is about to move belong to its later reveal.
        if answer is not _TO_BE_MOVED and self.state.tournament.config.house_rules.repeats_missing_orders:
            for fighter in fighters:
                self._revealed[fighter][match] = None

    def _answer(self, match: Match, fighters: tuple[str, ...]) -> Played | Wait:
        state = self.state
        if self._is_to_be_moved(match):
            return _TO_BE_MOVED
        if self._was_found_waiting(match, fighters):
            return _FOUND_WAITING
        if late := paired_late(state, match, fighters):
            return late
        missing = missing_input(state, match, fighters, match.deadline in self._deadlines_with_orders)
        if match.reveal > state.now and not state.tournament.record_of(match.id, match.turn):
            return _NOT_YET_AND_SHORT if missing else _NOT_YET
        return missing or play(state, match, fighters, self._revealed)

    def _is_to_be_moved(self, match: Match) -> bool:
        """Tell whether a ruling dated after the reveal found the match waiting.

        Then it must not be played at its old deadline from inputs that have come since.
        """
        state, ruling = self.state, self._next_ruling_on(match)
        recorded = recorded_deadline(state.tournament, match.id)
        if ruling is None or (recorded and recorded <= match.deadline):
            return False
        were_in = (kind.was_in_by(state, match, ruling.date) for kind in kinds_of(state.tournament))
        return _moves_first_turn(state, ruling, match) and not all(were_in)

    def _was_found_waiting(self, match: Match, fighters: tuple[str, ...]) -> bool:
        """Tell whether a coming ruling found the match waiting.

        What it made of the match was published, and stands whatever inputs have come since. A withdrawal that lists
        nothing is taken to have found waiting those of its matches which lack an input.
        """
        if match.turn_results:
            return False
        if self._waits_until.get(match.id, -1) >= self._applied:
            return True
        state, is_left = self.state, any(self._coming(fighter, match) for fighter in fighters)
        return is_left and not recorded_deadline(state.tournament, match.id) and bool(missing_fighters(state, match))

    def _next_ruling_on(self, match: Match) -> Ruling | None:
        """Return the first ruling still to come that names this match or may move it."""
        firsts = filter(None, (self._coming(match.id.original, match), self._coming(None, match)))
        return min(firsts, default=(0, None))[1]

    def _coming(self, subject: MatchId | str | None, match: Match) -> tuple[int, Ruling] | None:
        if subject not in self._to_come:
            return None
        day = match.id.matchday
        if (subject, day) not in self._to_come_on:
            self._to_come_on[subject, day] = [
                (position, ruling)
                for position, ruling in reversed(self._to_come[subject])
                if not (isinstance(ruling, Holiday | Withdraw) and ruling.from_matchday > day)
            ]
        coming = self._to_come_on[subject, day]
        while coming and coming[-1][0] < self._applied:
            coming.pop()
        return coming[-1] if coming else None

    def _orders_may_be_for_later(self, match: Match) -> bool:
        ruling = self._next_ruling_on(match)
        if not (isinstance(ruling, Postpone) and _moves_first_turn(self.state, ruling, match)):
            return False
        return ruling.date >= match.reveal and not sealed_in_time(self.state, match)


def found_waiting(state: TournamentState, moment: datetime) -> list[Match]:
    """Return the matches that inputs could still play at a reveal before `moment`. A ruling made then lists them."""
    revealed = (match for match in state.matches if match.contestants and match.reveal <= moment)
    return [match for match in revealed if not (match.is_decided or match.is_under_way)]


def _moves_first_turn(state: TournamentState, ruling: Ruling, match: Match) -> bool:
    """Tell whether a ruling moves a match's first turn.

    Only that one waits for orders, so only it can be moved after its reveal.
    """
    if match.turn_results:
        return False
    if not isinstance(ruling, Postpone):
        return isinstance(ruling, Holiday) and match.id not in ruling.played
    if ruling.turn or not state.tournament.config.schedule.turn:
        return ruling.turn in (None, 1)
    # A ruling typed by hand may not say. It means a later turn if both fighters have orders for the first.
    asked = match.asked_in(1)
    return len(usable_orders(state, match)) < len(match.pairing if asked is None else asked)


def _is_open(match: Match) -> bool:
    if match.turn_results and match.contestants != match.turn_results[0].fighters:
        return False  # a ruling has changed its fighters in mid-fight, which is a fault if it lasts
    return match.contestants is not None and not (match.is_decided or match.result or match.award)
