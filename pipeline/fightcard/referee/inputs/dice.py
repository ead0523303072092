"""A match's dice: the beacon's, or real ones that the host has thrown."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from fightcard.core.dice import Dice, ScriptedDice, ScriptError, SeededDice, match_seed
from fightcard.core.faults import Problem
from fightcard.core.remedies import Call, Way
from fightcard.core.text import plural
from fightcard.league.hand_ins import ROLLS, Rolls
from fightcard.league.model import Filed, Tournament
from fightcard.records.contents import turn_key
from fightcard.referee.draw import beacon_wait
from fightcard.referee.inputs.contract import InputKind, Taken, with_matches
from fightcard.referee.inputs.votes import Votes
from fightcard.referee.match import Cause, DiceSeed, Match, Wait
from fightcard.referee.tournament_state import Notice, TournamentState
from fightcard.rulebook.contract import GameFailure, Rulebook
from fightcard.rulebook.fight import FightLog, Setup

_NO_ROLLS = Wait(Cause.ROLLS, "the host has not recorded its dice")


class BeaconDice(InputKind):
    """Dice seeded by the reveal's beacon round, or in a practice by the host's chosen seed."""

    def applies(self, tournament: Tournament) -> bool:
        return tournament.game.throws_dice and not tournament.config.has_hosts_dice

    def take(self, state: TournamentState, match: Match, taken: Taken) -> Wait | None:
        tournament, beacon_round = state.tournament, match.beacon_round
        randomness = state.inquiry.ask_randomness(beacon_round)
        if randomness is None:
            return beacon_wait(tournament, beacon_round)
        before = match.turn_results[-1] if match.turn_results else match.opening
        own = DiceSeed(match.turn, beacon_round, randomness, match_seed(randomness, tournament.id, str(match.id)))
        taken.seeds = (*(before.seeds if before else ()), own)
        taken.dice = SeededDice(*(each.seed for each in taken.seeds))
        taken.record.of_dice = {"beacon": tournament.chain.name}
        for turn, number, _, seed, _ in taken.seeds:
            taken.beacon_rounds |= state.inquiry.rounds_behind(number)
            taken.record.of_dice |= {turn_key(turn, "round"): number, turn_key(turn, "seed"): seed}
        return None


class HostsDice(InputKind):
    """The host's real dice. They are taken last, since which die each face belongs to depends on every other input."""

    def applies(self, tournament: Tournament) -> bool:
        return tournament.config.has_hosts_dice

    def take(self, state: TournamentState, match: Match, taken: Taken) -> Wait | None:
        if taken.forfeits:
            return None
        if (filed := rolls_of(state, match)) is None:
            return _NO_ROLLS
        try:
            check_faces(state.tournament.game, taken.setup(state.tournament, match), filed.value.faces)
        except GameFailure:
            pass  # it fails again when the match is played, which tells of it
        except Problem as problem:
            state.faults += [one for one in filed.document.faults(problem).faults if one not in state.faults]
            return Wait(Cause.ROLLS, "its recorded dice do not fit the fight")
        taken.dice = ScriptedDice(filed.value.faces)
        taken.record.of_dice = {"dice": "host"}
        return None

    def wait(self, state: TournamentState, match: Match, fighters: tuple[str, ...], others_in: bool) -> Wait | None:
        """Wait for the faces.

        Sealed orders must be opened before the host can throw, so a match that has them waits only in `take`.
        """
        return None if state.tournament.game.orders or rolls_of(state, match) else _NO_ROLLS

    def was_in_by(self, state: TournamentState, match: Match, moment: datetime) -> bool:
        """Return False, since the faces cannot show when they came."""
        return False

    def place(self, state: TournamentState) -> None:
        tournament = state.tournament
        for match, _, filed in with_matches(state, tournament.filed(ROLLS)):
            if match.result and match.result.fight:
                continue
            if match.is_decided:
                state.void.append(Notice(filed.document.path, f"{match.id} was settled without a fight"))
            elif not (match.contestants and rolls_of(state, match)):
                state.void.append(Notice(filed.document.path, f"{match.id} is now between {match.between}"))
            elif tournament.game.crowd and not Votes().is_from_players(tournament):
                # The poll is all that they depend on, so a slip is told now, and not at the reveal.
                taken = Taken.start(tournament, match.contestants)
                if Votes().take(state, match, taken) is None:
                    self.take(state, match, taken)

    def progress(self, state: TournamentState, match: Match) -> str:
        return "" if match.contestants is None else "rolls are in" if rolls_of(state, match) else "no rolls yet"


def opening_seeds(state: TournamentState, match: Match) -> tuple[DiceSeed, ...]:
    """Return the seed of the dice that a game throws before its first turn, if it may throw any."""
    if not (state.tournament.game.throws_dice_each_turn and state.draw and (randomness := state.draw.randomness)):
        return ()
    return (DiceSeed(0, state.draw.record["round"], randomness, match_seed(randomness, state.id, str(match.id))),)


def with_rolls(seeds: Sequence[DiceSeed], dice: Dice) -> tuple[DiceSeed, ...]:
    """Give each seed the rolls that came from it."""
    if len(seeds) == 1:
        return (seeds[0]._replace(rolls=dice.rolls),)
    bounds = pairwise([0, *(dice.changes if isinstance(dice, SeededDice) else ()), len(dice.rolls)])
    return tuple(seed._replace(rolls=dice.rolls[start:end]) for seed, (start, end) in zip(seeds, bounds, strict=False))


def rolls_of(state: TournamentState, match: Match) -> Filed[Rolls] | None:
    """Return the host's dice for a match, or None if there are none or they were thrown for other fighters."""
    filed = state.tournament.file_of(ROLLS, match.id)
    return filed if filed and set(filed.value.fighters) in (set(), set(match.fighters)) else None


def check_faces(game: Rulebook, setup: Setup, faces: Sequence[int]) -> FightLog:
    """Return the fight that these faces give, or raise Problem unless they are exactly the faces of a whole one."""
    dice = ScriptedDice(faces)
    try:
        fight = game.play(setup, dice)
    except ScriptError as error:
        if error.face is None:
            way = Way("to be asked for each in turn", Call("fight").with_options(live=True, record=True))
            raise Problem(str(error), "add the rest", ("faces",), ways=(way,)) from None
        remedy = "mend that face, or one before it. If the votes have changed since the throw, put them back"
        raise Problem(str(error), remedy, ("faces", error.number - 1)) from None
    if dice.unused:
        message = f"the fight ends with roll {len(dice.rolls):,}, and there are {plural(len(faces), 'face')}"
        raise Problem(message, "remove the rest, or mend an earlier face", ("faces", len(dice.rolls)))
    return fight
