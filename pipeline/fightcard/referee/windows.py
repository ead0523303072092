"""When a match takes hand-ins. The gate, the site's forms and the commands all ask here."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from enum import Enum, auto
from itertools import chain, count, islice, takewhile

from fightcard.core.faults import Problem
from fightcard.core.ids import MatchId
from fightcard.core.text import plural
from fightcard.core.times import NEVER
from fightcard.formats.contract import Fixture, Vacancy
from fightcard.league.model import Tournament
from fightcard.referee.inputs.kinds import kinds_of
from fightcard.referee.match import DueDate, Match, Window
from fightcard.referee.tournament_state import Draw, TournamentState


class Closed(Enum):
    REPLACED = auto()
    PLAYED = auto()
    SETTLED = auto()
    # This is the only reason that is not final: a host may still file, and a punctual hand-in may still be merged.
    LATE = auto()


def why_closed(state: TournamentState, match: Match, made_at: datetime | None = None, turn: int = 0) -> Closed | None:
    """Say why a match is closed to a hand-in that was `made_at` some moment or is still to be made, or return None
    if it is open. `turn` must be one of the match's, and is by default the next.
    """
    window = match.windows[turn - 1] if turn else match.window
    if match.rematch:
        return Closed.REPLACED
    if match.stood_at or state.tournament.record_of(match.id, window.turn):
        return Closed.PLAYED
    if match.outcome and not match.result:
        return Closed.SETTLED
    is_late = made_at > window.closes if made_at else state.now >= window.closes
    return Closed.LATE if is_late else None


def window_of(match: Match, turn: int) -> Window:
    """Return a turn's window, or raise Problem if the match has no such turn."""
    if turn > (last := len(match.windows)):
        remedy = "hand in for the turn that the match's page gives"
        raise Problem(f"{match.id} has {plural(last, 'turn')}, so there is no turn {turn}", remedy)
    return match.windows[turn - 1]


def lay_out_matches(state: TournamentState, draw: Draw) -> None:
    for bout, session in draw.layout.sessions.items():
        state.bouts[bout] = [new_match(state.tournament, bout, draw.layout.fixtures[bout], draw.deadlines[session])]


def date_live_match(match: Match, began: datetime = NEVER) -> None:
    """Move a live match's window to the moment at which it was decided, or to NEVER if it is not."""
    if match.is_live:
        settled = max([match.paired_at or began, *(ruling.date for ruling in match.rulings)])
        moment = (match.stood_at or settled) if match.is_decided else NEVER
        match.windows = (Window(1, moment, moment, moment, 0),)


def new_match(tournament: Tournament, match_id: MatchId, fixture: Fixture, scheduled: datetime) -> Match:
    """Make a match with its windows. A fight to the death has a single turn until `fit_turns` has given it more."""
    match = Match(match_id, fixture.must_have_winner, [(1, scheduled)], (Vacancy.UNKNOWN,) * len(fixture.sides))
    match.is_in_series = len(fixture.games) > 1
    if tournament.config.is_live:
        match.is_live = True
        date_live_match(match)
        return match
    turns = 1 if match.in_bracket else tournament.config.house_rules.most_turns(to_the_death=False)
    match.windows = tuple(islice(_windows(tournament, match_id, match.due_dates, 1), turns))
    return match


def movable_window(match: Match, moment: datetime) -> Window | None:
    """Return the turn that a postponement made then would move. One that is certain to be played stays where it is."""
    if not match.is_locked:
        return match.window
    later = () if match.result else match.windows[match.turn :]
    return next((window for window in later if window.reveal > moment), None)


def postpone(tournament: Tournament, match: Match, turn: int, scheduled: datetime) -> None:
    """Move one turn to a new deadline. Later turns follow it."""
    match.due_dates.append((turn, scheduled))
    moved = []
    with suppress(Problem):  # the calendar ends
        for old in match.windows[turn - 1 :]:
            moved.append(_window(tournament, match.id, old.turn, (turn, scheduled), old))
    _move(match, turn, moved)


def undo_postponement(match: Match) -> None:
    """Undo a match's latest postponement."""
    turn, _ = match.due_dates.pop()
    _move(match, turn, [window.moved_from for window in match.windows[turn - 1 :] if window.moved_from])


def _move(match: Match, turn: int, windows: list[Window]) -> None:
    match.windows = (*match.windows[: turn - 1], *windows)
    if turn == match.turn:
        match.wait = None


def fit_turns(state: TournamentState) -> None:
    """Give each fight to the death the turns whose reveals leave the next matchday one turn's notice."""
    tournament, turn = state.tournament, state.tournament.config.schedule.turn
    if turn is None:
        return
    matches = state.current_matches
    starts: dict[int, datetime] = {}
    for match in matches:
        first = match.windows[0].deadline
        starts[match.id.matchday] = min(first, starts.get(match.id.matchday, first))
    for match in matches:
        if match.in_bracket and not match.result:
            following = starts.get(match.id.matchday + 1) or match.windows[0].deadline + _last_gap(state)
            match.windows = _windows_until(tournament, match, following - turn.span)


def _windows_until(tournament: Tournament, match: Match, last_reveal: datetime) -> tuple[Window, ...]:
    """Return the windows whose reveals fit before this one.

    A turn that has begun, or that a ruling has named, is always kept.
    """
    least = max(match.turn, match.due_dates[-1][0], tournament.config.house_rules.least_turns(to_the_death=True))
    known, most = len(match.windows), tournament.config.house_rules.most_turns(to_the_death=True)
    # A further turn is tried by its last due date alone, since this is asked again after every ruling.
    windows = islice(chain(match.windows, _windows(tournament, match.id, match.due_dates[-1:], known + 1)), most)
    kept = len(list(takewhile(lambda window: window.turn <= least or window.reveal <= last_reveal, windows)))
    return tuple(islice(chain(match.windows, _windows(tournament, match.id, match.due_dates, known + 1)), kept))


def _last_gap(state: TournamentState) -> timedelta:
    """Return how long the last matchday lasts. None follows it, so it is as long as the one before."""
    assert state.draw
    every, deadlines = state.tournament.config.schedule.every, state.draw.deadlines
    if every:
        return every.span
    return deadlines[-1] - deadlines[-2] if len(deadlines) > 1 else timedelta(weeks=1)


def _windows(tournament: Tournament, match: MatchId, due_dates: Sequence[DueDate], first_turn: int) -> Iterator[Window]:
    """Yield the windows of turn after turn, until the calendar ends."""
    with suppress(Problem):
        for turn in count(first_turn):
            window = _window(tournament, match, turn, due_dates[0])
            for due_date in due_dates[1:]:
                if due_date[0] <= turn:
                    window = _window(tournament, match, turn, due_date, window)
            yield window


def _window(
    tournament: Tournament, match: MatchId, turn: int, due_date: DueDate, moved_from: Window | None = None
) -> Window:
    (dated_turn, due), length = due_date, tournament.config.schedule.turn
    scheduled = length.after(due, tournament.schedule_zone, turn - dated_turn) if length else due
    deadline = scheduled
    for kind in kinds_of(tournament):
        deadline = kind.deadline(tournament, match, deadline)
    reveal = deadline + tournament.config.schedule.grace.span
    return Window(turn, scheduled, deadline, reveal, tournament.chain.round_at(reveal), moved_from)
