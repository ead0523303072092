"""The rulings on matches: who wins one, what its score is, and when it is played."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from fightcard.core.dice import ScriptedDice
from fightcard.core.faults import Problem
from fightcard.core.text import listing
from fightcard.core.times import NEVER, iso
from fightcard.league.rulings import (
    Award,
    Correction,
    Holiday,
    MatchRuling,
    Postpone,
    Rematch,
    Repeat,
    Revoke,
    Ruling,
)
from fightcard.records.contents import recorded_deadline
from fightcard.referee.inputs.scores import check_score
from fightcard.referee.match import Match, Window
from fightcard.referee.ruling_contract import Undo, require_matchday
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import movable_window, new_match, postpone, undo_postponement


def _match_of(state: TournamentState, ruling: MatchRuling) -> Match:
    if state.match(ruling.match) is None:
        raise Problem(f"there is no match {ruling.match}", "the schedule lists them", ("match",))
    return state.current(ruling.match)


def award(ruling: Award, state: TournamentState) -> Undo:
    match = _match_of(state, ruling)
    before = match.award, match.superseded_by
    match.add_ruling(ruling)
    match.award, match.superseded_by = ruling, match.superseded_by or ruling

    def undo() -> None:
        match.award, match.superseded_by = before

    return Undo(undo)


def correct_score(ruling: Correction, state: TournamentState) -> Undo:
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

    def undo() -> None:
        if match.corrections:
            match.result = match.corrections.pop()[1]

    return Undo(undo)


def repeat_orders(ruling: Repeat, state: TournamentState) -> Undo:
    match = _match_of(state, ruling)
    if not state.tournament.config.house_rules.repeats_missing_orders:
        raise Problem("this tournament does not repeat missing orders", "award the match instead", ("kind",))
    if ruling.date < match.reveal and not match.is_decided:
        raise Problem(f"orders for {match.id} can still come", f"wait for its reveal, {iso(match.reveal)}", ("date",))
    match.add_ruling(ruling)

    def refuse(_: datetime) -> None:
        raise Problem(f"the orders of {match.id} were settled by it", "rule a rematch instead")

    return Undo(check=refuse)


def take_holiday(ruling: Holiday, state: TournamentState) -> Undo:
    require_matchday(state, ruling.from_matchday)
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


def postpone_match(ruling: Postpone, state: TournamentState) -> Undo:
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

    def check(date: datetime) -> None:
        for match, old, deadline in moves:
            if old.deadline <= date or (match.is_locked and match.turn == old.turn):
                raise Problem(f"the old deadline of {match.id}, {iso(old.deadline)}, has passed", "let it stand")
            if match.due_dates[-1] != (old.turn, deadline):
                raise Problem(f"{match.id} has been moved again since", "revoke the later postponement first")

    def undo() -> None:
        for match, *_ in moves:
            undo_postponement(match)

    return Undo(undo, check)


def rematch(ruling: Rematch, state: TournamentState) -> Undo:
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
    again = new_match(state.tournament, match.rematch, state.fixture(match.id), ruling.deadline or NEVER)
    again.rulings, again.ruling_set = [ruling], {ruling}
    state.bouts[match.id.original].append(again)

    def check(_: datetime) -> None:
        if again.is_under_way:
            raise Problem(f"{again.id} has been played", "award the bout instead")

    def undo() -> None:
        state.bouts[match.id.original].remove(again)
        match.rematch, match.superseded_by = None, before

    return Undo(undo, check)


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
