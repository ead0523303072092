"""Events and their sums say what happened: pages, statistics and "check these dice" all read them."""

import pytest

from fightcard.core.dice import ScriptedDice
from fightcard.games.deathmatch.events import Moved, Result, Role, Stopped, SuddenDeath
from tests.games.ring import (
    BLOCK,
    CLEAN_PUNCH,
    COUNTER,
    DEATHMATCH,
    DODGE,
    DUEL,
    HIT,
    MISS,
    OPEN,
    TAUNT,
    Scene,
    deathmatch_setup,
    duel,
    entries_for,
    flat,
    n,
    words,
)

TAKE_SWORD = [50, OPEN, 90, OPEN]


def sums(*script, **matchup):
    """The arithmetic of a fight, as far as these dice take it."""
    entries = entries_for(Scene([TAUNT] * 18, 90, 0).fight)
    told = DEATHMATCH.narrate_so_far(deathmatch_setup(**matchup), ScriptedDice(flat(script)), entries)
    return [words(line) for beat in told.beats for line in beat.arithmetic]


def of_type(scene, kind):
    return [event for event in scene.events if isinstance(event, kind)]


def test_each_die_is_recorded_with_its_purpose_and_its_thrower():
    [attack] = Scene(CLEAN_PUNCH, 2, law=17).attacks
    assert [(roll.purpose, roll.side) for roll in attack.rolls] == [
        ("Attack Roll", 0), ("Attack Roll", 0), ("Success Roll", 0), ("Defence Roll", 1), ("Reflection Roll", 1),
    ]  # fmt: skip


@pytest.mark.parametrize(("face", "reflected"), [(1, True), (2, False)])
def test_an_attack_says_whether_it_was_reflected(face, reflected):
    assert Scene(CLEAN_PUNCH, face, law=17).attacks[0].reflected is reflected


@pytest.mark.parametrize(("number", "house"), [(36, {}), (90, {}), (90, {"over_power": "cap"})])
def test_an_attack_of_any_kind_keeps_its_role(number, house):
    scene = Scene(TAUNT, n(number), [] if number == 90 and not house else MISS, law=4, **house)
    assert [attack.attempt.role for attack in scene.attacks] == [Role.TURN, Role.AGAIN]


def test_an_attack_that_does_not_land_deals_nothing_and_only_a_frozen_one_is_resumed():
    attacks = Scene(n(10), 6, TAUNT, MISS, law=18).attacks
    assert [(attack.result, attack.resumed, attack.quarters) for attack in attacks] == [
        (Result.FROZEN, False, 0), (Result.TAUNTED, False, 0), (Result.MISSED, True, 0),
    ]  # fmt: skip


def test_sudden_death_records_both_faces_by_side_whoever_leads():
    [event] = of_type(Scene([TAUNT] * 18, 90, 50, votes=(4, 7)), SuddenDeath)
    assert (event.faces, event.winner, event.for_sword) == ((50, 90), 1, False)
    assert [(roll.face, roll.side) for roll in event.rolls] == [(90, 1), (50, 0)]


def test_two_stopped_bearers_bring_one_sudden_death_for_the_sword_and_one_for_the_match():
    scene = Scene([TAKE_SWORD, [CLEAN_PUNCH] * 3] * 2, 90, 0, 0, 90, law=20)
    assert [(move.side, move.step, move.rolls[1].side) for move in of_type(scene, Moved)] == [
        (0, 1, 1), (0, 2, 1), (1, 1, 0), (1, 2, 0),
    ]  # fmt: skip
    assert of_type(scene, Stopped) == [(0, 1), (1, 2)]
    assert [(event.winner, event.for_sword) for event in of_type(scene, SuddenDeath)] == [(0, True), (1, False)]


@pytest.mark.parametrize(
    ("script", "matchup", "expected"),
    [
        ([], {"votes": (1, 0)}, "Anvil: PL 30 from 1 vote"),
        ([], {"law": 6}, "Anvil: PL 75 from 7 votes, which the law makes 95"),
        ([n(12), MISS], {}, "Attack Roll 10 + 2 = 12, within PL 75: Punch; Success Roll 3: misses"),
        ([n(99), MISS], {}, "Attack Roll 90 + 9 = 99: Super Combo; Success Roll 3: misses"),
        ([n(87), MISS], {"law": 19}, "Attack Roll 80 + 7 = 87: Punch; Success Roll 3: misses"),
        ([n(76)], {}, "Attack Roll 70 + 6 = 76, above PL 75: fails"),
        ([n(72)], {"law": 9}, "Attack Roll 70 + 2 = 72, within PL 75: Medium Special; 71 or more is resisted"),
        (
            [n(91), MISS],
            {"over_power": "cap"},
            "Attack Roll 90 + 1 = 91, capped at PL 75: Strong Special; Success Roll 3: misses",
        ),
        (
            [n(91), n(82), n(77), n(3)],
            {"over_power": "reroll"},
            "Attack Roll 91, 82, 77 (above PL 75), then 00 + 3 = 03, within PL 75: Taunt",
        ),
        ([CLEAN_PUNCH], {}, "Briar: damage 0 + 1 = 1; PL 55 − 5 = 50"),
        ([40], {"law": 20}, "Sword Roll 40: under 50"),
        ([0], {"law": 20}, "Sword Roll 00: under 50"),
        ([50, DODGE], {"law": 20}, "Sword Roll 50: a move; Defence Roll 2: Dodge"),
    ],
)
def test_the_sums_say_what_each_die_meant(script, matchup, expected):
    assert expected in sums(*script, **matchup)


@pytest.mark.parametrize(
    ("script", "law", "step"),
    [
        ([n(10), 6], 18, "Time Freeze Roll 6: freezes"),
        ([n(10), 5, MISS], 18, "Time Freeze Roll 5: no freeze"),
        ([n(10), HIT, BLOCK, 1], 17, "Reflection Roll 1: reflected"),
        ([n(10), HIT, BLOCK, 2], 17, "Reflection Roll 2: not reflected"),
        ([n(10), HIT, COUNTER], "none", "Defence Roll 6: Counter-Attack"),
    ],
)
def test_the_sums_explain_a_laws_own_dice(script, law, step):
    assert step in "; ".join(sums(*script, law=law)).split("; ")


@pytest.mark.parametrize(("votes", "shielded"), [((8, 10), 0), ((10, 8), 1), ((10, 11), None)])
def test_resistance_shields_the_weaker_fighter_on_either_side(votes, shielded):
    assert Scene(votes=votes, law=9).events[0].shielded == shielded


def test_the_dice_before_the_fight_are_recorded_with_who_leads():
    began, led = Scene(3, 2, 5, law="roll", votes=(4, 4)).events[:2]
    assert [(roll.purpose, roll.side) for roll in (*began.rolls, *led.rolls)] == [
        ("Law of War", None), ("Lead Roll", 0), ("Lead Roll", 1),
    ]  # fmt: skip
    assert led.side == 1


@pytest.mark.parametrize(("votes", "winner", "points"), [((7, 4), 0, (3, 0)), ((4, 7), 1, (0, 3))])
def test_a_win_scores_3_on_either_side_and_the_last_event_says_who_won_and_who_is_barred(votes, winner, points):
    fight = Scene([CLEAN_PUNCH, TAUNT] * 2, CLEAN_PUNCH, votes=votes, law=13).fight
    assert (fight.outcome.points, fight.events[-1].winner, fight.events[-1].barred) == (points, winner, (1 - winner,))


def test_a_fight_with_no_law_has_law_0_and_its_biggest_hit_is_the_earliest():
    fight = Scene([CLEAN_PUNCH, TAUNT] * 2, CLEAN_PUNCH).fight
    assert DEATHMATCH.facts(fight) == {"law": 0, "power": [75, 40]}
    assert DEATHMATCH.biggest_hit(fight) == (0, 1, 3)


def test_the_least_damage_can_be_the_biggest_hit():
    assert DEATHMATCH.biggest_hit(Scene(n(10), HIT, BLOCK, [TAUNT] * 17, law=2).fight) == (0, 0.25, 3)
    assert DUEL.biggest_hit(duel([((1, 0, 1),) * 3], [((0, 0, 0),) * 3])) == (0, 1, 2)


def test_nothing_is_told_before_the_first_die():
    assert DEATHMATCH.narrate_so_far(deathmatch_setup(law="roll"), ScriptedDice([]), []) is None
