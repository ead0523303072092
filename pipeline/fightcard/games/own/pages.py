"""The rules and forms of a game from fightcard.api, all made from its keys."""

from __future__ import annotations

from typing import ClassVar

from fightcard.site.game_pages import GamePages


class OwnGamePages(GamePages):
    templates: ClassVar = {
        "rules": "own/rules.html",
        "sign-up": "own/build.html",
        "orders": "own/orders.html",
        "orders-used": "own/orders_used.html",
    }
