"""The sign-up form's data."""

from __future__ import annotations

from typing import Any

from fightcard.core import limits
from fightcard.league.paths import FileKind
from fightcard.referee.bans import bans
from fightcard.referee.tournament_state import TournamentState
from fightcard.site.model import Site
from fightcard.site.play.league import league_data


def sign_up_form(site: Site, state: TournamentState) -> dict[str, Any] | None:
    """None once sign-ups have closed."""
    if not state.takes_sign_ups:
        return None
    tournament, config = state.tournament, state.tournament.config
    # The same id in two tournaments is the same fighter, whose latest entry says who owns it.
    rosters = (other.tournament.roster for other in (*reversed(site.states), state))
    followed = site.league_state.states.get(config.follows or "")
    barred = {ban.fighter: followed.tournament.entry(ban.fighter).github for ban in bans(followed)} if followed else {}
    return league_data(site, state) | {
        "game": tournament.game.id,
        "folder": f"{tournament.folder}/{FileKind.ROSTER}",
        "owners": {fighter: filed.value.github for roster in rosters for fighter, filed in roster.items()},
        "entered": sorted(tournament.roster),
        "barred": barred,
        "is_full": len(tournament.roster.keys() - state.refused) >= config.max_fighters,
        "longest_id": limits.ID_LENGTH,
        "longest_name": limits.NAME_LENGTH,
    }
