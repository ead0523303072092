from datetime import timedelta

import pytest

from tests.gate.offers import ROOST, SIGNING, WEEK_ONE, WINTER, orders, review
from tests.support.leagues import after, deadline

ANVIL = f"{WINTER}/orders/day1-bout1/anvil.toml"


@pytest.fixture
def cup(league):
    cup = league.duel()
    league.resolve(after(0))
    return cup


def sealed(cup, **details):
    file = cup.sealed_orders("day1-bout1", "anvil", 5, **details)
    data = file.read_bytes()
    file.unlink()
    return {ANVIL: data}


def test_open_orders_pass_with_a_warning_and_sealed_ones_without(league, cup):
    assert "opponent can read" in review(league, {ANVIL: orders()}, "anvil-player", WEEK_ONE).ok().out
    assert review(league, sealed(cup), "anvil-player", WEEK_ONE, "--json").ok().json["warnings"] == []


@pytest.mark.parametrize(
    ("path", "content", "phrase"),
    [
        ("day1-bout1/dusk", orders(), "belongs to the account dusk-player"),
        ("day1-bout2/anvil", orders(), "hand in content/tournaments/winter/orders/day1-bout1/anvil.toml"),
        ("day9-bout1/anvil", orders(), "no match day9-bout1"),
        ("day4-bout1/anvil", orders(), "not yet"),
        ("day1-bout1/anvl", orders(), "did you mean `anvil`"),
        ("day1-bout1/anvil", '[[rounds]]\nsegments = [\n"A25 D8 P20",\n"1 1 1",\n"40 2 2"]', "anvil.toml:3"),
        ("day1-bout1/anvil", 'sealed = "rubbish"', "anvil.toml:1"),
    ],
)
def test_orders_must_be_ones_own_legal_and_for_ones_match(league, cup, path, content, phrase):
    review(league, {f"{WINTER}/orders/{path}.toml": content}, "anvil-player", WEEK_ONE).refused(phrase)


def test_orders_wait_for_the_draw(league):
    league.duel()
    assert review(league, {ANVIL: orders()}, "anvil-player", SIGNING, "--json").refused().json["answer"] == "too-early"


def test_orders_can_be_replaced_or_taken_back_until_the_match_closes(league, cup):
    cup.orders("day1-bout1", "anvil", 9)
    closes = deadline(1) + timedelta(minutes=59)
    for author in ("anvil-player", "host"):
        for change in (orders(), None):
            review(league, {ANVIL: change}, author, closes).ok()
            review(league, {ANVIL: change}, author, closes + timedelta(seconds=1)).refused("is closed")


def test_a_result_closes_its_match_whatever_the_clock_says(league, cup):
    cup.play([1])
    review(league, {ANVIL: orders()}, "anvil-player", WEEK_ONE).refused("it has been decided")


def test_only_a_host_acts_for_a_fighter_with_no_account(league, cup):
    cup.sign_up("anvil", github=None, weapon=10, armour=10)
    review(league, {ANVIL: orders()}, "anvil", WEEK_ONE).refused("only a host")
    review(league, {ANVIL: orders()}, "host", WEEK_ONE).ok()


def test_a_seal_must_name_a_round_that_the_match_has_or_had(league, cup):
    old = sealed(cup)
    review(league, sealed(cup, beacon_round=99), "anvil-player", WEEK_ONE).refused("sealed to beacon round 99")
    cup.rule("postpone", WEEK_ONE, match="day1-bout1", deadline=deadline(2))
    assert "old deadline" in review(league, old, "anvil-player", after(1)).ok().out


def test_a_seal_to_the_old_round_may_not_pull_a_postponed_match_back(league, cup):
    made_before_the_holiday = sealed(cup)
    cup.sealed_orders("day1-bout1", "dusk", 9)
    cup.sign_up("anvil", github=None, weapon=10, armour=10)
    cup.rule("postpone", after(1), from_matchday=1, by="7d")
    review(league, made_before_the_holiday, "host", after(1, 5)).refused("seal your orders")
    review(league, sealed(cup), "host", after(1, 5)).ok()
    review(league, {ANVIL: orders()}, "host", after(1, 5)).ok()


@pytest.fixture
def ballots(league):
    cup = league.deathmatch(voting="ballots", voters=["fan", "fan-again"])
    league.resolve(after(0))
    return cup


def ballot(login, choice="anvil", match="day1-bout1"):
    return {f"{ROOST}/ballots/{match}/{login}.toml": {"for": choice}}


def test_voters_and_other_fighters_may_vote_until_the_match_closes(league, ballots):
    review(league, ballot("Fan"), "fan", WEEK_ONE).ok()
    review(league, ballot("briar-player"), "briar-player", WEEK_ONE).ok()
    review(league, ballot("fan"), "fan", after(1)).refused("is closed")


@pytest.mark.parametrize(
    ("files", "author", "phrase"),
    [
        (ballot("anvil-player"), "anvil-player", "own match"),
        (ballot("stranger"), "stranger", "neither on the roster nor"),
        (ballot("fan"), "briar-player", "belongs to the account fan"),
        (ballot("fan", "briar"), "fan", "briar is not in day1-bout1"),
        (ballot("fan", match="day2-bout1"), "fan", "not known yet"),
    ],
)
def test_a_ballot_that_would_not_count_is_refused(league, ballots, files, author, phrase):
    review(league, files, author, WEEK_ONE).refused(phrase)


def test_a_ballot_that_windows_could_not_check_out_is_refused(league, ballots):
    ballots.configure(voters=["aux"])
    review(league, ballot("aux"), "aux", WEEK_ONE).refused("Windows")


def test_a_login_that_is_a_fighters_id_cannot_cast_that_fighters_vote(league, ballots):
    ballots.sign_up("briar", github=None, combos=[{"number": 17, "name": "Storm"}])
    review(league, ballot("briar"), "briar", WEEK_ONE).refused("only a host")
    review(league, ballot("briar"), "host", WEEK_ONE).ok()


def test_a_new_login_gives_no_second_vote(league, ballots):
    ballots.write("ballots/day1-bout1/fan.toml", {"for": "dusk"})
    league.write("content/accounts.toml", {"fan": 7, "anvil-player": 8})
    review(league, ballot("fan-again"), "fan-again", WEEK_ONE, "--author-id", 7).refused("has voted")
    review(league, ballot("fan"), "fan-again", WEEK_ONE, "--author-id", 7).ok()
    review(league, ballot("fan-again"), "fan-again", WEEK_ONE, "--author-id", 8).refused("own match")


def test_a_hosts_poll_takes_no_ballots(league):
    league.deathmatch()
    review(league, ballot("briar-player"), "briar-player", WEEK_ONE).refused("takes no ballots")


CAPE, CROWN = {"name": "Cape", "price": 3000}, {"name": "Crown", "price": 90_000}


@pytest.fixture
def shop(league):
    cup = league.deathmatch(items=[CAPE, CROWN])
    cup.play([1])
    return cup


def buy(cup, items, now=None, side=0):
    match = cup.match("day1-bout1")
    fighter = sorted(match.contestants, key=lambda name: name != match.winner)[side]
    files = {f"{ROOST}/purchases/day1-bout1/{fighter}.toml": items and {"items": items}}
    return review(cup.league, files, f"{fighter}-player", now or after(1))


def test_the_winner_buys_listed_items_that_they_can_afford_until_their_next_deadline(shop):
    buy(shop, [CAPE], deadline(2)).ok()
    buy(shop, [CAPE], deadline(2) + timedelta(seconds=1)).refused("the shop closed")
    buy(shop, [CAPE], side=1).refused("only the winner")
    buy(shop, [CAPE | {"price": 1}]).refused("costs 3,000")
    buy(shop, [{"name": "Hat", "price": 1}]).refused("no item `Hat`")
    buy(shop, [CROWN]).refused("it costs 90,000")


def test_what_was_bought_stands_at_the_price_paid(shop):
    paid = CAPE | {"price": 100}
    shop.write(f"purchases/day1-bout1/{shop.match('day1-bout1').winner}.toml", {"items": [paid]})
    buy(shop, [paid, CAPE]).ok()
    buy(shop, [paid, paid]).refused("costs 3,000")
    buy(shop, [CAPE]).refused("stands")
    buy(shop, None).refused("stands")


def test_a_hand_in_may_not_make_another_file_void(league, ballots):
    ballots.write("ballots/day1-bout1/briar-player.toml", {"for": "dusk"})
    moved = {f"{ROOST}/roster/briar.toml": ballots.read("roster/briar.toml") | {"github": "heir"}}
    review(league, moved, "host", WEEK_ONE).refused("would make", "briar-player.toml void")


def test_each_turn_has_a_window_of_its_own(league):
    cup = league.duel_by_turns()
    cup.hand_in(1)
    second = f"{WINTER}/orders/day1-bout1/turn2/anvil.toml"
    # The first round is certain, although no run has played it yet.
    review(league, {second: orders()}, "anvil-player", after(1)).ok()
    league.resolve(after(1))
    review(league, {ANVIL: orders()}, "anvil-player", after(1)).refused("turn 1 of day1-bout1 is closed", "for turn 2")
    review(league, {second: orders()}, "dusk-player", after(1)).refused("belongs to")
    review(league, {second: orders()}, "anvil-player", after(1, 26)).refused("turn 2 of day1-bout1 is closed")
    review(league, {second.replace("turn2", "turn3"): orders()}, "anvil-player", after(1)).refused("no turn 3")
    filed = (cup.folder / "orders/day1-bout1/anvil.toml").read_bytes()
    misplaced = sealed(cup)[ANVIL]
    league.write(ANVIL, filed)
    review(league, {second: misplaced}, "anvil-player", after(1)).refused("turn 2 of day1-bout1 opens with round")
