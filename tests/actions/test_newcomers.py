"""`add-names`, `edit` and `rule latecomer`."""

import pytest

from tests.support.evenings import NOW, Evening
from tests.support.leagues import Sandbox


@pytest.fixture
def evening(tmp_path):
    return Evening(Sandbox(tmp_path / "league"), 4, {"format": "swiss"})


def add_names(evening, text):
    return evening.league.run("add-names", "club", "-", now=NOW, stdin=text)


def test_a_list_is_read_as_a_chat_or_a_document_gives_it(evening):
    add_names(evening, "\ufeff1. Ann Lee\r\n\r\n2) Lee, Bo \r\n• Zoë\r\n- 50 Cent\r\nAnvil").ok()
    names = {evening.cup.read(f"roster/{file.name}")["name"] for file in (evening.cup.folder / "roster").iterdir()}
    assert names == {"Anvil", "Briar", "Cinder", "Dusk", "Ann Lee", "Lee, Bo", "Zoë", "50 Cent"}


def test_a_list_may_give_logins_so_that_its_players_can_hand_in_for_themselves(evening):
    add_names(evening, "Dev Patel @dev\nEm @em, 1820\n@home").ok()
    assert evening.cup.read("roster/dev-patel.toml") == {"name": "Dev Patel", "github": "dev"}
    assert evening.cup.read("roster/em.toml") == {"name": "Em", "github": "em", "rating": 1820}
    assert evening.cup.read("roster/home.toml") == {"name": "@home"}


def test_a_list_may_give_ratings_and_teams(evening):
    lines = ["Lee, Ann, 1850", "Bo\t1720", "Cy (980)", "Aces: Di, Ed (1500)", "Re: Zero", "Flo 1690"]
    assert "“Flo 1690” is taken as a name" in add_names(evening, "\n".join(lines)).ok().text
    entries = [evening.cup.read(f"roster/{one}.toml") for one in ("lee-ann", "bo", "cy", "aces", "re-zero", "flo-1690")]
    assert [one.get("rating") for one in entries] == [1850, 1720, 980, 1500, None, None]
    assert [member["name"] for member in entries[3]["members"]] == ["Di", "Ed"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ann\nBo\nann", "on line 1"),
        ("Ann\t1850\tLeeds", "more than a name"),
        ("Aces: Ann, Bo, 7", "more than a name"),
        ("Ann, 7", "more than a name"),
        ("Ann, Bo, Cy", "more than a name"),
        ("Ann\n" + "x" * 200, ":2"),
        ("\n \n", "0 names"),
    ],
)
def test_a_doubtful_list_writes_nothing(evening, text, said):
    before = evening.league.files()
    add_names(evening, text).refused(said)
    assert evening.league.files() == before


def test_an_edit_changes_and_removes_keys_even_after_the_draw(evening):
    evening.start()
    evening.do("edit", "anvil", "name=Anna", "club=Harbour", "github=default").ok()
    assert evening.cup.read("roster/anvil.toml") == {"name": "Anna", "club": "Harbour"}
    evening.do("edit", "anvil", "name=default").refused("name")
    evening.do("edit", "anvil", "reserve=true").refused("only a ruling")


def test_a_latecomer_is_signed_up_and_let_in_together_or_not_at_all(evening):
    evening.start()
    evening.rule("latecomer", "Briar").refused("on the roster already")
    evening.rule("latecomer", "Jo Late", "rating=1500").ok()
    assert evening.cup.read("roster/jo-late.toml")["rating"] == 1500
    evening.play_open()
    evening.do("next").ok()
    assert any("jo-late" in match["fighters"] for match in evening.matches.values())
    evening.rule("latecomer", "Just In Time").ok()
    before = evening.league.files()
    evening.rule("latecomer", "Too Late").refused("no room")
    assert evening.league.files() == before
    evening.play_out()
