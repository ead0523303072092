"""fightcard.api, and what becomes of a game that is missing or misbehaves."""

import random
import subprocess
import sys

import pytest

from fightcard import api
from fightcard.core.schema import FileModel
from fightcard.rulebook.registry import GAMES
from tests.support.leagues import END, after
from tests.support.own_games import Installer, tournament


def game_of(play, **more):
    return api.Game(title="Toy", rules="", play=play, **more)


def test_the_api_is_these_names_for_good():
    assert api.__all__ == [
        "Choice",
        "Fight",
        "Fighter",
        "Game",
        "Number",
        "Numbers",
        "Order",
        "Pick",
        "Text",
        "check_game",
    ]


@pytest.mark.slow
def test_the_check_plays_legal_orders_of_every_kind():
    seen = []
    keys = {
        "spread": api.Numbers("Spread", ["a", "b", "c"], least=-2, most=5, total=4),
        "aim": api.Choice("Aim", ["high", "low"]),
        "bid": api.Number("Bid", least=3, most=4),
    }
    api.check_game(game_of(lambda fight: seen.append(fight.fighters[0].orders) or (1, 0), orders=keys), fights=100)
    assert {sum(orders["spread"]) for orders in seen} == {4}
    assert {number for orders in seen for number in orders["spread"]} == set(range(-2, 6))
    assert {(orders["aim"], orders["bid"]) for orders in seen} == {("high", 3), ("high", 4), ("low", 3), ("low", 4)}


@pytest.mark.parametrize(
    "play",
    [
        lambda fight: (random.randrange(2), 0),
        lambda fight: fight.say(str(random.random())) or (1, 0),
        lambda fight, fought=[]: fought.append(1) or (len(fought), 0),
    ],
)
def test_the_check_catches_a_game_that_is_not_deterministic(play):
    with pytest.raises(ValueError, match="not deterministic"):
        api.check_game(game_of(play))


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: api.Numbers("A", ["a", "b"], most=3, total=7), "no numbers make"),
        (lambda: api.Number("A", least=2, most=1), "in order"),
        (lambda: api.Choice("A", ['say "hi"']), "a-z"),
        (lambda: game_of(min, orders={"sealed": api.Number("A", most=1)}), "own use"),
        (lambda: game_of(min, roster={"a": int}), "must be a Number"),
    ],
)
def test_an_impossible_game_is_refused_where_it_is_written(make, said):
    with pytest.raises(ValueError, match=said):
        make()


def test_a_roster_key_that_a_roster_file_cannot_hold_is_refused_where_it_is_written():
    released = ("name", "id", "github", "handle", "portrait", "public_domain", "build", "bio", "reserve")
    for name in {*released, *(name for name in dir(FileModel) if not name.startswith("_"))}:
        with pytest.raises(ValueError, match=f"own use for the key `{name}`"):
            game_of(min, roster={name: api.Number("A", most=1)})
    game_of(min, orders={name: api.Number("A", most=1) for name in ("reserve", "copy")})


def test_a_host_can_give_a_roster_key_in_the_games_own_spelling(league, toy):
    toy.install(more='roster={"armor": Number("Armor", most=9)}')
    cup = tournament(league, "toy", entry={"armor": 1})
    league.run("add", "cup", "Zed", "armor=4", now=after(-5)).ok()
    assert cup.read("roster/zed.toml")["armor"] == 4


@pytest.mark.parametrize(
    ("play", "said"),
    [
        ("return 1 // 0", "ZeroDivisionError: integer division or modulo by zero (in toy, line 4)"),
        ("raise SystemExit(0)", "SystemExit"),
        ("pass", "must return the score"),
        ("return 0.3, float('nan')", "is not a score"),
        ("fight.say(7)", "a line of commentary is a text"),
        ("while True: fight.roll(6)", "at most 2,000 dice"),
        ("return __import__('random').randrange(10**6), 0", "not deterministic"),
    ],
)
def test_a_game_that_fails_is_named_and_nothing_is_written(league, toy, play, said):
    toy.install(play)
    tournament(league, "toy")
    files = league.files()
    league.run("resolve", now=END).refused("tournament.toml:2", "day1-bout1", "`toy`, from toy-game==1.0", said)
    assert league.files() == files


def test_a_ruling_gets_past_a_fight_that_fails(league, toy):
    toy.install("return 1 // 0")
    cup = tournament(league, "toy")
    league.resolve(after(0))
    league.run("rule", "award", "cup", "day1-bout1", "briar", "--reason", "It crashed.", "--yes", now=after(1)).ok()
    league.resolve()
    assert cup.state().champion == "briar"


@pytest.mark.parametrize(
    ("source", "said"), [("import gone", "No module named 'gone'"), ("GAME = 3", "is not a fightcard.api.Game")]
)
def test_a_game_that_cannot_be_loaded_troubles_only_a_league_that_plays_it(league, toy, source, said):
    toy.write(source)
    league.duel()
    league.run("check").ok()
    tournament(league, "toy")
    league.run("check").refused("tournament.toml:2", "toy-game==1.0", said)


def test_the_draw_records_the_package_and_no_other_will_do(league, toy):
    cup = tournament(league, "toy")
    league.resolve()
    assert cup.read("results/draw.toml").items() >= {"format": 2, "package": "toy-game", "version": "1.0"}.items()
    toy.install(version="1.1")
    league.run("verify").refused("draw.toml:", "toy-game==1.1 is installed", "install toy-game==1.0")
    toy.install(version="1.1", more='replays=["1.0"]')
    league.run("verify").ok()
    toy.install("return 1, 2", version="1.1", more='replays=["1.0"]')
    league.run("verify").refused("winner")
    toy.uninstall()
    league.run("verify").refused("`toy`", "not installed", "install toy-game==1.0")


def test_a_game_that_is_missing_before_the_draw_is_a_fault_with_the_choices(league):
    tournament(league, "castle")
    league.run("check").refused("tournament.toml:2", "did you mean `castles`", "install the package")


def test_a_game_among_a_leagues_files_is_not_run(league, monkeypatch):
    Installer(league.root, monkeypatch).write("open('ran', 'w')")
    tournament(league, "toy")
    ran = subprocess.run([sys.executable, "-m", "fightcard", "check"], cwd=league.root, capture_output=True, text=True)
    assert "not a game that is built in or installed" in ran.stderr
    assert not (league.root / "ran").exists()


@pytest.mark.slow
def test_a_games_words_are_text_and_its_printing_spoils_no_json(league, toy):
    toy.install('print("noise"); fight.say(f"<script>{fight.fighters[1]} [b] {{a}}"); return fight.roll(10), 0.5')
    tournament(league, "toy")
    league.run("run", now=END).ok()
    (cup,) = league.run("status", "--json", now=END).ok().json["tournaments"]
    assert cup["matches"][0]["score"][1] == 0.5
    page = (league.root / "output/tournaments/cup/day1-bout1/index.html").read_text(encoding="utf-8")
    assert '&lt;script&gt;<bdi class="fighter side-1">Briar</bdi> [b] {a}' in page
    rules = (league.root / "output/rules/toy/index.html").read_text(encoding="utf-8")
    assert all(text in rules for text in ("Toy &lt;b&gt;", "Be &lt;i&gt;nice", "toy-game==1.0"))


def test_a_game_with_dice_has_odds_unless_it_turns_on_orders(league, toy):
    toy.install("return fight.roll(2), 1.5")
    tournament(league, "toy")
    odds = league.run("odds", "cup", "day1-bout1", "--runs", 400, "--json", now=after(0)).ok().json
    assert odds["fighters"][0]["chance"] == pytest.approx(0.5, abs=0.08)
    toy.install(more='orders={"bid": Number("Bid", most=9)}')
    league.run("odds", "cup", "day1-bout1", now=after(0)).refused("orders that are secret")


def test_a_game_of_dice_alone_never_speaks_of_votes(league, toy):
    toy.install("return fight.roll(2), 1.5")
    league.run("new", "dice", "--game", "toy", "--practice").ok()
    league.run("run").ok()

    said = [league.run("odds", "dice", *match, "--runs", 5).ok().out for match in ((), ("day1-bout2",))]
    files = ("content/tournaments/dice/tournament.toml", "output/tournaments/dice/calendar.ics")
    said += [(league.root / file).read_text(encoding="utf-8") for file in files]
    assert [text for text in said if "vot" in text.lower()] == []
    assert "The match is due" in said[-1]


def test_an_installed_game_is_loaded_and_not_listed(league, toy):
    toy.install(more='roster={"luck": Number("Luck", most=9)}')
    assert tournament(league, "toy", entry={"luck": 4}).state().tournament.entry("anvil").build == {"luck": 4}
    assert "toy" not in list(GAMES)


@pytest.mark.parametrize("key", ["rating", "club", "contact", "discord", "members"])
def test_a_game_that_is_older_than_a_roster_key_of_ours_keeps_that_key(league, toy, key):
    play = f"return [each.build['{key}'] for each in fight.fighters]"
    toy.install(play, more=f'roster={{"{key}": Number("Own", least=-9, most=9)}}')
    cup = tournament(league, "toy", ["anvil"], entry={key: 1}, seeding=["anvil"])
    league.run("add", "cup", "Anvil", f"{key}=7", "--replace", now=after(-5)).ok()
    league.run("import", "cup", league.write("sheet.csv", f"name,{key}\nBriar,2\n"), now=after(-5)).ok()
    league.resolve(after(0))
    league.run("rule", "mend", "cup", "briar", f"{key}=3", "--reason", "A typo.", "-y", now=after(0)).ok()
    league.run("run", now=END).ok()
    result = cup.read("results/day1-bout1.toml")
    assert (result["format"], result["score"], result["inputs"]["briar"][key]) == (2, [7, 3], 3)
    league.run("verify").ok()
