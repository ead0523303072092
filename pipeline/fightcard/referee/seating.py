"""Putting fighters in a bout, and what counts there, given the results and the rulings so far."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import datetime

from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.contract import Fixture, Pairing, Vacancy
from fightcard.league.rulings import Ruling
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState


@dataclass
class Seating:
    state: TournamentState
    # When this is happening, which is None at the draw; and the ruling that caused it, if one did.
    moment: datetime | None = None
    ruling: Ruling | None = None
    newly_paired: list[Match] = field(default_factory=list)

    def seat(self, fixture: Fixture, pairing: Pairing) -> Outcome | None:
        """The outcome that counts, with its sides as in `pairing`."""
        match = self.state.bouts[fixture.id][-1]
        # Between rulings a bout changes only when its fighters do.
        if self.ruling or pairing != match.pairing:
            self._fill(match, pairing)
        return match.outcome if match.outcome is None or match.pairing == pairing else _mirrored(match.outcome)

    def _fill(self, match: Match, pairing: Pairing) -> None:
        if match.played and set(pairing) == set(match.played.fighters):
            pairing = match.played.fighters  # the same two, whichever slot each would now have
        if set(pairing) != set(match.pairing):
            match.paired_at, match.wait = self.moment, None
            match.ever_held_by |= {slot for slot in pairing if isinstance(slot, str)}
            self.newly_paired.append(match)
            if self.ruling and self.ruling not in match.rulings:
                match.note(self.ruling)
        match.pairing = pairing
        match.outcome = self._what_counts(match)

    def _what_counts(self, match: Match) -> Outcome | None:
        """None also where an award or a result does not fit the present fighters, which is a fault if it lasts."""
        pairing = match.pairing
        if Vacancy.UNKNOWN in pairing:
            return None
        if match.award:
            winner = match.award.winner
            if winner is None:
                return Outcome.unfought(Ending.AWARDED, None)
            return Outcome.unfought(Ending.AWARDED, pairing.index(winner)) if winner in pairing else None
        if match.played:
            return match.played.outcome if match.played.fighters == pairing else None

        state = self.state
        left = [slot for slot in pairing if isinstance(slot, str) and state.has_left(slot, match.id.matchday)]
        present = [side for side, slot in enumerate(pairing) if isinstance(slot, str) and slot not in left]
        if len(present) == 2 or match.is_locked:
            return None
        for fighter in left:
            if state.withdrawn[fighter] not in match.rulings:
                match.note(state.withdrawn[fighter])
        return Outcome.unfought(Ending.WALKOVER if left else Ending.BYE, present[0] if present else None)


def _mirrored(outcome: Outcome) -> Outcome:
    winner = None if outcome.winner is None else 1 - outcome.winner
    return replace(outcome, winner=winner, points=outcome.points[::-1], quarters_taken=outcome.quarters_taken[::-1])
