"""What each kind of ruling does to a tournament. Each gives back the way to undo it."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from functools import singledispatch

from fightcard.core.dice import ScriptedDice
from fightcard.core.faults import Problem
from fightcard.core.text import listing
from fightcard.core.times import NEVER, iso
from fightcard.formats.contract import ByTable, Vacancy
from fightcard.league.rulings import (
    Arrival,
    Award,
    Bye,
    Correction,
    Enter,
    FighterRuling,
    Finish,
    Holiday,
    MatchRuling,
    Mend,
    Pair,
    Postpone,
    Rematch,
    Repeat,
    Resize,
    Revoke,
    Ruling,
    Substitute,
    TiebreakRuling,
    Withdraw,
)
from fightcard.records.contents import recorded_deadline
from fightcard.referee.inputs.scores import check_score
from fightcard.referee.latecomers import make_room
from fightcard.referee.match import Match, Window
from fightcard.referee.resizing import resizable, resize
from fightcard.referee.swiss_rulings import Undo, fix_pair, give_bye, seat_latecomer
from fightcard.referee.tournament_state import Stage, TournamentState
from fightcard.referee.windows import movable_window, new_match, postpone, undo_postponement


class Rulings:
    """The rulings in force.

    A revoked one did hold until it was revoked, so nothing that was published is made again.
    """

    def __init__(self, state: TournamentState) -> None:
        self.state = state
        # Rulings are kept by number, in the order in which they were applied.
        self._standing: dict[int, tuple[Ruling, Undo]] = {}
        # In live play, this is how far the tournament had been released when each was made.
        self._released: dict[Ruling, int] = {}

    def apply(self, ruling: Ruling) -> None:
        """Apply one ruling, or raise a Problem whose key path starts inside the ruling."""
        if isinstance(ruling, Postpone | Holiday) and self.state.tournament.config.is_live:
            raise Problem(
                "live play has no deadlines to move", "play the match whenever its sides are ready", ("kind",)
            )
        self._released[ruling] = self.state.released
        if not isinstance(ruling, Revoke):
            self._standing[self.state.tournament.number_of(ruling)] = ruling, _apply(ruling, self.state)
            return
        try:
            self._revoke(ruling)
        except Problem as problem:
            message = f"ruling {ruling.ruling} cannot be revoked: {problem.message}"
            raise Problem(message, problem.remedy, ("ruling",)) from None

    def _revoke(self, revoke: Revoke) -> None:
        state, numbers = self.state, list(self._standing)
        if revoke.ruling in state.revoked:
            raise Problem("it has been revoked already", "there is nothing to do")
        if revoke.ruling not in numbers:
            remedy = "give an earlier ruling's number, as the site shows it. To undo a revoking, rule the same again"
            raise Problem("no ruling of that number is in force", remedy)
        ruling, undo = self._standing[revoke.ruling]
        for later in reversed(numbers[numbers.index(revoke.ruling) + 1 :]):
            if _subjects(ruling) & _subjects(self._standing[later][0]):
                raise Problem(f"ruling {later} builds on it", "revoke that one first")
        if not isinstance(ruling, Postpone | Holiday | Mend):
            _require_no_pairing_played(state, ruling, self._released[ruling])

        touched = [(match, match.is_decided) for match in state.matches if ruling in match.ruling_set]
        undo(revoke.date)
        for match, was_settled in touched:
            match.add_ruling(revoke)
            if was_settled and not match.is_locked and ruling.date < match.deadline:
                match.paired_at = revoke.date  # nobody could hand in meanwhile
        state.revoked[revoke.ruling] = revoke
        del self._standing[revoke.ruling]


def _subjects(ruling: Ruling) -> set[object]:
    if isinstance(ruling, FighterRuling | Pair):
        return {fighter for _, fighter in ruling.fighters}
    if isinstance(ruling, Resize):
        return {Resize}
    return {ruling.match.original} if isinstance(ruling, MatchRuling) else set()


def _require_no_pairing_played(state: TournamentState, ruling: Ruling, released: int) -> None:
    for match in state.matches:
        is_since = match.id.matchday > released if match.is_live else match.paired_at and match.paired_at >= ruling.date
        if (
            is_since
            and not match.id.rematch
            and match.is_under_way
            and isinstance(state.fixture(match.id).sides[0], ByTable)
        ):
            message = f"{match.id} was paired from the table as this ruling left it, and has been played"
            raise Problem(message, "make a new ruling instead, such as an award")


@singledispatch
def _apply(ruling: Ruling, state: TournamentState) -> Undo:
    raise NotImplementedError(ruling.kind)


def _require_matchday(state: TournamentState, matchday: int) -> None:
    if matchday > (last := state.stages[-1].layout.matchdays[-1]):
        raise Problem(f"there is no matchday {matchday}", f"write 1 to {last}", ("from_matchday",))


def _match_of(state: TournamentState, ruling: MatchRuling) -> Match:
    if state.match(ruling.match) is None:
        raise Problem(f"there is no match {ruling.match}", "the schedule lists them", ("match",))
    return state.current(ruling.match)


@_apply.register
def _tiebreak(ruling: TiebreakRuling, state: TournamentState) -> Undo:
    """Break a tie in the table that holds up the next stage, or else in the last to have begun.

    No earlier table is reordered.
    """
    first, *later = state.stages
    if not first.is_table:
        message = f"a {first.layout.format.noun} has no table to break a tie in"
        raise Problem(message, "award the match instead", ("kind",))
    tied = (stage for stage in state.stages if stage.tie)
    begun = (stage for stage in reversed(later) if stage.is_table and _has_begun(state, stage))
    orders = (next(tied, None) or next(begun, first)).tiebreaks
    orders.append(ruling)
    return lambda _: orders.remove(ruling)


@_apply.register
def _finish(ruling: Finish, state: TournamentState) -> Undo:
    if (ladder := state.ladder) is None:
        raise Problem("only an open tournament is finished by its host", "this one ends with its last match", ("kind",))
    if ladder.ended_by:
        raise Problem(f"{state.id} has been finished already", "there is nothing to do", ("kind",))
    ladder.ended_by = ruling

    def undo(_: datetime) -> None:
        ladder.ended_by = None

    return undo


@_apply.register
def _award(ruling: Award, state: TournamentState) -> Undo:
    match = _match_of(state, ruling)
    before = match.award, match.superseded_by
    match.add_ruling(ruling)
    match.award, match.superseded_by = ruling, match.superseded_by or ruling

    def undo(_: datetime) -> None:
        match.award, match.superseded_by = before

    return undo


@_apply.register
def _correction(ruling: Correction, state: TournamentState) -> Undo:
    """Put the corrected result in the old one's place, so that all that reads a result follows. Its record stays."""
    match, game = _match_of(state, ruling), state.tournament.game
    if match.superseded or match.award:
        raise Problem(
            f"the score of {match.id} no longer counts", "revoke the ruling that superseded it first", ("match",)
        )
    if not (game.is_played_elsewhere and match.is_locked):
        raise Problem(f"{match.id} has no score to correct", "enter its score, which needs no ruling", ("match",))
    check_score(match, ruling.score)
    match.add_ruling(ruling)
    if (old := match.result) and old.fight:
        if ruling.score.keys() != set(old.fighters):
            raise Problem(f"{match.id} was played by {listing(old.fighters)}", "rule a rematch instead", ("score",))
        corners = zip(old.fighters, old.fight.setup.corners, strict=True)
        scored = tuple(replace(corner, score=ruling.score[fighter]) for fighter, corner in corners)
        fight = game.play(replace(old.fight.setup, corners=scored), ScriptedDice(()))
        match.corrections.append((ruling, old))
        outcome = state.stage_of(match.id.matchday).layout.format.with_points(fight.outcome)
        match.result = replace(old, outcome=outcome, fight=fight)

    def undo(_: datetime) -> None:
        if match.corrections:
            match.result = match.corrections.pop()[1]

    return undo


@_apply.register
def _repeat(ruling: Repeat, state: TournamentState) -> Undo:
    match = _match_of(state, ruling)
    if not state.tournament.config.house_rules.repeats_missing_orders:
        raise Problem("this tournament does not repeat missing orders", "award the match instead", ("kind",))
    if ruling.date < match.reveal and not match.is_decided:
        raise Problem(f"orders for {match.id} can still come", f"wait for its reveal, {iso(match.reveal)}", ("date",))
    match.add_ruling(ruling)

    def undo(_: datetime) -> None:
        raise Problem(f"the orders of {match.id} were settled by it", "rule a rematch instead")

    return undo


@_apply.register
def _holiday(ruling: Holiday, state: TournamentState) -> Undo:
    _require_matchday(state, ruling.from_matchday)
    moves = []
    for match in state.current_matches:
        window, is_over = movable_window(match, ruling.date), match.is_decided and match.reveal <= ruling.date
        if match.id.matchday < ruling.from_matchday or window is None or is_over:
            continue
        deadline = ruling.by.after(window.scheduled, state.tournament.schedule_zone)
        if _is_on_record_before(state, match, window, deadline, ruling):
            remedy = f"date the ruling when it was made, or start it from matchday {match.id.matchday + 1}"
            raise Problem(f"this would move {match.id}, which has been played", remedy, ("from_matchday",))
        if match.contestants and not match.is_decided and deadline <= ruling.date:
            message = f"this moves {match.id} only to {iso(deadline)}, which is not after the ruling's own date"
            raise Problem(message, "postpone by longer", ("by",))
        moves.append((match, window, deadline))
    return _move(state, ruling, moves)


@_apply.register
def _postpone(ruling: Postpone, state: TournamentState) -> Undo:
    match = _match_of(state, ruling)
    window = movable_window(match, ruling.date)
    if window and ruling.turn not in (None, window.turn):
        message = f"at this ruling's date, {match.id} can be postponed only from turn {window.turn}"
        raise Problem(message, "date the ruling when it was made, or name that turn", ("turn",))
    if window is None or match.award or _is_on_record_before(state, match, window, ruling.deadline, ruling):
        raise Problem(f"{match.id} has been decided, and cannot be postponed", "rule a rematch instead", ("match",))
    _require_later(window, ruling.deadline)
    return _move(state, ruling, [(match, window, ruling.deadline)])


def _move(state: TournamentState, ruling: Ruling, moves: list[tuple[Match, Window, datetime]]) -> Undo:
    for match, old, deadline in moves:
        match.add_ruling(ruling)
        postpone(state.tournament, match, old.turn, deadline)

    def undo(date: datetime) -> None:
        for match, old, deadline in moves:
            if old.deadline <= date or (match.is_locked and match.turn == old.turn):
                raise Problem(f"the old deadline of {match.id}, {iso(old.deadline)}, has passed", "let it stand")
            if match.due_dates[-1] != (old.turn, deadline):
                raise Problem(f"{match.id} has been moved again since", "revoke the later postponement first")
        for match, *_ in moves:
            undo_postponement(match)

    return undo


@_apply.register
def _rematch(ruling: Rematch, state: TournamentState) -> Undo:
    match = _match_of(state, ruling)
    if ruling.deadline and not match.is_live:
        _require_later(match.windows[0], ruling.deadline)
    elif not match.is_live:
        raise Problem("`deadline` is missing", "add `deadline = 2027-02-28T18:00:00Z`")
    before = match.superseded_by
    match.add_ruling(ruling)
    match.superseded_by = match.superseded_by or ruling
    match.rematch = match.id._replace(rematch=match.id.rematch + 1)
    match.advances = None
    if match.result and not match.outcome:
        match.pairing, match.outcome = match.result.fighters, match.result.outcome
    rematch = new_match(state.tournament, match.rematch, state.fixture(match.id), ruling.deadline or NEVER)
    rematch.rulings, rematch.ruling_set = [ruling], {ruling}
    state.bouts[match.id.original].append(rematch)

    def undo(_: datetime) -> None:
        if rematch.is_under_way:
            raise Problem(f"{rematch.id} has been played", "award the bout instead")
        state.bouts[match.id.original].remove(rematch)
        match.rematch, match.superseded_by = None, before

    return undo


def _require_later(window: Window, deadline: datetime) -> None:
    if deadline <= window.scheduled:
        message = f"the new deadline is not after the old one, {iso(window.scheduled)}"
        raise Problem(message, "choose a later one", ("deadline",))


def _is_on_record_before(
    state: TournamentState, match: Match, window: Window, deadline: datetime, ruling: Ruling
) -> bool:
    """Tell whether a turn is recorded at an earlier deadline, as it rightly is if the ruling that moves it is
    revoked later.
    """
    tournament = state.tournament
    recorded = recorded_deadline(tournament, match.id, window.turn)
    if recorded is None or recorded >= deadline:
        return False
    return tournament.number_of(ruling) not in {one.ruling for one in tournament.rulings if isinstance(one, Revoke)}


def _has_begun(state: TournamentState, stage: Stage) -> bool:
    matches = (state.current(fixture.id) for fixture in stage.layout.fixtures)
    return any(match.is_under_way or match.award for match in matches)


@_apply.register
def _withdraw(ruling: Withdraw, state: TournamentState) -> Undo:
    fighter, earlier = ruling.fighter, state.withdrawn.get(ruling.fighter)
    _require_matchday(state, ruling.from_matchday)
    _require_in(state, fighter, "fighter")
    if not state.has_left(fighter, ruling.from_matchday):
        state.withdrawn[fighter] = ruling
    ahead = (stage for stage in state.stages[1:] if ruling.from_matchday <= stage.layout.matchdays[0])
    given_up = [stage for stage in ahead if fighter not in stage.gave_up_place and not _has_begun(state, stage)]
    for stage in given_up:
        stage.gave_up_place.add(fighter)

    def undo(_: datetime) -> None:
        del state.withdrawn[fighter]
        state.withdrawn |= {fighter: earlier} if earlier else {}
        for stage in given_up:
            stage.gave_up_place.remove(fighter)

    return undo


@_apply.register
def _enter(ruling: Enter, state: TournamentState) -> Undo:
    _require_reserve(state, ruling)
    stage, seed = make_room(state, ruling.date, plays_now=ruling.matchday is not None)
    unseat = seat_latecomer(state, stage, seed, ruling.matchday, ruling.date) if ruling.matchday else None
    stage.latecomers[seed], state.arrivals[ruling.fighter] = ruling.fighter, ruling

    def undo(date: datetime) -> None:
        _send_back(state, ruling)
        if unseat:
            unseat(date)
        stage.latecomers[seed] = Vacancy.NOBODY

    return undo


_apply.register(Bye, give_bye)
_apply.register(Pair, fix_pair)


@_apply.register
def _resize(ruling: Resize, state: TournamentState) -> Undo:
    stage = resizable(state)
    before = len(stage.layout.matchdays)
    resize(state, stage, ruling.matchdays)
    return lambda _: resize(state, stage, before)


@_apply.register
def _substitute(ruling: Substitute, state: TournamentState) -> Undo:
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


@_apply.register
def _mend(ruling: Mend, state: TournamentState) -> Undo:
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
    return require_unrevealed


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


def _send_back(state: TournamentState, ruling: Arrival) -> None:
    for match in _matches_of(state, ruling.fighter):
        if match.is_under_way or match.award:
            remedy = "to take them out, withdraw them or substitute a reserve"
            raise Problem(f"{ruling.fighter} has since played {match.id}", remedy)
    del state.arrivals[ruling.fighter]
