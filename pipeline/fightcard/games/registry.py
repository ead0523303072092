"""This module has moved to fightcard.rulebook, and goes once nothing imports it."""

# ruff: noqa
from fightcard.rulebook.registry import *
