"""Sign-up sheets as clubs keep them: names in two columns or another script, ratings, seeds and teams."""

from datetime import timedelta

import pytest

from fightcard.site.exports.sheets import standings_sheet
from tests.actions.test_import import load, roster
from tests.support.leagues import END


@pytest.fixture
def cup(league):
    return league.reported(0)


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Surname\nAnn,Lee",
        "First Name,Last Name\nAnn,Lee",
        "Last name;First name\nLee;Ann",
        "Name,First name\nLee,Ann",
        "Family name,Given name\nLee,Ann",
        "Name,Surname\nAnn Lee,Lee",
        "Name,First name,Last name\nAnn Lee,Annabel,Lee",
        "Player\nAnn Lee",
        "Full name\nAnn Lee",
        "Name,Team\nAnn Lee,North",
    ],
)
def test_a_name_is_whole_however_the_columns_part_it(cup, sheet):
    load(cup, sheet).ok()
    assert roster(cup) == {"ann-lee": {"name": "Ann Lee"}}


def test_a_fighters_name_is_not_joined_to_its_players_surname(league):
    cup = league.duel(0)
    load(cup, "Fighter,Surname,weapon,armour\nWick,Lee,10,10").ok()
    assert list(roster(cup)) == ["wick"]


def test_ratings_clubs_and_seeds_are_kept(cup):
    sheet = 'Seed,Name,FIDE rating,Club\n2,Ann,"1,850",North\n1,Bob,unrated,\n,Cy,1200,South\n'
    load(cup, sheet).ok()
    assert roster(cup) == {
        "ann": {"name": "Ann", "rating": 1850, "club": "North"},
        "bob": {"name": "Bob"},
        "cy": {"name": "Cy", "rating": 1200, "club": "South"},
    }
    assert cup.read("tournament.toml")["seeding"] == ["bob", "ann"]
    before = cup.league.files()
    load(cup, sheet).ok()
    assert cup.league.files() == before
    load(cup, "Seed,Name\n1,Ann\n2,Bob").refused("other seeds", "--replace")
    load(cup, "Seed,Name\n1,Ann\n1,Bob", "--replace").refused("sheet.csv:3", "line 2 has seed 1 too")


def test_a_name_in_any_script_gets_an_id_of_its_own_and_keeps_it(league, cup):
    names = ["Иван Петров", "Μαρία Νικολάου", "张伟", "张炜"]
    load(cup, "\n".join(["name", *names, names[2]])).ok()
    ids = ["ivan-petrov", "maria-nikolaoy", "zhangwei", "zhangwei-2"]
    assert {fighter: entry["name"] for fighter, entry in roster(cup).items()} == dict(zip(ids, names, strict=True))
    spring = league.reported(0, "spring")
    load(spring, "name\n张炜").ok()
    assert list(roster(spring)) == ["zhangwei-2"]


@pytest.mark.parametrize(
    ("sheet", "name"),
    [
        ("Team,Player 1,Player 1 GitHub,Player 2\nOtters,Ann,ann-lee,Bob", "Otters"),
        ('Team name,Members\nOtters,"Ann @ann-lee, Bob"', "Otters"),
        ("Name,Member 1,Member 2,Member 3\nOtters,Ann (@ann-lee),Bob,", "Otters"),
        ("Player 1,Player 2\nAnn @ann-lee,Bob", "Ann & Bob"),
    ],
)
def test_a_row_may_be_a_team(cup, sheet, name):
    load(cup, sheet).ok()
    assert list(roster(cup).values()) == [
        {"name": name, "members": [{"name": "Ann", "github": "ann-lee"}, {"name": "Bob"}]}
    ]


def test_the_standings_sign_up_teams_again_with_their_ratings_and_clubs(league):
    old = league.reported(2, name="old")
    old.sign_up("anvil", rating=1500, club="North", members=[{"name": "Lee, Ann", "github": "ann"}], github=None)
    again = league.reported(0, name="again", signups_close=END, schedule={"first": END + timedelta(7), "every": "7d"})
    load(again, standings_sheet(old.play())).ok()
    assert roster(again) == roster(old)


def test_a_column_of_ranks_is_left_unread_and_one_slip_among_ratings_is_refused(cup):
    load(cup, "Name,Rating\nAnn,1500\nBob,Gold 2").refused("sheet.csv:3")
    assert "not read: `Rating`" in load(cup, "Name,Rating\nAnn,Silver\nBob,Gold 2").ok().text
    assert roster(cup) == {"ann": {"name": "Ann"}, "bob": {"name": "Bob"}}
