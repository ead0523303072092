"""A score, reported through the form on its match's page, and a dispute settled on the host's."""

from urllib.parse import parse_qs, urlsplit

from fightcard.actions.plan import Context
from fightcard.actions.registry import load_action
from fightcard.adapters.disk import read_snapshot
from fightcard.github.commands import read_command
from tests.browser.host_helpers import tap
from tests.browser.play_helpers import HOSTILE, assert_tidy, built, hand_in, open_at, press
from tests.support.leagues import Sandbox, after

MATCH = "day1-bout1"
PAGE = f"tournaments/club/{MATCH}/index.html"


def test_a_player_reports_and_the_host_settles_a_dispute(visit, tmp_path):
    league = Sandbox(tmp_path / "league", repository="example/harbour")
    cup = league.reported(2, stages=[{"format": "knockout"}])
    cup.report(MATCH, "briar", "https://example.org/game/" + "12" * 40, anvil=0, briar=2)
    made = open_at(visit, built(league, after(0)), PAGE, after(0))
    page = made.page
    status = page.locator("#score [data-part=status]")

    def report(anvil, briar):
        page.get_by_label("Anvil’s score").fill(anvil)
        page.get_by_label("Briar’s score").fill(briar)
        press(page, "Make my report")
        return page.get_by_role("heading", name="Your report is ready.").is_visible()

    assert not report("2", "1")
    assert status.inner_text() == "Say who you are."
    page.get_by_role("radio", name="Anvil").check()
    assert not report("2", "2")
    assert "needs a winner" in status.inner_text()
    assert not report("two", "")
    assert page.get_by_text("Write a number, such as").count() == 2
    for typed, verdict in [("1-0", "Anvil wins, 1 to 0."), ("1/2:2", "Briar wins, 2 to 0.5.")]:
        page.get_by_label("Anvil’s score").fill(typed)
        press(page, "Make my report")
        assert status.inner_text() == verdict
    assert not report("1", "2-1")
    page.get_by_label("Source").fill(HOSTILE)
    assert report("2,5", "½")
    assert status.inner_text() == "Anvil wins, 2.5 to 0.5."
    assert_tidy(made)
    assert hand_in(page, league)[0].endswith(f"reports/{MATCH}/anvil.toml")
    assert cup.read(f"reports/{MATCH}/anvil.toml") == {"score": {"anvil": 2.5, "briar": 0.5}, "source": HOSTILE}

    made = open_at(visit, built(league, after(1)), PAGE, after(1))
    assert HOSTILE in made.page.locator("#reports").inner_text()
    assert_tidy(made)
    page = made.go("host/index.html").page
    tap(page, "If Anvil is right", "Continue")
    address = page.get_by_role("link", name="Send on GitHub").get_attribute("href")
    command = read_command(parse_qs(urlsplit(address).query)["body"][0])
    plan = load_action(command.action).plan(Context.of(read_snapshot(league.root), after(1)), command.given)
    for path, data in plan.files.items():
        league.write(path, data)
    league.resolve(after(1))
    assert cup.match(MATCH).outcome.score == (2.5, 0.5)


def test_a_score_against_you_is_agreed_or_disputed_from_the_next_move(visit, tmp_path):
    league = Sandbox(tmp_path / "league", repository="example/harbour")
    cup = league.reported(2, stages=[{"format": "knockout"}])
    cup.report(MATCH, "briar", anvil=0, briar=2)
    made = open_at(visit, built(league, after(0)), "fighters/anvil/index.html", after(0))
    page = made.page
    assert_tidy(made)
    page.get_by_role("link", name="Dispute").click()
    page.get_by_text("Give the score as you know it.").wait_for()
    assert page.get_by_role("radio", name="Anvil").is_checked()
    assert_tidy(made)
    made.go("fighters/anvil/index.html").page.get_by_role("link", name="Agree").click()
    page.get_by_role("heading", name="Your report is ready.").wait_for()
    assert hand_in(page, league)[0].endswith(f"reports/{MATCH}/anvil.toml")
    assert cup.read(f"reports/{MATCH}/anvil.toml") == {"score": {"anvil": 0, "briar": 2}}
    page.reload()
    assert page.get_by_role("heading", name="Your report is ready.").is_hidden()


def test_a_report_for_a_match_that_waits_says_that_it_is_late(visit, tmp_path):
    league = Sandbox(tmp_path / "league", repository="example/harbour")
    cup = league.reported(2, stages=[{"format": "knockout"}])
    page = open_at(visit, built(league, after(1)), PAGE, after(1)).page
    page.get_by_role("radio", name="Anvil").check()
    page.get_by_label("Anvil’s score").fill("2-1")
    press(page, "Make my report")
    hand_in(page, league)
    assert cup.read(f"reports/{MATCH}/anvil.toml") == {"score": {"anvil": 2, "briar": 1}, "late": True}
