"""Times FIDE's pairing of one round of 64: the slowest of seven, or the first with the library's import."""

from __future__ import annotations

import json
import sys
import time
from random import Random

from fightcard.core.outcome import Scale, Verdict
from fightcard.formats.dutch import DutchRound
from fightcard.formats.scorecard import Kind, Round

_PLAYERS, _ROUNDS = 64, 7
_CHESS = Scale(win=1, draw=0.5, bye=1)
_VERDICTS = {1: Verdict.WON, 0.5: Verdict.DREW, 0: Verdict.LOST}


def time_rounds() -> list[tuple[float, float]]:
    cards: dict[str, list[Round]] = {f"p{number}": [] for number in range(_PLAYERS)}
    random, times = Random(0), []
    for _ in range(_ROUNDS):
        wall, cpu = time.perf_counter(), time.process_time()
        pairs = DutchRound(cards, cards.keys(), _CHESS, _ROUNDS, top_seed_is_white=True).pair()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
        assert pairs
        for pair in pairs:
            whites = random.choice([1, 1, 0.5, 0, 0])
            for side, points in enumerate((whites, 1 - whites)):
                cards[pair[side]].append(Round(Kind.PLAYED, points, _VERDICTS[points], pair[1 - side], side))
    return times


if __name__ == "__main__":
    first, *later = time_rounds()
    wall, cpu = first if sys.argv[1] == "first" else max(later)
    print(json.dumps({"wall": wall, "cpu": cpu}))
