"""Who the reader is, what they do next, and by when."""

import re
from datetime import timedelta

from tests.browser.play_helpers import assert_tidy, open_at, press
from tests.site.leagues import SECOND_WEEK
from tests.support.leagues import deadline

LOS_ANGELES = {"timezone_id": "America/Los_Angeles", "locale": "en-US"}


def say_who(page, name):
    page.locator("#who summary").click()
    page.get_by_label("Your fighter").select_option(label=name)
    press(page, "That is me")


def words(part):
    return " ".join(part.inner_text().split())


def test_the_home_page_opens_with_the_next_move_of_whoever_said_who_they_are(visit, eventful_site):
    made = open_at(visit, eventful_site, "index.html", SECOND_WEEK, **LOS_ANGELES)
    page, move = made.page, made.page.locator(".moves li").first
    assert not any("fighters/" in address for address in made.requests)
    say_who(page, "Anvil")
    page.reload()
    # The deadline is 01:00 on the 28th in the league's zone.
    assert re.search(r"Against \w+ HAND IN AGAIN Due in 6 days: Mon, Jan 27, 2020, 5:00.PM PST", words(move))
    (button,) = page.locator(".moves .button:visible").all()
    assert button.bounding_box()["y"] < 400
    assert_tidy(made)
    button.click()
    assert page.get_by_role("radio", name="Anvil").is_checked()
    assert page.get_by_text("the orders that are in can be read early").is_visible()

    made.go("tournaments/winter/index.html")
    assert page.locator(".standings .me").all_inner_texts() == ["Anvil"]
    say_who(made.go("index.html").page, "Nut")
    page.get_by_text("You came 1st in").wait_for()
    assert made.go("tournaments/level/index.html").page.locator(".bracket .me").all_inner_texts() == ["Nut"]
    say_who(made.go("index.html").page, "Nobody: I only watch")
    assert page.locator("#next-move").is_hidden()


def test_one_stray_tap_says_nothing_and_two_do(visit, eventful_site):
    made = open_at(visit, eventful_site, "tournaments/slow/day1-bout2/index.html", SECOND_WEEK, from_disk=True)
    made.page.get_by_role("radio", name="Ivy").check()
    made.go("fighters/ivy/index.html").page.get_by_text("Is this you?").click()
    assert made.page.evaluate("FightcardPlay.whoAmI()") is None
    press(made.page, "Yes, remember me")
    assert "Against Haze NO ORDERS YET" in words(made.page.locator("#next-move .moves"))


def test_a_stale_page_moves_on_by_the_readers_clock(visit, eventful_site):
    made = open_at(visit, eventful_site, "fighters/cinder/index.html", deadline(3) + timedelta(days=2))
    # Matchday 3 has closed, and matchday 4 is a walkover.
    assert "Matchday 5" in words(made.page.locator(".moves li:visible").first)
    made.page.clock.set_fixed_time(deadline(9))
    assert "SIGN-UPS CLOSED" in words(made.go("tournaments/full/index.html").page.locator("main > .kicker"))
    assert made.go("play/index.html").page.locator(".play-list").get_by_role("link", name="Orders").count() == 0


def test_every_time_is_in_the_readers_zone_with_its_hour_and_is_not_cut(visit, eventful_site):
    made = open_at(visit, eventful_site, "index.html", SECOND_WEEK, **LOS_ANGELES)
    for folder in (".", "play", "arcade", "fighters/anvil", "tournaments/slow", "tournaments/winter/schedule"):
        page = made.go(f"{folder}/index.html").page
        text = words(page.locator("main"))
        assert "UTC" not in text
        assert len(re.findall(r"\d, 2020", text)) == len(re.findall(r"\d, 2020, \d+:\d\d.[AP]M P[SD]T", text)) > 0
        assert page.evaluate(
            "[...document.querySelectorAll('.where')].every(row => row.scrollWidth <= row.clientWidth)"
        )
        assert not made.scrolls_sideways()


def test_a_post_for_the_forum_is_fetched_only_when_asked_for(visit, eventful_site):
    made = visit(eventful_site, permissions=["clipboard-read", "clipboard-write"])
    for folder, title in [("day1-bout1", "Anvil vs"), ("schedule", "Matchday 1"), (".", "standings"), ("roster", "")]:
        made.requests.clear()
        page = made.go(f"tournaments/winter/{folder}/index.html").page
        assert not any("/forum/" in address for address in made.requests)
        page.get_by_text("Copy for the forum").first.click()
        for markup, start in [("BBCode", "[u][b]"), ("Markdown", "## ")]:
            press(page, markup)
            page.get_by_text(f"Copied, as {markup}").wait_for()
            post = page.evaluate("navigator.clipboard.readText()")
            assert post.startswith(start)
            assert title in post.splitlines()[0]
    assert_tidy(made)


def test_a_calendar_is_offered_as_a_subscription(visit, eventful_site):
    made = visit(eventful_site, "fighters/anvil/index.html")
    made.page.get_by_text("Subscribe to the deadlines").click()
    address = made.page.get_by_role("link", name="My calendar app").get_attribute("href")
    assert address == made.base.replace("http:", "webcal:") + "fighters/anvil/calendar.ics"


def test_without_javascript_nothing_is_offered_that_would_not_work(visit, eventful_site):
    made = visit(eventful_site, java_script_enabled=False)
    assert made.page.locator("#who").is_hidden()
    assert made.page.get_by_role("heading", name="Next up").bounding_box()["y"] < 800
    assert "Due Tue 28 Jan 2020, 01:00 UTC" in words(made.go("fighters/anvil/index.html").page.locator(".moves"))
    assert made.go("tournaments/winter/index.html").page.locator(".forum").is_hidden()
