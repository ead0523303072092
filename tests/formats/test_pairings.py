import json
from itertools import combinations
from pathlib import Path

import pytest

from fightcard.core.ids import MatchId
from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.bracket import Bracket, bracket_order
from fightcard.formats.contract import Seed, Vacancy
from fightcard.formats.layout import lay_out
from fightcard.formats.registry import parse_stage
from fightcard.formats.round_robin import berger_table

KNOWN = json.loads((Path(__file__).parents[1] / "cases" / "pairings.json").read_text())
UPPER, LOWER = Outcome.between_two(Ending.KNOCKOUT, 0, (4, 0)), Outcome.between_two(Ending.KNOCKOUT, 1, (0, 4))
TABLE, KNOCKOUT = parse_stage({"format": "round-robin"}), parse_stage({"format": "knockout"})


@pytest.mark.parametrize("field", [4, 6, 8])
def test_the_berger_tables_are_the_published_ones(field):
    assert [[list(pair) for pair in day] for day in berger_table(field)] == KNOWN["berger"][str(field)]


@pytest.mark.parametrize("field", [3, 5, 7])
def test_in_an_odd_field_whoever_meets_the_last_place_rests(field):
    published = [[tuple(pair) for pair in day if field + 1 not in pair] for day in KNOWN["berger"][str(field + 1)]]
    assert berger_table(field) == published


@pytest.mark.parametrize("field", range(2, 34))
def test_everyone_meets_everyone_once_and_never_twice_a_day(field):
    days = berger_table(field)
    assert sorted(tuple(sorted(pair)) for day in days for pair in day) == list(combinations(range(1, field + 1), 2))
    assert all(len({place for pair in day for place in pair}) == 2 * len(day) for day in days)


@pytest.mark.parametrize(("field", "size"), [(3, 4), (4, 4), (5, 8), (8, 8), (9, 16), (16, 16)])
def test_a_bracket_is_the_smallest_that_holds_its_field_in_the_standard_order(field, size):
    assert bracket_order(field) == KNOWN["bracket_order"][str(size)]


def test_a_bracket_names_its_matchdays():
    titles = dict.fromkeys(fixture.title for fixture in KNOCKOUT.fixtures(32, 1))
    assert list(titles) == ["Last 32", "Last 16", "Quarter-finals", "Semi-finals", "Final"]


def walk(seeds, *outcomes):
    script, pairings = iter(outcomes), {}

    def seat(fixture, pairing):
        pairings[str(fixture.id)] = pairing
        return next(script)

    bracket = Bracket(KNOCKOUT.fixtures(len(seeds), 4))
    bracket.walk(list(seeds), seat)
    return pairings, [passage.winner for passage in bracket.passages.values()]


def test_winners_meet_with_the_upper_slot_first():
    pairings, advancing = walk("abcd", LOWER, UPPER, LOWER)
    assert pairings == {"day4-bout1": ("a", "d"), "day4-bout2": ("b", "c"), "day5-bout1": ("d", "b")}
    assert advancing == ["d", "b", "b"]


def test_byes_go_to_the_top_and_an_unplayed_bout_leaves_its_slot_unknown():
    pairings, _ = walk("abc", Outcome.unfought(Ending.BYE, 0), None, None)
    assert list(pairings.values()) == [("a", Vacancy.NOBODY), ("b", "c"), ("a", Vacancy.UNKNOWN)]


@pytest.mark.parametrize("ending", [Ending.DRAW, Ending.DOUBLE_KNOCKOUT])
def test_after_a_draw_the_fighter_placed_higher_goes_through_from_either_slot(ending):
    level = Outcome.between_two(ending, None, (1, 1))
    assert walk("abcd", LOWER, level, level)[1] == ["d", "b", "b"]


def test_after_a_disqualification_nobody_goes_through():
    assert walk("ab", Outcome.between_two(Ending.DISQUALIFICATION, None, (0, 0)))[1] == [Vacancy.NOBODY]


def test_a_matchday_takes_one_deadline_and_matchdays_count_on_through_the_stages():
    layout = lay_out([TABLE, KNOCKOUT], 5, None)
    assert layout.fixtures[MatchId(1, 1)].sides == (Seed(2), Seed(5))
    assert (layout.stages[1].matchdays[0], layout.last_matchday, layout.deadlines_needed) == (6, 7, 7)
    assert all(session == bout.matchday - 1 for bout, session in layout.sessions.items())
    assert TABLE.count_matches(5) + KNOCKOUT.count_matches(4) == len(layout.sessions) == 13


def test_a_round_robin_alone_has_no_bracket():
    layout = lay_out([TABLE], 4, None)
    assert (len(layout.sessions), TABLE.count_matches(4), layout.last_matchday) == (6, 6, 3)


def test_thirty_two_fighters_need_nine_sessions_of_four():
    sessions = list(lay_out([KNOCKOUT], 32, 4).sessions.values())
    assert [sessions.count(index) for index in range(9)] == [4, 4, 4, 4, 4, 4, 4, 2, 1]
    assert KNOCKOUT.count_matches(32) == len(sessions)


def test_byes_known_at_the_draw_take_no_place_in_a_session():
    sessions = lay_out([KNOCKOUT], 11, 2).sessions
    # Bouts 2, 6 and 8 are fought: 8-9, 7-10 and 6-11.
    assert [sessions[MatchId(1, bout)] for bout in range(1, 9)] == [0, 0, 0, 0, 0, 0, 0, 1]
    assert sessions[MatchId(2, 1)] == 2


def test_after_a_draw_the_higher_seed_goes_through_whatever_the_names_and_slots():
    drawn = Outcome.between_two(Ending.DRAW, None, (1, 1))
    assert walk("zyba", LOWER, LOWER, drawn)[1] == ["a", "b", "b"]


def test_a_layout_knows_how_many_qualify_and_when_the_bracket_starts():
    layout = lay_out([TABLE, KNOCKOUT], 6, None)
    assert (layout.stages[1].field, layout.stages[1].matchdays[0]) == (4, 6)


def test_places_and_counts_are_whole_numbers():
    assert repr((berger_table(4)[1], TABLE.count_matches(4))) == "([(4, 3), (1, 2)], 6)"
