"""Which column of a sheet of results holds what, going by the words of its heading."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from fightcard.core import limits
from fightcard.core.faults import Problem
from fightcard.core.remedies import Way
from fightcard.core.text import listing, shown
from fightcard.league.sheets.headers import MOST_COLUMNS, words

# Each kind of column, and the words that may make up its heading beside that of a side.
_KINDS = {
    "player": "player name fighter team participant entrant competitor racer driver side opponent",
    "score": "score result goal point pt game leg frame set win won outcome final full time ft",
    "rating": "rating",
}
_WHOLE_MATCH = {
    "round": "round day stage week rd rnd phase heat race number",
    "date": "date played when on timestamp time completed at",
    "forfeit": "forfeit forfeited walkover",
}
_SIDES = {"white": 1, "home": 1, "a": 1, "black": 2, "away": 2, "visitor": 2, "b": 2, "opponent": 2, "c": 3, "d": 4}
_SIDES |= {"three": 3, "four": 4} | {str(side): side for side in range(1, limits.SIDES + 1)}
_BY_OUTCOME = {"winner": "winner", "winning": "winner", "loser": "loser", "losing": "loser"}
_OWN = {"round": "stage", "deadline": "deadline", "winner": "winner", "matchday": "matchday"}
_OWN |= {key: key for key in ("date", "state", "ending", "superseded", "superseded_by")}
_OWN_SIDE = {"id": "fighter", "player": "name", "score": "score", "taken": "damage_taken", "points": "points"}
KEYS = (
    *("round", "date", "result", "verdict", "winner", "loser", "forfeit"),
    *(f"{kind}{side}" for side in range(1, limits.SIDES + 1) for kind in _KINDS),
)


def is_own(headings: Sequence[str]) -> bool:
    """Tell whether these are the headings of the matches.csv that fightcard publishes."""
    return {"match", "state", "fighter_1", "name_1"} <= set(headings)


def find_columns(headings: Sequence[str], named: Mapping[str, str]) -> dict[str, int]:
    """Return each key's column, or raise Problem if two could be it. `named` has the headings that the host gave."""
    if is_own(headings):
        sides = range(1, limits.SIDES + 1)
        wanted = _OWN | {f"{key}{side}": f"{heading}_{side}" for side in sides for key, heading in _OWN_SIDE.items()}
        return {key: headings.index(heading) for key, heading in wanted.items() if heading in headings}
    given = {heading.casefold(): key for key, heading in named.items()}
    found, chosen = defaultdict[str, list[int]](list), {}
    for index, heading in enumerate(headings[:MOST_COLUMNS]):
        if key := given.get(heading.casefold()):
            chosen[key] = index
        elif key := _key_of(heading):
            found[key].append(index)
    _number_the_sides(found, headings)
    for key, indexes in found.items():
        if key not in named and len(indexes) > 1:
            could = listing((shown(headings[index]) for index in indexes[:5]), "or")
            ways = (
                Way.again(f"if it is {shown(headings[one])}", column=f"{key}={headings[one]}") for one in indexes[:5]
            )
            raise Problem(f"`{key}` could be {could}", "rename one of them", ways=tuple(ways))
    return {key: indexes[0] for key, indexes in found.items() if key not in named and key in KEYS} | chosen


def _key_of(heading: str) -> str | None:
    said = set(words(re.sub(r"(?i)^p(?=[0-9])", "player ", heading)))
    for key, allowed in _WHOLE_MATCH.items():
        if said <= set(allowed.split()) and said - {"number", "time", "on", "at", "played"}:
            return key
    sides = {str(_SIDES.get(word) or _BY_OUTCOME[word]) for word in said if word in _SIDES or word in _BY_OUTCOME}
    rest, side = said.difference(_SIDES, _BY_OUTCOME), "".join(sides)
    # A heading such as `A` or `2` names a side, and does not say what of that side the column holds.
    is_bare_side = not rest and side.isdigit() and not said & {"white", "black", "home", "away", "visitor", "opponent"}
    if len(sides) > 1 or not said or is_bare_side:
        return None
    for kind, allowed in _KINDS.items():
        own = rest if kind == "player" else rest.difference(_KINDS["player"].split())
        if own <= set(allowed.split()) - ({"final", "full", "time"} if len(own) == 1 else set()):
            return side if kind == "player" and side in _BY_OUTCOME else f"{kind}{side}"
    return None


def _number_the_sides(found: defaultdict[str, list[int]], headings: Sequence[str]) -> None:
    """Give a side to each column whose heading names none, by its place among its like."""
    if "loser" in found and not {"player", "player1"} & found.keys():
        for side, outcome in enumerate(("winner", "loser"), 1):
            for kind in _KINDS:
                if indexes := found.get(outcome if kind == "player" else f"{kind}{outcome}"):
                    found[f"{kind}{side}"] = indexes
    # Beside a result, such as 1-0, chess programs show the points that each player had before the round.
    scores = found.pop("score", [])
    results = [index for index in scores if {"result", "outcome"} & set(words(headings[index]))]
    others = [index for index in scores if index not in results]
    if results and len(others) != 1:
        others = [index for index in others if "score" in words(headings[index])]
    if len(others) == 1 and "score2" not in found:
        results, others = others + results, []
    for key, index in zip(("result", "verdict"), results, strict=False):
        found[key] = [index]
    for kind, indexes in (("player", found.pop("player", [])), ("score", others), ("rating", found.pop("rating", []))):
        for side, index in enumerate(indexes, 1):
            found[f"{kind}{side}"].append(index)
