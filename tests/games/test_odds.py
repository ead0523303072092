"""Simulated odds, held against exact ones that are worked out here from the rules' words, with none of the engine."""

from collections import Counter
from functools import cache
from math import comb, sqrt

import pytest

from fightcard.reports.odds import margin_of_error, simulate
from tests.games.ring import DEATHMATCH, deathmatch_setup

POWER = {0: 20, 1: 30, 4: 55, 10: 95}
# The victim's loss of PL, for each ten from the Taunt up.
DROPS = (0, 5, 5, 8, 8, 10, 15, 18, 20, 22)


@cache
def attack_rolls(power, combos):
    """The chance of each (damage, drop, combos left). A Taunt and a number above the PL do nothing."""
    chances = Counter()
    for number in range(100):
        drop = DROPS[min((number + 5) // 10, 9)] if number <= power else 0
        chances[(2, 25, combos - {number}) if number in combos else (int(drop > 0), drop, combos)] += 1 / 100
    return chances


def hurt(fighter, damage, drop):
    taken, power, combos = fighter
    return taken + damage, max(20, power - drop), combos


def turn(attacker, defender):
    """Each way that a turn can leave both fighters, and its chance. A fighter is (damage, PL, combos)."""
    for (damage, drop, combos), chance in attack_rolls(*attacker[1:]).items():
        after = (*attacker[:2], combos)
        if damage == 0:
            yield after, defender, chance
        elif damage == 2:
            yield after, defender, chance / 2
            yield after, hurt(defender, 2, drop), chance / 2
        else:
            face = chance / 2 / 6  # a hit, and then one face of the Defence Roll
            yield after, defender, chance / 2 + 2 * face
            yield after, hurt(defender, 1, drop), 2 * face
            yield after, hurt(defender, 0.5, drop), face
            for (back, back_drop, left), counter in attack_rolls(*defender[1:]).items():
                yield hurt(after, back, back_drop), (*defender[:2], left), face * counter


def exact_odds(votes, combos, rounds):
    """The chances that the leader wins, that the other does, and that both are disqualified."""
    fighting = {tuple((0, POWER[count], frozenset(combos)) for count in votes): 1.0}
    ended = Counter()
    for number in range(2 * rounds):
        before, fighting = fighting, Counter()
        for pair, reached in before.items():
            for attacker, defender, chance in turn(*pair):
                if max(attacker[0], defender[0]) < 3:
                    fighting[defender, attacker] += reached * chance
                else:
                    ended[(number + (attacker[0] >= 3)) % 2] += reached * chance
    for (leader, other), reached in fighting.items():
        ended["level" if leader[0] == other[0] else int(leader[0] > other[0])] += reached
    # In Sudden Death each throws one of ten faces.
    return ended[0] + 0.45 * ended["level"], ended[1] + 0.45 * ended["level"], 0.1 * ended["level"]


@pytest.mark.parametrize(
    ("votes", "combos", "law", "rounds"),
    [((10, 0), (33, 66), "none", 9), ((1, 0), (), "none", 9), ((10, 4), (), 3, 3)],
    ids=["unequal", "feeble", "turbo"],
)
@pytest.mark.slow
def test_a_simulation_is_within_three_standard_errors_of_the_exact_odds(votes, combos, law, rounds):
    odds = simulate(DEATHMATCH, deathmatch_setup(votes, (combos, combos), law), 3000)
    exact = exact_odds(votes, combos, rounds)
    assert sum(exact) == pytest.approx(1)
    for found, chance in zip((odds.chance(0), odds.chance(1), odds.disqualification), exact, strict=True):
        assert found == pytest.approx(chance, abs=3 * sqrt(chance * (1 - chance) / 3000))


def test_a_matchup_is_the_setup_that_the_fight_would_have():
    assert DEATHMATCH.crowd.plain_matchup((7, 4))[0] == deathmatch_setup(combos=((33, 66), (66, 33)), law="roll")


def test_there_are_no_odds_without_a_fight():
    with pytest.raises(ValueError, match="at least one fight"):
        simulate(DEATHMATCH, deathmatch_setup(), 0)


@pytest.mark.parametrize(("successes", "trials", "margin"), [(50, 100, 0.0962), (0, 10, 0.1821), (9, 10, 0.2150)])
def test_the_margin_is_agresti_and_coulls(successes, trials, margin):
    assert margin_of_error(successes, trials) == pytest.approx(margin, abs=0.0001)


@pytest.mark.parametrize("chance", [0.05, 0.3, 0.5, 0.74])
def test_the_margin_holds_the_true_chance_95_times_in_100(chance):
    fights = 1000
    held = (wins for wins in range(fights + 1) if abs(wins / fights - chance) <= margin_of_error(wins, fights))
    binomial = sum(comb(fights, wins) * chance**wins * (1 - chance) ** (fights - wins) for wins in held)
    assert binomial == pytest.approx(0.95, abs=0.01)
