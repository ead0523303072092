"""One fighter's rounds in a two-sided table, as an arbiter's card shows them.

FIDE's pairing, its tie-breaks, its report file and the wall chart all read these.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from fightcard.core.ids import MatchId
from fightcard.core.outcome import Number, Scale, Verdict, exact


class Kind(Enum):
    PLAYED = auto()
    # The fighter had an opponent, and one of them or both forfeited.
    FORFEIT = auto()
    # The pairing left the fighter over.
    BYE = auto()
    # The fighter was not paired: they asked for a bye, came late, had left, or rested in a round-robin.
    ABSENT = auto()
    # The fighter has an opponent, and no result yet.
    PENDING = auto()


class Round(NamedTuple):
    kind: Kind
    points: Number = 0
    verdict: Verdict = Verdict.LOST
    opponent: str | None = None
    side: int = 0
    match: MatchId | None = None

    @property
    def is_free_win(self) -> bool:
        return self.kind is not Kind.PLAYED and self.verdict is Verdict.WON

    @property
    def is_missed(self) -> bool:
        """Tell whether the fighter was not there to play. FIDE calls this a voluntary unplayed round."""
        return self.kind in (Kind.FORFEIT, Kind.ABSENT) and self.verdict is not Verdict.WON

    @property
    def letter(self) -> str:
        """Return the result as FIDE's report file writes it."""
        return _LETTERS[self.kind][list(Verdict).index(self.verdict)]


# Each kind's letters are for a win, a draw and a loss.
_LETTERS = {Kind.PLAYED: "1=0", Kind.FORFEIT: "+--", Kind.BYE: "UUU", Kind.ABSENT: "FHZ", Kind.PENDING: "   "}

Card = Sequence[Round]
Cards = Mapping[str, Card]


def absence(points: Number, scale: Scale) -> Round:
    """Return a round for which the fighter was not paired, and was given these points."""
    return Round(Kind.ABSENT, points, Verdict.WON if points == scale.win else Verdict.DREW if points else Verdict.LOST)


def total(card: Card) -> Number:
    return exact(sum(one.points for one in card))


def sides_played(card: Card) -> list[int]:
    return [one.side for one in card if one.kind is Kind.PLAYED]


def points_for_opponents(card: Card, scale: Scale) -> Number:
    """Return the points that opponents count in their tie-breaks. Rounds after a fighter drops out count as draws."""
    last = max((index for index, one in enumerate(card) if not one.is_missed), default=-1)
    return sum(scale.draw if index > last and not one.opponent else one.points for index, one in enumerate(card))
