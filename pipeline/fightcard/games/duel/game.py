"""The duel, as the rest of the program sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from fightcard.core.dice import Dice
from fightcard.games.contract import Entry, Fight, Game, HouseRules, Orders, Setup, Starter
from fightcard.games.duel import engine, moments, narration
from fightcard.games.duel.models import DuelEntry, DuelHouseRules
from fightcard.games.duel.orders import check_orders, read_orders
from fightcard.games.duel.posts import read_post
from fightcard.games.transcript import Hit, Transcript

_STARTER = Starter(
    house_rules='# missing_orders = "forfeit"   # or "repeat": a fighter who hands in nothing reuses earlier orders\n',
    entry="weapon = 12   # weapon + armour = 20\narmour = 8\n",
    roster={
        "anvil": {"name": "Anvil", "weapon": 12, "armour": 8},
        "briar": {"name": "Briar", "weapon": 9, "armour": 11},
        "cinder": {"name": "Cinder", "weapon": 15, "armour": 5},
        "dune": {"name": "Dune", "weapon": 7, "armour": 13},
    },
    orders=[
        {"rounds": [{"segments": segments} for segments in rounds]}
        for rounds in (
            [["A12 D8 P10", "A5 D20 P0", "A20 D5 P20"]],
            [["A5 D15 P10", "A20 D0 P20", "A5 D20 P5"]],
            [["A22 D4 P24", "A0 D14 P0", "A16 D2 P18"], ["A0 D12 P0", "A24 D2 P22", "A18 D6 P16"]],
            [["A14 D10 P12", "A15 D6 P14", "A13 D4 P12"], ["A25 D0 P25", "A0 D0 P0", "A23 D5 P22"]],
            [["A18 D0 P17", "A17 D11 P9", "A9 D7 P12"]],
        )
    ],
)


class Duel(Game):
    id = "duel"
    title = "Duel"
    entry_model = DuelEntry
    house_rules_model = DuelHouseRules
    default_stages = ({"format": "round-robin", "advance": 4}, {"format": "knockout"})
    starter = _STARTER
    pages = "fightcard.games.duel.pages:DuelPages"
    takes_orders = True
    has_first_grammar = True

    def play(self, setup: Setup, dice: Dice) -> Fight:
        return engine.play(setup)

    def narrate(self, fight: Fight, entries: Sequence[Entry]) -> Transcript:
        return narration.narrate(fight, entries)

    def biggest_hit(self, fight: Fight) -> Hit | None:
        return moments.biggest_hit(fight)

    def describe_build(self, entry: Entry) -> str:
        return "weapon {weapon}, armour {armour}".format_map(entry.build)

    def read_orders(self, table: Mapping[str, Any], rules: HouseRules | None = None) -> Orders:
        return read_orders(table)

    def read_post(self, text: str, rules: HouseRules | None = None) -> Orders:
        return read_post(text)

    def dump_orders(self, orders: Orders) -> Any:
        return [[list(segment) for segment in segments] for segments in orders]

    def load_orders(self, plain: Any, rules: HouseRules | None = None) -> Orders:
        check_orders(plain)
        return tuple([tuple(map(tuple, segments)) for segments in plain])

    def orders_file(self, orders: Orders) -> Mapping[str, Any]:
        return {"rounds": [{"segments": segments} for segments in self.dump_orders(orders)]}

    def describe_orders(self, orders: Orders, first_round: int = 1) -> list[str]:
        return [
            f"round {number}: " + ", ".join("/".join(map(str, segment)) for segment in segments)
            for number, segments in enumerate(orders, first_round)
        ]
