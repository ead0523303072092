"""The pages that players hand in from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from fightcard.core import limits
from fightcard.league.model import Tournament, told_apart
from fightcard.league.paths import FileKind
from fightcard.referee.tournament_state import TournamentState
from fightcard.rulebook.entry import Entry
from fightcard.site import addresses as at
from fightcard.site.model import Site
from fightcard.site.page import File, Page, data_script
from fightcard.site.play.match_forms import league_data
from fightcard.site.play.openings import barred_from


def play_pages(site: Site) -> Iterator[Page | File]:
    doing = "Sign up and report scores" if site.is_played_elsewhere else "Sign up, hand in orders and vote"
    about = f"{doing} in {site.settings.name}, with nothing to install."
    yield Page(at.PLAY, "play/index.html", "Play", {}, about)
    careers = site.statistics.careers.values()
    yield data_script(at.FIGHTERS_INDEX, "fightcardFighters", [(career.id, career.name) for career in careers])
    for career in careers:
        yield Page(at.next_moves(career.id), "play/next_moves.js", career.name, {"career": career})
    for state in site.states:
        context = {"view": site.views[state.id], "state": state, "form": _sign_up_form(site, state)}
        yield Page(at.sign_up(state.id), "play/sign_up.html", f"Sign up for {state.tournament.config.name}", context)


def _sign_up_form(site: Site, state: TournamentState) -> dict[str, Any] | None:
    """Return the sign-up form's data.

    Once sign-ups have closed it only corrects names, and with an empty roster there is no form.
    """
    tournament, is_open = state.tournament, state.takes_sign_ups
    if not (is_open or tournament.roster):
        return None
    # The same id in two tournaments is the same fighter, whose latest entry says who owns it.
    latest = {
        fighter: other.tournament
        for other in (*(reversed(site.states) if is_open else ()), state)
        for fighter in other.tournament.roster
    }
    return league_data(site, state) | {
        "is_open": is_open,
        "folder": f"{tournament.folder}/{FileKind.ROSTER}",
        "entries": {fighter: _to_start_from(fighter, source, tournament) for fighter, source in latest.items()},
        "labels": _labels({fighter: source.roster[fighter].value for fighter, source in latest.items()}),
        "common_keys": tournament.game.entry_model.common_keys(),
        "most_members": limits.MEMBERS,
        "entered": {fighter: filed.document.path for fighter, filed in tournament.roster.items()},
        "barred": barred_from(site.league_state, state),
        "is_full": state.is_full,
        "longest_id": limits.ID_LENGTH,
        "longest_name": limits.NAME_LENGTH,
        "longest_bio": limits.BIO_LENGTH,
    }


def _labels(entries: Mapping[str, Entry]) -> dict[str, str]:
    """Name each fighter in a list. Namesakes are told apart by what a player knows of themselves, and by their ids."""
    labels = {}
    for fighter, shown in told_apart(entries).items():
        entry = entries[fighter]
        known_by = entry.club or entry.handle or entry.login
        labels[fighter] = f"{shown.name}, {known_by}" if known_by and shown.name != entry.name else shown.name
    return labels


def _to_start_from(fighter: str, source: Tournament, tournament: Tournament) -> dict[str, Any]:
    """Return the values that a form starts from.

    From another tournament a fighter brings who they are, and their build only if the game is the same.
    """
    entry = source.roster[fighter].value.model_dump(mode="json", exclude_none=True)
    if source is tournament:
        return entry
    common = {*source.game.entry_model.common_keys()} & {*tournament.game.entry_model.common_keys()}
    keys = entry.keys() if source.game.id == tournament.game.id else common
    return {key: value for key, value in entry.items() if key in keys and key != "reserve"}
