"""What Dice Deathmatch adds to the site: the gallery, the laws and the odds."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import ClassVar, NamedTuple, cast

from fightcard.games.deathmatch import rules
from fightcard.games.deathmatch.laws import LAWS
from fightcard.games.deathmatch.models import DeathmatchHouseRules
from fightcard.games.deathmatch.pages import banner, odds_table
from fightcard.games.deathmatch.pages.combos import Exhibit, exhibits, gallery_pages
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.statistics.league import Fought
from fightcard.rulebook.house_rules import HouseRules
from fightcard.rulebook.law import Law
from fightcard.site import addresses as at
from fightcard.site.game_pages import Data, GamePages
from fightcard.site.page import Item, Page, data_script

_FEATURED = 4


class LawCount(NamedTuple):
    law: Law
    fights: int


def law_counts(states: Iterable[TournamentState], fought: Iterable[Fought]) -> list[LawCount]:
    """Count the fights under each of the twenty laws, and then under the hosts' own."""
    houses = [state.tournament.config.house_rules for state in states]
    own = [own.law for house in houses if isinstance(house, DeathmatchHouseRules) for own in house.own_laws]
    laws = {law.key: law for law in (*DeathmatchHouseRules().laws_in_play, *own)}
    seen = Counter(law.key for bout in fought if (law := bout.state.tournament.game.law(bout.fight)))
    return [LawCount(law, seen[key]) for key, law in laws.items()]


class DeathmatchPages(GamePages):
    templates: ClassVar = {
        "rules": "rules/deathmatch.html",
        "sign-up": "play/build/deathmatch.html",
        "match": "deathmatch/law.html",
        "home": "deathmatch/featured.html",
        "fighter": "deathmatch/own_combos.html",
    }
    about = "The crowd’s votes set your strength, and the dice do the rest."
    sections = (("Combos", at.COMBOS),)
    statistics = (("Laws of War", at.LAWS), ("Odds", at.ODDS))

    def pages(self) -> Iterator[Item]:
        yield from super().pages()
        yield from banner.banners(self.site)
        yield from gallery_pages(self._gallery)
        about = "What each law does, and how often it came up."
        yield Page(at.LAWS, "laws.html", "Laws of War", {"laws": self._laws}, about)
        # The dice check needs each number's usual name, and then any that a host has given it.
        names = {number: [law.name] for number, law in LAWS.items()}
        for law in (counted.law for counted in self._laws if counted.law.is_own):
            names[law.number].append(law.name)
        yield data_script("laws/index.js", "fightcardLaws", names)
        yield Page(at.ODDS, "odds.html", "Odds", {"odds_table": odds_table}, "What a vote is worth in Dice Deathmatch.")

    banner_address = staticmethod(banner.address)

    def for_rules(self, house_rules: HouseRules) -> Data:
        laws = cast(DeathmatchHouseRules, house_rules).laws_in_play
        return {"laws": [LawCount(law, 0) for law in laws], "numbers": rules, "rules": house_rules}

    def for_home(self) -> Data:
        landed = [exhibit for exhibit in self._gallery if exhibit.landed]
        landed.sort(key=lambda exhibit: exhibit.throws[-1].bout.match.reveal, reverse=True)
        return {"featured": landed[:_FEATURED]}

    def for_fighter(self, fighter: str) -> Data:
        return {"combos": self._by_fighter[fighter]}

    @cached_property
    def _laws(self) -> list[LawCount]:
        return law_counts(self.site.states, self.site.statistics.fought)

    @cached_property
    def _gallery(self) -> list[Exhibit]:
        return exhibits(self.site)

    @cached_property
    def _by_fighter(self) -> defaultdict[str, list[Exhibit]]:
        found = defaultdict(list)
        for exhibit in self._gallery:
            found[exhibit.fighter].append(exhibit)
        return found
