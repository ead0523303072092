"""What became of the Super Combos and the Laws of War."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from fightcard.games.contract import Law
from fightcard.games.deathmatch.game import Deathmatch
from fightcard.games.deathmatch.models import DeathmatchEntry, DeathmatchHouseRules
from fightcard.games.deathmatch.moments import combos_thrown
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.statistics.history import Fought


class Throw(NamedTuple):
    bout: Fought
    opponent: str
    landed: bool
    beat: int


@dataclass(eq=False)
class ComboStory:
    """One Super Combo, through every tournament in which its fighter had that name and number for it."""

    number: int
    fighter: str
    name: str
    image: str | None
    throws: list[Throw] = field(default_factory=list)

    @property
    def landed(self) -> int:
        return sum(throw.landed for throw in self.throws)

    @property
    def state(self) -> str:
        return "landed" if self.landed else "missed" if self.throws else "never"


class LawCount(NamedTuple):
    law: Law
    fights: int


def law_counts(states: Iterable[TournamentState], fought: Iterable[Fought]) -> list[LawCount]:
    """The twenty, and then the hosts' own."""
    houses = [state.tournament.config.house_rules for state in states]
    own = [own.law for house in houses if isinstance(house, DeathmatchHouseRules) for own in house.own_laws]
    laws = {law.key: law for law in (*DeathmatchHouseRules().laws_in_play, *own)}
    seen = Counter(law.key for bout in fought if (law := bout.state.tournament.game.law(bout.fight)))
    return [LawCount(law, seen[key]) for key, law in laws.items()]


def combo_stories(states: Iterable[TournamentState], fought: Iterable[Fought]) -> list[ComboStory]:
    """By number. `states` are the latest first, so that the latest picture is the one shown."""
    stories: dict[tuple[int, str, str], ComboStory] = {}
    entered: dict[tuple[str, str, int], ComboStory] = {}
    for state in states:
        for fighter, filed in state.tournament.roster.items():
            for combo in filed.value.combos if isinstance(filed.value, DeathmatchEntry) else ():
                new = ComboStory(combo.number, fighter, combo.name, combo.image)
                story = stories.setdefault((combo.number, fighter, combo.name.casefold()), new)
                story.image = story.image or combo.image
                entered[state.id, fighter, combo.number] = story
    for bout in fought:
        if isinstance(bout.state.tournament.game, Deathmatch):
            for side, number, landed, beat in combos_thrown(bout.fight):
                story = entered[bout.state.id, bout.fighters[side], number]
                story.throws.append(Throw(bout, bout.fighters[1 - side], landed, beat))
    return [stories[key] for key in sorted(stories)]
