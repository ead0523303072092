"""The rulings on matches, deadlines and the table."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from fightcard.actions.arguments import Argument, ArgumentKind, MatchArgument
from fightcard.actions.plan import Context, Plan
from fightcard.actions.ruling import Drawn, Table, Terms, award_table, open_matches, plan_ruling, rematch_table
from fightcard.core.faults import Faults, Problem, WrongCall
from fightcard.core.times import Duration, iso
from fightcard.formats.contract import Vacancy
from fightcard.league.rulings import Holiday
from fightcard.referee.match import Cause, Match
from fightcard.referee.tournament_state import TournamentState

Order = Annotated[Sequence[str], Argument(ArgumentKind.FIGHTER, "Those who are level, the highest first.")]
Leaver = Annotated[str, Argument(ArgumentKind.FIGHTER, "Who leaves.")]
FirstMissed = Annotated[
    int | None, Argument(ArgumentKind.NUMBER, "The first that they miss. Default: their next.", "N", most=9999)
]
Moved = Annotated[Sequence[Match], Argument(ArgumentKind.MATCH, "With none, every deadline ahead moves: a holiday.")]
NewDeadline = Annotated[datetime | None, Argument(ArgumentKind.TIME, "The matches' new deadline.")]
By = Annotated[Duration | None, Argument(ArgumentKind.LENGTH, "How far to move, such as 7d or 12h.")]
HolidayStart = Annotated[
    int | None, Argument(ArgumentKind.NUMBER, "Where a holiday starts. Default: the next matchday.", "N", most=9999)
]
Winner = Annotated[str | None, Argument(ArgumentKind.FIGHTER, "Who takes it.", "WINNER")]
BothForfeit = Annotated[bool, Argument(ArgumentKind.FLAG, "Nobody takes it.")]
RematchDeadline = Annotated[datetime, Argument(ArgumentKind.TIME, "The rematch's deadline.")]


def tiebreak(context: Context, tournament: Drawn, order: Order, *, terms: Terms) -> Plan:
    return plan_ruling(context, tournament, terms, {"kind": "tiebreak", "order": order})


def withdraw(
    context: Context, tournament: Drawn, fighter: Leaver, *, from_matchday: FirstMissed = None, terms: Terms
) -> Plan:
    if fighter in tournament.withdrawn and not from_matchday:
        raise Problem(f"{fighter} has withdrawn already", "there is nothing to do")
    start = from_matchday or next_matchday(tournament, fighter)
    table: dict[str, object] = {"kind": "withdraw", "fighter": fighter, "from_matchday": start}
    if any(one.is_locked and fighter in one.fighters and one.id.matchday >= start for one in tournament.matches):
        table["waiting"] = []  # or a forfeit among these would be taken to have been waiting
    return plan_ruling(context, tournament, terms, table)


def postpone(
    context: Context,
    tournament: Drawn,
    matches: Moved = (),
    *,
    deadline: NewDeadline = None,
    by: By = None,
    from_matchday: HolidayStart = None,
    terms: Terms,
) -> Plan:
    if bool(deadline) == bool(by) or (from_matchday if matches else deadline):
        raise WrongCall("give MATCH with --deadline or --by; or, for a holiday, --by and perhaps --from-matchday")
    date = terms.dated(context.now)
    if not matches:
        start = from_matchday or next_matchday(tournament)
        return plan_ruling(context, tournament, terms, _holiday(tournament, start, str(by), date, terms.reason))
    tables = []
    for match in dict.fromkeys(tournament.current(named.id) for named in matches):
        _require_movable(match, date)
        try:
            moved = by.after(match.scheduled, tournament.tournament.timezone) if by else deadline
        except Problem as problem:
            raise WrongCall.of(problem, "--by") from None
        turn = {"turn": match.turn} if tournament.tournament.config.schedule.turn else {}
        tables.append({"kind": "postpone", "match": str(match.id), **turn, "deadline": moved})
    return plan_ruling(context, tournament, terms, *tables)


def award(
    context: Context,
    tournament: Drawn,
    match: MatchArgument,
    winner: Winner = None,
    *,
    both_forfeit: BothForfeit = False,
    terms: Terms,
) -> Plan:
    if bool(winner) == both_forfeit:
        raise WrongCall("name the WINNER, or else give --both-forfeit")
    return plan_ruling(context, tournament, terms, award_table(tournament, match, winner))


def rematch(
    context: Context, tournament: Drawn, match: MatchArgument, *, deadline: RematchDeadline, terms: Terms
) -> Plan:
    return plan_ruling(context, tournament, terms, rematch_table(tournament, match, deadline))


def repeat(context: Context, tournament: Drawn, match: MatchArgument, *, terms: Terms) -> Plan:
    match = tournament.current(match.id)
    if not (match.wait and match.wait.cause in (Cause.HOST_HAS_ORDERS, Cause.NO_ORDERS)):
        raise Problem(f"{match.id} does not wait for orders", "`fightcard status` lists the matches that do")
    return plan_ruling(context, tournament, terms, {"kind": "repeat", "match": str(match.id)})


def next_matchday(state: TournamentState, fighter: str | None = None) -> int:
    """The first with a match still to play: one that `fighter` is or may be in, if named. Or else the last."""
    days = [
        match.id.matchday
        for match in open_matches(state)
        if fighter is None or fighter in match.fighters or Vacancy.UNKNOWN in match.pairing
    ]
    return min(days, default=max(state.bouts).matchday)


def _require_movable(match: Match, date: datetime) -> None:
    """Raises Faults. Moving a match that is due, and has its inputs, would be choosing its dice."""
    if match.is_locked and match.reveal <= date:
        how = "has been played" if match.played else "is past its reveal with its inputs in"
        raise Faults.one("", f"{match.id} {how}, and cannot be postponed", "rule a rematch instead")
    if match.is_decided and not match.played:
        raise Faults.one("", f"{match.id} was settled without a fight", "to have it fought, rule a rematch")


def _holiday(state: TournamentState, from_matchday: int, by: str, date: datetime, reason: str) -> Table:
    """Raises Faults for a repeat, which unlike any other would take effect twice."""
    for filed in state.tournament.rulings:
        old = filed.value
        if isinstance(old, Holiday) and (old.from_matchday, str(old.by), old.reason) == (from_matchday, by, reason):
            message = f"this holiday has been ruled already, on {iso(old.date)}"
            raise Faults.one("", message, "to move the deadlines once more, give another reason")
    over = (match for match in state.matches if match.is_under_way and match.windows[0].reveal <= date)
    played = [str(match.id) for match in over if match.id.matchday >= from_matchday]
    return {"kind": "postpone", "from_matchday": from_matchday, "by": by, **({"played": played} if played else {})}
