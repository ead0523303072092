from datetime import timedelta

import pytest

from tests.support.leagues import after, deadline

VOTES = ("day1-bout1", "anvil=7", "dusk=3")
OTHER_VOTES = ("day1-bout1", "anvil=1", "dusk=3")


def poll(league, *arguments, now=None):
    return league.run("poll", "roost", *arguments, now=now or after(0))


def test_a_poll_in_good_time_is_stamped_and_moves_nothing(league):
    cup = league.deathmatch()
    assert "dice" not in poll(league, "day1-bout1", "Dusk=3", "anvil=7", "--source", "https://f.example/1").ok().out
    expected = {"source": "https://f.example/1", "entered": after(0), "votes": {"anvil": 7, "dusk": 3}}
    assert cup.read("polls/day1-bout1.toml") == expected
    assert cup.match("day1-bout1").deadline == deadline(1)


def test_a_late_poll_moves_the_dice_and_says_so(league):
    cup = league.deathmatch()
    assert "dice move to Sun 12 Jan 2020, 21:00 UTC" in poll(league, *VOTES, now=after(1)).ok().out
    assert "No new match" in league.resolve(after(1)).out
    league.resolve(after(1, 3))
    assert cup.read("results/day1-bout1.toml")["deadline"] == after(1)


def test_the_same_poll_again_keeps_its_stamp(league):
    league.deathmatch()
    poll(league, *VOTES).ok()
    files = league.files()
    assert "Nothing has changed" in poll(league, *VOTES, "--replace", now=after(1)).ok().out
    assert league.files() == files


def test_replacing_must_be_asked_for_and_stamps_afresh(league):
    cup = league.deathmatch()
    poll(league, *VOTES).ok()
    poll(league, *OTHER_VOTES).refused("anvil 7 and dusk 3", "--replace")
    in_the_grace = deadline(1) + timedelta(minutes=30)
    poll(league, *OTHER_VOTES, "--replace", now=in_the_grace).ok()
    assert cup.match("day1-bout1").deadline == in_the_grace


@pytest.mark.parametrize("beacon", ["practice", "quicknet"])
def test_a_poll_stands_once_its_dice_are_known_even_before_a_run(league, beacon):
    league.deathmatch(beacon=beacon)
    poll(league, *VOTES).ok()
    files = league.files()
    poll(league, *OTHER_VOTES, "--replace", now=after(1)).refused("rematch")
    assert league.files() == files


def test_a_rematch_has_its_own_poll(league):
    cup = league.deathmatch()
    cup.play([1])
    cup.rule("rematch", after(1), match="day1-bout1", deadline=deadline(2))
    poll(league, *OTHER_VOTES, "--replace", now=after(1)).refused("day1-bout1-rematch1")
    poll(league, "day1-bout1-rematch1", *OTHER_VOTES[1:], now=after(1)).ok()


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (("day1-bout1", "anvil=7"), "leaves out dusk"),
        (("day1-bout1", "anvil=7", "briar=1"), "briar is not in day1-bout1"),
        (("day1-bout1", "anvil=7", "Anvil=1"), "twice"),
        (("day2-bout1", "anvil=7", "briar=1"), "not known yet"),
    ],
)
def test_votes_that_do_not_fit_the_match_are_refused(league, arguments, phrase):
    cup = league.deathmatch()
    poll(league, *arguments).refused(phrase)
    assert not (cup.folder / "polls").exists()


@pytest.mark.parametrize("word", ["anvil", "anvil=-1", "anvil=2.5", "--source=javascript:x"])
def test_wrong_calls(league, word):
    league.deathmatch()
    assert poll(league, "day1-bout1", "dusk=3", word).code == 2


def test_some_tournaments_have_no_polls(league):
    league.duel()
    league.deathmatch(voting="ballots")
    poll(league, *VOTES).refused("by ballot")
    league.run("poll", "winter", *VOTES).refused("no polls")


def test_a_poll_of_fighters_whom_a_ruling_has_replaced_gives_way_unasked(league):
    cup = league.deathmatch()
    cup.play([1])
    final = cup.match("day2-bout1", after(1))
    first = cup.match("day1-bout1", after(1))
    cup.write("polls/day2-bout1.toml", {"source": "https://f.example/1", "votes": dict.fromkeys(final.contestants, 4)})
    cup.rule("award", after(1), match="day1-bout1", winner=first.fighters[1 - first.outcome.winner])
    votes = dict.fromkeys(cup.match("day2-bout1", after(1)).contestants, 0)
    poll(league, "day2-bout1", *(f"{name}=0" for name in votes), now=after(1)).ok()
    assert cup.read("polls/day2-bout1.toml") == {"entered": after(1), "votes": votes}
