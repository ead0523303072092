"""Outcomes and tables with more than two sides, and with scores that are negative or have decimals."""

from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.table import rank


def test_sides_are_placed_by_their_own_scores():
    outcome = Outcome.scored([47, 52, -3.25, 47])
    assert (outcome.places, outcome.winner, outcome.finishing_order) == ((2, 1, 4, 2), 1, [1, 0, 3, 2])
    assert [outcome.verdict(0, other) for other in (1, 2, 3)] == ["lost", "won", "drew"]
    assert outcome.in_order([2, 1, 0, 3]).score == (-3.25, 52, 47, 47)


def test_a_shared_first_place_is_a_draw_only_for_those_who_share_it():
    outcome = Outcome.scored([5, 5, 1])
    assert (outcome.winner, [outcome.verdict(side) for side in range(3)]) == (None, ["drew", "drew", "lost"])


def test_sides_that_all_forfeit_all_lose():
    outcome = Outcome.unfought(Ending.FORFEIT, None, sides=3)
    assert (outcome.is_drawn, outcome.verdict(0), outcome.verdict(0, 1)) == (False, "lost", "lost")


def test_decimal_scores_add_up_exactly():
    matches = [(("a", "b"), Outcome.scored([0.1, 0.3])), (("a", "b"), Outcome.scored([0.2, 0]))]
    rows = rank(["a", "b"], matches, ["score"])
    assert [(row.tally.score_for, row.tally.difference, row.placed_by) for row in rows] == [(0.3, 0, "draw")] * 2
