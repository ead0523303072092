import json
from hashlib import sha256
from pathlib import Path

import pytest

from tests.support.cli import fightcard

CASES = (Path(__file__).parents[1] / "cases" / "fights.jsonl").read_text(encoding="utf-8")
TURBO = {"game": "deathmatch", "fighters": [{"votes": 2}, {"votes": 1}], "house_rules": {"law": 3}}
TAUNTS = [0, 0] * 6
GOOD = json.dumps({**TURBO, "rolls": [*TAUNTS, 90, 10]})
LIVE = ("fight", "--live", "anvil", "briar", "--votes", "7", "3", "--law", "terminator")


def answers(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_every_known_fight_has_its_known_outcome():
    cases = [json.loads(line) for line in CASES.splitlines()]
    result = fightcard("fight", stdin="".join(json.dumps(case["fight"]) + "\n" for case in cases)).ok()
    for case, answer in zip(cases, answers(result), strict=True):
        assert {key: answer[key] for key in case["expect"]} == case["expect"], case["fight"]


def test_a_bom_blank_lines_windows_line_ends_and_whole_cases_are_read():
    result = fightcard("fight", "-C", ".", stdin=f"\ufeff{GOOD}\r\n\r\n{CASES.splitlines()[0]}").ok()
    assert [answer["ending"] for answer in answers(result)] == ["sudden-death", "decision"]


def test_rolls_left_over_are_pointed_out():
    result = fightcard("fight", stdin=json.dumps({**TURBO, "rolls": [*TAUNTS, 90, 10, 4]})).ok()
    assert answers(result)[0]["unused_rolls"] == [4]
    assert "1 roll left over" in result.err


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("{oops", "not JSON"),
        ("[" * 100_000, "nested too deeply"),
        (" 1" * 600_000, "longer than"),
        ("[]", "not a fight"),
        ({"game": "dual"}, "did you mean `duel`"),
        ({"game": "duel", "fighters": [{}]}, "two fighters"),
        ({"game": "duel", "fighters": [{"weapon": 10, "armour": 10, "orders": [[[50, 1, 0]]]}] * 2}, "totals 51"),
        (TURBO, "either `seed` or `rolls`"),
        ({**TURBO, "seed": "abc"}, "not a seed"),
        ({**TURBO, "rolls": [0]}, "roll 2 is a d10 (Attack Roll), but the rolls end"),
        ({**TURBO, "rolls": [15]}, "no face 15"),
        ({**TURBO, "rolls": [], "fighters": [{}, {"votes": -1}]}, "fighters[1].votes"),
    ],
    ids=range(12),
)
def test_a_bad_line_is_named_and_the_others_are_still_played(bad, message):
    result = fightcard("fight", stdin=f"{GOOD}\n{bad if isinstance(bad, str) else json.dumps(bad)}\n{GOOD}\n")
    assert result.code == 1
    assert "standard input:2" in result.err and message in result.err
    assert ["error" in answer for answer in answers(result)] == [False, True, False]


def test_a_friendly_is_a_function_of_its_seed_and_writes_nothing(league):
    league.deathmatch()
    before = league.files()

    def told(seed):
        return league.run("fight", "anvil", "Briar", "--seed", seed).ok().out.split("\n", 2)[2]

    assert told("tea") == told(sha256(b"tea").hexdigest()) != told("coffee")
    assert league.files() == before


def test_a_friendly_finds_fighters_by_name_as_other_commands_do(league):
    cup = league.deathmatch()
    for fighter, name in (("anvil", "Dante’s Ghost"), ("briar", "Twin"), ("cinder", "Twin")):
        cup.sign_up(fighter, name=name)

    assert "Dante’s Ghost vs Twin (briar)" in league.run("fight", "dante's  ghost", "Twin (briar)").ok().out
    league.run("fight", "anvil", "Twin").refused("write briar or cinder")


def test_a_friendly_duel_takes_the_orders_last_fought_with_or_files(league):
    cup = league.duel()
    assert "--orders FILE FILE" in league.run("fight", "anvil", "briar").err
    cup.play([1])
    assert "Anvil beats Briar" in league.run("fight", "anvil", "briar").ok().out
    weak, strong = cup.orders("day2-bout1", "dusk", 1), cup.folder / "orders/day1-bout1/anvil.toml"
    result = league.run("fight", "anvil", "briar", "--orders", weak, strong, "--to-the-death", "--format", "bbcode")
    assert "[b]Briar knocks out Anvil in round 3[/b]" in result.ok().out


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["anvil"], 2, "two fighters"),
        (["--live"], 2, "need two fighters"),
        (["anvil", "brair"], 1, "did you mean `briar`"),
        (["anvil", "briar", "--tournament", "rost"], 1, "did you mean `roost`"),
        (["anvil", "briar", "--law", "21"], 2, "not a Law of War"),
        (["anvil", "briar", "--to-the-death"], 2, "no meaning"),
        (["anvil", "briar", "--live", "--seed", "x"], 2, "no seed"),
    ],
)
def test_a_wrong_call_says_what_to_do(league, arguments, code, message):
    league.deathmatch()
    result = league.run("fight", *arguments)
    assert result.code == code and message in result.err


def test_live_asks_for_each_die_refuses_impossible_faces_and_ends_with_a_recap(league):
    league.deathmatch()
    out = league.run(*LIVE, "--format", "bbcode", stdin="15\n10\n0\n7\n4\n1\n").ok().out
    assert "Roll 3: Anvil, Success Roll (d6)>" in out and "Roll 4: Briar, Defence Roll (d6)>" in out
    assert "a d100 has no face `15`" in out and "a d6 has no face `7`" in out
    assert "[b]Anvil knocks out Briar in round 1[/b]" in out


def test_live_undoes_even_the_last_roll(league):
    league.deathmatch()
    out = league.run(*LIVE, stdin="10 0 4 1\nu\n6\n10 0\n\n").ok().out
    assert "Briar knocks out Anvil" in out.split("ready to post")[1]


def test_live_that_is_cut_short_says_how_to_go_on(league):
    league.deathmatch()
    result = league.run(*LIVE, stdin="10 0\n")
    assert result.code == 1 and '--rolls "10 0"' in result.err
    assert "Anvil knocks out Briar" in league.run(*LIVE, "--rolls", "10 0", stdin="4 1\n").ok().out
