"""When the evidence of a hand-in is spoilt before intake has read it, its match is made to wait for the host.

Playing on without it would let whoever spoilt it choose between versions, or cost its author the match.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from fightcard.core.text import listing
from fightcard.gate.submission import Account, Author
from fightcard.github import bodies
from fightcard.github.api import ApiError
from fightcard.github.issues import Issue, Issues
from fightcard.github.pulls import Pull, PullEvent, Pulls, Verdict
from fightcard.github.replies import WAITING, Reply
from fightcard.github.tip import Tip
from fightcard.league.hand_ins import INPUT_FILES
from fightcard.league.paths import PLAYERS_KINDS, FileKind, Place
from fightcard.league.writing import to_toml
from fightcard.referee.inputs.holds import holds_on
from fightcard.referee.inputs.kinds import takes_hand_ins
from fightcard.referee.match import Match, Window
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import Closed, why_closed

# These events lose what the pull request held before them.
_REWRITES = ("pushed", "head_ref_force_pushed", "changed")
_DEEDS = {
    **dict.fromkeys(_REWRITES, "changed"),
    "convert_to_draft": "made a draft",
    "base_ref_changed": "moved to another branch",
}
_HEADING = "Written by `fightcard intake`. The match waits until a ruling postpones or awards it."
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
    for stake in (stake for stake in _unplayed(tip) if opened <= stake.window.closes):
        tournament, match = stake.state.tournament, stake.match
        names = {name for name in match.contestants or () if tournament.entry(name).github in account.logins}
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


def hold(tip: Tip, held: Iterable[Stake], number: int, details: Mapping[str, str]) -> None:
    """Hold each match at the first of these turns, unless it is held there already. Raises BranchMoved."""
    files = {}
    for state, match, window, _ in reversed(list(held)):
        old = [one.model_dump(exclude_none=True) for one in holds_on(state.tournament, match)]
        if all(one["closes"] != window.closes for one in old):
            new = {"closes": window.closes, "number": number, **{key: text for key, text in details.items() if text}}
            files[state.tournament.path(FileKind.HOLD, match.id)] = to_toml({"holds": [*old, new]}, _HEADING).encode()
    if files:
        tip.write(files, f"Hold what #{number} bears on for the host\n\nIt was {details['how']} before it was read.")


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
        hold(tip, closed, issue.number, {"author": issue.author.login, "how": "edited", "by": edit.login})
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
            hold(tip, (stake for stake in found if stake.window.closes == close), pull.number, details)


def _record(pull: Pull, pulls: Pulls) -> list[PullEvent]:
    opened = PullEvent(pull.created_at, pull.account_id, pull.login, "opened")
    return pulls.events(pull) or [opened, PullEvent(pulls.updated_at(pull), 0, "", "changed")]


def _stood(pull: Pull, before: list[PullEvent], after: list[PullEvent]) -> bool:
    """Say whether the pull request was open, and not a draft, between the events `before` and `after`."""
    was_closed = [one.what for one in before if one.what in ("closed", "reopened")][-1:] == ["closed"]
    drafts = [one.what for one in after if one.what in ("convert_to_draft", "ready_for_review")]
    return not was_closed and not (drafts[0] == "ready_for_review" if drafts else pull.is_draft)


def hold_for_deleted(tip: Tip, issues: Issues, listed: list[Issue], unread: range) -> None:
    """Nobody can tell whose a deleted issue was, so every match that has closed since the one before it waits."""
    told = {issue.mark for issue in listed}
    for number in issues.deleted(unread, {issue.number for issue in listed}):
        if f"deleted {number}" in told:
            continue
        earliest = max((issue.created_at for issue in listed if issue.number < number), default=None)
        held = [stake for stake in _closed(tip) if earliest is None or earliest <= stake.window.closes]
        hold(tip, held, number, {"how": "deleted"})
        waits = f" These wait for the host: {listing(f'{state.id} {match.id}' for state, match, *_ in held[:20])}."
        words = f"Number {number} was deleted before the league had read it. If it was your hand-in, send it again."
        with suppress(ApiError):
            issues.announce(f"Issue {number} was deleted", f"deleted {number}", words + waits * bool(held))


def _unplayed(tip: Tip) -> Iterator[Stake]:
    for state in tip.gate.league_state.states.values():
        for match in (match for match in state.matches if match.contestants):
            for window in match.windows:
                closed = why_closed(state, match, turn=window.turn)
                if closed in (None, Closed.LATE) and not match.result:
                    yield Stake(state, match, window, closed is Closed.LATE)


def _closed(tip: Tip) -> list[Stake]:
    return [stake for stake in _unplayed(tip) if stake.is_closed and takes_hand_ins(stake.state.tournament)]
