"""Every kind of input, in the order in which a match takes them; and what they say together."""

from __future__ import annotations

from fightcard.league.model import Tournament
from fightcard.referee.inputs.contract import HandedIn, InputKind
from fightcard.referee.inputs.dice import BeaconDice, HostsDice
from fightcard.referee.inputs.holds import Held
from fightcard.referee.inputs.orders import FightersOrders
from fightcard.referee.inputs.scores import ReportedScore
from fightcard.referee.inputs.votes import Votes
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState

_INPUTS: tuple[InputKind, ...] = (
    Votes(),
    FightersOrders(),
    ReportedScore(),
    BeaconDice(),
    HostsDice(),
)
_KINDS = (Held(_INPUTS), *_INPUTS)


def kinds_of(tournament: Tournament) -> list[InputKind]:
    return [kind for kind in _KINDS if kind.applies(tournament)]


def asked_of_fighters(state: TournamentState) -> InputKind | None:
    return next((kind for kind in kinds_of(state.tournament) if kind.asks_for), None)


def takes_hand_ins(tournament: Tournament) -> bool:
    """Tell whether the tournament takes any input from players, as opposed to the host and the beacon."""
    return any(kind.is_from_players(tournament) for kind in kinds_of(tournament))


def missing_fighters(state: TournamentState, match: Match) -> list[str]:
    """Return the fighters who have yet to hand in."""
    return [fighter for kind in kinds_of(state.tournament) for fighter in kind.missing(state, match)]


def not_heard_from(state: TournamentState, match: Match) -> list[str]:
    """Return the fighters whom a reminder calls, even where the match could be played without them."""
    kind = asked_of_fighters(state)
    return [
        fighter
        for fighter in match.contestants or ()
        if kind and kind.handed_in(state, match, fighter) in (HandedIn.NOT_YET, HandedIn.NO_NEED)
    ]
