"""From a sheet's rows to a tournament's files. Whatever does not fit becomes a fault on the sheet's line."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from fightcard.actions.arguments import Argument, ArgumentKind, Tournament, Upload
from fightcard.actions.finding import find_fighter, folded
from fightcard.actions.plan import Context, Filing, Plan, plan_filings
from fightcard.actions.polls import file_poll, require_polls
from fightcard.core import limits
from fightcard.core.faults import Faults, Problem, WrongCall
from fightcard.core.fields import parse_choice
from fightcard.core.ids import MatchId
from fightcard.core.text import listing
from fightcard.core.times import display
from fightcard.games.contract import Entry
from fightcard.league.paths import FileKind
from fightcard.league.sheets.cells import id_from
from fightcard.league.sheets.counts import Counts
from fightcard.league.sheets.read import column_keys, read_sheet
from fightcard.league.sheets.sheet import Sheet
from fightcard.league.sheets.signups import Signup
from fightcard.league.writing import to_toml
from fightcard.referee.bans import barred_at
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Cause, Match
from fightcard.referee.tournament_state import TournamentState


def _parse_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise Problem("there is no such encoding", "name one such as cp1251, cp1250 or shift_jis") from None
    return name


File = Annotated[Upload, Argument(ArgumentKind.FILE, "A CSV file.", most=limits.HOST_FILE_BYTES)]
Replace = Annotated[bool, Argument(ArgumentKind.FLAG, "Replace the files that differ from the sheet.")]
Columns = Annotated[
    Sequence[tuple[str, str]],
    Argument(
        ArgumentKind.TEXT, 'Say what a column holds: "name=Who fights for you?".', "KEY=HEADING", keys=ArgumentKind.TEXT
    ),
]
Encoding = Annotated[
    str | None,
    Argument(ArgumentKind.TEXT, "If not Unicode or Windows-1252: cp1251, shift_jis …", "NAME", parse=_parse_encoding),
]


def import_sheet(
    context: Context,
    tournament: Tournament,
    file: File,
    *,
    replace: Replace = False,
    column: Columns = (),
    encoding: Encoding = None,
) -> Plan:
    game = tournament.tournament.game
    keys = {key.replace("_", "-"): key for key in column_keys(game)}
    try:
        named = {keys[parse_choice(key, keys)]: heading for key, heading in column}
    except Problem as problem:
        raise WrongCall.of(problem, "--column") from None
    sheet, signups, counts = read_sheet(*file, game, named, encoding)
    if counts:
        filings = file_polls(tournament, sheet, counts, replace)
    else:
        filings = file_signups(context.league_state, tournament, sheet, signups, replace)
    if sheet.faults:
        error = Faults(sheet.faults)
        for note in sheet.notes:
            error.add_note(note)
        raise error
    return plan_filings(context, filings, sheet.notes)


def file_signups(
    league_state: LeagueState, state: TournamentState, sheet: Sheet, signups: Sequence[Signup], may_replace: bool
) -> list[Filing]:
    known, barred, closed = _ids_by_name(league_state, state), _barred(league_state, state), _why_closed(state)
    first_rows: dict[str, Signup] = {}
    filings = []
    for signup in signups:
        with sheet.at(signup.line):
            fighter = signup.id or _id_for(signup.entry.name, known)
            if (first := first_rows.setdefault(fighter, signup)) is not signup:
                if first.entry != signup.entry:
                    remedy = "delete the row that does not count, or give each its own id in a column headed `id`"
                    raise Problem(f"line {first.line} signs up `{fighter}` too, and differs", remedy)
                continue
            if fighter in barred:
                follows = state.tournament.config.follows
                raise Problem(f"You Fail It! in {follows} bars {fighter} from this tournament", "delete this row")
            filings.append(_file_entry(state, fighter, signup.entry, may_replace, closed))
    return filings


def _ids_by_name(league_state: LeagueState, state: TournamentState) -> dict[str, set[str]]:
    """A name that the league knows keeps its id, since the id is what makes it the same fighter."""
    everywhere: dict[str, set[str]] = {}
    here: dict[str, set[str]] = {}
    for tournament in league_state.league.tournaments.values():
        for fighter, filed in tournament.roster.items():
            (here if tournament.id == state.id else everywhere).setdefault(folded(filed.value.name), set()).add(fighter)
    return everywhere | here


def _id_for(name: str, known: dict[str, set[str]]) -> str:
    ids = sorted(known.get(folded(name), ())) or [id_from(name)]
    if len(ids) > 1:
        raise Problem(
            f"the league has several fighters called `{name}`", f"in a column headed `id`, write {listing(ids, 'or')}"
        )
    if not ids[0]:
        remedy = (
            "add a column headed `id`, and in this row write one in a-z, 0-9 and -. The other rows may leave it empty"
        )
        raise Problem(f"no id can be made from `{name}`, and its file needs one", remedy)
    return ids[0]


def _barred(league_state: LeagueState, state: TournamentState) -> set[str]:
    config = state.tournament.config
    followed = league_state.states.get(config.follows or "")
    if followed is None or state.tournament.stored_draw:
        return set()
    return barred_at(followed, config.draw_time)


def _why_closed(state: TournamentState) -> Problem | None:
    tournament = state.tournament
    if tournament.stored_draw or tournament.stored_results:
        remedy = "delete this row. To mend a name or an account, edit the fighter's file in roster/"
        return Problem(f"the roster of {state.id} is closed, since its draw has been made", remedy)
    lacks_fighters = state.draw_wait is not None and state.draw_wait.cause is Cause.FIELD
    if state.now < state.signups_end or tournament.config.seed or lacks_fighters:
        return None
    closed = display(tournament.config.signups_close, tournament.timezone)
    remedy = f"to open it again, move `signups_close` in {tournament.document.path}"
    return Problem(f"the roster of {state.id} closed on {closed}", remedy)


def _file_entry(
    state: TournamentState, fighter: str, entry: Entry, may_replace: bool, closed: Problem | None
) -> Filing:
    tournament = state.tournament
    old = tournament.roster.get(fighter)
    path = old.document.path if old else tournament.path(FileKind.ROSTER, name=fighter)
    was = old.value.model_dump(exclude_none=True) if old else {}
    # What the sheet has no column for stays as it is.
    table = {**was, **entry.model_dump(exclude_none=True, exclude_unset=True)}
    differing = [key for key in table if not _holds(was.get(key), table[key])]
    merged = tournament.game.entry_model.parse({**table, **{key: was[key] for key in was if key not in differing}})
    account = f", @{merged.github}" if merged.github else ""
    summary = f"{fighter}: {merged.name}{account}, {tournament.game.describe_build(merged)}"
    if not differing:
        return Filing(path, None, summary)
    if closed:
        raise closed
    if old and not may_replace:
        message = f"`{fighter}` is on the roster already, and differs in {listing(differing)}"
        raise Problem(message, f"to replace {path}, add --replace. For another fighter, add a column headed `id`")
    data = to_toml(merged.model_dump(exclude_defaults=True)).encode()
    return Filing(path, data, summary + (f" (replacing its {listing(differing)})" if old else ""))


def _holds(old: Any, new: Any) -> bool:
    """Whether `old` says all that `new` does."""
    if isinstance(new, dict):
        return all(_holds(old.get(key), value) for key, value in new.items())
    if isinstance(new, tuple):
        return old is not None and len(old) == len(new) and all(map(_holds, old, new))
    return bool(old == new)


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
    match = _match_of(state, row.match, {fighter for fighter, _ in votes})
    poll = polls.setdefault(match, _Poll(row.line))
    poll.source = poll.source or row.source
    for fighter, count in votes:
        if poll.votes.setdefault(fighter, count) != count:
            raise Problem(f"{fighter} has two different counts in {match.id}", "delete the row that does not count")


def _match_of(state: TournamentState, match_id: MatchId | None, fighters: set[str]) -> Match:
    if match_id:
        if match := state.match(match_id):
            return match
        raise Problem(f"{state.id} has no match {match_id}", "`fightcard status` gives the ids")
    meetings = [match for match in state.matches if set(match.fighters) == fighters]
    if len(meetings) != 1:
        how = "meet more than once" if meetings else "are not paired"
        raise Problem(
            f"{listing(sorted(fighters))} {how}", "see to the names, or give the id in a column headed `match`"
        )
    return meetings[0]
