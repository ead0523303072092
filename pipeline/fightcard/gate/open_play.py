"""Who may report a match in open play, where a report may be the first that anyone hears of it."""

from __future__ import annotations

from datetime import timedelta

from fightcard.core import limits
from fightcard.core.faults import Fault, Problem
from fightcard.gate import matches
from fightcard.gate.submission import Case
from fightcard.league.hand_ins import REPORTS
from fightcard.referee.inputs.scores import check_score, scores_for
from fightcard.referee.ladder import matchday_at, next_id
from fightcard.referee.match import CLOSING_MARGIN
from fightcard.referee.tournament_state import TournamentState

# The site's form numbers a match by the player's own clock, which may be a little fast.
_SKEW = timedelta(minutes=10)


def permit_report(case: Case) -> None:
    state, match_id, schedule = case.state, case.hand_in.place.match, case.tournament.config.schedule
    assert match_id
    if state.ladder and state.ladder.ended_by:
        raise Problem(f"{state.id} is over", "if a match is missing, tell the host")
    if state.ladder is None or state.match(match_id):
        matches.permit_report(case)
        return
    case.require_owner()
    if match_id.matchday > matchday_at(case.tournament, case.now):
        if match_id.matchday > matchday_at(case.tournament, case.now + _SKEW):
            remedy = f"report it on the site, or as {next_id(case.tournament, case.now)}"
            raise Problem(f"matchday {match_id.matchday} has not begun", remedy)
    elif not case.tournament.config.is_live:
        deadline = schedule.take(match_id.matchday, case.tournament.schedule_zone)[-1]
        late = Problem(f"that matchday's deadline was {case.when(deadline)}", "report it again, for the next one")
        case.require_open(deadline + schedule.grace.span - CLOSING_MARGIN, False, late)


def examine_report(case: Case, after: TournamentState) -> None:
    match_id = case.hand_in.place.match
    assert match_id
    match, score = after.current(match_id), after.tournament.filed(REPORTS)[match_id][case.name].value.score
    if left := [fighter for fighter in score if fighter in after.withdrawn]:
        raise Problem(f"{after.names(left[:1])} has left {after.id}", "ask the host to enter this match", ("score",))
    if case.state.match(match_id):
        matches.examine_report(case, after)
        return
    check_score(match, score)
    waiting = {one.id: scores_for(after, one, one.contestants or ()) for one in after.unagreed if one is not match}
    own = [reports for reports in waiting.values() if reports.keys() == {case.name}]
    if len(own) >= limits.UNAGREED_REPORTS:
        message = f"{len(own)} of your reports wait for another side to agree, which is the most allowed"
        raise Problem(message, "ask them to agree, or ask the host to settle those first")
    for other, reports in waiting.items():
        if case.name not in reports and (same := [name for name, report in reports.items() if report.score == score]):
            message = f"{after.names(same)} has reported this score already, as {other}"
            raise Problem(message, "agree to that report first. If you played twice, then report the second match")
    if any(reports[case.name].score == score for reports in own):
        message = "you have reported this score before, and that report still waits, so this is a second match"
        remedy = "if you played only once, the other side should agree to only one of them"
        case.warnings.append(Fault(case.hand_in.path, message, remedy, 1))
