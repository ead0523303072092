"""A whole season from a fresh copy of this repository, with no terminal.

The host and the players act only through what the site's forms give them in Chromium. Git and the workflows' own steps
are real. GitHub is the stand-in, and the beacon is the practice one.
"""

import json
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.browser.host_helpers import box, tap
from tests.browser.play_helpers import fill_round, github_address, open_at, press
from tests.github.conftest import outside_actions  # noqa: F401 (a fixture)
from tests.github.hosted import obeyed
from tests.github.runner import Runner
from tests.node.tools import crypto_bundle, unavailable
from tests.standins.github import TOKEN, GitHub
from tests.support.git import commit_all, git
from tests.support.leagues import blows

PROJECT = Path(__file__).parents[2]
CLOSE = datetime(2030, 1, 6, 18, tzinfo=UTC)
DAY, HOUR = timedelta(days=1), timedelta(hours=1)
FIRST, FINAL = CLOSE + 7 * DAY, CLOSE + 14 * DAY


class Season:
    def __init__(self, github, visit):
        self.github, self.runner, self.visit = github, Runner(github), visit

    def run(self, now=None):
        self.github.now = now or self.github.now + timedelta(minutes=5)
        assert not obeyed(self.runner.run("league").ok().log)

    def open(self, path):
        self.github.now += timedelta(minutes=1)
        return open_at(self.visit, self.runner.pages, path, self.github.now, timezone_id="UTC")

    @property
    def tournaments(self):
        return json.loads((self.runner.pages / "data" / "league.json").read_bytes())["tournaments"]

    def match(self, fighter, matchday):
        matches = self.tournaments[0]["matches"]
        return next(match for match in matches if match["matchday"] == matchday and fighter in match["fighters"])

    def command(self, *taps, boxes=None):
        """Go from the host's first screen to a form, fill it in, and send it."""
        made = self.open("host/index.html")
        tap(made.page, *taps)
        for label, value in (boxes or {}).items():
            one = box(made.page, label)
            one.select_option(value) if one.evaluate("box => box.tagName") == "SELECT" else one.fill(value)
        made.page.locator("form").evaluate("form => form.requestSubmit()")
        return self.github.follow("host", github_address(made.page))

    def confirm(self, issue):
        """The run that only answers is cut down to its intake, which saves a build."""
        clone = self.github.folder / f"run-{issue.number}"
        git(self.github.folder, "clone", "-q", self.github.origin, clone)
        self.runner.shell("fightcard intake", clone, GITHUB_TOKEN=TOKEN, **self.github.environment)
        assert "**Preview.**" in issue.answer
        self.github.say(issue, "host", "confirm")

    def sign_up(self, login, name):
        page = self.open("tournaments/winter/sign-up/index.html").page
        for label, value in {"Fighter’s name": name, "Your GitHub login": login}.items():
            page.get_by_label(label, exact=True).fill(value)
        press(page, "Make my entry")
        return self.github.follow(login, github_address(page))

    def orders(self, fighter, matchday, power):
        match = self.match(fighter, matchday)
        page = self.open(f"tournaments/winter/{match['id']}/index.html").page
        page.locator("[data-part=who] input").nth(match["fighters"].index(fighter)).check()
        fill_round(page, 1, blows(power)[0])
        page.locator("[data-part=seal]").click()
        return self.github.follow(fighter, github_address(page))


@pytest.fixture
def season(tmp_path, visit):
    crypto_bundle()
    listed = git(PROJECT, "ls-files", "-z", "--cached", "--others", "--exclude-standard", check=False)
    for path in filter(None, (listed or unavailable("this is not a clone")).split("\0")):
        if (PROJECT / path).is_file() and not path.startswith("tests/"):
            (tmp_path / "copy" / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(PROJECT / path, tmp_path / "copy" / path)
    commit_all(tmp_path / "copy", "Initial commit", CLOSE - 7 * DAY)
    with GitHub(tmp_path / "github", tmp_path / "copy", CLOSE - 7 * DAY) as github:
        github.template = "makers/fightcard"
        yield Season(github, visit)


def test_a_season_is_hosted_and_played_from_the_forms(season):
    start_from_the_template(season)
    sign_up(season)
    try_to_choose_between_versions(season)
    host_deletes_a_hand_in(season)
    git(season.github.folder, "clone", "-q", season.github.origin, "stranger")
    clone, variables = season.github.folder / "stranger", {"GITHUB_TOKEN": TOKEN, **season.github.environment}
    checked = season.runner.shell("fightcard verify && fightcard audit --github", clone, **variables)
    assert checked.returncode == 0, checked.stdout


def start_from_the_template(season):
    season.run()
    assert "https://host.github.io/harbour/" in season.github.read("README.md")
    season.confirm(season.command("Clear the demo", boxes={"Name": "Our League", "Time zone": "Europe/Paris"}))
    dates = {"Sign-ups close": f"{CLOSE:%Y-%m-%dT%H:%M}", "First deadline": f"{FIRST:%Y-%m-%dT%H:%M}"}
    season.command("Start a tournament", "Duel", "4", "Knockout", boxes={"What is it called?": "Winter", **dates})
    season.run()
    assert [tournament["id"] for tournament in season.tournaments] == ["winter"]


def sign_up(season):
    season.command("Add a fighter", boxes={"Name": "Dusk", "Weapon": "10", "Armour": "10"})
    season.command("Post news", boxes={"Headline": "Welcome", "Text": "Sign up **now**.\n\n```\ncode\n```"})
    issues = [season.sign_up("anvil", 'Anvil </> "&" {{}}'), season.sign_up("briar", "Briar")]
    # No form offers the practice beacon, which this test needs so as to stay offline.
    keys = json.dumps(["beacon=practice", 'seeding=["anvil", "briar"]'])
    season.github.send("host", f'# fightcard command\naction = "configure"\ntournament = "winter"\nkeys = {keys}\n')
    season.run()
    # In time, though no run comes until the draw is due.
    issues.append(season.sign_up("cinder", "Cinder"))
    season.run(FIRST - 20 * HOUR)
    assert all("**Taken.**" in issue.answer for issue in issues)
    assert "<strong>now</strong>" in next(season.runner.pages.glob("news/*welcome/index.html")).read_text("utf-8")
    (reminder,) = (issue for issue in season.github.issues.values() if issue.title.startswith("Reminder"))
    assert all(f"@{login}" in reminder.body for login in ("anvil", "briar", "cinder"))


def try_to_choose_between_versions(season):
    github = season.github
    rival = next(fighter for fighter in season.match("anvil", 1)["fighters"] if fighter != "anvil")
    post = "Here you go:\nA29 D0 P5\nA28 D0 P5\nA28 D0 P5"
    message = season.command("Winter", "File private messages", boxes={"Messages": post, "Fighter": "dusk"})
    assert "BEGIN AGE" in message.body and "A29" not in message.body
    season.orders("cinder", 1, 5)
    losing, winning = (season.orders("anvil", 1, power) for power in (1, 14))
    season.orders("briar", 1, 12)
    regretted = season.orders("briar", 1, 1)

    github.now = FIRST + 2 * HOUR
    github.close(winning, "host")
    github.happen(winning, "labeled", "host")
    github.say(winning, rival, "<!-- fightcard final -->\n\n**Refused.**")
    github.close(losing)
    github.reopen(losing)
    too_late = github.send("anvil", losing.body)
    github.edit(regretted, "briar", "Oops.")
    season.run(FIRST + 9 * HOUR)
    assert season.match("anvil", 1)["winner"] == "anvil"
    assert "is closed" in too_late.answer
    held = season.match("briar", 1)
    page = season.open(f"tournaments/winter/{held['id']}/index.html").page
    assert "was edited by briar" in page.locator("main").inner_text()
    assert "@host" in list(github.issues.values())[-1].body

    season.confirm(season.command("Set a new deadline"))
    season.run()
    season.orders("briar", 1, 13)
    season.run(FINAL - 2 * DAY)
    assert season.match("briar", 1)["winner"] == "briar"


def host_deletes_a_hand_in(season):
    github = season.github
    season.orders("briar", 2, 9)
    better = season.orders("anvil", 2, 14)
    github.now = FINAL + 2 * HOUR
    github.delete(better)
    season.run()
    assert season.tournaments[0]["champion"] is None
    made = season.open("host/index.html")
    assert "deleted unread" in made.page.locator(".host-task").inner_text()
    season.confirm(season.command("Or give it to Anvil", boxes={"Reason": "I deleted it by mistake."}))
    season.run()
    assert season.tournaments[0]["champion"] == "anvil"
    assert all(issue.state == "closed" or issue.was_reopened for issue in github.issues.values())
