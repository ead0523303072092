"""history/<match>.toml: a match that was over before the league kept it."""

from __future__ import annotations

from typing import Annotated, Self

from pydantic import Field, model_validator

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.outcome import Ending, Number, Outcome, Scale, SideResult
from fightcard.core.schema import FileModel
from fightcard.core.scores import Score
from fightcard.core.values import AS_LIST, Id, Name, OneOf, Time, each_once, must

_SIDES = must(
    lambda fighters: 1 <= len(fighters) <= limits.SIDES,
    f"a match has from 2 to {limits.SIDES} fighters, and a bye has one",
    'list them, as in ["anvil", "dusk"]',
)


class PastMatch(FileModel):
    """One fighter alone has a bye. `score` and `points` are in the order of `fighters`."""

    fighters: Annotated[tuple[Id, ...], AS_LIST, each_once(), _SIDES] = Field(examples=['["anvil", "dusk"]'])
    date: Time = Field(examples=["2026-03-01T18:00:00Z"])
    round: Name | None = None
    score: Annotated[tuple[Annotated[Number, Score()], ...], AS_LIST] = ()
    # A winner outranks the score, as one on penalties does. With neither, the match was drawn.
    winner: Id | None = None
    # In a forfeit, everyone but the winner failed to play.
    ending: Annotated[str | None, OneOf(("forfeit",))] = None
    # Without these, the sides earn what the tournament's rules give.
    points: Annotated[tuple[Annotated[Number, Score()], ...], AS_LIST] = ()

    @model_validator(mode="after")
    def _fits_its_fighters(self) -> Self:
        for key, values in (("score", self.score), ("points", self.points)):
            if values and len(values) != len(self.fighters):
                message = f"this lists {len(values)}, and `fighters` lists {len(self.fighters)}"
                raise Problem(message, "give one for each fighter, in the same order", (key,))
        if self.winner and self.winner not in self.fighters:
            raise Problem(f"{self.winner} is not in this match", "name one of its `fighters`", ("winner",))
        return self

    @property
    def is_played(self) -> bool:
        return len(self.fighters) > 1 and not self.ending

    def outcome(self, scale: Scale) -> Outcome:
        """Return how it ended, with the points that `scale` gives. A bye has an empty second side."""
        winner, sides = self.fighters.index(self.winner) if self.winner else None, range(len(self.fighters))
        if len(sides) == 1:
            # A bye that earns less than a win is a draw, and one that earns nothing is a loss.
            earned = self.points[0] if self.points else scale.bye
            places = (1, 2) if earned >= min(scale.bye, scale.win) > 0 else (1, 1) if earned else (2, 2)
            return Outcome(Ending.BYE, (SideResult(places[0], earned), SideResult(places[1])))
        if self.ending:
            return scale.unplayed(Ending.FORFEIT, winner, len(sides))
        scored = scale.played(self.score or [0] * len(sides))
        if winner is None or winner == scored.winner:
            return Outcome(scored.ending, scored.sides, bool(self.score))
        others = [side for side in sides if side != winner]
        results = (
            SideResult(1, scale.win, own.score)
            if side == winner
            else SideResult(2 + sum(scored.places[other] < own.place for other in others), scale.loss, own.score)
            for side, own in enumerate(scored.sides)
        )
        return Outcome(Ending.WIN, tuple(results), bool(self.score))
