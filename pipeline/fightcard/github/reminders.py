"""This module tells players that a deadline is near, and hosts that something waits. Each is told once.

GitHub notifies whoever an issue mentions. What has been told is noted in those issues, so the league's files keep
nothing of it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime

from fightcard.core.text import plural
from fightcard.core.times import display, iso_or_none
from fightcard.github.issues import TOLD, Issues
from fightcard.github.memory import Memory
from fightcard.github.replies import MOST_MENTIONS, block, link, mentions
from fightcard.league.model import League
from fightcard.referee.inputs.kinds import not_heard_from
from fightcard.referee.inputs.scores import scores_for
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Cause, Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import why_closed
from fightcard.reports.announcements import NOTICE
from fightcard.reports.naming import naming
from fightcard.reports.remedies import host_tasks

_MOST_TASKS = 20


def reminder_times(league_state: LeagueState, in_chat: bool) -> set[datetime]:
    """Return the times at which reminders fall due. Those `in_chat` also reach players who have no account."""
    is_on = _reminds(league_state.league)
    return {match.deadline - NOTICE for _, match, logins in _awaited(league_state) if in_chat or (is_on and logins)}


def remind(league_state: LeagueState, issues: Issues, memory: Memory, tell: Callable[[str], None]) -> None:
    listed = issues.unfinished(memory.read, memory.pending)
    if listed is None:
        return
    told, league = {key for issue in listed for key in issue.told}, league_state.league
    if _reminds(league):
        _remind_players(league_state, issues, told, tell)
    waits = {state.id: _waits(state) for state in league_state.states.values()}
    for state in league_state.states.values() if league.settings.tell_hosts and league.settings.hosts else ():
        if new := waits[state.id] - told:
            say, name = naming(state.id, league_state), state.tournament.config.name
            tasks = block(say(state.tournament.words.say(task.what)) for task in host_tasks(state)[:_MOST_TASKS])
            settle = f"Take the next step on {link(league, 'the host’s page', 'host/')}."
            words = f"{mentions(league.settings.hosts)}: the league needs you.\n\n{tasks}\n\n{settle}"
            issues.announce(f"{name} waits for the host", " ".join([TOLD, *sorted(new)]), words, stays_open=True)
            tell(f"Told the hosts what waits in {state.id}.")
    waiting = set().union(*waits.values())
    for issue in listed:
        if issue.told and waiting.isdisjoint(issue.told):
            issues.close(issue)


def _reminds(league: League) -> bool:
    """The demo's logins may be anyone's."""
    return league.settings.remind_players and not league.settings.demo


def _remind_players(league_state: LeagueState, issues: Issues, told: set[str], tell: Callable[[str], None]) -> None:
    due: defaultdict[tuple[str, datetime], dict[str, Match]] = defaultdict(dict)
    for state, match, logins in _awaited(league_state):
        for login in logins if match.deadline - NOTICE <= state.now else ():
            if _key(state, match.deadline, login) not in told:
                due[state.id, match.deadline].setdefault(login, match)
    for (name, deadline), matches in due.items():
        state = league_state.states[name]
        when = display(deadline, state.tournament.timezone)
        # A late run can come between the deadline and the close.
        urge = "was **{}**. Hand in at once: the grace has nearly run out" if state.now > deadline else "is **{}**"
        for start in range(0, len(matches), MOST_MENTIONS):
            logins = list(matches)[start : start + MOST_MENTIONS]
            lines = [f"The league has nothing from you yet, and the deadline {urge.format(when)}.", ""]
            lines += (f"- @{login}: {_what_is_due(league_state.league, state, matches[login])}" for login in logins)
            mark = " ".join([TOLD, *(_key(state, deadline, login) for login in logins)])
            issues.announce(f"Reminder: {state.tournament.config.name} is due {when}", mark, "\n".join(lines))
        tell(f"Reminded {plural(len(matches), 'player')} of {name}'s deadline.")


def _what_is_due(league: League, state: TournamentState, match: Match) -> str:
    title = state.tournament.words.say(f"{state.title(match.id)}, bout {match.id.bout}")
    if match.turn_results:
        title += f", turn {match.turn}"
    words = link(league, title, f"tournaments/{state.id}/{match.id}/")
    goes_on = match.turn_results and not state.missing_orders(match)
    return f"{words}. If you send nothing, your earlier orders go on." if goes_on else words


def _awaited(league_state: LeagueState) -> Iterator[tuple[TournamentState, Match, list[str]]]:
    """Yield each open match with a deadline for which a side has yet to hand in, and the accounts of those sides."""
    for state in league_state.states.values():
        for match in (match for match in state.matches if match.contestants and not match.is_live):
            if why_closed(state, match) is None and (fighters := not_heard_from(state, match)):
                yield state, match, [login for one in fighters for login in state.tournament.entry(one).logins]


def _waits(state: TournamentState) -> set[str]:
    """Return a key for each thing that only a host can move on."""
    keys = {_key(state, match.deadline, f"{match.id}/{cause}") for match, cause in _waiting_matches(state)}
    if state.draw_wait and state.draw_wait.is_for_host:
        keys.add(_key(state, state.signups_end, f"draw/{state.draw_wait.cause}"))
    return keys | ({f"{state.id}/next/{state.upcoming}"} if state.can_move_on else set())


def _waiting_matches(state: TournamentState) -> Iterator[tuple[Match, Cause]]:
    """A lone report is left to the other sides, if they were told of it and no deadline has passed."""
    for match in (*state.matches, *state.unagreed):
        if (wait := match.wait) and wait.is_for_host and not match.is_decided:
            silent = {*wait.fighters} - scores_for(state, match, wait.fighters).keys()
            were_told = all(state.tournament.entry(one).logins for one in silent)
            if not (wait.cause is Cause.LONE_REPORT and were_told and (match.is_live or state.ladder)):
                yield match, wait.cause


def _key(state: TournamentState, moment: datetime, what: str) -> str:
    return f"{state.id}/{iso_or_none(moment) or 'live'}/{what}"
