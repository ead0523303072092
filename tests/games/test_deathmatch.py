import pytest

from tests.games.ring import (
    BLOCK,
    CLEAN_PUNCH,
    COUNTER,
    DEATHMATCH,
    DODGE,
    HIT,
    MISS,
    OPEN,
    PARRY,
    TAUNT,
    Scene,
    n,
)

A_ATTACKS, B_ATTACKS = ("Attack Roll", 0), ("Attack Roll", 1)


@pytest.mark.parametrize(("votes", "power"), list(enumerate([20, 30, 45, 50, 55, 65, 70, 75, 80, 85, 95, 95])))
def test_votes_set_the_power_level(votes, power):
    assert Scene(votes=(votes, 50)).power == (power, 95)


def test_the_law_is_the_first_die():
    assert Scene(6, law="roll").power == (95, 95)


def test_more_votes_lead_even_at_equal_power():
    assert Scene(votes=(10, 11)).wants == B_ATTACKS


def test_equal_votes_throw_for_the_lead_until_they_differ():
    assert Scene(3, 3, votes=(2, 2)).wants == ("Lead Roll", 0)
    assert Scene(3, 3, 2, 5, votes=(2, 2)).wants == B_ATTACKS


@pytest.mark.parametrize(
    ("number", "move", "drop"),
    [
        (5, "Punch", 5), (14, "Punch", 5), (15, "Kick", 5), (25, "Throw", 8), (44, "Uppercut", 8),
        (50, "Light Special", 10), (55, "Light-Medium Special", 15), (70, "Medium Special", 18),
        (84, "Strong Special", 20), (85, "Fierce Special", 22), (95, "Fierce Special", 22),
    ],
)  # fmt: skip
def test_an_attack_is_the_nearest_ten_and_a_five_rounds_up(number, move, drop):
    scene = Scene(n(number), HIT, OPEN, votes=(11, 10))
    assert (scene.moves, scene.damage, scene.power) == ([move], (0, 1), (95, 95 - drop))


def test_a_taunt_ends_the_attack():
    assert Scene(n(4)).wants == B_ATTACKS


def test_a_number_above_power_fails_and_one_equal_to_it_does_not():
    assert Scene(n(76)).results == ["failed"]
    assert Scene(n(75)).wants == ("Success Roll", 0)


def test_a_super_combo_ignores_power_and_has_no_defence_roll():
    scene = Scene(n(99), HIT)
    assert (scene.damage, scene.power, scene.wants) == ((0, 2), (75, 30), B_ATTACKS)


def test_a_super_combo_is_used_up_even_by_a_miss():
    assert Scene(n(36), MISS, TAUNT, n(36), MISS).moves == ["Super Combo", "Taunt", "Uppercut"]


def test_fighters_who_share_a_number_each_have_it():
    assert Scene(n(36), MISS, n(36), MISS, combos=([36], [36])).moves == ["Super Combo"] * 2


@pytest.mark.parametrize(("face", "damage"), [(OPEN, 1), (DODGE, 0), (3, 1), (BLOCK, 0.5), (PARRY, 0), (COUNTER, 0)])
def test_the_defence_roll_decides_the_damage(face, damage):
    assert Scene(n(10), HIT, face).damage == (0, damage)


def test_a_blocked_attack_costs_the_whole_power_drop():
    assert Scene(n(70), HIT, BLOCK).power == (75, 37)


def test_power_never_drops_below_20():
    assert Scene(n(70), HIT, OPEN, votes=(7, 1)).power == (75, 20)


def test_a_counter_attack_lands_without_rolls_and_costs_no_turn():
    scene = Scene(n(10), HIT, COUNTER, n(30))
    assert (scene.damage, scene.wants) == ((1, 0), B_ATTACKS)


@pytest.mark.parametrize(("number", "damage"), [(56, 0), (2, 0), (88, 2)])
def test_a_counter_attack_may_fail_or_taunt_or_be_a_super_combo(number, damage):
    assert Scene(n(10), HIT, COUNTER, n(number)).damage == (damage, 0)


def test_three_damage_loses_at_once():
    scene = Scene(n(99), HIT, TAUNT, CLEAN_PUNCH)
    assert (scene.verdict, scene.fight.rounds, scene.fight.outcome.points) == (("knockout", 0), 2, (3, 0))


def test_after_round_9_less_damage_wins():
    assert Scene([TAUNT] * 17, n(10), HIT, BLOCK).verdict == ("time", 1)


def test_equal_damage_goes_to_sudden_death_where_the_leader_throws_first():
    assert Scene([TAUNT] * 18, 90, 50, votes=(1, 2)).verdict == ("sudden-death", 1)


def test_equal_throws_in_sudden_death_disqualify_both():
    scene = Scene([TAUNT] * 18, 40, 40)
    assert (scene.verdict, scene.fight.outcome.points) == (("disqualification", None), (0, 0))


def test_votes_and_a_win_earn_roost_points_and_the_loser_keeps_those_for_votes():
    assert DEATHMATCH.crowd.earnings(Scene([TAUNT] * 18, 90, 50).fight) == (8000, 4000)
    assert DEATHMATCH.crowd.earnings(Scene([TAUNT] * 18, 50, 50).fight) == (7000, 4000)


def test_cap_makes_the_attack_of_the_power_level_and_never_a_super_combo():
    assert Scene(n(90), MISS, combos=([75], []), over_power="cap").moves == ["Strong Special"]


def test_reroll_throws_until_the_number_is_within_power_or_an_unused_super_combo():
    assert Scene(n(90), n(76), n(20), MISS, over_power="reroll").moves == ["Kick"]
    assert Scene(n(90), n(99), MISS, over_power="reroll").moves == ["Super Combo"]


def test_a_rolled_counter_attack_can_miss_or_be_countered():
    assert Scene(n(10), HIT, COUNTER, n(10), MISS, counter_attacks="rolled").damage == (0, 0)
    scene = Scene(n(10), HIT, COUNTER, n(10), HIT, COUNTER, CLEAN_PUNCH, counter_attacks="rolled")
    assert (scene.damage, scene.wants) == ((0, 1), B_ATTACKS)


def test_an_automatic_super_combo_skips_the_success_roll():
    assert Scene(n(36), super_combos="automatic").damage == (0, 2)
