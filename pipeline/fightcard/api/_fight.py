"""What a game's `play` is given, and what it may do with it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from fightcard.api._fighter import Fighter, Values
from fightcard.api._keys import Keys, check_keys, require
from fightcard.core import limits
from fightcard.core.dice import Dice, Roll, die_with
from fightcard.core.text import plural, shorten

Score = Sequence[int | float] | Mapping[Fighter, int | float]
Check = Callable[[Fighter, Values], str | None]


class Moment(NamedTuple):
    """A line of commentary, with the dice that were thrown since the last."""

    round: int
    text: str
    score: tuple[int | float, ...] | None
    by: int | None
    is_big: bool
    rolls: Sequence[Roll]


class Question(NamedTuple):
    """What one side is asked in one turn. Its methods take values as a file holds them."""

    fighter: Fighter
    keys: Keys
    check: Check | None
    # Whether one who does not answer forfeits, instead of playing the defaults.
    needs_answer: bool = False

    @property
    def silence(self) -> Values:
        return {name: key._silence for name, key in self.keys.items()}

    def given(self, values: Values) -> dict[str, Any]:
        """Turn an answer into what the game sees."""
        return {name: None if values[name] is None else key._given(values[name]) for name, key in self.keys.items()}

    def refusal(self, values: Values) -> str | None:
        """Return the game's reason for refusing an answer, if it has one. Raises whatever its check does."""
        reason = self.check(self.fighter, self.given(values)) if self.check else None
        require(reason is None or isinstance(reason, str), "`check` must return a reason as text, or None")
        return shorten(" ".join(reason.split()), limits.BIO_LENGTH) if reason else None


# For each side: its question, or None if it is not asked; and its answer, or None if it is silent.
Questions = tuple[Question | None, ...]
Answers = Sequence[Values | None]
# Is given a turn's number and its questions. It returns None if that turn is not revealed yet.
Answering = Callable[[int, Questions], Answers | None]


class Turn(NamedTuple):
    questions: Questions
    answers: Answers | None


class Pause(BaseException):
    """Stops a game at a turn that is not revealed. It is no Exception, so that a game's own `except` lets it by."""


class TooManyTurns(ValueError):
    """A game has asked more often than its `turns` allows."""


class Fight:
    """What `play` is given.

    `fighters` are the sides, `house_rules` the values of the game's own, and `in_bracket` says whether the loser may
    go out.
    """

    def __init__(
        self,
        fighters: tuple[Fighter, ...],
        in_bracket: bool,
        dice: Dice | None,
        house_rules: Values,
        most_turns: int,
        answering: Answering,
    ) -> None:
        self.fighters = fighters
        self.in_bracket = in_bracket
        self.house_rules = house_rules
        self._dice = dice
        self._most_turns = most_turns
        self._answering = answering
        self._round = 0
        self._untold: list[Roll] = []
        self._moments: list[Moment] = []
        self._turns: list[Turn] = []

    def ask(self, questions: Mapping[Fighter, Keys], check: Check | None = None) -> dict[Fighter, dict[str, Any]]:
        """Play one turn, in which each of these fighters seals a value for each of their keys. Return their answers.

        `check` is given a fighter and an answer, and returns why that is not legal, or None.
        """
        example = '{fighter: {"bid": Number("Your bid", most=9)}}'
        require(isinstance(questions, Mapping) and questions, f"`ask` needs at least one question, as in {example}")
        require(check is None or callable(check), "`check` must be a function")
        for fighter, keys in questions.items():
            require(fighter in self.fighters, f"`ask` takes its questions by fighter, as in {example}")
            check_keys(keys)
            require(keys, "`ask` needs at least one key for each fighter. Leave out one who has nothing to choose")
        asked = (Question(each, dict(questions[each]), check) if each in questions else None for each in self.fighters)
        return self._take_turn(tuple(asked))

    def roll(self, sides: int, by: Fighter | None = None) -> int:
        """Throw a die, from 1 to `sides`. Take luck from nowhere else."""
        self._stay_paused()
        if self._dice is None:
            raise ValueError("to throw dice, a game must say `throws_dice=True`")
        require(type(sides) is int and 2 <= sides <= limits.DIE_SIDES, f"a die has 2 to {limits.DIE_SIDES} sides")
        require(len(self._dice.rolls) < limits.GAME_STEPS, f"a fight may throw at most {limits.GAME_STEPS:,} dice")
        self._untold.append(self._dice.throw(die_with(sides), "Roll", by._side if by else None))
        return self._untold[-1].face

    def next_round(self) -> None:
        """Put what is said from now on under the next round's heading."""
        self._stay_paused()
        require(self._round < limits.GAME_STEPS, f"a fight may have at most {limits.GAME_STEPS:,} rounds")
        self._round += 1

    def say(self, text: str, *, by: Fighter | None = None, score: Score | None = None, big: bool = False) -> None:
        """Add a line of plain text. `by` is whose moment it is, and `score` each side's so far, for the bars."""
        self._stay_paused()
        is_text = isinstance(text, str) and 0 < len(text.strip()) <= limits.TEXT_LENGTH
        require(is_text, f"a line of commentary is a text of 1 to {limits.TEXT_LENGTH:,} characters")
        require(len(self._moments) < limits.GAME_STEPS, f"a fight may have at most {limits.GAME_STEPS:,} lines")
        so_far = None if score is None else self._checked(score)
        side, line = by._side if by else None, " ".join(text.split())
        self._moments.append(Moment(self._round, line, so_far, side, bool(big), self._untold))
        self._untold = []

    def _take_turn(self, questions: Questions) -> dict[Fighter, dict[str, Any]]:
        self._stay_paused()
        if len(self._turns) >= self._most_turns:
            asks = f"it asks for turn {len(self._turns) + 1}, and its `turns` allows {plural(self._most_turns, 'turn')}"
            raise TooManyTurns(f"{asks}. In `Game`, set `turns` to the most times that `play` calls `ask`")
        answers = self._answering(len(self._turns) + 1, questions)
        self._turns.append(Turn(questions, answers))
        if answers is None:
            raise Pause
        if self._dice:
            self._dice.next_turn()
        return {
            question.fighter: question.given(answer or question.silence)
            for question, answer in zip(questions, answers, strict=True)
            if question
        }

    @property
    def _is_paused(self) -> bool:
        return bool(self._turns) and self._turns[-1].answers is None

    def _stay_paused(self) -> None:
        """A game that catches the pause, or has a `finally`, must not get to throw the dice that lie beyond it."""
        if self._is_paused:
            raise Pause

    def _checked(self, score: Any) -> tuple[int | float, ...]:
        require(score is not None, "`play` must return the score, as in: return {first: 3, second: 1}")
        is_by_fighter = isinstance(score, Mapping) and score.keys() == set(self.fighters)
        each = [score[fighter] for fighter in self.fighters] if is_by_fighter else score
        is_list = isinstance(each, list | tuple) and len(each) == len(self.fighters)
        if not (
            is_list and all(type(one) in (int, float) and abs(one) <= limits.SCORE and one % 0.5 == 0 for one in each)
        ):
            rule = f"a number for each of the {len(self.fighters)} sides, whole or with a half, up to {limits.SCORE:,}"
            raise ValueError(f"{shorten(repr(score), 60)} is not a score, which is {rule}")
        return tuple(one if one % 1 else int(one) for one in each)
