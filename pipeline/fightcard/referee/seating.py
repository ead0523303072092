"""Who sits in each bout, and which outcome counts there."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime

from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.contract import Fixture, Pairing, Slot, Vacancy
from fightcard.league.rulings import Ruling
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState


@dataclass
class Seating:
    """Puts fighters in a bout, and says what counts there, given the results and the rulings so far."""

    state: TournamentState
    # These are when this is happening (None at the draw), and the ruling that caused it, if one did.
    moment: datetime | None = None
    ruling: Ruling | None = None
    newly_paired: list[Match] = field(default_factory=list)

    def seat(self, fixture: Fixture, pairing: Pairing | None) -> Outcome | None:
        """Seat a bout, and return the outcome that counts, with its sides as in `pairing`.

        That is None if the bout is not needed.
        """
        match = self.state.current(fixture.id)
        if pairing is None:
            self._drop(match)
            return None
        pairing = self._without_leavers(match, pairing)
        if not match.is_needed:
            match.is_needed, match.superseded_by = True, match.award
        if kept_by := self.state.kept_by.get(match):
            former: dict[Slot, Slot] = {self.state.holder(fighter): fighter for fighter in kept_by}
            as_it_was = tuple(former.get(slot, slot) for slot in pairing)
            self._fill(match, as_it_was)
            if match.outcome or match.award or match.is_under_way:
                pairing = as_it_was
            else:
                del self.state.kept_by[match]  # it is to be played after all, and so by the substitute
        # Between rulings a bout changes only when its fighters do.
        if self.ruling or pairing != match.pairing:
            self._fill(match, pairing)
        if match.outcome is None or match.pairing == pairing:
            return match.outcome
        return match.outcome.in_order(map(match.pairing.index, pairing))

    def _without_leavers(self, match: Match, pairing: Pairing) -> Pairing:
        """A match of several sides goes ahead without those who left before it.

        If too few would remain for the game, they keep their seats and are silent.
        """
        if len(pairing) < 3:
            return pairing
        begun, day = match.pairing if match.is_under_way else (), match.id.matchday
        staying = [
            slot for slot in pairing if slot in begun or not (isinstance(slot, str) and self.state.has_left(slot, day))
        ]
        return tuple(staying) if len(staying) >= self.state.tournament.game.sides[0] else pairing

    def _drop(self, match: Match) -> None:
        """Mark a match as not needed. One that was played before a ruling made it needless stays on show."""
        if match.is_needed and match.is_locked and self.ruling:
            match.add_ruling(self.ruling)
            match.superseded_by = match.superseded_by or self.ruling
        match.is_needed = False
        if match.result:
            match.pairing, match.outcome = match.result.fighters, match.result.outcome
        elif not match.is_locked:
            match.pairing, match.outcome, match.wait = (Vacancy.NOBODY,) * len(match.pairing), None, None

    def _fill(self, match: Match, pairing: Pairing) -> None:
        if match.latest_result and set(pairing) == set(match.latest_result.fighters):
            pairing = match.latest_result.fighters  # the same two, whichever slot each would now have
        if set(pairing) != set(match.pairing):
            is_only_smaller = match.contestants is not None and set(pairing) < set(match.pairing)
            match.paired_at, match.wait = match.paired_at if is_only_smaller else self.moment, None
            match.ever_held_by |= {slot for slot in pairing if isinstance(slot, str)}
            self.newly_paired.append(match)
            if self.ruling and self.ruling not in match.ruling_set:
                match.add_ruling(self.ruling)
        match.pairing = pairing
        outcome, stage = self._what_counts(match), self.state.stage_of(match.id.matchday)
        match.outcome = outcome and stage.layout.format.with_points(outcome)

    def _what_counts(self, match: Match) -> Outcome | None:
        """Return the outcome that counts.

        An award or a result that does not fit the present fighters gives None, which is a fault if it lasts.
        """
        pairing, scale = match.pairing, self.state.tournament.config.house_rules.scale
        if Vacancy.UNKNOWN in pairing:
            return None
        if match.award:
            winner = match.award.winner
            if winner is None:
                return Outcome.unfought(Ending.AWARDED, None, sides=len(pairing))
            if winner not in pairing:
                return None
            return scale.unplayed(Ending.AWARDED, pairing.index(winner), len(pairing))
        if match.result:
            return match.result.outcome if match.result.fighters == pairing else None

        state = self.state
        left = [slot for slot in pairing if isinstance(slot, str) and state.has_left(slot, match.id.matchday)]
        present = [side for side, slot in enumerate(pairing) if isinstance(slot, str) and slot not in left]
        if len(present) > 1 or match.is_locked:
            return None
        for fighter in left:
            if state.withdrawn[fighter] not in match.ruling_set:
                match.add_ruling(state.withdrawn[fighter])
        ending, through = Ending.WALKOVER if left else Ending.BYE, present[0] if present else None
        if match.in_bracket and not left:
            return Outcome.unfought(ending, through, 0, len(pairing))
        return scale.unplayed(ending, through, len(pairing))
