"""This module makes a match wait for the host when playing it would be unfair, and only GitHub's records show that.

Either somebody spoilt an issue or a pull request before it was read, and so could choose between outcomes; or the run
was so late that a host could not confirm a ruling, or a player could not see the match.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from fightcard.actions.plan import Plan
from fightcard.core.text import first_few
from fightcard.gate.audit.steps import audited_place
from fightcard.gate.review import Gate
from fightcard.gate.submission import Account, Author
from fightcard.github import bodies
from fightcard.github.api import ApiError
from fightcard.github.issues import Issue, Issues
from fightcard.github.pulls import Pull, PullEvent, Pulls, Verdict
from fightcard.github.replies import WAITING, Reply, block
from fightcard.github.tip import Tip
from fightcard.league.hand_ins import INPUT_FILES
from fightcard.league.paths import PLAYERS_KINDS, FileKind, Place
from fightcard.league.writing import to_toml
from fightcard.referee.inputs.holds import holds_on
from fightcard.referee.inputs.kinds import takes_hand_ins
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Cause, Match, Window
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import Closed, why_closed
from fightcard.reports.naming import match_name

# These events lose what the pull request held before them.
_REWRITES = ("pushed", "head_ref_force_pushed", "changed")
_DEEDS = {
    **dict.fromkeys(_REWRITES, "changed"),
    "convert_to_draft": "made a draft",
    "base_ref_changed": "moved to another branch",
}
_HEADING = "Written by the league's workflow. The match waits until a ruling postpones or awards it."
_HELD = "It had not been read by the close, so the match waits for the host's ruling, and the site says why."


class Stake(NamedTuple):
    """A stake is an unplayed turn of a match on which a hand-in may bear."""

    state: TournamentState
    match: Match
    window: Window
    is_closed: bool


def stakes(tip: Tip, author: Author, opened: datetime, number: int, places: Collection[Place] | None) -> list[Stake]:
    """Return the turns on which a hand-in by this author could bear, unless they have replaced it.

    `places` is None if the hand-in's text is lost.
    """
    account = Account.of(author, tip.gate.league)
    found = []
    for stake in (stake for stake in _unplayed(tip.gate.league_state) if opened <= stake.window.closes):
        tournament, match = stake.state.tournament, stake.match
        names = {name for name in match.contestants or () if account.logins & {*tournament.entry(name).logins}}
        if account.is_host and places:
            names.update(match.contestants or ())
        if tournament.config.voting == "ballots":
            names |= {login for login in account.logins if stake.state.may_vote(login, match.fighters)}
        kinds = (kind for kind, file in INPUT_FILES.items() if file.decides_match and kind in PLAYERS_KINDS)
        own = [Place(kind, tournament.id, match.id, name, stake.window.turn) for kind in kinds for name in names]
        paths = [place.path(tournament.folder) for place in own if places is None or place in places]
        filed = (path for path in paths if path in tip.gate.snapshot.files)
        if paths and not any(tip.later_receipt(path, opened, number) for path in filed):
            found.append(stake)
    return found


def closed_since(gate: Gate, moment: datetime | None) -> list[Stake]:
    """Return the unplayed turns that have closed, at `moment` or later."""
    closed = (stake for stake in _unplayed(gate.league_state) if stake.is_closed)
    return [stake for stake in closed if moment is None or moment <= stake.window.closes]


def held_for(gate: Gate, number: int) -> list[Stake]:
    """Return the turns that wait because of this issue."""
    held = ((one, holds_on(one.state.tournament, one.match)) for one in closed_since(gate, None))
    return [one for one, its in held if any((hold.number, hold.closes) == (number, one.window.closes) for hold in its)]


def closes_between(gate: Gate, plan: Plan, start: datetime, end: datetime) -> bool:
    """Say whether anything closed in that time in a tournament that a plan changes, with the plan or without it."""
    touched = {place.owner for place in _places(plan)}
    closes = []
    for league_state in (gate.league_state, _state_with(gate, plan)):
        closes += [stake.window.closes for stake in _unplayed(league_state) if stake.state.id in touched]
        closes += [state.signups_end for state in league_state.states.values() if state.id in touched]
    return any(start <= close < end for close in closes)


def changed_by(gate: Gate, plan: Plan, moment: datetime) -> list[Stake]:
    """Return the turns that have closed since `moment`, and that a plan would have changed."""
    if not (closed := closed_since(gate, moment)):
        return []
    states, filed = _state_with(gate, plan).states, {(place.owner, place.match) for place in _places(plan)}

    def is_changed(stake: Stake) -> bool:
        old, name = stake.match, stake.state.id
        new = states[name].match(old.id) if name in states else None
        if new is None or (name, old.id) in filed or stake.window not in new.windows:
            return True
        was, now = ((one.pairing, one.is_decided, one.is_locked, len(one.rulings)) for one in (old, new))
        return was != now

    return list(filter(is_changed, closed))


def _places(plan: Plan) -> list[Place]:
    return [place for path in plan.changes if (place := audited_place(path))]


def _state_with(gate: Gate, plan: Plan) -> LeagueState:
    return Gate(gate.snapshot.changed(plan.changes), gate.now).league_state


def hold_files(held: Iterable[Stake], **details: str | int) -> dict[str, bytes]:
    """Return the files that hold each match at the first of these turns, unless it is held there for that cause."""
    files = {}
    for state, match, window, _ in reversed(list(held)):
        old = [one.model_dump(exclude_unset=True) for one in holds_on(state.tournament, match)]
        if all((one["closes"], one.get("cause")) != (window.closes, details.get("cause")) for one in old):
            new = {"closes": window.closes, **{key: value for key, value in details.items() if value}}
            files[state.tournament.path(FileKind.HOLD, match.id)] = to_toml({"holds": [*old, new]}, _HEADING).encode()
    return files


def hold(tip: Tip, held: Iterable[Stake], number: int, **details: str) -> None:
    """Commit the holds that an issue or a pull request calls for. Raises BranchMoved."""
    if files := hold_files(held, number=number, **details):
        tip.write(files, f"Hold what #{number} bears on for the host")


def waiting(held: list[Stake]) -> str:
    """Return the words that name these matches in a reply."""
    names = dict.fromkeys(f"{state.tournament.config.name}: {match_name(state, match)}" for state, match, *_ in held)
    return f"These wait for the host's ruling:\n\n{block(first_few(list(names), 20))}"


def hold_for_edit(tip: Tip, issues: Issues, issue: Issue) -> Reply | None:
    """Hold the matches that an edit bears on, and return the reply; or None if the edit harms nobody.

    An author who edits before the close only gives that version up.
    """
    if not stakes(tip, issue.author, issue.created_at, issue.number, None):
        return None
    edit = issues.first_edit(issue)
    places = None if edit.original is None else bodies.places_in(edit.original)
    spoilt = [
        stake
        for stake in stakes(tip, issue.author, issue.created_at, issue.number, places)
        if edit.login != issue.author.login or edit.at > stake.window.closes
    ]
    if closed := [stake for stake in spoilt if stake.is_closed]:
        hold(tip, closed, issue.number, author=issue.author.login, how="edited", by=edit.login)
        return Reply("spoilt", f"**Spoilt.** This was edited by `{edit.login}`. {_HELD}")
    if spoilt:
        words = f"**Send it again.** This was edited by `{edit.login}`, and an edited issue never counts."
        return Reply("edited by another", f"{words} If you do not, the match will wait for the host.", WAITING)
    return None


def hold_for_pulls(tip: Tip, pulls: Pulls, conflicts: list[Pull], places_of: Callable[[Pull], set[Place]]) -> None:
    """Hold the matches of pull requests that were unread at a close, and then changed or came to conflict."""
    if not (closed := _closed(tip)):
        return
    changed = pulls.changed_since(min(stake.window.closes for stake in closed))
    for pull in {pull.number: pull for pull in (*conflicts, *changed) if not pull.merged_at}.values():
        author = pull.author
        passed = {one.window.closes for one in stakes(tip, author, pull.created_at, pull.number, None) if one.is_closed}
        record = _record(pull, pulls) if passed else []
        for close in sorted(passed):
            before, after = [one for one in record if one.at <= close], [one for one in record if one.at > close]
            if not after and any(other.number == pull.number for other in conflicts):
                after = [PullEvent(close, 0, "", "overtaken by a change to one of its files")]
            if not (after and _stood(pull, before, after)) or pulls.was_answered(pull, Verdict.REFUSED, by=close):
                continue
            if any(one.what in _REWRITES for one in after):
                found = stakes(tip, author, close, pull.number, None)  # what it held, and since when, is lost
            else:
                found = stakes(tip, author, before[-1].at, pull.number, places_of(pull))
            details = {"author": pull.login, "how": _DEEDS.get(after[0].what, after[0].what), "by": after[0].login}
            hold(tip, (stake for stake in found if stake.window.closes == close), pull.number, **details)


def _record(pull: Pull, pulls: Pulls) -> list[PullEvent]:
    opened = PullEvent(pull.created_at, pull.account_id, pull.login, "opened")
    return pulls.events(pull) or [opened, PullEvent(pulls.updated_at(pull), 0, "", "changed")]


def _stood(pull: Pull, before: list[PullEvent], after: list[PullEvent]) -> bool:
    """Say whether the pull request was open, and not a draft, between the events `before` and `after`."""
    was_closed = [one.what for one in before if one.what in ("closed", "reopened")][-1:] == ["closed"]
    drafts = [one.what for one in after if one.what in ("convert_to_draft", "ready_for_review")]
    return not was_closed and not (drafts[0] == "ready_for_review" if drafts else pull.is_draft)


def hold_for_deleted(tip: Tip, issues: Issues, listed: list[Issue], lost: list[int], since: datetime | None) -> None:
    """Nobody can tell whose a deleted issue was, so every match that has closed since the last reading waits."""
    told = {issue.mark for issue in listed}
    for number in (number for number in lost if f"deleted {number}" not in told):
        earlier = [issue.created_at for issue in listed if issue.number < number]
        held = _closed(tip, max(filter(None, (since, *earlier)), default=None))
        hold(tip, held, number, how="deleted")
        words = f"Number {number} was deleted before the league could act on it. If it was yours, send it again."
        if held:
            words += f" {waiting(held)}"
        with suppress(ApiError):
            issues.announce(f"Issue {number} was deleted", f"deleted {number}", words)


def unseen(league_state: LeagueState, published: Callable[[], LeagueState], now: datetime) -> list[Stake]:
    """Return the earliest turns that fell due before the site had shown them, and that are not held for that yet.

    Holding those changes what follows them, so the caller asks again until there are none.
    """
    due = [one for one in _unplayed(league_state) if one.window.deadline <= now and one.window.turn <= one.match.turn]
    due = [one for one in due if not one.state.ladder]  # there the players made the match themselves
    due = [one for one in due if takes_hand_ins(one.state.tournament) and hold_files([one], cause=Cause.PAIRED_LATE)]
    shown = (one for one in (_unplayed(published()) if due else ()) if one.window.turn == one.match.turn)
    seen = {_as_shown(stake) for stake in shown if stake.state.tournament.stored_draw}
    late = [stake for stake in due if _as_shown(stake) not in seen]
    return [stake for stake in late if stake.window.closes == min(one.window.closes for one in late)]


def _as_shown(stake: Stake) -> tuple[object, ...]:
    return stake.state.id, stake.match.id, stake.match.contestants, stake.window.turn, stake.window.scheduled


def _unplayed(league_state: LeagueState) -> Iterator[Stake]:
    """Yield the turns of paired matches that have no record yet."""
    for state in league_state.states.values():
        for match in (match for match in state.matches if match.contestants):
            for window in match.windows if match.id not in state.tournament.stored_results else ():
                if (closed := why_closed(state, match, turn=window.turn)) in (None, Closed.LATE):
                    yield Stake(state, match, window, closed is Closed.LATE)


def _closed(tip: Tip, since: datetime | None = None) -> list[Stake]:
    return [stake for stake in closed_since(tip.gate, since) if takes_hand_ins(stake.state.tournament)]
