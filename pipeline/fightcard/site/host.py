"""The host's page: what waits, and a form for each action, made from that action's own arguments."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from fightcard.actions.arguments import Action, Field
from fightcard.actions.registry import ACTIONS, load_action
from fightcard.core.faults import Faults, Problem
from fightcard.core.remedies import Way
from fightcard.referee.match import Match
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.remedies import host_tasks
from fightcard.site import addresses as at
from fightcard.site.game_pages import Data
from fightcard.site.model import Site
from fightcard.site.page import Page
from fightcard.site.play.match_forms import chain_data

_MOST_FINISHED = 3
# These groups of options are seldom wanted.
_FOLDED = ("terms", "options")
# These actions, and one option, mean something only where fightcard plays the fights.
_OF_FIGHTS = ("poll", "rolls", "rule mend", "rule repeat", "turn")
# No form has these options: open orders cannot go through a public issue, and pasted text has no encoding.
_OF_TERMINALS = ("open", "encoding")


def host_pages(site: Site) -> Iterator[Page]:
    unused = (*_OF_FIGHTS * site.is_played_elsewhere, *["clear-demo"] * (not site.settings.demo))
    actions = [load_action(name) for name in ACTIONS if name not in unused]
    finished = [state for state in site.states if state.finished][:_MOST_FINISHED]
    states = [*(state for state in site.states if not state.finished), *finished]
    tasks = [
        (state, task.what, [(way.advice, _filled_in(way, actions)) for way in task.ways])
        for state in site.states
        for task in host_tasks(state)
    ]
    data = {
        "repository": site.settings.repository,
        "actions": {action.name: _action(action, states, unused) for action in actions},
        "tournaments": {state.id: _tournament(site, state) for state in states},
    }
    context = {"tasks": tasks, "actions": actions, "states": states, "data": data}
    yield Page(at.HOST, "host.html", "Host", context, "What waits for the host, and all that a host can do.")


def _action(action: Action, states: Sequence[TournamentState], unused: Sequence[str]) -> Data:
    return {
        "fields": [_field(field) for field in action.fields if field.name not in (*_OF_TERMINALS, *unused)],
        "tournaments": [state.id for state in states if _suits(action, state)],
        "needs_confirming": action.needs_confirming,
    }


def _field(field: Field) -> Data:
    return {
        "name": field.name,
        "kind": field.type.kind,
        "keys": field.keys and field.keys.kind,
        "choices": [choice for choice, _ in field.type.bounds().get("choices", ())],
        # Drop what only a terminal needs: the marks around a command, and a shell's quotes.
        "help": re.sub('[`"]', "", field.about.help),
        "is_required": field.is_required,
        "takes_several": field.takes_several,
        "is_folded": field.group in _FOLDED and not field.is_required,
    }


def _suits(action: Action, state: TournamentState) -> bool:
    try:
        for requires in filter(None, (field.requires for field in action.fields)):
            requires.check(state)
    except (Problem, Faults):
        return False
    return True


def _tournament(site: Site, state: TournamentState) -> Data:
    tournament, game = state.tournament, state.tournament.game
    names = {fighter: tournament.entry(fighter).name for fighter in tournament.roster}
    # What is still to be played comes first, and then what was played last.
    ahead = sorted((match for match in state.matches if not match.is_decided), key=lambda match: match.deadline)
    played = [match for match in state.matches if match.is_decided and match.contestants][::-1]
    sealing = {
        "game": game.id,
        "chain": chain_data(tournament.chain),
        **site.games[game.id].for_rules(game.house_rules),
    }
    return {
        "name": tournament.config.name,
        "folder": tournament.folder,
        "fighters": sorted(names.items(), key=lambda item: item[1].casefold()),
        "matches": [_match(match) for match in (*ahead, *played)],
        "sealing": sealing if game.orders else None,
    }


def _match(match: Match) -> Data:
    rounds = [] if match.is_decided else [window.beacon_round for window in match.windows]
    return {"id": str(match.id), "fighters": match.fighters, "turn": match.turn, "rounds": rounds}


def _filled_in(way: Way, actions: Sequence[Action]) -> Data | None:
    """Return the form that a way fills in, or None if only a terminal can take that way."""
    if all(action.name != way.call.command for action in actions):
        return None
    return {"action": way.call.command, "given": way.call.given}
