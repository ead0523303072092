from pathlib import Path

import pytest

from fightcard.adapters.disk import read_snapshot
from fightcard.adapters.settle import Mode, settle_snapshot
from fightcard.core.times import parse_time
from tests.support.cli import fightcard

CHECKOUT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def states():
    return settle_snapshot(read_snapshot(CHECKOUT), parse_time("2027-01-01 00:00"), Mode.VERIFY).states


def test_the_exhibition_is_whole_is_labelled_and_names_no_account(states):
    state = states["roost-exhibition"]
    assert (len(state.draw.fighters), state.finished) == (32, True)
    assert all(words in state.tournament.config.description for words in ("invented votes", "Kaijuphile"))
    assert not any(filed.value.github for filed in state.tournament.roster.values())


def test_the_duel_opens_with_the_worked_example_and_has_a_champion(states):
    state = states["harbour-cup"]
    first = next(state.matches).result
    assert [used.orders[0] for used in first.orders] == [
        ((12, 8, 10), (5, 20, 0), (20, 5, 20)),
        ((5, 15, 10), (20, 0, 20), (5, 20, 5)),
    ]
    assert [corner.build["weapon"] for corner in first.fight.setup.corners] == [12, 9]
    assert state.champion in state.qualifiers


def test_one_tournament_is_in_mid_season_and_one_is_open(states):
    assert {match.state for match in states["long-game"].matches} == {"played", "scheduled"}
    assert states["lantern-open"].draw is None


@pytest.mark.parametrize("year", [2027, 2040, 2500])
def test_the_demo_is_held_open_on_any_date(year):
    told = fightcard("status", "-C", CHECKOUT, "--now", f"{year}-01-01T00:00:00Z").ok().out
    assert told.count("held open") == 6
    assert [word for word in ("years", "2999", "waits", "ago") if word in told] == []


def test_castles_has_played_its_table_and_its_final_is_open(states):
    *table, final = states["ten-castles"].matches
    assert [sum(match.outcome.score) for match in table] == [55] * 6
    assert (final.state, final.contestants) == ("scheduled", ("ember", "briar"))


def test_the_race_night_ends_in_a_final_of_four(states):
    *heats, final = states["kart-night"].matches
    assert (len(heats), len(final.contestants), states["kart-night"].champion) == (9, 4, final.winner)


def test_one_duel_stays_between_two_turns(states):
    (match,) = states["turnabout"].matches
    assert (match.state, match.turn, match.deadline.year) == ("scheduled", 3, 2999)


def test_goofspiel_stays_between_two_turns_with_four_cards_in_each_hand(states):
    (match,) = states["high-card"].matches
    assert (match.state, match.turn, match.deadline.year) == ("scheduled", 4, 2999)
    assert [len(asked.keys["bid"].choices) for asked in match.asked_in(4).values()] == [4, 4]


def test_the_worked_example_is_told_with_its_damage_after_round_1():
    told = fightcard("recap", "harbour-cup", "day1-bout1", "--format", "text", "-C", CHECKOUT).ok().out
    assert "After round 1, Anvil is down 27 and Briar is down 22" in told
