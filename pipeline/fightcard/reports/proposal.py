"""Rulings that the host has in mind, tried on the league before anything is written."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from fightcard.adapters.settle import Mode, settle
from fightcard.core.faults import Fault, Faults
from fightcard.core.text import listing, plural
from fightcard.core.times import iso
from fightcard.formats.knockout import Vacancy
from fightcard.league.appending import append_rulings, filed_path
from fightcard.league.load import load
from fightcard.league.paths import FileKind
from fightcard.league.rulings import Holiday
from fightcard.league.snapshot import Snapshot
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.changes import changes
from fightcard.reports.remedies import Task, Way, fresh_deadline, host_tasks
from fightcard.reports.status import versus

# A ruling as rulings.toml holds it.
Table = Mapping[str, Any]

_WHY_NOTHING = {
    "tiebreak": "it orders only fighters who are level on points and on the listed tie-breaks: see `fightcard status`",
    "withdraw": "that fighter is out already",
    "award": "the match has been awarded so already",
}


class Proposal(NamedTuple):
    path: str
    data: bytes
    changes: list[str]
    cautions: list[str]
    # What the host will have to settle next.
    tasks: list[Task]


def propose(snapshot: Snapshot, before: TournamentState, rulings: Sequence[Table]) -> Proposal:
    """`before` has what is due played, as far as that can be done offline. Raises Faults."""
    path = filed_path(snapshot.files, before.tournament.path(FileKind.RULINGS))
    old = snapshot.files.get(path, b"")
    data = append_rulings(path, old, rulings)
    try:
        league = load(snapshot.changed({path: data}))
        league_state = settle(league, before.now, Mode.RESOLVE)
        after = league_state.states[before.id]
        if obstacles := [*_unruled_matches(before, after), *_blind_awards(after)]:
            raise Faults(obstacles)
        league_state.sound()
        settle(league, before.now, Mode.AS_STORED).sound()
    except Faults as error:
        # These lines are in no file, so there is none to point to.
        known = before.faults
        raise Faults(
            Fault("", fault.message, fault.remedy) if fault.path == path and fault not in known else fault
            for fault in error.faults
        ) from None

    changed = changes(before, after)
    if not changed:
        raise Faults.one("", "this ruling would change nothing", _WHY_NOTHING.get(rulings[0]["kind"], "check its ids"))
    waiting_already = {task.what for task in host_tasks(before)}
    tasks = [task for task in host_tasks(after) if task.what not in waiting_already]
    tasks += [task for task in _overtaken(after) if task.what not in {task.what for task in _overtaken(before)}]
    return Proposal(path, data, changed, list(_cautions(before, after)), tasks)


def open_matches(state: TournamentState) -> list[Match]:
    return [match for match in state.matches if not (match.is_decided or match.is_locked)]


def next_matchday(state: TournamentState, fighter: str | None = None) -> int:
    """The first with a match still to play: one that `fighter` is or may be in, if named. Or else the last."""
    days = [
        match.id.matchday
        for match in open_matches(state)
        if fighter is None or fighter in match.fighters or Vacancy.UNKNOWN in match.pairing
    ]
    return min(days, default=max(state.bouts).matchday)


def require_movable(match: Match, date: datetime) -> None:
    """Raises Faults. Moving a match that is due, and has its inputs, would be choosing its dice."""
    if match.is_locked and match.reveal <= date:
        how = "has been played" if match.played else "is past its reveal with its inputs in"
        raise Faults.one("", f"{match.id} {how}, and cannot be postponed", "rule a rematch instead")
    if match.is_decided and not match.played:
        raise Faults.one("", f"{match.id} was settled without a fight", "to have it fought, rule a rematch")


def holiday(state: TournamentState, from_matchday: int, by: str, date: datetime, reason: str) -> Table:
    """Raises Faults for a repeat, which unlike any other would take effect twice."""
    for filed in state.tournament.rulings:
        old = filed.value
        if isinstance(old, Holiday) and (old.from_matchday, str(old.by), old.reason) == (from_matchday, by, reason):
            message = f"this holiday has been ruled already, on {iso(old.date)}"
            raise Faults.one("", message, "to move the deadlines once more, give another reason")
    over = (match for match in state.matches if match.is_locked and match.reveal <= date)
    played = [str(match.id) for match in over if match.id.matchday >= from_matchday]
    return {"kind": "postpone", "from_matchday": from_matchday, "by": by, **({"played": played} if played else {})}


def _unruled_matches(before: TournamentState, after: TournamentState) -> Iterator[Fault]:
    """Later matches that are over, or as good as, and that other fighters would now hold."""
    for *_, match in after.bouts.values():
        old = before.match(match.id)
        if old is None or match.outcome or set(old.pairing) == set(match.pairing) or match.award != old.award:
            continue
        if not (old.is_locked or (old.award and old.award.winner and old.award.winner not in match.fighters)):
            continue
        earlier = (other.reveal for other in open_matches(after) if other.id.matchday < match.id.matchday)
        deadline = fresh_deadline(after, match, max(earlier, default=None))
        ways = [f"--also-rematch {match.id}={iso(deadline)}"]
        ways += [f"--also-award {match.id}={fighter}" for fighter in match.fighters if fighter]
        how = "been awarded" if old.award else "been played" if old.played else "passed its reveal"
        yield Fault(
            "",
            f"{match.id} has {how} as {versus(old)}, and this would make it {versus(match)}",
            "\n  ".join([f"rule on {match.id} at the same time, by adding one of these:", *ways]),
        )


def _blind_awards(after: TournamentState) -> Iterator[Fault]:
    """The referee lets these lie, and would halt the league on the day that someone else reached the bout."""
    for *_, match in after.bouts.values():
        winner = match.award.winner if match.award else None
        if winner and Vacancy.UNKNOWN in match.pairing and winner not in match.fighters:
            message = f"{winner} is not yet known to be in {match.id}, which is {versus(match)}"
            yield Fault("", message, "award it once its fighters are known, or rule a rematch")


def _overtaken(state: TournamentState) -> Iterator[Task]:
    """The first bracket matchday that falls due before the matches that decide its fighters."""
    ahead = open_matches(state)
    for matchday in sorted({match.id.matchday for match in ahead if match.pair is None}):
        known_at = max((match.reveal for match in ahead if match.id.matchday < matchday), default=None)
        unpaired = (match for match in ahead if match.id.matchday == matchday and match.pair is None)
        if early := [match for match in unpaired if known_at and match.deadline <= known_at]:
            ids = [str(match.id) for match in early]
            deadline = iso(fresh_deadline(state, early[0], known_at))
            reason = "An earlier match has moved."
            command = ("rule", "postpone", state.id, *ids, "--deadline", deadline, "--reason", reason)
            what = f"{listing(ids)} will fall due before the fighters are known, and then wait for you."
            yield Task(what, (Way("To set a new deadline now:", command),))
            return


def _cautions(before: TournamentState, after: TournamentState) -> Iterator[str]:
    marked = {match.id for match in before.matches if match.ruled_late}
    if late := [str(match.id) for match in after.matches if match.ruled_late and match.id not in marked]:
        yield f"The site will mark {listing(late)} as ruled on after the reveal."
    if unresolved := sum(
        match.is_locked and match.id not in before.tournament.stored_results for match in before.matches
    ):
        yield f"{plural(unresolved, 'earlier match', 'earlier matches')} still to resolve: `fightcard run` does that."
