"""Whole transcripts of a few short fights, which between them take most of the narrators' branches.

After a change of wording, run this with FIGHTCARD_TEST_REWRITE=1, and read what has changed in transcripts/.
"""

import os
from pathlib import Path

import pytest

from fightcard.core.dice import SeededDice
from fightcard.core.spans import SpanKind
from tests.games.ring import (
    BRIAR,
    CLEAN_PUNCH,
    DEATHMATCH,
    DUEL,
    OPEN,
    Scene,
    deathmatch_setup,
    duel,
    entries_for,
    words,
)

# The law, the votes, `over_power` and the seed.
DEATHMATCHES = [
    (1, (9, 9), "cap", "102"),
    ("roll", (2, 10), "cap", "68"),
    (3, (7, 4), "fail", "112"),
    (16, (2, 10), "fail", "142"),
    (13, (9, 9), "fail", "471"),
    (9, (2, 10), "cap", "34"),
    (20, (2, 10), "fail", "386"),
    (3, (9, 9), "cap", "494"),
    (17, (2, 10), "cap", "347"),
    ("none", (7, 4), "cap", "410"),
    (20, (9, 9), "fail", "315"),
    (18, (2, 10), "cap", "24"),
]
STEADY = ((18, 0, 17), (17, 11, 9), (9, 7, 12))
RASH = ((22, 4, 24), (0, 14, 0), (16, 2, 18))
LATE = ((0, 12, 0), (24, 2, 22), (18, 6, 16))
WALL = ((0, 50, 0), (0, 50, 0), (0, 0, 0))
FIGHTS = {
    DEATHMATCH: [
        DEATHMATCH.play(deathmatch_setup(votes, law=law, over_power=over_power), SeededDice(seed))
        for law, votes, over_power, seed in DEATHMATCHES
    ]
    + [Scene([50, OPEN, 90, OPEN, [CLEAN_PUNCH] * 3] * 2, 90, 0, 0, 90, law=20).fight],
    DUEL: [
        duel([STEADY], [RASH], (15, 17), to_the_death=True),
        duel([BRIAR], [LATE], (15, 10)),
        duel([WALL], [BRIAR], (3, 10)),
        duel([STEADY], [BRIAR], (10, 4)),
        duel([RASH], [RASH], (15, 17)),
        duel([RASH], [LATE], (10, 17), to_the_death=True),
    ],
}


def written_out(told):
    yield f"# {words(told.headline)}: {words(told.summary)}"
    yield f"{told.names}, {[tuple(gauge) for gauge in told.gauges]} from {told.start}"
    for part in told.rounds:
        yield f"## {part.number} {part.title}"
        for beat in part.beats:
            yield f"{beat.number} {beat.weight} {beat.side} {beat.gauges} {words(beat.line)}"
            yield from (f"    {words(line)}" for line in beat.arithmetic)
    yield ""


@pytest.mark.parametrize("game", FIGHTS, ids=lambda game: game.id)
def test_fights_are_told_as_they_were(game):
    lines = [line for fight in FIGHTS[game] for line in written_out(game.narrate(fight, entries_for(fight)))]
    file = Path(__file__).parent / "transcripts" / f"{game.id}.txt"
    if os.environ.get("FIGHTCARD_TEST_REWRITE"):
        file.write_text("\n".join(lines), encoding="utf-8", newline="\n")
    assert lines == file.read_text(encoding="utf-8").split("\n")


@pytest.mark.parametrize("game", FIGHTS, ids=lambda game: game.id)
def test_each_span_says_whose_or_which_it_is(game):
    refs = {"Anvil": "0", "Briar": "1", "Combo 36": "0", "Combo 99": "0", "Combo 12": "1", "Combo 88": "1"}
    for fight in FIGHTS[game]:
        told = game.narrate(fight, entries_for(fight))
        lines = [(beat, line) for beat in told.beats for line in (beat.line, *beat.arithmetic)]
        for beat, line in [(None, told.summary), *lines]:
            for span in line:
                expected = str(fight.events[0].law) if span.kind is SpanKind.LAW else refs.get(span.text, "")
                if span.kind is SpanKind.ROLL:  # it names the dice of its beat that it adds up
                    faces = [beat.rolls[int(place) - 1].face for place in span.ref.split()]
                    assert int(span.text) == sum(faces)
                else:
                    assert (type(span.kind), span.ref) == (SpanKind, expected)
