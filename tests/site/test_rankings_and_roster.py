"""Rankings, Roost Points, portraits and the rulings on the roster, on the site and in recaps."""

import json
from xml.etree import ElementTree

import pytest

from tests.support.hosting import rule
from tests.support.leagues import END, Sandbox, after

RANKING = {"name": "The <Season>", "tournaments": ["winter", "roost", "spring"], "points": [10, 6, 4]}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    league = Sandbox(tmp_path_factory.mktemp("built"))
    winter = league.duel(5, stages=[{"format": "knockout"}])
    winter.sign_up("anvil", weapon=10, armour=10, portrait="anvil.png", bio="Hits <b>hard</b>.")
    winter.sign_up("briar", weapon=10, armour=10, portrait="not-there.png")
    league.write("content/images/anvil.png", b"picture")
    winter.play()
    roost = league.deathmatch(2, stages=[{"format": "knockout"}], items=[{"name": "Crown", "price": 5}])
    roost.write(f"purchases/day1-bout1/{roost.play().champion}.toml", {"items": [{"name": "Crown", "price": 5}]})

    spring = league.duel(3, "spring", stages=[{"format": "round-robin"}])
    league.resolve(after(0))
    for reserve in ("gale", "haze", "ivy"):
        spring.sign_up(reserve, weapon=11, armour=9)
    rule(spring, "mend", "anvil", "weapon=2", "armour=18", now=after(0)).ok()
    spring.play([1])
    for ruling in (["withdraw", "cinder"], ["revoke", "2"], ["enter", "gale"], ["substitute", "briar", "haze"]):
        rule(spring, *ruling, now=after(1)).ok()
    league.write("content/league.toml", {"name": "L", "rankings": [RANKING]})
    league.run("run", now=END).ok()
    return league


def page(built, folder):
    return (built.root / "output" / folder / "index.html").read_text(encoding="utf-8")


def test_a_ranking_counts_finished_tournaments_and_a_shared_place_for_each(built):
    summary = json.loads((built.root / "output/data/league.json").read_bytes())
    champion = next(each["champion"] for each in summary["tournaments"] if each["id"] == "roost")
    points = {"anvil": 10 + 6, "briar": 6 + 6, "cinder": 4, "dusk": 4, "ember": 0}
    points[champion] += 4
    [ranking] = summary["rankings"]
    assert {row["fighter"]: row["points"] for row in ranking["rows"]} == points
    assert [row["points"] for row in ranking["rows"]] == sorted(points.values(), reverse=True)
    assert all(words in page(built, "rankings") for words in ("The &lt;Season&gt;", "Still to finish", "3rd in"))
    assert 'href="rankings/index.html"' in page(built, "")
    told = built.run("recap", "--rankings").ok().out
    assert [row.split()[:2] for row in told.splitlines()[-3:]] == [["3", "Cinder"], ["3", "Dusk"], ["5", "Ember"]]
    assert built.run("recap").code == 2


@pytest.mark.parametrize(
    ("change", "fault"),
    [({"tournaments": ["wintr"]}, "did you mean `winter`"), ({"points": []}, "is empty"), ({"points": [-1]}, "range")],
)
def test_a_faulty_ranking_is_named(tmp_path, change, fault):
    league = Sandbox(tmp_path, rankings=[{**RANKING, "tournaments": ["winter"], **change}])
    league.duel()
    league.run("check").refused("content/league.toml:", fault)


def test_roost_points_have_a_page_and_a_recap(built):
    state = built.league_state().states["roost"]
    earned = state.balance(state.champion) + 5
    assert f'{earned:,}</td><td class="num"><b>{earned - 5:,}</b>' in page(built, "tournaments/roost/roost-points")
    assert f"{state.champion.title()} bought Crown." in built.run("recap", "roost", "--roost-points").ok().out
    built.run("recap", "winter", "--roost-points").refused("winter has no Roost Points")


def test_a_portrait_and_a_bio_are_shown_and_everyone_else_has_an_emblem(built):
    for html in (page(built, "fighters/anvil"), page(built, "tournaments/winter/day3-bout1")):
        assert "/images/anvil.png" in html
        assert "Hits &lt;b&gt;hard&lt;/b&gt;." in html
    assert "fighters/briar/emblem.svg" in page(built, "tournaments/winter/day3-bout1")
    emblems = [file.read_bytes() for file in (built.root / "output/fighters").glob("*/emblem.svg")]
    assert len({ElementTree.tostring(ElementTree.fromstring(emblem)) for emblem in emblems}) == 8
    assert "content/images/not-there.png" in built.run("check").ok().out


def test_the_rulings_on_the_roster_are_on_show(built):
    rulings, roster = (page(built, f"tournaments/spring/{name}") for name in ("rulings", "roster"))
    assert all(words in rulings for words in ("is mended", "Revoked by ruling 3", "joins", "takes over the place"))
    assert all(words in roster for words in (">Joined late<", ">Substitute<", ">Replaced<", ">Reserves<"))
    assert "Haze (in place of Briar)" in built.run("recap", "spring", "--standings").ok().out
    assert "Gale rests" not in built.run("recap", "spring", "--matchday", "1").ok().out
