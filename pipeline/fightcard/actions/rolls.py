"""Recording the faces of dice that the host has thrown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from fightcard.actions.arguments import TOURNAMENT_HELP, Argument, ArgumentKind, MatchArgument
from fightcard.actions.plan import Context, Filing, Plan, plan_filings
from fightcard.core.faults import Problem, Problems
from fightcard.core.text import plural
from fightcard.core.times import display
from fightcard.games.contract import Setup
from fightcard.league.hand_ins import ROLLS, Rolls
from fightcard.league.writing import to_toml
from fightcard.referee.inputs.contract import Taken
from fightcard.referee.inputs.dice import HostsDice, check_faces, rolls_of
from fightcard.referee.inputs.kinds import kinds_of, takes_hand_ins
from fightcard.referee.match import Cause, Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import Closed, why_closed


def require_hosts_dice(state: TournamentState) -> None:
    """Raises Problem."""
    tournament = state.tournament
    if not tournament.game.throws_dice:
        raise Problem(f"{state.id} is a {tournament.game.title}, which has no dice", "name another tournament")
    if not tournament.config.has_hosts_dice:
        remedy = f'to throw them yourself, set dice = "host" in {tournament.document.path}, before the draw'
        raise Problem(f"the dice of {state.id} come from its beacon", remedy)


Thrown = Annotated[TournamentState, Argument(ArgumentKind.TOURNAMENT, TOURNAMENT_HELP, check=require_hosts_dice)]
Faces = Annotated[Sequence[str], Argument(ArgumentKind.TEXT, "Every face, in the order thrown: 14 3 60 7.", "FACE")]


def rolls(context: Context, tournament: Thrown, match: MatchArgument, faces: Faces) -> Plan:
    setup, game = table_setup(tournament, match), tournament.tournament.game
    try:
        thrown = Rolls.parse({"faces": " ".join(faces)}).faces
    except Problems as error:
        raise error.problems[0] from None
    outcome = check_faces(game, setup, thrown).outcome
    result = "nobody" if outcome.winner is None else match.fighters[outcome.winner]
    summary = f"{match.id}: {plural(len(thrown), 'roll')}, by which {result} wins ({outcome.ending})"
    if tournament.now < match.reveal:
        summary += f". It is resolved at its reveal, {display(match.reveal, tournament.tournament.timezone)}"
    data = to_toml({"fighters": list(match.fighters), "faces": list(thrown)}).encode()
    return plan_filings(context, [Filing(tournament.tournament.path_of(ROLLS, match.id), data, summary)])


def table_setup(state: TournamentState, match: Match) -> Setup:
    """All that decides the match but its dice. Raises Problem unless that is final, and they are still to throw."""
    tournament, closed = state.tournament, why_closed(state, match)
    if closed is Closed.REPLACED:
        raise Problem(f"{match.id} has given way to a rematch", f"throw the dice of {match.rematch}")
    if closed in (Closed.PLAYED, Closed.SETTLED):
        raise Problem(f"{match.id} has been decided", "to have it fought again, use `fightcard rule rematch`")
    if match.pair is None:
        raise Problem(f"the fighters of {match.id} are not known yet", "record the matches before it first")
    if filed := rolls_of(state, match):
        remedy = f"if they were mistyped, delete {filed.document.path} first; once that is published, the audit says so"
        raise Problem(f"{match.id} has its rolls already", remedy)

    others = [kind for kind in kinds_of(tournament) if not isinstance(kind, HostsDice)]
    if state.now < match.reveal and takes_hand_ins(tournament):
        reveal = display(match.reveal, tournament.timezone)
        raise Problem(f"players may still hand in for {match.id}, which would change it", f"throw after {reveal}")
    taken = Taken.start(tournament, match.pair)
    for kind in others:
        if wait := kind.take(state, match, taken):
            remedy = "enter that with `fightcard poll`" if wait.cause is Cause.POLL else "try after `fightcard run`"
            raise Problem(f"{match.id} cannot be fought yet, because {wait.reason}", remedy)
    if taken.forfeits:
        raise Problem(f"{match.id} is a forfeit", "it needs no dice")
    return taken.setup(tournament, match)
