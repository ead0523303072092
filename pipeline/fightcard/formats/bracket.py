"""What every bracket shares: who goes where, derived from the seeds and the outcomes so far."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush

from fightcard.core.ids import MatchId
from fightcard.core.outcome import Outcome
from fightcard.formats.contract import Fixture, Format, Pairing, Seed, Slot, Source, Vacancy

# Is told who holds a bout, and answers with the outcome that counts there, if there is one.
Seat = Callable[[Fixture, Pairing], Outcome | None]


def bracket_order(field: int) -> list[int]:
    """The seeds from the top of the smallest bracket that holds `field`. A seed past the field is a bye."""
    order = [1, 2]
    while len(order) < field:
        order = [seed for upper in order for seed in (upper, 2 * len(order) + 1 - upper)]
    return order


class BracketFormat(Format):
    pass


class Bracket:
    def __init__(self, fixtures: Sequence[Fixture]) -> None:
        self.winners: dict[MatchId, Slot] = {}
        self._fixtures = {fixture.id: fixture for fixture in fixtures}
        self._seeds: Sequence[Slot] = ()
        self._feeds: defaultdict[MatchId, list[MatchId]] = defaultdict(list)
        for fixture in fixtures:
            for side in fixture.sides:
                if not isinstance(side, Seed):
                    self._feeds[side.bout].append(fixture.id)

    def walk(self, seeds: Sequence[Slot], seat: Seat) -> None:
        """Seat every bout, the final last."""
        self._seeds = seeds
        for fixture in self._fixtures.values():
            self._visit(fixture, seat)

    def follow(self, decided: Iterable[MatchId], seat: Seat) -> None:
        """Seat only what these bouts lead to."""
        queue = sorted(decided)
        while queue:
            bout = heappop(queue)
            before = self.winners[bout]
            self._visit(self._fixtures[bout], seat)
            for later in self._feeds[bout] if self.winners[bout] != before else ():
                heappush(queue, later)

    def _visit(self, fixture: Fixture, seat: Seat) -> None:
        pairing = self._holder(fixture.sides[0]), self._holder(fixture.sides[1])
        self.winners[fixture.id] = self._winner(pairing, seat(fixture, pairing))

    def _holder(self, source: Source) -> Slot:
        if isinstance(source, Seed):
            return self._seeds[source.place - 1] if source.place <= len(self._seeds) else Vacancy.NOBODY
        return self.winners[source.bout]

    def _winner(self, pairing: Pairing, outcome: Outcome | None) -> Slot:
        if outcome is None:
            return Vacancy.UNKNOWN
        if outcome.winner is not None:
            return pairing[outcome.winner]
        # Ruling: after a draw the fighter placed higher goes through. After a disqualification nobody does.
        return min(pairing, key=self._seeds.index) if outcome.is_drawn else Vacancy.NOBODY
