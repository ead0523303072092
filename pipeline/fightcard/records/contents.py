"""What the draw's file and a result's hold. Format 2 only adds keys to format 1, whose keys and order are frozen.

A tournament stays in format 1 until it gives a later key a value other than its default. So a new key needs only a
default that plays as before, and cannot change what an old league has stored.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel

from fightcard.core.ids import MatchId
from fightcard.core.outcome import Outcome
from fightcard.formats.contract import Format, TableFormat
from fightcard.league.config import Config
from fightcard.league.model import Tournament
from fightcard.rulebook.fight import FightLog, Setup

Table = dict[str, Any]

# What format 1 knows. Nothing is ever added to these.
_GAMES = {"duel", "deathmatch"}
_STAGES = (["round-robin"], ["knockout"], ["round-robin", "knockout"])
_TIEBREAKS = {"head-to-head", "wins", "knockouts", "damage-difference", "damage-dealt", "sonneborn-berger"}
_STAGE_KEYS = {"format", "advance", "tiebreaks"}
_SCHEDULE_KEYS = {"first", "every", "deadlines", "grace", "bouts_per_session"}
_HOUSE_RULES = {"missing_orders", "law", "over_power", "counter_attacks", "super_combos"}
# The keys at the top of tournament.toml that came later and decide results. The others there may change at any time.
_LATER_KEYS = {"dice"}


def _record_format(config: Config) -> int:
    is_first = (
        config.game in _GAMES
        and _are_first_stages(config.stages)
        and _changed_keys(config.schedule) <= _SCHEDULE_KEYS
        and _changed_keys(config.house_rules) <= _HOUSE_RULES
        and not any(getattr(config, key) != Config.model_fields[key].default for key in _LATER_KEYS)
    )
    return 1 if is_first else 2


def _are_first_stages(stages: Sequence[Format]) -> bool:
    tiebreaks = {name for stage in stages if isinstance(stage, TableFormat) for name in stage.tiebreaks}
    has_first_keys = all(_changed_keys(stage) <= _STAGE_KEYS for stage in stages)
    return [stage.format for stage in stages] in _STAGES and has_first_keys and tiebreaks <= _TIEBREAKS


def _house_rules_record(config: Config) -> Table:
    """Those of format 1, and of the rest only what the host has changed."""
    rules = config.house_rules
    keys = _changed_keys(rules) | (_HOUSE_RULES if config.game in _GAMES else set())
    return rules.model_dump(mode="json", include=keys, exclude_none=True)


def _changed_keys(model: BaseModel) -> set[str]:
    """The keys that were written, with a value other than their default."""
    fields = type(model).model_fields
    written = model.model_fields_set
    return {key for key in written if getattr(model, key) != fields[key].get_default(call_default_factory=True)}


def draw_record(
    tournament: Tournament, fighters: Sequence[str], deadlines: Sequence[datetime], beacon_round: int
) -> Table:
    """A key that format 1 lacks must be None unless the tournament uses it."""
    config, schedule = tournament.config, tournament.config.schedule
    stages = [stage.frozen(stage is config.stages[-1]) for stage in config.stages]
    package, stored = tournament.game.package, tournament.stored_draw.table if tournament.stored_draw else {}
    builds = tournament.drawn_builds()
    record = {
        "format": _record_format(config),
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
        "house_rules": _house_rules_record(config),
        "builds": {fighter: dict(builds[fighter]) for fighter in fighters},
    }
    return {key: value for key, value in record.items() if value is not None}


@dataclass(slots=True)
class InputsRecord:
    """What the kinds of input record, as plain data: at the top, beside each side's build, and before the rolls."""

    of_match: Table = field(default_factory=dict)
    of_sides: tuple[Table, Table] = field(default_factory=lambda: ({}, {}))
    of_dice: Table = field(default_factory=dict)


def turn_key(turn: int, key: str) -> str:
    """Where a turn's `deadline`, `sealed`, `dud` and `orders` stand: a later turn's are beside the first's."""
    return key if turn == 1 else f"turn{turn}_{key}"


def recorded_deadline(tournament: Tournament, match: MatchId, turn: int = 1) -> datetime | None:
    stored = tournament.record_of(match, turn)
    recorded = stored.table.get(turn_key(turn, "deadline")) if stored else None
    return recorded if isinstance(recorded, datetime) and recorded.tzinfo else None


def result_record(
    tournament: Tournament,
    draw: Table,
    fighters: tuple[str, str],
    deadlines: Sequence[datetime],
    setup: Setup,
    inputs: InputsRecord,
    outcome: Outcome,
    fight: FightLog | None,
) -> Table:
    """In the order in which differences are named: inputs, then dice, then what came of them.

    A fight that has paused between turns has the same record, with no winner and no ending.
    """
    record: Table = {
        "format": draw["format"],
        "rules": tournament.game.rules_version,
        "game": tournament.game.id,
        "fighters": list(fighters),
        **{turn_key(turn, "deadline"): deadline for turn, deadline in enumerate(deadlines, 1)},
        "knockout_stage": setup.knockout_stage,
        "house_rules": draw["house_rules"],
        **inputs.of_match,
        "inputs": {name: {**setup.corners[side].build, **inputs.of_sides[side]} for side, name in enumerate(fighters)},
    }
    if inputs.of_dice and fight:
        record |= inputs.of_dice | {"rolls": [roll.face for roll in fight.rolls]}
    if not (fight and fight.is_paused):
        if outcome.winner is not None:
            record["winner"] = fighters[outcome.winner]
        record["ending"] = outcome.ending.value
    record["rounds"] = fight.rounds if fight else 0
    if not tournament.game.keeps_score:
        record["damage_taken"] = list(outcome.damage_taken)
    elif outcome.score:
        record["score"] = list(outcome.score)
    return record
