"""Whom the draw leaves out, and the builds that it holds, given the rulings on the roster."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fightcard.core.faults import Problem, Problems
from fightcard.games.contract import Build, Entry
from fightcard.league.model import Tournament
from fightcard.league.rulings import Arrival, Mend, Ruling


def drawn_fighters(record: dict[str, Any]) -> list[str]:
    """From a stored draw, which anyone may have mangled."""
    fighters = record.get("fighters")
    return [str(fighter) for fighter in fighters] if isinstance(fighters, list) else []


def brought_in(tournament: Tournament) -> set[str]:
    """The reserves whom a ruling names, even one that was revoked."""
    return {filed.value.fighter for filed in tournament.rulings if isinstance(filed.value, Arrival)}


def left_out(tournament: Tournament) -> frozenset[str]:
    """With no stored draw to say who came too late, the files that say so themselves, and the rulings."""
    roster, stored = tournament.roster, tournament.stored_draw
    marked = frozenset(fighter for fighter, filed in roster.items() if filed.value.reserve)
    drawn = roster.keys() & drawn_fighters(stored.table) if stored else set()
    return marked | (roster.keys() - drawn if len(drawn) > 1 else brought_in(tournament))


def build_keys(entry: Entry) -> dict[str, Any]:
    """The game's own lines of a roster file, as a ruling records them."""
    return entry.model_dump(mode="json", exclude=set(Entry.model_fields), exclude_none=True)


def with_build(tournament: Tournament, keys: Mapping[str, Any]) -> Entry:
    """A nameless fighter with these lines. Raises Problems."""
    return tournament.game.entry_model.parse({**keys, "name": "-"})


def build_problems(tournament: Tournament, ruling: Ruling) -> list[Problem]:
    problems: list[Problem] = []
    for key, keys in ruling.builds.items():
        try:
            with_build(tournament, keys)
        except Problems as error:
            unstated = Problem(f"`{key}` is missing", f"add `{key} = {{ … }}`, with the game's keys of the roster file")
            problems += [problem.under(key) for problem in error.problems] if keys else [unstated]
    return problems


def drawn_builds(tournament: Tournament) -> dict[str, Build]:
    """A mend changes the roster file, and never the draw."""
    builds = {fighter: filed.value.build for fighter, filed in tournament.roster.items()}
    rulings = sorted((filed.value for filed in tournament.rulings), key=lambda ruling: ruling.date)
    mends = (ruling for ruling in reversed(rulings) if isinstance(ruling, Mend))
    return builds | {mend.fighter: with_build(tournament, mend.was).build for mend in mends}
