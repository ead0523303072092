import pytest

from tests.games.ring import BLOCK, CLEAN_PUNCH, COUNTER, DODGE, HIT, MISS, OPEN, PARRY, TAUNT, Scene, n

A_ATTACKS, B_ATTACKS = ("Attack Roll", 0), ("Attack Roll", 1)
TAKES_SWORD = [50, OPEN, 90, 3]
STOPS_BEARER = [CLEAN_PUNCH] * 3


def test_terminator_ends_on_one_damage_but_not_on_one_block():
    assert Scene(CLEAN_PUNCH, law=1).verdict == ("knockout", 0)
    assert Scene(n(10), HIT, BLOCK, law=1).wants == B_ATTACKS


def test_hey_not_too_rough_halves_damage_and_a_block_lets_through_a_quarter():
    assert Scene(CLEAN_PUNCH, n(12), HIT, law=2).damage == (1, 0.5)
    assert Scene(n(10), HIT, BLOCK, law=2).damage == (0, 0.25)


def test_turbo_lasts_three_rounds():
    assert Scene([TAUNT] * 5, CLEAN_PUNCH, law=3).verdict == ("time", 1)


@pytest.mark.parametrize("attack", [TAUNT, CLEAN_PUNCH, [n(36), HIT]])
def test_combo_goes_again_after_a_taunt_or_a_full_hit(attack):
    assert Scene(attack, law=4).wants == A_ATTACKS


@pytest.mark.parametrize("attack", [n(80), [n(10), MISS], *([n(10), HIT, face] for face in (BLOCK, DODGE, PARRY))])
def test_combo_ends_on_a_failure_a_miss_or_any_defence(attack):
    assert Scene(attack, law=4).wants == B_ATTACKS


def test_combo_does_not_repeat_a_counter_attack():
    scene = Scene(n(10), HIT, COUNTER, n(10), n(10), MISS, law=4)
    assert [attack.attempt.role for attack in scene.attacks] == ["turn", "counter", "turn"]


def test_drain_halves_power_rounded_down_and_never_below_20():
    assert Scene(votes=(7, 1), law=5).power == (37, 20)


def test_rage_starts_both_at_95_and_power_drops_as_usual():
    assert Scene(CLEAN_PUNCH, votes=(1, 0), law=6).power == (95, 90)


def test_prosperity_adds_25_up_to_95():
    assert Scene(law=7).power == (95, 80)


@pytest.mark.parametrize(("number", "drop"), [(10, 10), (20, 10), (30, 8)])
def test_berserk_makes_punch_and_kick_drop_10(number, drop):
    assert Scene(n(number), HIT, OPEN, law=8).power == (75, 55 - drop)


def test_resistance_stops_71_but_not_70_against_the_weaker():
    assert Scene(n(71), law=9).results == ["resisted"]
    assert Scene(n(70), HIT, OPEN, law=9).damage == (0, 1)


def test_resistance_uses_up_a_super_combo():
    assert Scene(n(99), TAUNT, n(99), law=9).results == ["resisted", "taunted", "failed"]


def test_resistance_shields_neither_the_stronger_nor_equals():
    assert Scene(TAUNT, n(88), HIT, law=9).damage == (2, 0)
    assert Scene(n(80), HIT, OPEN, votes=(11, 10), law=9).damage == (0, 1)


def test_resistance_looks_at_the_capped_number_or_the_last_reroll():
    assert Scene(n(90), HIT, OPEN, votes=(6, 4), law=9, over_power="cap").damage == (0, 1)
    assert Scene(n(90), law=9, over_power="cap").results == ["resisted"]
    assert Scene(n(90), CLEAN_PUNCH, law=9, over_power="reroll").damage == (0, 1)


def test_turtle_inverts_the_defence_roll():
    results = [Scene(n(10), HIT, face, law=10).results[0] for face in range(1, 7)]
    assert results == ["countered", "parried", "blocked", "landed", "dodged", "landed"]


def test_spread_deals_2_and_a_block_still_lets_through_a_half():
    assert Scene(CLEAN_PUNCH, n(12), HIT, law=11).damage == (2, 2)
    assert Scene(n(10), HIT, BLOCK, law=11).damage == (0, 0.5)


def test_llama_has_no_defence_roll():
    assert Scene(n(10), HIT, law=12).damage == (0, 1)


def test_you_fail_it_bars_the_loser_or_both_who_are_disqualified():
    assert Scene([TAUNT] * 18, 90, 50, law=13).fight.barred == (1,)
    assert Scene([TAUNT] * 18, 50, 50, law=13).fight.barred == (0, 1)
    assert Scene([TAUNT] * 18, 90, 50).fight.barred == ()


def test_partial_invisibility_inverts_the_success_roll():
    assert Scene(n(10), 3, OPEN, n(10), 4, law=14).results == ["landed", "missed"]


def test_body_armour_makes_a_super_combo_deal_1():
    assert Scene(n(36), HIT, law=15).damage == (0, 1)


def test_regeneration_is_thrown_only_by_the_damaged_and_leaves_power_alone():
    assert Scene(CLEAN_PUNCH, TAUNT, law=16).wants == ("Regeneration Roll", 1)
    assert Scene(CLEAN_PUNCH, TAUNT, 2, law=16).damage == (0, 1)
    scene = Scene(n(10), HIT, BLOCK, TAUNT, 1, law=16)
    assert (scene.damage, scene.power) == ((0, 0), (75, 50))


def test_regeneration_comes_before_round_9_is_judged():
    assert Scene([TAUNT] * 17, CLEAN_PUNCH, 1, law=16).wants == ("Sudden Death", 0)


def test_reflection_gives_the_attacker_the_same_damage_and_drop_on_a_1():
    scene = Scene(n(70), HIT, BLOCK, 1, law=17)
    assert (scene.damage, scene.power) == ((0.5, 0.5), (57, 37))
    assert Scene(CLEAN_PUNCH, 2, law=17).damage == (0, 1)


@pytest.mark.parametrize("attack", [[n(10), HIT, DODGE], [n(36), HIT], [n(10), HIT, COUNTER, n(10)]])
def test_reflection_has_no_die_unless_a_defence_roll_lets_damage_through(attack):
    assert Scene(attack, law=17).wants == B_ATTACKS


def test_reflection_that_downs_both_goes_to_less_damage_or_to_sudden_death():
    two_each = [n(36), HIT, n(12), HIT]
    assert Scene(two_each, CLEAN_PUNCH, 1, law=17).wants == ("Sudden Death", 0)
    assert Scene(two_each, n(10), HIT, BLOCK, 2, CLEAN_PUNCH, 1, law=17).verdict == ("knockout", 0)


def test_time_freeze_gives_a_free_attack_with_no_freeze_die_and_no_defence():
    scene = Scene(n(75), 6, n(50), HIT, law=18)
    assert (scene.damage, scene.power, scene.wants) == ((1, 0), (65, 55), ("Success Roll", 0))


def test_time_freeze_ends_there_if_the_free_attack_wins():
    assert Scene(TAUNT, n(12), 1, HIT, n(10), 6, n(10), HIT, law=18).verdict == ("knockout", 1)


def test_a_skipped_success_roll_has_no_freeze_die():
    assert Scene(n(36), law=18, super_combos="automatic").damage == (0, 2)
    assert Scene(n(10), 1, HIT, COUNTER, n(10), law=18).damage == (1, 0)
    assert Scene(n(10), 1, HIT, COUNTER, n(10), law=18, counter_attacks="rolled").wants == ("Time Freeze Roll", 1)


@pytest.mark.parametrize("over_power", ["fail", "cap", "reroll"])
def test_fisting_makes_every_number_a_punch_but_for_super_combos(over_power):
    scene = Scene(n(0), MISS, n(97), MISS, n(36), MISS, law=19, over_power=over_power)
    assert scene.moves == ["Punch", "Punch", "Super Combo"]


@pytest.mark.parametrize("turn", [[40], [50, BLOCK], [50, COUNTER], [50, OPEN, 40], [50, OPEN, 50, DODGE]])
def test_a_low_or_defended_move_for_the_sword_ends_the_turn(turn):
    assert Scene(turn, law=20).wants == ("Sword Roll", 1)


@pytest.mark.parametrize("failure", [TAUNT, [n(10), MISS], *([n(10), HIT, face] for face in (2, 4, 5, 6))])
def test_the_second_failure_in_the_chase_loses_the_sword(failure):
    assert Scene(TAKES_SWORD, failure, CLEAN_PUNCH, CLEAN_PUNCH, failure, law=20).verdict == ("capture", 0)


def test_three_hits_stop_the_bearer_whatever_the_power_and_do_no_damage():
    scene = Scene(TAKES_SWORD, n(97), HIT, OPEN, n(88), HIT, CLEAN_PUNCH, law=20, over_power="reroll")
    assert (scene.damage, scene.power, scene.wants) == ((0, 0), (75, 55), ("Sword Roll", 1))


def test_the_sword_has_no_round_limit():
    assert Scene([0] * 40, TAKES_SWORD, TAUNT, TAUNT, law=20).fight.rounds == 21


@pytest.mark.parametrize(
    ("throws", "verdict"),
    [
        ([90, 10, 10, 90], ("sudden-death", 1)),
        ([30, 30], ("disqualification", None)),
        ([90, 10, 0, 0], ("disqualification", None)),
    ],
)
def test_two_stops_in_all_bring_two_sudden_deaths(throws, verdict):
    assert Scene([TAKES_SWORD, STOPS_BEARER] * 2, throws, law=20).verdict == verdict
