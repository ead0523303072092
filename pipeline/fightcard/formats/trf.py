"""FIDE's tournament report file, TRF-2026, whose fields stand in fixed columns."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fightcard.core.outcome import Number, Scale, Verdict, exact
from fightcard.formats.scorecard import Card, Cards, Kind, Round, total

_NAME_WIDTH = 33


class Player(NamedTuple):
    name: str = ""
    rating: int | None = None
    rank: int = 0


def write_trf(headers: Mapping[str, object], cards: Cards, scale: Scale, players: Mapping[str, Player]) -> str:
    """Write the file. `headers` are by their three-digit codes, and `cards` in the order of the starting numbers."""
    numbers = {fighter: number for number, fighter in enumerate(cards, 1)}
    worth = {"W": scale.win, "D": scale.draw, "L": scale.loss, "A": 0, "P": scale.bye}
    headers = {**headers, "162": " " + "    ".join(letter + _points(points) for letter, points in worth.items())}
    lines = [f"{code} {value}" for code, value in sorted(headers.items())]
    for fighter, card in cards.items():
        name, rating, rank = players.get(fighter, Player())
        rounds = "".join(_round(one, numbers) for one in card)
        who = f"{numbers[fighter]:4}      {name[:_NAME_WIDTH]:{_NAME_WIDTH}} {rating or '':4}"
        lines.append(f"001 {who}{'':28}{_points(total(card))} {rank or '':4}{rounds}")
    lines += (line for fighter, card in cards.items() for line in _adjustments(numbers[fighter], card, scale))
    return "".join(f"{line}\r\n" for line in lines)


def _points(points: Number) -> str:
    return f"{points:4.1f}"[:4].removesuffix(".").rjust(4)


def _round(one: Round, numbers: Mapping[str, int]) -> str:
    if one.opponent:
        return f"  {numbers[one.opponent]:4} {'wb'[one.side]} {one.letter}"
    return f"  0000 - {one.letter}"


def _adjustments(number: int, card: Card, scale: Scale) -> Iterator[str]:
    """Account for points that no letter stands for, such as those for a duel's knockout."""
    for index, one in enumerate(card, 1):
        loss = scale.loss if one.kind is Kind.PLAYED else 0
        usual = {Verdict.WON: scale.win, Verdict.DREW: scale.draw, Verdict.LOST: loss}[one.verdict]
        if extra := exact(one.points - (scale.bye if one.kind is Kind.BYE else usual)):
            yield f"299    {_points(extra)}  {_points(extra)}  {index:3} {number:4}"
