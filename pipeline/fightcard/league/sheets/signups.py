"""The rows of a sheet of sign-ups, as roster files."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from fightcard.core.faults import Problem, Problems
from fightcard.core.ids import parse_id
from fightcard.games.contract import Entry
from fightcard.league.sheets import cells
from fightcard.league.sheets.grid import Row
from fightcard.league.sheets.headers import listed_fields, own_fields
from fightcard.league.sheets.sheet import Sheet

# A number and a name in one cell: "36: Infernal Uppercut" or "Infernal Uppercut (36)".
_BOTH = (r"(?P<number>[0-9]{1,3}) ?[-–:.,)=]? (?P<name>.+)", r"(?P<name>.+?) ?[(:=–-] ?(?P<number>[0-9]{1,3})\)?")


class Signup(NamedTuple):
    """`id` is empty unless the sheet gives one. `entry.model_fields_set` has the keys that the sheet speaks of."""

    line: int
    id: str
    entry: Entry


def read_signups(sheet: Sheet, model: type[Entry]) -> list[Signup]:
    # Forms number their responses in a column called ID.
    if all(sheet.cell(row, "id").isdigit() for row in sheet.rows) and not all(
        sheet.cell(row, "id") == sheet.cell(row, "name") for row in sheet.rows
    ):
        sheet.columns.pop("id", None)
    signups = []
    for row in sheet.rows:
        fighter, public_domain = "", {}
        with sheet.at(row.line):
            fighter = parse_id(given) if (given := sheet.cell(row, "id")) else ""
        with sheet.at(row.line):
            if "public_domain" in sheet.columns:
                public_domain = {"public_domain": cells.parse_yes(sheet.cell(row, "public_domain"))}
        with sheet.at(row.line):
            signups.append(Signup(row.line, fighter, _entry(model, {**_table(sheet, row, model), **public_domain})))
    return signups


def _table(sheet: Sheet, row: Row, model: type[Entry]) -> dict[str, Any]:
    table: dict[str, Any] = {"name": sheet.cell(row, "name")}
    if not cells.is_blank(login := sheet.cell(row, "github")):
        table["github"] = cells.plain_login(login)
    table |= {key: cells.plain_number(sheet.cell(row, key)) for key in own_fields(model) if key in sheet.columns}
    for item, (key, parts) in listed_fields(model).items():
        if prefixes := sorted({column.partition("_")[0] for column in sheet.columns if column.startswith(item)}):
            table[key] = list(_items(sheet, row, prefixes, parts))
    return table


def _items(sheet: Sheet, row: Row, prefixes: Sequence[str], parts: Sequence[str]) -> Iterator[dict[str, str]]:
    for prefix in prefixes:
        item = {part: sheet.cell(row, f"{prefix}_{part}") for part in parts}
        if all(map(cells.is_blank, item.values())):
            continue
        if f"{prefix}_number" not in sheet.columns:
            both = (re.fullmatch(pattern, item["name"][:200]) for pattern in _BOTH)
            item |= next((found.groupdict() for found in both if found), {})
        item["number"] = cells.plain_number(item["number"])
        yield {part: value for part, value in item.items() if value or part in ("name", "number")}


def _entry(model: type[Entry], table: dict[str, Any]) -> Entry:
    try:
        return model.parse(table)
    except Problems as error:
        raise Problems(_in_sheet_terms(problem, table) for problem in error.problems) from None


def _in_sheet_terms(problem: Problem, table: Any) -> Problem:
    column = " ".join(str(step + 1) if isinstance(step, int) else step.removesuffix("s") for step in problem.at)
    for step in problem.at:
        table = table[step]
    if table == "":
        return Problem(f"this row has no {column}", "fill it in, or delete the row")
    return Problem(f"{column}: {problem.message}", problem.remedy)
