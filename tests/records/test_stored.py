"""Results are never rewritten, and what they were played from cannot change."""

import pytest

from tests.support.leagues import END, after, deadline


def refused(league, *phrases):
    before = league.files()
    league.run("run", now=END).refused(*phrases)
    league.run("verify").refused(*phrases)
    assert league.files() == before


def test_a_second_run_changes_no_byte(league):
    league.duel().play()
    league.deathmatch().play()
    before = league.files()
    assert "No new match" in league.resolve().out
    assert league.files() == before


def test_a_dry_run_and_a_preview_write_no_result(league):
    league.duel().hand_in(1)
    before = league.files()
    assert "Would resolve 2 matches" in league.run("resolve", "--dry-run").ok().out
    assert league.files() == before
    league.run("run", "--preview").ok()
    assert {path.split("/")[0] for path in league.files().keys() - before.keys()} == {"output"}


def test_a_preview_plays_changed_inputs_afresh(league):
    cup = league.duel()
    cup.play([1])
    cup.orders("day1-bout1", "anvil", 0)
    assert "dusk beat anvil" in league.run("run", "--preview").ok().out
    assert cup.read("results/day1-bout1.toml")["winner"] == "anvil"


def test_an_edited_roll_is_named(league):
    cup = league.deathmatch()
    cup.play()
    result = cup.read("results/day1-bout2.toml")
    result["rolls"][2] += 1
    cup.write("results/day1-bout2.toml", result)
    refused(league, "roost day1-bout2", "roll 3 (d10")


def test_changed_orders_are_named_with_their_file(league):
    cup = league.duel()
    cup.play([1])
    cup.orders("day1-bout1", "dusk", 1)
    refused(league, "winter day1-bout1", "round 1, segment 1", "orders/day1-bout1/dusk.toml")


@pytest.mark.parametrize(
    ("change", "phrase"),
    [
        ({"schedule": {"first": deadline(1), "every": "8d"}}, "fightcard rule postpone"),
        ({"schedule": {"first": deadline(1), "every": "7d", "grace": "2h"}}, "the draw froze the grace"),
        ({"seeding": ["dusk", "cinder", "briar", "anvil"]}, "the fighters' order"),
        ({"house_rules": {"missing_orders": "repeat"}}, "the house rules"),
        ({"stages": [{"format": "round-robin"}]}, "the stages"),
        ({"seed": "lucky"}, "--preview"),
        ({"beacon": "quicknet"}, "the beacon"),
    ],
)
def test_the_draw_freezes_the_settings(league, change, phrase):
    cup = league.duel()
    league.resolve(after(0))
    cup.configure(**change)
    refused(league, "tournament.toml:", phrase)


def test_the_draw_freezes_the_roster_and_the_id(league):
    cup = league.duel(seeding=None)
    league.resolve(after(0))
    cup.sign_up("anvil", weapon=11, armour=9)
    refused(league, "roster/anvil.toml:3", "froze anvil's build")
    cup.sign_up("anvil", weapon=10, armour=10)
    cup.sign_up("late", weapon=10, armour=10)
    assert cup.state().reserves == ["late"]
    (cup.folder / "roster/late.toml").unlink()
    (cup.folder / "roster/dusk.toml").rename(league.root / "dusk")
    refused(league, "fightcard rule withdraw")
    (league.root / "dusk").rename(cup.folder / "roster/dusk.toml")
    cup.folder.rename(cup.folder.with_name("spring"))
    refused(league, "the tournament's id")


def test_names_accounts_and_the_way_a_value_is_written_stay_editable(league):
    cup = league.deathmatch()
    cup.play()
    cup.sign_up("anvil", name="The Anvil", github="other", combos=[{"number": "06", "name": "Mended"}])
    cup.configure(name="Mended", schedule={"deadlines": [deadline(1), deadline(2)], "grace": "60m"})
    league.run("verify").ok()


def test_a_deleted_result_fails_verify_where_others_rest_on_it_and_is_written_again_the_same(league):
    cup = league.deathmatch()
    cup.play()
    before = league.files()
    for name in ("day1-bout1", "draw"):
        (cup.folder / f"results/{name}.toml").unlink()
        league.run("verify").refused()
        league.resolve()
        assert league.files() == before


def test_a_result_for_a_match_that_does_not_exist_is_a_fault(league):
    cup = league.duel()
    cup.play([1])
    cup.write("results/day1-bout9.toml", cup.read("results/day1-bout1.toml"))
    refused(league, "day1-bout9", "no such match")


def test_only_a_later_key_that_changes_play_leaves_the_first_format(league):
    plain = league.duel(house_rules={"orders": "at-once", "hit_points": 100})
    later = league.duel(name="later", house_rules={"hit_points": 50})
    for cup in (plain, later):
        cup.play([1])
    records = [cup.read("results/day1-bout1.toml") for cup in (plain, later)]
    assert [(record["format"], record["house_rules"]) for record in records] == [
        (1, {"missing_orders": "forfeit"}),
        (2, {"missing_orders": "forfeit", "hit_points": 50}),
    ]
