"""The rulings that only a Swiss has: a bye, a pair made by hand, and another number of matchdays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import combinations
from typing import Annotated

from fightcard.actions.arguments import Among, Fighter
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import Context, Plan
from fightcard.actions.ruling_plan import Drawn, DrawnOrOpen, PairingTerms, Terms, plan_ruling
from fightcard.actions.rulings import playing
from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Problem
from fightcard.core.values import Halves, Whole
from fightcard.formats.scorecard import Kind
from fightcard.referee.inputs.scores import scores_for
from fightcard.referee.latecomers import current_stage
from fightcard.referee.rounds import cards_of, expected_on, is_being_played, present_bouts
from fightcard.referee.swiss_rulings import current_swiss, is_free_to_move
from fightcard.referee.tournament_state import Stage, TournamentState


def _swiss(state: TournamentState) -> Stage | None:
    return stage if state.draw and (stage := current_stage(state)).is_swiss else None


def _free_matchdays(state: TournamentState, fighter: str) -> list[int]:
    """List the matchdays that are still to be paired, and those that a latecomer missed."""
    if not (stage := _swiss(state)):
        is_open = state.takes_sign_ups and state.begins_with_swiss
        return [1] if is_open and all(bye.fighter != fighter for bye in state.first_byes) else []
    days = set(range(stage.last_paired + 1, stage.layout.matchdays.stop))
    if fighter in state.arrivals:
        days = {*stage.layout.matchdays} - {one.id.matchday for one in state.matches if fighter in state.holders(one)}
    return sorted(days)


def _is_in_swiss(state: TournamentState, fighter: str) -> bool:
    stage = _swiss(state)
    return stage is not None and not state.finished and fighter in stage.fighters and fighter not in state.withdrawn


def _open_matchdays(state: TournamentState) -> range:
    if not (stage := _swiss(state)):
        return range(0)
    return range(stage.last_paired + (not is_being_played(state, stage, state.now)), stage.layout.matchdays.stop)


def _can_be_paired(state: TournamentState, fighter: str) -> bool:
    if not (stage := _swiss(state)) or not _is_in_swiss(state, fighter):
        return False
    return stage.last_paired + 1 in stage.layout.matchdays or _can_meet_now(state, stage, [fighter], state.now)


def _pairable(state: TournamentState) -> list[str]:
    return [fighter for fighter in playing(state) if _can_be_paired(state, fighter)]


Excused = Annotated[Fighter, Among(playing), "Who sits out."]
Missed = Annotated[
    int,
    Whole(1, limits.MATCHES),
    Among(_free_matchdays, is_by_subject=True),
    About("Matchday", "One that is not paired yet, or one that a latecomer missed.", metavar="N"),
]
Points = Annotated[
    int | float, Halves(limits.MATCH_POINTS), About("Points", "What it earns, such as 0.5. Default: none.", metavar="N")
]
First = Annotated[Fighter, Among(_pairable), About("First side", "In chess, this one has White.", metavar="A")]
Second = Annotated[Fighter, Among(_pairable), About("Opponent", metavar="B")]
When = Annotated[
    int | None,
    Whole(1, limits.MATCHES),
    Among(_open_matchdays),
    About("Matchday", "Default: the present one while neither has played, or else the next.", metavar="N"),
]
Count = Annotated[int, Whole(1, limits.SWISS_FIGHTERS - 1), About("Matchdays", "The new total.", metavar="N")]


@offered(
    Offer(
        "Give a bye",
        "fighter",
        lambda state, fighter: (not state.draw or _is_in_swiss(state, fighter)) and _free_matchdays(state, fighter),
        help="They sit out one matchday, for the points that you say.",
    )
)
def bye(
    context: Context,
    tournament: DrawnOrOpen,
    fighter: Excused,
    *,
    matchday: Missed,
    points: Points = 0,
    terms: PairingTerms,
) -> Plan:
    table = {"kind": "bye", "fighter": fighter, "matchday": matchday, "points": points}
    return plan_ruling(context, tournament, terms, table)


@offered(Offer("Pair by hand", "fighter", _can_be_paired, help="Choose their opponent.", folds=["matchday"]))
def pair(
    context: Context, tournament: Drawn, first: First, second: Second, *, matchday: When = None, terms: PairingTerms
) -> Plan:
    if first == second:
        raise Problem(f"{first} is named twice", "name two fighters", field="second")
    stage = current_swiss(tournament)
    if matchday is None:
        is_now = _can_meet_now(tournament, stage, (first, second), terms.dated(context.now))
        matchday = stage.last_paired + (not is_now)
        if matchday not in stage.layout.matchdays:
            raise Problem("the Swiss has no matchday left on which both are free", "add a matchday first")
    plan = plan_ruling(context, tournament, terms, {"kind": "pair", "pair": [first, second], "matchday": matchday})
    # On the present matchday their opponents meet too, and the host has not chosen that pair.
    bouts = present_bouts(tournament, stage) if matchday == stage.last_paired else {}
    own = [bouts[fighter] for fighter in (first, second) if fighter in bouts]
    opponents = [fighter for fighter, match in bouts.items() if match in own and fighter not in (first, second)]
    cards = cards_of(tournament, stage)
    warnings = [
        f"{tournament.names([fighter, other])} have met already, in {one.match}."
        for fighter, other in [(first, second), *combinations(opponents, 2)]
        for one in cards[fighter]
        if one.kind is Kind.PLAYED and one.opponent == other
    ]
    return replace(plan, warnings=warnings)


def _can_meet_now(state: TournamentState, stage: Stage, fighters: Sequence[str], moment: datetime) -> bool:
    matches = list(map(present_bouts(state, stage).get, fighters))
    is_reported = any(match and match.contestants and scores_for(state, match, match.contestants) for match in matches)
    are_free = expected_on(state, stage, stage.last_paired).issuperset(fighters) and all(map(is_free_to_move, matches))
    return are_free and not is_reported and is_being_played(state, stage, moment)


@offered(
    Offer(
        "Add or drop a matchday",
        "tournament",
        lambda state: not state.finished and _swiss(state),
        help="Say how many the Swiss has in all.",
    )
)
def matchdays(context: Context, tournament: Drawn, count: Count, *, terms: Terms) -> Plan:
    return plan_ruling(context, tournament, terms, {"kind": "matchdays", "matchdays": count})
