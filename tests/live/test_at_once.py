"""A tournament with deadlines, whose scores stand at once; and correcting a score at any pace."""

import shutil

from tests.support.hosting import rule
from tests.support.leagues import END, after

AT_ONCE = {"scores": "at-once"}


def matches(league, now):
    return {
        match["id"]: match for match in league.run("status", "--json", now=now).ok().json["tournaments"][0]["matches"]
    }


def assert_one_run_writes_the_same(league, cup):
    league.resolve()
    league.run("verify").ok()
    files = league.files()
    shutil.rmtree(cup.folder / "results")
    league.resolve()
    assert league.files() == files


def test_the_next_round_is_paired_as_soon_as_every_score_has_stood(league):
    cup = league.reported(4, stages=[{"format": "swiss", "matchdays": 2}], house_rules=AT_ONCE)
    league.run("result", "club", "anvil=1", "cinder=0", now=after(0)).ok()
    cup.report("day1-bout2", "briar", briar=0, dusk=1)
    assert [match["state"] for match in matches(league, after(0)).values()][:2] == ["played", "scheduled"]
    cup.report("day1-bout2", "dusk", briar=0, dusk=1)
    assert set(matches(league, after(0))["day2-bout1"]["fighters"]) == {"anvil", "dusk"}
    # These come after the pairing, within the same second, and so cannot change it.
    rule(cup, "score", "day1-bout1", "anvil=0", "cinder=1", now=after(0)).ok()
    rule(cup, "postpone", "--by", "1w", now=after(0)).ok()
    assert set(matches(league, END)["day2-bout1"]["fighters"]) == {"anvil", "dusk"}
    assert cup.read("results/draw.toml")["format"] == 3
    assert_one_run_writes_the_same(league, cup)


def test_a_lone_report_still_stands_at_the_reveal(league):
    cup = league.reported(2, stages=[{"format": "knockout"}], house_rules=AT_ONCE)
    cup.report("day1-bout1", "briar", anvil=0, briar=1)
    league.resolve(after(0))
    assert matches(league, after(0))["day1-bout1"]["winner"] is None
    league.resolve(after(1))
    assert matches(league, after(1))["day1-bout1"]["winner"] == "briar"


def test_a_score_that_stood_at_its_reveal_is_corrected_in_one_step(league):
    cup = league.reported(2, stages=[{"format": "round-robin"}], house_rules={"points": {"win": 1, "draw": 0.5}})
    league.run("result", "club", "anvil=1", "briar=0", now=after(0)).ok()
    rule(cup, "score", "day1-bout1", "anvil=0.5", "briar=0.5", now=after(0)).refused("no score to correct")
    rule(cup, "score", "day1-bout1", "anvil=0.5", "briar=0.5", now=after(1)).ok()
    assert [row.tally.points for row in cup.state().table] == [0.5, 0.5]
    assert cup.read("results/day1-bout1.toml")["score"] == [1, 0]
    assert_one_run_writes_the_same(league, cup)
    rule(cup, "revoke", "1", now=after(2)).ok()
    assert [row.tally.points for row in cup.state().table] == [1, 0]
