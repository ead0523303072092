"""What all rulings share: each is tried on the league before anything is written."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, Any

from fightcard.actions.arguments import Fighter, Requires
from fightcard.actions.changes import cautions, changes, newly_revoked
from fightcard.actions.plan import Context, Plan
from fightcard.adapters.settle import Mode, settle
from fightcard.core.described import About, in_no_form
from fightcard.core.faults import Fault, Faults, Problem, WrongCall
from fightcard.core.remedies import Task, Way
from fightcard.core.text import listing
from fightcard.core.times import iso
from fightcard.formats.contract import LoserOf, Vacancy
from fightcard.league.editing import append_rulings
from fightcard.league.load import load
from fightcard.league.paths import FileKind, filed_path
from fightcard.referee.live import stood_since_last_ruling
from fightcard.referee.match import Match
from fightcard.referee.timeline import found_waiting
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.remedies import fresh_deadline, host_tasks, postponing
from fightcard.reports.stages import by_name

# This is a ruling as rulings.toml holds it.
Table = Mapping[str, Any]

# No match that these find waiting can change what they do.
_SETTLE_NOTHING = ("postpone", "tiebreak")
_WHY_NOTHING = {
    "tiebreak": "it orders only fighters who are level on points and on the listed tie-breaks",
    "withdraw": "that fighter is out already",
    "award": "the match has been awarded so already",
}


def _require_draw(state: TournamentState) -> None:
    if state.draw:
        return
    remedy = "until then, its settings and its roster can be changed with no ruling"
    if state.draw_wait and state.draw_wait.is_for_pipeline:
        remedy = "it is due, and the league's next run makes it"
    if state.tournament.config.is_live:
        remedy = "until it has started, entries can be added and removed with no ruling"
    raise Faults(state.faults) if state.faults else Problem(f"{state.id} has had no draw yet", remedy)


def _require_draw_or_sign_ups(state: TournamentState) -> None:
    if not state.takes_sign_ups:
        _require_draw(state)


Drawn = Annotated[TournamentState, Requires(_require_draw)]
# A bye for the first matchday must be given before the draw, and may be revoked then.
DrawnOrOpen = Annotated[TournamentState, Requires(_require_draw_or_sign_ups)]
AlsoRematch = Annotated[
    Sequence[tuple[Match, datetime]],
    About("Also play again", "Rematch a later match whose fighters this changes.", is_rare=True),
]
AlsoAward = Annotated[
    Sequence[tuple[Match, Fighter]],
    About("Also award", "Award a later match whose fighters this changes.", is_rare=True),
]


@dataclass(frozen=True)
class Terms:
    """The arguments of every ruling."""

    reason: Annotated[str, "Why, for everyone to read on the site."]
    also_rematch: AlsoRematch = ()
    also_award: AlsoAward = ()
    replay: Annotated[
        bool, About("Replay", "Have every later match whose fighters this changes played again.", is_rare=True)
    ] = False
    date: Annotated[datetime | None, About("Date", "When it was ruled. Default: now.", applies=in_no_form)] = None

    def dated(self, now: datetime) -> datetime:
        if self.date and self.date > now:
            raise WrongCall("a ruling cannot be dated in the future", field="date")
        return self.date or now


@dataclass(frozen=True)
class CorrectionTerms(Terms):
    """The arguments of a corrected score, whose reason is nearly always the same."""

    reason: Annotated[str, "Why, for everyone to read on the site."] = "The score had been entered wrongly."


@dataclass(frozen=True)
class PairingTerms(Terms):
    """The arguments of a bye or a pair, which are part of any Swiss and seldom need explaining."""

    reason: Annotated[str, "Why, for everyone to read on the site."] = "The host arranged this."


def award_table(state: TournamentState, match: Match, winner: str | None) -> Table:
    fixture, laid_out = state.fixture(match.id), state.stage_of(match.id.matchday).layout.fixtures
    # A lower bracket keeps no place for the loser of a bye, who would so be out after one loss.
    if fixture.is_bye and not winner and any(LoserOf(fixture.id) in other.sides for other in laid_out):
        message = f"{match.id} is a bye, so there is no match to forfeit"
        raise Problem(message, "if that fighter has left, withdraw them", field="match")
    return {"kind": "award", "match": str(state.current(match.id).id), **({"winner": winner} if winner else {})}


def rematch_table(state: TournamentState, match: Match, deadline: datetime | None) -> Table:
    if not (deadline or match.is_live):
        raise WrongCall("this is needed", field="deadline")
    return {
        "kind": "rematch",
        "match": str(state.current(match.id).id),
        **({} if match.is_live else {"deadline": deadline}),
    }


def plan_ruling(
    context: Context, before: TournamentState, terms: Terms, *tables: Table, files: Mapping[str, bytes] | None = None
) -> Plan:
    """Try rulings on the league and return their plan, or raise Problem or Faults.

    Each table has a ruling's kind and its own keys, and `files` are written with them.
    """
    tables += tuple(rematch_table(before, *pair) for pair in terms.also_rematch)
    tables += tuple(award_table(before, *pair) for pair in terms.also_award)
    date, snapshot = terms.dated(context.now), context.snapshot
    rulings = [{"kind": table["kind"], "date": date, "reason": terms.reason, **table} for table in tables]
    if before.draw is None:
        rulings = [{**one, "before_draw": True} for one in rulings]
    if waiting := [str(match.id) for match in found_waiting(before, date)]:
        rulings = [one if one["kind"] in _SETTLE_NOTHING else {**one, "waiting": waiting} for one in rulings]
    if before.tournament.config.scores_stand_at_once:
        stood = [str(match.id) for match in stood_since_last_ruling(before)]
        rulings = [{**one, "after": [] if index else stood} for index, one in enumerate(rulings)]
    path = filed_path(snapshot.files, before.tournament.path(FileKind.RULINGS))
    old = snapshot.files.get(path, b"")
    files = {**(files or {}), path: append_rulings(path, old, rulings)}
    try:
        league = load(snapshot.changed(files))
        league_state = settle(league, before.now, Mode.RESOLVE)
        after = league_state.states[before.id]
        if terms.replay and (overturned := [match for match, _ in _overturned(before, after)]):
            rematches = (rematch_table(before, match, _rematch_deadline(after, match)) for match in overturned)
            terms = replace(terms, also_rematch=(), also_award=())  # these are among the tables by now
            return plan_ruling(context, before, terms, *tables, *rematches, files=files)
        if obstacles := [*_unruled_matches(before, after), *_blind_awards(after), *_idle_substitutes(before, after)]:
            raise Faults(obstacles)
        league_state.sound()
        settle(league, before.now, Mode.AS_STORED).sound()
    except Faults as error:
        # These lines are in no file, so there is none to point to.
        known = before.faults
        raise Faults(
            replace(fault, path="", line=0, source="") if fault.path == path and fault not in known else fault
            for fault in error.faults
        ) from None

    changed = changes(before, after)
    if not changed:
        raise Problem("this ruling would change nothing", _WHY_NOTHING.get(rulings[0]["kind"], "check its ids"))
    told_already = {task.subject for task in (*host_tasks(before), *_overtaken(before))}
    tasks = [task for task in (*host_tasks(after), *_overtaken(after)) if task.subject not in told_already]
    lines = (f"  {line}" for line in (*changed, *cautions(before, after)))
    if before.tournament.config.scores_stand_at_once or rulings[0]["kind"] == "score":
        files = {**files, **league_state.new_files(before.id)}
    return Plan(files, [f"With this ruling, in {before.tournament.config.name}:", *lines], tasks=tasks)


def open_matches(state: TournamentState) -> list[Match]:
    return [match for match in state.matches if not (match.is_decided or match.is_locked)]


def _unruled_matches(before: TournamentState, after: TournamentState) -> Iterator[Fault]:
    for match, message in _overturned(before, after):
        again = Way.again(f"to have {match.id} played again", replay=True)
        if deadline := _rematch_deadline(after, match):
            again = Way.again(again.advice, also_rematch=f"{match.id}={iso(deadline)}")
        sides = filter(None, match.fighters)
        awards = (Way.again(f"to give it to {after.names([one])}", also_award=f"{match.id}={one}") for one in sides)
        yield Fault("", message, f"rule on {match.id} at the same time:", ways=(again, *awards))


def _rematch_deadline(state: TournamentState, match: Match) -> datetime | None:
    if match.is_live:
        return None
    earlier = (other.windows[-1].reveal for other in open_matches(state) if other.id.matchday < match.id.matchday)
    return fresh_deadline(state, match, max(earlier, default=None))


def _overturned(before: TournamentState, after: TournamentState) -> Iterator[tuple[Match, str]]:
    """Find the matches that are over, or as good as, and that others would now hold or a revoking would reopen."""
    revoked = newly_revoked(before, after).values()
    for match in after.current_matches:
        old = before.match(match.id)
        if old is None or match.outcome:
            continue
        has_others = set(old.pairing) != set(match.pairing) and match.award == old.award
        lost_award = old.award and old.award.winner and old.award.winner not in match.fighters
        if has_others and (old.is_under_way or lost_award):
            stages = {"been awarded": old.award, "been played": old.result, "begun": old.turn_results}
            how = next((words for words, is_reached in stages.items() if is_reached), "passed its reveal")
            was, now = by_name(before, old), by_name(after, match)
            yield match, f"{match.id} has {how} as {was}, and this would make it {now}"
        elif old.outcome and match.contestants and any(one.date < match.deadline <= after.now for one in revoked):
            yield match, f"{match.id} was settled without a fight under that ruling, and its deadline has passed"


def _idle_substitutes(before: TournamentState, after: TournamentState) -> Iterator[Fault]:
    for old in after.replaced.keys() - before.replaced.keys():
        last, ahead = after.stages[-1], [match for match in after.matches if not match.is_decided]
        is_still_in = last.is_table or last.entrants is None or any(old in match.fighters for match in ahead)
        slots = {after.holder(old), *([Vacancy.UNKNOWN] if is_still_in else [])}
        if all(slots.isdisjoint(match.pairing) for match in ahead):
            yield Fault("", f"{after.names([old])} has no match left for a substitute to play", "let the results stand")


def _blind_awards(after: TournamentState) -> Iterator[Fault]:
    """Report awards in bouts whose fighters are unknown.

    The referee allows these, and would halt the league once someone else reached the bout.
    """
    for match in after.current_matches:
        winner = match.award.winner if match.award else None
        if winner and Vacancy.UNKNOWN in match.pairing and winner not in match.fighters:
            message = f"{after.names([winner])} is not yet known to be in {match.id}, which is {by_name(after, match)}"
            yield Fault("", message, "award it once its fighters are known, or rule a rematch")


def _overtaken(state: TournamentState) -> Iterator[Task]:
    """Find the first bracket matchday that falls due before the matches that decide its fighters."""
    ahead = [match for match in open_matches(state) if not match.is_live]
    for matchday in sorted({match.id.matchday for match in ahead if match.contestants is None}):
        known_at = max((match.windows[-1].reveal for match in ahead if match.id.matchday < matchday), default=None)
        unpaired = (match for match in ahead if match.id.matchday == matchday and match.contestants is None)
        if early := [match for match in unpaired if known_at and match.deadline <= known_at]:
            ids = [str(match.id) for match in early]
            call = postponing(state, early, fresh_deadline(state, early[0], known_at), "An earlier match has moved.")
            what = f"{listing(ids)} will fall due before the fighters are known, and then wait for you."
            yield Task(what, (Way("To set a new deadline now", call),), tuple(ids))
            return
