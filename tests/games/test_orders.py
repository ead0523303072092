import textwrap
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fightcard.core.faults import Problems
from fightcard.games.duel.models import DuelHouseRules
from fightcard.games.duel.posts import read_post
from tests.games.posts import READ, REFUSED, filled
from tests.games.ring import ANVIL, BRIAR, DUEL, legal_orders, seeded


def with_middle(segment):
    return {"rounds": [{"segments": [[12, 8, 10], segment, [20, 5, 20]]}]}


def problems_of(read, value):
    with pytest.raises(Problems) as caught:
        read(value)
    assert all(problem.message and type(problem.remedy) is str for problem in caught.value.problems)
    assert all("None" not in problem.message + problem.remedy for problem in caught.value.problems)
    return caught.value.problems


@pytest.mark.parametrize(
    "segment",
    [
        [5, 20, 0], ["05", 20.0, " 0 "], {"attack": 5, "defence": 20, "power": 0},
        {"Power": "0", " ATTACK": 5.0, "Defense": 20}, "A5 D20 P0", "a5d20p0", "P0, A5, D20", "A: 5  D: 20  P: 0",
        "attack 5, defense 20, power 0", "5A 20D 0P", "05 20 00", " 05\t20\u00a000 = 25 ", "5/20/0", "5-20-0",
        "5, 20, 0", "A5 D20 P0 = 25", "5.0 20 0", "(5, 20, 0)", "[5 20 0]", "5–20–0",
    ],
)  # fmt: skip
def test_a_segment_is_read_however_it_is_written(segment):
    assert DUEL.orders_format.read(with_middle(segment)) == (ANVIL,)


def test_keys_in_any_case_and_a_lone_table_of_rounds_are_read():
    assert DUEL.orders_format.read({"Rounds": {"SEGMENTS": list(ANVIL)}}) == (ANVIL,)


@pytest.mark.parametrize(
    ("segment", "message"),
    [
        ("05 20 00 = 26", "5 + 20 + 0 makes 25, and not 26"),
        ("A5 A20 P0", "no defence"),
        ("5 20", "is not a segment"),
        ("5 20 0" + " " * 300 + "7", "is not a segment"),
        ("5 -20 0", "the defence `-20` is out of range"),
        ([5, 20, 0, 0], "this has 4"),
        ([5, 19.5, 0], "the defence `19.5` is not a whole number"),
        ([True, 24, 0], "the attack `true` is not a whole number"),
        ([10**5000, 0, 0], "enormous"),
        ({"attack": 5, "defence": 20}, "`power` is missing"),
        ({"attack": 5, "defence": 20, "defense": 20, "power": 0}, "two spellings"),
        (25, "is not a segment"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_doubtful_segment_is_one_fault_at_its_place(segment, message):
    [problem] = problems_of(DUEL.orders_format.read, with_middle(segment))
    assert message in problem.message
    assert problem.at[:4] == ("rounds", 0, "segments", 1)


def test_every_fault_is_told_at_once_with_its_remedy():
    rounds = [["A12 D8 P2", "A5 D20 P0", "A25 D8 P20"], ["A12 D8 P9", "A5 D20 P0", "A20 D5 P20"], ["A1 D1 P1"]]
    found = problems_of(DUEL.orders_format.read, {"rounds": [{"segments": segments} for segments in rounds]})
    assert [problem.message for problem in found] == [
        "round 1, segment 3 totals 53, and the most allowed is 50",
        "round 2 totals 99, and must total exactly 100",
        "round 3 has 1 segment, and must have 3",
    ]
    assert [problem.remedy for problem in found[:2]] == ["move 3 points to another segment", "add 1 point"]


@pytest.mark.parametrize(
    "orders",
    [
        (),
        (ANVIL,) * 11,
        (ANVIL[:2],),
        (((51, 0, 0), (49, 0, 0), (0, 0, 0)),),
        (((-1, 21, 10), *ANVIL[1:]),),
        (((12.0, 8, 10), *ANVIL[1:]),),
    ],
)
def test_the_strict_check_refuses_illegal_orders(orders):
    assert problems_of(DUEL.orders_format.load, orders)


@pytest.mark.parametrize(
    ("rounds", "told", "at"),
    [
        ([], "these orders have no rounds: add [[rounds]]", ()),
        ([ANVIL] * 12, "these orders have 12 rounds, and the most allowed is 10: remove 2 rounds:", (10,)),
        ([ANVIL, "A5 D20 P0"], "round 2 is `A5 D20 P0`, and must be a list of 3 segments: under [[rounds]]", (1,)),
        ([[[13, 8, 10], *ANVIL[1:]]], "round 1 totals 101, and must total exactly 100: take away 1 point", (0,)),
        ([[[12, 8, "x"], *ANVIL[1:]]], "round 1, segment 1: the power `x` is not a whole number: write", (0, 0, 2)),
    ],
)
def test_a_fault_in_the_rounds_names_its_place_and_its_remedy(rounds, told, at):
    [problem] = problems_of(DUEL.orders_format.read, {"rounds": rounds})
    assert f"{problem.message}: {problem.remedy}".startswith(told)
    assert problem.at == ("rounds", *at)


def test_the_strict_check_names_each_round_and_segment():
    found = problems_of(DUEL.orders_format.load, (((1, 1, 1), *ANVIL[1:]), (ANVIL[0], (99, 0, -1), ANVIL[2])))
    assert [(problem.message, problem.at) for problem in found] == [
        ("round 1 totals 73, and must total exactly 100", ("rounds", 0, "segments")),
        ("round 2, segment 2 is not three whole numbers from 0", ("rounds", 1, "segments", 1)),
    ]


def test_ten_rounds_are_legal():
    DUEL.orders_format.load(DUEL.orders_format.read({"rounds": [ANVIL] * 10}))


@pytest.mark.parametrize(("post", "orders"), READ.items())
def test_a_forum_post_is_read_through_its_markup_and_chatter(post, orders):
    assert DUEL.orders_format.read_post(post, 1, "fox", "owl") == orders


@pytest.mark.parametrize(("post", "message"), REFUSED.items())
def test_an_unclear_post_is_never_guessed_at(post, message):
    assert message in problems_of(lambda text: DUEL.orders_format.read_post(text, 1, "fox", "owl"), post)[0].message


def test_a_post_obeys_the_house_numbers():
    rules = DuelHouseRules.parse({"round_points": 60})
    assert read_post("5 5 5\n9 9 9\n6 6 6\nTotal: 60", rules) == (((5, 5, 5), (9, 9, 9), (6, 6, 6)),)
    assert "not 100" in problems_of(partial(read_post, rules=rules), "5 5 5\n9 9 9\n6 6 6\nTotal: 100")[0].message


def test_a_later_turns_post_starts_from_its_own_round():
    read = partial(read_post, rules=DUEL.house_rules, turn=2)
    assert read(filled("Round 2\n{1}\nRound 3\n{2}")) == (ANVIL, BRIAR)
    assert "from round 2" in problems_of(read, filled("Round 1\n{1}\nRound 2\n{2}"))[0].remedy


@seeded
@given(
    legal_orders,
    st.sampled_from(
        ["A{} D{} P{}", "{:02} {:02} {:02}", "{} {} {} = {}", "{}/{}/{}", "attack {}, defence {}, power {}"]
    ),
    st.integers(12, 80),
    st.sampled_from(["", "> "]),
)
def test_a_post_survives_any_wrapping(orders, form, width, quote):
    post = " ".join(
        f"Round {number}: " + " ".join(form.format(*segment, sum(segment)) for segment in segments)
        for number, segments in enumerate(orders, 1)
    )
    assert DUEL.orders_format.read_post(textwrap.indent(textwrap.fill(post, width), quote)) == orders


@seeded
@given(st.lists(st.sampled_from([*"0125 adp=-/.,[]>\n", "round ", "total", "50 ", "٣", "²"])).map("".join))
def test_any_text_gives_legal_orders_or_problems(text):
    for read, value in ((DUEL.orders_format.read_post, text), (DUEL.orders_format.read, with_middle(text))):
        orders = (ANVIL,)
        with suppress(Problems):
            orders = read(value)
        DUEL.orders_format.load(orders)
