"""`check_game`, for an author's own tests."""

from __future__ import annotations

from collections.abc import Iterator
from hashlib import sha256
from pkgutil import resolve_name
from random import Random

from fightcard.api._fight import Answers, Question, Questions
from fightcard.api._fighter import Values
from fightcard.api._game import Game
from fightcard.api._keys import Keys, require
from fightcard.api._playing import Terms, play_twice
from fightcard.core.dice import SeededDice

_TRIES = 2000
# Nothing in this layer may start a process, so what does is found by name.
_ELSEWHERE = "fightcard.adapters.other_processes:digests_elsewhere"


def check_game(game: Game, fights: int = 200) -> None:
    """Play random legal fights, through every turn and number of sides. Raise if one fails, or cannot be repeated.

    Each is played twice here, and again in other processes, where a set of texts has another order.
    """
    here = list(digests(game, fights))
    for there in resolve_name(_ELSEWHERE)(game, fights):
        if there != here:
            number = next(number for number, own in enumerate(here) if there[number : number + 1] != [own])
            raise ValueError(
                f"it is not deterministic: fight {number + 1} of {game.title} went another way in another process. "
                "Look for a loop over a set, or a use of hash() or id()"
            )


def digests(game: Game, fights: int) -> Iterator[str]:
    for number in range(max(fights, len(game._sides))):
        yield sha256(_check_fight(game, number).encode(errors="replace")).hexdigest()


def _check_fight(game: Game, number: int) -> str:
    luck, (lap, place) = Random(number), divmod(number, len(game._sides))
    sides = game._sides[place]
    usual = {name: key._silence for name, key in game.house_rules.items()}
    house_rules = _picked(game.house_rules, luck) if lap % 4 > 1 else usual
    terms = Terms([_picked(game.roster, luck) for _ in range(sides)], house_rules, sides == 2 and lap % 2 == 1)
    # In a few fights nobody ever answers, and in some others a player misses a turn.
    silence = {9: 1.0, 4: 0.3}.get(lap % 10, 0.0)
    moves: list[Answers] = []

    def answering(turn: int, questions: Questions) -> Answers:
        for question in filter(None, questions):
            _check_silence(question)
        is_silent = (not each or (luck.random() < silence and not each.needs_answer) for each in questions)
        moves.append(
            [
                None if skip or not each else legal_answer(each, luck)
                for each, skip in zip(questions, is_silent, strict=True)
            ]
        )
        return moves[-1]

    try:
        return play_twice(game, terms, SeededDice(str(number)), answering).fingerprint
    except Exception as error:
        error.add_note(f"In fight {number + 1} of {game.title}, with {terms}, and in each turn these moves: {moves}")
        raise


def _picked(keys: Keys, luck: Random) -> Values:
    return {name: key._pick(luck) for name, key in keys.items()}


def legal_answer(question: Question, luck: Random) -> Values:
    """Pick an answer at random from those that the game's check accepts."""
    for _ in range(_TRIES):
        if not (reason := question.refusal(answer := _picked(question.keys, luck))):
            return answer
    require(
        not question.needs_answer, f"`check` refused {_TRIES:,} random answers in a row, the last because: {reason}"
    )
    return question.silence


def _check_silence(question: Question) -> None:
    if not question.needs_answer and None not in question.silence.values():
        reason = question.refusal(question.silence)
        require(not reason, f"a silent fighter would play {question.silence}, which `check` refuses: give a `default`")
