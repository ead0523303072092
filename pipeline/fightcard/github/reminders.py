"""This module tells players that a deadline is near, and hosts that something waits. Each is told once.

GitHub notifies whoever an issue mentions. What has been told is noted in those issues, so the league's files keep
nothing of it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

from fightcard.core.text import listing, plural
from fightcard.core.times import display, iso
from fightcard.github.issues import Issue, Issues
from fightcard.github.memory import Memory
from fightcard.github.replies import block
from fightcard.referee.inputs.kinds import not_heard_from
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import why_closed
from fightcard.reports.remedies import host_tasks

NOTICE = timedelta(days=1)
# GitHub notifies no more than this many from one text.
_MOST_MENTIONS = 50
_MOST_TASKS = 20


def reminder_times(league_state: LeagueState) -> list[datetime]:
    """Return the times at which reminders fall due, as the league stands."""
    return sorted({match.deadline - NOTICE for _, match, _ in _awaited(league_state)})


def remind(league_state: LeagueState, issues: Issues, memory: Memory, tell: Callable[[str], None]) -> None:
    listed = issues.unfinished(memory.read, memory.pending)
    if listed is None:
        return
    told = {key for issue in listed for key in _keys(issue)}
    _remind_players(league_state, issues, told, tell)
    waits = {state.id: _waits(state) for state in league_state.states.values()}
    settings = league_state.league.settings
    for state in league_state.states.values() if settings.tell_hosts and settings.hosts else ():
        if new := waits[state.id] - told:
            tasks = block(task.what for task in host_tasks(state)[:_MOST_TASKS])
            page = f"The [host's page]({settings.url.rstrip('/')}/host/)" if settings.url else "The site's page host/"
            words = f"{_mentions(list(settings.hosts))}: in `{state.id}`,\n\n{tasks}\n\n{page} has a form for each."
            issues.announce(f"{state.id} waits for the host", " ".join(["told", *sorted(new)]), words, stays_open=True)
            tell(f"Told the hosts what waits in {state.id}.")
    waiting = set().union(*waits.values())
    for issue in listed:
        if _keys(issue) and waiting.isdisjoint(_keys(issue)):
            issues.close(issue)


def _remind_players(league_state: LeagueState, issues: Issues, told: set[str], tell: Callable[[str], None]) -> None:
    due: defaultdict[tuple[str, datetime], dict[str, Match]] = defaultdict(dict)
    for state, match, login in _awaited(league_state):
        if match.deadline - NOTICE <= state.now and _key(state.id, match.deadline, login) not in told:
            due[state.id, match.deadline].setdefault(login, match)
    url = league_state.league.settings.url
    for (name, deadline), matches in due.items():
        when = display(deadline, league_state.states[name].tournament.timezone)
        for start in range(0, len(matches), _MOST_MENTIONS):
            logins = list(matches)[start : start + _MOST_MENTIONS]
            lines = [f"The league has nothing from you yet for `{name}`, and the deadline is **{when}**.", ""]
            for login in logins:
                match_id = matches[login].id
                link = f"[{match_id}]({url.rstrip('/')}/tournaments/{name}/{match_id}/)" if url else match_id
                lines.append(f"- @{login}: {link}")
            mark = " ".join(["told", *(_key(name, deadline, login) for login in logins)])
            issues.announce(f"Reminder: {name} is due {when}", mark, "\n".join(lines))
        tell(f"Reminded {plural(len(matches), 'player')} of {name}'s deadline.")


def _awaited(league_state: LeagueState) -> Iterator[tuple[TournamentState, Match, str]]:
    """Yield each account that has yet to hand in for an open match. The demo's logins may be anyone's."""
    settings = league_state.league.settings
    for state in league_state.states.values() if settings.remind_players and not settings.demo else ():
        for match in state.matches:
            if match.contestants and why_closed(state, match) is None:
                logins = (state.tournament.entry(fighter).github for fighter in not_heard_from(state, match))
                yield from ((state, match, login) for login in logins if login)


def _waits(state: TournamentState) -> set[str]:
    waits = [("draw", state.signups_end, state.draw_wait)]
    waits += [(str(match.id), match.deadline, match.wait) for match in state.matches if not match.is_decided]
    return {_key(state.id, moment, f"{name}/{wait.cause}") for name, moment, wait in waits if wait and wait.is_for_host}


def _key(tournament: str, moment: datetime, what: str) -> str:
    return f"{tournament}/{iso(moment)}/{what}"


def _keys(issue: Issue) -> list[str]:
    word, *keys = issue.mark.split() or [""]
    return keys if word == "told" else []


def _mentions(logins: list[str]) -> str:
    return listing(f"@{login}" for login in logins[:_MOST_MENTIONS])
