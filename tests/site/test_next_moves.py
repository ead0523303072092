"""A fighter's page always says what is next, and when."""

from datetime import timedelta

import pytest

from tests.site.pages import text_of
from tests.support.evenings import NOW, Evening
from tests.support.leagues import SIGNUPS_CLOSE, after

SWISS = {"format": "swiss", "matchdays": 2}
KNOCKOUT = {"format": "knockout"}


def moves(league, now):
    """Return a function that gives the text of a fighter's next moves."""
    league.run("run", now=now).ok()

    def of(fighter):
        return text_of(league.root / "output", f"fighters/{fighter}").partition("Next up")[2].partition("Is this")[0]

    return of


def test_before_the_draw_it_says_when_that_comes(league):
    league.reported(2, stages=[KNOCKOUT]).sign_up("cinder", reserve=True)
    of = moves(league, SIGNUPS_CLOSE + timedelta(minutes=59, seconds=30))
    assert "The draw is not out yet Your first match appears here after Sun 5 Jan 2020, 19:00 UTC." in of("anvil")
    assert "You are a reserve" in of("cinder")


def test_a_bye_and_the_wait_for_a_pairing_are_told_with_their_time(league):
    league.reported(3, stages=[SWISS])
    bye = moves(league, after(0))("cinder")
    assert "Matchday 1 You have a bye You get 3 points without playing." in bye
    assert "Matchday 2 Your next opponent is not known yet The pairings come with the last results, after Sun 12" in bye


def test_one_who_rests_or_is_out_is_told_so(league):
    league.reported(3, stages=[{"format": "round-robin"}])
    league.reported(["jet", "kite", "lark", "moth"], "bracket", stages=[KNOCKOUT]).hand_in(1)
    of = moves(league, after(0))
    assert sum("You sit this one out" in of(fighter) for fighter in ("anvil", "briar", "cinder")) == 1
    assert "You have no more matches" in moves(league, after(1))("moth")


def test_a_live_evening_names_no_time_and_says_whom_it_waits_for(league):
    evening = Evening(league, 4, SWISS)
    assert "when the host starts the tournament" in moves(league, NOW)("anvil")
    first, second = evening.start().open.values()
    evening.beat(*first).ok()
    of = moves(league, NOW)
    assert "once every result is in, with 1 still to come" in of(first[0])
    assert "Play your game, and then report the score." in of(second[0])
    assert "Due" not in of(second[0])
    evening.beat(*second).ok()
    assert "Every score is in. The pairings come when the host gives the word." in moves(league, NOW)(first[0])


def test_opponents_can_reach_each_other_and_the_host(league):
    league.write("content/league.toml", {"name": "Harbour", "contact": "https://chat.example/host"})
    cup = league.reported(2, stages=[KNOCKOUT], house_rules={"sides": ["White", "Black"]})
    cup.sign_up("anvil", contact="<b>Evenings</b>, at https://chess.example/anvil")
    cup.sign_up("briar", github=None)
    of = moves(league, after(0))
    assert "Arrange your game, and then report the score. Anvil <b>Evenings</b>, at https://chess" in of("briar")
    assert "You have Black." in of("briar")
    assert "ask the host. To reach the host: https://chat.example/host" in of("anvil")
    page = (league.root / "output/tournaments/club/day1-bout1/index.html").read_text(encoding="utf-8")
    assert '<a href="https://chess.example/anvil" rel="nofollow' in page


@pytest.mark.parametrize(
    ("own", "now", "expected"),
    [
        (None, after(0), "Yet to answer Briar reported: Anvil 0, Briar 2. It stands after the deadline, unless"),
        (2, after(0), "Scores differ Briar reported: Anvil 0, Briar 2. The reports differ, so none stands."),
        (2, after(1), "Scores differ Briar reported"),
        (0, after(0), "Handed in The reports agree"),
    ],
)
def test_a_report_is_shown_to_the_opponent_with_what_follows(league, own, now, expected):
    cup = league.reported(2, stages=[KNOCKOUT])
    cup.report("day1-bout1", "briar", anvil=0, briar=2)
    if own is not None:
        cup.report("day1-bout1", "anvil", anvil=own, briar=2 - own)
    text = moves(league, now)("anvil")
    assert expected in text
    assert ("AgreeDispute" in text) == (own != 0)


def test_a_match_that_nobody_reported_still_has_its_form(league):
    league.reported(2, stages=[KNOCKOUT])
    assert "No score came by the deadline. If you have played, report it now." in moves(league, after(1))("anvil")
    assert "Make my report" in text_of(league.root / "output", "tournaments/club/day1-bout1")


def test_a_later_turn_is_announced(league):
    league.duel_by_turns(2, stages=[{"format": "round-robin"}])
    assert "turn 2 Another turn, if the match goes on Due Mon 13 Jan" in moves(league, after(0))("anvil")
