"""The sign-up form's data."""

from __future__ import annotations

from typing import Any

from fightcard.core import limits
from fightcard.league.paths import FileKind
from fightcard.referee.tournament_state import TournamentState
from fightcard.site.model import Site
from fightcard.site.play.league import league_data
from fightcard.site.play.openings import barred_from, is_full


def sign_up_form(site: Site, state: TournamentState) -> dict[str, Any] | None:
    """None once sign-ups have closed."""
    if not state.takes_sign_ups:
        return None
    tournament = state.tournament
    # The same id in two tournaments is the same fighter, whose latest entry says who owns it.
    rosters = (other.tournament.roster for other in (*reversed(site.states), state))
    return league_data(site, state) | {
        "folder": f"{tournament.folder}/{FileKind.ROSTER}",
        "owners": {fighter: filed.value.github for roster in rosters for fighter, filed in roster.items()},
        "entered": sorted(tournament.roster),
        "barred": barred_from(site.league_state, state),
        "is_full": is_full(state),
        "longest_id": limits.ID_LENGTH,
        "longest_name": limits.NAME_LENGTH,
    }
