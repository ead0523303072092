from datetime import timedelta

import pytest

from fightcard.referee.bans import bans
from tests.gate.offers import SIGNING, WEEK_ONE, WINTER, entry, orders, review
from tests.support.leagues import SIGNUPS_CLOSE, after, deadline

NEWT = f"{WINTER}/roster/newt.toml"
ANVIL = f"{WINTER}/roster/anvil.toml"


def test_sign_ups_close_a_minute_before_the_draw(league):
    league.duel()
    last = SIGNUPS_CLOSE + timedelta(minutes=59)
    assert "Add newt's sign-up for winter" in review(league, {NEWT: entry("@Newt")}, "newt", last).ok().out
    review(league, {NEWT: entry("newt")}, "newt", last + timedelta(seconds=1)).refused("sign-ups closed")


def test_a_ranking_of_other_tournaments_stands_in_no_sign_ups_way(league):
    league.duel()
    league.duel(name="spring")
    ranking = {"name": "The season", "tournaments": ["spring", "winter"], "points": [3, 1]}
    league.write("content/league.toml", {"name": "Harbour League", "hosts": ["host"], "rankings": [ranking]})
    review(league, {NEWT: entry("newt")}, "newt", SIGNING).ok()


def test_a_written_draw_closes_sign_ups_whatever_the_clock_says(league):
    league.duel()
    league.resolve(after(0))
    review(league, {NEWT: entry("newt")}, "newt", SIGNING).refused("sign-ups closed")


@pytest.mark.parametrize(
    ("files", "author", "phrase"),
    [
        ({NEWT: entry(None)}, "newt", 'write github = "newt"'),
        ({NEWT: entry("victim")}, "newt", "newt.toml:2"),
        ({NEWT: entry("newt", weapon=15)}, "newt", "20"),
        ({NEWT: entry("anvil-player")}, "anvil-player", "already has a fighter"),
        ({NEWT: entry("newt"), f"{WINTER}/roster/eft.toml": entry("newt")}, "newt", "already has a fighter"),
        ({ANVIL: entry("newt")}, "newt", "belongs to the account anvil-player"),
        ({ANVIL: None}, "newt", "belongs to the account anvil-player"),
        ({ANVIL: entry("newt")}, "anvil-player", "only a host can give"),
        ({ANVIL: None}, "anvil-player", "this would break content/tournaments/winter/tournament.toml"),
    ],
)
def test_a_player_has_one_fighter_and_touches_no_other(league, files, author, phrase):
    league.duel()
    review(league, files, author, SIGNING).refused(phrase)


def test_a_sign_up_can_be_changed_or_taken_back_until_the_close(league):
    league.duel(seeding=None)
    for change in (None, entry("anvil-player", weapon=12, armour=8)):
        review(league, {ANVIL: change}, "anvil-player", SIGNING).ok()
        review(league, {ANVIL: change}, "anvil-player", WEEK_ONE).refused("sign-ups closed")


def test_after_the_draw_only_a_name_can_be_mended(league):
    league.duel().play([1])
    review(league, {ANVIL: entry("anvil-player", name="Anvil II")}, "anvil-player", after(1)).ok()
    review(league, {ANVIL: entry("anvil-player", weapon=12, armour=8)}, "anvil-player", after(1)).refused("froze")
    review(league, {ANVIL: entry("anvil-player", public_domain=True)}, "anvil-player", after(1)).refused("the host")


def test_the_field_is_full_by_its_limit_or_by_its_deadlines(league):
    cup = league.duel(max_fighters=4)
    review(league, {NEWT: entry("newt")}, "newt", SIGNING).refused("the field is full", "4 fighters")
    cup.configure(max_fighters=None, schedule={"deadlines": [deadline(week) for week in range(1, 6)]})
    review(league, {NEWT: entry("newt")}, "newt", SIGNING).refused("the field is full", "schedule")


def test_an_id_from_another_tournament_stays_its_owners(league):
    league.duel(["newt", "eft"], "autumn").sign_up("eft", github=None, weapon=10, armour=10)
    league.duel()
    review(league, {NEWT: entry("newt-player")}, "newt-player", SIGNING).ok()
    review(league, {NEWT: entry("thief")}, "thief", SIGNING).refused("the id `newt` is taken")
    review(league, {f"{WINTER}/roster/eft.toml": entry("thief")}, "thief", SIGNING).refused("is taken")


def test_a_host_acts_for_anyone_but_not_after_the_close(league):
    league.duel()
    review(league, {NEWT: entry(None), ANVIL: entry("heir")}, "host", SIGNING).ok()
    review(league, {NEWT: entry(None)}, "host", WEEK_ONE).refused("sign-ups closed")


def test_the_numeric_id_is_trusted_over_the_login(league):
    league.duel()
    league.write("content/accounts.toml", {"anvil-player": 7, "host": 1})
    mended = {ANVIL: entry("anvil-player", name="Anvil II")}
    review(league, mended, "anvil-player", SIGNING, "--author-id", 8).refused("an earlier account")
    review(league, mended, "host", SIGNING, "--author-id", 8).refused("belongs to")
    review(league, mended, "renamed", SIGNING, "--author-id", 7).ok()
    review(league, {ANVIL: entry("renamed")}, "renamed", SIGNING, "--author-id", 7).ok()
    review(league, {NEWT: entry("renamed")}, "renamed", SIGNING, "--author-id", 7).refused("already has a fighter")


def test_you_fail_it_bars_the_fighter_and_the_account(league):
    state = league.deathmatch(2, house_rules={"law": 13}).play()
    loser, winner = bans(state)[0].fighter, state.champion
    schedule = {"first": deadline(11), "every": "7d"}
    league.duel([], follows="roost", signups_close=deadline(10), schedule=schedule, seeding=None)
    for fighter in (loser, "disguise"):
        files = {f"{WINTER}/roster/{fighter}.toml": entry(f"{loser}-player")}
        review(league, files, f"{loser}-player", after(5)).refused("You Fail It!")
    review(league, {f"{WINTER}/roster/{winner}.toml": entry(f"{winner}-player")}, f"{winner}-player", after(5)).ok()


def test_a_reserve_may_change_their_build_or_leave_but_not_take_a_place_or_hand_in(league):
    cup = league.duel(3)
    league.resolve(after(0))
    cup.write("roster/newt.toml", entry("newt", reserve=True))
    review(league, {NEWT: entry("newt", reserve=True, weapon=5, armour=15)}, "newt", WEEK_ONE).ok()
    review(league, {NEWT: None}, "newt", WEEK_ONE).ok()
    review(league, {NEWT: entry("newt")}, "newt", WEEK_ONE).refused("only a ruling")
    review(league, {f"{WINTER}/orders/day1-bout1/newt.toml": orders()}, "newt", WEEK_ONE).refused("newt is not in")

    cup.rule("enter", after(0), fighter="newt", build={"weapon": 10, "armour": 10})
    review(league, {f"{WINTER}/orders/day1-bout2/newt.toml": orders()}, "newt", WEEK_ONE).ok()
    review(league, {NEWT: entry("newt", reserve=True, weapon=5, armour=15)}, "newt", WEEK_ONE).refused("build")
    review(league, {NEWT: None}, "newt", WEEK_ONE).refused()


def test_after_the_draw_only_a_host_adds_a_reserve_and_even_to_a_full_field(league):
    league.duel(4, max_fighters=4)
    league.resolve(after(0))
    review(league, {NEWT: entry("newt", reserve=True)}, "host", WEEK_ONE).ok()
    review(league, {NEWT: entry("newt")}, "host", WEEK_ONE).refused("sign-ups closed", "reserve = true")
    review(league, {NEWT: entry("newt", reserve=True)}, "newt", WEEK_ONE).refused("ask the host")
