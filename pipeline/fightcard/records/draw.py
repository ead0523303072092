"""What results/draw.toml holds."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from fightcard.league.model import Tournament
from fightcard.league.roster import drawn_builds
from fightcard.records.versions import house_rules_record, record_format


def draw_record(
    tournament: Tournament, fighters: Sequence[str], deadlines: Sequence[datetime], beacon_round: int
) -> dict[str, Any]:
    """A key that format 1 lacks must be None unless the tournament uses it."""
    config, schedule = tournament.config, tournament.config.schedule
    stages = [stage.frozen(stage is config.stages[-1]) for stage in config.stages]
    package, stored = tournament.game.package, tournament.stored_draw.table if tournament.stored_draw else {}
    builds = drawn_builds(tournament)
    record = {
        "format": record_format(config),
        "tournament": tournament.id,
        "game": tournament.game.id,
        "package": package and package.name,
        # The loader has seen to it that what is installed replays the version that was drawn with.
        "version": package and stored.get("version", package.version),
        "beacon": tournament.chain.name,
        "chain": tournament.chain.hash,
        "seed": config.seed,
        "signups_close": config.signups_close,
        "grace": f"{schedule.grace.span // timedelta(minutes=1)}m",
        "turn": schedule.turn and str(schedule.turn),
        "dice": config.dice if config.has_hosts_dice else None,
        "round": beacon_round,
        "fighters": list(fighters),
        "bouts_per_session": schedule.bouts_per_session,
        "stages": stages,
        "deadlines": list(deadlines),
        "house_rules": house_rules_record(config),
        "builds": {fighter: dict(builds[fighter]) for fighter in fighters},
    }
    return {key: value for key, value in record.items() if value is not None}
