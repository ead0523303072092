"""What each answer to the questions of "Start a tournament" would make, so that the screen can say so beforehand."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache

from fightcard.actions.plan import Context
from fightcard.actions.registry import load_action
from fightcard.core.described import as_written
from fightcard.core.faults import Problem
from fightcard.formats.contract import Format
from fightcard.formats.layout import lay_out
from fightcard.formats.registry import parse_stage
from fightcard.league.config import Config
from fightcard.league.document import Document
from fightcard.league.paths import LEAGUE_FILE
from fightcard.league.presets import PRESETS, Preset, Shape, plain_preset
from fightcard.league.snapshot import Snapshot
from fightcard.rulebook.registry import GAMES
from fightcard.site.game_pages import Data
from fightcard.site.host.declared import meaningless_in, plain

SIZES = (4, 6, 8, 12, 16, 24, 32, 64)
_ANY_DAY = datetime(2030, 1, 1, tzinfo=UTC)


@cache
def start_data(name: str) -> Data:
    """Describe a preset, or else the game with this id."""
    preset = PRESETS.get(name) or plain_preset(name)
    game = GAMES[preset.game]
    gives = {"preset" if name in PRESETS else "game": [name]}
    empty = Context.of(Snapshot({LEAGUE_FILE: b'name = "Any"'}), _ANY_DAY)
    ((path, data),) = load_action("new").plan(empty, {"id": ["any"], **gives}).files.items()
    config = Document.read(path, data).model(Config, "UTC")
    return {
        "gives": gives,
        "label": preset.label,
        "help": preset.help,
        "game": game.id,
        "can_be_live": game.is_played_elsewhere,
        "words": config.words.swaps,
        "settings": plain(config),
        "meaningless": list(meaningless_in(config)),
        "shapes": [
            {
                "label": shape.label,
                "help": shape.help,
                "gives": {"format": shape.formats, **({"advance": [str(shape.advance)]} if shape.advance else {})},
                "sizes": dict(_sizes(preset, shape, config.schedule.bouts_per_session)),
            }
            for shape in preset.shapes
        ],
    }


def _sizes(preset: Preset, shape: Shape, bouts_per_session: int | None) -> Iterator[tuple[int, Data]]:
    for size in SIZES:
        if shape.least <= size <= shape.most:
            stages = tuple(map(parse_stage, preset.stages(shape.formats, size, shape.advance)))
            with suppress(Problem):
                yield size, _length(stages, size, bouts_per_session)


@cache
def _length(stages: tuple[Format, ...], size: int, bouts_per_session: int | None) -> Data:
    layout = lay_out(stages, size, bouts_per_session)
    return {
        "stages": list(map(as_written, stages)),
        "matchdays": [len(stage.matchdays) if stage.fixtures else 0 for stage in layout.stages],
        "deadlines": layout.deadlines_needed if layout.fixtures else 0,
    }
