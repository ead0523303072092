"""Goofspiel and Lowest Bid, `check_game` for games with turns, and `fightcard try`."""

from inspect import getsource

import pytest

from fightcard.api import Game, Number, Pick, check_game
from fightcard.core.dice import ScriptedDice
from fightcard.games import goofspiel, lowest_bid
from fightcard.games.own.rules_text import blocks
from fightcard.rulebook.fight import Corner, Setup
from fightcard.rulebook.registry import GAMES
from tests.support.cli import fightcard
from tests.support.leagues import END
from tests.support.own_games import ARENA, follow_tutorial


def test_each_is_short():
    assert all(len(getsource(module).splitlines()) < 80 for module in (goofspiel, lowest_bid))


@pytest.mark.slow
@pytest.mark.parametrize("module", [goofspiel, lowest_bid])
def test_each_passes_the_check(module):
    check_game(module.GAME, fights=30)


@pytest.mark.parametrize(
    ("bids", "score"),
    [([1, 1, 5, 2], (0, 0, 0, 1)), ([2, 2, 3, 3], (0, 0, 0, 0)), ([None, 9, None], (0, 1, 0)), ([3, 2, 1], (0, 0, 1))],
)
def test_the_lowest_number_that_nobody_else_chose_wins(bids, score):
    game = GAMES["lowest-bid"]
    corners = tuple(Corner({}).with_orders(1, bid and {"bid": bid}) for bid in bids)
    assert game.play(Setup(corners, game.house_rules), ScriptedDice(())).outcome.score == score


def test_the_higher_card_takes_the_prize_and_equal_cards_take_nothing():
    game, corners = GAMES["goofspiel"], [Corner({}), Corner({})]
    for turn, bids in enumerate([(3, 2), (1, 1), (2, 3)], 1):
        corners = [corner.with_orders(turn, {"bid": bid}) for corner, bid in zip(corners, bids, strict=True)]
    # The dice turn over the 2 and then the 3, which leaves the 1.
    setup = Setup(tuple(corners), game.house_rules_model.parse({"cards": 3}))
    assert game.play(setup, ScriptedDice([2, 2])).outcome.score == (2, 1)


@pytest.mark.parametrize("game", ["goofspiel", "lowest-bid"])
def test_its_preset_is_sound_and_its_practice_is_ready_to_run(league, game):
    league.run("new", "real", "--preset", game, "--every", "1d", now=END).ok()
    league.run(
        "new", "trial", "--preset", game, "--practice", *["house_rules.cards=3"] * (game == "goofspiel"), now=END
    ).ok()
    assert "champion" in league.resolve().out


@pytest.mark.slow
def test_the_check_plays_only_legal_moves_through_every_turn_and_number_of_sides():
    seen = set()

    def play(fight):
        for turn in range(3):
            keys = {"n": Number("N", most=3, default=1)}
            answers = fight.ask(dict.fromkeys(fight.fighters, keys), lambda _, one: None if one["n"] % 2 else "Even.")
            seen.update((len(fight.fighters), turn, one["n"]) for one in answers.values())
        return [0] * len(fight.fighters)

    check_game(Game(title="Odds", rules="", play=play, turns=3, sides=range(2, 5)), fights=30)
    assert seen == {(sides, turn, n) for sides in (2, 3, 4) for turn in range(3) for n in (1, 3)}


def test_the_check_catches_a_loop_over_a_set():
    def play(fight):
        fight.ask({fight.fighters[0]: {"hand": Pick("Hand", list({"rock", "paper", "scissors", "well"}))}})
        return 1, 0

    with pytest.raises(ValueError, match="another process"):
        check_game(Game(title="Sets", rules="", play=play, turns=1), fights=2)


def test_rules_keep_their_tables_and_lists():
    found = blocks(
        "Pay:\n| | C | D |\n|:--|--|--|\n| C | 3 | 0 |\n\n- one\n  more\n- two\n\na   b\nc   d\n\n1. x\n2. y"
    )
    assert [tuple(block) for block in found] == [
        ("paragraph", [["Pay:"]]),
        ("table", [["", "C", "D"], ["C", "3", "0"]]),
        ("list", [["one\n  more"], ["two"]]),
        ("lines", [["a   b\nc   d"]]),
        ("steps", [["x"], ["y"]]),
    ]


def test_a_game_in_a_file_is_played_by_hand_with_no_league(tmp_path, monkeypatch):
    (tmp_path / "arena.py").write_text(ARENA, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    out = fightcard("try", "arena.py", stdin="LEFT <leg>\njab, duck, weave\nHa!\n4\n5\n").ok().out
    assert "Anvil cries Ha!, aims at Left <leg>, and opens with jab." in out
    assert "Anvil sees through an even guard" in out
    assert "Anvil: Hit points 15" in out
    fightcard("try", "arena.py", stdin="7\n").refused("moves ran out")
    fightcard("try", "absent.py").refused("no such file")
    (tmp_path / "broken.py").write_text("\n1 / 0")
    fightcard("try", "broken.py").refused("ZeroDivisionError", "line 2")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("pass", "`play` must return the score"),
        ("return fight.fighters[1]", "fighters[1] is not a score"),
        ("fight.say(fight.fighters[0].name)", 'f"{fighter} attacks"'),
        ("Choice('Move', ['Share', 'Grab'])", "`Pick` takes any text"),
        ("Number('Bid', most=-5)", "not 0 and -5"),
        ("fight.ask({fight.fighters[0]: {'n': Number('N', most=9)}})", "set `turns`"),
        ("return (", "was never closed (slip.py, line 3)\n"),
    ],
)
def test_an_authors_slip_is_explained_as_theirs_to_mend(tmp_path, monkeypatch, body, said):
    source = f"from fightcard.api import *\ndef play(fight):\n    {body}\nGAME = Game(title='T', rules='', play=play)"
    (tmp_path / "slip.py").write_text(source, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    fightcard("try", tmp_path / "slip.py", "--bots", 2).refused(said, "mend it, and try again")


def test_a_fight_in_one_line_of_json_is_no_way_to_play_it():
    fightcard("fight", stdin='{"game": "goofspiel", "fighters": [{}, {}]}').refused("fightcard try goofspiel")


def test_bots_play_legal_moves_and_a_seed_repeats_them():
    first, second = (
        fightcard("try", "goofspiel", "cards=4", "--sides", 3, "--bots", 3, "--seed", "x").ok() for _ in "12"
    )
    assert first.out == second.out
    assert all(first.out.count(f"Cinder bids {card}") == 1 for card in range(1, 5))
    assert first.out.count("Cinder plays Your bid for the") == 4


@pytest.mark.slow
def test_the_tutorial_ends_with_a_published_tournament_of_turns(tmp_path):
    printed = follow_tutorial(tmp_path)
    assert all(text in printed for text in ("Round 3", "champion", "Verified 6 results"))
    site = tmp_path / "pirates/output"
    assert "Turn 5" in (site / "tournaments/trial/day1-bout1/index.html").read_text(encoding="utf-8")
    assert "<td>half the loot</td>" in (site / "rules/loot/index.html").read_text(encoding="utf-8")
    assert "Motto" in (site / "tournaments/spring/sign-up/index.html").read_text(encoding="utf-8")
