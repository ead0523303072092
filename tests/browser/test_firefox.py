"""Every form, and the dice check, in a second engine. What each makes is filed, and then played."""

from datetime import UTC, datetime

import pytest

from fightcard.adapters.settle import Mode
from fightcard.core.ids import MatchId
from tests.browser.firefox import firefox
from tests.browser.visits import served
from tests.node.tools import crypto_bundle
from tests.site.leagues import build
from tests.support.leagues import Sandbox, TournamentFolder, after, deadline

# This browser's clock cannot be set, so what is open must be open for good.
FAR = datetime(2090, 1, 1, tzinfo=UTC)
ROUND = [[12, 8, 10], [5, 20, 0], [20, 5, 20]]


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    crypto_bundle()
    league = Sandbox(tmp_path_factory.mktemp("league"))
    far = {"first": FAR, "every": "7d"}
    cups = {
        "winter": league.duel(2, schedule=far),
        "club": league.reported(2, schedule=far),
        "keep": TournamentFolder(league, "keep", "castles", 2, {"schedule": far}),
        "roost": league.deathmatch(
            voting="ballots",
            voters=["fan"],
            items=[{"name": "Cape", "price": 1}],
            schedule={"deadlines": [deadline(1), FAR]},
        ),
        "spring": league.deathmatch(2, "spring", signups_close=FAR.replace(year=2089), schedule=far),
    }
    for fighter in cups["keep"].fighters:
        cups["keep"].sign_up(fighter)
    with served(build(league, after(1))) as base, firefox(tmp_path_factory.mktemp("profile")) as browser:
        yield browser, f"{base}tournaments", cups


@pytest.fixture(autouse=True)
def as_a_stranger(trial):
    """The tests share one browser, which remembers who has signed up or sealed orders in it."""
    browser, base, _ = trial
    browser.go(f"{base}/../index.html")
    browser.run("localStorage.clear()")


def file_it(browser, cup):
    browser.text("[data-part=hand-in]:not([hidden])")
    path = browser.run("return document.querySelector('[data-part=path]').textContent")
    cup.league.write(path, browser.run("return document.querySelector('[data-part=text]').value"))


def orders_used(cup):
    return cup.state(FAR.replace(day=2), Mode.RESOLVE).match(MatchId(1, 1)).result.orders[0]


def test_a_sign_up(trial):
    browser, base, cups = trial
    browser.go(f"{base}/spring/sign-up/index.html")
    for selector, text in [("#play-name", "Straße Ørn"), ("#play-number1", 36), ("#play-combo1", "Uppercut")]:
        browser.type(selector, text)
    browser.click("form .primary")
    file_it(browser, cups["spring"])
    entry = cups["spring"].state(after(1)).tournament.entry("strasse-orn")
    assert (entry.name, entry.build) == ("Straße Ørn", {"combos": [36]})


def test_a_duels_orders_and_the_next_move(trial):
    browser, base, cups = trial
    browser.go(f"{base}/winter/day1-bout1/index.html")
    browser.click("[name=side]")
    for row, segment in enumerate(ROUND, 1):
        for column, value in enumerate(segment, 2):
            browser.type(f".play-round tr:nth-child({row}) td:nth-child({column}) input", value)
    browser.click("[data-part=seal]")
    file_it(browser, cups["winter"])
    cups["winter"].orders("day1-bout1", "briar", 5)
    assert orders_used(cups["winter"]).orders == (tuple(map(tuple, ROUND)),)
    browser.go(f"{base}/../index.html")
    assert "Against Briar" in browser.text("#next-move .moves")


def test_a_generated_form_of_orders(trial):
    browser, base, cups = trial
    browser.go(f"{base}/keep/day1-bout1/index.html")
    browser.click("[name=side]")
    browser.type("#own-1-soldiers-10", 100)
    browser.click("[data-part=seal]")
    file_it(browser, cups["keep"])
    cups["keep"].write("orders/day1-bout1/briar.toml", {"soldiers": [10] * 10})
    assert list(orders_used(cups["keep"]).orders["soldiers"]) == [0] * 9 + [100]


def test_a_reported_score(trial):
    browser, base, cups = trial
    browser.go(f"{base}/club/day1-bout1/index.html")
    browser.click("[name=side]")
    for side, score in enumerate(("2,5", "1")):
        browser.type(f"#play-score-{side}", score)
    browser.click("form .primary:not([type=button])")
    file_it(browser, cups["club"])
    assert cups["club"].state(FAR.replace(day=2), Mode.RESOLVE).match(MatchId(1, 1)).outcome.score == (2.5, 1)


def test_a_ballot_and_a_purchase(trial):
    browser, base, cups = trial
    browser.go(f"{base}/roost/day2-bout1/index.html")
    for selector in ("[name=for]", "option[value=fan]", "form .primary"):
        browser.click(selector)
    file_it(browser, cups["roost"])
    browser.go(f"{base}/roost/day1-bout1/index.html")
    for selector in ("#shop input", "#shop form .primary"):
        browser.click(selector)
    file_it(browser, cups["roost"])
    state = cups["roost"].state(after(1))
    assert (list(state.tournament.ballots[MatchId(2, 1)]), state.void) == (["fan"], [])
    assert state.ledgers[state.match(MatchId(1, 1)).winner][-1].what == "bought Cape"


def test_the_dice_check(trial):
    browser, base, _ = trial
    browser.go(f"{base}/roost/day1-bout1/index.html")
    browser.click("[data-part=check]")
    assert browser.text("[data-part=report] .note") == "The dice check out."
    browser.run("document.querySelector('.dice .d10').textContent++")
    browser.click("[data-part=check]")
    assert browser.text("[data-part=report] .bad") == "These dice do not check out."
    assert browser.text(".commentary .wrong")
