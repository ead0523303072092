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
from fightcard.core.outcome import DRAW_POINTS, WIN_POINTS, Scale
from fightcard.core.schema import FileModel
from fightcard.core.values import AS_LIST, Halves, Name, OneOf, each_once, must
from fightcard.rulebook.contract import Rulebook, Starter
from fightcard.rulebook.entry import Entry
from fightcard.rulebook.fight import FightLog, Setup
from fightcard.rulebook.house_rules import HouseRules
from fightcard.rulebook.transcript import Transcript
from fightcard.rulebook.wording import fighters, figure, fill, finishing_order

_Worth = Annotated[int | float, Halves(limits.MATCH_POINTS)]


_STARTER = """\
# points = { win = 3, draw = 1 }   # in a table; also `loss` and `bye`
# scores = "at-reveal"             # or "at-once"
# sides = []                       # such as ["White", "Black"]
# best = "highest"                 # or "lowest", for golf and times
# forfeit_score = 0                # with 3, a forfeit is won 3-0, and so counts against whoever stayed away
"""


class Points(FileModel):
    win: Annotated[_Worth, About("For a win", since=2)] = WIN_POINTS
    draw: Annotated[_Worth, About("For a draw", since=2)] = DRAW_POINTS
    loss: Annotated[_Worth, About("For a loss", "A forfeit earns nothing.", is_rare=True)] = 0
    bye: Annotated[
        int | float | None,
        Halves(limits.MATCH_POINTS),
        About("For a bye", "Without it, as much as a win.", is_rare=True),
    ] = None

    @model_validator(mode="after")
    def _rewards_winning(self) -> Self:
        if not self.win or self.draw > self.win:
            message = f"with {self.win} for a win and {self.draw} for a draw, nobody would gain by winning"
            raise Problem(message, "give both, such as { win = 1, draw = 0.5 }")
        if self.loss > self.draw or self.loss == self.win:
            message = f"with {self.loss} for a loss, nobody would gain by avoiding one"
            raise Problem(message, "give a loss less than a win, and no more than a draw", ("loss",))
        if (self.bye or 0) > self.win:
            raise Problem("a bye would earn more than a win", f"write bye = {self.win} or less", ("bye",))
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
    sides: Annotated[
        tuple[Name, ...],
        AS_LIST,
        each_once(str.casefold),
        must(lambda names: len(names) in (0, 2), "a match has two sides to name", 'write sides = ["White", "Black"]'),
        About("Names of the sides", "Such as White and Black. A series swaps them.", is_ordered=True, is_rare=True),
    ] = ()
    best: Annotated[
        str,
        OneOf({"highest": "The highest score", "lowest": "The lowest score, as in golf or a race"}),
        About("What wins"),
    ] = "highest"
    forfeit_score: Annotated[
        int | float,
        Halves(limits.SCORE),
        About(
            "Score of a forfeit",
            "A forfeit or a bye is won by this score to nil. Where the lowest wins, the absent side is given it.",
            is_rare=True,
        ),
    ] = 0

    @property
    def scores_stand_at_once(self) -> bool:
        return self.scores == "at-once"

    @property
    def unfought_win(self) -> int | float:
        return self.points.win

    @property
    def scale(self) -> Scale:
        points = self.points
        bye = points.win if points.bye is None else points.bye
        return Scale(points.win, points.draw, points.loss, bye, self.forfeit_score, self.best == "lowest")

    @property
    def side_names(self) -> tuple[str, ...]:
        return self.sides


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
        house_rules=_STARTER,
        entry="",
        roster={name.lower(): {"name": name} for name in ("Anvil", "Briar", "Cinder", "Dusk")},
        scores=((2, 1), (0, 2), (2, 0), (1, 2), (2, 1)),
    )

    def play(self, setup: Setup, dice: Dice) -> FightLog:
        return FightLog(setup, self.house_rules.scale.played([corner.score for corner in setup.corners]), 0, ())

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
