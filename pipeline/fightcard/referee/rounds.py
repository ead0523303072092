"""A table that is paired a matchday at a time: each fighter's card so far, and the pairs that follow from them."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256

from fightcard.core.outcome import Ending
from fightcard.formats.contract import Paired, TableFormat
from fightcard.formats.dutch import DutchRound
from fightcard.formats.scorecard import Cards, Kind, Round, absence
from fightcard.formats.tiebreaks import Unplayed
from fightcard.referee.library_pairs import pairs_for
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import Stage, TournamentState

BY_HAND = "The host made this pair, by a ruling."
LEFT_OVER = "The host’s rulings left nobody to meet."


def cards_of(state: TournamentState, stage: Stage) -> Cards:
    """Return the card of each fighter in a two-sided table, in the order of their seeds, as far as it is paired."""
    scale, first = state.tournament.config.house_rules.scale, stage.layout.matchdays[0]
    rounds = stage.last_paired + 1 - first if stage.is_swiss else len(stage.layout.matchdays)
    cards = {fighter: [Round(Kind.ABSENT)] * rounds for fighter in stage.fighters}
    for bye in stage.byes:
        if bye.matchday - first < rounds and (card := cards.get(state.holder(bye.fighter))):
            card[bye.matchday - first] = absence(bye.points, scale)
    for fixture in stage.layout.fixtures:
        if fixture.id.matchday - first < rounds and fixture.id in state.bouts:
            match = state.current(fixture.id)
            holders = state.holders(match) if match.is_needed else ()
            for side, fighter in enumerate(holders):
                if fighter and fighter in cards and stage.voided.isdisjoint(holders):
                    cards[fighter][fixture.id.matchday - first] = _round(match, side, holders[1 - side])
    return cards


def _round(match: Match, side: int, opponent: str | None) -> Round:
    outcome = match.outcome
    if outcome is None:
        return Round(Kind.PENDING, opponent=opponent, side=side, match=match.id)
    if opponent is None:
        kind = Kind.BYE if match.winner else Kind.ABSENT
    else:
        # A game that was awarded after it had been played still gave its players a colour and an opponent.
        kind = Kind.PLAYED if match.result and match.result.outcome.ending is not Ending.FORFEIT else Kind.FORFEIT
    return Round(kind, outcome.points[side], outcome.verdict(side), opponent, side, match.id)


def top_seed_is_white(state: TournamentState) -> bool:
    """FIDE has the first colour drawn by lot."""
    assert state.draw
    return sha256(f"{state.draw.randomness}:{state.id}:colour".encode()).digest()[0] % 2 == 0


def expected_on(state: TournamentState, stage: Stage, matchday: int) -> set[str]:
    """Return the fighters who have not left by a matchday, and have asked for no bye on it."""
    excused = {state.holder(bye.fighter) for bye in stage.byes if bye.matchday == matchday}
    return {fighter for fighter in stage.fighters if fighter not in excused and not state.has_left(fighter, matchday)}


def present_bouts(state: TournamentState, stage: Stage) -> dict[str, Match]:
    """Return each fighter's match on the last matchday that was paired."""
    day, entrants = stage.last_paired, stage.entrants or []
    seated = (
        (entrants[seed - 1], bout) for bout, seeds in stage.paired.items() if bout.matchday == day for seed in seeds
    )
    return {fighter: state.current(bout) for fighter, bout in seated if isinstance(fighter, str)}


def is_being_played(state: TournamentState, stage: Stage, moment: datetime) -> bool:
    """Tell whether the last matchday that was paired still has time for a new pair to meet."""
    matches = present_bouts(state, stage).values()
    return any(not (match.is_decided or match.is_under_way) and moment < match.deadline for match in matches)


def idle_now(state: TournamentState, stage: Stage, moment: datetime) -> list[str]:
    """Return those who could play on the present matchday and have no opponent, the holder of the bye first."""
    if not is_being_played(state, stage, moment):
        return []
    bouts, expected = present_bouts(state, stage), expected_on(state, stage, stage.last_paired)
    alone = (fighter for fighter, match in bouts.items() if not (match.contestants or match.award))
    return [one for one in (*alone, *(one for one in stage.fighters if one not in bouts)) if one in expected]


def pair_matchday(state: TournamentState, stage: Stage, matchday: int, lot: str) -> list[Paired] | None:
    """Pair a matchday from the stage's table, with the host's own pairs. Return None if no pairing is legal."""
    settings, free, by_hand = stage.layout.format, expected_on(state, stage, matchday), []
    assert isinstance(settings, TableFormat)
    # Of two rulings that name one fighter, the later holds.
    for ruling in reversed(stage.fixed_pairs):
        if ruling.matchday == matchday and free.issuperset(pair := tuple(map(state.holder, ruling.pair))):
            by_hand.append(Paired(pair, BY_HAND))
            free.difference_update(pair)
    made: Iterable[Paired]
    if len(free) < 2 and by_hand:
        made = [Paired((fighter,), LEFT_OVER) for fighter in free]
    elif len(free) > 1 and settings.unplayed is Unplayed.BY_FIDE:
        scale, rounds = state.tournament.config.house_rules.scale, len(stage.layout.matchdays)
        dutch = DutchRound(cards_of(state, stage), free, scale, rounds, top_seed_is_white(state))
        if (pairs := pairs_for(state, matchday, dutch)) is None:
            return None
        made = map(dutch.explained, pairs)
    else:
        made = settings.pair([row for row in stage.tables[0] if row.fighter in free], lot)
    return sorted([*made, *reversed(by_hand)], key=lambda paired: len(paired.fighters) == 1)
