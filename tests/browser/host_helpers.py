"""What the tests of the host's screens share. What a form gives is handed to its action, as intake would."""

import re
from urllib.parse import parse_qs, urlsplit

from fightcard.actions.plan import Context
from fightcard.actions.registry import load_action
from fightcard.adapters.disk import read_snapshot
from fightcard.github.bodies import read_command


def tap(page, *names):
    """Follow the link, press the button or open the section that starts with each name, in turn."""
    for name in names:
        page.locator("main :is(a, button, summary, label)").filter(
            has_text=re.compile(f"^{re.escape(name)}"), visible=True
        ).first.click()


def show(made, address):
    """Go to one of the screens, and wait until it is drawn."""
    made.page.evaluate("(hash) => (history.pushState(null, '', hash), FightcardHost.draw())", f"#/{address}")
    return made.page


def box(page, label):
    return page.get_by_label(label, exact=True)


def issue_plan(page, league, now):
    """Return the body of the issue that is on show, and the plan that comes of it."""
    address = page.get_by_role("link", name="Send on GitHub").get_attribute("href")
    body = page.get_by_label("The issue’s text").input_value()
    assert parse_qs(urlsplit(address).query).get("body", [body]) == [body]
    command = read_command(body)
    return body, load_action(command.action).plan(Context.of(read_snapshot(league.root), now), command.given)


def stopped(page):
    """Press the form's button, and return what it says is wrong, by the name of each field."""
    page.locator(".host-submit").click()
    assert page.get_by_role("link", name="Send on GitHub").count() == 0
    said = "(all) => all.map((one) => [one.closest('[data-path]')?.dataset.path ?? '', one.textContent])"
    return dict(page.locator("form :is(.play-problem:not(:empty), .note.bad)").evaluate_all(said))
