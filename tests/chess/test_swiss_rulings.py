"""Byes, pairs made by hand, latecomers, and a Swiss that gains or loses matchdays."""

from datetime import timedelta
from itertools import permutations

import pytest

from tests.support.evenings import Evening
from tests.support.hosting import rule
from tests.support.leagues import SIGNUPS_CLOSE, after, deadline

SWISS = {"format": "swiss", "matchdays": 3, "pairing": "points"}
CHESS = {"points": {"win": 1, "draw": 0.5}}


def points(evening):
    return {row["fighter"]: row["points"] for row in evening.json["standings"]}


def pairs(evening):
    return {frozenset(fighters) for fighters in evening.open.values()}


def meet(*names):
    return {frozenset(pair.split()) for pair in names}


@pytest.mark.parametrize("pairing", ["basic", "points", "fide"])
def test_a_bye_leaves_one_out_and_pays_a_latecomer(league, pairing):
    evening = Evening(league, 6, SWISS | {"pairing": pairing}, house_rules=CHESS, seed="lots").start()
    evening.rule("bye", "anvil", "--matchday", 1).refused("is paired on matchday 1 already")
    evening.rule("bye", "anvil", "--matchday", 4).refused("no matchday 4")
    evening.rule("bye", "anvil", "--matchday", 2, "--points", 2).refused("more than a win")
    evening.rule("bye", "anvil", "--matchday", 2, "--points", 0.5).ok()
    evening.rule("bye", "anvil", "--matchday", 2).refused("has been given a bye")
    evening.play_open()
    evening.rule("latecomer", "Gale").ok()
    evening.rule("bye", "gale", "--matchday", 1, "--points", 0.5).ok()
    evening.do("next").ok()
    assert set().union(*pairs(evening)) == {"briar", "cinder", "dusk", "ember", "flint", "gale"}
    assert (points(evening)["anvil"], points(evening)["gale"]) == (1.5, 0.5)
    evening.play_out()


@pytest.mark.parametrize("pairing", ["points", "fide"])
def test_a_bye_for_the_first_matchday_is_given_before_the_draw(league, pairing):
    evening = Evening(league, 5, SWISS | {"pairing": pairing}, house_rules=CHESS, seed="lots")
    evening.rule("bye", "briar", "--matchday", 2).refused("only be for matchday 1")
    evening.rule("bye", "briar", "--matchday", 1, "--points", 2).refused("more than a win")
    evening.rule("bye", "anvil", "--matchday", 1).ok()
    evening.rule("revoke", 1).ok()
    evening.rule("revoke", 1).refused("change nothing")
    evening.rule("bye", "briar", "--matchday", 1, "--points", 0.5).ok()
    evening.rule("bye", "briar", "--matchday", 1).refused("has been given a bye")
    evening.do("remove", "briar").refused("withdraw them")
    evening.start()
    assert pairs(evening) == meet("anvil dusk", "cinder ember")
    assert points(evening)["briar"] == 0.5
    evening.play_out()


def test_a_bye_is_given_before_a_draw_that_comes_by_the_clock(league):
    cup, early = league.reported(5, stages=[SWISS], house_rules=CHESS), SIGNUPS_CLOSE - timedelta(days=1)
    rule(cup, "bye", "anvil", "--matchday", 1, "--points", 0.5, now=early).ok()
    league.resolve(deadline(1) - timedelta(hours=1))
    state = league.league_state(deadline(1) - timedelta(hours=1)).states["club"]
    assert {match.contestants for match in state.matches} - {None} == {("briar", "dusk"), ("cinder", "ember")}
    assert (state.table[0].fighter, state.table[0].tally.points) == ("anvil", 0.5)


def test_a_pair_is_made_now_while_neither_has_played_and_otherwise_next(league):
    evening = Evening(league, 7, SWISS, seed="lots").start()
    evening.rule("pair", "briar", "anvil").ok()
    assert evening.open["day1-bout1"] == ["briar", "anvil"]
    assert pairs(evening) == meet("briar anvil", "dusk ember", "cinder flint")
    evening.rule("revoke", 1).ok()
    assert pairs(evening) == meet("anvil dusk", "briar ember", "cinder flint")
    evening.rule("pair", "gale", "anvil").ok()
    assert (points(evening)["dusk"], points(evening)["gale"]) == (3, 0)
    evening.beat("anvil", "gale").ok()
    evening.rule("revoke", 3).refused("has been played")
    assert "meet on matchday 2" in evening.rule("pair", "anvil", "flint").ok().out
    evening.rule("pair", "anvil", "anvil").refused("named twice")
    evening.play_open()
    evening.do("next").ok()
    assert ["anvil", "flint"] in evening.open.values()
    evening.play_out()


def test_a_pair_by_hand_warns_when_the_opponents_have_met(league):
    evening = Evening(league, 6, SWISS, seed="lots").start()
    evening.play_open()
    evening.do("next").ok()
    opponent = {one: other for pair in evening.open.values() for one, other in (pair, pair[::-1])}
    met = next(pair for pair in meet("anvil dusk", "briar ember") if {opponent[one] for one in pair} != pair)
    warnings = evening.rule("pair", *map(opponent.get, met)).ok().text
    assert any(f"{one.title()} and {other.title()} have met already" in warnings for one, other in permutations(met))


def test_these_rulings_are_only_for_a_swiss(league):
    evening = Evening(league, 4, {"format": "round-robin"}).start()
    evening.rule("pair", "anvil", "briar").refused("is for a Swiss")
    evening.rule("bye", "anvil", "--matchday", 2).refused("is for a Swiss")
    evening.rule("matchdays", 2).refused("only a Swiss")


def test_a_latecomer_meets_whoever_is_idle(league):
    evening = Evening(league, 5, SWISS, seed="lots").start()
    evening.rule("latecomer", "Flint").ok()
    assert meet("ember flint") < pairs(evening)
    assert points(evening)["ember"] == 0
    evening.rule("latecomer", "Gale").ok()
    evening.rule("latecomer", "Haze").ok()
    assert meet("gale haze") < pairs(evening)
    evening.play_out()


def test_a_latecomer_may_wait_and_an_old_ruling_keeps_its_meaning(league):
    cup = league.reported(5, stages=[SWISS])
    league.resolve(after(0))
    cup.sign_up("flint")
    rule(cup, "enter", "flint", "--later", now=after(0)).ok()
    assert "matchday" not in cup.read("rulings.toml")["rulings"][0]
    assert cup.match("day1-bout3", after(0)).fighters == ("ember", None)


@pytest.mark.parametrize(("pairing", "has_bye"), [("basic", True), ("points", False)])
def test_one_who_has_had_a_walkover_gets_no_bye(league, pairing, has_bye):
    evening = Evening(league, 3, SWISS | {"pairing": pairing}, seed="lots").start()
    evening.rule("award", "day1-bout1", "briar").ok()
    evening.do("next").ok()
    assert evening.matches["day2-bout2"]["winner"] == "anvil"
    evening.rule("award", "day2-bout1", "--both-forfeit").ok()
    evening.rule("latecomer", "Dusk").ok()
    evening.rule("latecomer", "Ember").ok()
    evening.rule("bye", "dusk", "--matchday", 1, "--points", 2.5).ok()
    evening.rule("bye", "dusk", "--matchday", 2, "--points", 2.5).ok()
    evening.rule("bye", "ember", "--matchday", 1, "--points", 2.5).ok()
    evening.rule("bye", "ember", "--matchday", 2, "--points", 2.5).ok()
    evening.do("next").ok()
    assert (evening.matches["day3-bout3"]["winner"] == "briar") == has_bye


@pytest.mark.parametrize(("pairing", "buchholz"), [("basic", 0), ("points", 1)])
def test_a_dropouts_missed_rounds_count_as_draws_for_their_opponents(league, pairing, buchholz):
    evening = Evening(league, 6, SWISS | {"pairing": pairing}, house_rules=CHESS, seed="lots").start()
    evening.play_open()
    evening.rule("withdraw", "dusk").ok()
    evening.play_out()
    met = [match["fighters"] for match in evening.matches.values() if "anvil" in match["fighters"]]
    others = sum(points(evening)[one or "anvil"] for pair in met for one in pair if one != "anvil")
    (row,) = (row for row in evening.json["standings"] if row["fighter"] == "anvil")
    assert row["tiebreaks"]["buchholz"] - others == buchholz


def test_a_live_swiss_gains_and_loses_matchdays_and_the_knockout_follows(league):
    evening = Evening(league, 6, SWISS | {"matchdays": 2, "advance": 2}, {"format": "knockout"}, seed="lots").start()
    evening.rule("matchdays", 2).refused("already")
    evening.rule("matchdays", 6).refused("have all met after 5")
    evening.rule("matchdays", 4).ok()
    assert evening.matches["day5-bout1"]["title"] == "Final"
    evening.play_open()
    evening.do("next").ok()
    evening.play_open()
    evening.rule("matchdays", 1).refused("keep at least 2")
    evening.rule("matchdays", 3).ok()
    evening.play_out()
    assert (list(evening.matches)[-1], evening.json["champion"]) == ("day4-bout1", "anvil")
    evening.rule("matchdays", 4).refused("has begun")


def test_an_added_matchday_follows_a_holiday_and_a_dropped_one_voids_its_reports(league):
    cup = league.reported(4, stages=[{"format": "swiss", "pairing": "fide", "matchdays": 2}])
    league.resolve(after(0))
    rule(cup, "postpone", "--by", "1w", "--from-matchday", 2, now=after(0)).ok()
    rule(cup, "matchdays", 3, now=after(0)).ok()
    assert cup.match("day3-bout1", after(0)).deadline == deadline(4)
    cup.report("day1-bout1", "anvil", anvil=1, cinder=0)
    cup.report("day1-bout2", "briar", briar=1, dusk=0)
    league.resolve(after(1))
    cup.report("day2-bout1", "anvil", anvil=1, briar=0)
    assert "was not needed" in rule(cup, "matchdays", 1, now=after(1)).ok().out
    league.resolve()
    assert cup.state().finished
    league.run("verify").ok()
    league.run("run").ok()


def test_an_added_matchday_is_told_in_the_clubs_words(league):
    evening = Evening(league, 6, SWISS, words={"matchday": "round"}).start()
    assert "has 4 rounds" in evening.rule("matchdays", 4).ok().out


def test_each_of_these_rulings_can_be_revoked(league):
    evening = Evening(league, 5, SWISS | {"pairing": "fide"}, seed="lots").start()
    before = evening.matches, points(evening)
    evening.rule("latecomer", "Flint").ok()
    evening.rule("matchdays", 4).ok()
    evening.rule("bye", "anvil", "--matchday", 2, "--points", 1).ok()
    evening.rule("pair", "briar", "cinder", "--matchday", 2).ok()
    for number in (4, 3, 2, 1):
        evening.rule("revoke", number).ok()
    assert (evening.matches, points(evening)) == before
    evening.play_out()


def test_the_site_still_tells_of_a_ruling_on_a_match_whose_matchday_was_dropped(league):
    club = league.reported(6, stages=[SWISS | {"matchdays": 4}])
    club.rule("postpone", after(0), match="day4-bout1", deadline=deadline(5))
    club.rule("matchdays", after(0, hours=3), matchdays=3)
    league.run("run", now=after(0, hours=4)).ok()
    assert "Matchday 4: postponed to" in (league.root / "output/feeds/results.atom.xml").read_text(encoding="utf-8")
