"""The site's files for other programs, and the ids by which feed readers and calendars know an item again."""

from __future__ import annotations

from uuid import NAMESPACE_URL, UUID, uuid5

from fightcard.core.times import iso
from fightcard.referee.tournament_state import TournamentState

FIGHTCARD = uuid5(NAMESPACE_URL, "fightcard")


def tournament_uuid(state: TournamentState) -> UUID:
    """Make a tournament's UUID from what the draw freezes, so that it outlasts a new name or address, and differs
    between leagues.
    """
    fighters = state.draw.fighters if state.draw else ()
    return uuid5(FIGHTCARD, " ".join([state.id, iso(state.began), *fighters]))
