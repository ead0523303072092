import re
from datetime import timedelta
from xml.etree import ElementTree

import pytest

from fightcard.site.page import File
from tests.site.leagues import HOSTILE, build
from tests.site.pages import Parsed, link_problems, text_of
from tests.support.leagues import END, after, deadline


@pytest.mark.parametrize("name", ["demo_site", "messy_site", "empty_site"])
def test_every_link_is_relative_and_leads_somewhere(request, name):
    assert link_problems(request.getfixturevalue(name)) == []


def test_a_players_text_stays_text_in_every_page(messy_site):
    for file in messy_site.rglob("*.html"):
        assert not any("onerror" in attributes for _, attributes in Parsed(file).tags), file
    assert HOSTILE in text_of(messy_site, "fighters/index")


def test_a_players_text_stays_text_in_the_images(messy_site):
    for file in messy_site.glob("tournaments/*/*.svg"):
        tags = {element.tag.rpartition("}")[2] for element in ElementTree.parse(file).iter()}
        assert tags <= {"svg", "title", "style", "rect", "text", "g", "path"}
    for image in ("bracket.svg", "table.svg"):
        assert HOSTILE[:12] in "".join(
            ElementTree.parse(messy_site / "tournaments/winter" / image).getroot().itertext()
        )


def test_usual_match_pages_are_under_50_kb(demo_site):
    assert max(file.stat().st_size for file in demo_site.glob("tournaments/*/day*/index.html")) < 50_000


def test_a_duel_shows_its_orders_and_arithmetic(demo_site):
    text = text_of(demo_site, "tournaments/harbour-cup/day1-bout1")
    assert "12/8/10" in text
    assert "attack 12 + 6 = 18 falls short of defence 15 + 5.5 = 20.5" in text


def test_a_deathmatch_shows_every_die_and_its_evidence(league):
    cup = league.deathmatch(2)
    cup.play()
    result = cup.read("results/day1-bout1.toml")
    page = build(league) / "tournaments/roost/day1-bout1/index.html"
    faces = re.findall(r'<b class="d\d+[^"]*" title="[^"]*">(\d+)</b>', page.read_text(encoding="utf-8"))
    assert list(map(int, faces)) == result["rolls"]
    for phrase in (result["seed"], f"round {cup.match('day1-bout1').beacon_round}", "predictable"):
        assert phrase in Parsed(page).text
    assert "seals" not in Parsed(page).text  # a deathmatch has none


def test_a_superseded_result_stays_on_show_beside_its_ruling(messy_site):
    page = Parsed(messy_site / "tournaments/winter/day2-bout2/index.html")
    for phrase in ("Awarded", "Gale wins", "Superseded", "Ruled late", "beats Gale by decision", "Round 2"):
        assert phrase in page.text
    assert "../../../tournaments/winter/rulings/index.html#ruling-1" in page.links


def test_a_match_and_its_rematch_link_to_each_other(messy_site):
    first, second = "day3-bout1", "day3-bout1-rematch1"
    for here, there in ((first, second), (second, first)):
        links = Parsed(messy_site / f"tournaments/winter/{here}/index.html").links
        assert f"../../../tournaments/winter/{there}/index.html" in links


def test_a_match_says_why_a_seal_gave_no_orders(messy_site):
    text = text_of(messy_site, "tournaments/winter/day1-bout1")
    assert "Gale had no orders, because the seal opened to something that is not an orders file" in text


def test_repeated_orders_name_their_source(league):
    cup = league.duel(house_rules={"missing_orders": "repeat"})
    cup.hand_in(1)
    cup.orders("day2-bout1", "dusk", 3)
    text = text_of(build(league, after(2)), "tournaments/winter/day2-bout1")
    assert "Cinder handed in no orders. By the house rule, those from Matchday 1, bout 2 were repeated" in text


def test_a_tournament_says_what_waits_and_who_should_hand_in_again(messy_site):
    text = text_of(messy_site, "tournaments/winter")
    assert "Waiting for the host, because nobody has handed in" in text
    assert "Anvil: hand in again for Semi-finals, bout 1" in text
    assert "Anvil Hand in again" in text
    assert "Tied; placed by damage difference" in text


def test_the_schedule_has_rest_days_and_sessions(messy_site):
    assert "Rest day for Anvil" in text_of(messy_site, "tournaments/winter/schedule")
    assert "Session 2" in text_of(messy_site, "tournaments/winter/schedule")


def test_the_next_in_the_table_is_above_the_line_when_a_leader_withdraws(league):
    cup = league.duel(6)
    cup.play(range(1, 6))
    cup.rule("withdraw", after(5, hours=9), fighter="briar", from_matchday=6)
    above = re.findall(r"(\w+) \(above the qualifying line\)", text_of(build(league), "tournaments/winter"))
    assert [name.lstrip("0123456789") for name in above] == ["Anvil", "Cinder", "Dusk", "Ember"]


def test_a_tie_that_the_host_settled_links_to_the_ruling(league):
    cup = league.duel(3, stages=[{"format": "round-robin", "advance": 2}, {"format": "knockout"}])
    for matchday in (1, 2, 3):
        cup.hand_in(matchday, dict.fromkeys(cup.fighters, 5))
    assert "Level across the line" in text_of(build(league), "tournaments/winter")
    cup.rule("tiebreak", after(3, hours=9), order=["cinder", "briar", "anvil"])
    site = build(league)
    assert "placed by the host’s ruling" in text_of(site, "tournaments/winter")
    assert link_problems(site) == []


def test_barred_sign_ups_are_named(messy_site):
    assert "and left out of the draw: Dusk, Ivy, Jet and Kite" in text_of(messy_site, "tournaments/sequel")


@pytest.mark.parametrize(("days", "public_domain", "worn"), [(41, False, True), (42, False, False), (1, True, False)])
def test_the_banner_is_worn_for_42_days_unless_public_domain(league, days, public_domain, worn):
    cup = league.deathmatch(2, house_rules={"law": 13})
    for fighter in cup.fighters:
        cup.sign_up(fighter, public_domain=public_domain)
    match = next(cup.play().matches)
    loser = next(fighter for fighter in cup.fighters if fighter != match.winner)
    assert ("Worn until" in text_of(build(league, match.reveal + timedelta(days=days)), f"fighters/{loser}")) is worn


def test_a_combo_uses_the_hosts_picture_only_if_it_is_there(league):
    cup = league.deathmatch(2)
    cup.sign_up(
        "anvil", combos=[{"number": 1, "name": "A", "image": "a.png"}, {"number": 2, "name": "B", "image": "b.png"}]
    )
    league.write("content/images/a.png", b"picture")
    page = Parsed(build(league) / "combos/index.html")
    assert [attributes["src"] for tag, attributes in page.tags if tag == "img"] == ["../images/a.png"]


def test_a_combos_link_leads_to_the_moment_it_was_thrown(demo_site):
    links = [link for link in Parsed(demo_site / "combos/index.html").links if re.search(r"#m\d+$", link)]
    assert links
    for link in links:
        path, moment = link.split("#")
        html = (demo_site / "combos" / path).read_text(encoding="utf-8")
        assert 'class="combo' in re.search(rf'<li id="{moment}".*?</li>', html)[0]


def test_a_preview_says_so_on_its_pages_and_images(league):
    league.duel().hand_in(1)
    site = build(league, END, "--preview")
    assert "Preview." in text_of(site, "tournaments/winter/day1-bout1")
    assert "PREVIEW" in (site / "tournaments/winter/table.svg").read_text(encoding="utf-8")
    assert "Preview." not in text_of(build(league), "")


def test_the_time_of_running_is_never_printed(league):
    league.duel().play([1])
    build(league, after(1))
    first = league.files()
    build(league, deadline(2) - timedelta(hours=5))
    assert league.files() == first


def test_long_lists_are_paged_without_losing_a_match(league):
    league.duel(["page-2", "index", *(f"f{number}" for number in range(22))]).play([1, 2, 3, 4, 5, 6])
    site = build(league, after(6))

    def listed(folder):
        links = (link for file in (site / folder).glob("page.*/index.html") for link in Parsed(file).links)
        return {
            link.split("/")[-2] for link in (*links, *Parsed(site / folder / "index.html").links) if "-bout" in link
        }

    assert (site / "arcade/page.2").is_dir()
    assert (site / "tournaments/winter/schedule/page.2").is_dir()
    assert len(listed("arcade")) == 6 * 12
    assert len(listed("tournaments/winter/schedule")) == 23 * 12 + 3
    assert link_problems(site) == []


def test_two_of_our_own_files_at_one_address_stop_the_build(league, monkeypatch):
    monkeypatch.setattr("fightcard.site.contents.front_pages", lambda site: iter([File("index.html", "")] * 2))
    ran = league.run("run", now=END)
    assert (ran.code, "index.html was written twice" in ran.err) == (1, True)
    assert not (league.root / "output").exists()
