"""Turns a sheet's rows into a tournament's files. Whatever does not fit becomes a fault on the sheet's line."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from fightcard.actions.arguments import Pairs, Pasted, Upload
from fightcard.actions.entering import file_poll, is_polled_by_host, require_polls
from fightcard.actions.entries import Roster
from fightcard.actions.finding import find_fighter, pick_match
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import REPLACE, Context, Filing, Plan, plan_filings
from fightcard.core import limits
from fightcard.core.described import About, in_no_form
from fightcard.core.faults import Problem, reading_field
from fightcard.core.fields import parse_choice
from fightcard.core.text import first_few, listing
from fightcard.core.values import Parsed
from fightcard.league.editing import with_keys
from fightcard.league.sheets.grid import Sheet
from fightcard.league.sheets.read import column_keys, read_sheet
from fightcard.league.sheets.rows import Counts, Signup
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState


def _parse_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise Problem("there is no such encoding", "name one such as cp1251, cp1250 or shift_jis") from None
    return name


Columns = Annotated[
    Pairs,
    About(
        "Columns",
        "If a heading is not plain: what the column holds, such as name, and its heading, or - for none.",
        metavar="KEY=HEADING",
    ),
]
Encoding = Annotated[
    str | None,
    Parsed(_parse_encoding),
    About("Encoding", "If not Unicode or Windows-1252: cp1251, shift_jis …", metavar="NAME", applies=in_no_form),
]


@offered(
    Offer(
        "Import a sheet of sign-ups",
        "tournament",
        lambda state: not state.draw,
        help="From a spreadsheet with headings, such as Name, Rating and Club.",
        folds=["replace", "column"],
    ),
    Offer(
        "Paste a sheet of votes",
        "tournament",
        lambda state: state.draw and not state.finished and is_polled_by_host(state),
        folds=["replace", "column"],
    ),
)
def import_sheet(
    context: Context,
    tournament: TournamentState,
    file: Annotated[Upload, Pasted(limits.HOST_FILE_BYTES), About("Sheet", "Its cells, pasted, or a CSV file.")],
    *,
    replace: Annotated[bool, "Replace the files that differ from the sheet."] = False,
    column: Columns = (),
    encoding: Encoding = None,
) -> Plan:
    game = tournament.tournament.game
    keys = {key.replace("_", "-"): key for key in column_keys(game)}
    with reading_field("column"):
        named = {keys[parse_choice(key, keys)]: heading for key, heading in column}
    sheet, signups, counts = read_sheet(*file, game, named, encoding)
    if counts:
        filings = file_polls(tournament, sheet, counts, replace)
    else:
        filings = file_signups(context.league_state, tournament, sheet, signups, replace)
    sheet.require_sound()
    return plan_filings(context, filings, sheet.notes)


def file_signups(
    league_state: LeagueState, state: TournamentState, sheet: Sheet, signups: Sequence[Signup], may_replace: bool
) -> list[Filing]:
    roster = Roster(league_state, state, "give its id in a column headed `id`", takes_reserves=False)
    first_rows: dict[str, Signup] = {}
    seeds: dict[int, str] = {}
    filings = []
    for signup in signups:
        with sheet.at(signup.line):
            login = (signup.entry.github or "") if "github" in sheet.columns else None
            fighter = signup.id or roster.id_for(signup.entry.name, login)
            if (first := first_rows.setdefault(fighter, signup)) is not signup:
                if first.entry != signup.entry:
                    remedy = "delete the row that does not count, or give each its own id in a column headed `id`"
                    raise Problem(f"line {first.line} signs up `{fighter}` too, and differs", remedy)
                continue
            filings.append(roster.file(fighter, signup.entry, may_replace))
            if signup.seed and (other := seeds.setdefault(signup.seed, fighter)) != fighter:
                message = f"line {first_rows[other].line} has seed {signup.seed} too"
                raise Problem(message, "give each a seed of its own, or leave the cell empty")
    with sheet.at(sheet.headings.line):
        if seeds:
            filings.append(_file_seeding(state, tuple(seeds[seed] for seed in sorted(seeds)), may_replace))
    return filings


def _file_seeding(state: TournamentState, order: tuple[str, ...], may_replace: bool) -> Filing:
    tournament = state.tournament
    document, summary = tournament.document, f"The seeds, in order: {listing(first_few(order, 8))}"
    if tournament.config.seeding == order:
        return Filing(document.path, None, summary)
    if tournament.is_drawn:
        raise Problem("the draw has been made, so the seeds cannot change", "delete the column of seeds")
    if tournament.config.top_seeds and not may_replace:
        raise Problem("the tournament has other seeds than this sheet", "delete the column of seeds", ways=(REPLACE,))
    return Filing(document.path, with_keys(document.path, document.data, {"seeding": list(order)}), summary)


@dataclass
class _Poll:
    line: int
    votes: dict[str, int] = field(default_factory=dict)
    source: str | None = None


def file_polls(state: TournamentState, sheet: Sheet, rows: Sequence[Counts], may_replace: bool) -> list[Filing]:
    with sheet.at(sheet.headings.line):
        require_polls(state)
        polls: dict[Match, _Poll] = {}
        for row in rows:
            with sheet.at(row.line):
                _add_row(state, polls, row)
        is_whole = not sheet.faults
        filings = []
        for match, poll in polls.items():
            # Half a poll is most likely the echo of a fault in its other row.
            if is_whole or len(poll.votes) > 1:
                with sheet.at(poll.line):
                    filings.append(file_poll(state, match, poll.votes, poll.source, may_replace))
        return filings
    return []


def _add_row(state: TournamentState, polls: dict[Match, _Poll], row: Counts) -> None:
    votes = [(find_fighter(state, name), count) for name, count in row.votes]
    match = pick_match(state, str(row.match)) if row.match else _meeting(state, {fighter for fighter, _ in votes})
    poll = polls.setdefault(match, _Poll(row.line))
    poll.source = poll.source or row.source
    for fighter, count in votes:
        if poll.votes.setdefault(fighter, count) != count:
            raise Problem(f"{fighter} has two different counts in {match.id}", "delete the row that does not count")


def _meeting(state: TournamentState, fighters: set[str]) -> Match:
    meetings = [match for match in state.matches if set(match.fighters) == fighters]
    if len(meetings) != 1:
        how = "meet more than once" if meetings else "are not paired"
        remedy = "see to the names, or give the id in a column headed `match`"
        raise Problem(f"{listing(sorted(fighters))} {how}", remedy)
    return meetings[0]
