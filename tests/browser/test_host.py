"""The host's page. What each form gives is handed to its action, as intake would."""

import shutil
from copy import copy
from urllib.parse import parse_qs, urlsplit

import pytest

from fightcard.actions.plan import Context
from fightcard.actions.registry import ACTIONS, load_action
from fightcard.adapters.disk import read_snapshot
from fightcard.github.bodies import read_command
from tests.browser.play_helpers import HOSTILE, assert_tidy, built, github_address, open_at, press
from tests.node.tools import crypto_bundle
from tests.support.leagues import Sandbox, after, deadline

NOW = after(1)
WINTER = "content/tournaments/winter"


@pytest.fixture(scope="module")
def built_league(tmp_path_factory):
    """In winter, dusk has no account and day1-bout1 waits for their message. Every match of roost waits for a poll."""
    crypto_bundle()
    league = Sandbox(tmp_path_factory.mktemp("league"), repository="example/harbour")
    winter = league.duel()
    winter.sign_up("dusk", name=HOSTILE, github=None, weapon=10, armour=10)
    winter.orders("day1-bout1", "anvil", 3)
    league.deathmatch(2)
    league.duel(1, "empty")
    league.duel(2, "unplayed")
    league.duel_by_turns(2, "turns", schedule={"first": deadline(2), "every": "7d", "turn": "1d"})
    built(league, NOW)
    return league


@pytest.fixture
def league(built_league, tmp_path):
    league = copy(built_league)
    league.root = shutil.copytree(built_league.root, tmp_path / "league")
    return league


@pytest.fixture
def made(visit, league):
    return open_at(visit, league.root / "output", "host/index.html", NOW, timezone_id="Asia/Kolkata")


def send(page, league):
    """The issue's body, and the plan that comes of it."""
    page.locator("details[open] > form").get_by_role("button", name="Make the issue").click()
    page.get_by_text("Ready. Now send it.").wait_for()
    body = page.get_by_label("The issue’s text").input_value()
    assert parse_qs(urlsplit(github_address(page)).query).get("body", [body]) == [body]
    command = read_command(body)
    plan = load_action(command.action).plan(Context.of(read_snapshot(league.root), NOW), command.given)
    page.evaluate("document.querySelectorAll('[data-action]').forEach((one) => (one.open = false))")
    return body, plan


def test_every_action_has_a_form_with_its_arguments(made):
    made.page.evaluate("document.querySelectorAll('[data-action]').forEach((one) => (one.open = true))")
    for name in ACTIONS.keys() - {"clear-demo"}:
        form = made.page.locator(f"[data-action='{name}'] form")
        form.wait_for()
        asked = [field for field in load_action(name).fields if field.name not in ("open", "encoding")]
        assert form.locator("label").count() == len(asked)
        assert '"' not in form.inner_text()
    assert_tidy(made)


def test_each_remedy_opens_a_form_that_works_as_it_stands(made, league):
    buttons = made.page.locator(".host-task button").all()
    written = set()
    for button in buttons:
        button.click()
        for box in made.page.locator("details[open] > form").get_by_label("Messages").all():
            box.fill("12 08 10\n05 20 00\n20 05 20")
        written.update(send(made.page, league)[1].files)
    assert {path.removeprefix("content/tournaments/") for path in written} == {
        "empty/tournament.toml",
        "roost/polls/day1-bout1.toml",
        "unplayed/rulings.toml",
        "winter/orders/day1-bout1/dusk.toml",
        "winter/rulings.toml",
    }


def test_open_orders_and_chat_never_reach_the_issue(made, league):
    sealed = league.run(
        "seal", "-", "--tournament", "winter", "--match", "day2-bout1", "--fighter", "cinder", "-o", "-",
        now=NOW, stdin="12 08 10 05 20 00 20 05 20",
    ).ok().out  # fmt: skip
    quoted = "".join(f"> {line}\n" for line in f"# {WINTER}/orders/day2-bout1/cinder.toml\n{sealed}".splitlines())
    later_turn = "# content/tournaments/turns/orders/day1-bout1/turn2/anvil.toml\n"
    page = made.page
    page.get_by_text("Hand in", exact=True).click()
    box = page.get_by_label("Messages")
    for text, said in [("12 08 10 05 20 00 20 05 20", "does not say whose"), (later_turn + "1 " * 9, "not legal")]:
        box.fill(text)
        press(page, "Make the issue")
        page.get_by_role("alert").filter(has_text=said).wait_for()
        assert page.get_by_role("link", name="Send on GitHub").count() == 0

    box.fill(
        f"My secret:\n{quoted}Another secret\n{later_turn}[[rounds]]\nsegments = [[12, 8, 10], [5, 20, 0], [20, 5, 20]]"
    )
    body, plan = send(page, league)
    assert "secret" not in body and "segments" not in body
    assert "12/8/10, 5/20/0, 20/5/20" in page.locator("[data-part=read]").text_content()
    assert len(plan.files) == 2
    for path, data in plan.files.items():
        league.write(path, data)
    turns = league.duel_by_turns(2, "turns", schedule={"first": deadline(2), "every": "7d", "turn": "1d"})
    turns.orders("day1-bout1", "anvil", 1)
    turns.orders("day1-bout1", "briar", 1)
    league.resolve(after(2, 48))
    fought_with = turns.read("results/day1-bout1.toml")["inputs"]["anvil"]["turn2_orders"]
    assert fought_with == [[[12, 8, 10], [5, 20, 0], [20, 5, 20]]]
