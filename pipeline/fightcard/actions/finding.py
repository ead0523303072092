"""Finding the tournament, match or fighter that someone names."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from fightcard.core.faults import Faults, Problem, did_you_mean
from fightcard.core.ids import MatchId
from fightcard.core.text import folded, listing, shorten
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState

Value = TypeVar("Value")


def pick_tournament(known: Mapping[str, Value], name: str) -> Value:
    if found := known.get(name.strip().lower()):
        return found
    remedy = did_you_mean(name, known, f"the league has {listing(sorted(known)) or 'none yet'}")
    raise Faults.one("", f"there is no tournament `{shorten(name, 60)}`", remedy)


def pick_state(league_state: LeagueState, name: str) -> TournamentState:
    return pick_tournament(league_state.states, name)


def pick_match(state: TournamentState, name: str) -> Match:
    try:
        match = state.match(MatchId.parse(name))
    except Problem as problem:
        raise Faults.one("", problem.message, problem.remedy) from None
    if match is None:
        remedy = "`fightcard status` gives the ids" if state.draw else "its matches exist once the draw is made"
        raise Faults.one("", f"{state.id} has no match {name}", remedy)
    return match


def find_fighter(state: TournamentState, text: str) -> str:
    """By id, or else by name. Raises Problem."""
    roster, wanted = state.tournament.roster, folded(text)
    if wanted in roster:
        return wanted
    named = [fighter for fighter, filed in roster.items() if folded(filed.value.name) == wanted]
    if len(named) > 1:
        raise Problem(f"more than one fighter is called `{text}`", f"write the id: {listing(named, 'or')}")
    if not named:
        remedy = did_you_mean(wanted, roster, "write the fighter's id, as `fightcard status` gives it")
        raise Problem(f"`{shorten(text, 60)}` is not on the roster of {state.id}", remedy)
    return named[0]
