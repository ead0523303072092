"""Telling who in another program's file is already in the league. An id is what makes two entries one fighter."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.ids import first_free, slug, transliterated
from fightcard.core.remedies import Way
from fightcard.core.text import folded, listing, shown
from fightcard.league.model import League
from fightcard.league.past.model import Player

NEW = "new"
# A TRF file cuts a name to this length.
_CUT_AT = 33


class Acquaintances:
    """`said` has what the host has said of some names in the file: who in the league each is, or NEW."""

    def __init__(self, league: League, players: Iterable[Player], said: Mapping[str, str]) -> None:
        in_order = sorted(league.tournaments.values(), key=lambda one: one.began)
        entries = [(fighter, filed.value.name) for one in in_order for fighter, filed in one.roster.items()]
        self.names = dict(entries)
        self._logins = {fighter: filed.value.github for one in in_order for fighter, filed in one.roster.items()}
        self._spelt, self._alike = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
        for fighter, name in entries:
            self._spelt[folded(name)].add(fighter)
            for form in {_plainly(name), _plainly(name[:_CUT_AT])} - {""}:
                self._alike[form].add(fighter)
        self._said = {folded(name): who for name, who in said.items()}
        self._in_file = Counter(folded(player.name) for player in players)
        if unknown := [name for name in said if folded(name) not in self._in_file]:
            raise Problem(
                f"the file has nobody called {shown(unknown[0])}", "spell it as the file does", field="player"
            )
        self._given: dict[str, Player] = {}

    def id_for(self, player: Player) -> str:
        """Return the id of the fighter whom the league knows, or else a new one. Raises Problem."""
        found = sorted(self._candidates(player))
        ways = tuple(Way.again(f"if it is {one}", player=f"{player.name}={one}") for one in found[:5])
        ways += (Way.again("if they are new", player=f"{player.name}={NEW}"),)
        if found[1:] or (found and not player.id and self._in_file[folded(player.name)] > 1):
            among = f"it could be {listing(found, 'or')}" if found[1:] else "the file has two of that name"
            raise Problem(f"it is not plain who {shown(player.name)} is: {among}", "say who it is", ways=ways)
        if found and (other := self._given.get(found[0])):
            message = f"both {shown(other.name)} and {shown(player.name)} could be {self.names[found[0]]}"
            raise Problem(message, "spell one player's name in one way, or say who it is", ways=ways)
        stem = player.id or (slug(player.name) or transliterated(player.name) or "player")[: limits.ID_LENGTH - 5]
        fighter = found[0] if found else first_free(stem, self.names.keys() | self._given.keys())
        self._given[fighter] = player
        return fighter

    def returning(self, fighter: str) -> dict[str, str]:
        """Return what a fighter whom the league knows brings to a new roster: their name, and their account."""
        keys = {"name": self.names.get(fighter), "github": self._logins.get(fighter)}
        return {key: value for key, value in keys.items() if value}

    def _candidates(self, player: Player) -> set[str]:
        name = folded(player.name)
        if (who := self._said.get(name)) is None:
            if player.id:
                return self._spelt[name] & {player.id} or (self._spelt[name] if self._in_file[name] == 1 else set())
            return self._spelt[name] or self._alike[_plainly(player.name)]
        found = {who.lower()} & self.names.keys() or self._spelt[folded(who)]
        if not found and who.lower() != NEW:
            raise Problem(f"the league has nobody called {shown(who)}", f"give their name, or `{NEW}`")
        return set() if who.lower() == NEW else found


def _plainly(name: str) -> str:
    """Spell a name without accents or marks, and "Lee, Ann" as "Ann Lee". It is empty for another script."""
    surname, _, rest = name.partition(",")
    return slug(f"{rest} {surname}")
