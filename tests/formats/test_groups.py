import pytest

from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.bracket import bracket_order
from fightcard.formats.groups import seeding, snake
from fightcard.formats.table import rank
from tests.support.leagues import after

KNOCKOUT = {"format": "knockout"}


def table(**settings):
    return {"format": "round-robin", **settings}


def test_groups_are_dealt_in_a_snake():
    assert snake(8, 3) == [[1, 6, 7], [2, 5, 8], [3, 4]]


@pytest.mark.parametrize("groups", range(2, 13))
@pytest.mark.parametrize("places", range(1, 6))
def test_winners_are_seeded_first_and_a_groups_fighters_meet_as_late_as_can_be(groups, places):
    for smaller in range(groups if places > 1 else 1):
        going_on = [places - (group < smaller) for group in range(groups)]
        seeds, order = seeding(going_on), bracket_order(sum(going_on))
        assert sorted(seeds) == [(group, place) for group in range(groups) for place in range(going_on[group])]
        assert [place for _, place in seeds] == sorted(place for _, place in seeds)
        parts = 1 << (places - 1).bit_length()
        assert len(
            {(group, order.index(seed) * parts // len(order)) for seed, (group, _) in enumerate(seeds, 1)}
        ) == len(seeds)


def test_groups_feed_a_bracket_and_everyone_is_placed(league):
    cup = league.duel(8, stages=[table(groups=2), KNOCKOUT])
    state = cup.play()
    [summary] = league.run("status", "--json").ok().json["tournaments"]
    tables = [[row["fighter"] for row in rows] for rows in summary["stages"][0]["tables"]]
    assert tables == [["anvil", "dusk", "ember", "haze"], ["briar", "cinder", "flint", "gale"]]
    assert (summary["standings"], summary["stages"][1]) == (
        summary["stages"][0]["tables"][0],
        KNOCKOUT | {"tables": []},
    )
    assert [match.contestants for match in state.matches][-3:-1] == [("anvil", "cinder"), ("briar", "dusk")]
    assert [row["place"] for row in summary["placings"]] == [1, 2, 3, 3, 5, 5, 7, 7]
    titles = [(match["stage"], match["title"]) for match in summary["matches"]]
    assert (titles[0], titles[2], titles[-1]) == ((1, "Group A, matchday 1"), (1, "Group B, matchday 1"), (2, "Final"))


def test_each_leg_swaps_the_sides(league):
    pairs = [match.contestants for match in league.duel(4, stages=[table(legs=2)]).state(after(0)).matches]
    assert pairs[6:] == [pair[::-1] for pair in pairs[:6]]


def test_a_split_pair_of_meetings_is_level_on_head_to_head():
    won = Outcome.between_two(Ending.DECISION, 0, (3, 0))
    rows = rank("ab", [(("a", "b"), won), (("b", "a"), won)], ["head-to-head"])
    assert [(row.placed_by, len(row.tally.meetings)) for row in rows] == [("draw", 2)] * 2


@pytest.mark.parametrize(("rule", "matchday", "points"), [("stand", 2, 12), ("void", 2, 9), ("void", 4, 12)])
def test_an_early_dropouts_matches_may_count_for_nobody(league, rule, matchday, points):
    cup = league.duel(5, stages=[table(early_dropouts=rule)])
    cup.rule("withdraw", after(0, 5), fighter="ember", from_matchday=matchday)
    leader = cup.play().table[0]
    assert (leader.fighter, leader.tally.wins * 3) == ("anvil", points)


def test_tables_in_a_row_start_afresh_and_keep_their_own_tiebreak_rulings(league):
    cup = league.duel(4, stages=[table(advance=3), table(advance=2), KNOCKOUT])
    cup.play([1, 2, 3])
    for matchday in (4, 5, 6):
        cup.hand_in(matchday, dict.fromkeys(cup.fighters, 5))
    league.resolve()
    assert cup.state().tie == ("anvil", "briar", "cinder")
    cup.rule("tiebreak", after(6, 5), order=["cinder", "briar", "anvil"])
    state = cup.play([7])
    assert [[row.fighter for row in stage.tables[0]] for stage in state.stages[:2]] == [
        ["anvil", "briar", "cinder", "dusk"],
        ["cinder", "briar", "anvil"],
    ]
    assert state.placings == {"briar": 1, "cinder": 2, "anvil": 3, "dusk": 4}


@pytest.mark.parametrize(
    ("stages", "now", "line", "phrase"),
    [
        ('format = "knockout"\nbest_of = 2', -1, 2, "write an odd number: 1 or 3"),
        ('format = "double elimination"\n[[stages]]\nformat = "swiss"', -1, 0, "at most one bracket, in that order"),
        ('format = "swiss"\ngroups = 2', -1, 2, "a Swiss has no `groups`"),
        ('format = "swiss"\nadvance = 1\n[[stages]]\nformat = "knockout"', -1, 2, "needs two fighters"),
        ('format = "round-robin"\ngroups = 40', -1, 2, "40 groups need at least 80 fighters"),
        ('format = "swiss"\n[[stages]]\nformat = "round-robin"\ngroups = 3', -1, 4, "this stage has 4"),
        ('format = "round-robin"\ngroups = 3', 0, 2, "write groups = 2 or fewer"),
        ('format = "swiss"\nmatchdays = 4', 0, 2, "play 3 matchdays or fewer"),
    ],
)
def test_impossible_settings_are_faults_as_soon_as_that_can_be_known(league, stages, now, line, phrase):
    file = league.duel(4).folder / "tournament.toml"
    text = file.read_text() + "[[stages]]\n"
    file.write_text(f"{text}{stages}\n")
    league.run("check", now=after(now)).refused(f"tournament.toml:{text.count(chr(10)) + line}\n", phrase)
    if now == 0:
        league.run("check", now=after(-1)).ok()
