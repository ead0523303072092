"""Shorter ways to change a roster: a list of names, one entry's keys, and a latecomer in one step."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Annotated

from fightcard.actions.arguments import Fighter, KeysOf, Pairs, Pasted, Upload
from fightcard.actions.configuring import DEFAULT
from fightcard.actions.entries import Keys, Name, Roster, add, entry_table, parse_entry, takes_entries
from fightcard.actions.offers import Offer, offered
from fightcard.actions.plan import Context, Plan, plan_filings
from fightcard.actions.ruling_plan import Drawn, Terms
from fightcard.actions.rulings import enter
from fightcard.core import limits
from fightcard.core.described import About
from fightcard.core.faults import Fault, Faults, Problem
from fightcard.core.schema import plain_key
from fightcard.core.text import shorten
from fightcard.league.document import read_text
from fightcard.referee.latecomers import has_room
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.members import split_members

_BY_ITSELF = "add this one by itself, with an id"
_CHANGES_HELP = f"Any key of the roster file: name=Ann, rating=1850. The value `{DEFAULT}` removes one."
Changes = Annotated[Pairs, KeysOf("entry"), About("Changes", _CHANGES_HELP, metavar="KEY=VALUE")]


# A list from a chat or a document has a number or a bullet before each name.
_MARK = re.compile(r"^(?:[0-9]{1,4}[.)]|[-*•–])\s+")
_RATED = re.compile(r"(.+?) *(?:[,;\t] *([0-9]{3,4})|\(([0-9]{3,4})\))")
_TEAM = re.compile(r"([^:]+): +(.+)")
_WITH_LOGIN = re.compile(r"(.+?),? +@(\S+)")
_NAMES_HELP = (
    "One to a line. For a GitHub login, write “Ann Lee @ann”; for a rating, “Ann Lee, 1850”; "
    "and for a team, “Aces: Ann, Bob”."
)
Names = Annotated[Upload, Pasted(limits.PLAYER_FILE_BYTES), About("Names", _NAMES_HELP)]


def _read_line(line: str) -> dict[str, object]:
    """Return the keys of a name, with any rating, members or login, or raise Problem."""
    name, keys = line, dict[str, object]()
    if rated := _RATED.fullmatch(name):
        name, keys["rating"] = rated[1], rated[2] or rated[3]
    # With only one name after it, a colon is a part of the name.
    has_more_cells = re.search(r"\t|, *[0-9]", name)
    if (team := _TEAM.fullmatch(name)) and len(members := split_members(team[2])) > 1:
        name, keys["members"] = team[1], members
    elif with_login := _WITH_LOGIN.fullmatch(name):
        name, keys["github"] = with_login[1], with_login[2]
    if has_more_cells or re.search(r";|,.*,", name):
        raise Problem(f"`{shorten(line, 60)}` is more than a name", "put one on each line, or import a sheet")
    return {"name": name, **keys}


def _takes_bare_names(state: TournamentState) -> bool:
    keys = state.tournament.game.entry_model.model_fields
    return takes_entries(state) and not any(key.is_required() for name, key in keys.items() if name != "name")


@offered(Offer("Paste a list of names", "tournament", _takes_bare_names, is_main=True))
def add_names(context: Context, tournament: TournamentState, names: Names) -> Plan:
    model, roster = tournament.tournament.game.entry_model, Roster(context.league_state, tournament, _BY_ITSELF)
    lines = [_MARK.sub("", line.strip()) for line in read_text(*names, limits.PLAYER_FILE_BYTES).splitlines()]
    listed = {number: name for number, name in enumerate(lines, 1) if name}
    if not 0 < len(listed) <= limits.FIGHTERS:
        raise Problem(f"this has {len(listed):,} names", f"give from 1 to {limits.FIGHTERS:,}", field="names")
    filings, faults, warnings, seen = [], [], [], dict[str, int]()
    for number, name in listed.items():
        try:
            entry = parse_entry(model, _read_line(name))
            if re.search(r" [0-9]{4}$", entry.name) and entry.rating is None:
                warnings.append(f"“{entry.name}” is taken as a name. If it ends in a rating, put a comma before that.")
            fighter = roster.id_for(entry.name, entry.github)
            if (first := seen.setdefault(fighter, number)) != number:
                raise Problem(
                    f"{entry.name} cannot be told from the name on line {first}", "add an initial, or drop one"
                )
            filings.append(roster.file(fighter, entry, may_replace=False))
        except Problem as problem:
            faults.append(Fault(names.name, problem.message, problem.remedy, number, field="names"))
        except Faults as error:
            faults += (replace(one, path=names.name, line=number, field="names") for one in error.faults)
    if faults:
        raise Faults(faults)
    return plan_filings(context, filings, warnings)


@offered(Offer("Edit", "fighter", help="Their name, and what else the roster says of them."))
def edit(context: Context, tournament: TournamentState, fighter: Fighter, keys: Changes) -> Plan:
    old = tournament.tournament.roster[fighter].value
    removed = {plain_key(key) for key, value in keys if value == DEFAULT}
    kept = {key: value for key, value in old.model_dump(exclude_none=True).items() if key not in removed}
    entry = parse_entry(type(old), kept | entry_table(type(old), [pair for pair in keys if pair[1] != DEFAULT]))
    roster = Roster(context.league_state, tournament, "")
    return plan_filings(context, [roster.file(fighter, entry, may_replace=True, is_whole=True, removed=removed)])


@offered(Offer("Let a latecomer in", "tournament", has_room, help="They are signed up, and play from now on."))
def latecomer(context: Context, tournament: Drawn, name: Name, keys: Keys = (), *, terms: Terms) -> Plan:
    files = add(context, tournament, name, keys).files
    with_reserve = Context.of(context.snapshot.changed(files), context.now)
    state = with_reserve.league_state.states[tournament.id]
    if not (new := state.tournament.roster.keys() - tournament.tournament.roster.keys()):
        remedy = "give another name; or if this is a reserve, let them in from the roster"
        raise Problem(f"{name} is on the roster already", remedy, field="name")
    plan = enter(with_reserve, state, Fighter(new.pop()), terms=terms)
    return replace(plan, files={**files, **plan.files})
