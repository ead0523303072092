import random
from collections import Counter

import pytest
import rustworkx

from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.registry import parse_stage
from fightcard.formats.table import rank
from fightcard.formats.tiebreaks import TIEBREAKS
from tests.support.leagues import after

SWISS = parse_stage({"format": "swiss"})
OUTCOMES = [
    Outcome.between_two(Ending.DECISION, 0, (3, 0)),
    Outcome.between_two(Ending.KNOCKOUT, 1, (0, 4)),
    Outcome.between_two(Ending.DRAW, None, (1, 1)),
]
BYE = Outcome.between_two(Ending.BYE, 0, (3, 0))


def matchdays(field, days, seed):
    """Each one's table and pairs. Now and then somebody leaves."""
    chance, fighters, meetings, gone = random.Random(seed), [f"f{number}" for number in range(field)], [], set()
    for day in range(days):
        table = [row for row in rank(fighters, meetings, SWISS.tiebreaks) if row.fighter not in gone]
        pairs = [(*paired.fighters, None)[:2] for paired in SWISS.pair(table, f"{seed}:{day}")]
        if day and len(table) > 1:
            yield table, pairs
        meetings += [(pair, chance.choice(OUTCOMES) if pair[1] else BYE) for pair in pairs]
        gone |= {chance.choice(fighters)} if chance.random() < 0.1 else set()


def every_pairing(fighters):
    if not fighters:
        yield []
    for index, other in enumerate(fighters[1:], 1):
        for rest in every_pairing(fighters[1:index] + fighters[index + 1 :]):
            yield [(fighters[0], other), *rest]


def cost(table, pairs):
    """The rules, in their order."""
    rows = {row.fighter: row for row in table}
    met = {row.fighter: [meeting.opponents[0] for meeting in row.tally.meetings] for row in table}
    byes = [first for first, second in pairs if second is None]
    fought = [pair for pair in pairs if pair[1]]
    return (
        sum(met[fighter].count(None) for fighter in byes),
        sum(second in met[first] for first, second in fought),
        -sum(rows[fighter].rank for fighter in byes),
        sum((rows[first].tally.points - rows[second].tally.points) ** 2 for first, second in fought),
    )


@pytest.mark.parametrize("field", range(3, 11))
@pytest.mark.slow
def test_no_pairing_is_better_by_the_rules(field):
    for seed in range(12 if field < 9 else 3):
        for table, pairs in matchdays(field, field - 1 + field % 2, seed):
            everyone = [row.fighter for row in table] + [None] * (len(table) % 2)
            assert Counter(slot for pair in pairs for slot in pair) == Counter(everyone)
            assert cost(table, pairs) == min(cost(table, other) for other in every_pairing(everyone))


@pytest.mark.parametrize("field", [24, 41, 70])
def test_looking_only_nearby_finds_what_a_matching_over_all_pairs_does(field):
    for table, pairs in matchdays(field, 8, field):
        fought = [pair for pair in pairs if pair[1]]
        names = [fighter for pair in fought for fighter in pair]

        def weight(pair, table=table):
            _, repeats, _, gaps = cost([row for row in table if row.fighter in pair], [pair])
            return 10**9 - 10**6 * repeats - gaps

        graph = rustworkx.PyGraph()
        graph.extend_from_weighted_edge_list(
            [(a, b, (names[a], names[b])) for a in range(len(names)) for b in range(a)]
        )
        best = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=weight)
        assert sum(map(weight, fought)) == sum(weight((names[a], names[b])) for a, b in best)


def test_lots_decide_among_equals():
    fighters = list("abcdefgh")
    table = rank(fighters, [(paired.fighters, OUTCOMES[0]) for paired in SWISS.pair(rank(fighters, []), "")])
    winners_met = {
        next(paired for paired in SWISS.pair(table, str(lot)) if "a" in paired.fighters).fighters[1]
        for lot in range(30)
    }
    assert winners_met == {"b", "c", "d"}


def fighters_on(state, matchday):
    return [match.fighters for match in state.matches if match.id.matchday == matchday]


def test_the_top_half_meets_the_bottom_and_a_bye_scores_as_a_walkover(league):
    cup = league.duel(5, stages=[{"format": "swiss"}])
    state = cup.play([1])
    assert fighters_on(state, 1) == [("anvil", "cinder"), ("briar", "dusk"), ("ember", None)]
    assert cup.match("day1-bout3").outcome.ending == "bye"
    assert {row.fighter: row.tally.points for row in state.table}["ember"] == 3
    assert state.draw.layout.last_matchday == 3
    assert cup.read("results/draw.toml")["format"] == 2


def test_a_correction_changes_points_and_never_who_met(league):
    cup = league.duel(8, stages=[{"format": "swiss"}])
    published = fighters_on(cup.play([1]), 2)
    cup.rule("award", after(1, 5), match="day1-bout1", winner="ember")
    state = cup.state(after(1, 6))
    assert fighters_on(state, 2) == published
    assert {row.fighter: row.tally.points for row in state.table}["anvil"] == 0
    assert cup.play([2, 3]).finished
    league.run("verify").ok()


@pytest.mark.parametrize("leaving", [1, 3, 4])
def test_nobody_who_has_left_is_paired_even_if_everyone_has(league, leaving):
    cup = league.duel(4, stages=[{"format": "swiss", "matchdays": 3}])
    for fighter in cup.fighters[:leaving]:
        cup.rule("withdraw", after(0, 5), fighter=fighter, from_matchday=2)
    state = cup.play()
    later = {fighter for day in (2, 3) for pair in fighters_on(state, day) for fighter in pair}
    assert later == ({"briar", "cinder", "dusk", None} if leaving == 1 else set())
    assert state.finished
    assert (state.champion is None) == (leaving == 4)


def test_a_bye_counts_in_tie_breaks_as_a_match_against_ones_own_points():
    meetings = [(("a", "b"), OUTCOMES[0]), (("c", None), BYE), (("a", "c"), OUTCOMES[0]), (("b", None), BYE)]
    scores = next(row.tiebreaks for row in rank("abc", meetings, list(TIEBREAKS)) if row.fighter == "c")
    assert (scores["buchholz"], scores["buchholz-cut-1"], scores["sonneborn-berger"]) == (3 + 6, 6, 3)


def test_a_reason_gives_the_points_in_the_order_of_the_names():
    meetings = [(("a", "b"), OUTCOMES[0])]
    (paired,) = SWISS.pair(rank(["a", "b"], meetings, SWISS.tiebreaks), "lot")
    assert paired.fighters == ("b", "a")
    assert paired.reason.startswith("On 0 and 3 points")
