"""The house rules of a game played elsewhere, and what comes of its score."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import model_validator

from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.dice import Dice
from fightcard.core.faults import Problem
from fightcard.core.measure import SCORE
from fightcard.core.outcome import DRAW_POINTS, WIN_POINTS, Outcome, Scale
from fightcard.core.schema import FileModel
from fightcard.core.values import Halves, OneOf
from fightcard.rulebook.contract import Rulebook, Starter
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.fight import FightLog, Setup
from fightcard.rulebook.house_rules import HouseRules
from fightcard.rulebook.transcript import Transcript
from fightcard.rulebook.wording import fighters, figure, fill, finishing_order

_Worth = Annotated[int | float, Halves(limits.MATCH_POINTS)]


class Points(FileModel):
    win: Annotated[_Worth, About("For a win", since=2)] = WIN_POINTS
    draw: Annotated[_Worth, About("For a draw", since=2)] = DRAW_POINTS

    @model_validator(mode="after")
    def _rewards_winning(self) -> Self:
        if not self.win or self.draw > self.win:
            message = f"with {self.win} for a win and {self.draw} for a draw, nobody would gain by winning"
            raise Problem(message, "give both, such as { win = 1, draw = 0.5 }")
        return self


class ReportedHouseRules(HouseRules):
    points: Annotated[Points, About("Points in the table", since=2)] = Points()
    scores: Annotated[
        str,
        OneOf({"at-reveal": "At the reveal, after the deadline", "at-once": "At once"}),
        About(
            "When a score stands", "This is for the host's score, and for reports that agree. Live play never waits."
        ),
    ] = "at-reveal"

    @property
    def scores_stand_at_once(self) -> bool:
        return self.scores == "at-once"

    @property
    def unfought_win(self) -> int | float:
        return self.points.win

    @property
    def scale(self) -> Scale:
        return Scale(self.points.win, self.points.draw, bye=self.points.win)


class Reported(Rulebook):
    id = "reported"
    title = "Game Played Elsewhere"
    house_rules_model = ReportedHouseRules
    house_rules: ReportedHouseRules
    pages = "fightcard.games.reported.pages:ReportedPages"
    measure = SCORE
    is_played_elsewhere = True
    details_link = "Who reported what"
    starter = Starter(
        house_rules="# points = { win = 3, draw = 1 }   # in a table. Chess has { win = 1, draw = 0.5 }\n",
        entry="",
        roster={name.lower(): {"name": name} for name in ("Anvil", "Briar", "Cinder", "Dusk")},
        scores=((2, 1), (0, 2), (2, 0), (1, 2), (2, 1)),
    )

    def play(self, setup: Setup, dice: Dice) -> FightLog:
        points, score = self.house_rules.points, [corner.score for corner in setup.corners]
        return FightLog(setup, Outcome.scored(score, points.win, points.draw), 0, ())

    def narrate(self, fight: FightLog, entries: Sequence[Entry]) -> Transcript:
        """Tell only the result, since nobody here saw the game."""
        names, winner = tuple(entry.name for entry in entries), fight.outcome.winner
        if len(names) > 2:
            return Transcript(names, *finishing_order(names, fight.outcome), (), ((),) * len(names), [])
        if not fight.outcome.has_score:
            sides = dict(zip("ab", fighters(names)[:: -1 if winner else 1], strict=True))
            return Transcript(
                names, fill("{a} and {b} draw" if winner is None else "{a} beats {b}", sides), (), (), ((), ()), []
            )
        first, named, corners = winner or 0, fighters(names), fight.setup.corners
        slots = {"a": named[first], "b": named[1 - first]}
        slots |= {"high": figure(corners[first].score), "low": figure(corners[1 - first].score)}
        headline = "{a} and {b} draw, {high} all" if winner is None else "{a} beats {b}, {high} to {low}"
        return Transcript(names, fill(headline, slots), (), (), ((), ()), [])
