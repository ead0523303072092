"""One hand-in before the gate, with what the rules of who and when need to know."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime

from fightcard.core.faults import Fault, Problem, did_you_mean
from fightcard.core.times import display
from fightcard.gate.submission import Account, Author, HandIn
from fightcard.league.model import Tournament
from fightcard.referee.league_state import LeagueState
from fightcard.referee.tournament_state import TournamentState


class TooEarly(Problem):
    """The hand-in may pass as it is, once the league has moved on."""


@dataclass
class Case:
    hand_in: HandIn
    account: Account
    # The league as it is on the base, without the hand-in.
    league_state: LeagueState
    now: datetime
    # Whether the caller can tell if a hand-in was punctual, and will, should `missed` be set.
    hears_late: bool = False

    missed: datetime | None = None
    resolve_until: datetime | None = None
    warnings: list[Fault] = field(default_factory=list)

    @property
    def state(self) -> TournamentState:
        return self.league_state.states[self.hand_in.place.owner]

    @property
    def tournament(self) -> Tournament:
        return self.state.tournament

    @property
    def name(self) -> str:
        """The fighter, or for a ballot the login."""
        return self.hand_in.place.name

    def account_of(self, login: str) -> Account:
        return self.account if login in self.account.logins else Account.of(Author(login), self.league_state.league)

    def when(self, moment: datetime) -> str:
        return display(moment, self.tournament.timezone)

    def require_owner(self) -> None:
        roster = self.tournament.roster
        if self.name not in roster:
            remedy = did_you_mean(self.name, roster, "name this file as your fighter's file in roster/ is named")
            raise Problem(f"`{self.name}` is not on the roster", remedy)
        owner = self.tournament.entry(self.name).github
        if self.account.may_act_for(owner):
            return
        if owner is None:
            remedy = "send it to the host, or ask the host to add your login to the fighter's file"
            raise Problem(f"{self.name} has no GitHub account on the roster, so only a host can act for them", remedy)
        remedy = "hand in only for your own fighter. If this one is yours, ask the host to mend its account"
        raise Problem(f"{self.name} belongs to {self.account.why_not(owner)}", remedy)

    def require_open(self, closes: datetime, is_written: bool, refusal: Problem) -> None:
        """`is_written`: the result or the draw that ends all hand-ins is in the league."""
        if is_written or (self.now > closes and not self.hears_late):
            raise refusal
        if self.now > closes:
            self.missed = closes
