"""Putting fighters in a bout, and what counts there, given the results and the rulings so far."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import datetime

from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.contract import Fixture, Pairing, Slot, Vacancy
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

    def seat(self, fixture: Fixture, pairing: Pairing | None) -> Outcome | None:
        """The outcome that counts, with its sides as in `pairing`, which is None if the bout is not needed."""
        match = self.state.current(fixture.id)
        if pairing is None:
            self._drop(match)
            return None
        if not match.is_needed:
            match.is_needed, match.superseded_by = True, match.award
        if kept_by := self.state.kept_by.get(match):
            former: dict[Slot, Slot] = {self.state.holder(fighter): fighter for fighter in kept_by}
            as_it_was = former.get(pairing[0], pairing[0]), former.get(pairing[1], pairing[1])
            self._fill(match, as_it_was)
            if match.outcome or match.award or match.is_under_way:
                pairing = as_it_was
            else:
                del self.state.kept_by[match]  # it is to be played after all, and so by the substitute
        # Between rulings a bout changes only when its fighters do.
        if self.ruling or pairing != match.pairing:
            self._fill(match, pairing)
        return match.outcome if match.outcome is None or match.pairing == pairing else _mirrored(match.outcome)

    def _drop(self, match: Match) -> None:
        """One that was played before a ruling made it needless stays on show."""
        if match.is_needed and match.is_locked and self.ruling:
            match.note(self.ruling)
            match.superseded_by = match.superseded_by or self.ruling
        match.is_needed = False
        if match.played:
            match.pairing, match.outcome = match.played.fighters, match.played.outcome
        elif not match.is_locked:
            match.pairing, match.outcome, match.wait = (Vacancy.NOBODY, Vacancy.NOBODY), None, None

    def _fill(self, match: Match, pairing: Pairing) -> None:
        if match.fought and set(pairing) == set(match.fought.fighters):
            pairing = match.fought.fighters  # the same two, whichever slot each would now have
        if set(pairing) != set(match.pairing):
            match.paired_at, match.wait = self.moment, None
            match.ever_held_by |= {slot for slot in pairing if isinstance(slot, str)}
            self.newly_paired.append(match)
            if self.ruling and self.ruling not in match.noted:
                match.note(self.ruling)
        match.pairing = pairing
        match.outcome = self._what_counts(match)

    def _what_counts(self, match: Match) -> Outcome | None:
        """None also where an award or a result does not fit the present fighters, which is a fault if it lasts."""
        pairing, worth = match.pairing, self.state.tournament.config.house_rules.unfought_win
        if Vacancy.UNKNOWN in pairing:
            return None
        if match.award:
            winner = match.award.winner
            if winner is None:
                return Outcome.unfought(Ending.AWARDED, None)
            return Outcome.unfought(Ending.AWARDED, pairing.index(winner), worth) if winner in pairing else None
        if match.played:
            return match.played.outcome if match.played.fighters == pairing else None

        state = self.state
        left = [slot for slot in pairing if isinstance(slot, str) and state.has_left(slot, match.id.matchday)]
        present = [side for side, slot in enumerate(pairing) if isinstance(slot, str) and slot not in left]
        if len(present) == 2 or match.is_locked:
            return None
        for fighter in left:
            if state.withdrawn[fighter] not in match.noted:
                match.note(state.withdrawn[fighter])
        # In a table, a bye scores as a walkover.
        is_walkover = left or not match.in_bracket
        ending = Ending.WALKOVER if is_walkover else Ending.BYE
        outcome = Outcome.unfought(ending, present[0] if present else None, worth)
        return outcome if left else replace(outcome, ending=Ending.BYE)


def _mirrored(outcome: Outcome) -> Outcome:
    winner = None if outcome.winner is None else 1 - outcome.winner
    return replace(outcome, winner=winner, points=outcome.points[::-1], quarters_taken=outcome.quarters_taken[::-1])
