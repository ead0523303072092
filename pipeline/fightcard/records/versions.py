"""Which format a tournament's records have. Format 1 is frozen: nothing is ever added to the lists here.

A tournament stays in format 1 until it gives a later key a value other than its default. So a new key needs only a
default that plays as before, and cannot change what an old league has stored.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from fightcard.formats.contract import Format, TableFormat
from fightcard.league.config import Config

_GAMES = {"duel", "deathmatch"}
_STAGES = (["round-robin"], ["knockout"], ["round-robin", "knockout"])
_TIEBREAKS = {"head-to-head", "wins", "knockouts", "damage-difference", "damage-dealt", "sonneborn-berger"}
_STAGE_KEYS = {"format", "advance", "tiebreaks"}
_SCHEDULE_KEYS = {"first", "every", "deadlines", "grace", "bouts_per_session"}
_HOUSE_RULES = {"missing_orders", "law", "over_power", "counter_attacks", "super_combos"}
# The keys at the top of tournament.toml that came later and decide results. The others there may change at any time.
_LATER_KEYS = {"dice"}


def record_format(config: Config) -> int:
    is_first = (
        config.game in _GAMES
        and _are_first_stages(config.stages)
        and changed_keys(config.schedule) <= _SCHEDULE_KEYS
        and changed_keys(config.house_rules) <= _HOUSE_RULES
        and not any(getattr(config, key) != Config.model_fields[key].default for key in _LATER_KEYS)
    )
    return 1 if is_first else 2


def _are_first_stages(stages: Sequence[Format]) -> bool:
    tiebreaks = {name for stage in stages if isinstance(stage, TableFormat) for name in stage.tiebreaks}
    has_first_keys = all(changed_keys(stage) <= _STAGE_KEYS for stage in stages)
    return [stage.format for stage in stages] in _STAGES and has_first_keys and tiebreaks <= _TIEBREAKS


def house_rules_record(config: Config) -> dict[str, Any]:
    """Those of format 1, and of the rest only what the host has changed."""
    rules = config.house_rules
    keys = changed_keys(rules) | (_HOUSE_RULES if config.game in _GAMES else set())
    return rules.model_dump(mode="json", include=keys, exclude_none=True)


def changed_keys(model: BaseModel) -> set[str]:
    """The keys that were written, with a value other than their default."""
    fields = type(model).model_fields
    written = model.model_fields_set
    return {key for key in written if getattr(model, key) != fields[key].get_default(call_default_factory=True)}
