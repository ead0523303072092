"""The host's page, and the scripts that hold its data. Each tournament has its own, loaded when it is opened."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from fightcard.core.times import iso
from fightcard.league.config import Config
from fightcard.league.presets import PRESETS
from fightcard.league.settings import Settings
from fightcard.referee.inputs.contract import HandedIn
from fightcard.referee.inputs.kinds import asked_of_fighters
from fightcard.referee.tournament_state import TournamentState
from fightcard.reports.announcements import Announcements
from fightcard.reports.recap import latest_matchday
from fightcard.reports.remedies import host_tasks
from fightcard.reports.stages import by_name
from fightcard.rulebook.registry import GAMES
from fightcard.site import addresses as at
from fightcard.site.game_pages import Data
from fightcard.site.host.declared import all_offered, controls_of, plain
from fightcard.site.host.starts import SIZES, start_data
from fightcard.site.host.subjects import offered_in, open_keys, tournament_data
from fightcard.site.model import Site
from fightcard.site.page import Deferred, Item, Page, data_script, post_script
from fightcard.site.tournament_view import TournamentView


def host_pages(site: Site) -> Iterator[Item]:
    yield Page(at.HOST, "host.html", "Host", {}, "What waits for the host, and all that a host can do.")
    yield _script("host/league.js", lambda: _league(site))
    yield _script("host/forms.js", lambda: _forms(site))
    yield _script("host/starts.js", lambda: {"sizes": SIZES, "presets": [start_data(name) for name in _starts(site)]})


def tournament_scripts(site: Site, view: TournamentView) -> Iterator[Item]:
    yield _script(at.tournament(view.id, "host.js"), lambda: tournament_data(site, view))
    if not view.state.finished:
        path = at.forum_post(view.id, "reminder")
        yield Deferred(path, lambda: post_script(path, Announcements(view.state, site.settings.url).missing()))


def _script(path: str, make: Callable[[], Data]) -> Deferred:
    return Deferred(path, lambda: data_script(path, "fightcardHostData", make()))


def _starts(site: Site) -> list[str]:
    return list(dict.fromkeys([*PRESETS, *site.game_ids]))


def _forms(site: Site) -> Data:
    games = {preset.game for preset in PRESETS.values()} | set(site.game_ids)
    return {
        "offers": [one.describe() for one in all_offered()],
        "league": controls_of(Settings),
        "tournament": controls_of(Config),
        "house_rules": {game: controls_of(GAMES[game].house_rules_model) for game in sorted(games)},
    }


def _league(site: Site) -> Data:
    return {
        "settings": plain(site.settings),
        "words": site.league_state.league.words.swaps,
        "offers": open_keys([one for one in all_offered() if one.offer.on == "league"], site.league_state.league),
        "tournaments": [_summary(view) for view in site.views.values()],
    }


def _summary(view: TournamentView) -> Data:
    """Say what the first screen shows of a tournament."""
    state = view.state
    summary: Data = {"id": view.id, "name": view.name, "status": view.status, "is_finished": state.finished}
    summary["words"] = view.config.words.swaps
    if state.finished:
        return summary
    say = state.tournament.words.say
    names = {str(match.id): match for match in (*state.matches, *state.unagreed) if match.wait}
    tasks = [
        {
            "what": say(task.reason or task.what),
            "matches": [[one, say(state.title(names[one].id)), by_name(state, names[one])] for one in task.matches],
            "ways": [
                {"advice": say(way.advice), "action": way.call.command, "given": way.call.given} for way in task.ways
            ],
        }
        for task in host_tasks(state)
    ]
    kind, due = asked_of_fighters(state), [match for match in view.next_up if not match.is_live]
    missing = [
        view.names[fighter]
        for match in due
        for fighter in match.contestants or ()
        if kind and kind.handed_in(state, match, fighter) in (HandedIn.NOT_YET, HandedIn.AGAIN)
    ]
    return summary | {
        "field": len(view.field),
        "is_open": state.tournament.is_open,
        "progress": state.draw and view.progress,
        "closes": iso(view.config.signups_close) if view.times_sign_ups and not state.draw else None,
        "deadline": iso(due[0].deadline) if due else None,
        "missing": list(dict.fromkeys(missing)) if kind and due else None,
        "tasks": tasks,
        "offers": open_keys([one for one in offered_in(state, "tournament") if one.offer.is_main], state),
        "posts": [[label, at.forum_post(view.id, name)] for label, name in _posts(state, has_deadline=bool(due))],
    }


def _posts(state: TournamentState, has_deadline: bool) -> Iterator[tuple[str, str]]:
    """Yield the label and the name of each post that a host may want to copy now."""
    if has_deadline:
        yield "A reminder", "reminder"
    if not state.draw:
        yield "Who has signed up", "roster"
    if state.bouts:
        day = latest_matchday(state)
        yield f"A recap: {state.tournament.words.say(state.matchday_title(day))}", f"day{day}"
    if state.draw:
        yield "The standings", "standings"
