"""A tournament's matches and standings, for a spreadsheet."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable

from fightcard.core.outcome import Ending, from_quarters
from fightcard.core.times import iso
from fightcard.formats.table import Row, rank
from fightcard.games.contract import Entry
from fightcard.league.sheets.grid import FORMULA
from fightcard.league.sheets.headers import listed_fields, own_fields
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState

Cell = str | int | float | None

_MATCH_COLUMNS = ("match", "matchday", "stage", "deadline", "state", "winner", "ending", "superseded")
_STANDINGS_COLUMNS = ("rank", "fighter", "name", "played", "wins", "draws", "losses", "points")


def matches_sheet(state: TournamentState) -> bytes:
    of_side = ("fighter", "name", "votes", "score" if state.tournament.game.keeps_score else "damage_taken")
    columns = (*_MATCH_COLUMNS, *(f"{column}_{side}" for side in (1, 2) for column in of_side))
    return _sheet(columns, (_match_row(state, match) for match in state.matches))


def standings_sheet(state: TournamentState) -> bytes:
    rows = [(row.rank, row) for row in state.table] if state.tournament.config.has_table else _by_progress(state)
    game = state.tournament.game
    columns = (*_STANDINGS_COLUMNS, *game.totals, "roost_points", "withdrawn", *_sign_up(game.entry_model, None))
    return _sheet(columns, (_standing(state, place, row) for place, row in rows))


def _match_row(state: TournamentState, match: Match) -> list[Cell]:
    played, ending = match.played, match.outcome.ending.value if match.outcome else None
    cells: list[Cell] = [str(match.id), match.id.matchday, state.matchday_title(match.id.matchday)]
    cells += [iso(match.deadline), match.state.value, match.winner, ending, str(match.superseded).lower()]
    for side, fighter in enumerate(played.fighters if played else match.fighters):
        cells += [fighter, state.tournament.roster[fighter].value.name if fighter else None]
        cells.append(played.count.votes[side] if played and played.count else None)
        cells.append((played.outcome.score or played.outcome.damage_taken)[side] if played and played.fight else None)
    return cells


def _by_progress(state: TournamentState) -> list[tuple[int, Row]]:
    """A knockout has no table, so its fighters are placed by how far they have come."""
    if state.draw is None:
        return []
    matches = [bout[-1] for bout in state.bouts.values()]
    reached = {
        fighter: match.id.matchday + (match.advances == fighter) for match in matches for fighter in match.fighters
    }
    meetings = [
        (match.pair, match.outcome)
        for match in matches
        if match.pair and match.outcome and match.outcome.ending is not Ending.BYE
    ]
    rows = sorted(rank(state.draw.fighters, meetings, (), []), key=lambda row: -reached[row.fighter])
    places: dict[int, int] = {}
    return [(places.setdefault(reached[row.fighter], place), row) for place, row in enumerate(rows, 1)]


def _standing(state: TournamentState, place: int, row: Row) -> list[Cell]:
    fighter, tally = row.fighter, row.tally
    entry = state.tournament.roster[fighter].value
    return [
        *(place, fighter, entry.name),
        *(len(tally.meetings), tally.wins, tally.draws, tally.losses),
        tally.points if state.tournament.config.has_table else None,
        *(from_quarters(tally.dealt), from_quarters(tally.taken)),
        state.balance(fighter) if state.ledgers else None,
        str(fighter in state.withdrawn).lower(),
        *_sign_up(type(entry), entry).values(),
    ]


def _sign_up(model: type[Entry], entry: Entry | None) -> dict[str, Cell]:
    """The rest of what `import` reads, by column, so that the standings can sign the field up again."""
    values = entry.model_dump() if entry else {}
    cells = {key: values.get(key) for key in ("github", "handle", "public_domain", *own_fields(model))}
    for item, (key, parts) in listed_fields(model).items():
        tables = dict(enumerate(values.get(key, ()), 1))
        cells |= {f"{item}{number}_{part}": tables.get(number, {}).get(part) for number in (1, 2) for part in parts}
    # As an address, since a login such as `na` would be read as none.
    cells["github"] = cells["github"] and f"https://github.com/{cells['github']}"
    return {key: str(cell).lower() if isinstance(cell, bool) else cell for key, cell in cells.items()}


def _sheet(columns: Iterable[str], rows: Iterable[list[Cell]]) -> bytes:
    """Text is always quoted, so that a semicolon in a name starts no cell. The BOM tells Excel that it is UTF-8."""
    text = io.StringIO()
    text.write(",".join(columns) + "\r\n")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
