"""The rulings that bring a reserve in, and those that put a mistake right."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from fightcard.actions.arguments import Argument, ArgumentKind
from fightcard.actions.entries import entry_table, parse_entry
from fightcard.actions.plan import Context, Plan
from fightcard.actions.ruling import Drawn, Terms, plan_ruling
from fightcard.core import limits
from fightcard.core.faults import Fault, Faults, Problem
from fightcard.core.text import listing, plural
from fightcard.games.contract import Entry
from fightcard.league.roster import build_keys
from fightcard.league.rulings import Mend
from fightcard.league.writing import to_toml
from fightcard.referee.bans import why_barred
from fightcard.referee.tournament_state import TournamentState

Reserve = Annotated[str, Argument(ArgumentKind.FIGHTER, "The reserve who comes in. `add` signs one up.")]
Old = Annotated[str, Argument(ArgumentKind.FIGHTER, "Who leaves.", "OLD")]
New = Annotated[str, Argument(ArgumentKind.FIGHTER, "The reserve who takes the place. `add` signs one up.", "NEW")]
Mistyped = Annotated[str, Argument(ArgumentKind.FIGHTER, "Whose build was mistyped.")]
Keys = Annotated[
    Sequence[tuple[str, str]],
    Argument(ArgumentKind.TEXT, 'As it should be: weapon=11, "combo=36: Uppercut" …', "KEY=VALUE", ArgumentKind.TEXT),
]
Number = Annotated[
    int, Argument(ArgumentKind.NUMBER, "The ruling's number, as the site shows it.", "N", most=limits.LIST_LENGTH)
]


def enter(context: Context, tournament: Drawn, fighter: Reserve, *, terms: Terms) -> Plan:
    return plan_ruling(context, tournament, terms, {"kind": "enter", **_arrival(tournament, fighter)})


def substitute(context: Context, tournament: Drawn, old: Old, new: New, *, terms: Terms) -> Plan:
    return plan_ruling(context, tournament, terms, {"kind": "substitute", "replaces": old, **_arrival(tournament, new)})


def mend(context: Context, tournament: Drawn, fighter: Mistyped, keys: Keys, *, terms: Terms) -> Plan:
    old = tournament.tournament.entry(fighter)
    given = entry_table(type(old), keys)
    new = _with_keys(old, {**build_keys(old), **given})
    if others := [f"`{key}`" for key in given if key in Entry.model_fields]:
        raise Problem(f"a build does not hold {listing(others, 'or')}", "`fightcard add --replace` changes the rest")
    if new.build == old.build:
        raise Problem(f"{fighter} has that build already", "`fightcard add --replace` changes names, with no ruling")
    table = {"kind": "mend", "fighter": fighter, "was": build_keys(old), "build": build_keys(new)}
    return plan_ruling(context, tournament, terms, table, files=_roster_file(tournament, fighter, new))


def revoke(context: Context, tournament: Drawn, number: Number, *, terms: Terms) -> Plan:
    rulings, files = tournament.tournament.rulings, {}
    if number > len(rulings):
        raise Problem(f"there is no ruling {number:,}", f"{tournament.id} has had {plural(len(rulings), 'ruling')}")
    if isinstance(ruling := rulings[number - 1].value, Mend):
        as_it_was = _with_keys(tournament.tournament.entry(ruling.fighter), ruling.was)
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
        raise Faults([Fault("", message, "let the ruling stand, or have those files taken back first")]) from None


def _arrival(state: TournamentState, fighter: str) -> dict[str, Any]:
    if fighter in state.refused:
        raise Problem(why_barred(state, fighter), "bring in another reserve")
    if fighter not in state.reserves:
        remedy = f"name {listing(state.reserves, 'or')}" if state.reserves else "`fightcard add` signs up a reserve"
        raise Problem(f"{fighter} is no reserve, having had a place in {state.id} already", remedy)
    return {"fighter": fighter, "build": build_keys(state.tournament.entry(fighter))}


def _with_keys(entry: Entry, build: Mapping[str, Any]) -> Entry:
    return parse_entry(type(entry), {**entry.model_dump(include=set(Entry.model_fields), exclude_none=True), **build})


def _roster_file(state: TournamentState, fighter: str, entry: Entry) -> dict[str, bytes]:
    table = entry.model_dump(mode="json", exclude_defaults=True)
    return {state.tournament.roster[fighter].document.path: to_toml(table).encode()}
