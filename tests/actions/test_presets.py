"""`new --preset`."""

import tomllib

import pytest

from fightcard.league.presets import PRESETS
from fightcard.rulebook.registry import GAMES
from tests.support.leagues import after


def written(league, name="cup"):
    return tomllib.loads((league.root / f"content/tournaments/{name}/tournament.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_starts_a_sound_tournament_in_each_of_its_shapes(league, preset):
    league.run("new", "cup", "--preset", preset, now=after(0)).ok()
    for number, shape in enumerate(PRESETS[preset].shapes):
        formats = [word for name in shape.formats for word in ("--format", name)]
        advance = ["--advance", str(shape.advance)] if shape.advance else []
        league.run("new", f"cup-{number}", "--preset", preset, *formats, *advance, now=after(0)).ok()
    states = league.league_state(after(0)).states
    assert {state.tournament.game.id for state in states.values()} == {PRESETS[preset].game}
    assert len(states) == len(PRESETS[preset].shapes) + 1


def test_each_built_in_game_has_a_preset():
    assert {game: PRESETS[game].game for game in GAMES} == {game: game for game in GAMES}


def test_a_preset_writes_plain_keys_which_the_host_may_overrule(league):
    shape = ("--format", "swiss", "--format", "knockout", "--advance", "4")
    league.run("new", "cup", "stages.1.matchdays=5", "house_rules.points.win=2", "--preset", "chess", *shape).ok()
    table = written(league)
    assert "preset" not in table
    assert (table["house_rules"]["points"]["win"], table["house_rules"]["points"]["draw"]) == (2, 0.5)
    swiss, knockout = table["stages"]
    assert (swiss["format"], swiss["advance"], swiss["matchdays"], knockout["format"]) == ("swiss", 4, 5, "knockout")


@pytest.mark.parametrize("wrong", [(), ("--preset", "chess", "--game", "duel"), ("--preset", "chest")])
def test_a_game_or_a_preset_is_needed_and_they_must_agree(league, wrong):
    assert league.run("new", "cup", *wrong).code == 2
