"""What each kind of ruling does to a season."""

from __future__ import annotations

from datetime import datetime

from fightcard.core.faults import Problem
from fightcard.core.times import iso
from fightcard.league.rulings import Award, Holiday, MatchRuling, Postpone, Rematch, Ruling, Tiebreak, Withdraw
from fightcard.referee.deadlines import new_match, postpone
from fightcard.referee.match import Match
from fightcard.referee.pairing import Pairer
from fightcard.referee.readiness import recorded_deadline
from fightcard.referee.season import Season


def apply_ruling(pairer: Pairer, ruling: Ruling) -> None:
    """Raises Problem, whose key path starts inside the ruling."""
    season = pairer.season
    if isinstance(ruling, Withdraw | Holiday) and ruling.from_matchday > (last := pairer.draw.layout.last_matchday):
        raise Problem(f"there is no matchday {ruling.from_matchday}", f"write 1 to {last}", ("from_matchday",))
    match ruling:
        case Tiebreak():
            if not pairer.draw.layout.table:
                raise Problem("a knockout has no table to break a tie in", "award the match instead", ("kind",))
            pairer.tiebreaks.append(ruling)
        case Withdraw():
            _withdraw(season, ruling, pairer.draw.layout.bracket_start)
        case Holiday():
            _holiday(season, ruling)
        case Postpone():
            _postpone(season, _match_of(season, ruling), ruling)
        case Award():
            match = _match_of(season, ruling)
            match.note(ruling)
            match.award = ruling
            match.superseded_by = match.superseded_by or ruling
        case Rematch():
            _rematch(season, _match_of(season, ruling), ruling)


def _match_of(season: Season, ruling: MatchRuling) -> Match:
    """The match that counts in the bout: its latest rematch, by whichever id the ruling names it."""
    if season.match(ruling.match) is None:
        raise Problem(f"there is no match {ruling.match}", "`fightcard status --json` lists them", ("match",))
    return season.bouts[ruling.match.original][-1]


def _withdraw(season: Season, ruling: Withdraw, bracket_start: int) -> None:
    if not season.has_left(ruling.fighter, ruling.from_matchday):
        season.withdrawn[ruling.fighter] = ruling
    bracket = (bout[-1] for bout in season.bouts.values() if bout[-1].in_bracket)
    if ruling.from_matchday <= bracket_start and not any(match.is_locked or match.award for match in bracket):
        season.gave_up_place.add(ruling.fighter)


def _holiday(season: Season, ruling: Holiday) -> None:
    for *_, match in season.bouts.values():
        is_over = match.is_locked or (match.is_decided and match.reveal <= ruling.date)
        if match.id.matchday < ruling.from_matchday or is_over:
            continue
        deadline = ruling.by.after(match.scheduled, season.tournament.timezone)
        if _is_on_record_before(season, match, deadline):
            remedy = f"date the ruling when it was made, or start it from matchday {match.id.matchday + 1}"
            raise Problem(f"this would move {match.id}, which has been played", remedy, ("from_matchday",))
        if match.pair and not match.is_decided and deadline <= ruling.date:
            message = f"this moves {match.id} only to {iso(deadline)}, which is not after the ruling's own date"
            raise Problem(message, "postpone by longer", ("by",))
        match.note(ruling)
        postpone(season.tournament, match, deadline)


def _postpone(season: Season, match: Match, ruling: Postpone) -> None:
    if match.is_locked or match.award or _is_on_record_before(season, match, ruling.deadline):
        raise Problem(f"{match.id} has been decided, and cannot be postponed", "rule a rematch instead", ("match",))
    _require_later(match, ruling.deadline)
    match.note(ruling)
    postpone(season.tournament, match, ruling.deadline)


def _rematch(season: Season, match: Match, ruling: Rematch) -> None:
    _require_later(match, ruling.deadline)
    match.note(ruling)
    match.superseded_by = match.superseded_by or ruling
    match.rematch = match.id._replace(rematch=match.id.rematch + 1)
    match.advances = None
    if match.played and not match.outcome:
        match.pairing, match.outcome = match.played.fighters, match.played.outcome
    rematch = new_match(season.tournament, match.rematch, match.in_bracket, ruling.deadline)
    rematch.rulings.append(ruling)
    season.bouts[match.id.original].append(rematch)


def _require_later(match: Match, deadline: datetime) -> None:
    if deadline <= match.scheduled:
        message = f"the new deadline is not after the old one, {iso(match.scheduled)}"
        raise Problem(message, "choose a later one", ("deadline",))


def _is_on_record_before(season: Season, match: Match, deadline: datetime) -> bool:
    recorded = recorded_deadline(season, match)
    return recorded is not None and recorded < deadline
