"""What every form's script needs to know of the league."""

from __future__ import annotations

from typing import Any

from fightcard.referee.tournament_state import TournamentState
from fightcard.site.model import Site

BUNDLE = "js/fightcard-crypto.js"


def league_data(site: Site, state: TournamentState) -> dict[str, Any]:
    settings = site.settings
    return {
        "league": site.storage_name,
        "repository": settings.repository,
        "branch": settings.branch,
        "tournament": state.id,
    }
