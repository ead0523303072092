"""What the draw's file and a result's hold. Each format only adds keys to those before it, which are closed.

A tournament stays in format 1 until it gives a later key a value other than its default. So a new key needs only a
default that plays as before, and cannot change what an old league has stored. A key's declaration says which format
it came in.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from fightcard.core.described import as_written, held_by, settings_of
from fightcard.core.ids import MatchId
from fightcard.core.measure import DAMAGE
from fightcard.core.outcome import Outcome
from fightcard.league.config import Config
from fightcard.league.model import Tournament
from fightcard.rulebook.fight import FightLog, Setup
from fightcard.rulebook.house_rules import HouseRules

Table = dict[str, Any]


def record_format(config: Config) -> int:
    frozen = (held for held in held_by(config) if held.is_frozen_by_draw)
    return max(held.since for held in frozen if held.is_changed or callable(held.setting.about.since))


def house_rules_record(game: str, rules: HouseRules) -> Table:
    """Record what the host has changed, and for a game of format 1 all the rules of that format.

    Formats 1 and 2 record a changed table whole, with every key that they know.
    """
    record = rules.model_dump(mode="json", exclude_none=True)
    for held in reversed(list(held_by(rules))):
        *tables, key = held.path.split(".")
        is_always_recorded = held.since <= 2 if tables else held.since == settings_of(Config)["game"].since(game) == 1
        if not (held.is_changed or is_always_recorded):
            table: Any = record
            for name in tables:
                table = table[int(name) - 1 if name.isdigit() else name]
            table.pop(key, None)
    return record


def _later_settings(config: Config) -> Table:
    """Record the frozen settings of format 3 and later that the tournament uses, each under its own key."""
    used = (
        held for held in held_by(config) if held.setting.about.frozen and held.is_frozen_by_draw and held.is_changed
    )
    return {held.setting.key: as_written(held.value) for held in used if held.since > 2}


def draw_record(
    tournament: Tournament, fighters: Sequence[str], deadlines: Sequence[datetime], beacon_round: int
) -> Table:
    config, schedule = tournament.config, tournament.config.schedule
    stages = [stage.frozen(stage is config.stages[-1]) for stage in config.stages]
    package, stored = tournament.game.package, tournament.stored_draw.table if tournament.stored_draw else {}
    builds = tournament.drawn_builds()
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
        "house_rules": house_rules_record(config.game, config.house_rules),
        "builds": {fighter: dict(builds[fighter]) for fighter in fighters},
    }
    if progress := tournament.progress:
        record |= dict.fromkeys(["beacon", "chain", "signups_close", "grace", "round", "deadlines"])
        record |= {"started": progress.started, "lots": None if config.seed else progress.lots}
    record = {key: value for key, value in record.items() if value is not None}
    return record | {key: value for key, value in _later_settings(config).items() if key not in record}


@dataclass(slots=True)
class InputsRecord:
    """What the kinds of input record, as plain data: at the top, beside each side's build, and before the rolls."""

    of_match: Table = field(default_factory=dict)
    of_sides: defaultdict[int, Table] = field(default_factory=lambda: defaultdict(dict))
    of_dice: Table = field(default_factory=dict)


def turn_key(turn: int, key: str) -> str:
    """Return the key of a turn's `deadline`, `sealed`, `dud` or `orders`. A later turn's stand beside the first's."""
    return key if turn == 1 else f"turn{turn}_{key}" if turn else f"opening_{key}"


def recorded_deadline(tournament: Tournament, match: MatchId, turn: int = 1) -> datetime | None:
    stored = tournament.record_of(match, turn)
    recorded = stored.table.get(turn_key(turn, "deadline")) if stored else None
    return recorded if isinstance(recorded, datetime) and recorded.tzinfo else None


def result_record(
    tournament: Tournament,
    draw: Table,
    fighters: tuple[str, ...],
    deadlines: Sequence[datetime],
    setup: Setup,
    inputs: InputsRecord,
    outcome: Outcome,
    fight: FightLog | None,
) -> Table:
    """Return what a result's file holds, in the order in which differences are named: inputs, dice, then the outcome.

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
    if tournament.game.measure is DAMAGE:
        record["damage_taken"] = list(outcome.damage_taken)
    elif outcome.score:
        record["score"] = list(outcome.score)
    return record
