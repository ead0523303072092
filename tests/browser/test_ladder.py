"""A ladder's players report and agree on their phones, and its host records a match at the desk."""

from datetime import timedelta

from tests.browser.host_helpers import tap
from tests.browser.play_helpers import assert_tidy, built, hand_in, open_at, press
from tests.support.desk import open_desk
from tests.support.evenings import NOW, Evening
from tests.support.leagues import Sandbox

REPORT = "tournaments/club/report/index.html"
LATER = NOW + timedelta(days=2, hours=5)


def report(page, *sides):
    for row, (name, score) in zip(page.locator(".report-side").all(), sides, strict=True):
        row.locator("select").select_option(label=name)
        row.locator("input").fill(score)
    press(page, "Make my report")
    return page.locator("[data-part=path]").text_content()


def test_a_report_sent_twice_is_one_match_and_a_second_game_is_another(visit, tmp_path):
    league = Sandbox(tmp_path / "league", repository="example/harbour", timezone="Europe/Berlin")
    club = Evening(league, 3, {"format": "open", "rank_by": "rating"}).start()
    made = open_at(visit, built(league, NOW), REPORT, LATER)
    page, win = made.page, (("Anvil", "2"), ("Briar", "½"))

    report(page, ("Anvil", "2"), ("Anvil", "1"))
    assert page.locator("[data-part=status]").inner_text() == "Anvil is named twice."
    first = report(page, *win)
    assert "/reports/day4-bout" in first  # it is past midnight in Berlin
    assert_tidy(made)
    hand_in(page, league)
    page.clock.set_fixed_time(LATER + timedelta(minutes=20))
    assert report(made.go(REPORT).page, *win) == first
    page.get_by_label("Tick this if it was another match").check()
    assert report(page, *win) != first
    hand_in(page, league)
    assert (club.matches, len(club.json["unagreed"])) == ({}, 2)

    page = open_at(visit, built(league, LATER), REPORT, LATER + timedelta(hours=1)).page
    assert report(page, *reversed(win)) == first.replace("anvil", "briar")
    hand_in(page, league)
    assert [match["winner"] for match in club.matches.values()] == ["anvil"]

    league.resolve()
    made = open_at(visit, built(league, LATER), "tournaments/club/index.html", LATER)
    assert made.page.locator(".ladder tbody tr").first.inner_text().split()[:2] == ["1", "Anvil"]
    assert made.page.get_by_text("Not agreed").count() == 1
    assert (made.scrolls_sideways(), made.axe_violations()) == (False, [])


def test_the_host_starts_a_ladder_records_a_table_of_three_and_finishes_it_at_the_desk(browser, tmp_path):
    league = Sandbox(tmp_path / "league")
    with open_desk(league.root) as desk, browser.new_context(viewport={"width": 360, "height": 800}) as context:
        page = context.new_page()
        page.goto(desk.link)
        tap(page, "Start a tournament", "A ladder")
        page.get_by_label("What is it called?").fill("Club")
        tap(page, "Start it")
        page.wait_for_url("**/tournaments/club/")
        for name in ("Ann", "Bob", "Cy"):
            desk.do("add", tournament="club", name=name).ok()

        page.goto(f"{desk.address}host/#/club")
        tap(page, "Record a match")
        page.get_by_role("button", name="Add: Score").click()
        for row, (name, score) in enumerate({"Cy": "52", "Ann": "47", "Bob": "30"}.items(), 1):
            page.get_by_label(f"Score {row}, player").select_option(label=name)
            page.get_by_label(f"Score {row}", exact=True).fill(score)
        tap(page, "Save", "Finish it", "Continue")
        page.get_by_text("unless you revoke this").wait_for()
        tap(page, "Confirm")
        desk.until("/tournaments/club/", "Champion")

    league.run("verify").ok()
    assert league.league_state().states["club"].placings == {"cy": 1, "ann": 2, "bob": 3}
