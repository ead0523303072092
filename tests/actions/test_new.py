import re
import shutil
from datetime import UTC, datetime
from itertools import permutations

import pytest

from fightcard.adapters.settle import Mode
from fightcard.league.presets import PRESETS
from fightcard.rulebook.registry import GAMES
from tests.support.cli import fightcard
from tests.support.leagues import END, Sandbox

FOLDER = "content/tournaments/mine"
every_game = pytest.mark.parametrize("game", GAMES)


def practise(league, game, *options):
    league.run("new", "mine", "--game", game, "--practice", *options, now=END).ok()


def preview(league):
    return league.league_state(END, Mode.PREVIEW).states["mine"]


def example_fighter(league):
    return "\n".join(
        re.findall(r"^#   (\w+ = .*)", (league.root / FOLDER / "tournament.toml").read_text("utf-8"), re.M)
    )


@every_game
def test_a_new_tournament_is_open_until_an_evening_in_the_leagues_zone(tmp_path, game):
    league = Sandbox(tmp_path, timezone="America/New_York")
    league.run("new", "mine", "--game", game, "--name", 'The "Big" {One}', now=END).ok()
    league.write(f"{FOLDER}/roster/anvil.toml", example_fighter(league))
    config = league.league_state().states["mine"].tournament.config
    assert (config.name, config.beacon) == ('The "Big" {One}', "quicknet")
    assert config.signups_close == datetime(2024, 1, 14, 23, tzinfo=UTC)
    assert config.schedule.bouts_per_session == {"deathmatch": 4}.get(game)


@every_game
@pytest.mark.slow
def test_a_practice_does_not_warn_of_its_own_samples(league, game):
    practise(league, game)
    said = league.run("resolve", now=END).ok().text + league.run("status", now=END).ok().text
    assert ".toml is" not in said


@every_game
def test_every_setting_that_is_switched_off_can_be_switched_on(league, game):
    league.deathmatch(name="last-season")
    league.run("new", "mine", "--game", game, now=END).ok()
    for fighter in ("anvil", "briar"):
        league.write(f"{FOLDER}/roster/{fighter}.toml", example_fighter(league))
    text = (league.root / FOLDER / "tournament.toml").read_text("utf-8")
    league.write(f"{FOLDER}/tournament.toml", re.sub(r"^# (?=\w+ = )", "", text, flags=re.M))
    assert league.league_state().states["mine"].tournament.config.seeding == ("anvil", "briar")


@every_game
@pytest.mark.slow
def test_a_practice_tournament_runs_to_the_same_champion_twice(tmp_path, game):
    first, second = Sandbox(tmp_path / "a"), Sandbox(tmp_path / "b")
    for league in (first, second):
        practise(league, game)
        assert "champion" in league.resolve().out
    assert first.files() == second.files()


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.asks])
@pytest.mark.slow
def test_a_practice_whose_moves_cannot_be_written_ahead_says_how_to_play_by_hand(league, game):
    practise(league, game)
    advice = re.search(r"`fightcard (try .*?)`", (league.root / FOLDER / "tournament.toml").read_text("utf-8"))
    assert "The result" in fightcard(*advice[1].split(), stdin="?\n" * 20).ok().out


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if not game.asks])
def test_a_fighter_can_be_added_as_the_comments_say_even_after_a_run(league, game):
    practise(league, game)
    league.resolve()
    league.write(f"{FOLDER}/roster/hero.toml", example_fighter(league))
    if GAMES[game].orders:
        for match in ("day1-bout1", "day2-bout1"):
            league.write(f"{FOLDER}/orders/{match}/hero.toml", dict(GAMES[game].starter.orders[3]))
    if GAMES[game].is_played_elsewhere:
        shutil.rmtree(league.root / FOLDER / "results")
        advice = re.search(r"`fightcard (result .*?)`", (league.root / FOLDER / "tournament.toml").read_text("utf-8"))
        league.run(*advice[1].split(), now=END).ok()
        finalists = list(preview(league).matches)[-1].fighters
        league.run("result", "mine", "day2-bout1", f"{finalists[0]}=2", f"{finalists[1]}=0", now=END).ok()
    state = preview(league)
    assert state.finished
    assert next(state.matches).result.fighters == ("anvil", "hero")


def test_any_seed_reaches_an_end_and_seeds_differ(tmp_path):
    champions = set()
    for seed in "abcdefghijkl":
        league = Sandbox(tmp_path / seed)
        practise(league, "deathmatch", "--seed", seed)
        state = preview(league)
        assert state.finished
        champions.add(state.champion)
    assert champions >= {"anvil", "briar", "cinder"}


def test_orders_can_be_edited_so_that_another_fighter_goes_through(league):
    practise(league, "duel")
    assert "briar" in list(preview(league).matches)[-1].fighters
    league.write(f"{FOLDER}/orders/day1-bout2/briar.toml", {"rounds": [{"segments": ["0 0 50", "0 0 50", "0 0 0"]}]})
    assert list(preview(league).matches)[-1].result.fighters == ("anvil", "cinder")


def test_it_never_writes_over_a_tournament(league):
    league.duel()
    files = league.files()
    league.run("new", "Winter", "--game", "duel").refused("already")
    assert league.files() == files


@pytest.mark.parametrize("arguments", [("../up", "--game", "duel"), ("con", "--game", "duel"), ("x", "--game", "go")])
def test_a_bad_id_or_game_is_a_wrong_call(league, arguments):
    assert league.run("new", *arguments).code == 2


@pytest.mark.parametrize(
    ("formats", "told"),
    [
        ((), "24 fighters play 279 matches in 25 weeks."),
        (("swiss",), "24 fighters play 60 matches in 5 weeks."),
        (("knockout",), "24 fighters play 23 matches in 5 weeks."),
        (("double-elimination",), "24 fighters play at most 47 matches in 11 weeks."),
        (("groups",), "24 fighters play 47 matches in 7 weeks."),
        (("swiss", "double-elimination"), "24 fighters play at most 75 matches in 12 weeks."),
    ],
)
def test_it_starts_any_format_and_says_how_long_it_takes(league, formats, told):
    options = [word for name in formats for word in ("--format", name)]
    assert told in league.run("new", "mine", "--game", "duel", "--fighters", "24", *options, now=END).ok().out
    text = (league.root / FOLDER / "tournament.toml").read_text("utf-8")
    league.write(f"{FOLDER}/tournament.toml", re.sub(r"^# (?=(?!seeding)\w+ = )", "", text, flags=re.M))
    league.run("check", now=END).ok()


@pytest.mark.parametrize("game", ["duel", "deathmatch"])
@pytest.mark.parametrize("name", ["round-robin", "swiss", "knockout", "double-elimination", "groups"])
def test_a_practice_season_in_any_format_ends_with_a_champion(league, game, name):
    practise(league, game, "--format", name)
    assert preview(league).champion


@pytest.mark.parametrize("preset", [name for name, preset in PRESETS.items() if preset.formats])
def test_a_presets_practice_plays_the_presets_own_formats(league, preset):
    practise(league, "reported", "--preset", preset)
    state = preview(league)
    assert tuple(stage.layout.format.format for stage in state.stages) == PRESETS[preset].formats
    assert len([match for match in state.matches if match.result]) > 1
    assert state.finished == (preset != "ladder")


@pytest.mark.parametrize(("old", "new"), list(permutations(["swiss", "round-robin", "knockout"], 2)))
def test_a_change_of_format_drops_the_keys_that_the_new_one_cannot_take(league, old, new):
    league.run("new", "mine", "--game", "reported", "--format", old, now=END).ok()
    league.run("configure", "mine", f"stages.1.format={new}", now=END).ok()
    (stage,) = league.league_state().league.tournaments["mine"].config.stages
    assert stage.format == new
    assert "knockout" in (old, new) or stage.dead_heat == "shared"


def test_a_bracket_before_a_table_is_a_wrong_call(league):
    ran = league.run("new", "mine", "--game", "duel", "--format", "knockout", "--format", "swiss")
    assert (ran.code, "no stage can follow a knockout" in ran.err) == (2, True)
