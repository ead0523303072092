"""A ruling in one plain sentence, for feeds and chats."""

from __future__ import annotations

from fightcard.core.ids import MatchId
from fightcard.core.text import plural
from fightcard.core.times import display
from fightcard.league import rulings as ruled
from fightcard.referee.inputs.scores import score_in_words
from fightcard.referee.tournament_state import TournamentState


def ruling_headline(state: TournamentState, ruling: ruled.Ruling) -> str:
    """Say what a ruling does, with names for ids and with no full stop."""

    def name(fighter: str) -> str:
        return state.names([fighter])

    match ruling:
        case ruled.Withdraw():
            return f"{name(ruling.fighter)} withdraws, from matchday {ruling.from_matchday}"
        case ruled.Substitute():
            return f"{name(ruling.fighter)} takes the place of {name(ruling.replaces)}"
        case ruled.Enter():
            return f"{name(ruling.fighter)} joins"
        case ruled.Bye():
            return f"{name(ruling.fighter)} sits out matchday {ruling.matchday}, for {plural(ruling.points, 'point')}"
        case ruled.Pair():
            return f"{state.names(ruling.pair)} meet on matchday {ruling.matchday}"
        case ruled.Resize():
            return f"The Swiss now has {plural(ruling.matchdays, 'matchday')}"
        case ruled.Mend():
            return f"{name(ruling.fighter)}’s build is corrected"
        case ruled.TiebreakRuling():
            return f"A tie is settled in this order: {state.names(ruling.order)}"
        case ruled.Holiday():
            return f"Every deadline from matchday {ruling.from_matchday} on is postponed by {ruling.by}"
        case ruled.Finish():
            return "The tournament is over"
        case ruled.Revoke():
            return f"Revoked: {ruling_headline(state, state.tournament.rulings[ruling.ruling - 1])}"
        case ruled.MatchRuling():
            return f"{_versus(state, ruling.match)}: {_done_to_match(state, ruling)}"
    return f"The host has made a ruling about {state.names(fighter for _, fighter in ruling.fighters) or 'the event'}"


def _done_to_match(state: TournamentState, ruling: ruled.MatchRuling) -> str:
    match ruling:
        case ruled.Postpone():
            return f"postponed to {display(ruling.deadline, state.tournament.timezone)}"
        case ruled.Award():
            return f"awarded to {state.names([ruling.winner]) if ruling.winner else 'nobody'}"
        case ruled.Correction():
            return f"the score is corrected to {score_in_words(state, state.match(ruling.match), ruling.score)}"
        case ruled.Rematch():
            return "to be fought again"
    return "missing orders are repeated"


def _versus(state: TournamentState, match_id: MatchId) -> str:
    """Name a match by its sides. One that has none yet, or has left the schedule, goes by its round."""
    match = state.match(match_id)
    fighters = (match.result.fighters if match.result else match.fighters) if match else ()
    return " vs ".join(state.names([fighter]) for fighter in fighters if fighter) or state.title(match_id)
