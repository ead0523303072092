from tests.site.leagues import build
from tests.support.leagues import SIGNUPS_CLOSE


def rows(page):
    return [" ".join(text.split()) for text in page.locator(".bout, .heat").all_inner_texts()]


def test_a_filter_reaches_past_the_first_page_and_agrees_with_its_own_page(visit, demo_site):
    reader = visit(demo_site, "arcade/fighter/bs-cyber-q/index.html")
    expected = rows(reader.page)
    page = reader.go("arcade/page.2/index.html").page
    page.get_by_label("Fighter").select_option("bs-cyber-q")
    assert rows(page) == expected


def test_filters_combine_and_survive_a_reload(visit, demo_site):
    page = visit(demo_site, "arcade/fighter/bs-cyber-q/index.html").page
    page.get_by_label("Law of War").select_option(label="Prosperity")
    assert len(rows(page)) == 2
    page.get_by_label("Ending").select_option("knockout")
    page.reload()
    assert [("MirrenDono" in row) for row in rows(page)] == [True]
    page.get_by_label("Ending").select_option("capture")
    assert page.get_by_text("No match fits").is_visible()
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Show more").click()
    assert page.get_by_role("status").inner_text() == f"{len(rows(page))} matches"


def test_the_gallery_filters_by_state_and_by_words(visit, demo_site):
    page = visit(demo_site, "combos/index.html").page
    page.get_by_label("Landed").check()
    assert {text.split()[0].lower() for text in page.locator(".combo-card:visible .tag").all_inner_texts()} == {
        "landed"
    }
    page.get_by_label("All").check()
    page.get_by_role("searchbox").fill("cyber 55")
    assert page.locator(".combo-card:visible h3").all_text_contents() == ["Swarm Drill"]


def test_the_gallery_finds_a_combo_on_another_page(visit, league):
    cup = league.deathmatch(100)
    cup.sign_up("anvil", combos=[{"number": 99, "name": "Last Word"}])
    page = visit(build(league, SIGNUPS_CLOSE), "combos/index.html").page
    page.get_by_role("searchbox").fill("last word")
    page.get_by_role("link", name="99 Last Word").click()
    assert page.locator(":target h3").text_content() == "Last Word"


def test_the_gallery_leads_with_what_landed_and_keeps_its_filter_after_back(visit, demo_site):
    page = visit(demo_site, "combos/index.html").page
    states = page.locator(".combo-card").evaluate_all("cards => cards.map(card => card.dataset.state)")
    assert states == sorted(states, key=["landed", "missed", "never"].index)
    page.get_by_label("Landed").check()
    page.locator(".throws a").first.click()
    page.go_back()
    assert page.get_by_label("Landed").is_checked()
    assert page.locator(".combo-card:visible").count() == states.count("landed") < len(states)


def test_search_does_not_tell_one_apostrophe_from_another(visit, league):
    combos = [{"number": 1, "name": "Death’s Door"}, {"number": 2, "name": "Cat's Paw"}]
    league.deathmatch(2).sign_up("anvil", combos=combos)
    page = visit(build(league, SIGNUPS_CLOSE), "combos/index.html").page
    for typed, found in [("death's", "Death’s Door"), ("cat’s", "Cat's Paw")]:
        page.get_by_role("searchbox").fill(typed)
        assert page.locator(".combo-card:visible h3").all_text_contents() == [found]


def test_the_arcade_keeps_its_place_after_back(visit, demo_site):
    page = visit(demo_site, "arcade/index.html").page
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Show more").click()
    row = page.locator(".bout").nth(70)
    row.scroll_into_view_if_needed()
    before = row.bounding_box()["y"], row.inner_text()
    row.click()
    page.go_back()
    assert (row.bounding_box()["y"], row.inner_text()) == before
