"""What the rulings on fighters do to a tournament. Each gives back the way to undo it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import datetime

from fightcard.core.faults import Fault, Problem
from fightcard.core.text import listing
from fightcard.formats.contract import Vacancy
from fightcard.league.roster import drawn_builds, with_build
from fightcard.league.rulings import Arrival, Enter, Mend, Substitute, Withdraw
from fightcard.referee.latecomers import make_room
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import Stage, TournamentState

# Is given the revoking ruling's date. Raises Problem if it is too late.
Undo = Callable[[datetime], None]


def has_begun(state: TournamentState, stage: Stage) -> bool:
    matches = (state.current(fixture.id) for fixture in stage.layout.fixtures)
    return any(match.is_under_way or match.award for match in matches)


def withdraw(state: TournamentState, ruling: Withdraw) -> Undo:
    fighter, earlier = ruling.fighter, state.withdrawn.get(ruling.fighter)
    _require_in(state, fighter, "fighter")
    if not state.has_left(fighter, ruling.from_matchday):
        state.withdrawn[fighter] = ruling
    ahead = (stage for stage in state.stages[1:] if ruling.from_matchday <= stage.layout.matchdays[0])
    given_up = [stage for stage in ahead if fighter not in stage.gave_up_place and not has_begun(state, stage)]
    for stage in given_up:
        stage.gave_up_place.add(fighter)

    def undo(_: datetime) -> None:
        del state.withdrawn[fighter]
        state.withdrawn |= {fighter: earlier} if earlier else {}
        for stage in given_up:
            stage.gave_up_place.remove(fighter)

    return undo


def enter(state: TournamentState, ruling: Enter) -> Undo:
    _require_reserve(state, ruling)
    stage, seed = make_room(state, ruling.date)
    stage.latecomers[seed], state.arrivals[ruling.fighter] = ruling.fighter, ruling

    def undo(_: datetime) -> None:
        _send_back(state, ruling)
        stage.latecomers[seed] = Vacancy.NOBODY

    return undo


def substitute(state: TournamentState, ruling: Substitute) -> Undo:
    _require_reserve(state, ruling)
    _require_in(state, ruling.replaces, "replaces")
    for match in _matches_of(state, ruling.replaces):
        if match.is_under_way or match.award or (match.outcome and match.deadline <= ruling.date):
            state.kept_by[match] = {*state.kept_by.get(match, ()), ruling.replaces}
    state.arrivals[ruling.fighter] = state.replaced[ruling.replaces] = ruling

    def undo(_: datetime) -> None:
        _send_back(state, ruling)
        del state.replaced[ruling.replaces]

    return undo


def mend(state: TournamentState, ruling: Mend) -> Undo:
    """The roster file has the new build, and it holds for every fight, as none can have come before."""
    _require_in(state, ruling.fighter, "fighter")

    def require_unrevealed(date: datetime) -> None:
        for match in _matches_of(state, ruling.fighter):
            if match.is_under_way or (match.pair and match.reveal <= date and (match.award or not match.outcome)):
                message = f"{ruling.fighter}'s build is fixed, since {match.id} has had its reveal"
                raise Problem(message, "a build can change only before the fighter's first reveal")

    require_unrevealed(ruling.date)
    if first := next((match for match in _matches_of(state, ruling.fighter) if not match.is_decided), None):
        first.note(ruling)
    return require_unrevealed


def build_faults(state: TournamentState) -> Iterator[Fault]:
    """Roster files that no longer have the build which a ruling recorded."""
    tournament, drawn = state.tournament, state.draw.fighters if state.draw else ()
    fixed = {fighter: (build, "the draw") for fighter, build in drawn_builds(tournament).items() if fighter in drawn}
    for number, filed in sorted(enumerate(tournament.rulings, 1), key=lambda item: item[1].value.date):
        if isinstance(ruling := filed.value, Arrival | Mend) and number not in state.revoked:
            fixed[ruling.fighter] = with_build(tournament, ruling.build).build, f"ruling {number}"
    for fighter, (build, source) in fixed.items():
        entry, document = tournament.entry(fighter), tournament.roster[fighter].document
        if keys := [key for key in {**entry.build, **build} if entry.build.get(key) != build.get(key)]:
            values = listing(f"{key} = {build.get(key)}" for key in keys)
            remedy = "put that here. To change a build before the fighter's first reveal, use `fightcard rule mend`"
            yield document.fault(f"{source} fixed {fighter}'s build, with {values}", remedy, keys[0])


def _matches_of(state: TournamentState, fighter: str) -> list[Match]:
    return [
        match
        for match in state.matches
        if fighter in match.fighters or (match.played and fighter in match.played.fighters)
    ]


def _require_reserve(state: TournamentState, ruling: Arrival) -> None:
    if ruling.fighter not in state.reserves:
        remedy = "name a reserve: after the draw, `fightcard add` signs one up"
        raise Problem(f"{ruling.fighter} has had a place in this tournament already", remedy, ("fighter",))


def _require_in(state: TournamentState, fighter: str, key: str) -> None:
    if fighter in state.reserves:
        message = f"{fighter} is a reserve, and has no place in this tournament"
        raise Problem(message, "a reserve's roster file can be changed or deleted with no ruling", (key,))
    if fighter in state.replaced:
        raise Problem(f"{fighter} has been replaced", f"name {state.holder(fighter)}, who has the place now", (key,))


def _send_back(state: TournamentState, ruling: Arrival) -> None:
    for match in _matches_of(state, ruling.fighter):
        if match.is_under_way or match.award:
            remedy = "to take them out, use `fightcard rule withdraw` or `fightcard rule substitute`"
            raise Problem(f"{ruling.fighter} has since played {match.id}", remedy)
    del state.arrivals[ruling.fighter]
