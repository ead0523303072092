"""The chances in a fight with dice, or in what is left of a bracket, by playing it many times with seeded dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import sqrt
from typing import Any, NamedTuple

from fightcard.core.dice import SeededDice, match_seed
from fightcard.core.faults import Faults
from fightcard.core.ids import MatchId
from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.bracket import BracketFormat
from fightcard.formats.contract import Fixture, Pairing, Slot, Vacancy
from fightcard.league.settings import FORMAT
from fightcard.referee.inputs.votes import count_votes
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.contract import Rulebook
from fightcard.rulebook.fight import Corner, Setup

_Z_95 = 1.96


class Odds(NamedTuple):
    fights: int
    wins: tuple[int, int]

    def chance(self, side: int) -> float:
        return self.wins[side] / self.fights

    def margin(self, side: int) -> float:
        """Return the 95% margin of error of one side's `chance`."""
        return margin_of_error(self.wins[side], self.fights)

    @property
    def disqualification(self) -> float:
        """Return the chance that nobody wins."""
        return (self.fights - sum(self.wins)) / self.fights


def margin_of_error(successes: int, trials: int) -> float:
    """Return the 95% margin by Agresti and Coull's method, which does not claim certainty after no successes."""
    padded = trials + _Z_95**2
    share = (successes + _Z_95**2 / 2) / padded
    return _Z_95 * sqrt(share * (1 - share) / padded)


def simulate(game: Rulebook, setup: Setup, fights: int = 2000, seed: str = "") -> Odds:
    """Play a fight many times.

    The same arguments always give the same odds, and matchups share dice so that they compare fairly.
    """
    if fights < 1:
        raise ValueError("odds need at least one fight")
    winners = [
        game.play(setup, SeededDice(match_seed(seed, "odds", str(number)))).outcome.winner for number in range(fights)
    ]
    return Odds(fights, (winners.count(0), winners.count(1)))


def fight_odds(
    game: Rulebook, setup: Setup, fighters: Sequence[tuple[str | None, str]], runs: int, seed: str
) -> dict[str, Any]:
    """Return one fight's odds as JSON. `fighters` are each side's id and name."""
    odds = simulate(game, setup, runs, seed)
    sides = [
        {"fighter": fighter, "name": name, "votes": setup.corners[side].votes, **_share(odds.wins[side], runs)}
        for side, (fighter, name) in enumerate(fighters)
    ]
    nobody = _share(runs - sum(odds.wins), runs)
    return {"format": FORMAT, "runs": runs, "seed": seed, "fighters": sides, "no_winner": nobody}


def votes_so_far(state: TournamentState, match: Match) -> tuple[int, ...] | None:
    """Return each side's votes, or None until there is a poll, a ballot or a result."""
    if match.result and match.result.count:
        return match.result.count.votes
    count = count_votes(state, match, match.contestants) if match.contestants else None
    return count.votes if count and (count.counted or state.tournament.config.voting == "host") else None


def bracket_odds(state: TournamentState, assumed_votes: int, runs: int, seed: str) -> dict[str, Any]:
    """Keep the results so far and play the rest `runs` times. Raises Faults if there is no bracket to play yet."""
    bracket = _Bracket(state, assumed_votes)
    champions: Counter[Slot] = Counter()
    finalists: Counter[Slot] = Counter()
    for run in range(runs):
        champion, final = bracket.play(f"{seed}:{run}")
        champions[champion] += 1
        finalists.update(final)
    ranked = sorted(bracket.entrants, key=lambda fighter: (-champions[fighter], -finalists[fighter], fighter))
    fighters = [
        {
            "fighter": fighter,
            "name": state.tournament.entry(fighter).name,
            **_share(champions[fighter], runs, state.finished),
            "final": _share(finalists[fighter], runs, state.finished),
        }
        for fighter in ranked
    ]
    return {
        "format": FORMAT,
        "tournament": state.id,
        "runs": runs,
        "seed": seed,
        "assumed_votes": assumed_votes,
        "fighters": fighters,
        "no_winner": _share(champions[Vacancy.NOBODY], runs, state.finished),
    }


def _share(times: int, runs: int, is_certain: bool = False) -> dict[str, float]:
    return {"chance": round(times / runs, 4), "margin": 0.0 if is_certain else round(margin_of_error(times, runs), 4)}


class _Bracket:
    def __init__(self, state: TournamentState, assumed_votes: int) -> None:
        self.state, self.assumed_votes, config = state, assumed_votes, state.tournament.config
        self._setups: dict[tuple[MatchId, str, str], Setup] = {}
        last = config.stages[-1]
        if not isinstance(last, BracketFormat) or (config.has_table and not state.qualifiers):
            is_bracket = isinstance(last, BracketFormat)
            cause = "is not known until its table is settled" if is_bracket else "does not exist: it is a table"
            raise Faults.one("", f"the bracket of {state.id} {cause}", "ask for the odds of one match instead")
        self.entrants = state.qualifiers if state.draw else state.field
        if len(state.field) < 2:
            raise Faults.one("", f"{state.id} has fewer than two fighters", "ask again when more have signed up")
        layout = state.draw.layout if state.draw else config.lay_out(len(self.entrants))
        self._bracket = last.bracket(layout.stages[-1].fixtures)

    def play(self, dice: str) -> tuple[Slot, Sequence[Slot]]:
        """Play the bracket once, and return the champion and the finalists."""
        bracket = self._bracket
        bracket.walk(self._seeds(dice), partial(self._bout, dice))
        return bracket.champion, next((final.pairing for final in bracket.finals), None) or ()

    def _seeds(self, dice: str) -> list[Slot]:
        if self.state.draw:
            return self.state.stages[-1].entrants or []
        by_lot = sorted(self.entrants, key=partial(match_seed, dice, "draw"))
        return [*sorted(by_lot, key=self.state.tournament.seed_rank)]

    def _bout(self, dice: str, fixture: Fixture, pairing: Pairing | None) -> Outcome | None:
        if pairing is None:
            return None
        state, bout = self.state, fixture.id
        match = state.current(bout) if bout in state.bouts else None
        winner = state.holder(match.winner) if match and match.winner else None
        if match and match.outcome and match.is_needed and winner in (*pairing, None):
            is_swapped = winner and pairing.index(winner) != match.outcome.winner
            return match.outcome.in_order((1, 0)) if is_swapped else match.outcome
        present = [slot for slot in pairing if isinstance(slot, str) and not state.has_left(slot, bout.matchday)]
        if len(present) < 2:
            return Outcome.unfought(
                Ending.BYE if Vacancy.NOBODY in pairing else Ending.WALKOVER,
                pairing.index(present[0]) if present else None,
            )
        key = (bout, present[0], present[1])
        if key not in self._setups:
            self._setups[key] = self._setup(match, present)
        return state.tournament.game.play(self._setups[key], SeededDice(match_seed(dice, "odds", str(bout)))).outcome

    def _setup(self, match: Match | None, fighters: Sequence[str]) -> Setup:
        tournament = self.state.tournament
        known = votes_so_far(self.state, match) if match else None
        votes = dict(zip(match.fighters, known, strict=True)) if match and known else {}
        first, second = (
            Corner(tournament.entry(fighter).build, votes=votes.get(fighter, self.assumed_votes))
            for fighter in fighters
        )
        return Setup((first, second), tournament.config.house_rules, knockout_stage=True)
