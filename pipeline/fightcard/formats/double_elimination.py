"""Double elimination, in which two losses put a fighter out, and no fewer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from fightcard.core.described import About
from fightcard.core.ids import MatchId
from fightcard.core.outcome import Ending
from fightcard.core.values import Flag
from fightcard.formats.bracket import (
    SERIES_STARTER,
    UNPAIRED,
    Bracket,
    BracketFormat,
    Passage,
    Seat,
    bracket_order,
    in_pairs,
)
from fightcard.formats.contract import Fixture, LoserOf, Pairing, Seed, Slot, Source, Vacancy, WinnerOf

_UPPER, _LOWER, _FINAL = "Upper bracket", "Lower bracket", "Grand final"


class DoubleElimination(BracketFormat):
    noun = "double elimination"
    rules = (
        "A first loss drops a fighter to the lower bracket, and a second puts them out. If the unbeaten fighter "
        "loses the grand final it is fought again, unless the tournament has no reset."
    )
    starter = "# reset = true                    # the grand final is fought again if the unbeaten fighter loses it\n"
    starter += SERIES_STARTER

    reset: Annotated[
        Flag, About("Bracket reset", "The grand final is played again if the unbeaten fighter loses it.", since=2)
    ] = True

    def meetings(self, field: int) -> list[Fixture]:
        """Lay out both brackets.

        Lower round n is on matchday n + 1, and each upper round is on the matchday before its losers are needed.
        """
        meetings: list[Fixture] = []
        bouts_on: Counter[int] = Counter()

        def add(day: int, pairs: Iterable[tuple[Source, Source]], section: str, number: int | None) -> list[MatchId]:
            """Add a round of a section. The last has no number."""
            level, first = day + (section == _UPPER), len(meetings)
            heading, short = _headings(section, number)
            for sides in pairs:
                bouts_on[day] += 1
                bout, is_final = MatchId(day, bouts_on[day]), section == _FINAL
                fixture = Fixture(bout, sides, heading, section, level=level, is_final=is_final, short_heading=short)
                meetings.append(replace(fixture, ends_section=not (number or is_final)))
            return [meeting.id for meeting in meetings[first:]]

        seeds = [Seed(place) for place in bracket_order(field)]
        rounds = len(seeds).bit_length() - 1
        upper = add(1, in_pairs(seeds), _UPPER, 1 if rounds > 1 else None)
        lower: list[Source] = [LoserOf(bout) for bout in upper]
        for number in range(2, rounds + 1):
            day, is_last = 2 * number - 2, number == rounds
            upper = add(day, in_pairs([WinnerOf(bout) for bout in upper]), _UPPER, None if is_last else number)
            survivors = add(day, in_pairs(lower), _LOWER, day - 1)
            flip = _crossing(number, len(upper))
            drops = ((WinnerOf(bout), LoserOf(upper[index ^ flip])) for index, bout in enumerate(survivors))
            lower = [WinnerOf(bout) for bout in add(day + 1, drops, _LOWER, None if is_last else day)]
        [final] = add(2 * rounds, [(WinnerOf(upper[0]), lower[0])], _FINAL, None)
        if self.reset:
            add(2 * rounds + 1, [(LoserOf(final), WinnerOf(final))], _FINAL, 2)
        return meetings

    def bracket(self, fixtures: Sequence[Fixture]) -> Bracket:
        return _TwoBrackets(fixtures)


def _headings(section: str, number: int | None) -> tuple[str, str]:
    """Return a round's heading, in full and for a phone's tab."""
    if section == _FINAL:
        return ("Grand final reset", "Final reset") if number else ("Grand final", "Final")
    half = "Upper" if section == _UPPER else "Lower"
    return (f"{half} round {number}", f"Round {number}") if number else (f"{half} final", "Final")


def _crossing(upper_round: int, bouts: int) -> int:
    """Return which bits of a loser's position to flip, so that they drop in far from everyone whom they have met."""
    return [bouts - 1, bouts // 2, (bouts - 1) // 2, 0][(upper_round - 2) % 4]


class _TwoBrackets(Bracket):
    """An upper and a lower bracket.

    When both fighters lose an upper bout, there is room below for only one. The one placed higher waits for the place
    that the next upper bout, now a bye, leaves empty.
    """

    def passage(self, fixture: Fixture, seat: Seat) -> Passage:
        passage = super().passage(fixture, seat)
        if fixture.section != _UPPER or fixture.is_bye or passage.winner is Vacancy.UNKNOWN:
            return passage
        beaten = [*(passage.pairing or ()), *(feeder.also_lost for feeder in self._feeders(fixture))]
        losers: list[Slot] = [slot for slot in beaten if isinstance(slot, str) and slot != passage.winner]
        loser, also_lost, *_ = *sorted(losers, key=self.seeds.index, reverse=True), Vacancy.NOBODY, Vacancy.NOBODY
        return passage._replace(loser=loser, also_lost=also_lost)

    def pairing(self, fixture: Fixture) -> Pairing | None:
        pairing = super().pairing(fixture)
        if pairing and fixture.section == _FINAL:
            feeder = self._feeders(fixture)[0]
            if isinstance(fixture.sides[0], LoserOf):
                return self._reset(self.fixtures[fixture.sides[0].bout], feeder)
            if feeder.winner is Vacancy.NOBODY:
                pairing = feeder.also_lost, pairing[1]
        return None if pairing == (Vacancy.NOBODY, Vacancy.NOBODY) else pairing

    def _reset(self, grand_final: Fixture, passage: Passage) -> Pairing | None:
        unbeaten = self._feeders(grand_final)[0].winner
        if passage.winner is Vacancy.UNKNOWN:
            return UNPAIRED
        if unbeaten in (passage.winner, Vacancy.NOBODY) or passage.ending is Ending.WALKOVER:
            return None
        return unbeaten, passage.winner

    def _feeders(self, fixture: Fixture) -> list[Passage]:
        return [self.passages[side.bout] for side in fixture.sides if isinstance(side, WinnerOf | LoserOf)]
