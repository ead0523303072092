"""Where each fighter stands, and what they do next. Every page that says either asks here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from fightcard.referee.inputs.contract import HandedIn
from fightcard.referee.inputs.kinds import asked_of_fighters
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.announcements import not_voted_in
from fightcard.site import addresses as at
from fightcard.site.play.openings import Openings, is_open

# A page may be read after its first deadline, and must then have the next one to show.
_MATCHES_AHEAD = 2
_MOST_LATER = 4


class Status(NamedTuple):
    """Where a fighter stands. `tone` is a tag's class, and `is_owed` says that the fighter has something to do."""

    label: str
    tone: str = ""
    is_owed: bool = False


_ENTERED = Status("You are in", "good")
_NOT_VOTED = Status("No vote yet", is_owed=True)


class Move(NamedTuple):
    """One thing that a fighter can do next.

    `kind` is "match", "ballot", "shop" or "sign-up". With no `button` there is nothing to hand in.
    """

    kind: str
    state: TournamentState
    match: Match | None
    due: datetime | None
    closes: datetime | None
    address: str
    button: str = ""
    status: Status | None = None


def status_of(state: TournamentState, match: Match, fighter: str) -> Status | None:
    """Return where a fighter stands in a match, or None where it asks nothing of its fighters or no longer does."""
    if match.is_decided or not match.contestants or not (kind := asked_of_fighters(state)):
        return None
    match kind.handed_in(state, match, fighter):
        case HandedIn.AGAIN if is_open(state, match):
            return Status("Hand in again", "warn", is_owed=True)
        case HandedIn.NOT_YET:
            return Status(f"No {kind.asks_for} yet", is_owed=is_open(state, match))
        case HandedIn.NOT_ASKED:
            return None
        case HandedIn.NO_NEED:
            return Status("Plan goes on", is_owed=is_open(state, match))
    return Status("Handed in", "good")


def match_move(state: TournamentState, match: Match, fighter: str) -> Move:
    address, status = at.match(state.id, match.id), status_of(state, match, fighter)
    if not ((kind := asked_of_fighters(state)) and status and is_open(state, match)):
        return Move("match", state, match, match.deadline, None if match.wait else match.closes, address, "", status)
    button = f"{'Hand in' if status.is_owed else 'Change'} your {kind.asks_for}"
    return Move("match", state, match, match.deadline, match.closes, f"{address}#{kind.asks_for}", button, status)


def next_moves(fighter: str, ahead: Sequence[tuple[TournamentState, Match]], open_now: list[Openings]) -> list[Move]:
    """Return a fighter's moves, with what is owed first and then what is soonest.

    `ahead` is their matches, the earliest first.
    """
    first: list[Move] = []
    later: list[Move] = []
    seen: Counter[str] = Counter()
    for state, match in ahead:
        seen[state.id] += not match.wait
        # Orders for a later match can wait, unless a postponement has laid them open.
        if (seen[state.id] == 1 and not match.wait) or (match.id, fighter) in state.early_seals:
            first.append(match_move(state, match, fighter))
        elif seen[state.id] <= _MATCHES_AHEAD:
            later.append(match_move(state, match, fighter))
    extras = [move for each in open_now for move in _other_moves(fighter, each)]
    first += [move for move in extras if move.kind == "ballot" or (move.kind == "sign-up" and move.status)]
    later += [move for move in extras if move not in first]
    first.sort(key=lambda move: (not (move.status and move.status.is_owed), _when(move)))
    return [*first, *sorted(later, key=_when)[:_MOST_LATER]]


def _when(move: Move) -> float:
    return move.due.timestamp() if move.due else float("inf")


def _other_moves(fighter: str, open_now: Openings) -> Iterator[Move]:
    state, tournament = open_now.state, open_now.state.tournament
    is_in = fighter in tournament.roster
    if open_now.sign_ups and fighter not in open_now.barred and (is_in or not open_now.is_full):
        move = Move("sign-up", state, None, tournament.config.signups_close, state.signups_end, at.sign_up(state.id))
        yield move._replace(button="Change your entry" if is_in else "Sign up", status=_ENTERED if is_in else None)
    if not is_in or fighter in state.reserves:
        return
    for shop in open_now.shops:
        if shop.fighter == fighter:
            address = f"{at.match(state.id, shop.match.id)}#shop"
            yield Move("shop", state, shop.match, shop.closes, shop.closes, address, "Go to the shop")
    if tournament.game.crowd and (match := next(not_voted_in(tournament, fighter, open_now.due_first), None)):
        address = f"{at.match(state.id, match.id)}#ballot"
        yield Move("ballot", state, match, match.deadline, match.closes, address, "Vote", _NOT_VOTED)
