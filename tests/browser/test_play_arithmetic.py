"""The browser's duel against Python's."""

import itertools
import json
import random
import re
from pathlib import Path

import pytest

from fightcard.core.faults import Problems
from fightcard.games.duel.pages import DuelPages
from fightcard.rulebook.fight import Corner, Setup
from fightcard.site.theme import Theme
from tests.games.posts import READ, REFUSED
from tests.games.ring import DUEL

CASES = Path(__file__).parents[1] / "cases" / "fights.jsonl"
ROUNDS = [((12, 8, 10), (5, 20, 0), (20, 5, 20)), ((5, 15, 10), (20, 0, 20), (5, 20, 5))]
FORMS = ["A{} D{} P{}", "{:02} {:02} {:02}", "{} {} {} = {}", "{}/{}/{}", "{}-{}-{}", "{2}p {0}a {1}d", "{} {} {} = 7"]
FORMS += ["attack: {}, defense: {}, power: {}"]
CHATTER = ["Round 1", "Round 2", "[b]", "[/b]", "[quote]", "[/quote]", "\n> ", "\n1. ", "[s]", "total: 100", "or", "7"]
CHATTER += ["day 3", "03/01/2027 18:00", "weapon 12", "then", "Segment 2:", "-4", "1.5", "good luck!", "\uff11"]
READ_IN_BROWSER = """(posts) => posts.map((post) => {
  try {
    const rounds = FightcardDuel.readPost(post, 1, 'fox', 'owl');
    return rounds.some(FightcardDuel.roundProblem) ? null : rounds;
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
})"""


def use_rules(page, house_rules):
    rules = DuelPages.for_rules(None, house_rules)["rules"]
    page.evaluate("(rules) => Object.assign(FightcardDuel.RULES, rules)", rules)


@pytest.fixture
def page(browser, tmp_path):
    with browser.new_context() as context:
        page = context.new_page()
        for name in ("duel", "post"):
            page.add_script_tag(path=Theme(tmp_path).static[f"js/play/{name}.js"])
        use_rules(page, DUEL.house_rules)
        yield page


def test_the_browser_passes_every_duel_case(page):
    cases = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
    duels = [case for case in cases if case["fight"]["game"] == "duel"]
    script = """(text) => JSON.stringify(JSON.parse(text).map(
      ({ fight }) => FightcardDuel.fight(fight.fighters, fight.to_the_death)))"""
    outcomes = json.loads(page.evaluate(script, json.dumps(duels)))
    assert len(duels) > 20
    for case, outcome in zip(duels, outcomes, strict=True):
        assert {key: outcome[key] for key in case["expect"]} == case["expect"]


def test_the_browser_fights_as_python_does_under_house_numbers(page):
    house = {"hit_points": 75, "rounds": 3, "build_points": 7, "points": {"knockout": 9, "decision": 5, "draw": 2}}
    rules = DUEL.house_rules_model.parse(house)
    use_rules(page, rules)
    plans = [DUEL.orders_format.read(table) for table in DUEL.starter.orders]
    sides = [({"weapon": weapon, "armour": 7 - weapon}, plan) for weapon in (0, 6) for plan in plans]
    pairs = list(itertools.product(sides, repeat=2))
    fights = [DUEL.play(Setup(tuple(Corner(*side) for side in pair), rules), None) for pair in pairs]
    expected = [[fight.outcome.ending, fight.rounds, list(fight.outcome.points)] for fight in fights]
    assert {"knockout", "decision", "draw"} <= {ending for ending, *_ in expected}
    script = """(text) => JSON.parse(text).map((pair) => FightcardDuel.fight(
      pair.map(([build, orders]) => ({ ...build, orders })), false)).map((f) => [f.ending, f.rounds, f.points])"""
    assert page.evaluate(script, json.dumps(pairs)) == expected


def a_post(dice):
    form = dice.choice(FORMS)
    parts = [form.format(*segment, sum(segment)) for segments in ROUNDS[: dice.randint(1, 2)] for segment in segments]
    for chatter in dice.sample(CHATTER, dice.randint(0, 3)):
        parts.insert(dice.randint(0, len(parts)), chatter)
    return dice.choice([" ", "\n", "\r\n", ", "]).join(parts)


def spliced(dice):
    """A post that reads, with a few words of any other put into it."""
    words, others = (re.findall(r"\w+|\W", dice.choice(list(posts))) for posts in (READ, [*READ, *REFUSED]))
    start, at = dice.randrange(len(others)), dice.choice([0, len(words), dice.randrange(len(words))])
    return "".join([*words[:at], "\n", *others[start : start + dice.randint(1, 8)], "\n", *words[at:]])


def read_in_python(post):
    try:
        return json.loads(json.dumps(DUEL.orders_format.read_post(post, 1, "fox", "owl")))
    except Problems:
        return None


def test_the_browser_reads_and_refuses_the_same_posts_as_python(page):
    dice = random.Random(1)
    posts = [a_post(dice) for _ in range(1000)]
    posts += [spliced(dice) for _ in range(1000)]
    expected = [read_in_python(post) for post in posts]
    assert 400 < expected.count(None) < 1700
    read = page.evaluate(READ_IN_BROWSER, posts)
    assert [post for post, ours, theirs in zip(posts, expected, read, strict=True) if ours != theirs] == []


def test_the_browser_passes_the_shared_posts(page):
    answer = "(post) => { try { return FightcardDuel.readPost(post, 1, 'fox', 'owl'); } catch (e) { return `${e}`; } }"
    answers = page.evaluate(f"(posts) => posts.map({answer})", [*READ, *REFUSED])
    assert answers[: len(READ)] == json.loads(json.dumps(list(READ.values())))
    for (post, words), said in zip(REFUSED.items(), answers[len(READ) :], strict=True):
        assert said.startswith("RangeError"), post
        assert words in said, post
