"""Dead heats, forfeits, series and scores, as a club has them."""

import pytest

from tests.support.evenings import NOW, Evening
from tests.support.leagues import after

TABLE = {"format": "round-robin", "tiebreaks": ["head-to-head", "sonneborn-berger"]}


def dead_heat(league, rule):
    evening = Evening(league, 3, TABLE | {"dead_heat": rule}).start()
    evening.do("result", "anvil=1", "briar=1").ok()
    evening.beat("anvil", "cinder").ok()
    evening.beat("briar", "cinder").ok()
    return evening


def places(evening):
    return {row["fighter"]: row["place"] for row in evening.json["placings"]}


def test_a_dead_heat_shares_the_title_and_the_seasons_points(league):
    ranking = {"name": "Season", "tournaments": ["club"], "points": [10, 6, 4]}
    evening = dead_heat(league, "shared")
    league.write("content/league.toml", {"name": "League", "rankings": [ranking]})
    assert (evening.json["champion"], evening.json["champions"]) == (None, ["anvil", "briar"])
    assert places(evening) == {"anvil": 1, "briar": 1, "cinder": 3}
    assert [row["points"] for row in league.run("status", "--json").json["rankings"][0]["rows"]] == [10, 10, 4]
    league.run("run").ok()
    assert "Joint champions" in (league.root / "output/tournaments/club/index.html").read_text(encoding="utf-8")


def test_a_dead_heat_can_wait_for_the_host(league):
    evening = dead_heat(league, "host")
    assert (evening.json["finished"], evening.json["waiting"]["fighters"]) == (False, ["anvil", "briar"])
    assert "rule tiebreak club anvil briar" in evening.do("status").out
    assert "Champion: Briar" in evening.rule("tiebreak", "briar", "anvil").ok().out
    assert places(evening.check()) == {"briar": 1, "anvil": 2, "cinder": 3}


def test_without_the_key_the_seed_decides(league):
    assert dead_heat(league, "seed").json["champion"] == "anvil"


@pytest.mark.parametrize(("pairing", "place"), [("basic", 4), ("fide", 1)])
def test_the_table_and_the_placings_agree_on_a_leader_who_left(league, pairing, place):
    evening = Evening(league, 4, {"format": "swiss", "pairing": pairing, "matchdays": 3}, seed="lots").start()
    evening.play_open()
    evening.do("next").ok()
    evening.play_open()
    evening.rule("withdraw", "anvil").ok()
    evening.do("next").ok()
    for fighters in evening.open.values():
        evening.do("result", *(f"{fighter}=1" for fighter in fighters)).ok()
    assert places(evening) == {row["fighter"]: row["rank"] for row in evening.json["standings"]}
    assert places(evening)["anvil"] == place


@pytest.mark.parametrize(("best", "played"), [("highest", (2, 1)), ("lowest", (1, 2))])
def test_a_no_show_ranks_below_one_who_played_and_lost(league, best, played):
    rules = {"forfeit_score": 2, "best": best}
    evening = Evening(league, 4, {"format": "round-robin"}, house_rules=rules).start()
    evening.rule("award", "day1-bout2", "cinder").ok()
    evening.do("result", f"anvil={played[0]}", f"dusk={played[1]}").ok()
    assert [row["fighter"] for row in evening.json["standings"]] == ["cinder", "anvil", "dusk", "briar"]


@pytest.mark.parametrize(("best", "won", "lost"), [("highest", 9, 0), ("lowest", 70, 90)])
def test_in_a_new_tournament_a_no_show_ranks_below_the_heaviest_loss(league, best, won, lost):
    settings = ("--game=reported", "--live", f"house_rules.best={best}", "seeding=rating")
    names = ("Anvil", "Briar", "Cinder", "Dusk", "Ember", "Flint")
    signing_up = [("add", name, f"rating={2000 - index}") for index, name in enumerate(names)]
    for command in (("new", *settings), *signing_up, ("start",)):
        league.run(command[0], "club", *command[1:], now=NOW).ok()
    league.run("result", "club", f"anvil={won}", f"flint={lost}", now=NOW).ok()
    league.run("rule", "award", "club", "day1-bout2", "briar", "--reason=Absent.", "--yes", now=NOW).ok()
    table = league.league_state(NOW).states["club"].table
    assert [(row.fighter, row.tiebreaks["fewest-forfeits"]) for row in table[-2:]] == [("flint", 0), ("ember", 1)]


def test_where_the_lowest_wins_nobody_gains_by_a_match_that_was_not_played(league):
    table = {"format": "round-robin", "tiebreaks": ["score"]}
    evening = Evening(league, 3, table, house_rules={"best": "lowest"}).start()
    evening.do("result", "anvil=70", "briar=72").ok()
    evening.do("result", "briar=70", "cinder=75").ok()
    evening.rule("award", *evening.open, "cinder").ok()
    totals = [(row["fighter"], row["tiebreaks"]["score"]) for row in evening.json["standings"]]
    assert totals == [("briar", 142), ("anvil", 145), ("cinder", 150)]


def test_a_bye_and_a_pair_need_no_reason(league):
    evening = Evening(league, 6, {"format": "swiss"}).start()
    for ruling in (("bye", "club", "anvil", "--matchday=2"), ("pair", "club", "anvil", "briar")):
        league.run("rule", *ruling, "--yes", now=NOW).ok()
    assert ["anvil", "briar"] in evening.open.values()


def test_a_reminder_tells_of_a_score_that_was_reported_against_you(league):
    evening = Evening(league, 2, {"format": "knockout"}).start()
    evening.cup.report("day1-bout1", "anvil", anvil=1, briar=0)
    reminder = evening.do("recap", "--missing").ok().out
    assert "Briar: Anvil has reported Anvil 1, Briar 0. It stands once another side agrees" in reminder
    assert "no score yet" not in reminder


def test_a_table_before_a_knockout_agrees_with_the_placings_on_one_who_left(league):
    evening = Evening(league, 4, {"format": "round-robin", "advance": 2}, {"format": "knockout"}).start()
    evening.beat("anvil", "dusk").ok()
    evening.beat("anvil", "briar").ok()
    evening.rule("withdraw", "anvil").ok()
    ranks = {row["fighter"]: row["rank"] for row in evening.play_out().json["standings"]}
    assert ranks["anvil"] == places(evening)["anvil"] == 4


def test_a_loss_and_a_bye_earn_what_the_house_says(league):
    rules = {"points": {"win": 3, "draw": 2, "loss": 1, "bye": 2}}
    evening = Evening(league, 5, {"format": "swiss"}, house_rules=rules).start()
    evening.beat("anvil", "cinder").ok()
    evening.rule("award", "day1-bout2", "briar").ok()
    earned = {row["fighter"]: row["points"] for row in evening.json["standings"]}
    assert earned == {"anvil": 3, "briar": 3, "ember": 2, "cinder": 1, "dusk": 0}


def test_a_series_takes_a_drawn_game_and_swaps_named_sides(league):
    evening = Evening(league, 2, {"format": "knockout", "best_of": 3}, house_rules={"sides": ["White", "Black"]})
    evening.start().do("result", "anvil=½", "briar=½").ok()
    evening.beat("briar", "anvil").ok()
    evening.do("result", "anvil=½", "briar=½").ok()
    assert [match["fighters"][0] for match in evening.matches.values()] == ["anvil", "briar", "anvil"]
    assert evening.check().json["champion"] == "briar"


def test_the_lowest_score_may_win_and_be_negative(league):
    evening = Evening(league, 2, {"format": "knockout"}, house_rules={"best": "lowest"}).start()
    evening.do("result", "anvil=9,58", "briar=-3").ok()
    assert (evening.check().json["champion"], evening.matches["day1-bout1"]["score"]) == ("briar", [9.58, -3])


@pytest.mark.parametrize("typed", ["1.500", "1,500"])
def test_a_mark_for_thousands_is_refused(league, typed):
    evening = Evening(league, 2, {"format": "knockout"}).start()
    assert "could be 1500 or 1.5" in evening.do("result", f"anvil={typed}", "briar=900").text
    assert evening.open


def test_a_file_with_a_mark_for_thousands_is_refused_unless_its_result_is_stored(league):
    cup = league.reported(2, stages=[{"format": "knockout"}])
    marked, path = "score = { anvil = 1.500, briar = 900 }\n", "reports/day1-bout1/anvil.toml"
    cup.write(path, marked)
    league.run("check", now=after(0)).refused(path, "could be 1500 or 1.5")
    cup.report("day1-bout1", "anvil", anvil=1.5, briar=900)
    league.resolve()
    cup.write(path, marked)
    league.run("verify").ok()


@pytest.mark.parametrize("names", [("briar", "anvil"), ("day1-bout1", "briar", "anvil"), ("briar=2", "anvil=1")])
def test_a_score_by_games_is_the_games_won(league, names):
    evening = Evening(league, 2, {"format": "knockout"}).start()
    evening.do("result", "anvil=2", "briar=1", "--games", "18-21 21-15 10-21").refused("anvil won 1")
    assert evening.do("result", "day1-bout1", "anvil", "briar").code == 2
    evening.do("result", *names, "--games", "21-18 15-21 21-10").ok()
    assert evening.check().matches["day1-bout1"]["score"] == [1, 2]
    assert evening.cup.read("scores/day1-bout1.toml")["games"] == {"briar": [21, 15, 21], "anvil": [18, 21, 10]}


@pytest.mark.parametrize(
    ("how", "pairing", "first", "forfeit"),
    [
        ("--preset=chess", "fide", "buchholz-cut-1", 1),
        ("--preset=card-game", "points", "opponents-win-rate", 2),
        ("--preset=video-game", "points", "buchholz", 2),
        ("--game=reported", "points", "fewest-forfeits", 0),
    ],
)
def test_new_writes_the_better_keys(league, how, pairing, first, forfeit):
    league.run("new", "cup", how, "--format", "swiss", now=NOW).ok()
    config = league.league_state(NOW).states["cup"].tournament.config
    (stage,) = config.stages
    assert (stage.pairing, stage.dead_heat, stage.tiebreaks[0]) == (pairing, "shared", first)
    assert config.house_rules.forfeit_score == forfeit


def test_a_ranking_may_count_only_the_best_results(league):
    for name, winner, loser in (("one", "anvil", "briar"), ("two", "anvil", "briar"), ("three", "briar", "anvil")):
        cup = league.reported(2, name, stages=[{"format": "knockout"}])
        cup.report("day1-bout1", winner, **{winner: 1, loser: 0})
    ranking = {"name": "Season", "tournaments": ["one", "two", "three"], "points": [10, 6], "best": 2}
    league.write("content/league.toml", {"name": "League", "rankings": [ranking]})
    league.resolve()
    assert [row["points"] for row in league.run("status", "--json").json["rankings"][0]["rows"]] == [20, 16]
