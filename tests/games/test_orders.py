import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fightcard.core.faults import Problems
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
    assert DUEL.read_orders(with_middle(segment)) == (ANVIL,)


def test_keys_in_any_case_and_a_lone_table_of_rounds_are_read():
    assert DUEL.read_orders({"Rounds": {"SEGMENTS": list(ANVIL)}}) == (ANVIL,)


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
    [problem] = problems_of(DUEL.read_orders, with_middle(segment))
    assert message in problem.message
    assert problem.at[:4] == ("rounds", 0, "segments", 1)


def test_every_fault_is_told_at_once_with_its_remedy():
    rounds = [["A12 D8 P2", "A5 D20 P0", "A25 D8 P20"], ["A12 D8 P9", "A5 D20 P0", "A20 D5 P20"], ["A1 D1 P1"]]
    found = problems_of(DUEL.read_orders, {"rounds": [{"segments": segments} for segments in rounds]})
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
    assert problems_of(DUEL.load_orders, orders)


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
    [problem] = problems_of(DUEL.read_orders, {"rounds": rounds})
    assert f"{problem.message}: {problem.remedy}".startswith(told)
    assert problem.at == ("rounds", *at)


def test_the_strict_check_names_each_round_and_segment():
    found = problems_of(DUEL.load_orders, (((1, 1, 1), *ANVIL[1:]), (ANVIL[0], (99, 0, -1), ANVIL[2])))
    assert [(problem.message, problem.at) for problem in found] == [
        ("round 1 totals 73, and must total exactly 100", ("rounds", 0, "segments")),
        ("round 2, segment 2 is not three whole numbers from 0", ("rounds", 1, "segments", 1)),
    ]


def test_ten_rounds_are_legal():
    DUEL.load_orders(DUEL.read_orders({"rounds": [ANVIL] * 10}))


@pytest.mark.parametrize(
    "post",
    [
        "12 08 10\n05 20 00\n20 05 20\n\n05 15 10\n20 00 20\n05 20 05",
        "Hi all! Here are my 2 rounds for day 3 (weapon 12, armour 8), sent 03/01/2027 at 18:00.\r\n"
        "[b]Round 1[/b]\r\n12 08 10 = 30\r\n05 20 00 = 25\r\n20 05 20 = 45\r\nTotal: 100\r\n"
        "[color=#ff0000]Round 2:[/color] 05 15 10 = 30 20 00\r\n20 = 40 05 20 05 = 30\r\nGood luck in round 3!",
        '[quote="Orga777"]> **R1**: A12 D8 P10 | A5 D20\n> P0 | A20 D5 P20\n'
        "> R2: A5 D15 P10, A20 D0 P20, A5 D20 P5[/quote]",
        "Round 1\n1. 12/8/10\n2. 5/20/0\n3. 20/5/20\n"
        "Round 2\nSegment 1: 5-15-10\nSegment 2: 20-0-20\nSegment 3: 5-20-5",
        "[list][*]12, 8, 10[*]5, 20, 0[*]20, 5, 20[*]5, 15, 10[*]20, 0, 20[*]5, 20, 5.[/list] See you on the 10th",
        "[quote]Send 2 rounds, 3 segments in each, 100 in all, 50 at most, and by 6 on the day, please[/quote]\n"
        "12 8 10 5 20 0 20 5 20, and then 5 15 10 20 0 20 5 20 5",
        "> 12 8 10 5 20 0\n20 5 20 5 15 10 20 0 20 5 20 5",
        "> A12 D8 P10 A5 D20 P0 in 1 go\nA20 D5 P20 A5 D15 P10 A20 D0 P20 A5 D20 P5",
        "For round 5: 12 8 10 5 20 0 20 5 20 5 15 10 20 0 20 5 20 5",
        "12 8 10 bluff 5 20 0 20 5 20. 18:00 5 15 10 all in 20 0 20 5 20 5. On to round 7",
    ],
)
def test_a_forum_post_is_read_through_its_markup_and_chatter(post):
    assert DUEL.read_post(post) == (ANVIL, BRIAR)


@pytest.mark.parametrize(
    ("post", "message"),
    [
        ("good luck, everyone", "no orders"),
        ("12 8 10 5 20 0 20 5 20 7", "do not fall into threes"),
        ("12 8 10 5 20 0", "2 segments"),
        ("12 8 10 5 20 0 20 5 20 7", "the 10 numbers `12 8 10 5 20 0 20 5 20 7`"),
        ("A12 D8 P10 = 31 A5 D20 P0 A20 D5 P20", "makes 30, and not 31"),
        ("12 8 10 5 20 −1 20 5 21", "`-1` is out of range"),
        ("Round 1 12 8 10 Round 2 5 20 0 20 5 20", "round 2 comes after 1 segment"),
        ("> A12 D8 P10 A5 D20 P0 A20 D5 P20\rA5 D15 P10 A20 D0 P20 A5 D20 P5", "inside a quotation and outside"),
        ("[quote]hi[/quote]\n> 12 8 10 5 20 0 20 5 20\n5 15 10 20 0 20 5 20 5", "inside a quotation and outside"),
        ("~~12 8 10 5 20 0 20 5 20~~ 5 15 10 20 0 20 5 20 5", "struck out"),
        ("12 8 10 = 31 5 20 0 20 5 20", "makes 30, and not 31"),
        ("Round 2 12 8 10 5 20 0 20 5 20 Round 1 5 15 10 20 0 20 5 20 5", "heading of round 2"),
        ("Round 1 12 8 10 5 20 0 20 5 20 no, wait: Round 1 5 15 10 20 0 20 5 20 5", "heading of round 1"),
        ("[quote]12 8 10 5 20 0 20 5 20[/quote] mine: 5 15 10 20 0 20 5 20 5", "inside a quotation and outside"),
        ("[s]12 8 10 5 20 0 20 5 20[/s] 5 15 10 20 0 20 5 20 5", "struck out"),
        ("12 8 10 5 20 0 20 5 20 or maybe 5 15 10 20 0 20 5 20 5", "words between"),
    ],
)
def test_an_unclear_post_is_never_guessed_at(post, message):
    assert message in problems_of(DUEL.read_post, post)[0].message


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
    assert DUEL.read_post(textwrap.indent(textwrap.fill(post, width), quote)) == orders


@seeded
@given(st.lists(st.sampled_from([*"0125 adp=-/.,[]>\n", "round ", "total", "50 ", "٣", "²"])).map("".join))
def test_any_text_gives_legal_orders_or_problems(text):
    for read, value in ((DUEL.read_post, text), (DUEL.read_orders, with_middle(text))):
        orders = (ANVIL,)
        with suppress(Problems):
            orders = read(value)
        DUEL.load_orders(orders)
