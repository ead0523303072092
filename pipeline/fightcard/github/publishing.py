"""A full run ends here: it has the site deployed, and leaves the note that lets the next runs stay idle."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime

from fightcard.github import idle
from fightcard.github.api import GitHub
from fightcard.github.branch import Branch
from fightcard.github.reminders import reminder_times
from fightcard.referee.bans import all_bans
from fightcard.referee.league_state import LeagueState

_SCHEDULE = "actions/workflows/schedule.yml"
_PUBLISH = f"actions/workflows/{idle.PUBLISH}"


def publish(branch: Branch, github: GitHub, league_state: LeagueState, run: str, news: Iterable[datetime]) -> bool:
    """Deploy the site that `run` built from the checkout, if it differs from the last. Gives whether it did.

    `league_state` is as of a time before the build. `news` has the dates of what was not yet published then.
    """
    repository, now = branch.repository, league_state.now
    commit, last = repository.commit("HEAD"), idle.read_note(repository.top)
    is_stale = commit != last.commit or now.timestamp() >= last.stale_at or idle.must_deploy_again()
    if is_stale:
        was_deployed = github.get(f"{_PUBLISH}/runs?head_sha={commit}&per_page=1")["total_count"]
        if was_deployed and (fresh := branch.push(commit, {}, "Publish the site afresh")):
            commit = fresh
        github.send("POST", f"{_PUBLISH}/dispatches", {"ref": branch.name, "inputs": {"run": run}})
    stale_at = _next([*_moments(league_state), *news], now)
    is_behind = any(state.draw_is_due or state.due for state in league_state.states.values())
    wake_at = now.timestamp() if is_behind else min(stale_at, _next(reminder_times(league_state), now))
    _leave(branch, idle.Note(commit, stale_at, wake_at))
    if github.get(_SCHEDULE)["state"] == "disabled_inactivity":
        github.send("PUT", f"{_SCHEDULE}/enable")
    return is_stale


def rest(branch: Branch, take_hand_ins: Callable[[], bool]) -> bool:
    """Let later runs stay idle, if nothing is left to do. Gives whether they may.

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
    branch.keep(idle.NOTE_REF, json.dumps(note._asdict()))


def _next(moments: Iterable[datetime], now: datetime) -> float:
    return min((moment.timestamp() for moment in moments if moment > now), default=math.inf)


def _moments(league_state: LeagueState) -> Iterator[datetime]:
    """Yield every time at which the same files begin to give a different site."""
    for state in league_state.states.values():
        config = state.tournament.config
        yield from (config.signups_close, state.signups_end, config.draw_time)
        yield from (ruling.date for ruling in state.tournament.rulings)
        yield from (ban.banner_until for ban in all_bans(state))
        for match in state.matches:
            yield from (match.deadline, match.closes, match.reveal)
