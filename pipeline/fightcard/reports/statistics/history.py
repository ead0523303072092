"""The league's matches, across its tournaments, in the order in which they happened."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from fightcard.games.contract import Fight, Game
from fightcard.games.registry import GAMES
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState


class LeagueMatch(NamedTuple):
    state: TournamentState
    match: Match


class Fought(NamedTuple):
    """A fight whose result stands."""

    state: TournamentState
    match: Match
    fighters: tuple[str, str]
    fight: Fight


def history(states: Iterable[TournamentState]) -> list[LeagueMatch]:
    """Every match, the earliest first."""
    bouts = (LeagueMatch(state, match) for state in states for match in state.matches)
    return sorted(bouts, key=lambda bout: (_happened(bout.match), bout.state.id, bout.match.id))


def _happened(match: Match) -> datetime:
    return match.reveal if match.dated == match.deadline else match.dated


def fights(bouts: Iterable[LeagueMatch]) -> Iterator[Fought]:
    for state, match in bouts:
        if match.played and match.played.fight and not match.superseded:
            yield Fought(state, match, match.played.fighters, match.played.fight)


def by_game(fought: Iterable[Fought]) -> list[tuple[Game, list[Fought]]]:
    """The built-in games first, in the registry's order."""
    found: dict[str, list[Fought]] = {name: [] for name in GAMES}
    for bout in fought:
        found.setdefault(bout.state.tournament.game.id, []).append(bout)
    return [(GAMES[name], bouts) for name, bouts in found.items() if bouts]
