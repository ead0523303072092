"""Tells what kind of file holds a past tournament, and reads it."""

from __future__ import annotations

from collections.abc import Mapping

from fightcard.core import limits
from fightcard.core.faults import Faults, Problem
from fightcard.league.past import challonge, trf
from fightcard.league.past.dates import Dates
from fightcard.league.past.model import Past
from fightcard.league.past.sheet import read_results
from fightcard.league.sheets.grid import Sheet
from fightcard.league.toml_text import Unreadable


def read_past(
    path: str, data: bytes, dates: Dates, named: Mapping[str, str], encoding: str | None
) -> tuple[Sheet, Past]:
    """Return the file, which holds the faults of its lines, and what the rest of it says. Raises Faults."""
    try:
        sheet = Sheet.read(path, data, encoding)
        if challonge.is_json(sheet):
            past = challonge.read_challonge(sheet, dates)
        else:
            past = trf.read_trf(sheet, dates) if trf.is_trf(sheet) else read_results(sheet, dates, named)
        if not (sheet.faults or any(game.players[1:] for game in past.games)):
            raise Problem("this file has no match with a result", "see that it is the right file")
        if len(past.players) > limits.FIGHTERS or len(past.games) > limits.MATCHES:
            most = f"{limits.FIGHTERS:,} players and {limits.MATCHES:,} matches"
            raise Problem(f"this is larger than a tournament may be: {most}", "split it in two")
    except Unreadable as error:
        raise Faults([error.fault(path)]) from None
    except Problem as problem:
        raise Faults([problem.fault(path)]) from None
    return sheet, past
