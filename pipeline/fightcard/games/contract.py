"""These names have moved to fightcard.rulebook. This module goes once nothing imports it."""

# ruff: noqa
# mypy: implicit-reexport
from fightcard.rulebook.contract import GameFailure, Package, Starter, Rulebook as Game
from fightcard.rulebook.entry import Build, Entry
from fightcard.rulebook.fight import Corner, Orders, Setup, FightLog as Fight
from fightcard.rulebook.house_rules import HouseRules, OrdersHouseRules
from fightcard.rulebook.law import Law

__all__ = [
    "GameFailure",
    "Package",
    "Starter",
    "Game",
    "Build",
    "Entry",
    "Corner",
    "Orders",
    "Setup",
    "Fight",
    "HouseRules",
    "OrdersHouseRules",
    "Law",
]
