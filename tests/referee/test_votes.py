"""Polls, ballots, Roost Points, the shop and You Fail It!"""

from datetime import timedelta

from fightcard.referee.bans import bans
from fightcard.referee.ledger import shop_closes
from fightcard.referee.match import Cause
from tests.support.leagues import after, deadline


def test_a_match_waits_for_its_poll_and_a_late_one_moves_the_dice(league):
    cup = league.deathmatch(2)
    waiting = cup.match("day1-bout1")
    assert waiting.wait.cause is Cause.POLL
    cup.poll("day1-bout1", entered=after(1, 5), anvil=1, briar=0)
    moved = cup.match("day1-bout1", after(1, 5))
    assert (moved.state, moved.deadline, moved.ruled_late) == ("scheduled", after(1, 5), True)
    assert moved.beacon_round == waiting.beacon_round + 5 * 1200


def test_a_poll_for_the_wrong_fighters_is_a_fault(league):
    cup = league.deathmatch()
    cup.poll("day1-bout1", anvil=1, briar=0)
    cup.poll("day1-bout2", briar=0)
    league.run("check").refused("briar is not in day1-bout1", "leaves a fighter out", "2 faults")


def ballot_box(league):
    cup = league.deathmatch(voting="ballots", voters=["fan", "briar-player"])
    for login in ("fan", "briar-player", "dusk-player", "stranger"):
        cup.write(f"ballots/day1-bout1/{login}.toml", {"for": "dusk"})
    cup.write("ballots/day1-bout1/cinder-player.toml", {"for": "briar"})
    league.resolve(after(1))
    return cup


def test_ballots_count_once_for_the_roster_and_the_voters_but_not_in_ones_own_match(league):
    cup = ballot_box(league)
    assert [cup.match(f"day1-bout{bout}").result.count.votes for bout in (1, 2)] == [(0, 2), (0, 0)]
    assert sorted(notice.reason for notice in cup.state().void) == [
        "briar is not in day1-bout1",
        "dusk-player has no vote in day1-bout1",
        "stranger has no vote in day1-bout1",
    ]


def test_a_count_stands_when_the_voters_change_but_not_when_a_ballot_does(league):
    cup = ballot_box(league)
    cup.configure(voters=["stranger"])
    league.run("check").ok()
    cup.write("ballots/day1-bout1/fan.toml", {"for": "anvil"})
    league.run("check").refused("roost day1-bout1", "ballots.counted.fan")


def won(league, **config):
    cup = league.deathmatch(items=[{"name": "Cape", "price": 3000}], **config)
    cup.poll("day1-bout1", anvil=7, dusk=7)
    league.resolve()
    match = cup.match("day1-bout1")
    return cup, match.winner, next(fighter for fighter in match.fighters if fighter != match.winner)


def test_seven_votes_and_a_win_make_8000_and_the_loser_keeps_the_votes(league):
    cup, winner, loser = won(league)
    assert (cup.state().balance(winner), cup.state().balance(loser)) == (8000, 7000)
    assert shop_closes(cup.state(), cup.match("day1-bout1"), winner) == deadline(2)


def test_a_purchase_stands_at_the_price_paid(league):
    cup, winner, _ = won(league)
    cup.write(f"purchases/day1-bout1/{winner}.toml", {"items": [{"name": "Cape", "price": 3000}]})
    cup.configure(items=[{"name": "Cape", "price": 9000}])
    assert [(line.what, line.balance) for line in cup.state().ledgers[winner]] == [
        ("7 votes and the win", 8000),
        ("bought Cape", 5000),
    ]


def test_a_losers_purchase_and_one_past_the_balance_are_void(league):
    cup, winner, loser = won(league)
    cup.write(f"purchases/day1-bout1/{winner}.toml", {"items": [{"name": "Cape", "price": 3000}] * 3})
    cup.write(f"purchases/day1-bout1/{loser}.toml", {"items": [{"name": "Cape", "price": 3000}]})
    state = cup.state()
    assert (state.balance(winner), state.balance(loser), len(state.void)) == (8000, 7000, 2)


def test_a_superseded_win_earns_nothing_and_voids_its_purchase(league):
    cup, winner, loser = won(league)
    cup.write(f"purchases/day1-bout1/{winner}.toml", {"items": [{"name": "Cape", "price": 3000}]})
    cup.rule("award", after(1), match="day1-bout1", winner=loser)
    state = cup.state()
    assert (state.balance(winner), state.balance(loser), len(state.void)) == (0, 0, 1)


def follower(league):
    cup, _, loser = won(league, house_rules={"law": 13})
    schedule = {"first": deadline(11), "every": "7d"}
    return cup, league.duel(name="after", follows="roost", signups_close=deadline(10), schedule=schedule), loser


def test_you_fail_it_keeps_the_loser_out_of_the_next_draw(league):
    cup, later, loser = follower(league)
    (ban,) = bans(cup.state())
    assert (ban.fighter, ban.banner_until) == (loser, after(1, 1) + timedelta(days=42))
    assert "You Fail It!" in league.resolve().out
    assert later.read("results/draw.toml")["fighters"] == [name for name in later.fighters if name != loser]


def test_a_superseded_result_bars_nobody_but_a_draw_that_is_made_stands(league):
    cup, later, loser = follower(league)
    cup.rule("award", after(1), match="day1-bout1", winner=loser)
    assert loser in later.state().draw.fighters
    cup.rulings.clear()
    cup.rule("award", after(10), match="day1-bout1", winner=loser)
    league.resolve()
    assert loser not in later.state().draw.fighters
    assert bans(cup.state()) == []
