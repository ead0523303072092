"""What may change after a reveal, and what may not."""

from datetime import timedelta

import pytest

from tests.support.history import BEACON, before, edit
from tests.support.leagues import after, deadline

DAY_ONE = ("day1-bout1", "day1-bout2")


def test_an_honest_season_passes(history, cup):
    for matchday in range(2, 6):
        history.play(cup, matchday)
    assert cup.state().champion == "anvil"
    assert "9 revealed matches" in history.audit().ok().out


def test_orders_may_be_replaced_and_taken_back_until_the_reveal(history, cup):
    cup.hand_in(2)
    history.commit(before(2))
    cup.orders("day2-bout2", "anvil", 3)
    (cup.folder / "orders/day2-bout2/briar.toml").unlink()
    history.commit(deadline(2) + timedelta(minutes=58))
    history.resolve(after(2))
    history.audit().ok()


def test_a_mended_name_a_comment_and_new_line_ends_are_no_finding(history, cup):
    edit(cup.folder / "roster/anvil.toml", '"Anvil"', '"The Anvil"')
    edit(cup.folder / "tournament.toml", '"7d"', '"1w" # weekly')
    edit(cup.folder / "orders/day1-bout1/anvil.toml", "[18, 0, 16]", '"A18 D0 P16"')
    history.git("mv", cup.folder / "orders/day1-bout1/dusk.toml", cup.folder / "orders/day1-bout1/Dusk.toml")
    for file in cup.folder.rglob("*.toml"):
        file.write_bytes(b"# tidied\r\n" + file.read_bytes().replace(b"\n", b"\r\n"))
    history.commit(after(1, 30))
    history.audit().ok()


@pytest.mark.parametrize(
    ("change", "kind", "words"),
    [
        (lambda cup: cup.orders("day2-bout2", "anvil", 1), "changed-input", "anvil's orders changed"),
        (lambda cup: (cup.folder / "orders/day2-bout2/anvil.toml").unlink(), "changed-input", "orders disappeared"),
        (lambda cup: cup.orders("day2-bout2", "briar", 16), "late-input", "briar's orders arrived"),
    ],
)
def test_orders_that_move_between_the_reveal_and_the_result_are_found(history, cup, change, kind, words):
    cup.orders("day2-bout2", "anvil", 9)
    history.commit(before(2))
    change(cup)
    commit = history.commit(after(2))
    history.resolve(after(2, 3))
    history.league.run("verify").ok()
    assert history.findings() == {("day2-bout2", kind)}
    history.audit().refused("day2-bout2: ", words, commit[:7])
    history.audit("--ci").ok()


def test_an_input_that_was_changed_and_put_back_is_still_told(history, cup):
    cup.orders("day1-bout1", "anvil", 1)
    history.commit(after(1, 5))
    cup.orders("day1-bout1", "anvil", 16)
    history.commit(after(1, 6))
    (finding,) = history.audit("--json").json["findings"]
    assert (finding["match"], finding["restored"]) == ("day1-bout1", True)


def test_a_changed_build_touches_the_draw_and_that_fighters_revealed_matches(history, cup):
    cup.sign_up("anvil", weapon=11, armour=9)
    history.commit(after(1, 5))
    assert history.findings() == {("draw", "changed-input"), ("day1-bout1", "changed-input")}


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"house_rules": {"missing_orders": "repeat"}}, "the house rules changed"),
        ({"beacon": "practice"}, "the beacon changed"),
        ({"beacon": "quicknet", "seeding": None}, "the beacon changed"),
        ({"schedule": {"first": deadline(3), "every": "7d"}}, "the deadline changed"),
        ({"schedule": {"first": deadline(1), "every": "7d", "grace": "2h"}}, "the grace changed"),
    ],
)
def test_a_changed_setting_touches_the_matches_revealed_by_then(history, cup, setting, words):
    cup.configure(**setting)
    history.commit(after(1, 5))
    assert {match for match, _ in history.findings()} - {"draw"} == set(DAY_ONE)
    history.audit().refused(words)


def test_moving_a_deadline_that_has_passed_is_found_although_no_result_was_written(history, league):
    league.write("seeds/private/beacon.toml", BEACON.toml())
    cup = league.deathmatch(beacon="private")
    cup.hand_in(1)
    history.commit(before(0))
    cup.configure(schedule={"first": deadline(2), "every": "7d"})
    history.commit(after(1))
    assert history.findings() == {(match, "changed-setting") for match in DAY_ONE}


def test_the_time_zone_and_the_chains_file_are_settings_too(history, league):
    cup = history.start(schedule={"first": "2020-01-12 18:00", "every": "7d"})
    history.play(cup, 1)
    league.write("content/league.toml", {"name": "Harbour League", "timezone": "Asia/Tokyo"})
    history.commit(after(1, 5))
    history.audit().refused("day1-bout1 and day1-bout2: the deadline changed")
    edit(league.root / "seeds/private/beacon.toml", "period = 3", "period = 4")
    history.commit(after(1, 6))
    history.audit().refused("day1-bout1 and day1-bout2: the beacon changed")


def test_sign_ups_may_be_extended_while_there_is_no_field(history, league):
    cup = league.duel(fighters=1, beacon="quicknet")
    history.commit(before(0))
    cup.configure(signups_close=deadline(4), schedule={"first": deadline(5), "every": "7d"})
    history.commit(after(2))
    cup.sign_up("briar", weapon=10, armour=10)
    history.commit(after(3))
    assert "no match has been revealed yet" in history.audit(now=after(3)).ok().out


def test_a_renamed_tournament_is_followed(history, cup):
    history.git("mv", cup.folder, cup.folder.with_name("spring"))
    history.commit(after(1, 5))
    assert history.findings() == {(match, "changed-setting") for match in ("draw", *DAY_ONE)}
    history.audit().refused("the tournament's id changed", "the id was winter")


def test_a_rename_before_the_draw_is_no_finding(history, league):
    cup = league.duel(beacon="quicknet")
    history.commit(before(0, 48))
    history.git("mv", cup.folder, cup.folder.with_name("spring"))
    history.commit(before(0))
    history.resolve(after(0))
    history.audit().ok()


def test_a_poll_that_comes_after_the_reveal_must_say_so(history):
    cup = history.start("deathmatch")
    cup.poll("day1-bout1", anvil=3, dusk=1)
    cup.poll("day1-bout2", entered=after(1), briar=3, cinder=1)
    history.commit(after(1) + timedelta(minutes=5))
    assert history.findings() == {("day1-bout1", "late-input")}


def test_entering_a_poll_again_for_other_dice_is_found(history):
    cup = history.start("deathmatch")
    cup.hand_in(1)
    history.commit(before(1))
    cup.poll("day1-bout1", entered=after(1), anvil=16, dusk=13)
    history.commit(after(1))
    assert history.findings() == {("day1-bout1", "changed-input")}


def test_a_poll_dated_well_before_its_commit_is_found(history):
    cup = history.start("deathmatch")
    cup.poll("day1-bout1", entered=before(1, 72), anvil=3, dusk=1)
    history.commit(before(1))
    assert history.findings() == {("day1-bout1", "backdated")}


def test_ballots_and_who_may_cast_them_stand_still_from_the_reveal(history):
    cup = history.start("deathmatch", voting="ballots", voters=["kim"])
    cup.write("ballots/day1-bout1/kim.toml", {"for": "anvil"})
    cup.write("ballots/day1-bout2/lee.toml", {"for": "briar"})
    history.commit(before(1))
    cup.write("ballots/day1-bout1/kim.toml", {"for": "dusk"})
    cup.configure(voters=["kim", "lee"])
    history.commit(after(1))
    assert history.findings() == {("day1-bout1", "changed-input"), ("day1-bout2", "changed-setting")}
    cup.sign_up("anvil", github="lee", combos=cup.read("roster/anvil.toml")["combos"])
    history.commit(after(1, 3))
    history.audit().refused("day1-bout2: anvil's account, which has a vote, changed")


def test_the_list_of_voters_is_free_once_the_result_is_written(history):
    cup = history.start("deathmatch", voting="ballots", voters=["kim"])
    cup.write("ballots/day1-bout1/kim.toml", {"for": "anvil"})
    history.commit(before(1))
    history.resolve(after(1))
    cup.configure(voters=[])
    history.commit(after(1, 5))
    history.audit().ok()


def test_files_that_were_broken_and_mended_in_time_are_no_finding(history, cup):
    good = (cup.folder / "tournament.toml").read_bytes()
    cup.write("tournament.toml", "<<<<<<< HEAD")
    cup.write("rulings.toml", b"\xff\xfe\x00")
    cup.write("orders/day2-bout2/anvil.toml", "rounds = 06")
    stray = cup.write("orders/anvil.toml.txt", "")
    history.commit(before(2, 48))
    cup.write("tournament.toml", good)
    cup.write("rulings.toml", "")
    cup.orders("day2-bout2", "anvil", 5)
    stray.unlink()
    history.play(cup, 2)
    history.audit().ok()


def test_a_purchase_is_held_to_the_shop_of_its_time(history):
    cape, crown = {"name": "Cape", "price": 1000}, {"name": "Crown", "price": 5}
    cup = history.start("deathmatch", items=[cape])
    history.play(cup, 1)
    first, second = (f"purchases/day1-bout{bout}/{cup.match(f'day1-bout{bout}').winner}.toml" for bout in (1, 2))
    cup.write(first, {"items": [cape]})
    history.commit(after(1, 3))
    cup.configure(items=[{**cape, "price": 2000}])
    history.commit(after(1, 4))
    assert history.findings() == set()
    cup.write(first, {"items": [cape, crown]})
    cup.write(second, {"items": [cape]})
    history.commit(after(1, 5))
    assert history.findings() == {("day1-bout1", "wrong-purchase"), ("day1-bout2", "wrong-purchase")}
    history.audit().refused("no item `Crown`", "costs 2,000, not 1,000")


def test_each_turn_is_held_to_its_own_reveal(history):
    cup = history.start("duel_by_turns")
    history.play(cup, 1)
    cup.orders("day1-bout1", "dusk", 16, turn=2)
    history.commit(after(1, 20))
    cup.orders("day1-bout2", "briar", 1, turn=2)
    history.commit(after(1, 26))
    history.resolve(after(1, 27))
    assert history.findings() == {("day1-bout2", "late-input")}
    history.audit().refused("briar's orders arrived", "after the reveal of turn 2")


def test_a_round_that_was_shown_and_then_rewritten_stops_the_league(history):
    cup = history.start("duel_by_turns")
    history.play(cup, 1)
    cup.orders("day1-bout1", "anvil", 1)
    (cup.folder / "results/day1-bout1/turn1.toml").unlink()
    history.resolve(after(1, 3))
    history.league.run("verify", now=after(1, 4)).ok()
    history.audit("--ci", now=after(1, 4)).refused("the record of turn 1 was changed")


def test_the_host_s_rolls_may_come_after_the_reveal_but_not_change(history):
    cup = history.start("deathmatch", dice="host")
    history.play(cup, 1)
    for bout in (1, 2):
        cup.throw(f"day1-bout{bout}")
    history.commit(after(1, 5))
    assert "not how they fell" in history.audit().ok().out
    (cup.folder / "rolls/day1-bout2.toml").unlink()
    cup.throw("day1-bout2", "again")
    history.commit(after(1, 6))
    assert history.findings() == {("day1-bout2", "changed-input")}


def test_uncommitted_files_are_told_in_the_same_order_on_every_run(history, cup):
    cup.hand_in(2)
    cup.hand_in(3)
    paths = [finding["path"] for finding in history.audit("--json").json["findings"]]
    assert len(paths) == 8
    assert paths == sorted(paths)
