"""What the tests of the forms share."""

import re
from urllib.parse import parse_qs, urlsplit

HOSTILE = "</script><b>\"A\\n' & {{x}} “q” # 名前 😀"


def built(league, now):
    league.run("run", now=now).ok()
    return league.root / "output"


def open_at(visit, site, path, now, **options):
    """With the reader's clock set to `now`."""
    made = visit(site, "play/index.html", **options)
    made.page.clock.set_fixed_time(now)
    return made.go(path)


def press(page, name):
    page.get_by_role("button", name=name).click()


def github_address(page):
    return page.get_by_role("link", name="GitHub").get_attribute("href")


def pull_address(page):
    return page.locator("[data-part=pull]").get_attribute("href")


def hand_in(page, league):
    """File what the prefilled issue holds. Gives the file's path and text."""
    address = github_address(page)
    assert len(address) < 4000
    assert address.startswith("https://github.com/example/harbour/issues/new?")
    (body,) = parse_qs(urlsplit(address).query)["body"]
    path, text = re.fullmatch(r"```toml\n# (.*?)\n(.*)```\n", body, re.DOTALL).groups()
    if "&value=" in pull_address(page):
        assert parse_qs(urlsplit(pull_address(page)).query) == {"filename": [path], "value": [text]}
    league.write(path, text)
    return path, text


def fill_round(page, number, segments):
    boxes = page.get_by_role("group", name=f"Round {number}", exact=True).get_by_role("spinbutton")
    for place, value in enumerate(value for segment in segments for value in segment):
        boxes.nth(place).fill(str(value))


def assert_tidy(made):
    assert made.axe_violations() == []
    assert not made.scrolls_sideways()
