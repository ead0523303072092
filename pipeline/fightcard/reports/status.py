"""The host's one screen: what is due, who is missing, and what waits."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from fightcard.core.remedies import Call, Shell, Task, Way
from fightcard.core.text import first_few, listing, plural
from fightcard.core.times import display, is_held_open
from fightcard.formats.contract import Vacancy
from fightcard.league.paths import FileKind
from fightcard.league.starter import is_sample
from fightcard.referee.inputs.kinds import kinds_of
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Cause, Match, State
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.remedies import host_tasks

# These limit each list on the whole league's screen. One tournament's screen shows everything.
_MOST_FINISHED = 3
_MOST_TASKS = 8
_MOST_BOUTS = 16
_MOST_NOTICES = 6


def league_status(league_state: LeagueState, shell: Shell) -> list[str]:
    """Return paragraphs on the tournaments under way, with those that need the host first, and then on the latest
    to finish.
    """
    states = league_state.states.values()
    paragraphs = [
        f"{league_state.league.settings.name}, {display(league_state.now, league_state.league.settings.timezone)}"
    ]
    if not states:
        paragraphs.append("There is no tournament yet. `fightcard new --help` says how to start one.")
    under_way = sorted((state for state in states if not _is_over(state)), key=lambda s: (not host_tasks(s), s.id))
    paragraphs += [_Screen(state, shell, whole=False).text() for state in under_way]

    over = sorted(filter(_is_over, states), key=_last_deadline, reverse=True)
    lines = [_Screen(state, shell, whole=False).text() for state in over[:_MOST_FINISHED]]
    if earlier := over[_MOST_FINISHED:]:
        lines.append(f"… and {plural(len(earlier), 'earlier tournament')}, all finished.")
    return [*paragraphs, "\n".join(lines)] if lines else paragraphs


def tournament_status(state: TournamentState, shell: Shell) -> list[str]:
    return [_Screen(state, shell, whole=True).text()]


def versus(match: Match) -> str:
    names = {Vacancy.UNKNOWN: "?", Vacancy.NOBODY: "nobody"}
    return " v ".join(slot if isinstance(slot, str) else names[slot] for slot in match.pairing)


def _is_over(state: TournamentState) -> bool:
    return state.finished and not state.draw_is_due


def _last_deadline(state: TournamentState) -> datetime:
    return max((match.deadline for match in state.matches), default=state.began)


def _from_now(span: timedelta) -> str:
    minutes = abs(span) // timedelta(minutes=1)
    units = (("year", 365 * 24 * 60), ("day", 24 * 60), ("hour", 60))
    unit, size = next(((unit, size) for unit, size in units if minutes >= 2 * size), ("minute", 1))
    length = plural(minutes // size, unit)
    return f"in {length}" if span >= timedelta() else f"{length} ago"


class _Screen:
    def __init__(self, state: TournamentState, shell: Shell, whole: bool) -> None:
        self.state = state
        self.shell = shell
        self.whole = whole

    def text(self) -> str:
        state = self.state
        tasks = self._some([self.shell.lines(task) for task in host_tasks(state)], _MOST_TASKS)
        lines = [*tasks, *self._pipeline(), *self._held_up(), *self._signups(), *self._sessions(), *self._notices()]
        title = f"{state.id}: {state.tournament.config.name} ({state.tournament.game.title}), {self._progress()}"
        return state.tournament.words.say("\n  ".join([title, *lines]))

    def _some(self, items: Sequence[Sequence[str]], most: int) -> list[str]:
        shown = items if self.whole or len(items) <= most + 1 else items[:most]
        lines = [line for item in shown for line in item]
        if hidden := len(items) - len(shown):
            lines.append(f"… and {hidden:,} more: `fightcard status {self.state.id}` lists them")
        return lines

    def _when(self, moment: datetime) -> str:
        return f"{display(moment, self.state.tournament.timezone)} ({_from_now(moment - self.state.now)})"

    def _progress(self) -> str:
        state = self.state
        if state.finished:
            return f"won by {state.names(state.champions)}" if state.champions else "over, with no champion"
        if state.draw is None:
            return f"{plural(len(state.field), 'fighter')} signed up"
        if state.ladder:
            waiting = f", and {plural(len(state.unagreed), 'report')} not yet agreed" if state.unagreed else ""
            return f"{plural(len(state.bouts), 'match', 'matches')} so far{waiting}"
        settled = sum(match.is_decided for match in state.current_matches)
        return f"{settled:,} of {plural(len(state.bouts), 'bout')} settled"

    def _pipeline(self) -> list[str]:
        due = [str(match.id) for match in self.state.due]
        things = ["the draw"] * self.state.draw_is_due + self._few(due)
        if not things:
            return []
        way = Way("The workflow's next run does that, or you can", Call("run"))
        return self.shell.lines(Task(f"Due, and not yet resolved: {listing(things)}.", (way,)))

    def _few(self, ids: list[str]) -> list[str]:
        return ids if self.whole or len(ids) <= 4 else first_few(ids, 3)

    def _held_up(self) -> list[str]:
        state = self.state
        if state.draw_wait and state.draw_wait.cause is Cause.EARLIER_MATCH:
            return [f"The draw waits: {state.draw_wait.reason}."]
        held = [str(match.id) for match in state.matches if match.wait and match.wait.cause is Cause.EARLIER_MATCH]
        return [f"Waiting for earlier matches: {listing(self._few(held))}."] if held else []

    def _signups(self) -> list[str]:
        state, config = self.state, self.state.tournament.config
        if state.draw or state.draw_wait:
            return []
        if state.tournament.is_open:
            opens = "with its first match" if config.is_live else self._when(config.draw_time)
            return [f"It opens {opens}, and anyone may join at any time."]
        if config.is_live:
            start = Way("Once all are in, make the draw", Call("start").taking(tournament=state.id))
            return self.shell.lines(Task("Sign-ups are open until you start it.", (start,)))
        if state.now < config.signups_close:
            closing = (
                "are held open" if is_held_open(config.signups_close) else f"close {self._when(config.signups_close)}"
            )
            return [f"Sign-ups {closing}."]
        return [f"Sign-ups have closed. The draw is at {self._when(config.draw_time)}."]

    def _sessions(self) -> list[str]:
        if self.state.tournament.config.is_live:
            playable = [match for match in self.state.matches if match.contestants and not match.is_decided]
            return ["To play:", *(f"  {line}" for line in self._bouts(playable))] if playable else []
        sessions: defaultdict[datetime, list[Match]] = defaultdict(list)
        for match in self.state.matches:
            if match.state is State.SCHEDULED:
                sessions[match.deadline].append(match)
        lines = []
        for place, (deadline, matches) in enumerate(sorted(sessions.items())):
            due = f"deadline {self._when(deadline)}"
            heading = f"{self._titles(matches)}: {'held open' if is_held_open(deadline) else due}"
            if place and not self.whole:
                later = len(sessions) - 2
                lines.append(f"Then {heading}" + (f", and {later:,} more after it" if later else ""))
                break
            if deadline <= self.state.now:
                heading += f"; the reveal is {_from_now(matches[0].reveal - self.state.now)}"
            lines += [heading, *(f"  {line}" for line in self._bouts(matches))]
        return lines

    def _titles(self, matches: Iterable[Match]) -> str:
        return listing(dict.fromkeys(self.state.matchday_title(match.id.matchday) for match in matches))

    def _bouts(self, matches: Sequence[Match]) -> list[str]:
        rows = [(str(match.id), versus(match), self._inputs(match)) for match in matches]
        first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
        return self._some([[f"{a:{first}}  {b:{second}}  {c}".rstrip()] for a, b, c in rows], _MOST_BOUTS)

    def _inputs(self, match: Match) -> str:
        notes = (kind.progress(self.state, match) for kind in kinds_of(self.state.tournament))
        return "; ".join(filter(None, notes))

    def _notices(self) -> list[str]:
        state = self.state
        paths = (
            (fighter, state.tournament.path(FileKind.ORDERS, match, fighter, state.current(match).turn))
            for match, fighter in state.early_seals
        )
        seals = [
            [
                f"{fighter} should hand in again: {path} "
                "was sealed for an earlier deadline, so it still counts but can be read early."
            ]
            for fighter, path in paths
        ]
        void = [[str(notice)] for notice in sorted(state.void) if not is_sample(state.tournament, notice.path)]
        waiting = f"Reserves: {listing(self._few(state.reserves))}. `fightcard rule enter` or `substitute` lets one in."
        reserves = [waiting] if state.reserves and state.draw and not state.finished else []
        return [*reserves, *self._some(seals, _MOST_NOTICES), *self._some(void, _MOST_NOTICES)]
