"""The sign-up form's data."""

from __future__ import annotations

from typing import Any

from fightcard.core import limits
from fightcard.league.paths import Kind
from fightcard.referee.bans import bans
from fightcard.referee.season import Season
from fightcard.site.model import Site
from fightcard.site.play.league import league_data


def sign_up_form(site: Site, season: Season) -> dict[str, Any] | None:
    """None once sign-ups have closed."""
    if not season.takes_sign_ups:
        return None
    tournament, config = season.tournament, season.tournament.config
    # The same id in two tournaments is the same fighter, whose latest entry says who owns it.
    rosters = (other.tournament.roster for other in (*reversed(site.seasons), season))
    followed = site.verdict.seasons.get(config.follows or "")
    barred = {ban.fighter: followed.tournament.entry(ban.fighter).github for ban in bans(followed)} if followed else {}
    return league_data(site, season) | {
        "game": tournament.game.id,
        "folder": f"{tournament.folder}/{Kind.ROSTER}",
        "owners": {fighter: filed.value.github for roster in rosters for fighter, filed in roster.items()},
        "entered": sorted(tournament.roster),
        "barred": barred,
        "is_full": len(tournament.roster.keys() - season.refused) >= config.max_fighters,
        "longest_id": limits.ID_LENGTH,
        "longest_name": limits.NAME_LENGTH,
    }
