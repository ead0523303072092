"""The league, arranged for reading. A game's pages are given this much of the site."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from fightcard.league.settings import Settings
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.statistics.league import Statistics
from fightcard.site.posts import Posts
from fightcard.site.theme import Theme
from fightcard.site.tournament_view import TournamentView


@dataclass
class LeagueView:
    league_state: LeagueState
    theme: Theme
    posts: Posts

    @property
    def settings(self) -> Settings:
        return self.league_state.league.settings

    @property
    def now(self) -> datetime:
        """Return the time that decides what is open. No page prints it."""
        return self.league_state.now

    @cached_property
    def states(self) -> list[TournamentState]:
        """Return the tournaments' states, the latest first."""
        states = sorted(self.league_state.states.values(), key=lambda state: state.id)
        return sorted(states, key=lambda state: state.began, reverse=True)

    @property
    def seasons(self) -> list[TournamentState]:
        """Return `states`, under the name by which hosts' own templates may know it."""
        return self.states

    @cached_property
    def views(self) -> dict[str, TournamentView]:
        """Return the tournaments' views by id, the latest first."""
        return {state.id: TournamentView(state) for state in self.states}

    @cached_property
    def statistics(self) -> Statistics:
        return Statistics(self.states)

    @property
    def storage_name(self) -> str:
        """Return the name under which a browser keeps this league's data, since several leagues may share one
        github.io.
        """
        return self.settings.repository or self.settings.name
