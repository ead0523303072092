"""Who holds each bout, and what counts there, given the results and the rulings so far."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from fightcard.core.ids import MatchId
from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.knockout import Pairing, Slot, Vacancy, walk_bracket
from fightcard.formats.table import rank, tie_across_line
from fightcard.league.rulings import MatchRuling, Ruling, TiebreakRuling
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import Draw, TournamentState


class Pairer:
    def __init__(self, state: TournamentState, draw: Draw) -> None:
        self.state = state
        self.draw = draw
        self.tiebreaks: list[TiebreakRuling] = []
        self.newly_paired: list[Match] = []
        self._seeds: list[Slot] | None = None

    def pair_all(self, moment: datetime | None, ruling: Ruling | None = None) -> None:
        """After the draw, which has no `moment`, or after a ruling, which may change anything."""
        table = self.draw.layout.table
        bouts = table.keys() & {ruling.match.original} if isinstance(ruling, MatchRuling) else table.keys()
        for bout in bouts:
            first, second = table[bout]
            pairing = self.draw.fighters[first - 1], self.draw.fighters[second - 1]
            self._seat(self.state.bouts[bout][-1], pairing, None, None)
        self._seeds = None
        self.pair_bracket(moment, ruling)

    def pair_bracket(self, moment: datetime | None, ruling: Ruling | None = None) -> None:
        state, layout = self.state, self.draw.layout
        if not layout.qualifiers:
            return
        self._seeds = self._seeds or self._find_seeds()
        if self._seeds is None and moment and not ruling:
            return  # the table is still being played, and nothing has changed
        seeds = self._seeds or [Vacancy.UNKNOWN] * layout.qualifiers
        state.qualifiers = tuple(seed for seed in seeds if isinstance(seed, str))

        def outcome_of(bout: MatchId, pairing: Pairing) -> Outcome | None:
            match = state.bouts[bout][-1]
            # Between rulings a bout changes only when its fighters do.
            if ruling or pairing != match.pairing:
                self._seat(match, pairing, moment, ruling)
            return match.outcome if match.outcome is None or match.pairing == pairing else _mirrored(match.outcome)

        for bout, slot in walk_bracket(seeds, layout.bracket_start, outcome_of).items():
            state.bouts[bout][-1].advances = slot if isinstance(slot, str) else None

    def rank_table(self) -> None:
        state = self.state
        matches = (state.bouts[bout][-1] for bout in self.draw.layout.table)
        meetings = [(pair, match.outcome) for match in matches if match.outcome and (pair := match.pair)]
        tiebreaks = state.tournament.config.stages[0].tiebreaks
        state.table = rank(self.draw.fighters, meetings, tiebreaks, [ruling.order for ruling in self.tiebreaks])

    def _find_seeds(self) -> list[Slot] | None:
        state, layout = self.state, self.draw.layout
        if not layout.table:
            return list(self.draw.fighters)
        state.tie = ()
        if not all(state.bouts[bout][-1].outcome for bout in reversed(layout.table)):
            return None
        self.rank_table()
        state.tie = tie_across_line(state.table, layout.qualifiers, state.gave_up_place)
        if state.tie:
            return None
        seeds: list[Slot] = [row.fighter for row in state.table if row.fighter not in state.gave_up_place]
        return [*seeds, *[Vacancy.NOBODY] * layout.qualifiers][: layout.qualifiers]

    def _seat(self, match: Match, pairing: Pairing, moment: datetime | None, ruling: Ruling | None) -> None:
        if match.played and set(pairing) == set(match.played.fighters):
            pairing = match.played.fighters  # the same two, whichever slot each would now have
        if set(pairing) != set(match.pairing):
            match.paired_at, match.wait = moment, None
            match.ever_held_by |= {slot for slot in pairing if isinstance(slot, str)}
            self.newly_paired.append(match)
            if ruling and ruling not in match.rulings:
                match.note(ruling)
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
