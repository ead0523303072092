"""What a reader on a phone was once told wrongly, or not told."""

import re

from fightcard.site.filters import filters
from tests.site.pages import text_of
from tests.support.hosting import rule
from tests.support.leagues import after


def test_a_coming_bye_is_not_drawn_and_a_substitute_is_not_counted(league):
    cup = league.reported(5, stages=[{"format": "swiss", "matchdays": 4}])
    league.resolve(after(0))
    for matchday in (1, 2):
        cup.hand_in(matchday)
    cup.sign_up("flint", reserve=True)
    cup.rule("substitute", after(2, 3), fighter="flint", replaces="briar")
    league.run("run", now=after(2, 4)).ok()
    text = text_of(league.root / "output", "tournaments/club")
    # Each matchday has two wins and a bye. The third's bye is in the table already.
    assert sum(map(int, re.findall(r"and now (\d+)", text))) == 2 * 3 * 3
    assert "5 fighters" in text
    assert "5 fighters" in text_of(league.root / "output", ".")
    assert "as they stood when the pairs were made" in text


def test_the_bout_that_a_bracket_refers_to_has_its_number(league):
    league.reported(8, stages=[{"format": "knockout"}])
    league.run("run", now=after(0)).ok()
    text = text_of(league.root / "output", "tournaments/club")
    assert "Winner of bout 4" in text
    assert "Bout 4 · " in text


def test_an_image_keeps_the_end_of_a_long_name():
    fit = filters("UTC")["fit"]
    assert len({fit(f"Sir Reginald Fotherington the {end}", 19) for end in ("Elder", "Younger")}) == 2


def test_an_upper_bye_cannot_be_forfeited_since_that_would_end_a_fighter_on_one_loss(league):
    cup = league.reported(3, stages=[{"format": "double-elimination"}])
    league.resolve(after(0))
    rule(cup, "award", "day1-bout1", "--both-forfeit", now=after(0)).refused("is a bye")
    rule(cup, "award", "day1-bout2", "--both-forfeit", now=after(0)).ok()
