"""Putting names in place of ids, for readers who have only ever seen the site.

An action's answer gives ids, since a terminal's user types them back. Whoever came by a form knows none of them.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from fightcard.core.ids import slug
from fightcard.referee.league_state import LeagueState
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.stages import by_name, heat_title

Say = Callable[[str], str]
# An id within a path, an address, a login or backticks is quoted, and stays.
_ID = r"(?<![\w/@#.-])(?P<id>[a-z0-9][a-z0-9-]*)(?![\w/-]|\.\w)"


def match_name(state: TournamentState, match: Match) -> str:
    """Name a match as in "Anvil v Briar (Matchday 2)", or by its place alone if it has many sides or none yet."""
    say = state.tournament.words.say
    if state.ladder:
        return by_name(state, match)
    if len(match.fighters) > 2:
        return say(heat_title(state, match))
    title = state.title(match.id) + ", rematch" * bool(match.id.rematch)
    return f"{by_name(state, match)} ({say(title)})" if any(match.fighters) else say(f"{title}, bout {match.id.bout}")


def naming(tournament: str | None, *league_states: LeagueState) -> Say:
    """Return what names all tournaments, and one's fighters and matches. Of several states, the last counts most.

    With no `tournament`, it is the first that the text mentions.
    """
    states = [state for league_state in league_states for state in league_state.states.values()]

    def say(text: str) -> str:
        ids = {state.id for state in states}
        own = tournament if tournament in ids else next((one for one in re.findall(_ID, text) if one in ids), None)
        return _named(text, states, [state for state in states if state.id == own])

    return say


def _named(text: str, states: list[TournamentState], own: list[TournamentState]) -> str:
    titles = {state.id: state.tournament.config.name for state in states}
    names = titles | {one: filed.value.name for state in own for one, filed in state.tournament.roster.items()}
    matches = {str(match.id): (state, match) for state in own for match in (*state.matches, *state.unagreed)}

    def swap(found: re.Match[str]) -> str:
        if found["id"] in matches:
            return match_name(*matches[found["id"]]) + (found["colon"] or "")
        if (name := names.get(found["id"])) is None:
            return found[0]
        # An id such as `score` or `open` may be a word of ours, so it needs a sign that it is meant as an id.
        is_a_title = found["id"] in titles and text.endswith((" for ", " in ", " of "), 0, found.start())
        if found["id"].isalpha() and not (slug(name) == found["id"] or found["colon"] or is_a_title):
            return found[0]
        if found["colon"]:  # "anvil: Anvil, weapon 12" needs its name only once
            return "" if text.startswith(name, found.end()) else f"{name}: "
        return name + "," * text.startswith(tuple(f" {one}" for one in matches), found.end())

    whole_names = sorted({name for name in names.values() if name in text and name not in names}, key=len, reverse=True)
    kept = "".join(rf"|{re.escape(name)}(?![\w-])" for name in whole_names)
    return re.sub(rf"`[^`\n]*`{kept}|{_ID}(?P<colon>: )?", swap, text)
