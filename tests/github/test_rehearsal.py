"""A whole season, from `init` to a stranger's audit: real git, the league's own workflows, and a beacon over HTTP."""

import json
from datetime import timedelta
from pathlib import Path

import pytest

from fightcard.core.times import iso
from fightcard.league.writing import to_toml
from tests.gate.offers import SIGNING, WEEK_ONE, WINTER, entry, orders
from tests.github.hosted import obeyed
from tests.github.runner import SITE_URL, Runner
from tests.node.tools import crypto_bundle
from tests.standins.github import REPOSITORY, GitHub
from tests.standins.relay import PrivateChain, Relay
from tests.support.cli import fightcard
from tests.support.git import commit_all, git
from tests.support.leagues import SIGNUPS_CLOSE, after, deadline

POWER = {"anvil": 14, "briar": 11, "cinder": 8, "dusk": 5}
NASTY_NAME = "<b>@all ##[error]x {filename}/y"


class Rehearsal:
    def __init__(self, github):
        self.github, self.runner = github, Runner(github)

    def league_run(self, now):
        self.github.now = now
        run = self.runner.run("league")
        assert all(line.startswith("::error") for line in obeyed(run.log)) if run.failed_step else not obeyed(run.log)
        return run

    @property
    def published(self):
        return json.loads((self.runner.pages / "data" / "league.json").read_bytes())["tournaments"][0]

    def match_of(self, fighter, matchday):
        matches = self.published["matches"]
        return next(match for match in matches if match["matchday"] == matchday and fighter in match["fighters"])

    def sealed(self, fighter, matchday, power=None):
        """The player finds the match on the site, and seals in a clone."""
        clone, match = self.github.folder / f"{fighter}-clone", self.match_of(fighter, matchday)["id"]
        git(clone, "pull", "-q") if clone.exists() else git(clone.parent, "clone", "-q", self.github.origin, clone)
        address = ("--tournament", "winter", "--match", match, "--fighter", fighter)
        draft = to_toml(orders(power or POWER[fighter]))
        ran = fightcard("seal", "-", *address, "-o", "-", "-C", clone, "--now", iso(self.github.now), stdin=draft)
        return {f"{WINTER}/orders/{match}/{fighter}.toml": ran.ok().out}

    def hand_in(self, fighter, matchday, power=None):
        return self.github.open(fighter, self.sealed(fighter, matchday, power))


@pytest.fixture
def rehearsal(tmp_path, monkeypatch):
    crypto_bundle()
    root, beacon = tmp_path / "harbour", PrivateChain()
    chain = beacon.chain()
    fightcard("init", root, "--repository", REPOSITORY, "--source", "wheel").ok()
    config = {
        "name": "Winter Duel",
        "game": "duel",
        "beacon": beacon.name,
        "signups_close": SIGNUPS_CLOSE,
        "schedule": {"first": deadline(1), "every": "7d"},
        "stages": [{"format": "round-robin", "advance": 2, "tiebreaks": ["damage-difference"]}, {"format": "knockout"}],
    }
    for path, text in {
        f"{WINTER}/tournament.toml": to_toml(config),
        "seeds/private/beacon.toml": beacon.toml(),
    }.items():
        (root / path).parent.mkdir(parents=True)
        (root / path).write_text(text)
    commit_all(root, when=SIGNING)

    def rounds_so_far(number):
        return beacon.sign(number) if number <= chain.round_at(github.now) else None

    with GitHub(tmp_path / "github", root, SIGNING, page_size=3) as github, Relay(chain, rounds_so_far) as relay:
        monkeypatch.setenv("FIGHTCARD_RELAYS", relay.url)
        yield Rehearsal(github)


def test_a_season_is_played_by_pull_request(rehearsal):
    sign_up_and_err(rehearsal)
    hand_in_replace_and_cheat(rehearsal)
    outage_across_a_reveal(rehearsal)
    play_to_the_end(rehearsal)
    stranger_checks_a_fresh_clone(rehearsal)
    host_removes_a_result(rehearsal)


def test_the_first_releases_workflow_goes_on_working_and_can_be_upgraded(rehearsal):
    github = rehearsal.github
    upgraded = {".github/workflows/league.yml": github.read(".github/workflows/league.yml")}
    github.push({".github/workflows/league.yml": Path(__file__).with_name("first_league.yml").read_bytes()})
    for fighter in ("anvil", "briar"):
        github.open(fighter, {roster(fighter): entry(fighter)})
    rehearsal.league_run(after(0)).ok()
    assert {row["fighter"] for row in rehearsal.published["standings"]} == {"anvil", "briar"}

    github.push(upgraded)
    rehearsal.runner.webhook = "The host has pasted the wrong thing, which must fail no run."
    log = rehearsal.runner.run("league").ok().log
    assert "does not hold a webhook's address" in log and "Nothing is left to do" in log
    assert "wrong thing" not in log


def roster(fighter):
    return f"{WINTER}/roster/{fighter}.toml"


def sign_up_and_err(rehearsal):
    github = rehearsal.github
    github.open("anvil", {roster("anvil"): entry("anvil", name=NASTY_NAME)})
    github.open("briar", {roster("briar"): entry("briar")})
    cinder = github.open("cinder", {roster("cinder"): 'name = "Cinder"\ngithub = "cinder"\nweapon = 06\narmour = 14'})
    twin = github.open("anvil", {roster("twin"): entry("anvil")})
    check = rehearsal.runner.run("check", cinder)
    assert check.failed_step == "Review"
    assert [line.split("::")[1] for line in obeyed(check.log)] == [f"error file={roster('cinder')},line=3"]
    assert "weapon = 06" in check.summary
    assert "Merged 2 of 4" in rehearsal.league_run(SIGNING).ok().summary
    assert "already has a fighter" in twin.answer
    github.close(twin)

    # Both are in time, but no run comes until the draw is due.
    github.amend(cinder, {roster("cinder"): entry("cinder")})
    github.open("dusk", {roster("dusk"): entry("dusk")})
    github.now = after(0)
    latecomer = github.open("ember", {roster("ember"): entry("ember")})
    rehearsal.league_run(after(0, 3)).ok()
    assert "sign-ups closed" in latecomer.answer
    assert {row["fighter"] for row in rehearsal.published["standings"]} == set(POWER)


def hand_in_replace_and_cheat(rehearsal):
    github = rehearsal.github
    github.now = WEEK_ONE
    pulls = [rehearsal.hand_in(fighter, 1, 1 if fighter == "anvil" else None) for fighter in POWER]
    rehearsal.runner.run("check", pulls[0]).ok()
    rehearsal.league_run(WEEK_ONE).ok()
    assert all(pull.merged_at for pull in pulls)

    replacement = rehearsal.hand_in("anvil", 1)
    cheats = [
        github.open("dusk", rehearsal.sealed("anvil", 2, 1)),
        github.open("dusk", {roster("anvil"): entry("dusk")}),
        github.open("dusk", rehearsal.sealed("dusk", 2) | {".github/fightcard.txt": "something-else"}),
    ]
    rehearsal.league_run(deadline(1)).ok()
    assert replacement.merged_at
    assert all("Refused" in pull.answer for pull in cheats)
    assert rehearsal.match_of("anvil", 1)["state"] == "scheduled"
    for pull in cheats:
        github.close(pull)

    rehearsal.league_run(after(1)).ok()
    assert rehearsal.match_of("anvil", 1)["winner"] == "anvil"
    assert rehearsal.league_run(after(1, 5)).ok().log == "Nothing is new, and nothing is due.\n"


def outage_across_a_reveal(rehearsal):
    github = rehearsal.github
    github.now = deadline(2) - timedelta(hours=1)
    punctual = [rehearsal.hand_in(fighter, 2) for fighter in ("anvil", "briar", "cinder")]
    versions = [rehearsal.hand_in("dusk", 2, power) for power in (16, 2)]
    github.now = after(2)
    github.close(versions[0])
    github.say(punctual[0], "dusk", "A comment moves `updated_at`, and must void nothing.")

    github.before("list", (403, {"Retry-After": "3600"}))
    assert rehearsal.league_run(after(2, 3)).failed_step == "Review, answer and merge pull requests"
    assert github.read(f"{WINTER}/results/day2-bout1.toml") is None

    rehearsal.league_run(after(2, 9)).ok()
    assert all(pull.merged_at for pull in punctual)
    assert versions[1].merged_at
    assert rehearsal.match_of("dusk", 2)["state"] == "played"


def play_to_the_end(rehearsal):
    for fighter in POWER:
        rehearsal.hand_in(fighter, 3)
    rehearsal.league_run(after(3)).ok()
    assert rehearsal.match_of("anvil", 4)["fighters"] == ["anvil", "briar"]

    rehearsal.hand_in("anvil", 4)
    rehearsal.hand_in("briar", 4)
    rehearsal.league_run(after(4)).ok()
    assert rehearsal.published["champion"] == "anvil"
    page = (rehearsal.runner.pages / "tournaments" / "winter" / "day4-bout1" / "index.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;@all" in page
    assert SITE_URL in page


def stranger_checks_a_fresh_clone(rehearsal):
    github = rehearsal.github
    git(github.folder, "clone", "-q", github.origin, "stranger")
    script = "fightcard verify; fightcard audit --github"
    done = rehearsal.runner.shell(script, github.folder / "stranger", FIGHTCARD_RELAYS="none", **github.environment)
    assert (done.returncode, "Could not" in done.stdout) == (0, False), done.stdout
    assert all(pull.answer for pull in github.pulls.values() if pull.merged_at or pull.state == "open")


def host_removes_a_result(rehearsal):
    github, result = rehearsal.github, f"{WINTER}/results/day4-bout1.toml"
    kept = github.read(result) + "\n"
    github.push({result: None})
    assert rehearsal.league_run(after(5)).failed_step == "Audit the history"
    github.push({result: kept})
    rehearsal.league_run(after(5)).ok()
    pages = rehearsal.runner.pages.rglob("*.html")
    assert any("has since been restored" in page.read_text(encoding="utf-8") for page in pages)
