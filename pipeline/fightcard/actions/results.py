"""Entering the score of a match that was played elsewhere."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from fightcard.actions.arguments import TOURNAMENT_HELP, Argument, ArgumentKind, MatchArgument
from fightcard.actions.plan import Context, Filing, Plan, plan_filings
from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.fields import parse_halves
from fightcard.core.times import display
from fightcard.league.hand_ins import HOSTS_SCORES
from fightcard.league.writing import to_toml
from fightcard.referee.inputs.scores import HOST, check_score, scores_for, spelled
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.referee.windows import Closed, why_closed
from fightcard.reports.status import versus

_CHANGED = "If the old score was published, the audit will say that it changed after the reveal."


def require_reports(state: TournamentState) -> None:
    """Raises Problem."""
    if not state.tournament.game.takes_reports:
        message = f"{state.id} is a {state.tournament.game.title}, whose matches fightcard plays itself"
        raise Problem(message, "to decide one yourself, use `fightcard rule award`")


Reported = Annotated[TournamentState, Argument(ArgumentKind.TOURNAMENT, TOURNAMENT_HELP, check=require_reports)]
Score = Annotated[
    Sequence[tuple[str, int | float]],
    Argument(
        ArgumentKind.NUMBER,
        "Both fighters: anvil=2 dusk=1. Halves are allowed: 0.5.",
        "FIGHTER=SCORE",
        keys=ArgumentKind.FIGHTER,
        parse=lambda text: parse_halves(text, limits.SCORE),
    ),
]
Source = Annotated[str | None, Argument(ArgumentKind.TEXT, "A link to the game, or how you know the score.")]
Replace = Annotated[bool, Argument(ArgumentKind.FLAG, "Replace the score that you entered, if it is no result yet.")]


def result(
    context: Context,
    tournament: Reported,
    match: MatchArgument,
    score: Score,
    *,
    source: Source = None,
    replace: Replace = False,
) -> Plan:
    given, files = dict(score), tournament.tournament
    old, path = files.file_of(HOSTS_SCORES, match.id), files.path_of(HOSTS_SCORES, match.id)
    if len(score) != 2 or len(given) != 2:
        raise Problem("a score names each of the two fighters once", f"{match.id} is {versus(match)}")
    if old and old.value.score == given and source in (None, old.value.source) and not match.superseded:
        return plan_filings(context, [Filing(path, None, f"{match.id}: {spelled(given, given)}")])
    pair = _open_pair(tournament, match)
    check_score(match, given)
    others = scores_for(tournament, match, pair)
    # One that leaves the match waiting is there to be replaced.
    if HOST in others and not (replace or (match.wait and match.wait.is_for_host)):
        entered = spelled(others[HOST].score, pair)
        raise Problem(f"you have entered {entered} for {match.id} already", "to replace it, add --replace")

    summary = f"{match.id}: {spelled(given, pair)}"
    if overruled := [name for name, report in others.items() if report.score != given]:
        said = (f"{f'{name}’s' if name else 'your'} {spelled(others[name].score, pair)}" for name in overruled)
        summary += f", in place of {' and '.join(said)}"
    if tournament.now < match.reveal:
        summary += f". It stands from its reveal, {display(match.reveal, files.timezone)}, whatever the players report"
    table = {**({"source": source} if source else {}), "score": {fighter: given[fighter] for fighter in pair}}
    warnings = [_CHANGED] if old and tournament.now >= match.reveal else []
    return plan_filings(context, [Filing(path, to_toml(table).encode(), summary)], warnings)


def _open_pair(state: TournamentState, match: Match) -> tuple[str, str]:
    closed = why_closed(state, match)
    if closed is Closed.REPLACED:
        raise Problem(f"{match.id} has given way to a rematch", f"enter the score of {state.current(match.id).id}")
    # The players' score stands from the reveal, whenever the next run comes. A slip of the host's can still be mended.
    has_stood = match.played is not None and HOST not in scores_for(state, match, match.played.fighters)
    if has_stood or closed in (Closed.PLAYED, Closed.SETTLED):
        remedy = (
            "to change who won, use `fightcard rule award`. To change the score, use `fightcard rule rematch`, "
            "and enter the score of that"
        )
        raise Problem(f"{match.id} has a result, and results are never rewritten", remedy)
    if match.pair is None:
        message = f"the fighters of {match.id} are not known yet: it is {versus(match)}"
        raise Problem(message, "enter the scores of the matches before it, and wait for their reveal")
    return match.pair
