"""What a result's file holds. Format 2 only adds keys to format 1, whose keys and their order are frozen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from fightcard.core.outcome import Outcome
from fightcard.games.contract import Fight, Setup
from fightcard.league.model import Tournament
from fightcard.records.versions import house_rules_record, record_format

Table = dict[str, Any]


@dataclass(slots=True)
class InputsRecord:
    """What the kinds of input record, as plain data: at the top, beside each side's build, and before the rolls."""

    of_match: Table = field(default_factory=dict)
    of_sides: tuple[Table, Table] = field(default_factory=lambda: ({}, {}))
    of_dice: Table = field(default_factory=dict)


def turn_key(turn: int, key: str) -> str:
    """Where a turn's `deadline`, `sealed`, `dud` and `orders` stand: a later turn's are beside the first's."""
    return key if turn == 1 else f"turn{turn}_{key}"


def result_record(
    tournament: Tournament,
    fighters: tuple[str, str],
    deadlines: Sequence[datetime],
    setup: Setup,
    inputs: InputsRecord,
    outcome: Outcome,
    fight: Fight | None,
) -> Table:
    """In the order in which differences are named: inputs, then dice, then what came of them.

    A fight that has paused between turns has the same record, with no winner and no ending.
    """
    record: Table = {
        "format": record_format(tournament.config),
        "rules": tournament.game.rules_version,
        "game": tournament.game.id,
        "fighters": list(fighters),
        **{turn_key(turn, "deadline"): deadline for turn, deadline in enumerate(deadlines, 1)},
        "knockout_stage": setup.knockout_stage,
        "house_rules": house_rules_record(tournament.config),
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
