import pytest

from tests.games.ring import ANVIL, BRIAR, duel

REST = (0, 0, 0)
WALL = ((0, 50, 0), (0, 50, 0), REST)
ALL_OUT = ((10, 0, 40), (10, 0, 40), REST)


def first_blow(mine, theirs, weapons=(10, 10)):
    return duel([(mine, REST, REST)], [(theirs, REST, REST)], weapons).events[0].strikes[0].dealt


def test_the_authors_worked_example():
    events = duel([ANVIL], [BRIAR], (12, 9)).events
    assert [tuple(strike.dealt for strike in event.strikes) for event in events[:3]] == [(0, 0), (1, 21), (21, 6)]
    assert events[2].damage_taken == (27, 22)


@pytest.mark.parametrize(("defence", "dealt"), [(9, 21), (10, 10), (11, 0)])
def test_above_deals_the_power_and_a_tie_half_rounded_down(defence, dealt):
    assert first_blow((10, 0, 21), (0, defence, 0)) == dealt


def test_halves_are_kept():
    assert first_blow((4, 0, 10), (0, 4, 0), weapons=(11, 10)) == 11


def test_power_is_never_below_0():
    assert first_blow((30, 0, 5), REST, weapons=(0, 0)) == 0


def test_0_against_0_is_a_tie():
    assert first_blow((0, 0, 20), REST, weapons=(0, 20)) == 10


def test_orders_that_run_out_start_again():
    fight = duel([WALL, ANVIL], [WALL], to_the_death=True)
    assert [event.strikes[0].ordered for event in fight.events[:12:3]] == [WALL[0], ANVIL[0]] * 2


def test_a_knockout_ends_the_match_at_once_and_damage_counts_in_full():
    fight = duel([ALL_OUT], [((0, 0, 0), (0, 0, 50), (0, 50, 0))])
    assert (fight.outcome.ending, fight.outcome.points) == ("knockout", (4, 0))
    assert (len(fight.events), fight.outcome.damage_taken) == (4, (25, 120))


def test_exactly_100_incapacitates():
    assert len(duel([((1, 0, 49), (1, 0, 49), REST), ((1, 0, 2), REST, REST)], [(REST,) * 3]).events) == 4


def test_both_strike_at_once_so_both_can_fall():
    outcome = duel([ALL_OUT], [ALL_OUT]).outcome
    assert (outcome.ending, outcome.winner, outcome.points) == ("double-knockout", None, (1, 1))


def test_after_two_rounds_more_damage_dealt_wins_3_points():
    fight = duel([ANVIL], [BRIAR], (12, 9))
    assert (fight.rounds, fight.outcome.ending, fight.outcome.points) == (2, "decision", (0, 3))


def test_a_fight_to_the_death_is_judged_after_round_100():
    fight = duel([WALL], [WALL], to_the_death=True)
    assert (fight.rounds, fight.outcome.ending, fight.outcome.points) == (100, "draw", (1, 1))


@pytest.mark.parametrize("loser", [0, 1])
def test_exactly_100_damage_incapacitates_and_no_further_segment_is_played(loser):
    blows, idle = [((1, 0, 50), (1, 0, 50), (1, 0, 50))], [((0, 0, 0),) * 3]
    fight = duel(*((idle, blows) if loser == 0 else (blows, idle)))
    assert (fight.outcome.ending, fight.outcome.winner) == ("knockout", 1 - loser)
    assert (fight.outcome.damage_taken[loser], len(fight.events)) == (100, 2)


def test_exactly_100_each_is_a_double_knockout_whose_damage_counts():
    blows = [((1, 0, 50),) * 3]
    outcome = duel(blows, blows).outcome
    assert (outcome.ending, outcome.points, outcome.damage_taken) == ("double-knockout", (1, 1), (100, 100))


def test_a_knockout_in_a_rounds_first_segment_counts_that_round():
    assert duel([((1, 0, 33),) * 3], [((0, 0, 0),) * 3]).rounds == 2
