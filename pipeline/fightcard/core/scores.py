"""Reads scores as people type them. The browser's twin is js/play/scores.js, and tests/cases/scores.toml holds both."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.fields import parse_halves
from fightcard.core.text import shown

_SEPARATOR = re.compile(r" ?[-–—−:] ?| to ")
_LONGEST_LINE = 60


def parse_score(value: object) -> int | float:
    """Read one side's score, such as 2, 2.5, "2,5", "2½" or "1/2", or raise Problem."""
    return parse_halves(value, limits.SCORE)


def parse_scoreline(text: str) -> tuple[int | float, int | float]:
    """Read two sides' scores in the order typed, such as "1-0", "½-½" or "2:1", or raise Problem.

    The caller must know that the order of the sides was plain to whoever typed it.
    """
    parts = _SEPARATOR.split(" ".join(text.split())) if len(text) <= _LONGEST_LINE else []
    if len(parts) != 2 or not all(parts):
        raise Problem(f"{shown(text)} is not two scores", "write both, as in 1-0, ½-½ or 2:1")
    return parse_score(parts[0]), parse_score(parts[1])


def parse_games(text: str) -> list[tuple[int | float, int | float]]:
    """Read the scores of several games or sets, such as "21-18 15-21" or "6-4, 7-6(5)", or raise Problem."""
    joined = re.sub(r" ?([-–—−:]) ?", r"\1", re.sub(r" ?\([0-9]+\)", "", " ".join(text.split())))
    return [parse_scoreline(game) for game in re.split("[,;]? |[,;]", joined.strip(",; "))]


def games_won(games: Sequence[tuple[int | float, int | float]]) -> tuple[int, int]:
    """Count each side's games. A drawn one counts for nobody."""
    return sum(first > second for first, second in games), sum(second > first for first, second in games)
