"""A setting is one declaration, from which everything else about it follows."""

from typing import Annotated

import pytest
from pydantic import BaseModel, create_model

from fightcard.core.described import About, ListOf, settings_of
from fightcard.core.schema import keys_of
from fightcard.core.values import Whole
from fightcard.formats.registry import FORMATS
from fightcard.league.config import Config
from fightcard.league.settings import Settings
from fightcard.records.contents import house_rules_record
from fightcard.rulebook.registry import GAMES

# Keys that fightcard writes, and that no host sets.
NOT_SETTINGS = {"format", "demo"}


def with_tables(model):
    yield model
    for setting in settings_of(model).values():
        inner = setting.shape.item if isinstance(setting.shape, ListOf) else setting.shape
        if isinstance(inner, type) and issubclass(inner, BaseModel):
            yield from with_tables(inner)


def test_every_key_that_a_host_can_set_is_described():
    of_games = (model for game in GAMES.values() for model in (game.house_rules_model, game.entry_model))
    models = {inner for model in (Config, Settings, *FORMATS.values(), *of_games) for inner in with_tables(model)}
    bare = [(model, key) for model in models for key in keys_of(model).keys() - settings_of(model).keys()]
    assert [(model.__name__, key) for model, key in bare if key not in NOT_SETTINGS] == []


@pytest.mark.parametrize(("written", "recorded"), [({}, {}), ({"bonus": 0}, {}), ({"bonus": 2}, {"bonus": 2})])
def test_a_new_key_in_an_old_table_is_recorded_only_once_it_is_used(written, recorded):
    usual = GAMES["duel"].house_rules_model
    bonus = (Annotated[int, Whole(0, 9), About("Bonus")], 0)
    points = create_model("Points", __base__=type(usual().points), bonus=bonus)
    model = create_model("Rules", __base__=usual, points=(Annotated[points, About("Points", since=2)], points()))
    record = house_rules_record("duel", model.parse({"points": {"draw": 2, **written}}))
    assert record["points"] == {"knockout": 4, "decision": 3, "draw": 2, **recorded}
