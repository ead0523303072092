"""What waits for the host, and the exact commands that settle it."""

from __future__ import annotations

import re
import shlex
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from fightcard.core.faults import Problem
from fightcard.core.text import short_listing
from fightcard.core.times import Duration, iso, zone
from fightcard.referee.inputs.scores import check_score, scores_for, spelled
from fightcard.referee.match import Cause, Match, Wait
from fightcard.referee.tournament_state import TournamentState

Words = tuple[str, ...]

_DAY = Duration(1, "d")
_WEEK = Duration(7, "d")
# The least time that a suggested deadline leaves the players.
_NOTICE = timedelta(days=3)
_LATE = "The audit will call them late, unless you add --received TIME --via WHERE to say that they came in time:"
_REASONS = {
    Cause.NO_ORDERS: "Nobody had handed in orders.",
    Cause.HOST_HAS_ORDERS: "No orders had reached the host.",
    Cause.SPOILT: "A hand-in was spoilt before the league had read it.",
    Cause.NO_SCORE: "Nobody had reported a score.",
    Cause.DISPUTED: "The players had reported different scores.",
    Cause.LEVEL_SCORE: "The score was level, and a bracket needs a winner.",
    Cause.PAIRED_LATE: "The fighters became known only after the deadline.",
    Cause.DOUBLE_FORFEIT: "Neither fighter had legal orders.",
}


class Way(NamedTuple):
    """One way to settle a wait: a command's words after `fightcard`."""

    advice: str
    command: Words
    # What the host must add to it. It is then told in a sentence, since every line for pasting must succeed.
    lacks: str = ""


class Task(NamedTuple):
    what: str
    ways: tuple[Way, ...]


class Shell(NamedTuple):
    """Spells commands for pasting. `options` repeat the caller's -C and --now; `confirms` adds --yes to a ruling."""

    options: Words = ()
    confirms: bool = False

    def spell(self, command: Words) -> str:
        yes = ("--yes",) if self.confirms and command[0] == "rule" else ()
        return " ".join(map(_quoted, ("fightcard", *command, *yes, *self.options)))

    def lines(self, task: Task) -> list[str]:
        lines = [task.what]
        for way in task.ways:
            if way.lacks:
                lines.append(f"  {way.advice} `{self.spell(way.command)} {way.lacks}`")
            else:
                lines += [f"  {way.advice}", f"    {self.spell(way.command)}"]
        return lines


def _quoted(word: str) -> str:
    """So that sh and PowerShell read it alike, and cmd too where that can be done."""
    if re.fullmatch(r"[\w./:=+-]+", word, re.ASCII):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!“”„]', word) else f'"{word}"'


def fresh_deadline(state: TournamentState, match: Match, after: datetime | None = None) -> datetime:
    """At the match's usual time of day, and a few days after its old deadline, the present and `after`."""
    earliest = max(state.now, match.deadline, after or state.now) + _NOTICE
    days = -((match.scheduled - earliest) // _DAY.span)
    return _DAY.after(match.scheduled, state.tournament.timezone, days)


def host_tasks(state: TournamentState) -> list[Task]:
    """The earliest first. Matches that one command settles share a task."""
    if state.draw_wait and state.draw_wait.is_for_host:
        return [_reopen_signups(state, state.draw_wait)]
    groups: defaultdict[tuple[object, ...], list[tuple[Match, Wait]]] = defaultdict(list)
    for match in sorted(state.matches, key=lambda match: (match.deadline, match.id)):
        if (wait := match.wait) and wait.is_for_host and not match.is_decided:
            shared = {Cause.TIE: "", Cause.NO_ORDERS: match.deadline, Cause.PAIRED_LATE: match.deadline}
            shared[Cause.SPOILT] = wait.reason
            groups[wait.cause, shared.get(wait.cause, match.id)].append((match, wait))
    return [_task(state, [match for match, _ in group], group[0][1]) for group in groups.values()]


def _task(state: TournamentState, matches: Sequence[Match], wait: Wait) -> Task:
    ids = [str(match.id) for match in matches]
    subject = short_listing(ids)
    what = f"{subject} {'waits' if len(ids) == 1 else 'wait'} for you: {wait.reason}."
    match = matches[0]
    if wait.cause is Cause.TIE:
        command = ("rule", "tiebreak", state.id, *wait.fighters, "--reason", "The host has settled the tie.")
        return Task(what, (Way("Put them in your order, the highest first, and give your reason:", command),))
    if wait.cause is Cause.ROLLS:
        live = Way("Throw them, and type each face:", ("fight", "--live", "--record", state.id, ids[0]))
        return Task(
            what, (live, Way("Or, if they are thrown, list the faces:", ("rolls", state.id, ids[0]), "FACE..."))
        )
    if wait.cause is Cause.POLL:
        votes = (f"{fighter}=0" for fighter in match.fighters)
        return Task(what, (Way("Put the real counts in place of the zeros:", ("poll", state.id, ids[0], *votes)),))

    if wait.cause is Cause.GAME_FAILED:
        command = ("rule", "award", state.id, ids[0], "--both-forfeit", "--reason", "The game could not play it.")
        return Task(what, (Way(f"Settle it, or else {state.tournament.game.remedy}:", command),))

    deadline = iso(max(fresh_deadline(state, match) for match in matches))
    reason = ("--reason", _REASONS[wait.cause])
    postpone = ("rule", "postpone", state.id, *ids, "--deadline", deadline, *reason)
    award = ("rule", "award", state.id, ids[0])
    if wait.cause is Cause.HOST_HAS_ORDERS:
        filing = (
            Way(
                f"If {fighter} sent you orders, run this and paste them in. {_LATE}",
                ("hand-in", state.id, ids[0], fighter),
            )
            for fighter in wait.fighters
        )
        missing = state.missing_orders(match)
        ready = [fighter for fighter in match.fighters if fighter and fighter not in missing]
        if_none = Way("If none came, it is a forfeit:", (*award, *(ready or ["--both-forfeit"]), *reason))
        if any(_has_orders_to_repeat(state, match, fighter) for fighter in missing):
            if_none = Way(
                "If none came, their last orders are repeated:", ("rule", "repeat", state.id, ids[0], *reason)
            )
        return Task(what, (*filing, if_none, Way("Or give more time:", postpone)))
    ways = _ways_to_score(state, match, wait.fighters) if state.tournament.game.takes_reports and len(ids) == 1 else []
    ways.append(Way("Or set a new deadline:" if ways else "Set a new deadline:", postpone))
    if wait.cause is Cause.SPOILT and len(ids) == 1:
        ways += (Way(f"Or give it to {fighter}:", (*award, fighter, *reason)) for fighter in wait.fighters)
    if wait.cause in (Cause.DOUBLE_FORFEIT, Cause.NO_SCORE):
        ways.append(
            Way("Or put both out:" if match.in_bracket else "Or let both lose:", (*award, "--both-forfeit", *reason))
        )
    return Task(what, tuple(ways))


def _ways_to_score(state: TournamentState, match: Match, fighters: Sequence[str]) -> list[Way]:
    first, second = fighters
    enter, ways = ("result", state.id, str(match.id)), []
    for name, report in scores_for(state, match, (first, second)).items():
        with suppress(Problem):
            check_score(match, report.score)
            ways.append(Way(f"If {state.names([name])} is right:", (*enter, *spelled(report.score, fighters).split())))
    advice = f"{'Or put' if ways else 'Put'} the real score in place of this one:"
    return [*ways, Way(advice, (*enter, f"{first}=1", f"{second}=0"))]


def _has_orders_to_repeat(state: TournamentState, match: Match, fighter: str) -> bool:
    tournament = state.tournament
    earlier = (other for other in state.matches if other.reveal < match.reveal and fighter in other.fighters)
    has_some = any(fighter in tournament.orders.get(other.id, {}) for other in earlier)
    return has_some and tournament.config.house_rules.repeats_missing_orders


def _reopen_signups(state: TournamentState, wait: Wait) -> Task:
    tournament = state.tournament
    config, zone_name = tournament.config, tournament.timezone
    weeks = -((config.signups_close - state.now - _NOTICE) // _WEEK.span)

    def moved(moment: datetime) -> str:
        return _WEEK.after(moment, zone_name, weeks).astimezone(zone(zone_name)).isoformat().replace("+00:00", "Z")

    first = config.schedule.first
    listed = f"schedule.deadlines=[{', '.join(map(moved, config.schedule.deadlines))}]"
    schedule = ("--first-deadline", moved(first)) if first else (listed,)
    way = Way(
        "To keep sign-ups open:", ("configure", state.id, "--signups-close", moved(config.signups_close), *schedule)
    )
    return Task(f"The draw waits for you: {wait.reason}.", (way,))
