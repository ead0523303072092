"""Who an author is. A login can be given up and claimed by anyone, so GitHub's numeric id is trusted over it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from fightcard.league.model import League


class Author(NamedTuple):
    login: str
    id: int | None = None
    # For one who is at the league's own files, and so needs no account.
    is_host: bool = False


@dataclass(frozen=True)
class Account:
    login: str
    # The logins that mean this account in the league's files: those it has had, and its own unless that is another's.
    logins: frozenset[str]
    is_host: bool

    @classmethod
    def of(cls, author: Author, league: League) -> Account:
        known = league.accounts
        number = author.id or known.get(author.login)
        logins = {login for login, recorded in known.items() if recorded == number}
        if author.login not in known:
            logins.add(author.login)
        return cls(author.login, frozenset(logins), author.is_host or not logins.isdisjoint(league.settings.hosts))

    def may_act_for(self, login: str | None) -> bool:
        return self.is_host or login in self.logins

    def why_not(self, login: str) -> str:
        """Completes "This belongs to …"."""
        if login == self.login:
            return f"an earlier account that had the login {login}"
        return f"the account {login}, and this comes from {self.login}"
