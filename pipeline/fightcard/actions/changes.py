"""What a ruling changes, found by holding the tournament with it against the one without."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from fightcard.core.outcome import Outcome
from fightcard.core.text import ordinal, plural, short_listing
from fightcard.core.times import display
from fightcard.referee.bans import bans
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.status import versus


def changes(before: TournamentState, after: TournamentState) -> list[str]:
    """Empty if the ruling does nothing."""
    parts = (_withdrawals, _matches, _deadlines, _table, _title, _ledgers, _files)
    return [line for part in parts for line in part(before, after)]


def _verdict(fighters: Sequence[str | None], outcome: Outcome) -> str:
    return f"{'nobody' if outcome.winner is None else fighters[outcome.winner]} wins ({outcome.ending})"


def _withdrawals(before: TournamentState, after: TournamentState) -> Iterator[str]:
    for fighter, ruling in after.withdrawn.items():
        if not before.has_left(fighter, ruling.from_matchday):
            yield f"{fighter} is out from matchday {ruling.from_matchday}."


def _matches(before: TournamentState, after: TournamentState) -> Iterator[str]:
    for match in after.matches:
        old = before.match(match.id)
        if old is None:
            due = display(match.deadline, after.tournament.timezone)
            yield f"{match.id} is a new match, {versus(match)}, due {due}."
        else:
            yield from (f"{match.id}: {line}." for line in _match(old, match))


def _match(old: Match, new: Match) -> Iterator[str]:
    if new.superseded and not old.superseded and new.played:
        result = _verdict(new.played.fighters, new.played.outcome)
        yield f"its result, {result}, is superseded and stays on show"
    if new.rematch:
        return
    if new.pairing != old.pairing:
        yield f"now {versus(new)}" + (f", in place of {versus(old)}" if any(old.fighters) else "")
    if new.outcome and (new.outcome, new.winner) != (old.outcome, old.winner):
        yield _verdict(new.fighters, new.outcome)
    elif old.wait and old.wait.is_for_host and new.is_locked and not new.outcome:
        yield "no longer waits for you"
    elif old.outcome and not new.outcome:
        yield "no longer settled"
    elif new.award and not new.outcome and new.award != old.award:
        yield f"awarded to {new.award.winner or 'nobody'}, once both its fighters are known"


def _deadlines(before: TournamentState, after: TournamentState) -> Iterator[str]:
    moves: defaultdict[tuple[datetime, datetime], list[str]] = defaultdict(list)
    for match in after.matches:
        if (old := before.match(match.id)) and old.deadline != match.deadline:
            moves[old.deadline, match.deadline].append(str(match.id))
    for times, ids in sorted(moves.items()):
        was, now = (display(moment, after.tournament.timezone) for moment in times)
        subject = short_listing(ids)
        yield f"{subject}: due {now}, in place of {was}."


def _table(before: TournamentState, after: TournamentState) -> Iterator[str]:
    old_rows = {row.fighter: row for row in before.table}
    for row in after.table:
        old = old_rows[row.fighter]
        is_newly_ruled = row.placed_by != old.placed_by and row.tally.points == old.tally.points and before.tie
        if (row.rank, row.tally.points) != (old.rank, old.tally.points):
            place = f"{ordinal(row.rank)} with {plural(row.tally.points, 'point')}"
            yield f"Table: {row.fighter} is {place} (was {ordinal(old.rank)} with {old.tally.points:,})."
        elif is_newly_ruled and row.why:
            yield f"Table: {row.fighter} stays {ordinal(row.rank)}, {row.why}."


def _title(before: TournamentState, after: TournamentState) -> Iterator[str]:
    if after.champion != before.champion:
        if after.champion:
            yield f"Champion: {after.champion}" + (f", in place of {before.champion}." if before.champion else ".")
        else:
            yield f"{before.champion} is no longer champion."


def _ledgers(before: TournamentState, after: TournamentState) -> Iterator[str]:
    for fighter in after.ledgers:
        if (now := after.balance(fighter)) != (was := before.balance(fighter)):
            yield f"Roost Points: {fighter} has {now:,} (had {was:,})."
    for fighter in sorted({ban.fighter for ban in bans(before)} - {ban.fighter for ban in bans(after)}):
        yield f"You Fail It! no longer bars {fighter}."


def _files(before: TournamentState, after: TournamentState) -> Iterator[str]:
    void_already = {notice.path for notice in before.void}
    for notice in sorted(after.void):
        if notice.path not in void_already:
            yield str(notice)
    for match, fighter in after.early_seals:
        if (match, fighter) not in before.early_seals:
            yield f"{fighter} should hand in again for {match}: the old seal still counts, but can be read early."
