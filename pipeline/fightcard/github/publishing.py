"""A full run ends here: it has the site deployed, and leaves the note that lets the next runs stay idle."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta

from fightcard.core.times import is_never
from fightcard.github import idle
from fightcard.github.api import ApiError, GitHub
from fightcard.github.branch import Branch
from fightcard.github.reminders import reminder_times
from fightcard.referee.bans import all_bans
from fightcard.referee.league_state import LeagueState

_PUBLISH = f"actions/workflows/{idle.PUBLISH}"
# Each of these workflows only wakes the league, and is on only while something falls due within this time. GitHub
# stops a schedule after 60 idle days, and nothing here puts that off: a workflow that is on is never turned on again.
_TIMERS = {"schedule.yml": timedelta(days=60), "due.yml": timedelta(hours=12)}


def publish(
    branch: Branch, github: GitHub, league_state: LeagueState, run: str, news: Iterable[datetime], in_chat: bool
) -> bool:
    """Deploy the site that `run` built from the checkout if it differs from the last, and return whether it does.

    `league_state` is as of a time before the build. `news` has the dates of what was not yet published then.
    `in_chat` says whether the league also posts its reminders to a chat.
    """
    repository, now = branch.repository, league_state.now
    commit, last = repository.commit("HEAD"), idle.read_note(repository.top)
    stale_at = _next([*_moments(league_state), *news], now)
    is_behind = any(state.draw_is_due or state.due for state in league_state.states.values())
    due_at = now.timestamp() if is_behind else min(stale_at, _next(reminder_times(league_state, in_chat), now))
    paused = _set_timers(github, due_at - now.timestamp(), last)
    if set(paused) != set(last.paused):
        _leave(branch, last._replace(paused=paused))  # in case this run fails before it leaves its own note
    is_stale = commit != last.commit or now.timestamp() >= last.stale_at or idle.must_deploy_again(last)
    if is_stale:
        # The note outlasts GitHub's record of a run, which is kept for 90 days.
        was_deployed = commit == last.commit or github.get(f"{_PUBLISH}/runs?head_sha={commit}")["total_count"]
        if was_deployed and (fresh := branch.push(commit, {}, "Publish the site afresh")):
            commit = fresh
        github.send("POST", f"{_PUBLISH}/dispatches", {"ref": branch.name, "inputs": {"run": run}})
    starts = (due_at - ahead.total_seconds() for ahead in _TIMERS.values())
    wake_at = min([due_at, *(start for start in starts if start > now.timestamp())])
    _leave(branch, idle.Note(commit, stale_at, wake_at, began_at=now.timestamp(), paused=paused))
    return is_stale


def _set_timers(github: GitHub, seconds_left: float, last: idle.Note) -> tuple[str, ...]:
    """Turn each timer on or off, and return those that the league has turned off. One that a host did stays off."""
    paused = []
    for name, ahead in _TIMERS.items():
        try:
            state = github.get(f"actions/workflows/{name}")["state"]
        except ApiError as error:
            if error.is_hidden:
                continue
            raise
        if state == "disabled_manually" and last.commit and name not in last.paused:
            continue
        is_needed = seconds_left <= ahead.total_seconds()
        if is_needed != (state == "active"):
            github.send("PUT", f"actions/workflows/{name}/{'enable' if is_needed else 'disable'}")
        paused += [] if is_needed else [name]
    return tuple(paused)


def rest(branch: Branch, take_hand_ins: Callable[[], bool]) -> bool:
    """Let later runs stay idle if nothing is left to do, and return whether they may.

    This run's own answers and commits cannot be told from a hand-in that came meanwhile. So intake looks once more,
    and the league rests only if that changes nothing. `take_hand_ins` gives whether it left nothing undone.
    """
    top = branch.repository.top
    note, seen = idle.read_note(top), idle.fingerprint(top, branch.name)
    if not take_hand_ins() or idle.fingerprint(top, branch.name) != seen or branch.tip() != note.commit:
        return False
    _leave(branch, note._replace(seen=seen))
    return True


def _leave(branch: Branch, note: idle.Note) -> None:
    branch.keep(idle.NOTE, json.dumps(note._asdict()))


def _next(moments: Iterable[datetime], now: datetime) -> float:
    return min((moment.timestamp() for moment in moments if moment > now and not is_never(moment)), default=math.inf)


def _moments(league_state: LeagueState) -> Iterator[datetime]:
    """Yield every time at which the same files begin to give a different site."""
    for state in league_state.states.values():
        config = state.tournament.config
        yield from (config.signups_close, state.signups_end, config.draw_time)
        yield from (ruling.date for ruling in state.tournament.rulings)
        yield from (ban.banner_until for ban in all_bans(state))
        for match in state.matches:
            yield from (match.deadline, match.closes, match.reveal)
