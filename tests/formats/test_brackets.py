import random
from collections import Counter

import pytest

from fightcard.core.outcome import Ending, Outcome
from fightcard.formats.contract import Vacancy
from fightcard.formats.registry import parse_stage
from tests.support.leagues import after

DOUBLE = {"format": "double-elimination"}
FIRST, SECOND = Outcome.between_two(Ending.KNOCKOUT, 0, (4, 0)), Outcome.between_two(Ending.KNOCKOUT, 1, (0, 4))
DRAWN, BOTH_OUT = (
    Outcome.between_two(Ending.DRAW, None, (1, 1)),
    Outcome.between_two(Ending.DISQUALIFICATION, None, (0, 0)),
)


def play(stage, seeds, decide):
    """The bracket, and each bout that was fought as its fixture, pairing and outcome."""
    settings, fought = parse_stage(stage), []

    def seat(fixture, pairing):
        if pairing is None or Vacancy.UNKNOWN in pairing:
            return None
        if Vacancy.NOBODY in pairing:
            return Outcome.unfought(Ending.BYE, next((side for side in (0, 1) if isinstance(pairing[side], str)), None))
        fought.append((fixture, pairing, decide(fixture, pairing)))
        return fought[-1][2]

    bracket = settings.bracket(settings.fixtures(len(seeds), 1))
    bracket.walk(list(seeds), seat)
    return bracket, fought


def scripted(stage, seeds, *outcomes):
    script = list(outcomes)
    bracket, fought = play(stage, seeds, lambda *_: script.pop(0))
    assert not script
    return bracket, [(fixture.title, "".join(pairing)) for fixture, pairing, _ in fought]


@pytest.mark.parametrize("field", range(2, 71))
def test_two_losses_put_a_fighter_out_and_no_fewer(field):
    chance, seeds = random.Random(field), [f"f{number}" for number in range(field)]
    for outcomes in ([FIRST, SECOND], [FIRST, SECOND, BOTH_OUT], [BOTH_OUT]):
        bracket, fought = play(DOUBLE, seeds, lambda *_, outcomes=outcomes: chance.choice(outcomes))
        losses = Counter(pairing[side] for _, pairing, outcome in fought for side in (0, 1) if side != outcome.winner)
        assert [seed for seed in seeds if losses[seed] != 2] == [seed for seed in seeds if seed == bracket.champion]
        assert losses[bracket.champion] <= 1
        assert sorted(fighter for level in bracket.placings() for fighter in level) == sorted(seeds)


@pytest.mark.parametrize(("field", "first_possible"), [(8, 3), (16, 4), (32, 5), (64, 7)])
def test_no_pair_meets_again_early_in_the_lower_bracket(field, first_possible):
    chance, repeats = random.Random(field), set()
    for _ in range(150):
        _, fought = play(DOUBLE, [f"f{number}" for number in range(field)], lambda *_: chance.choice([FIRST, SECOND]))
        met = set()
        for fixture, pairing, _ in fought:
            repeats |= {fixture.id.matchday - 1} if frozenset(pairing) in met else set()
            met.add(frozenset(pairing))
    assert min(repeats) == first_possible


def test_the_grand_final_is_fought_again_only_if_the_unbeaten_fighter_loses_it():
    bracket, fought = scripted(DOUBLE, "abcd", *[FIRST] * 6)
    assert fought[2:] == [("Upper final", "ab"), ("Lower round 1", "dc"), ("Lower final", "db"), ("Grand final", "ad")]
    assert bracket.placings() == [["a"], ["d"], ["b"], ["c"]]
    bracket, fought = scripted(DOUBLE, "abcd", *[FIRST] * 5, SECOND, FIRST)
    assert (fought[-1], bracket.champion) == (("Grand final reset", "ad"), "a")
    assert scripted({**DOUBLE, "reset": False}, "abcd", *[FIRST] * 5, SECOND)[0].champion == "d"


def test_byes_go_to_the_top_and_places_are_shared():
    bracket, fought = play(DOUBLE, "abcdef", lambda _, pairing: FIRST if pairing[0] < pairing[1] else SECOND)
    assert ["".join(pairing) for fixture, pairing, _ in fought if fixture.id.matchday == 1] == ["de", "cf"]
    assert bracket.placings() == [["a"], ["b"], ["c"], ["d"], ["e", "f"]]


def test_the_beaten_semi_finalists_meet_on_the_finals_matchday():
    bracket, fought = scripted({"format": "knockout", "third_place": True}, "abcd", FIRST, FIRST, SECOND, FIRST)
    assert fought[2:] == [("Final", "ab"), ("Third place", "dc")]
    assert (bracket.champion, bracket.placings()) == ("b", [["b"], ["a"], ["d"], ["c"]])
    assert [str(fixture.id) for fixture in bracket.series[2:]] == ["day2-bout1", "day2-bout2"]


@pytest.mark.parametrize(
    ("games", "champion"),
    [
        ([SECOND, SECOND], "b"),
        ([FIRST, SECOND, SECOND], "b"),
        ([SECOND, DRAWN, DRAWN], "b"),
        ([SECOND, DRAWN, FIRST], "a"),
        ([FIRST, SECOND, BOTH_OUT], Vacancy.NOBODY),
        ([FIRST, Outcome.unfought(Ending.WALKOVER, 1)], "b"),
    ],
)
def test_a_series_lasts_until_one_side_cannot_be_caught(games, champion):
    bracket, fought = scripted({"format": "knockout", "best_of": 3}, "ab", *games)
    assert bracket.champion == champion
    assert [title for title, _ in fought] == [f"Final, game {number + 1}" for number in range(len(games))]


def test_each_game_has_a_matchday_of_its_own_and_a_bye_has_one_game():
    fixtures = parse_stage({"format": "knockout", "best_of": 3, "final_best_of": 5}).fixtures(3, 1)
    assert [tuple(fixture.id[:2]) for fixture in fixtures] == [(1, 1), (1, 2), (2, 2), (3, 2)] + [
        (day, 1) for day in range(4, 9)
    ]


def test_a_game_that_is_not_needed_leaves_the_schedule_and_its_orders_are_void(league):
    cup = league.duel(2, stages=[{"format": "knockout", "best_of": 3}])
    cup.orders("day3-bout1", "anvil", 5)
    assert cup.match("day3-bout1", after(0)).contestants is None
    for matchday in (1, 2):
        cup.hand_in(matchday, {"briar": 1})
    league.resolve()
    state = cup.state()
    assert ([str(match.id) for match in state.matches], state.champion) == (["day1-bout1", "day2-bout1"], "anvil")
    assert [notice.reason for notice in state.void] == ["day3-bout1 was not needed"]

    cup.rule("award", after(2, 5), match="day2-bout1", winner="briar")
    assert (cup.state(after(2, 6)).finished, cup.match("day3-bout1", after(2, 6)).contestants) == (
        False,
        ("anvil", "briar"),
    )


def test_a_played_game_that_an_award_makes_needless_stays_on_show(league):
    cup = league.duel(2, stages=[{"format": "knockout", "best_of": 3}])
    for matchday, weaker in enumerate(["anvil", "briar", "briar"], 1):
        cup.hand_in(matchday, {weaker: 1})
    league.resolve()
    assert cup.state().champion == "anvil"
    cup.rule("award", after(3, 5), match="day2-bout1", winner="briar")
    assert (cup.state().champion, cup.match("day3-bout1").superseded) == ("briar", True)
    league.run("verify").ok()
    league.run("run").ok()
