"""The tie-breaks that FIDE counts in its own way. Articles are those of its regulations C.07, as of 2026.

They decide titles, so they are written here, where no new version of a library can change them.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from itertools import groupby
from statistics import mean
from typing import NamedTuple

from fightcard.core.outcome import Scale
from fightcard.formats.scorecard import Cards, Kind, points_for_opponents, total


class _Term(NamedTuple):
    """What one round adds to a tie-break."""

    value: float
    is_missed: bool


def _terms(fighter: str, cards: Cards, scale: Scale, by_result: bool) -> list[_Term]:
    card, terms = cards[fighter], []
    for one in card:
        if one.kind is not Kind.PENDING:
            points = points_for_opponents(cards[one.opponent], scale) if one.opponent else scale.draw * len(card)
            # Article 16.4: an unplayed round is against a dummy with the fighter's own points, up to that limit.
            points = points if one.kind is Kind.PLAYED else min(points, total(card))
            terms.append(_Term(points * one.points if by_result else points, one.is_missed))
    return terms


def _buchholz(fighter: str, level: Collection[str], cards: Cards, scale: Scale) -> float:
    return sum(term.value for term in _terms(fighter, cards, scale, by_result=False))


def _buchholz_cut_1(fighter: str, level: Collection[str], cards: Cards, scale: Scale) -> float:
    """Follow article 16.5: a round that the fighter missed is cut before any other."""
    terms = sorted(_terms(fighter, cards, scale, by_result=False), key=lambda term: (not term.is_missed, term.value))
    return sum(term.value for term in terms[1:])


def _sonneborn_berger(fighter: str, level: Collection[str], cards: Cards, scale: Scale) -> float:
    return sum(term.value for term in _terms(fighter, cards, scale, by_result=True))


def _wins(fighter: str, level: Collection[str], cards: Cards, scale: Scale) -> float:
    """Follow article 7.1: count each round that earned as much as a win, played or not."""
    return sum(one.points == scale.win for one in cards[fighter])


def _direct_encounter(fighter: str, level: Collection[str], cards: Cards, scale: Scale) -> float:
    """Count those who are level with the fighter, and whom article 6 places below them."""
    below = 0
    while len(parts := _by_encounters(level, cards, scale)) > 1:
        index = next(index for index, part in enumerate(parts) if fighter in part)
        below, level = below + sum(map(len, parts[index + 1 :])), parts[index]
    return below


def _by_encounters(level: Collection[str], cards: Cards, scale: Scale) -> list[list[str]]:
    """Split those who are level by the games that they played with each other, the best first."""
    scored, unmet = {}, {}
    for fighter in level:
        games = [one for one in cards[fighter] if one.kind is Kind.PLAYED and one.opponent in level]
        met = {one.opponent for one in games}
        scored[fighter] = sum(mean(one.points for one in games if one.opponent == other) for other in met)
        unmet[fighter] = len(level) - 1 - len(met)
    order = sorted(level, key=lambda fighter: -scored[fighter])
    if not any(unmet.values()):
        return [list(part) for _, part in groupby(order, scored.__getitem__)]
    # Where some have not met, a fighter is placed only if no outcome of the missing games could change that.
    leader, *rest = order
    return [[leader], rest] if all(scored[leader] > scored[one] + unmet[one] * scale.win for one in rest) else [order]


FIDE_SCORES: Mapping[str, Callable[[str, Collection[str], Cards, Scale], float]] = {
    "buchholz": _buchholz,
    "buchholz-cut-1": _buchholz_cut_1,
    "sonneborn-berger": _sonneborn_berger,
    "wins": _wins,
    "head-to-head": _direct_encounter,
}
