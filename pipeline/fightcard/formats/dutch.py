"""FIDE's Dutch system, which the library gacrux works out; and what can be checked of a pairing without it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from fightcard.core.outcome import Scale
from fightcard.formats.contract import Paired
from fightcard.formats.scorecard import Cards, Kind, sides_played, total
from fightcard.formats.trf import write_trf

LIBRARY = "gacrux"
# Each pair has White first, and one who stands alone has the bye.
Pairs = list[list[str]]


def library_version() -> str:
    from gacrux.version import __version__

    return str(__version__)


class DutchRound(NamedTuple):
    """All that decides the pairs of one round."""

    # These are everyone's rounds so far, in the order of the starting numbers.
    cards: Cards
    present: Collection[str]
    scale: Scale
    rounds: int
    top_seed_is_white: bool

    @property
    def number(self) -> int:
        return 1 + max(map(len, self.cards.values()))

    def pair(self) -> Pairs | None:
        """Return the pairs in the order of their boards, or None if no pairing is legal."""
        fighters = list(self.cards)
        absent = frozenset(number for number, fighter in enumerate(fighters, 1) if fighter not in self.present)
        headers = {"142": self.rounds, "152": "W" if self.top_seed_is_white else "B"}
        boards = _boards(write_trf(headers, self.cards, self.scale, {}), self.number, absent)
        return [[fighters[number - 1] for number in board if number] for board in boards] if boards else None

    def why_illegal(self, pairs: Pairs) -> str:
        """Check pairs against the criteria that FIDE calls absolute, and say which they break."""
        named = [fighter for pair in pairs for fighter in pair]
        if sorted(named) != sorted(self.present) or len(pairs) != (len(named) + 1) // 2:
            return "they are not of the fighters who were to be paired"
        for pair in pairs:
            card = self.cards[pair[0]]
            if len(pair) == 1 and any(one.is_free_win for one in card):
                return f"{pair[0]} has the bye, and has had a win without playing already"
            if any(one.kind is Kind.PLAYED and one.opponent == pair[-1] for one in card):
                return f"{pair[0]} and {pair[-1]} have met already"
            # The leaders may be given any colour in the last round.
            for side, fighter in enumerate(pair if len(pair) == 2 and self.number < self.rounds else ()):
                sides = sides_played(self.cards[fighter])
                if sides[-2:] == [side, side] or sides.count(side) - sides.count(1 - side) > 1:
                    return f"{fighter} has had that colour too often"
        return ""

    def explained(self, pair: Sequence[str]) -> Paired:
        if len(pair) == 1:
            return Paired((pair[0],), "FIDE’s Dutch system gives the bye to a low scorer who has had no free win.")
        one, other = (f"{total(self.cards[fighter]):g}" for fighter in pair)
        points = f"Both on {one}" if one == other else f"On {one} and {other}"
        return Paired(tuple(pair), f"{points}, and paired by FIDE’s Dutch system.")


# The referee asks again each time that it is given more evidence.
@lru_cache(maxsize=256)
def _boards(report: str, number: int, absent: frozenset[int]) -> list[tuple[int, int]]:
    # These are slow to import, and a round that is on record does not need them.
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch
    from gacrux.trf2json import trf2json

    reader = trf2json()
    reader.parse_file(report, 0)
    event = reader.get_tournament(1)
    for player in event["competitors"]:
        player["present"] = player["cid"] not in absent
    try:
        brackets = pairing_dutch(event, number, {"experimental": [], "verbose": 0}).compute_pairing(False)
    except GacruxNoLegalPairing:
        return []
    pairs = sorted((pair for bracket in brackets for pair in bracket["pairs"]), key=lambda pair: pair["board"])
    return [(pair["w"], pair["b"]) for pair in pairs]
