"""What a host does in open play: recording a match that no schedule holds, and finishing."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import Annotated

from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import Context, Filing, Plan, plan_filings, with_records
from fightcard.actions.ruling_plan import Drawn, Terms, plan_ruling
from fightcard.core.faults import Problem
from fightcard.core.remedies import Call, Way
from fightcard.core.times import display
from fightcard.league.hand_ins import HOSTS_SCORES
from fightcard.league.paths import FileKind
from fightcard.league.progress import Progress
from fightcard.league.writing import to_toml
from fightcard.referee.inputs.scores import score_in_words, scores_for
from fightcard.referee.ladder import next_id
from fightcard.referee.match import Cause, Match
from fightcard.referee.tournament_state import TournamentState

Scores = Mapping[str, int | float]

# A score that is entered again within this time may well be a slip.
_SOON_AFTER = timedelta(minutes=5)


def takes_new_matches(state: TournamentState) -> bool:
    if state.ladder:
        return not state.ladder.ended_by
    return state.tournament.is_open and state.tournament.config.is_live and len(state.field) > 1


def require_unfinished(state: TournamentState) -> None:
    if state.ladder and (finish := state.ladder.ended_by):
        call = Call("rule revoke").taking(tournament=state.id, number=str(state.tournament.number_of(finish)))
        way = Way("to go on with it", call.with_options(reason="There is more to play."))
        raise Problem(f"{state.id} has been finished", "", ways=(way,))


def reported_match(state: TournamentState, score: Scores) -> Match | None:
    """Return the waiting report that a host's score settles: one with this score, or a dispute between these sides."""
    theirs = [match for match in state.unagreed if set(match.fighters) == score.keys()]
    same = (match for match in theirs for one in scores_for(state, match, tuple(score)).values() if one.score == score)
    disputed = (match for match in theirs if match.wait and match.wait.cause is Cause.DISPUTED)
    return next(same, None) or next(disputed, None)


def record_match(context: Context, state: TournamentState, score: Scores, source: str | None) -> Plan:
    """Plan a new match. In live play the first one starts the tournament."""
    tournament, files = state.tournament, {}
    if left := [fighter for fighter in score if fighter in state.withdrawn]:
        raise Problem(f"{state.names(left[:1])} has left {state.id}", "revoke the withdrawal first", field="score")
    if state.draw is None and not tournament.config.is_live:
        opens = display(tournament.config.draw_time, tournament.timezone)
        raise Problem(f"{state.id} opens on {opens}", "enter its matches from then on, or bring that date forward")
    if state.draw is None:
        files[tournament.path(FileKind.PROGRESS)] = Progress.begin(context.now, secrets.token_hex(32)).to_bytes()
    entered = ((match, filed[""]) for match, filed in tournament.filed(HOSTS_SCORES).items())
    same = [(match, filed) for match, filed in entered if filed.value.score == score]
    for match, filed in same:
        if filed.value.link and filed.value.source == source:
            summary = f"{match}: {score_in_words(state, state.current(match), score)}"
            return plan_filings(context, [Filing(filed.document.path, None, summary)])

    match_id = next_id(tournament, context.now)
    table = {"entered": context.now, **({"source": source} if source else {}), "score": dict(score)}
    files[tournament.path_of(HOSTS_SCORES, match_id)] = to_toml(table).encode()
    files, after = with_records(context, state, files)
    assert after.ladder
    made = after.current(match_id)
    summary = f"{match_id}: {score_in_words(after, made, score)}."
    if not made.result:
        summary += f" It stands from {display(made.reveal, tournament.timezone)}."
    moves = [
        f"  {after.names([fighter])}: rating {new.points} ({new.points - old.points:+})"
        for fighter, (old, new) in zip(score, after.ladder.moves.get(match_id, ()), strict=False)
    ]
    warnings = [
        f"You entered the same score a moment ago, as {match}, so this is a second match. "
        "If they played only once, award this one to nobody, which strikes it out."
        for match, filed in same[-1:]
        if filed.value.entered and context.now - filed.value.entered < _SOON_AFTER
    ]
    return Plan(files, [summary, *moves], warnings)


@offered(
    Offer(
        "Finish it",
        "tournament",
        lambda state: state.ladder and not state.ladder.ended_by,
        help="The table as it stands gives the final places.",
        caution="No more matches can be recorded, unless you revoke this.",
    )
)
def finish(
    context: Context,
    tournament: Drawn,
    *,
    reason: Annotated[str, "Why, for everyone to read on the site."] = "The season is over.",
) -> Plan:
    return plan_ruling(context, tournament, Terms(reason), {"kind": "finish"})
