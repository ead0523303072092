"""A match's dice."""

from __future__ import annotations

from fightcard.core.dice import SeededDice, match_seed
from fightcard.league.model import Tournament
from fightcard.referee.draw import beacon_wait
from fightcard.referee.inputs.contract import InputKind, Taken
from fightcard.referee.match import Match, Wait
from fightcard.referee.tournament_state import TournamentState


class BeaconDice(InputKind):
    """Seeded by the reveal's beacon round, or in a practice by the host's chosen seed."""

    def applies(self, tournament: Tournament) -> bool:
        return tournament.game.throws_dice

    def take(self, state: TournamentState, match: Match, taken: Taken) -> Wait | None:
        tournament, beacon_round = state.tournament, match.beacon_round
        taken.randomness = state.randomness(beacon_round)
        if taken.randomness is None:
            return beacon_wait(tournament, beacon_round)
        taken.seed = match_seed(taken.randomness, tournament.id, str(match.id))
        taken.dice = SeededDice(taken.seed)
        taken.beacon_rounds |= state.rounds_behind(beacon_round)
        taken.record.of_dice = {"beacon": tournament.chain.name, "round": beacon_round, "seed": taken.seed}
        return None
