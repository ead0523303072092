from dataclasses import replace

from hypothesis import given

from fightcard.core.dice import ScriptedDice
from fightcard.reports.odds import margin_of_error, simulate
from tests.games.ring import DEATHMATCH, DUEL, deathmatch_setup, deathmatches, duels, seeded


@seeded
@given(deathmatches)
def test_power_stays_from_20_to_95(fight):
    assert all(20 <= power <= 95 for event in fight.events for power in getattr(event, "power", ()))


@seeded
@given(deathmatches)
def test_a_replay_equals_the_original(fight):
    dice = ScriptedDice(roll.face for roll in fight.rolls)
    assert DEATHMATCH.play(fight.setup, dice) == fight
    assert not dice.unused


@seeded
@given(deathmatches)
def test_every_deathmatch_ends_in_a_winner_or_a_disqualification(fight):
    assert (fight.outcome.winner is None) == (fight.outcome.ending == "disqualification")
    assert fight.rounds <= 9 or fight.events[0].law == 20


@seeded
@given(duels)
def test_swapping_the_duels_sides_mirrors_the_result(fight):
    mirror = DUEL.play(replace(fight.setup, corners=fight.setup.corners[::-1]), ScriptedDice(()))
    assert (mirror.rounds, mirror.outcome.ending) == (fight.rounds, fight.outcome.ending)
    assert mirror.outcome.points == fight.outcome.points[::-1]
    assert mirror.outcome.damage_taken == fight.outcome.damage_taken[::-1]
    assert fight.rounds <= (100 if fight.setup.knockout_stage else 2)


def test_ten_votes_beat_none_about_74_times_in_100():
    odds = simulate(DEATHMATCH, deathmatch_setup((10, 0), ((36, 81), (12, 58)), "roll"), 2000)
    assert abs(odds.chance(0) - 0.74) < odds.margin(0) < 0.02
    assert 0 < odds.disqualification < 0.03


def test_odds_depend_on_the_seed_alone():
    setup = deathmatch_setup((3, 4), law="roll")
    assert (
        simulate(DEATHMATCH, setup, 200)
        == simulate(DEATHMATCH, setup, 200)
        != simulate(DEATHMATCH, setup, 200, "another")
    )


def test_no_wins_in_a_sample_is_not_certainty():
    assert margin_of_error(0, 100) > 0.02
