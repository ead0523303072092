"""A duel round by round, played through its forms."""

from datetime import timedelta

from tests.browser.play_helpers import assert_tidy, built, fill_round, hand_in, open_at, press
from tests.node.tools import crypto_bundle
from tests.support.leagues import Sandbox, after, blows

MATCH = "day1-bout1"
PAGE = f"tournaments/winter/{MATCH}/index.html"


def seal(page, league, number, power):
    fill_round(page, number, blows(power)[0])
    press(page, "Seal my orders")
    page.get_by_role("heading", name="Sealed.").wait_for()
    return hand_in(page, league)[0]


def test_a_player_sees_the_first_round_and_answers_it(visit, tmp_path):
    crypto_bundle()
    league = Sandbox(tmp_path / "league", repository="example/harbour")
    cup = league.duel_by_turns(2, stages=[{"format": "round-robin"}])
    cup.orders(MATCH, "briar", [*blows(5), *blows(7)])
    page = open_at(visit, built(league, after(0)), PAGE, after(0)).page
    page.get_by_role("radio", name="Anvil").check()
    assert seal(page, league, 1, 3).endswith(f"{MATCH}/anvil.toml")

    made = open_at(visit, built(league, after(1)), PAGE, after(1))
    page = made.page
    assert "Anvil is down 15 and Briar is down 9" in page.locator(".verdict").inner_text()
    form = page.get_by_role("region", name="Hand in orders for turn 2")
    assert page.locator(".commentary").bounding_box()["y"] < form.bounding_box()["y"]
    press(page, "Step forward")
    assert page.locator(".hud .gauge b").all_inner_texts() == ["100", "100"]
    press(page, "Show all")
    assert page.locator(".hud .gauge b").all_inner_texts() == ["85", "91"]

    page.get_by_role("radio", name="Anvil").check()
    sparring = page.locator("[data-part=sparring] summary").first
    assert "You lose on points, 18–36" in sparring.inner_text()  # the boxes start with the plan as it stands
    assert seal(page, league, 2, 16).endswith(f"{MATCH}/turn2/anvil.toml")
    assert "You win on points, 57–36" in sparring.inner_text()
    assert_tidy(made)

    league.resolve(after(1) + timedelta(days=1))
    assert cup.match(MATCH).outcome.damage_taken == (36, 57)
    assert "2 seals opened" in league.run("verify").ok().out
