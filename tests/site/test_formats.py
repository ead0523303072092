"""Each format's pages, images, sheets and recaps, in mid-season."""

import csv
import re
from xml.etree import ElementTree

import pytest

from tests.support.evenings import Evening
from tests.support.leagues import Sandbox, after

NOW = after(3, 5)


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    league = Sandbox(tmp_path_factory.mktemp("formats"))
    groups = {"format": "round-robin", "groups": 2, "legs": 2}
    shapes = {
        "double": (6, [{"format": "double-elimination"}]),
        "series": (4, [{"format": "knockout", "best_of": 3, "third_place": True}]),
        "groups": (6, [groups, {"format": "knockout"}]),
        "swiss": (5, [{"format": "swiss", "matchdays": 4}]),
    }
    for name, (field, stages) in shapes.items():
        cup = league.duel(field, name, stages=stages)
        for matchday in (1, 2, 3):
            cup.hand_in(matchday, {fighter: 16 - 3 * place for place, fighter in enumerate(cup.fighters)})
    league.run("run", now=NOW).ok()
    return league


def read(league, path):
    return (league.root / "output/tournaments" / path).read_text("utf-8-sig")


def words(league, path):
    return " ".join(re.sub("<[^>]*>", "", read(league, path)).split())


def test_a_double_elimination_shows_both_brackets_and_where_each_fighter_comes_from(league):
    page = words(league, "double/index.html")
    for phrase in ("Upper bracket", "Lower bracket", "Loser of the upper final", "Grand final reset", "If needed"):
        assert phrase in page
    image = [text.text for text in ElementTree.fromstring(read(league, "double/bracket.svg")).findall(".//{*}text")]
    assert {"Upper round 1", "Lower final", "Grand final"} <= set(image)


def test_a_bracket_names_where_a_fighter_comes_from_past_a_bye_that_it_does_not_show(tmp_path):
    evening = Evening(Sandbox(tmp_path), 3, {"format": "double-elimination"}).start()
    evening.league.run("run").ok()
    lower_final = words(evening.league, "club/day3-bout1/index.html")
    assert "Loser of upper round 1, bout 2" in lower_final
    assert "Winner of bout" not in lower_final


def test_a_series_shows_its_score_and_a_game_that_was_not_needed_is_nowhere(league):
    assert "After this game: Anvil 2, Dusk 0, and Anvil takes the series" in words(
        league, "series/day2-bout1/index.html"
    )
    assert "Third place" in words(league, "series/index.html")
    assert not (league.root / "output/tournaments/series/day3-bout1").exists()
    assert "day3-bout1" not in read(league, "series/calendar.ics") + read(league, "series/matches.csv")
    assert "Games: Anvil 2, Dusk 0." in league.run("recap", "series", "--matchday", "2", now=NOW).ok().out
    assert "None of its bouts was needed" in league.run("recap", "series", "--matchday", "3", now=NOW).ok().out


def test_each_group_has_its_table_everywhere(league):
    recap = league.run("recap", "groups", "--standings", now=NOW).ok().out
    for text in (
        recap,
        *(words(league, f"groups/{path}") for path in ("index.html", "crosstable/index.html", "table.svg")),
    ):
        assert re.search("(?s)Group A.*Anvil.*Group B.*Briar", text)
    assert "2nd in Group B" in words(league, "groups/index.html")
    rows = csv.DictReader(read(league, "groups/standings.csv").splitlines())
    assert [(row["group"], row["rank"]) for row in rows][2:4] == [("Group A", "3"), ("Group B", "1")]


def test_a_swiss_says_why_each_pair_was_made(league):
    assert "Seed 1 meets seed 3" in words(league, "swiss/day1-bout1/index.html")
    assert "Both on 3 points, and they had not met." in words(league, "swiss/schedule/index.html")
    assert "The bye goes to the lowest in the table who has had none" in words(league, "swiss/day2-bout3/index.html")
