"""The site never claims what is not so, and all of its pages agree."""

import json
import re
from xml.etree import ElementTree

import feedparser
import pytest

from fightcard.core.times import iso
from tests.site.leagues import SECOND_WEEK, build
from tests.site.pages import Parsed, link_problems, text_of
from tests.site.test_exports import read_sheet
from tests.support.cli import fightcard
from tests.support.leagues import after


def titles(site, feed="feeds/results.atom.xml"):
    parsed = feedparser.parse((site / feed).read_bytes())
    assert not parsed.bozo
    assert all((site / feed).parent.joinpath(entry.link.partition("#")[0]).is_file() for entry in parsed.entries)
    return [entry.title for entry in parsed.entries]


def test_every_link_leads_somewhere(eventful_site):
    assert link_problems(eventful_site) == []


def test_after_a_postponement_every_page_says_to_hand_in_again(eventful_site):
    assert "Anvil: hand in again" in text_of(eventful_site, ".")
    for page in ("play", "tournaments/winter/schedule"):
        assert "Anvil Hand in again" in text_of(eventful_site, page)
    assert "Hand in again" in text_of(eventful_site, "fighters/anvil")
    for page in eventful_site.rglob("index.html"):
        assert "Handed in" not in Parsed(page).text


def test_what_is_due_comes_before_what_is_over(eventful_site):
    home = text_of(eventful_site, ".")
    assert home.index("Next up") < home.index("All 40 bouts with this deadline") < home.index("Latest results")


def test_play_lists_every_bout_of_the_next_deadline_and_says_where_to_vote(eventful_site):
    links = Parsed(eventful_site / "play/index.html").links
    assert sum("crowd/day1-" in link for link in links) == 40
    assert "https://forum.example/polls" in links
    for page in ("play", ".", "fighters/jet", "tournaments/roost/day1-bout1"):
        text = text_of(eventful_site, page)
        assert "Vote in the host’s poll" in text
        assert "Voting closes Sun 26 Jan 2020, 18:00 UTC" in text


def test_the_shop_is_offered_only_to_those_who_can_buy(eventful_site, league):
    shops = [link for link in Parsed(eventful_site / "play/index.html").links if link.endswith("#shop")]
    assert shops == ["../tournaments/shop/day1-bout1/index.html#shop"]
    cup = league.deathmatch(items=[{"name": "Cape", "price": 1}])
    cup.hand_in(1)
    league.resolve(after(1))
    cup.rule("withdraw", after(1, 3), fighter=cup.match("day1-bout1").winner, from_matchday=2)
    assert "winner’s shop" not in text_of(build(league, after(1, 4)), "tournaments/roost/day1-bout1")


def test_a_full_field_is_not_called_open(eventful_site):
    for page in (".", "tournaments", "tournaments/full", "play"):
        assert "Sign-ups open" not in text_of(eventful_site, page)
    assert "The field is full" in text_of(eventful_site, "tournaments/full")


def test_a_drawn_knockout_duel_is_shown_as_drawn(eventful_site):
    for page in ("tournaments/level", "tournaments/level/schedule", "fighters/nut"):
        text = text_of(eventful_site, page)
        assert "Nut goes through" in text
        assert "(won)" not in text
    assert "0–1–0" in text_of(eventful_site, "fighters/nut")


def test_a_final_that_is_dated_before_its_semi_final_says_so(eventful_site):
    assert "depends on Semi-finals, bout 1" in text_of(eventful_site, "tournaments/slow/day2-bout1")
    for page in ("tournaments/slow", "tournaments/slow/schedule"):
        assert text_of(eventful_site, page).lower().count("date must move") == 1
    assert "must move" not in text_of(eventful_site, "tournaments/winter/schedule")


def test_walkovers_are_dated_by_their_ruling_and_leave_the_chart_alone(eventful_site):
    times = [tag["datetime"] for name, tag in Parsed(eventful_site / "arcade/index.html").tags if name == "time"]
    assert max(times) == "2020-01-21T00:00:00Z"
    assert "Settled without a fight · Tue 21 Jan" in text_of(eventful_site, "tournaments/winter/schedule")
    assert 'viewBox="0 0 2 ' in (eventful_site / "tournaments/winter/index.html").read_text(encoding="utf-8")


def test_a_table_and_its_image_explain_themselves(eventful_site):
    image = " ".join(ElementTree.parse(eventful_site / "tournaments/winter/table.svg").getroot().itertext())
    for text in (text_of(eventful_site, "tournaments/winter"), " ".join(image.split())):
        assert "a knockout 4, a decision 3, a draw 1" in text
        assert "± is damage dealt, less damage taken" in text
        assert "Tied; placed by" in text
    assert "The 4 above the line who have not withdrawn" in text_of(eventful_site, "tournaments/winter")


def test_equal_ratings_share_a_rank(eventful_site):
    ranks = [re.search(r"Rank(\d+)", text_of(eventful_site, f"fighters/{name}"))[1] for name in ("nut", "owl")]
    assert ranks[0] == ranks[1]
    assert "A “?” marks" in text_of(eventful_site, "fighters/nut")


def test_an_awarded_row_says_whose_fight_its_damage_is(eventful_site):
    row = read_sheet(eventful_site / "tournaments/winter/matches.csv")[1]
    assert (row["winner"], row["ending"], row["superseded"]) == ("ember", "awarded", "true")
    assert (row["superseded_by"], row["superseded_winner"], row["superseded_ending"]) == ("award", "briar", "decision")


def test_feeds_tell_of_walkovers_postponements_and_champions(eventful_site):
    assert titles(eventful_site, "fighters/lark/feed.atom.xml") == [
        "Lark is the champion of Gift Cup",
        "Lark vs Moth: Lark wins by walkover",
        "Moth withdraws, from matchday 1",
    ]
    postponed = "Gale vs Oak: postponed to Sun 9 Feb 2020, 18:00 UTC"
    assert titles(eventful_site, "fighters/oak/feed.atom.xml") == [postponed]
    assert titles(eventful_site, "fighters/ivy/feed.atom.xml") == []
    assert {postponed, "Lark is the champion of Gift Cup"} < set(titles(eventful_site))


@pytest.mark.parametrize(
    ("subject", "options"),
    [
        ("day2", ["--matchday", "2"]),
        ("standings", ["--standings"]),
        ("roster", ["--roster"]),
    ],
)
def test_a_post_for_the_forum_is_the_commands(eventful_site, subject, options):
    script = (eventful_site / f"tournaments/winter/forum/{subject}.js").read_text(encoding="utf-8")
    post = json.loads(script.partition(" = ")[2].rstrip(";\n"))["bbcode"]
    where = ("-C", eventful_site.parent, "--now", iso(SECOND_WEEK))
    assert fightcard("recap", "winter", *options, "--format", "bbcode", *where).ok().out.strip() == post


def test_the_laws_that_were_mistold(league):
    for law in (1, 6):
        league.deathmatch(2, f"law-{law}", house_rules={"law": law}).poll("day1-bout1", anvil=4, briar=2)
    site = build(league, after(1))
    terminator, rage = (text_of(site, f"tournaments/law-{law}/day1-bout1") for law in (1, 6))
    assert "one Block does not end it" in terminator
    assert "PL is Power Level" in terminator
    assert "The d100 is a tens die" in terminator
    assert "Both start at PL 95. Anvil: PL" in rage.replace("95.", "95. ").replace("  ", " ")


def test_a_tournaments_rules_give_its_own_format(league):
    swiss = [{"format": "swiss"}]
    league.duel(2, stages=swiss, house_rules={"rounds": 3})
    league.deathmatch(2, stages=swiss, house_rules={"rounds": 3})
    site = build(league, after(0))
    for rules in (text_of(site, f"tournaments/{name}/rules") for name in ("winter", "roost")):
        assert "Its format: Swiss" in rules
        assert not re.search("semi-final|single-elimination", rules)


def test_a_later_turn_and_a_score_are_next_moves_too(league):
    league.duel_by_turns(4).hand_in(1)
    club = league.reported(["jet", "kite", "lark", "moth"], house_rules={"points": {"win": 1, "draw": 0.5}})
    club.report("day1-bout1", "jet", jet=1, moth=0)
    club.report("day1-bout2", "kite", kite=1, lark=1)
    site = build(league, after(1))
    turn = text_of(site, "fighters/anvil")
    assert turn.index("Matchday 1, turn 2 Against Dusk Plan goes on") < turn.index("Matchday 2")
    assert re.search(r"Against \w+ No score yet Arrange your game.*Report your score", text_of(site, "fighters/jet"))
    table = text_of(site, "tournaments/club")
    assert "Points: a win 1, a draw 0.5, a loss 0" in table
    assert "± is the score for, less the score against" in table


def test_a_player_with_two_fighters_is_offered_no_vote_in_the_match_of_either(league):
    cup = league.deathmatch(voting="ballots")
    for fighter in ("anvil", "briar"):
        cup.sign_up(fighter, github="owl")
    league.resolve(after(0))
    site = build(league, after(0))
    for bout in ("day1-bout1", "day1-bout2"):
        assert '"owl"' not in (site / f"tournaments/roost/{bout}/index.html").read_text(encoding="utf-8")
    offered = {
        fighter: any("#ballot" in link for link in Parsed(site / f"fighters/{fighter}/index.html").links)
        for fighter in ("anvil", "briar", "cinder")
    }
    assert offered == {"anvil": False, "briar": False, "cinder": True}
