"""A fight in words, in a shape that pages and recaps can show without knowing the game."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from fightcard.core.dice import Roll
from fightcard.core.spans import Line

# Readings hold, for each side, one value for each of the transcript's gauges.
Readings = tuple[tuple[int | float, ...], ...]


class Weight(StrEnum):
    DULL = "dull"
    ORDINARY = "ordinary"
    BIG = "big"


class Gauge(NamedTuple):
    """A bar that each fighter has. `id` suits a CSS class. A reading may pass `most`: damage is counted in full."""

    id: str
    label: str
    most: int


class Beat(NamedTuple):
    """One moment. `number` counts from 1 and follows the events, not the wording, so links to it last.

    `arithmetic` is up to three lines. `gauges` are as they stand afterwards. `side` is whose moment it is.
    """

    number: int
    line: Line
    rolls: Sequence[Roll]
    arithmetic: tuple[Line, ...]
    gauges: Readings
    weight: Weight
    side: int | None = None


class Round(NamedTuple):
    """One round's beats. `number` is 0 for what comes before the first round or after the last."""

    number: int
    title: str
    beats: list[Beat]

    @property
    def is_dull(self) -> bool:
        return all(beat.weight is Weight.DULL for beat in self.beats)


class Transcript(NamedTuple):
    """A fight in words.

    `start` is the gauges before the first beat. A fight that is not over has no headline or summary.
    """

    names: tuple[str, ...]
    headline: Line
    summary: Line
    gauges: tuple[Gauge, ...]
    start: Readings
    rounds: list[Round]

    @property
    def beats(self) -> list[Beat]:
        return [beat for part in self.rounds for beat in part.beats]


class Hit(NamedTuple):
    """A blow that `side` dealt, at the beat with this number."""

    side: int
    damage: int | float
    beat: int
