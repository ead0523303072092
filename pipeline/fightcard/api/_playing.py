"""Plays one fight of a game from its start, as far as its turns are revealed."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from typing import NamedTuple

from fightcard.api._fight import Answering, Fight, Moment, Pause, Question, Questions, Turn
from fightcard.api._fighter import Fighter, Values
from fightcard.api._game import Game
from fightcard.api._keys import require
from fightcard.core.dice import Dice


class Terms(NamedTuple):
    """What is fixed before a fight begins. The values are as files hold them."""

    builds: Sequence[Values]
    house_rules: Values
    in_bracket: bool


class Story(NamedTuple):
    """A fight as far as it went. If it has paused, `score` is the last that it told."""

    score: tuple[int | float, ...]
    rounds: int
    moments: Sequence[Moment]
    turns: Sequence[Turn]

    @property
    def waits_for(self) -> Questions:
        """Return the questions of the turn at which it paused, or none if it is over."""
        return self.turns[-1].questions if self.turns and self.turns[-1].answers is None else ()

    @property
    def fingerprint(self) -> str:
        """Return text that two plays share only if they went the same way, in this process or another."""
        asked = [[question and question.keys for question in turn.questions] for turn in self.turns]
        told = [(*moment[:-1], len(moment.rolls)) for moment in self.moments]
        return repr((self.score, self.rounds, told, asked))


def play_once(game: Game, terms: Terms, dice: Dice, answering: Answering) -> Story:
    """Play a fight as far as it is answered. This raises whatever the game does, and ValueError for nonsense."""
    orders: list[dict[str, object]] = [{} for _ in terms.builds]
    fighters = tuple(Fighter(dict(build), orders[side], side) for side, build in enumerate(terms.builds))
    own_dice, most_turns = dice if game.throws_dice else None, game._most_turns(terms.house_rules)
    fight = Fight(fighters, terms.in_bracket, own_dice, dict(terms.house_rules), most_turns, answering)
    score = None
    with redirect_stdout(sys.stderr), suppress(Pause):  # a stray print() would spoil a command's JSON
        if game.orders:
            needed = game._needs_orders(len(fighters))
            first_turn = fight._take_turn(tuple(Question(each, game.orders, game.check, needed) for each in fighters))
            for own, answer in zip(orders, first_turn.values(), strict=True):
                own.update(answer)
        score = game.play(fight)
    if fight._is_paused:
        score = next((moment.score for moment in reversed(fight._moments) if moment.score), [0] * len(fighters))
    return Story(fight._checked(score), max(fight._round, 1), fight._moments, fight._turns)


def play_twice(game: Game, terms: Terms, dice: Dice, answering: Answering) -> Story:
    """Play as `play_once` does, and then again with the same answers, which must go the same way."""
    same_dice = deepcopy(dice)
    story = play_once(game, terms, dice, answering)
    message = "it is not deterministic: with the same inputs and dice, it went two different ways"

    def same_answers(turn: int, questions: Questions) -> Sequence[Values | None] | None:
        earlier = story.turns[turn - 1] if turn <= len(story.turns) else Turn((), None)
        require(
            repr([each and each.keys for each in questions])
            == repr([each and each.keys for each in earlier.questions]),
            message,
        )
        return earlier.answers

    again = play_once(game, terms, same_dice, same_answers)
    require((story[:3], len(story.turns)) == (again[:3], len(again.turns)), message)
    return story
