"""Finds what a ruling changes, by comparing the tournament with it against the one without."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from fightcard.core.outcome import Outcome
from fightcard.core.text import listing, ordinal, plural, short_listing
from fightcard.core.times import display
from fightcard.league.rulings import Bye, Ruling, Substitute
from fightcard.referee.bans import bans
from fightcard.referee.inputs.scores import score_in_words
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.stages import by_name, crown, table_title


def changes(before: TournamentState, after: TournamentState) -> list[str]:
    """Describe what a ruling changes, a line at a time. There are no lines if it does nothing."""
    parts = (_revoked, _roster, _withdrawals, _swiss, _matches, _deadlines, _ladder, _tables, _title, _ledgers, _files)
    return [line for part in parts for line in part(before, after)]


def newly_revoked(before: TournamentState, after: TournamentState) -> dict[int, Ruling]:
    return {number: after.tournament.rulings[number - 1] for number in after.revoked.keys() - before.revoked.keys()}


def verdict(state: TournamentState, fighters: Sequence[str | None], outcome: Outcome) -> str:
    winner = None if outcome.winner is None else fighters[outcome.winner]
    return f"{_name(state, winner)} wins ({outcome.ending})"


def _name(state: TournamentState, fighter: str | None) -> str:
    return state.names([fighter]) if fighter else "nobody"


def _revoked(before: TournamentState, after: TournamentState) -> Iterator[str]:
    for number, ruling in newly_revoked(before, after).items():
        made = display(ruling.date, after.tournament.timezone)
        yield f"Ruling {number} ({ruling.kind}, {made}: “{ruling.reason}”) holds no longer, and stays on show."
    yield from (f"{_name(after, one)} is back in." for one in before.withdrawn if one not in after.withdrawn)
    yield from (f"{_name(after, one)} is a reserve again." for one in before.arrivals if one not in after.arrivals)


def _roster(before: TournamentState, after: TournamentState) -> Iterator[str]:
    describe = after.tournament.game.describe_build
    for fighter in after.field:
        old, entry = before.tournament.entry(fighter), after.tournament.entry(fighter)
        ruling = after.arrivals.get(fighter)
        if ruling and fighter not in before.arrivals:
            has_match = any(fighter in match.fighters for match in after.matches)
            how = "joins" if has_match else "joins at the next pairing, on 0 points"
            if isinstance(ruling, Substitute):
                how = f"takes over the place and the points of {_name(after, ruling.replaces)}"
            yield f"{entry.name} {how}" + (f", with this build: {build}." if (build := describe(entry)) else ".")
        elif entry.build != old.build:
            yield f"{entry.name}'s build is now {describe(entry)} (was {describe(old)})."
    for leaver in after.replaced.keys() - before.replaced.keys():
        begun = (match for match in after.matches if leaver in match.fighters and not match.is_decided)
        yield from (f"{match.id} is under way, and stays {_name(after, leaver)}'s to finish." for match in begun)


def _withdrawals(before: TournamentState, after: TournamentState) -> Iterator[str]:
    for fighter, ruling in after.withdrawn.items():
        if not before.has_left(fighter, ruling.from_matchday):
            yield f"{_name(after, fighter)} is out from matchday {ruling.from_matchday}."


def _swiss(before: TournamentState, after: TournamentState) -> Iterator[str]:
    for bye in after.tournament.rulings[len(before.tournament.rulings) :]:
        if isinstance(bye, Bye):
            yield f"{_name(after, bye.fighter)} sits out matchday {bye.matchday}, for {plural(bye.points, 'point')}."
    for was, stage in zip(before.stages, after.stages, strict=True):
        for ruling in stage.fixed_pairs[len(was.fixed_pairs) :]:
            yield f"{after.names(ruling.pair)} meet on matchday {ruling.matchday}."
        if (days := len(stage.layout.matchdays)) != len(was.layout.matchdays):
            yield f"The Swiss has {plural(days, 'matchday')}, in place of {len(was.layout.matchdays)}."


def _matches(before: TournamentState, after: TournamentState) -> Iterator[str]:
    for match in after.matches:
        old = before.match(match.id)
        if old is None and (match.id.rematch or any(match.fighters)):
            due = "" if match.is_live else f", due {display(match.deadline, after.tournament.timezone)}"
            yield f"{match.id} is a new match, {by_name(after, match)}{due}."
        elif old:
            yield from (f"{match.id}: {line}." for line in _match(after, old, match))
    if gone := [str(match.id) for match in before.matches if after.match(match.id) is None]:
        yield f"No longer on the schedule: {short_listing(gone)}."


def _match(state: TournamentState, old: Match, new: Match) -> Iterator[str]:
    if new.superseded and not old.superseded and new.result:
        result = verdict(state, new.result.fighters, new.result.outcome)
        yield f"its result, {result}, is superseded and stays on show"
    if new.rematch:
        return
    if new.pairing != old.pairing:
        yield f"now {by_name(state, new)}" + (f", in place of {by_name(state, old)}" if any(old.fighters) else "")
    if len(new.corrections) != len(old.corrections) and old.result and new.result:
        yield f"the score is {_score(state, new)}, in place of {_score(state, old)}"
    if new.outcome and (new.outcome, new.winner) != (old.outcome, old.winner):
        yield verdict(state, new.fighters, new.outcome)
    elif old.wait and old.wait.is_for_host and new.wait and new.wait.cause is not old.wait.cause:
        yield "no longer waits for you" if new.is_locked else f"now waits because {new.wait.reason}"
    elif old.outcome and not new.outcome:
        yield "no longer settled"
    elif new.award and not new.outcome and new.award != old.award:
        yield f"awarded to {_name(state, new.award.winner)}, once its fighters are known"


def _score(state: TournamentState, match: Match) -> str:
    assert match.result
    score = dict(zip(match.result.fighters, match.result.outcome.score or (), strict=False))
    return score_in_words(state, match, score)


def _deadlines(before: TournamentState, after: TournamentState) -> Iterator[str]:
    moves: defaultdict[tuple[datetime, datetime], list[str]] = defaultdict(list)
    for match in after.matches:
        if (old := before.match(match.id)) and old.deadline != match.deadline and not match.is_live:
            moves[old.deadline, match.deadline].append(str(match.id))
    for times, ids in sorted(moves.items()):
        was, now = (display(moment, after.tournament.timezone) for moment in times)
        yield f"{short_listing(ids)}: due {now}, in place of {was}."


def _ladder(before: TournamentState, after: TournamentState) -> Iterator[str]:
    if not (before.ladder and after.ladder):
        return
    if bool(before.ladder.ended_by) != bool(after.ladder.ended_by):
        yield "It takes no more matches." if after.ladder.ended_by else "It takes matches again."
    remaining = {match.id for match in (*after.unagreed, *after.matches)}
    if dropped := [str(match.id) for match in before.unagreed if match.id not in remaining]:
        yield f"Reported, never agreed, and no match: {short_listing(dropped)}."


def _tables(before: TournamentState, after: TournamentState) -> Iterator[str]:
    for was, stage in zip(before.stages, after.stages, strict=True):
        old_rows = {after.holder(row.fighter): row for table in was.tables for row in table}
        for index, table in enumerate(stage.tables):
            title = table_title(after, stage, index) or "Table"
            for row in (row for row in table if row.fighter in old_rows):
                old, name = old_rows[row.fighter], _name(after, row.fighter)
                is_newly_ruled = row.placed_by != old.placed_by and row.tally.points == old.tally.points and was.tie
                if (row.rank, row.tally.points) != (old.rank, old.tally.points):
                    place = f"{ordinal(row.rank)} with {plural(row.tally.points, 'point')}"
                    yield f"{title}: {name} is {place} (was {ordinal(old.rank)} with {old.tally.points:,})."
                elif is_newly_ruled and row.why:
                    yield f"{title}: {name} stays {ordinal(row.rank)}, {row.why}."


def _title(before: TournamentState, after: TournamentState) -> Iterator[str]:
    was, now = before.names(before.champions), after.names(after.champions)
    if now and now != was:
        yield f"{crown(after)}: {now}" + (f", in place of {was}." if was else ".")
    elif was and not now:
        yield f"{was} {'is no longer champion' if before.champion else 'no longer share the title'}."


def _ledgers(before: TournamentState, after: TournamentState) -> Iterator[str]:
    for fighter in after.ledgers:
        if (now := after.balance(fighter)) != (was := before.balance(fighter)):
            yield f"Roost Points: {_name(after, fighter)} has {now:,} (had {was:,})."
    for fighter in sorted({ban.fighter for ban in bans(before)} - {ban.fighter for ban in bans(after)}):
        yield f"You Fail It! no longer bars {_name(after, fighter)}."


def _files(before: TournamentState, after: TournamentState) -> Iterator[str]:
    void_already = {notice.path for notice in before.void}
    for notice in sorted(after.void):
        if notice.path not in void_already:
            yield str(notice)
    for match, fighter in after.early_seals:
        if (match, fighter) not in before.early_seals:
            why = "the old seal still counts, but can be read early"
            yield f"{_name(after, fighter)} should hand in again for {match}: {why}."


def cautions(before: TournamentState, after: TournamentState) -> Iterator[str]:
    """Yield what the host should know too, although the ruling does not change it."""
    marked = {match.id for match in before.matches if match.ruled_late}
    if late := [str(match.id) for match in after.matches if match.ruled_late and match.id not in marked]:
        yield f"The site will mark {listing(late)} as ruled on after the reveal."
    awarded = {match.award for match in after.matches} - {match.award for match in before.matches} - {None}
    if awarded and after.tournament.game.crowd:
        yield "An award pays no Roost Points, for the win or for votes, and does not open the shop."
