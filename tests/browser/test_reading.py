import pytest

from tests.site.leagues import HOSTILE, build
from tests.support.leagues import after

PAGES = {
    "demo_site": [
        *("", "arcade/", "combos/", "records/", "laws/", "dice/", "rules/", "rules/duel/", "rules/deathmatch/"),
        *("tournaments/harbour-cup/", "tournaments/harbour-cup/day1-bout1/", "tournaments/roost-exhibition/"),
        *("tournaments/roost-exhibition/day5-bout1/", "fighters/bs-cyber-q/"),
    ],
    "messy_site": [
        *("", "fighters/", "fighters/dusk/", "fighters/page-2/", "records/", "news/hello/", "pages/faq/"),
        *(f"tournaments/winter/{page}" for page in ("", "schedule/", "rulings/", "day2-bout2/", "day9-bout1/")),
        *("tournaments/roost/", "tournaments/roost/roster/", "tournaments/roost/day2-bout2/", "tournaments/sequel/"),
    ],
    "empty_site": ["", "arcade/"],
}


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1100)])
@pytest.mark.parametrize("name", PAGES)
def test_pages_pass_axe_in_both_schemes(request, visit, name, scheme, width):
    reader = visit(request.getfixturevalue(name), "404.html", scheme=scheme, width=width)
    found = reader.axe_violations()
    for page in PAGES[name]:
        found += [f"{page}: {violation}" for violation in reader.go(f"{page}index.html").axe_violations()]
    assert found == []


def test_no_page_with_awkward_names_scrolls_sideways_on_a_phone(visit, messy_site):
    reader = visit(messy_site)
    pages = sorted(file.relative_to(messy_site).as_posix() for file in messy_site.rglob("*.html"))
    pages = [page for page in pages if not page.startswith("arcade/fighter/") or "page-2" in page]
    assert [page for page in pages if reader.go(page).scrolls_sideways()] == []


def test_no_demo_page_scrolls_sideways_on_a_phone(visit, demo_site):
    reader = visit(demo_site)
    assert [page for page in PAGES["demo_site"] if reader.go(f"{page}index.html").scrolls_sideways()] == []


def test_the_site_works_from_the_disk(visit, demo_site):
    page = visit(demo_site, from_disk=True).page
    page.get_by_role("link", name="Watch a fight").click()
    page.get_by_label("Ending").select_option("capture")
    page.locator(".bout").first.click()
    page.get_by_label("Step forward").click()
    assert page.url.endswith("index.html#m1")


def test_a_fight_can_be_found_and_read_without_javascript(visit, demo_site):
    page = visit(demo_site, "arcade/index.html", java_script_enabled=False).page
    page.get_by_text("By Law of War").click()
    page.get_by_role("link", name="Turbo (").click()
    assert all("Turbo" in text for text in page.locator(".bout").all_inner_texts())
    page.locator(".bout").first.click()
    assert page.locator(".commentary li").last.is_visible()
    assert not page.get_by_role("button", name="Replay").is_visible()


def test_the_bracket_starts_from_a_chosen_matchday(visit, demo_site):
    page = visit(demo_site, "tournaments/roost-exhibition/index.html", java_script_enabled=False).page
    assert page.locator(".bracket a:visible").count() == 31
    page.get_by_label("Semis").check()
    assert page.locator(".bracket a:visible").count() == 3
    final = page.locator(".bracket a").last.bounding_box()
    assert final["x"] + final["width"] <= 360


def test_a_hostile_name_is_text_in_the_rows_that_a_filter_makes(visit, messy_site):
    page = visit(messy_site, "arcade/index.html").page
    page.get_by_label("Fighter").select_option("index")
    assert page.locator(".bout").count() == page.locator(".corner bdi").filter(has_text=HOSTILE).count() > 0
    assert page.locator("main img").count() == 0


def test_a_wide_table_in_news_scrolls_and_keeps_its_words_whole(visit, league):
    row = "| Quarterfinalist " * 8 + "|\n"
    league.write("content/news/wide.md", f"Title: Wide\nDate: 2020-01-02\n\n{row}{'| - ' * 8}|\n{row}")
    reader = visit(build(league), "news/wide/index.html", timezone_id="America/Los_Angeles")
    assert reader.page.locator("td").first.bounding_box()["height"] < 50
    assert reader.page.locator(".scroll").evaluate("box => box.scrollWidth > box.clientWidth")
    assert not reader.scrolls_sideways()
    # A date with no hour is the same day in every zone.
    assert reader.page.locator("time").inner_text() == "2 Jan 2020"


def test_a_rulings_address_leads_to_whichever_page_has_it(visit, league):
    cup = league.duel(2)
    cup.rulings += [
        {"kind": "postpone", "date": after(1, -30), "reason": "Snow.", "from_matchday": 1, "by": "1h"}
    ] * 200
    cup.rule("postpone", after(1, -29), from_matchday=1, by="1h")
    rulings = "tournaments/winter/rulings/"
    reader = visit(build(league, after(1)), "404.html", width=360)
    for number, page in ((201, ""), (102, ""), (101, "page.2/index.html"), (1, "page.3/index.html")):
        reader.page.goto(f"{reader.base}{rulings}#ruling-{number}", wait_until="commit")
        reader.page.wait_for_url(f"{reader.base}{rulings}{page}#ruling-{number}")
        assert reader.page.locator("article:target h2").text_content().startswith(f"Ruling {number} ")
    assert not reader.go(rulings).scrolls_sideways()
    assert reader.go("tournaments/winter/day1-bout1/").page.locator(".note q").count() == 20
