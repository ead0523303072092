"""The replay on a match's page."""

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
