"""This module warns a host whose deadlines are too close together for a league that GitHub runs."""

from __future__ import annotations

from datetime import timedelta
from itertools import pairwise

from fightcard.core.times import spell_span
from fightcard.league.config import Config
from fightcard.league.settings import Settings

# GitHub's timers have been seen to fire about five hours late, and players then need time to see what is new.
_LEAST_GAP = timedelta(hours=12)


def lateness_warnings(config: Config, settings: Settings) -> list[str]:
    """Return a warning if a draw or a result that comes hours late would leave no time before the next deadline."""
    if config.is_live or config.seed or not settings.repository:
        return []
    schedule = config.schedule
    deadlines = [config.signups_close, *filter(None, [schedule.first]), *schedule.deadlines]
    gaps = [later - earlier for earlier, later in pairwise(deadlines)]
    gap = min([*gaps, *(length.span for length in (schedule.every, schedule.turn) if length)])
    if gap - schedule.grace.span >= _LEAST_GAP:
        return []
    return [
        f"GitHub may publish a draw or a result hours late, and here a deadline can follow in {spell_span(gap)}. "
        "A match that players could not see in time waits for you. Leave a day between deadlines, or play live."
    ]
