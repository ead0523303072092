"""The rulings on fighters: who leaves, who comes in, and a build that was mistyped."""

from __future__ import annotations

from datetime import datetime

from fightcard.core.faults import Problem
from fightcard.core.text import listing
from fightcard.formats.contract import Vacancy
from fightcard.league.rulings import (
    Arrival,
    Enter,
    Mend,
    Substitute,
    Withdraw,
)
from fightcard.referee.latecomers import make_room
from fightcard.referee.match import Match
from fightcard.referee.ruling_contract import Undo, has_begun, require_matchday
from fightcard.referee.swiss_rulings import seat_latecomer
from fightcard.referee.tournament_state import TournamentState


def withdraw(ruling: Withdraw, state: TournamentState) -> Undo:
    fighter, earlier = ruling.fighter, state.withdrawn.get(ruling.fighter)
    require_matchday(state, ruling.from_matchday)
    _require_in(state, fighter, "fighter")
    if not state.has_left(fighter, ruling.from_matchday):
        state.withdrawn[fighter] = ruling
    ahead = (stage for stage in state.stages[1:] if ruling.from_matchday <= stage.layout.matchdays[0])
    given_up = [stage for stage in ahead if fighter not in stage.gave_up_place and not has_begun(state, stage)]
    for stage in given_up:
        stage.gave_up_place.add(fighter)

    def undo() -> None:
        del state.withdrawn[fighter]
        state.withdrawn |= {fighter: earlier} if earlier else {}
        for stage in given_up:
            stage.gave_up_place.remove(fighter)

    return Undo(undo)


def enter(ruling: Enter, state: TournamentState) -> Undo:
    _require_reserve(state, ruling)
    stage, seed = make_room(state, ruling.date, plays_now=ruling.matchday is not None)
    unseat = seat_latecomer(state, stage, seed, ruling.matchday, ruling.date) if ruling.matchday else Undo()
    stage.latecomers[seed], state.arrivals[ruling.fighter] = ruling.fighter, ruling

    def check(date: datetime) -> None:
        _require_no_match_played(state, ruling)
        unseat.check(date)

    def undo() -> None:
        del state.arrivals[ruling.fighter]
        unseat.act()
        stage.latecomers[seed] = Vacancy.NOBODY

    return Undo(undo, check)


def substitute(ruling: Substitute, state: TournamentState) -> Undo:
    _require_reserve(state, ruling)
    _require_in(state, ruling.replaces, "replaces")
    for match in _matches_of(state, ruling.replaces):
        if match.is_under_way or match.award or (match.outcome and match.deadline <= ruling.date):
            state.kept_by[match] = {*state.kept_by.get(match, ()), ruling.replaces}
    state.arrivals[ruling.fighter] = state.replaced[ruling.replaces] = ruling

    def undo() -> None:
        del state.arrivals[ruling.fighter], state.replaced[ruling.replaces]

    return Undo(undo, lambda _: _require_no_match_played(state, ruling))


def mend(ruling: Mend, state: TournamentState) -> Undo:
    """Correct a build. The roster file has the new one, and it holds for every fight, as none can have come before."""
    _require_in(state, ruling.fighter, "fighter")

    def require_unrevealed(date: datetime) -> None:
        for match in _matches_of(state, ruling.fighter):
            if match.is_under_way or (
                match.contestants and match.reveal <= date and (match.award or not match.outcome)
            ):
                message = f"{ruling.fighter}'s build is fixed, since {match.id} has had its reveal"
                raise Problem(message, "a build can change only before the fighter's first reveal")

    require_unrevealed(ruling.date)
    if first := next((match for match in _matches_of(state, ruling.fighter) if not match.is_decided), None):
        first.add_ruling(ruling)
    return Undo(check=require_unrevealed)


def _matches_of(state: TournamentState, fighter: str) -> list[Match]:
    return [
        match
        for match in state.matches
        if fighter in match.fighters or (match.result and fighter in match.result.fighters)
    ]


def _require_reserve(state: TournamentState, ruling: Arrival) -> None:
    if ruling.fighter not in state.reserves:
        remedy = f"name {listing(state.reserves, 'or')}" if state.reserves else "add a reserve first"
        raise Problem(f"{ruling.fighter} is no reserve, having had a place in {state.id} already", remedy, ("fighter",))


def _require_in(state: TournamentState, fighter: str, key: str) -> None:
    if fighter in state.reserves:
        message = f"{fighter} is a reserve, and has no place in this tournament"
        raise Problem(message, "a reserve's roster file can be changed or deleted with no ruling", (key,))
    if fighter in state.replaced:
        raise Problem(f"{fighter} has been replaced", f"name {state.holder(fighter)}, who has the place now", (key,))


def _require_no_match_played(state: TournamentState, ruling: Arrival) -> None:
    for match in _matches_of(state, ruling.fighter):
        if match.is_under_way or match.award:
            remedy = "to take them out, withdraw them or substitute a reserve"
            raise Problem(f"{ruling.fighter} has since played {match.id}", remedy)
