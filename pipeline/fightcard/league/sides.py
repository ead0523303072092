"""Holds a tournament's stages against the numbers of sides that its game takes."""

from __future__ import annotations

from fightcard.core.faults import Problem
from fightcard.formats.contract import Format
from fightcard.formats.layout import Layout
from fightcard.rulebook.contract import Rulebook


def for_game(stage: Format, index: int, game: Rulebook) -> Format:
    """Return a stage as this game plays it, or raise Problem if no field could."""
    if game.is_played_elsewhere:
        return stage
    if not stage.has_many_sides and 2 not in game.sides:
        raise Problem(f"{game.takes_sides}, and a {stage.noun} has matches of two", 'write format = "heats"', (index,))
    size = getattr(stage, "size", None)
    if size and size not in game.sides:
        remedy = f"write size = {game.sides[-1]}" if game.sides[-1] > 2 else 'choose another, such as "round-robin"'
        raise Problem(f"{game.takes_sides}, and these heats have {size}", remedy, (index, "format"))
    if game.ranks_by_score and "place_points" in type(stage).model_fields.keys() - stage.model_fields_set:
        return stage.model_copy(update={"place_points": ()})
    return stage


def why_too_few(layout: Layout, game: Rulebook) -> str:
    """Say how this field makes a match with fewer sides than the game takes, if it does."""
    for stage in layout.stages:
        if (least := min(stage.format.match_sizes(stage.field))) < game.sides[0]:
            return f"{game.takes_sides}, and a field of {stage.field} makes a match of {least}"
    return ""
