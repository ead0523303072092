"""Moving a live tournament on: making its draw, and pairing its next matchday."""

from __future__ import annotations

import secrets
from typing import Annotated

from fightcard.actions.arguments import Requires
from fightcard.actions.offers import FINAL, Offer, offered
from fightcard.actions.plan import Context, Plan, with_records
from fightcard.core.faults import Faults, Problem
from fightcard.core.remedies import Call, Task, Way
from fightcard.core.text import first_few, listing, plural
from fightcard.league.paths import FileKind, filed_path
from fightcard.league.progress import Progress
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.remedies import host_tasks
from fightcard.reports.stages import by_name, crown, up_next


def _require_live(state: TournamentState) -> None:
    if not state.tournament.config.is_live:
        message = f"{state.id} has deadlines, so its draw and its pairings come by themselves"
        raise Problem(message, "only a live tournament is started and moved on by its host")
    if state.faults:
        raise Faults(state.faults)


Live = Annotated[TournamentState, Requires(_require_live)]


def _can_start(state: TournamentState) -> bool:
    return state.tournament.config.is_live and state.draw is None and len(state.field) > 1


def _can_open(state: TournamentState) -> bool:
    return _can_start(state) and state.tournament.is_open


@offered(
    Offer(
        "Close sign-ups and start",
        "tournament",
        lambda one: _can_start(one) and not _can_open(one),
        is_main=True,
        caution=FINAL,
    ),
    Offer("Open it for reports", "tournament", _can_open, is_main=True),
)
def start(context: Context, tournament: Live) -> Plan:
    if tournament.draw:
        raise Problem(f"{tournament.id} has started already", "a draw is made only once")
    if len(tournament.field) < 2:
        message = f"{tournament.id} has {plural(len(tournament.field), 'fighter')}, and the draw needs 2"
        add = Way("to sign one up", Call("add").taking(tournament=tournament.id), "NAME")
        raise Problem(message, "", ways=(add,))
    tournament.tournament.config.lay_out(len(tournament.field))
    # The preview says nothing that the lots decide, since another call throws them again.
    preview = f"Sign-ups close, and the draw is made for {plural(len(tournament.field), 'fighter')}."
    if tournament.tournament.is_open:
        preview = "Its fighters can report matches from now on, and anyone may still join."
    return _plan(context, tournament, Progress.begin(context.now, secrets.token_hex(32)), preview)


@offered(Offer("Pair the next matchday", "tournament", lambda state: state.can_move_on, is_main=True, caution=FINAL))
def next_(context: Context, tournament: Live) -> Plan:
    progress, matchday = tournament.tournament.progress, tournament.upcoming
    if progress is None:
        raise Problem(f"{tournament.id} has not started", "", ways=(start_way(tournament),))
    needs_ruling = tournament.title_wait or any(stage.is_stuck for stage in tournament.stages)
    if needs_ruling and (tasks := host_tasks(tournament)):
        raise Problem(tasks[0].what.rstrip("."), "", ways=tuple(tasks[0].ways))
    if matchday is None:
        if tournament.finished:
            raise Problem(f"{tournament.id} is over", "there is nothing to do")
        message = f"{tournament.id} has nothing left for you to pair"
        raise Problem(message, "enter the scores: each match opens as soon as its sides are known")
    if unplayed := [match for match in tournament.matches if match.id.matchday < matchday and not match.is_decided]:
        names = listing(first_few([by_name(tournament, match) for match in unplayed], 8))
        message = f"{plural(len(unplayed), 'match has', 'matches have')} no result yet: {names}"
        raise Problem(message, "enter each score, award the match, or withdraw whoever has left")
    if tournament.tie:
        ways = (way._replace(advice="to order them") for task in host_tasks(tournament) for way in task.ways)
        message = f"{tournament.names(tournament.tie)} are level across the qualifying line"
        raise Problem(message, "settle their tie first", ways=tuple(ways))
    released = progress.releasing(matchday, context.now, len(tournament.tournament.rulings))
    return _plan(context, tournament, released, f"Next: {tournament.matchday_title(matchday)}.")


def start_way(state: TournamentState) -> Way:
    return Way("to start it", Call("start").taking(tournament=state.id))


def _plan(context: Context, state: TournamentState, progress: Progress, preview: str) -> Plan:
    path = filed_path(context.snapshot.files, state.tournament.path(FileKind.PROGRESS))
    files, after = with_records(context, state, {path: progress.to_bytes()})
    return Plan(files, [preview], tasks=what_it_opened(state, after))


def what_it_opened(before: TournamentState, after: TournamentState) -> list[Task]:
    """Tell the host what a step has opened, and what now waits for them."""
    told = {task.subject for task in host_tasks(before)}
    was_open = {(match.id, match.pairing) for match in up_next(before)}
    opened = [match for match in up_next(after) if (match.id, match.pairing) not in was_open]
    byes = [match for match in after.matches if _is_new_bye(before, match)]
    lines = [f"  {by_name(after, match)}  ({after.title(match.id)}, bout {match.id.bout})" for match in opened]
    lines += [f"  {after.names([match.winner])} has a bye." for match in byes if match.winner]
    tasks = [Task("\n".join(["To play now:", *lines]), ())] if lines else []
    if after.finished and not before.finished:
        tasks.append(Task(f"{crown(after)}: {after.names(after.champions)}." if after.champions else "It is over.", ()))
    return tasks + [task for task in host_tasks(after) if task.subject not in told]


def _is_new_bye(before: TournamentState, match: Match) -> bool:
    old = before.match(match.id)
    return match.outcome is not None and match.contestants is None and not (old and old.is_decided)
