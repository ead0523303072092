import json
import subprocess
import tomllib
from pathlib import Path

import pytest

from fightcard.core.faults import Problem
from fightcard.core.scores import parse_score, parse_scoreline
from tests.node.tools import node
from tests.support.leagues import after

CHECKOUT = Path(__file__).parents[2]
CASES = tomllib.loads((CHECKOUT / "tests/cases/scores.toml").read_text(encoding="utf-8"))
SCORES = CASES["scores"] | dict.fromkeys(CASES["refused_scores"])
LINES = CASES["lines"] | dict.fromkeys(CASES["refused_lines"])


def test_scores_are_read_as_people_type_them():
    assert {text: parse_score(text) for text in CASES["scores"]} == CASES["scores"]
    assert {text: list(parse_scoreline(text)) for text in CASES["lines"]} == CASES["lines"]
    for parse, texts in ((parse_score, CASES["refused_scores"]), (parse_scoreline, CASES["refused_lines"])):
        for text in texts:
            with pytest.raises(Problem):
                parse(text)


def test_the_browser_reads_scores_as_the_league_does():
    script = f"""
        const window = {{ FightcardPlay: {{}} }};
        {(CHECKOUT / "theme/static/js/play/scores.js").read_text(encoding="utf-8")}
        const read = (texts, how) => Object.fromEntries(texts.map((text) => [text, window.FightcardPlay[how](text)]));
        const [scores, lines] = {json.dumps([list(SCORES), list(LINES)])};
        console.log(JSON.stringify([read(scores, "readScore"), read(lines, "readScoreline")]));
    """
    ran = subprocess.run([node()], input=script.encode(), capture_output=True, check=True)
    assert json.loads(ran.stdout) == [SCORES, LINES]


@pytest.mark.parametrize(("typed", "score"), [("1-0", (1, 0)), ("½-½", (0.5, 0.5)), ("0:2", (0, 2))])
def test_a_whole_score_does_for_a_match_that_is_named(league, typed, score):
    cup = league.reported(2, stages=[{"format": "round-robin"}])
    league.resolve(after(0))
    assert league.run("result", "club", "day1-bout1", "1-", now=after(0)).code == 2
    league.run("result", "club", "day1-bout1", typed, now=after(0)).ok()
    league.resolve()
    assert cup.match("day1-bout1").outcome.score == score
