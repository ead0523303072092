"""The laws of heats, as seeded properties, and their points."""

import random
from collections import Counter
from itertools import combinations
from math import comb

import pytest

from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.heats import Heats
from fightcard.formats.table import rank


def heats(**keys):
    return Heats.parse({"format": "heats", **keys})


def matchdays(stage, field, days, seed=0):
    """Yield each matchday's table and heats, with random scores between them."""
    chance, fighters, counted = random.Random(seed), [f"f{number}" for number in range(field)], []
    for day in range(days):
        table = rank(fighters, counted)
        dealt = [paired.fighters for paired in stage.pair(table, f"{seed}:{day}")]
        yield [row.fighter for row in table], dealt
        counted += [(heat, stage.with_points(Outcome.scored([chance.randrange(9) for _ in heat]))) for heat in dealt]


def repeats(field, size, days, seed=0):
    dealt = (heat for _, day in matchdays(heats(size=size), field, days, seed) for heat in day)
    met = Counter(pair for heat in dealt for pair in combinations(sorted(heat), 2))
    return met.total() - len(met)


@pytest.mark.parametrize(("size", "pairing"), [(3, "mixed"), (4, "mixed"), (6, "mixed"), (4, "by-table")])
@pytest.mark.slow
def test_everyone_plays_once_a_matchday_in_heats_of_like_size_and_short_ones_are_shared(size, pairing):
    for field in range(3, 71):
        short = Counter()
        for table, dealt in matchdays(heats(size=size, pairing=pairing), field, 4, field):
            sizes = [len(heat) for heat in dealt]
            assert sorted(fighter for heat in dealt for fighter in heat) == sorted(table)
            assert len(sizes) == -(-field // size)
            assert max(sizes) - min(sizes) <= 1
            short.update(fighter for heat in dealt if len(heat) < max(sizes) for fighter in heat)
            counts = [short[fighter] for fighter in table]
            assert pairing == "by-table" or max(counts) - min(counts) <= 1


def test_sixteen_in_fours_meet_nobody_twice_in_five_matchdays():
    assert {repeats(16, 4, 5, seed) for seed in range(20)} == {0}


@pytest.mark.parametrize(("size", "missed"), [(3, [5, 7]), (4, [5, 7, 10, 11, 13, 14, 17])])
def test_three_matchdays_reach_the_lower_bound_in_all_but_a_few_small_fields(size, missed):
    """Between any two matchdays, at best each heat is spread evenly over the other day's heats."""

    def is_best(field):
        stage = heats(size=size)
        sizes = stage.sizes(field)
        bound = 3 * sum(comb(len(range(heat, one, len(sizes))), 2) for one in sizes for heat in range(len(sizes)))
        dealt = (heat for _, day in matchdays(stage, field, 3) for heat in day)
        met = Counter(pair for heat in dealt for pair in combinations(sorted(heat), 2))
        return sum(comb(times, 2) for times in met.values()) == bound

    assert [field for field in range(3, 71) if not is_best(field)] == missed


def test_by_the_table_seats_neighbours_together_and_moves_the_short_heats_about():
    short_places = set()
    for table, dealt in list(matchdays(heats(pairing="by-table"), 15, 6))[1:]:
        assert [set(heat) for heat in dealt] == [
            set(table[start : start + len(heat)])
            for heat in dealt
            for start in [sum(map(len, dealt[: dealt.index(heat)]))]
        ]
        short_places.add([len(heat) for heat in dealt].index(3))
    assert len(short_places) > 1


def test_the_first_matchday_spreads_the_seeds():
    [(_, dealt)] = matchdays(heats(), 8, 1)
    assert dealt == [("f0", "f3", "f4", "f7"), ("f1", "f2", "f5", "f6")]


@pytest.mark.parametrize(
    ("outcome", "points"),
    [
        (Outcome.scored([52, 47, 47, 30]), (10, 5, 5, 1)),
        (Outcome.scored([1, 1, 1]), (6.67, 6.67, 6.67)),
        (Outcome.scored([5, 4, 3, 2, 1]), (10, 6, 4, 1, 0)),
        (Outcome.unfought(Ending.AWARDED, 1, sides=3), (0, 10, 0)),
        (Outcome.unfought(Ending.AWARDED, None, sides=3), (0, 0, 0)),
    ],
)
def test_those_who_tie_share_the_points_of_their_places(outcome, points):
    assert heats(place_points=[10, 6, 4, 1]).with_points(outcome).points == points
