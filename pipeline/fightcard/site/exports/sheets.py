"""A tournament's matches and standings, for a spreadsheet."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator

from fightcard.core.measure import DAMAGE
from fightcard.core.times import iso
from fightcard.formats.groups import group_name
from fightcard.formats.scorecard import Kind
from fightcard.formats.table import Row, rank
from fightcard.league.sheets.grid import FORMULA
from fightcard.league.sheets.headers import listed_fields, own_fields
from fightcard.records.contents import record_format
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.entry import Entry

Cell = str | int | float | None

_MATCH_COLUMNS = ("match", "matchday", "stage", "deadline", "state", "winner", "ending", "superseded")
# A superseded row's damage is that of the fight which these describe, and not of its `winner` and `ending`.
_SUPERSEDED_COLUMNS = ("superseded_by", "superseded_winner", "superseded_ending")
_STANDINGS_COLUMNS = ("rank", "fighter", "name", "played", "wins", "draws", "losses", "points")


def matches_sheet(state: TournamentState) -> bytes:
    of_side = ("fighter", "name", "votes", state.tournament.game.measure.key)
    sides = max((len(match.pairing) for match in state.matches), default=2)
    of_sides = (f"{column}_{side}" for side in range(1, sides + 1) for column in of_side)
    columns = (*_MATCH_COLUMNS, *of_sides, *_SUPERSEDED_COLUMNS)
    rows = (_match_row(state, match, len(columns)) for match in state.matches)
    config = state.tournament.config
    # A tournament that uses nothing new keeps the columns that it was published with.
    if not (config.has_many_sides or (config.has_table and record_format(config) >= 3)):
        return _sheet(columns, rows)
    placed = (f"{column}_{side}" for side in range(1, sides + 1) for column in ("place", "points"))
    with_places = ([*row, *_places(match, sides)] for row, match in zip(rows, state.matches, strict=True))
    wider = (*columns, "date", *placed)
    return _sheet(wider, [*with_places, *([*map(bye.get, wider)] for bye in _given_byes(state))])


def _given_byes(state: TournamentState) -> Iterator[dict[str, Cell]]:
    """Yield the cells of each bye for which the host gave points. It is no match, and so has no id."""
    for stage in state.stages:
        for row in (row for table in stage.tables for row in table):
            for matchday, one in zip(stage.layout.matchdays, row.tally.card, strict=False):
                if one.kind is Kind.ABSENT and one.points:
                    yield {
                        "matchday": matchday,
                        "stage": state.tournament.words.say(state.matchday_title(matchday)),
                        "state": "played",
                        "ending": "bye",
                        "superseded": "false",
                        "fighter_1": row.fighter,
                        "name_1": state.tournament.entry(row.fighter).name,
                        "points_1": one.points,
                    }


def _places(match: Match, sides: int) -> list[Cell]:
    """Return when a match was decided, and then each side's place and points."""
    results = match.outcome.sides if match.outcome else ()
    cells: list[Cell] = [iso(match.dated) if results else None]
    cells += (cell for side in results for cell in (side.place, side.points))
    return cells + [None] * 2 * (sides - len(results))


def standings_sheet(state: TournamentState) -> bytes:
    game = state.tournament.game
    columns = [*_STANDINGS_COLUMNS, *game.measure.totals, "roost_points", "withdrawn", "group", "place"]
    columns += _sign_up(game.entry_model, None)
    ranked = list(_first_stage(state))
    has_tiebreaks = record_format(state.tournament.config) >= 3
    later = [_later_cells(state, row, has_tiebreaks) for *_, row in ranked]
    # A tournament that uses nothing new keeps the columns that it was published with.
    added = [key for key in (later[0] if later else ()) if any(cells.get(key) is not None for cells in later)]
    rows = ([*_standing(state, *one), *map(cells.get, added)] for one, cells in zip(ranked, later, strict=True))
    return _sheet([*columns, *added], rows)


def _later_cells(state: TournamentState, row: Row, has_tiebreaks: bool) -> dict[str, Cell]:
    entry = state.tournament.entry(row.fighter)
    cells: dict[str, Cell] = {"rating": entry.rating, "club": entry.club}
    cells["members"] = "".join(f"{member}; " for member in entry.team).rstrip() or None
    tiebreaks = row.tiebreaks.items() if has_tiebreaks else ()
    cells |= {f"tiebreak_{code.replace('-', '_')}": value for code, value in tiebreaks}
    return {key: cell for key, cell in cells.items() if key not in own_fields(type(entry))}


def _match_row(state: TournamentState, match: Match, width: int) -> list[Cell]:
    played, ending = match.result, match.outcome.ending.value if match.outcome else None
    cells: list[Cell] = [str(match.id), match.id.matchday, state.tournament.words.say(state.title(match.id))]
    cells += [
        None if match.is_live else iso(match.windows[0].deadline),
        match.state.value,
        match.winner,
        ending,
        str(match.superseded).lower(),
    ]
    is_damage = state.tournament.game.measure is DAMAGE
    scores = played and played.fight and (played.outcome.damage_taken if is_damage else played.outcome.score)
    for side, fighter in enumerate(played.fighters if played else match.fighters):
        cells += [fighter, state.tournament.roster[fighter].value.name if fighter else None]
        cells.append(played.count.votes[side] if played and played.count else None)
        cells.append(scores[side] if scores else None)
    cells += [None] * (width - len(_SUPERSEDED_COLUMNS) - len(cells))
    if not match.superseded:
        return [*cells, None, None, None]
    cause = "rematch" if match.rematch else "award" if match.award else "not-needed"
    return [*cells, cause, played.winner if played else None, played.outcome.ending.value if played else None]


def _first_stage(state: TournamentState) -> Iterator[tuple[str, int, Row]]:
    """Yield each fighter's group, rank and row.

    A bracket has no table, so there they rank by how far they have come.
    """
    if state.draw is None:
        return
    stage = state.stages[0]
    for index, table in enumerate(stage.tables):
        yield from ((group_name(index, len(stage.tables)), row.rank, row) for row in table)
    if stage.bracket:
        fought = (match for match in state.matches if match.contestants and match.is_needed and not match.rematch)
        rows = rank(stage.fighters, [(state.holders(match), match.outcome) for match in fought if match.outcome])
        by_fighter, place = {row.fighter: row for row in rows}, 1
        for level in stage.bracket.placings():
            yield from (
                ("", place, row) for row in sorted(map(by_fighter.__getitem__, level), key=lambda row: row.rank)
            )
            place += len(level)


def _standing(state: TournamentState, group: str, place: int, row: Row) -> list[Cell]:
    fighter, tally = row.fighter, row.tally
    entry = state.tournament.roster[fighter].value
    return [
        *(place, fighter, entry.name),
        *(tally.played, tally.wins, tally.draws, tally.losses),
        tally.points if state.tournament.config.has_table else None,
        *(tally.score_for, tally.score_against),
        state.balance(fighter) if state.ledgers else None,
        str(fighter in state.withdrawn).lower(),
        *(group or None, state.placings.get(fighter)),
        *_sign_up(type(entry), entry).values(),
    ]


def _sign_up(model: type[Entry], entry: Entry | None) -> dict[str, Cell]:
    """Return the rest of what `import` reads, by column, so that the standings can sign the field up again."""
    values = entry.model_dump() if entry else {}
    cells = {key: values.get(key) for key in ("github", "handle", "public_domain", *own_fields(model))}
    for item, (key, parts) in listed_fields(model).items():
        tables = dict(enumerate(values.get(key, ()), 1))
        cells |= {f"{item}{number}_{part}": tables.get(number, {}).get(part) for number in (1, 2) for part in parts}
    # The login is written as an address, since one such as `na` would be read as none.
    cells["github"] = cells["github"] and f"https://github.com/{cells['github']}"
    return {key: _cell(value) for key, value in cells.items()}


def _cell(value: Cell | tuple[Cell, ...]) -> Cell:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else value


def _sheet(columns: Iterable[str], rows: Iterable[list[Cell]]) -> bytes:
    """Write a CSV file.

    Text is always quoted, so that a semicolon in a name starts no cell, and the BOM tells Excel that it is UTF-8.
    """
    text = io.StringIO()
    text.write(",".join(columns) + "\r\n")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
