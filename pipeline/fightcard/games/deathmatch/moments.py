"""What statistics and pages read from a deathmatch's events."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from fightcard.core.outcome import from_quarters
from fightcard.games.deathmatch.events import Attacked, Event, Result, RoundBegan
from fightcard.games.deathmatch.models import DeathmatchHouseRules, law_and_rules
from fightcard.games.deathmatch.rules import SUPER_COMBO
from fightcard.rulebook.fight import FightLog
from fightcard.rulebook.law import Law
from fightcard.rulebook.transcript import Hit


class ComboThrow(NamedTuple):
    """A record that `side` threw its Super Combo `number` at this beat. A hit in the chase counts as landed."""

    side: int
    number: int
    landed: bool
    beat: int


def numbered(events: Iterable[Event]) -> Iterator[tuple[int, Event]]:
    """Yield each event with its beat's number. The start of a round is no beat, and repeats the number before it."""
    beat = 0
    for event in events:
        beat += not isinstance(event, RoundBegan)
        yield beat, event


def law_of(fight: FightLog) -> Law:
    """Return a fight's law, or NO_LAW, whose number is 0, if there was none."""
    return law_and_rules(cast(DeathmatchHouseRules, fight.setup.house_rules), fight.events[0].law)[0]


def combos_thrown(fight: FightLog) -> list[ComboThrow]:
    throws = {}
    for beat, event in numbered(fight.events):
        if isinstance(event, Attacked) and event.attempt.move is SUPER_COMBO:
            side, number = event.attempt.side, event.attempt.number
            # A combo that Time Freeze interrupted has two events, and the later one says how it ended.
            throws[side, number] = ComboThrow(side, number, event.result is Result.LANDED, beat)
    return list(throws.values())


def biggest_hit(fight: FightLog) -> Hit | None:
    """Return the earliest of the heaviest blows, if any was dealt."""
    best, most = None, 0
    for beat, event in numbered(fight.events):
        if isinstance(event, Attacked) and event.quarters > most:
            best, most = Hit(event.attempt.side, from_quarters(event.quarters), beat), event.quarters
    return best
