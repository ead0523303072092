import re

import pytest
from hypothesis import given

from fightcard.core.dice import ScriptedDice
from fightcard.core.spans import Span, SpanKind
from fightcard.games.deathmatch.moments import combos_thrown, law_of
from fightcard.reports.render.html import render_html
from fightcard.rulebook.wording import fill, trimmed
from tests.games.ring import (
    ANVIL,
    BRIAR,
    CLEAN_PUNCH,
    DEATHMATCH,
    DUEL,
    HIT,
    MISS,
    TAUNT,
    Scene,
    deathmatches,
    duel,
    duels,
    entries_for,
    n,
    seeded,
    words,
)

REST = (0, 0, 0)


def check_wording(transcript):
    beats = transcript.beats
    assert [beat.number for beat in beats] == list(range(1, len(beats) + 1))
    for text in map(words, [transcript.summary, *(beat.line for beat in beats)]):
        assert text[-1] in ".!"
        assert not re.search(r"  |[{}]|[.!]\.|\b(he|she|his|her|him|a [AEIOU]\w+)\b", text)


@seeded
@given(deathmatches)
def test_a_deathmatch_shows_every_roll_once_and_ends_on_the_outcome(fight):
    transcript = DEATHMATCH.narrate(fight, entries_for(fight))
    assert [roll for beat in transcript.beats for roll in beat.rolls] == list(fight.rolls)
    final = zip(fight.outcome.damage_taken, DEATHMATCH.facts(fight)["power"], strict=True)
    if transcript.gauges[0].id != "sword":
        assert transcript.beats[-1].gauges == tuple(final)
    elif fight.outcome.winner is not None:
        assert transcript.beats[-1].gauges[fight.outcome.winner][0] == transcript.gauges[0].most
    check_wording(transcript)


@seeded
@given(duels)
def test_a_duel_ends_on_the_outcome(fight):
    transcript = DUEL.narrate(fight, entries_for(fight))
    assert transcript.beats[-1].gauges == tuple((max(0, 100 - taken),) for taken in fight.outcome.damage_taken)
    check_wording(transcript)


@seeded
@given(deathmatches)
def test_what_was_said_live_is_what_the_transcript_says(fight):
    entries, faces = entries_for(fight), [roll.face for roll in fight.rolls]
    beats = DEATHMATCH.narrate_so_far(fight.setup, ScriptedDice(faces[: len(faces) // 2]), entries).beats
    assert beats == DEATHMATCH.narrate(fight, entries).beats[: len(beats)]


def test_a_line_that_ends_on_a_name_loses_only_its_last_space():
    slots = {"a": Span(SpanKind.FIGHTER, "Anvil", "0")}
    assert trimmed(fill("Over to {a} ", slots)) == fill("Over to {a}", slots)


def test_the_duels_arithmetic_shows_each_modified_value():
    fight = duel([ANVIL], [BRIAR], (12, 9))
    transcript = DUEL.narrate(fight, entries_for(fight))
    assert words(transcript.rounds[1].beats[1].arithmetic[1]) == (
        "Briar: attack 20 + 4.5 = 24.5 beats defence 20 + 4 = 24; power 20 + 9 − 8 = 21; deals 21"
    )
    assert words(transcript.headline) == "Briar beats Anvil by decision"
    assert DUEL.biggest_hit(fight) == (1, 21, transcript.rounds[1].beats[1].number)


@pytest.mark.parametrize(
    ("attack", "weapon", "truth"),
    [
        (9, 10, r"One more point of attack from Anvil would have tied, for 10"),
        (9, 11, r"one more point of attack would have (landed|dealt) 22"),
        (10, 10, r"Half a point more defence from Briar would have stopped all 10"),
        (10, 11, r"(?i)one more point of defence.* stopped (all )?22|half a point more defence.* cut that 22 to 11"),
        (11, 10, r"One more point of defence from Briar would have cut that 21 to 10"),
    ],
)
def test_a_near_miss_allows_for_the_half_damage_of_a_tie(attack, weapon, truth):
    fight = duel([((attack, 20, 21), REST, REST)], [((0, 10, 0), REST, REST)], (weapon, 10))
    for part in DUEL.narrate(fight, entries_for(fight)).rounds[1:3]:
        assert re.search(truth, words(part.beats[0].line))


def test_the_deathmatchs_arithmetic_follows_each_die():
    fight = Scene(n(90), n(70), HIT, 4, [TAUNT] * 5, votes=(7, 1), law=3, over_power="reroll").fight
    transcript = DEATHMATCH.narrate(fight, entries_for(fight))
    assert list(map(words, transcript.rounds[1].beats[0].arithmetic)) == [
        "Attack Roll 90 (above PL 75), then 70 + 0 = 70, within PL 75: Medium Special; Success Roll 4: hits; "
        "Defence Roll 4: Block",
        "Briar: damage 0 + 0.5 = 0.5; PL 30 − 18 stops at 20",
    ]
    assert [part.is_dull for part in transcript.rounds if part.number] == [False, True, True]


def test_super_combos_and_the_biggest_hit_point_to_their_beats():
    fight = Scene(n(36), 6, n(12), MISS, HIT, TAUNT, n(10), 1, CLEAN_PUNCH[2:], law=18).fight
    beats = DEATHMATCH.narrate(fight, entries_for(fight)).beats
    assert combos_thrown(fight) == [(0, 36, True, 5), (1, 12, False, 4)]
    assert "Combo 36" in words(beats[4].line) and "Combo 12" in words(beats[3].line)
    assert (DEATHMATCH.biggest_hit(fight), law_of(fight).name) == ((0, 2, 5), "Time Freeze")


def test_the_longest_duel_with_the_longest_names_leaves_room_for_a_page():
    wall = [((0, 50, 0), (0, 50, 0), REST)]
    fight = duel(wall, wall, to_the_death=True)
    beats = DUEL.narrate(fight, entries_for(fight, ("A" * 80, "B" * 80))).beats
    assert sum(len(render_html(line).encode()) for beat in beats for line in (beat.line, *beat.arithmetic)) < 250_000
