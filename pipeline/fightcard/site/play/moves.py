"""Where each fighter stands, and what they do next. Every page that says either asks here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from fightcard.league.hand_ins import REPORTS
from fightcard.referee.inputs.contract import HandedIn
from fightcard.referee.inputs.kinds import asked_of_fighters
from fightcard.referee.inputs.scores import score_in_words
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.announcements import not_voted_in
from fightcard.reports.claims import Claimed, claimed, rival_claim
from fightcard.site import addresses as at
from fightcard.site.play.openings import Openings, is_open
from fightcard.site.play.waits import Pause
from fightcard.site.tournament_view import TournamentView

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
_VOTED = Status("You have voted", "good")


class Move(NamedTuple):
    """One thing that a fighter can do next.

    `kind` is "match", "turn" for a match's turn after the next, "ballot", "voted", "shop", "sign-up" or "pause".
    With no `button` there is nothing to hand in.
    """

    kind: str
    state: TournamentState
    match: Match | None
    due: datetime | None
    closes: datetime | None
    address: str
    button: str = ""
    status: Status | None = None
    pause: Pause | None = None


def status_of(state: TournamentState, match: Match, fighter: str) -> Status | None:
    """Return where a fighter stands in a match, or None where it asks nothing of its fighters or no longer does."""
    if match.is_decided or not match.contestants or not (kind := asked_of_fighters(state)):
        return None
    if claimed(state, match) is Claimed.DISPUTED:
        return Status("Scores differ", "bad", is_open(state, match))
    if rival_claim(state, match, fighter):
        return Status("Yet to answer", "warn", is_open(state, match))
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


def rival_of(state: TournamentState, match: Match, fighter: str) -> dict[str, Any] | None:
    """Return the report that this fighter may agree with or dispute, with its score by side, or None."""
    if not (claim := rival_claim(state, match, fighter)):
        return None
    rival, score = claim
    return {
        "words": f"{state.names([rival])} reported: {score_in_words(state, match, score)}.",
        "score": [score[side] for side in match.contestants or ()],
        "path": state.tournament.path_of(REPORTS, match.id, fighter),
    }


def usual_scores(view: TournamentView, match: Match) -> Iterator[tuple[str, list[float]]]:
    """Yield a label and a score for each result that is offered as one tap."""
    fighters = match.contestants or ()
    if len(fighters) == 2 and not view.config.house_rules.scale.is_lowest_best:
        yield f"{view.names[fighters[0]]} wins, 1–0", [1, 0]
        if not match.needs_winner:
            yield "A draw, ½–½", [0.5, 0.5]
        # Where the sides have names, as in chess, a result is always written with the first side's score first.
        yield f"{view.names[fighters[1]]} wins, {'0–1' if view.side_name(match, 1) else '1–0'}", [0, 1]


def match_move(state: TournamentState, match: Match, fighter: str) -> Move:
    address, status = at.match(state.id, match.id), status_of(state, match, fighter)
    due, closes = (None, None) if match.is_live or match.wait else (match.deadline, match.closes)
    if not ((kind := asked_of_fighters(state)) and status and is_open(state, match)):
        return Move("match", state, match, due, closes, address, "", status)
    verb = "Report" if state.tournament.game.is_played_elsewhere else "Hand in"
    button = f"{verb if status.is_owed else 'Change'} your {kind.asks_for}"
    return Move("match", state, match, due, closes, f"{address}#{kind.asks_for}", button, status)


def _later_turn(state: TournamentState, match: Match) -> Iterator[Move]:
    for window in match.windows[match.turn : match.turn + 1] if match.contestants else ():
        yield Move("turn", state, match, window.deadline, window.closes, at.match(state.id, match.id))


def next_moves(
    fighter: str,
    ahead: Sequence[tuple[TournamentState, Match]],
    open_now: list[Openings],
    pauses: Sequence[tuple[TournamentState, Pause]],
) -> list[Move]:
    """Return a fighter's moves, with what is owed first and then what is soonest.

    `ahead` is their matches, the earliest first.
    """
    first: list[Move] = []
    later: list[Move] = []
    seen: Counter[str] = Counter()
    for state, match in ahead:
        is_stuck = match.wait is not None and not match.is_live
        seen[state.id] += not is_stuck
        is_next = seen[state.id] == 1 and not is_stuck
        is_to_answer = is_open(state, match) and bool(match.wait or rival_claim(state, match, fighter))
        # Orders for a later match can wait, unless a postponement has laid them open.
        if is_next or is_to_answer or (match.id, fighter) in state.early_seals:
            first.append(match_move(state, match, fighter))
            later += _later_turn(state, match)
        elif seen[state.id] <= _MATCHES_AHEAD:
            later.append(match_move(state, match, fighter))
    extras = [move for each in open_now for move in _other_moves(fighter, each)]
    first += [move for move in extras if move.kind == "ballot" or (move.kind == "sign-up" and move.status)]
    later += [move for move in extras if move not in first]
    first += [_pause_move(state, fighter, pause) for state, pause in pauses]
    first.sort(key=_urgency)
    return [*first, *sorted(later, key=_when)[:_MOST_LATER]]


def _pause_move(state: TournamentState, fighter: str, pause: Pause) -> Move:
    move = Move("pause", state, None, None, None, at.tournament(state.id), pause=pause)
    may_report = state.ladder and not state.ladder.ended_by and fighter not in state.withdrawn
    return move._replace(address=at.report(state.id), button="Report a match") if may_report else move


def _urgency(move: Move) -> tuple[bool, bool, float]:
    """Put what is owed first, and of that a report to answer, and a match that has no deadline or is past it."""
    is_owed = bool(move.status and move.status.is_owed)
    is_warned = bool(move.status and is_owed and move.status.tone)
    return not is_owed, not is_warned, 0 if is_owed and move.due is None else _when(move)


def _when(move: Move) -> float:
    return move.due.timestamp() if move.due else float("inf")


def _other_moves(fighter: str, open_now: Openings) -> Iterator[Move]:
    state, tournament = open_now.state, open_now.state.tournament
    is_in = fighter in tournament.roster
    if open_now.sign_ups and fighter not in open_now.barred and (not state.ladder if is_in else not open_now.is_full):
        due = None if tournament.is_open else tournament.config.signups_close
        move = Move("sign-up", state, None, due, state.signups_end, at.sign_up(state.id))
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
    for match in open_now.due_first if tournament.game.crowd else ():
        if vote_of(state, match, fighter):
            address = f"{at.match(state.id, match.id)}#ballot"
            yield Move("voted", state, match, match.deadline, match.closes, address, "Change your vote", _VOTED)


def vote_of(state: TournamentState, match: Match, fighter: str) -> str | None:
    """Return whom a fighter's player has voted for in a match."""
    cast = state.tournament.ballots.get(match.id, {})
    return next((cast[voter].value.fighter for voter in state.tournament.voters_of(fighter) if voter in cast), None)
