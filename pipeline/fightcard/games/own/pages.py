"""The rules and forms of a game from fightcard.api, all made from its keys."""

from __future__ import annotations

from types import MappingProxyType

from fightcard.site.game_pages import GamePages


class OwnGamePages(GamePages):
    templates = MappingProxyType(
        {
            "rules": "own/rules.html",
            "sign-up": "own/build.html",
            "orders": "own/orders.html",
            "orders-used": "own/orders_used.html",
        }
    )
