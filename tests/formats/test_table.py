import json
from pathlib import Path

from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.table import rank, tie_across_line

KNOWN = json.loads((Path(__file__).parents[1] / "cases" / "pairings.json").read_text())


def beat(winner, loser, dealt=10, taken=0, ending=Ending.DECISION):
    return (winner, loser), Outcome.between_two(ending, 0, (3, 0), (taken, dealt))


def drew(first, second):
    return (first, second), Outcome.between_two(Ending.DRAW, None, (1, 1))


def order(table):
    return "".join(row.fighter for row in table)


def test_a_row_counts_everything_from_either_side():
    forfeit = ("a", "d"), Outcome.unfought(Ending.FORFEIT, None)
    meetings = [beat("a", "b", 30, 5, Ending.KNOCKOUT), beat("c", "a", 7, 2, Ending.KNOCKOUT), drew("e", "a"), forfeit]
    tally = rank("abcde", [*meetings, beat("a", "e", 1)])[0].tally
    assert (tally.points, tally.wins, tally.draws, tally.losses, tally.knockouts) == (7, 2, 1, 2, 1)
    assert (tally.score_for, tally.score_against) == (33, 12)


def test_with_no_tie_breaks_damage_difference_then_damage_dealt_then_the_draw_decide():
    table = rank("abcdwxyz", [beat("a", "w", 5), beat("b", "x", 5), beat("c", "y", 9, 4), beat("d", "z", 6)])
    assert order(table)[:4] == "dcab"
    assert [row.rank for row in table] == list(range(1, 9))
    assert [row.why.removeprefix("level on points; placed by ") for row in table[:4]] == [
        "damage difference (6)",
        "damage dealt (9)",
        "the order of the draw",
        "the order of the draw",
    ]


def test_a_fighter_level_with_nobody_needs_no_reason():
    assert [row.why for row in rank("ab", [beat("b", "a")])] == ["", ""]


def test_head_to_head_is_a_mini_league_among_those_level():
    meetings = [beat("c", "a"), beat("c", "b"), beat("b", "a")]
    meetings += [beat("a", "x", 99), beat("a", "y", 99), beat("b", "x", 50)]
    assert order(rank("abcxy", meetings))[:3] == "abc"
    table = rank("abcxy", meetings, ["head-to-head"])
    assert [(row.fighter, row.score) for row in table[:3]] == [("c", 6), ("b", 3), ("a", 0)]


def test_a_tie_break_is_applied_once_and_not_again_to_those_it_leaves_level():
    # In the mini-league a and b have 6 each, although b beat a.
    meetings = [beat("b", "a"), beat("a", "c", 50), beat("a", "d"), beat("b", "d"), beat("c", "b"), beat("d", "c")]
    table = rank("abcdx", [*meetings, beat("c", "x"), beat("d", "x")], ["head-to-head"])
    assert order(table)[:2] == "ab"
    assert table[0].placed_by == "damage-difference"


def test_wins_and_knockouts():
    meetings = [drew("a", "x"), drew("a", "y"), drew("a", "z"), beat("b", "x"), beat("c", "y", 1, 0, Ending.KNOCKOUT)]
    assert order(rank("abcxyz", meetings, ["wins"]))[:3] == "bca"
    assert order(rank("abcxyz", meetings, ["knockouts"]))[:3] == "cba"


def test_sonneborn_berger_matches_a_published_crosstable():
    players = KNOWN["sonneborn_berger"]["players"]
    # Chess scores doubled, to keep them whole.
    results = {1: Outcome.between_two(Ending.DECISION, 0, (2, 0)), 0: Outcome.between_two(Ending.DECISION, 1, (0, 2))}
    results[0.5] = Outcome.between_two(Ending.DRAW, None, (1, 1))
    meetings = [
        ((player["name"], players[column]["name"]), results[result])
        for row, player in enumerate(players)
        for column, result in enumerate(player["results"])
        if column > row
    ]
    table = rank([player["name"] for player in reversed(players)], meetings, ["sonneborn-berger"])
    rows = {row.fighter: row for row in table}
    for player in players:
        row = rows[player["name"]]
        assert (row.tally.points / 2, row.tiebreaks["sonneborn-berger"] / 2) == (
            player["score"],
            player["sonneborn_berger"],
        )
    assert [row.fighter for row in table[:7]] == [player["name"] for player in players[:7]]


CIRCLE = [beat("a", "b", 30), beat("b", "c", 20), beat("c", "a", 10), *(beat(name, "d") for name in "abc")]


def test_only_a_listed_tie_break_settles_a_tie_across_the_line():
    assert set(tie_across_line(rank("abcd", CIRCLE), 2, ())) == set("abc")
    assert set(tie_across_line(rank("abcd", CIRCLE, ["head-to-head"]), 1, ())) == set("abc")
    assert tie_across_line(rank("abcd", CIRCLE, ["damage-dealt"]), 2, ()) == ()
    assert tie_across_line(rank("abcd", CIRCLE), 3, ()) == ()
    assert tie_across_line(rank("abcd", CIRCLE), 4, ()) == ()


def test_a_withdrawal_moves_the_line():
    assert tie_across_line(rank("abcd", CIRCLE), 2, {"a"}) == ()


def test_a_ruling_orders_those_who_are_level_and_the_latest_one_prevails():
    table = rank("abcd", CIRCLE, (), [["b", "c", "a"], ["c", "b"]])
    assert order(table) == "cbad"
    assert table[0].why == "level on points; placed by the host's ruling"


def test_a_ruling_that_names_one_fighter_leaves_the_rest_level():
    table = rank("abcd", CIRCLE, (), [["c"]])
    assert (order(table)[0], tie_across_line(table, 1, ()), set(tie_across_line(table, 2, ()))) == ("c", (), {"a", "b"})


def test_a_ruling_never_beats_points_nor_reaches_another_tie():
    assert order(rank("abcd", CIRCLE, (), [["d", "c"]])) == order(rank("abcd", CIRCLE))


def test_a_win_is_no_loss():
    assert [(row.tally.wins, row.tally.losses) for row in rank("ab", [beat("a", "b")])] == [(1, 0), (0, 1)]


def test_a_ruling_on_three_still_orders_the_two_of_them_who_are_level():
    assert order(rank("abcx", [beat("c", "x")], ruled_orders=[("c", "b", "a")])) == "cbax"
