from datetime import UTC, datetime

import pytest

from fightcard.site.exports.sheets import matches_sheet
from tests.support.chess import ChessEvent
from tests.support.evenings import Evening
from tests.support.leagues import END, after

CLEAN = "Round,Player 1,Score 1,Player 2,Score 2\n1,Ann,2,Bob,1\n1,Cy,0,Di,0\n2,Di,0,Ann,3\n"
GAMES = [
    (1, ["ann", "bob"], [2, 1], "ann", "win"),
    (1, ["cy", "di"], [0, 0], None, "draw"),
    (2, ["di", "ann"], [0, 3], "ann", "win"),
]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        f"Spring 2019,,,,\n,,,,\n{CLEAN},,,,\n",
        "Rd,Home,Home goals,Away goals,Away\nR1,Ann,2.0,1.0,Bob\n,Cy,0,0,Di\nR2,di,0,3, ANN\n",
        "round,player,score,player,score,notes\n1,Ann,2,Bob,1,close\n1,Cy,0,Di,0\n2,Di,0,Ann,3\n",
        "Player A,Player B,Result\nRound 1\nAnn,Bob,2-1\nCy,Di,0 : 0\nRound 2\nDi,Ann,0–3\n",
        "Week,Player,Opponent,Result,Score\n1,Ann,Bob,W,2-1\n1,Cy,Di,D,0-0\n2,Di,Ann,L,0-3\n",
        "Date,P1,P2,Score,Winner\n2019-03-01,Ann,Bob,2-1,Ann\n2019-03-01,Cy,Di,0-0,Draw\n8 March 2019,Di,Ann,0-3,Ann\n",
        'Round,Team 1,Team 2,Score\n1,Ann,Bob,"21-18, 15-21, 21-10"\n1,Cy,Di,0-0\n2,Di,Ann,0-6 6-7(5) 1-6\n',
    ],
    ids=range(10),
)
def test_a_sheet_reads_the_same_however_it_was_laid_out_or_saved(bring, text):
    assert bring.games(text) == GAMES


def test_it_shows_what_it_read_and_writes_only_when_told_to(bring, league):
    league.reported(["ann", "bob-lee", "zed"]).sign_up("bob-lee", name="Bob Lee")
    before = league.files()
    shown = bring(CLEAN.replace("Bob", '"Lee, Bob"'), answer="n\n").text
    assert league.files() == before
    for fact in ("4 fighters and 3 matches, over 2 matchdays", "“Lee, Bob” is taken to be Bob Lee", "1. Ann"):
        assert fact in shown
    assert "In the league already: Ann." in shown
    assert "New to the league: Cy; Di." in shown


def test_the_host_can_say_who_is_who(bring, league):
    league.reported(["ann", "robert"])
    games = bring.games(CLEAN, "--player", "Bob=Robert", "--player", "ann=new")
    assert games[0][1] == ["ann-2", "robert"]


def test_a_name_that_two_in_the_league_have_is_asked_about(bring, league):
    league.reported(["ann", "other"]).sign_up("other", name="Ann")
    bring.refused(CLEAN, "results.txt:2", "could be ann or other", "--player Ann=ann")


def test_byes_forfeits_and_chess_points_are_kept(bring):
    rows = "1,Ann,1,1/2-1/2,0,Борис\n1,Cy,0,+ -,0,Di\n1,Ed,0,1,,bye\n"
    rows += "2,Di,0,- -,1,Ann\n2,Cy,1,0F-1F,1,Ed\n2,Борис,0,½,,BYE\n"
    assert bring.games(f"Round,White,Pts.,Result,Pts.,Black\n{rows}") == [
        (1, ["ann", "boris"], [0.5, 0.5], None, "draw"),
        (1, ["cy", "di"], [1, 0], "cy", "forfeit"),
        (1, ["ed", None], None, "ed", "bye"),
        (2, ["di", "ann"], None, None, "forfeit"),
        (2, ["cy", "ed"], [0, 1], "ed", "forfeit"),
        (2, ["boris", None], None, None, "bye"),
    ]
    points = {row["fighter"]: row["points"] for row in bring.json()["standings"]}
    assert points == {"ed": 2, "boris": 1, "cy": 1, "ann": 0.5, "di": 0}


def test_a_final_decides_the_title_whatever_the_points(bring):
    bring("Round,Winner,Loser\n1,Ann,Bob\n2,Ann,Cy\n3,Ann,Di\n3,Bob,Cy\nThird place,Di,Cy\nFinal,Bob,Ann\n").ok()
    assert bring.league.league_state().states["old"].placings == {"bob": 1, "ann": 2, "di": 3, "cy": 4}


def test_a_race_has_many_sides_and_may_be_won_by_the_lowest(bring):
    heading = "Race,Driver 1,Score 1,Driver 2,Score 2,Driver 3,Score 3,Winner\n"
    games = bring.games(f"{heading}1,Ann,71,Bob,68,Cy,70,Bob\n2,Cy,70,Ann,75,,,Cy\n")
    assert games == [(1, ["ann", "bob", "cy"], [71, 68, 70], "bob", "win"), (2, ["cy", "ann"], [70, 75], "cy", "win")]


@pytest.mark.parametrize(
    ("dates", "options", "day"),
    [
        (("03/04/2019", "13/04/2019"), (), (2019, 4, 3)),
        (("03/04/19", "3/14/19"), (), (2019, 3, 4)),
        (("03.04.2019", "05.04.2019"), (), (2019, 4, 3)),
        (("03/04/2019", "05/04/2019"), ("--dates", "month-first"), (2019, 3, 4)),
        (("spring", ""), ("--date", "2019-05-06 12:00"), (2019, 5, 6)),
        (("spring", ""), ("--date", "2019-05-06"), (2019, 5, 6)),
    ],
)
def test_all_dates_are_read_in_one_order(bring, dates, options, day):
    bring("Date,Winner,Loser\n{},Ann,Bob\n{},Bob,Ann\n".format(*dates), *options).ok()
    assert bring.league.league_state().states["old"].began == datetime(*day, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("03/04/2019,Ann,Bob,1-0,", "could be day/month or month/day"),
        ("3 April,Ann,Bob,1-0,", "not a whole date"),
        ("2091-01-01,Ann,Bob,1-0,", "still to come"),
        (",Ann,Bob,03-Jan,", "has made a date of it"),
        (",Ann,Bob,,", "does not say how the match ended"),
        (",Ann,Bob,w/o,", "does not say how the match ended"),
        (",Ann,,1-0,", "does not name two players"),
        (",Ann,ann,1-0,", "same player twice"),
        (",Ann,Bob,1-0,Cy", "is not in this match"),
        (",Ann,Bob,1-0,Bob", "does not have the best score"),
        (",Ann,Bob,1-0,draw", "both that it was a draw"),
        (",Ann,Bob,1-0,,Ann", "more cells"),
    ],
)
def test_a_doubtful_row_is_refused_by_its_line_and_nothing_is_written(bring, row, cause):
    bring.refused(f"Date,Player 1,Player 2,Score,Winner\n,Cy,Di,2-0,Cy\n{row}\n", "results.txt:3", cause)


def test_headings_that_say_nothing_can_be_named(bring):
    text = CLEAN.replace("Player 1", "Us").replace("Player 2", "Them")
    bring.refused(text, "no row of headings says who played")
    assert bring.games(text, "--column", "player1=Us", "--column", "player2=Them") == GAMES
    bring.refused(CLEAN, "there is a tournament `old` already")


@pytest.mark.parametrize(
    ("game", "stages"),
    [
        ("reported", [{"format": "swiss", "matchdays": 3, "advance": 4}, {"format": "double-elimination"}]),
        ("duel", [{"format": "knockout", "third_place": True}]),
    ],
)
def test_our_own_matches_sheet_comes_back_whole(bring, league, game, stages):
    cup = getattr(league, game)(7, name="club", stages=stages)
    cup.sign_up("gale", name="Anvil", **({"weapon": 10, "armour": 10} if game == "duel" else {}))
    cup.play([1])
    cup.rule("withdraw", after(1), fighter="cinder", from_matchday=2)
    cup.play([2])
    cup.hand_in(3, {"briar": 1})
    state = cup.play()
    bring(matches_sheet(state)).ok()
    again = league.league_state(END).states["old"]

    def told(one):
        decided = (match for match in one.current_matches if match.outcome and any(match.fighters))
        return [
            (
                one.title(match.id),
                [*filter(None, match.fighters)],
                match.winner,
                bool(match.result and match.result.fight),
            )
            for match in decided
        ]

    assert told(again) == told(state)
    assert again.champion == state.champion
    if game == "reported":
        assert [row[2] for row in bring.stored()] == [row[2] for row in bring.stored("club") if any(row[1])]


def test_no_match_can_be_added_to_an_import_afterwards(bring, league):
    bring(CLEAN).ok()
    added = {"fighters": ["bob", "ann"], "date": datetime(2019, 5, 1, tzinfo=UTC), "score": [1, 0]}
    league.write("content/tournaments/old/history/day1-bout3.toml", added)
    league.run("resolve").refused("came after the finish")


def points_in(tournament):
    return {row["fighter"]: row["points"] for row in tournament["standings"]}


def test_a_chess_swiss_comes_back_with_its_own_points_and_the_byes_that_the_host_gave(bring, league):
    state = ChessEvent(league, 7, 4).play_eventfully().state
    assert any(bye.points for bye in state.stages[0].byes)
    assert "A win earns 1, and a draw 0.5." in bring(matches_sheet(state)).ok().out
    assert points_in(bring.json()) == points_in(bring.json("open"))


def test_a_heat_comes_back_with_the_points_that_its_ties_shared(bring, league):
    evening = Evening(league, 4, {"format": "heats", "matchdays": 1, "place_points": [10, 6, 4, 0]}).start()
    evening.do("result", "anvil=9", "briar=5", "cinder=5", "dusk=5").ok()
    bring(matches_sheet(league.league_state().states["club"])).ok()
    assert points_in(bring.json()) == {"anvil": 10, "briar": 3.33, "cinder": 3.33, "dusk": 3.33}


@pytest.mark.parametrize(("sides", "options"), [("White,Black", ()), ("Player 1,Player 2", ("--preset", "chess"))])
def test_in_chess_nil_all_is_a_forfeit_by_both(bring, sides, options):
    assert bring.games(f"{sides},Result\nAnn,Bob,0-0\n", *options) == [(1, ["ann", "bob"], None, None, "forfeit")]
    assert points_in(bring.json()) == {"ann": 0, "bob": 0}


def test_it_counts_in_ratings_and_rankings_and_the_site_says_that_it_was_imported(bring, league):
    bring(CLEAN, "--name", "Spring <2019>").ok()
    league.write(
        "content/league.toml", {"name": "L", "rankings": [{"name": "All", "tournaments": ["old"], "points": [9, 4]}]}
    )
    assert "Ann" in league.run("recap", "--rankings").ok().out
    league.run("run", now=END).ok()
    page = (league.root / "output/tournaments/old/index.html").read_text()
    assert "mported from a sheet" in page
    assert "Spring &lt;2019&gt;" in page
    assert "Rating" in (league.root / "output/fighters/ann/index.html").read_text()


def test_two_columns_that_could_be_one_are_refused_with_a_way_to_choose(bring):
    text = "Round,Week,White,Result,Black\n1,5,Ann,1-0,Bob\n"
    bring.refused(text, "results.txt:1", "`round` could be", "--column round=Week")
    assert bring.games(text, "--column", "round=Week")[0][0] == 5
