"""The rules and forms of a game from fightcard.api, all made from its keys."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, cast

from fightcard.api._keys import Choice, Key, Numbers, Order, Pick, Text
from fightcard.games.own.game import OwnGame
from fightcard.games.own.orders import KeyedOrders, as_toml, example_lines, in_words, with_names
from fightcard.games.own.rules_text import Block, blocks
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.site.game_pages import Data, GamePages


class OwnGamePages(GamePages):
    templates: ClassVar = {
        "rules": "own/rules.html",
        "sign-up": "own/build.html",
        "orders": "own/orders.html",
        "orders-used": "own/orders_used.html",
        "host": "own/host.html",
        "match": "own/silences.html",
    }

    @property
    def rules_blocks(self) -> list[Block]:
        return list(blocks(cast(OwnGame, self.game).written.rules))

    def for_orders(self, state: TournamentState, match: Match, fighter: str) -> Data:
        asked = self.asked(state, match, fighter)
        return {"is_asked": bool(asked), "refusals": asked and asked.refusals()}

    def for_host(self, state: TournamentState, match: Match) -> Data:
        if match.is_decided or not self.game.orders:
            return {}
        asked = {fighter: self.asked(state, match, fighter) for fighter in match.contestants or ()}
        return {"asked": {fighter: self._described(question) for fighter, question in asked.items() if question}}

    def _described(self, asked: KeyedOrders) -> Data:
        keys = [
            {
                "name": name,
                "prompt": asked.prompts[name],
                "options": self.options(key, asked.names),
                "count": len(key._first) if isinstance(key, Numbers | Order) else 0,
                "is_text": isinstance(key, Text),
                **{bound: getattr(key, bound, None) for bound in ("least", "most", "total")},
            }
            for name, key in asked.keys.items()
        ]
        return {"keys": keys, "refusals": asked.refusals()}

    @staticmethod
    def asked(state: TournamentState, match: Match, fighter: str, turn: int = 0) -> KeyedOrders | None:
        """Return what a fighter is asked in a turn, by default the present one."""
        found = state.orders_format(match, fighter, turn or match.turn)
        return found if isinstance(found, KeyedOrders) else None

    @staticmethod
    def silence(asked: KeyedOrders) -> str:
        """Say what is played for one who hands in nothing."""
        assert asked.question
        made = {name: value for name, value in asked.question.silence.items() if value not in ("", None)}
        shown = [asked.keys[name]._shown(value) for name, value in made.items()]
        return (
            with_names("; ".join(shown if len(asked.keys) == 1 else in_words(asked.keys, made)), asked.names)
            or "no move"
        )

    @staticmethod
    def options(key: Key, names: Sequence[str]) -> list[tuple[str, str, str]]:
        """List a key's choices, each as a box holds it, as TOML writes it, and as a player reads it."""
        if isinstance(key, Choice):
            return [(choice, as_toml(choice), choice) for choice in key.choices]
        shown = key._by_written if isinstance(key, Pick | Order) else {}
        return [(str(value), as_toml(value), with_names(str(each), names)) for value, each in shown.items()]

    @staticmethod
    def is_order(key: Key) -> bool:
        return isinstance(key, Order)

    example = staticmethod(example_lines)
    with_names = staticmethod(with_names)
