"""The duel, as the rest of the program sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fightcard.core.dice import Dice
from fightcard.games.duel import engine, events, narration
from fightcard.games.duel.models import DuelHouseRules, entry_model, example_build
from fightcard.games.duel.orders import check_orders, example_round, read_orders
from fightcard.rulebook.contract import Rulebook, Starter
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.fight import FightLog, Setup
from fightcard.rulebook.orders import Orders, OrdersFormat
from fightcard.rulebook.transcript import Hit, Transcript

_HOUSE_RULES = """\
# orders = "at-once"           # or "each-round": new orders after every round. That needs `turn` under [schedule]
# hit_points = {hit_points}
# rounds = {rounds}                   # in a table; a bracket is fought to the death
# build_points = {build_points}            # weapon + armour
# round_points = {round_points}           # what a round of orders spends
# segment_points = {segment_points}          # the most in one segment
# points = {{ knockout = {points[knockout]}, decision = {points[decision]}, draw = {points[draw]} }}
"""
_WEAPONS = {"Anvil": 12, "Briar": 9, "Cinder": 15, "Dune": 7}
_ORDERS = (
    [["A12 D8 P10", "A5 D20 P0", "A20 D5 P20"]],
    [["A5 D15 P10", "A20 D0 P20", "A5 D20 P5"]],
    [["A22 D4 P24", "A0 D14 P0", "A16 D2 P18"], ["A0 D12 P0", "A24 D2 P22", "A18 D6 P16"]],
    [["A14 D10 P12", "A15 D6 P14", "A13 D4 P12"], ["A25 D0 P25", "A0 D0 P0", "A23 D5 P22"]],
    [["A18 D0 P17", "A17 D11 P9", "A9 D7 P12"]],
)


@dataclass(frozen=True)
class DuelOrders(OrdersFormat):
    """A duel's orders are rounds, each of three segments, each of attack, defence and power."""

    key = "rounds"
    has_first_grammar = True

    house_rules: DuelHouseRules

    def read(self, table: Mapping[str, Any]) -> Orders:
        return read_orders(table, self.house_rules)

    def read_post(self, text: str, turn: int = 1, fighter: str = "", rival: str = "") -> Orders:
        from fightcard.games.duel.posts import read_post  # its patterns are slow to compile, and few commands need them

        return read_post(text, self.house_rules, turn, fighter, rival)

    def read_json(self, value: object) -> Orders:
        return self.read({"rounds": value})

    def is_toml(self, text: str) -> bool:
        return False  # a post may well say "attack = 12"

    def has_shape(self, plain: object) -> bool:
        return type(plain) is list and all(type(item) is list and all(map(_is_triple, item)) for item in plain)

    def dump(self, orders: Orders) -> Any:
        return [[list(segment) for segment in segments] for segments in orders]

    def load(self, plain: Any) -> Orders:
        check_orders(plain, self.house_rules)
        return tuple([tuple(map(tuple, segments)) for segments in plain])

    def as_file(self, orders: Orders) -> Mapping[str, Any]:
        return {"rounds": [{"segments": segments} for segments in self.dump(orders)]}

    def describe(self, orders: Orders, first_round: int | None = None) -> list[str]:
        rounds = [", ".join("/".join(map(str, segment)) for segment in segments) for segments in orders]
        return [f"round {number}: {one}" for number, one in enumerate(rounds, first_round)] if first_round else rounds


def _is_triple(value: object) -> bool:
    return type(value) is list and len(value) == 3 and type(value[0]) is type(value[1]) is type(value[2]) is int


class Duel(Rulebook):
    id = "duel"
    title = "Duel"
    record_format = 1
    house_rules_model = DuelHouseRules
    pages = "fightcard.games.duel.pages:DuelPages"

    house_rules: DuelHouseRules

    @property
    def entry_model(self) -> type[Entry]:
        return entry_model(self.house_rules.build_points)

    @property
    def orders(self) -> OrdersFormat:
        return DuelOrders(self.house_rules)

    @property
    def starter(self) -> Starter:
        rules, total = self.house_rules, self.house_rules.build_points
        return Starter(
            house_rules=rules.STARTER + _HOUSE_RULES.format_map(rules.model_dump()),
            entry="weapon = {weapon}   # weapon + armour = {0}\narmour = {armour}\n".format(
                total, **example_build(total)
            ),
            roster={name.lower(): {"name": name, **example_build(total, weapon)} for name, weapon in _WEAPONS.items()},
            orders=[{"rounds": [{"segments": example_round(rules, each)} for each in rounds]} for rounds in _ORDERS],
        )

    def play(self, setup: Setup, dice: Dice) -> FightLog:
        return engine.play(setup)

    def narrate(self, fight: FightLog, entries: Sequence[Entry]) -> Transcript:
        return narration.narrate(fight, entries)

    def biggest_hit(self, fight: FightLog) -> Hit | None:
        return events.biggest_hit(fight)

    def describe_build(self, entry: Entry) -> str:
        return "weapon {weapon}, armour {armour}".format_map(entry.build)
