"""What each kind of ruling does to a tournament."""

from __future__ import annotations

from datetime import datetime

from fightcard.core.faults import Problem
from fightcard.core.times import iso
from fightcard.league.rulings import Award, Holiday, MatchRuling, Postpone, Rematch, Ruling, TiebreakRuling, Withdraw
from fightcard.referee.match import Match
from fightcard.referee.readiness import recorded_deadline
from fightcard.referee.tournament_state import Stage, TournamentState
from fightcard.referee.windows import new_match, postpone


def apply_ruling(state: TournamentState, ruling: Ruling) -> None:
    """Raises Problem, whose key path starts inside the ruling."""
    last = state.stages[-1].layout.matchdays[-1]
    if isinstance(ruling, Withdraw | Holiday) and ruling.from_matchday > last:
        raise Problem(f"there is no matchday {ruling.from_matchday}", f"write 1 to {last}", ("from_matchday",))
    match ruling:
        case TiebreakRuling():
            _latest_table(state).tiebreaks.append(ruling)
        case Withdraw():
            _withdraw(state, ruling)
        case Holiday():
            _holiday(state, ruling)
        case Postpone():
            _postpone(state, _match_of(state, ruling), ruling)
        case Award():
            match = _match_of(state, ruling)
            match.note(ruling)
            match.award = ruling
            match.superseded_by = match.superseded_by or ruling
        case Rematch():
            _rematch(state, _match_of(state, ruling), ruling)


def _match_of(state: TournamentState, ruling: MatchRuling) -> Match:
    """The match that counts in the bout: its latest rematch, by whichever id the ruling names it."""
    if state.match(ruling.match) is None:
        raise Problem(f"there is no match {ruling.match}", "`fightcard status --json` lists them", ("match",))
    return state.bouts[ruling.match.original][-1]


def _latest_table(state: TournamentState) -> Stage:
    """Of those that have begun: a ruling on one table must not reorder an earlier one."""
    first, *later = state.stages
    if not first.is_table:
        message = f"a {first.layout.format.noun} has no table to break a tie in"
        raise Problem(message, "award the match instead", ("kind",))
    begun = (stage for stage in reversed(later) if stage.is_table and (stage.tie or _has_begun(state, stage)))
    return next(begun, first)


def _withdraw(state: TournamentState, ruling: Withdraw) -> None:
    if not state.has_left(ruling.fighter, ruling.from_matchday):
        state.withdrawn[ruling.fighter] = ruling
    for stage in state.stages[1:]:
        if ruling.from_matchday <= stage.layout.matchdays[0] and not _has_begun(state, stage):
            stage.gave_up_place.add(ruling.fighter)


def _has_begun(state: TournamentState, stage: Stage) -> bool:
    matches = (state.bouts[fixture.id][-1] for fixture in stage.layout.fixtures)
    return any(match.is_locked or match.award for match in matches)


def _holiday(state: TournamentState, ruling: Holiday) -> None:
    for *_, match in state.bouts.values():
        is_over = match.is_locked or (match.is_decided and match.reveal <= ruling.date)
        if match.id.matchday < ruling.from_matchday or is_over:
            continue
        deadline = ruling.by.after(match.scheduled, state.tournament.timezone)
        if _is_on_record_before(state, match, deadline):
            remedy = f"date the ruling when it was made, or start it from matchday {match.id.matchday + 1}"
            raise Problem(f"this would move {match.id}, which has been played", remedy, ("from_matchday",))
        if match.pair and not match.is_decided and deadline <= ruling.date:
            message = f"this moves {match.id} only to {iso(deadline)}, which is not after the ruling's own date"
            raise Problem(message, "postpone by longer", ("by",))
        match.note(ruling)
        postpone(state.tournament, match, deadline)


def _postpone(state: TournamentState, match: Match, ruling: Postpone) -> None:
    if match.is_locked or match.award or _is_on_record_before(state, match, ruling.deadline):
        raise Problem(f"{match.id} has been decided, and cannot be postponed", "rule a rematch instead", ("match",))
    _require_later(match, ruling.deadline)
    match.note(ruling)
    postpone(state.tournament, match, ruling.deadline)


def _rematch(state: TournamentState, match: Match, ruling: Rematch) -> None:
    _require_later(match, ruling.deadline)
    match.note(ruling)
    match.superseded_by = match.superseded_by or ruling
    match.rematch = match.id._replace(rematch=match.id.rematch + 1)
    match.advances = None
    if match.played and not match.outcome:
        match.pairing, match.outcome = match.played.fighters, match.played.outcome
    rematch = new_match(state.tournament, match.rematch, match.in_bracket, ruling.deadline)
    rematch.rulings.append(ruling)
    state.bouts[match.id.original].append(rematch)


def _require_later(match: Match, deadline: datetime) -> None:
    if deadline <= match.scheduled:
        message = f"the new deadline is not after the old one, {iso(match.scheduled)}"
        raise Problem(message, "choose a later one", ("deadline",))


def _is_on_record_before(state: TournamentState, match: Match, deadline: datetime) -> bool:
    recorded = recorded_deadline(state, match)
    return recorded is not None and recorded < deadline
