"""What the duel adds to the site: its form of orders, with sparring."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from typing import ClassVar

from fightcard.games.duel.engine import plan_from
from fightcard.games.duel.models import MOST_ROUNDS_OF_ORDERS, ROUNDS_TO_THE_DEATH, SEGMENTS
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.house_rules import HouseRules
from fightcard.rulebook.orders import Orders
from fightcard.site.game_pages import Data, GamePages

MOST_PAST_ORDERS = 5


class DuelPages(GamePages):
    templates: ClassVar = {
        "rules": "rules/duel.html",
        "sign-up": "play/build/duel.html",
        "orders": "play/orders.html",
        "host": "duel/host.html",
        "orders-used": "duel/orders_used.html",
    }
    about = "You write secret orders, and no die is thrown."

    def for_rules(self, house_rules: HouseRules) -> Data:
        fixed = {"segments": SEGMENTS, "most_rounds": MOST_ROUNDS_OF_ORDERS, "rounds_to_the_death": ROUNDS_TO_THE_DEATH}
        return {"rules": house_rules.model_dump() | fixed}

    def for_orders(self, state: TournamentState, match: Match, fighter: str) -> Data:
        past, so_far = self._past_orders.get(fighter, []), match.turn_results[-1] if match.turn_results else None
        if not (so_far and so_far.fight):
            return {"past": past}
        # A seal opens whole, so the rest of each plan is public, and both fighters may as well see it.
        plan = plan_from(so_far.fight.setup.corners[so_far.fighters.index(fighter)], match.turn)
        return {"plan": plan, "past": [{"title": "Their plan, if they leave it as it is", "orders": plan}, *past]}

    @cached_property
    def _past_orders(self) -> dict[str, list[Data]]:
        """Return each fighter's latest distinct orders.

        Only results are read, so nothing that is still to be played can leak.
        """
        duels = [state for state in self.site.states if state.tournament.game.id == self.game.id]
        results = [(state, match, match.result) for state in duels for match in state.matches]
        found: defaultdict[str, dict[Orders, str]] = defaultdict(dict)
        for state, match, played in sorted(results, key=lambda result: result[1].reveal, reverse=True):
            if not (played and played.orders):
                continue
            for side, fighter in enumerate(played.fighters):
                orders = played.orders[side].orders
                if orders and len(found[fighter]) < MOST_PAST_ORDERS:
                    foe = state.tournament.entry(played.fighters[1 - side]).name
                    where = f"{state.tournament.config.name}, {state.title(match.id)}"
                    found[fighter].setdefault(orders, f"{where}, against {foe}")
        return {
            fighter: [{"title": title, "orders": orders} for orders, title in past.items()]
            for fighter, past in found.items()
        }
