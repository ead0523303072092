"""The replay on a match's page."""

import re

DUEL = "tournaments/harbour-cup/day1-bout1/index.html"


def bars(page):
    return page.locator(".gauge b").all_inner_texts()


def shown(page):
    return page.locator(".commentary li:visible").count()


def test_stepping_moves_the_bars_and_hides_what_is_to_come(visit, demo_site):
    page = visit(demo_site, DUEL).page
    final, moments = bars(page), shown(page)
    page.get_by_label("Step forward").click()
    assert (bars(page), shown(page)) == (["100", "100"], 1)
    assert not page.locator(".verdict").is_visible()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    assert (bars(page), shown(page)) == (["73", "78"], 4)
    assert page.url.endswith("#m4")
    page.get_by_label("Step back").click()
    assert bars(page) == ["79", "99"]
    page.get_by_role("button", name="Show all").click()
    assert (bars(page), shown(page)) == (final, moments)


def test_a_replay_runs_to_the_end_and_can_be_paused(visit, demo_site):
    reader = visit(demo_site)
    page = reader.page
    page.clock.install(time=0)
    reader.go(DUEL)
    page.clock.pause_at(600)
    moments = shown(page)
    page.get_by_role("button", name="Replay").click()
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(60_000)
    assert shown(page) == 1
    page.get_by_role("button", name="Play", exact=True).click()
    page.clock.run_for(60_000)
    assert shown(page) == moments
    assert page.locator(".verdict").is_visible()


def test_a_link_opens_at_its_moment(visit, demo_site):
    page = visit(demo_site, f"{DUEL}#m4").page
    assert bars(page) == ["73", "78"]
    assert page.locator(".now").get_attribute("id") == "m4"
    hud, moment = (page.locator(part).bounding_box() for part in (".hud", ".now"))
    assert 0 <= hud["y"] < hud["y"] + hud["height"] <= moment["y"] < 800


def test_a_dull_stretch_is_folded_until_a_link_leads_into_it(visit, demo_site):
    page = visit(demo_site, "tournaments/roost-exhibition/day4-bout1/index.html").page
    folded = page.locator(".lull li").first
    assert not folded.is_visible()
    page.goto(f"{page.url}#{folded.get_attribute('id')}")
    folded.wait_for(state="visible")


def test_the_controls_stay_under_the_finger_and_a_reload_keeps_the_secret(visit, demo_site):
    page = visit(demo_site, "tournaments/roost-exhibition/day1-bout1/index.html").page

    def places():
        return [button.bounding_box() for button in page.locator(".controls button").all()]

    before = places()
    for _ in range(5):
        page.mouse.click(before[2]["x"] + 10, before[2]["y"] + 10)
        assert places() == before
    page.reload()
    assert (shown(page), places()) == (5, before)
    assert not page.locator(".verdict").is_visible()


def test_a_fold_is_one_step(visit, eventful_site):
    page = visit(eventful_site, "tournaments/level/day1-bout1/index.html").page
    folded = page.locator(".lull li")
    assert folded.count() >= 290
    for _ in range(page.locator(".commentary li").count() - folded.count() + 1):
        assert not page.locator(".verdict").is_visible() or not page.url.count("#")
        page.get_by_label("Step forward").click()
    assert page.locator(".verdict").is_visible()
    assert not folded.first.is_visible()


def test_capture_the_sword_shows_who_has_it(visit, demo_site):
    page = visit(demo_site, "tournaments/roost-exhibition/day1-bout4/index.html").page
    page.get_by_label("Step forward").click()
    assert page.locator(".gauge span").all_inner_texts() == ["Sword 0", "Hits 0"] * 2
    taken = page.locator(".commentary li", has_text=re.compile("has the sword|snatches the sword")).first
    page.goto(f"{page.url.partition('#')[0]}#{taken.get_attribute('id')}")
    assert page.locator(".gauge.sword.full b").inner_text() == "2"
