import pytest

from fightcard.games.deathmatch.pages import odds_table
from tests.support.cli import fightcard
from tests.support.leagues import after, deadline


def odds(league, *words, now=None):
    return league.run("odds", *words, "--runs", 200, "--json", now=now or after(0)).ok().json


def chances(found):
    return {side["fighter"]: side["chance"] for side in found["fighters"]}


def test_votes_alone_need_no_league_and_one_seed_gives_one_answer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    call = ("odds", "--votes", 10, 0, "--runs", 500)
    found = fightcard(*call, "--json").ok().json
    first, second = found["fighters"]
    assert first["chance"] == pytest.approx(0.74, abs=first["margin"])
    assert first["chance"] + second["chance"] + found["no_winner"]["chance"] == pytest.approx(1)
    assert f"{first['chance']:.1%}" in fightcard(*call).ok().out
    assert fightcard(*call, "--json", "--seed", "other").json["fighters"] != found["fighters"]


def test_a_match_takes_its_poll_and_is_the_same_as_naming_its_fighters(league):
    league.deathmatch().poll("day1-bout1", anvil=9, dusk=1)
    polled = odds(league, "roost", "day1-bout1")
    assert [(side["fighter"], side["votes"]) for side in polled["fighters"]] == [("anvil", 9), ("dusk", 1)]
    assert odds(league, "anvil", "Dusk", "--votes", 9, 1) == polled
    assert odds(league, "roost", "anvil", "dusk", "--votes", 9, 1) == polled
    assert [side["votes"] for side in odds(league, "roost", "day1-bout2", "--assume", 2)["fighters"]] == [2, 2]


def test_a_bracket_keeps_its_results_and_withdrawals(league):
    cup = league.deathmatch()
    finalists = cup.play([1]).match(max(cup.state().bouts)).contestants
    found = odds(league, "roost", now=after(1))
    assert {fighter for fighter, chance in chances(found).items() if chance} == set(finalists)
    assert [side["final"]["chance"] for side in found["fighters"]] == [1, 1, 0, 0]
    cup.rule("withdraw", after(1, 3), fighter=finalists[0], from_matchday=2)
    champion = odds(league, "roost", now=after(1, 4))["fighters"][0]
    assert (champion["fighter"], champion["chance"], champion["margin"]) == (finalists[1], 1, 0)


def test_a_poll_moves_a_brackets_chances_and_a_bye_reaches_the_final(league):
    league.deathmatch(3).poll("day1-bout2", briar=0, cinder=10)
    final = {side["fighter"]: side["final"]["chance"] for side in odds(league, "roost")["fighters"]}
    assert final["anvil"] == 1
    assert final["cinder"] > 2 * final["briar"]


def test_before_the_draw_the_lot_is_simulated_too(league):
    league.deathmatch(3, seeding=None)
    found = odds(league, "roost", now=deadline(-1))
    assert all(0.5 < side["final"]["chance"] < 0.8 for side in found["fighters"])


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["winter"], "without dice"),
        (["rost"], "did you mean `roost`"),
        (["roost", "day2-bout1"], "does not have two fighters"),
        (["roost", "day9-bout1"], "no match day9-bout1"),
        (["anvil", "brair"], "did you mean `briar`"),
        (["table"], "not known until its table"),
    ],
)
def test_what_has_no_odds_is_explained(league, words, said):
    league.duel()
    league.deathmatch()
    league.deathmatch(name="table", stages=[{"format": "round-robin", "advance": 2}, {"format": "knockout"}])
    league.run("odds", *words, now=after(0)).refused(said)


@pytest.mark.parametrize("call", [[], ["--votes", -1, 2], ["--votes", 1, 2, "--runs", 0], ["roost", "--votes", 1, 2]])
def test_a_wrong_call_exits_with_2(call):
    assert fightcard("odds", *call).code == 2


@pytest.mark.slow
def test_the_stored_table_is_what_the_engine_gives():
    table = odds_table.vote_table()
    assert table[10][3] == odds_table.simulate_cell(10, 3)
    assert table[3][10].wins == table[10][3].wins[::-1]


def test_the_site_shows_the_table(league):
    league.deathmatch()
    league.run("run", now=after(0)).ok()
    page = (league.root / "output/odds/index.html").read_text(encoding="utf-8")
    assert page.count("--lead:") == 11 * 11
    assert "ten win <b>74%</b>" in page


@pytest.mark.parametrize("stage", [{"format": "knockout", "best_of": 3}, {"format": "double-elimination"}])
def test_one_who_must_now_lose_twice_to_an_equal_has_three_chances_in_four(league, stage):
    league.deathmatch(2, stages=[stage]).rule("award", after(0), match="day1-bout1", winner="briar")
    found = league.run("odds", "roost", "--runs", 600, "--json", now=after(0)).ok().json
    assert (found["fighters"][0]["fighter"], found["fighters"][0]["chance"]) == ("briar", pytest.approx(0.75, abs=0.06))


def test_a_fighter_may_be_named_by_name(league):
    league.deathmatch().sign_up("anvil", name="Iron Smith")
    assert "Iron Smith" in league.run("odds", "iron smith", "Dusk", "--runs", "10").ok().out
