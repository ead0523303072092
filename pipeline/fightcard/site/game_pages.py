"""What a game adds to the site. A game's own subclass, and its theme/, are in the game's folder."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar

from fightcard.league.model import game_title
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.house_rules import HouseRules
from fightcard.site import addresses as at
from fightcard.site.league_view import LeagueView
from fightcard.site.page import Item, Page
from fightcard.site.tournament_view import TournamentView

Data = dict[str, Any]
# A Link is a title and an address.
Link = tuple[str, str]


class GamePages:
    # This names the template for each place that shared pages keep for a game: "rules", "sign-up", "orders",
    # "orders-used", "score", "match", "home", "host" and "fighter". A game needs only those that it has something for.
    templates: ClassVar[Mapping[str, str]] = {}
    # This is a sentence for the list of games on the first page of rules.
    about: ClassVar[str] = ""
    # These links go in the masthead, and in the tabs beside the records.
    sections: ClassVar[Sequence[Link]] = ()
    statistics: ClassVar[Sequence[Link]] = ()

    def __init__(self, site: LeagueView, game: Rulebook) -> None:
        self.site = site
        self.game = copy(game)
        if own := [one for one in site.league_state.league.tournaments.values() if one.game.id == game.id]:
            self.game.title = game_title(own)

    @property
    def addresses(self) -> list[str]:
        return [at.rules(self.game.id), *(path for _, path in (*self.sections, *self.statistics))]

    def pages(self) -> Iterator[Item]:
        """Yield the game's page of rules, and one more for each tournament that has house rules."""
        yield self._rules_page(at.rules(self.game.id), self.game.title, self.game, None)
        for view in self.site.views.values():
            if view.game.id == self.game.id and view.house_rules:
                yield self._rules_page(view.rules_address, view.name, view.game, view)

    def _rules_page(self, path: str, name: str, game: Rulebook, view: TournamentView | None) -> Page:
        context = self.for_rules(game.house_rules) | {"view": view, "game": game}
        return Page(path, self.templates["rules"], f"The rules of {name}", context)

    def for_rules(self, house_rules: HouseRules) -> Data:
        """Return the variables that the game's template of rules needs.

        The other `for_` methods do so for their places.
        """
        return {}

    def for_host(self, state: TournamentState, match: Match) -> Data:
        """Return what the host's page needs, to seal the orders that a player of this match has typed."""
        return {}

    def for_home(self) -> Data:
        return {}

    def for_fighter(self, fighter: str) -> Data:
        return {}

    def for_orders(self, state: TournamentState, match: Match, fighter: str) -> Data:
        """Return what the form's script is told of one of the fighters."""
        return {}
