"""Ids by which feed readers and calendars know an item again."""

from __future__ import annotations

from uuid import NAMESPACE_URL, UUID, uuid5

from fightcard.core.times import iso
from fightcard.referee.season import Season

FIGHTCARD = uuid5(NAMESPACE_URL, "fightcard")


def season_uuid(season: Season) -> UUID:
    """Made only of what the draw freezes, so it outlasts a new name or address, and differs between leagues."""
    fighters = season.draw.fighters if season.draw else ()
    return uuid5(FIGHTCARD, " ".join([season.id, iso(season.tournament.config.signups_close), *fighters]))
