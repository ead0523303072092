"""Reads scores as people type them. The browser's twin is js/play/scores.js, and tests/cases/scores.toml holds both."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.fields import parse_halves
from fightcard.core.outcome import Number, exact
from fightcard.core.text import shown
from fightcard.core.values import ValueType

_DECIMAL = re.compile(r"([0-9]{0,20})(?:[.,]([0-9]{1,2}))?")
_HALF = re.compile(r"([0-9]{0,20})(?: ?½|(?:^| )1[/\u2044]2)")
# In one country this is fifteen hundred, and in another one and a half.
THOUSANDS = r"[1-9][0-9]{0,2}[.,][0-9]{3}"
_SCORELINE = re.compile(r"(.+?)(?: ?[-–—−:] ?| to )(.+)")
_LONGEST_LINE = 60


def parse_score(value: object) -> Number:
    """Read one side's score, such as 2, -3, 9.58, "2,5", "2½" or "1/2", or raise Problem."""
    text = str(value).strip() if type(value) in (int, float, str) else ""
    sign, digits = (-1, text[1:]) if text.startswith(("-", "−", "–")) else (1, text.removeprefix("+"))
    if re.fullmatch(THOUSANDS, digits):
        raise ambiguous(text)
    number = None
    if found := _HALF.fullmatch(digits):
        number = int(found[1] or 0) + 0.5
    elif digits and (found := _DECIMAL.fullmatch(digits)):
        number = float(f"{found[1] or 0}.{found[2] or 0}")
    if number is None or number > limits.SCORE:
        raise Problem(f"{shown(value)} does not fit here", f"write {Score().rule()}, and no mark for thousands")
    return exact(sign * number)


def ambiguous(text: str) -> Problem:
    whole, fraction = re.sub("[.,]", "", text), text.replace(",", ".").rstrip("0").rstrip(".")
    remedy = "write it with no mark for thousands, or with at most two decimals"
    return Problem(f"{shown(text)} could be {whole} or {fraction}", remedy)


def parse_filed_score(value: object) -> Number:
    """Read a score from a file, where "1.500" has always been a half. The referee refuses that in a new file."""
    with suppress(Problem):
        return parse_halves(value, limits.SCORE)
    return parse_score(value)


class Score(ValueType):
    kind = "number"

    def read(self, value: object, zone_name: str = "UTC") -> Number:
        return parse_score(value)

    def bounds(self) -> dict[str, Any]:
        return {"least": -limits.SCORE, "most": limits.SCORE, "step": 0.01}

    def rule(self) -> str:
        return f"a number from -{limits.SCORE} to {limits.SCORE}, with at most two decimals"


def parse_scoreline(text: str) -> tuple[Number, Number]:
    """Read two sides' scores in the order typed, such as "1-0", "½-½" or "2:1", or raise Problem.

    The caller must know that the order of the sides was plain to whoever typed it.
    """
    found = _SCORELINE.fullmatch(" ".join(text.split())) if len(text) <= _LONGEST_LINE else None
    if not found or _SCORELINE.fullmatch(found[2]):
        raise Problem(f"{shown(text)} is not two scores", "write both, as in 1-0, ½-½ or 2:1")
    return parse_score(found[1]), parse_score(found[2])


def parse_games(text: str) -> list[tuple[int | float, int | float]]:
    """Read the scores of several games or sets, such as "21-18 15-21" or "6-4, 7-6(5)", or raise Problem."""
    joined = re.sub(r" ?([-–—−:]) ?", r"\1", re.sub(r" ?\([0-9]+\)", "", " ".join(text.split())))
    return [parse_scoreline(game) for game in re.split("[,;]? |[,;]", joined.strip(",; "))]


def games_won(games: Sequence[tuple[int | float, int | float]]) -> tuple[int, int]:
    """Count each side's games. A drawn one counts for nobody."""
    return sum(first > second for first, second in games), sum(second > first for first, second in games)


def score_by_games(games: Mapping[str, Sequence[Number]]) -> dict[str, int]:
    """Return the games that each of two fighters won, given their scores in every game."""
    ones, others = games.values()
    return dict(zip(games, games_won(list(zip(ones, others, strict=True))), strict=True))
