"""How votes move a deathmatch's chances. Simulated once and kept as data, since it takes minutes."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from fightcard.games.deathmatch.game import Deathmatch
from fightcard.games.deathmatch.rules import PLAIN_COMBOS, POWER_BY_VOTES
from fightcard.reports.odds import Odds, simulate

FIGHTS = 10_000
COMBOS = PLAIN_COMBOS
VOTES = range(len(POWER_BY_VOTES))
_DATA = Path(__file__).with_name("odds_table.json")


def simulate_cell(votes: int, against: int) -> Odds:
    game = Deathmatch()
    return simulate(game, game.crowd.plain_matchup((votes, against))[0], FIGHTS)


def regenerate() -> None:
    """Simulate the table again.

    Row n holds both sides' wins for n votes against each count up to n, and the rest mirrors that.
    """
    rows = [json.dumps([simulate_cell(votes, against).wins for against in range(votes + 1)]) for votes in VOTES]
    wins = ",\n  ".join(rows)
    rules = Deathmatch.rules_version
    _DATA.write_bytes(f'{{"rules": {rules}, "fights": {FIGHTS}, "wins": [\n  {wins}\n]}}\n'.encode())


@cache
def vote_table() -> list[list[Odds]]:
    """Return the odds by one's own votes, and then the opponent's. Side 0 is oneself."""
    stored = json.loads(_DATA.read_bytes())

    def cell(votes: int, against: int) -> Odds:
        more, fewer = stored["wins"][max(votes, against)][min(votes, against)]
        if votes == against:  # nothing tells the two sides apart, so each fight counts from both
            return Odds(2 * stored["fights"], (more + fewer, more + fewer))
        return Odds(stored["fights"], (more, fewer) if votes > against else (fewer, more))

    return [[cell(votes, against) for against in VOTES] for votes in VOTES]
