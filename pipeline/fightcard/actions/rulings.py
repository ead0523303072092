"""The rulings. Each says what rulings.toml gains, and `plan_ruling` tries that on the league."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import groupby
from typing import Annotated, Any

from fightcard.actions.arguments import Among, Fighter, KeysOf, Pairs, RulingNumber
from fightcard.actions.entries import entry_table, parse_entry
from fightcard.actions.finding import require_standing
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import Context, Plan
from fightcard.actions.ruling_plan import (
    Drawn,
    DrawnOrOpen,
    Table,
    Terms,
    award_table,
    open_matches,
    plan_ruling,
    rematch_table,
)
from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Faults, Problem, WrongCall, reading_field
from fightcard.core.text import listing, plural
from fightcard.core.times import Duration, iso
from fightcard.core.values import Instant, Whole
from fightcard.formats.contract import Vacancy
from fightcard.league.rulings import Holiday, Mend, build_keys
from fightcard.league.writing import to_toml
from fightcard.referee.bans import why_barred
from fightcard.referee.latecomers import has_room, idle_matchday
from fightcard.referee.match import Cause, Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.entry import Entry


def playing(state: TournamentState) -> list[str]:
    """List those who have a place, and have not left it."""
    return [fighter for fighter in state.field if fighter not in state.withdrawn and fighter not in state.replaced]


def _level_fighters(state: TournamentState) -> list[list[str]]:
    """Group those who have played, and whom no tie-break parts, in the latest table that has begun."""
    tables = next((stage.tables for stage in reversed(state.stages) if any(stage.tables)), [])
    groups = (list(rows) for table in tables for _, rows in groupby(table, key=lambda row: row.tier))
    return [
        [row.fighter for row in rows] for rows in groups if len(rows) > 1 and any(row.tally.meetings for row in rows)
    ]


def _matchdays_ahead(state: TournamentState) -> list[int]:
    return sorted({match.id.matchday for match in open_matches(state)})


Order = Annotated[
    Sequence[Fighter],
    Among(_level_fighters, is_grouped=True),
    About("Order", "Those who are level, the highest first.", is_ordered=True),
]
Leaver = Annotated[Fighter, "Who leaves."]
Matchday = Annotated[int | None, Whole(1, 9999), Among(_matchdays_ahead)]
FirstMissed = Annotated[
    Matchday, About("From matchday", "The first that they miss. Default: their next.", metavar="N", is_rare=True)
]
HolidayStart = Annotated[
    Matchday, About("From matchday", "Where a holiday starts. Default: the next matchday.", metavar="N")
]
NewDeadline = Annotated[datetime | None, Instant("future", after="match"), About("New deadline")]
Reserve = Annotated[Fighter, "The reserve who comes in."]
Old = Annotated[Fighter, About("Who leaves", metavar="OLD")]
New = Annotated[
    Fighter,
    Among(lambda state: state.reserves),
    About("Who comes in", "A reserve, who takes the place.", metavar="NEW"),
]
Later = Annotated[bool, About("From the next pairing", "In a Swiss, do not give them the holder of the present bye.")]
Mistyped = Annotated[Fighter, "Whose build was mistyped."]
Keys = Annotated[
    Pairs,
    KeysOf("build"),
    About("Build", 'As it should be, such as weapon=11 or "combo=36: Uppercut"', metavar="KEY=VALUE"),
]
Number = Annotated[
    int, RulingNumber(1, limits.LIST_LENGTH), About("Ruling", "The ruling's number, as the site shows it.", metavar="N")
]


def is_still_in(state: TournamentState, fighter: str) -> bool:
    has_left = fighter in state.withdrawn or fighter in state.replaced or fighter in state.reserves
    if state.finished or has_left or fighter in state.refused:
        return False
    last = state.stages[-1]
    return (
        last.is_table
        or last.entrants is None
        or any(fighter in match.fighters for match in state.matches if not match.is_decided)
    )


def _can_move(state: TournamentState, match: Match) -> bool:
    return not (state.ladder or match.is_live or match.is_decided or match.is_locked or match.award)


def _not_awarded(state: TournamentState, match: Match) -> list[str]:
    return [one for one in match.contestants or () if not (match.award and match.award.winner == one)]


def _can_be_replayed(state: TournamentState, match: Match) -> bool:
    return not state.ladder and match.contestants is not None and match.outcome is not None


def _can_void(match: Match) -> bool:
    return bool(match.contestants) and not (match.award and not match.award.winner)


def _waits_for_orders(state: TournamentState, match: Match) -> bool:
    return match.wait is not None and match.wait.cause in (Cause.HOST_HAS_ORDERS, Cause.NO_ORDERS)


def _can_repeat(state: TournamentState, match: Match) -> bool:
    return _waits_for_orders(state, match) and state.tournament.config.house_rules.repeats_missing_orders


def _can_mend(state: TournamentState, fighter: str) -> bool:
    if not (state.tournament.entry(fighter).build and is_still_in(state, fighter)):
        return False
    matches = (match for match in state.matches if match.contestants and fighter in match.contestants)
    return not any(match.is_under_way or match.reveal <= state.now for match in matches)


def _can_revoke(state: TournamentState, number: int) -> bool:
    if state.require_revocable is None:
        return state.tournament.rulings[number - 1] in state.first_byes
    try:
        state.require_revocable(number, state.now)
    except Problem:
        return False
    return True


@offered(Offer("Settle a tie", "tournament", _level_fighters, help="Order those whom no tie-break parts."))
def tiebreak(context: Context, tournament: Drawn, order: Order, *, terms: Terms) -> Plan:
    return plan_ruling(context, tournament, terms, {"kind": "tiebreak", "order": order})


@offered(Offer("Withdraw", "fighter", is_still_in, help="Played matches stand, and the rest are walkovers."))
def withdraw(
    context: Context, tournament: Drawn, fighter: Leaver, *, from_matchday: FirstMissed = None, terms: Terms
) -> Plan:
    if fighter in tournament.withdrawn and not from_matchday:
        raise Problem(f"{fighter} has withdrawn already", "there is nothing to do")
    start = from_matchday or _next_matchday(tournament, fighter)
    table: dict[str, object] = {"kind": "withdraw", "fighter": fighter, "from_matchday": start}
    if any(one.is_locked and fighter in one.fighters and one.id.matchday >= start for one in tournament.matches):
        table["waiting"] = []  # or a forfeit among these would be taken to have been waiting
    return plan_ruling(context, tournament, terms, table)


@offered(
    Offer("Postpone", "match", _can_move, needs=["deadline"], omits=["by", "from-matchday"]),
    Offer(
        "Take a holiday",
        "tournament",
        lambda state: any(_can_move(state, match) for match in state.current_matches),
        help="Move every deadline that is still ahead.",
        needs=["by"],
        omits=["matches", "deadline"],
    ),
)
def postpone(
    context: Context,
    tournament: Drawn,
    matches: Annotated[Sequence[Match], "With none, every deadline ahead moves: a holiday."] = (),
    *,
    deadline: Annotated[datetime | None, Instant("future", after="match"), About("New deadline")] = None,
    by: Annotated[Duration | None, About("Move by", metavar="7d|12h")] = None,
    from_matchday: HolidayStart = None,
    terms: Terms,
) -> Plan:
    if tournament.tournament.config.is_live:
        raise Problem("live play has no deadlines to move", "play the match whenever its sides are ready")
    if bool(deadline) == bool(by) or (from_matchday if matches else deadline):
        message = "give matches with a new deadline or how far they move; or, for a holiday, only how far"
        raise WrongCall(message, field="by")
    date = terms.dated(context.now)
    if not matches:
        start = from_matchday or _next_matchday(tournament)
        return plan_ruling(context, tournament, terms, _holiday(tournament, start, str(by), date, terms.reason))
    tables = []
    for match in dict.fromkeys(tournament.current(named.id) for named in matches):
        require_standing(tournament, match)
        if match.is_locked and match.reveal <= date:  # to move it would be to choose its dice
            how = "has been played" if match.result else "is past its reveal with its inputs in"
            raise Problem(f"{match.id} {how}, and cannot be postponed", "rule a rematch instead")
        with reading_field("by"):
            moved = by.after(match.scheduled, tournament.tournament.schedule_zone) if by else deadline
        turn = {"turn": match.turn} if tournament.tournament.config.schedule.turn else {}
        tables.append({"kind": "postpone", "match": str(match.id), **turn, "deadline": moved})
    return plan_ruling(context, tournament, terms, *tables)


@offered(
    Offer(
        "Award it",
        "match",
        lambda state, match: match.contestants,
        help="Say who wins, as when the other does not come.",
        needs=["winner"],
        omits=["both-forfeit"],
    ),
    Offer(
        "Nobody wins",
        "match",
        lambda state, match: _can_void(match) and not state.ladder,
        help="Everyone in it forfeits.",
        gives={"both-forfeit": ["true"]},
        omits=["winner"],
    ),
    Offer(
        "Strike it out",
        "match",
        lambda state, match: _can_void(match) and state.ladder,
        help="It counts for nobody.",
        gives={"both-forfeit": ["true"]},
        omits=["winner"],
    ),
)
def award(
    context: Context,
    tournament: Drawn,
    match: Match,
    winner: Annotated[
        Fighter | None, Among(_not_awarded, is_by_subject=True), About("Winner", "Who takes it.", metavar="WINNER")
    ] = None,
    *,
    both_forfeit: Annotated[bool, "Nobody takes it."] = False,
    terms: Terms,
) -> Plan:
    if bool(winner) == both_forfeit:
        raise WrongCall("name the winner, or else say that both forfeit", field="winner")
    return plan_ruling(context, tournament, terms, award_table(tournament, match, winner))


@offered(Offer("Have it played again", "match", _can_be_replayed, needs=["deadline"]))
def rematch(context: Context, tournament: Drawn, match: Match, *, deadline: NewDeadline, terms: Terms) -> Plan:
    return plan_ruling(context, tournament, terms, rematch_table(tournament, match, deadline))


@offered(Offer("Repeat their last orders", "match", _can_repeat, help="No orders came."))
def repeat(context: Context, tournament: Drawn, match: Match, *, terms: Terms) -> Plan:
    match = tournament.current(match.id)
    if not _waits_for_orders(tournament, match):
        raise Problem(f"{match.id} does not wait for orders", "choose a match that does")
    return plan_ruling(context, tournament, terms, {"kind": "repeat", "match": str(match.id)})


@offered(
    Offer(
        "Let them in", "fighter", lambda state, fighter: fighter in state.reserves and has_room(state), folds=["later"]
    )
)
def enter(context: Context, tournament: Drawn, fighter: Reserve, *, later: Later = False, terms: Terms) -> Plan:
    table = {"kind": "enter", **_arrival(tournament, fighter)}
    if not later and (matchday := idle_matchday(tournament, terms.dated(context.now))):
        table["matchday"] = matchday
    return plan_ruling(context, tournament, terms, table)


@offered(
    Offer(
        "Substitute a reserve",
        "fighter",
        lambda state, fighter: state.reserves and is_still_in(state, fighter),
        help="A reserve takes over the place, and its points.",
    )
)
def substitute(context: Context, tournament: Drawn, old: Old, new: New, *, terms: Terms) -> Plan:
    return plan_ruling(context, tournament, terms, {"kind": "substitute", "replaces": old, **_arrival(tournament, new)})


@offered(Offer("Correct a mistyped build", "fighter", _can_mend))
def mend(context: Context, tournament: Drawn, fighter: Mistyped, keys: Keys, *, terms: Terms) -> Plan:
    old = tournament.tournament.roster[fighter].value
    given = entry_table(type(old), keys)
    new = _with_keys(old, {**build_keys(old), **given})
    if others := [f"`{key}`" for key in given if key in Entry.model_fields and key not in new.build]:
        raise Problem(f"a build does not hold {listing(others, 'or')}", "`edit` changes the rest")
    if new.build == old.build:
        raise Problem(f"{fighter} has that build already", "`edit` changes a name, with no ruling")
    table = {"kind": "mend", "fighter": fighter, "was": build_keys(old), "build": build_keys(new)}
    return plan_ruling(context, tournament, terms, table, files=_roster_file(tournament, fighter, new))


@offered(Offer("Revoke", "ruling", _can_revoke, is_main=True, help="It is undone, and stays on show."))
def revoke(context: Context, tournament: DrawnOrOpen, number: Number, *, terms: Terms) -> Plan:
    rulings, files = tournament.tournament.rulings, {}
    if number > len(rulings):
        raise Problem(f"there is no ruling {number:,}", f"{tournament.id} has had {plural(len(rulings), 'ruling')}")
    if isinstance(ruling := rulings[number - 1], Mend):
        as_it_was = _with_keys(tournament.tournament.roster[ruling.fighter].value, ruling.was)
        files = _roster_file(tournament, ruling.fighter, as_it_was)
    try:
        return plan_ruling(context, tournament, terms, {"kind": "revoke", "ruling": number}, files=files)
    except Faults as error:
        if own := [fault for fault in error.faults if not fault.path]:
            raise Faults(own) from None
        if tournament.faults:
            raise
        paths = listing(dict.fromkeys(fault.path for fault in error.faults))
        message = f"ruling {number} cannot be revoked while what was handed in under it is there: {paths}"
        raise Problem(message, "let the ruling stand, or have those files taken back first") from None


def _next_matchday(state: TournamentState, fighter: str | None = None) -> int:
    """Return the first matchday with a match still to play that `fighter`, if named, is or may be in.

    Or else the last.
    """
    days = [
        match.id.matchday
        for match in open_matches(state)
        if fighter is None or fighter in match.fighters or Vacancy.UNKNOWN in match.pairing
    ]
    return min(days, default=max((bout.matchday for bout in state.bouts), default=1))


def _holiday(state: TournamentState, from_matchday: int, by: str, date: datetime, reason: str) -> Table:
    """Return a holiday's table. A repeat raises Problem, since unlike any other ruling it would take effect twice."""
    for old in state.tournament.rulings:
        if isinstance(old, Holiday) and (old.from_matchday, str(old.by), old.reason) == (from_matchday, by, reason):
            message = f"this holiday has been ruled already, on {iso(old.date)}"
            raise Problem(message, "to move the deadlines once more, give another reason")
    over = (match for match in state.matches if match.is_under_way and match.windows[0].reveal <= date)
    played = [str(match.id) for match in over if match.id.matchday >= from_matchday]
    return {"kind": "postpone", "from_matchday": from_matchday, "by": by, **({"played": played} if played else {})}


def _arrival(state: TournamentState, fighter: str) -> dict[str, Any]:
    if fighter in state.refused:
        raise Problem(why_barred(state, fighter), "bring in another reserve")
    return {"fighter": fighter, "build": build_keys(state.tournament.entry(fighter))}


def _with_keys(entry: Entry, build: Mapping[str, Any]) -> Entry:
    return parse_entry(type(entry), {**entry.model_dump(include=set(Entry.model_fields), exclude_none=True), **build})


def _roster_file(state: TournamentState, fighter: str, entry: Entry) -> dict[str, bytes]:
    table = entry.model_dump(mode="json", exclude_defaults=True)
    return {state.tournament.roster[fighter].document.path: to_toml(table).encode()}
