import pytest

from fightcard.core.dice import SeededDice, match_seed
from fightcard.games.odds import margin_of_error, simulate
from tests.games.ring import DEATHMATCH, deathmatch_setup


def test_a_matchup_is_the_setup_that_the_fight_would_have():
    assert DEATHMATCH.plain_matchup((7, 4))[0] == deathmatch_setup(combos=((33, 66), (66, 33)), law="roll")


def test_odds_count_the_winners_of_fights_that_anyone_can_replay():
    setup = deathmatch_setup()
    for fights in (1, 7, 30):
        dice = (SeededDice(match_seed("any", "odds", str(number))) for number in range(fights))
        winners = [DEATHMATCH.play(setup, each).outcome.winner for each in dice]
        assert simulate(DEATHMATCH, setup, fights, "any") == (fights, (winners.count(0), winners.count(1)))
    with pytest.raises(ValueError, match="at least one fight"):
        simulate(DEATHMATCH, setup, 0)


@pytest.mark.parametrize(("successes", "trials", "margin"), [(50, 100, 0.0962), (0, 10, 0.1821), (9, 10, 0.2150)])
def test_the_margin_is_agresti_and_coulls(successes, trials, margin):
    assert margin_of_error(successes, trials) == pytest.approx(margin, abs=0.0001)
