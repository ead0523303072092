"""`audit --github`: what a host can forge in git, GitHub's records give away."""

import pytest

from fightcard.github.issues import digest
from fightcard.league.messages import with_address
from fightcard.league.writing import to_toml
from fightcard.records.receipts import Channel, Receipt
from tests.gate.offers import SIGNING, WEEK_ONE, WINTER, orders
from tests.support.git import commit_files, git
from tests.support.leagues import after

ANVIL = f"{WINTER}/orders/day1-bout1/anvil.toml"
DUSK = f"{WINTER}/orders/day1-bout1/dusk.toml"


@pytest.fixture
def github(league, host):
    league.duel()
    github = host(SIGNING)
    github.now = WEEK_ONE
    return github


def body(path, power=5):
    return with_address(path, to_toml(orders(power)))


def audit(github, *options):
    git(github.folder / "checkout", "fetch", "-q")
    git(github.folder / "checkout", "reset", "-q", "--hard", "origin/main")
    return github.run("audit", *options)


def findings(github, *options):
    return {(one["match"], one["kind"]) for one in audit(github, "--json", *options).json["findings"]}


def forge(github, item, head, power=5, **claims):
    """After the reveal the host commits anvil's orders, with a receipt that calls them punctual."""
    channel = Channel.ISSUE if item.number in github.issues else Channel.PULL_REQUEST
    receipt = Receipt(channel, item.number, "anvil-player", github.id_of("anvil-player"), head, WEEK_ONE)
    github.now = after(1)
    message = f"Add orders\n\n{receipt._replace(**claims).text(after(1))}"
    commit_files(github.origin, "main", "main", {ANVIL: orders(power)}, message, after(1))


def test_honest_hand_ins_of_both_kinds_pass_however_late_the_run(github, monkeypatch):
    pull, issue = github.open("anvil-player", {ANVIL: orders()}), github.send("dusk-player", body(DUSK))
    github.now = after(1)
    github.say(pull, "dusk-player", "Good luck!")
    github.intake().ok()
    report = audit(github, "--github", "--json").ok().json
    assert (report["receipts"], report["dated_by_github"], report["unchecked"]) == (2, report["commits"], [])

    github.now = after(1, 5)
    github.edit(issue, "host", body(DUSK, 9))
    assert "Could not" not in audit(github, "--github").ok().out

    issue.revisions[0].text = None
    github.runs.clear()
    del github.pushes[0]
    said = audit(github, "--github").ok().out
    for what in ("when 1 commit from", "when #1 got its last commit", "the text of #2, which host has edited"):
        assert f"Could not check {what}" in said

    monkeypatch.delenv("GITHUB_TOKEN")
    assert "whether anyone has edited #2: set GITHUB_TOKEN" in audit(github, "--github").ok().out

    github.delete(issue)
    audit(github, "--github").refused("issue #2 from dusk-player, but it has been deleted")


def test_a_backdated_commit_and_a_force_push_are_named(github):
    start = git(github.origin, "rev-parse", "main")
    github.push({ANVIL: orders(1)})
    github.now = after(1)
    commit_files(github.origin, "main", start, {ANVIL: orders(9)}, when=WEEK_ONE)
    assert findings(github) == set()
    assert findings(github, "--github") == {("day1-bout1", "late-input"), (None, "force-push")}
    assert "by GitHub's record (its commit says" in audit(github, "--github", "--ci").ok().out


@pytest.mark.parametrize(
    ("lie", "why"),
    [
        ("author", "it is from host"),
        ("time", "it was opened at"),
        ("file", "it does not hold this"),
        ("edit", "it does not hold this"),
        ("erasure", "host had edited it by then"),
        ("digest", "not the text that it was opened with"),
        ("number", "no such issue"),
    ],
)
def test_a_false_receipt_for_an_issue_excuses_nothing(github, lie, why):
    github.now = after(1) if lie == "time" else WEEK_ONE
    issue = github.send("host" if lie == "author" else "anvil-player", body(ANVIL))
    if lie in ("edit", "erasure"):
        github.edit(issue, "host", body(ANVIL, 1))
    if lie == "erasure":
        issue.revisions[0].text = None
    claims = {"number": 9} if lie == "number" else {}
    forge(github, issue, digest("" if lie == "digest" else issue.body), 1 if lie in ("file", "edit") else 5, **claims)
    assert findings(github) == set()
    assert findings(github, "--github") == {("day1-bout1", "late-input"), ("day1-bout1", "unproven-receipt")}
    audit(github, "--github").refused(why)


def test_a_hosts_command_passes_and_excuses_nothing(github):
    command = '# fightcard command\naction = "news"\ntitle = "Hello"\ntext = "Hello"'
    done = github.send("host", command)
    github.intake().ok()
    assert audit(github, "--github", "--json").ok().json["receipts"] == 1, done.answer
    forge(github, github.send("anvil-player", command), digest(command))
    assert findings(github, "--github") == {("day1-bout1", "late-input")}


def test_a_version_that_was_passed_over_after_the_reveal_is_named(github):
    best, _ = (github.send("anvil-player", body(ANVIL, power)) for power in (5, 9))
    forge(github, best, digest(best.body))
    assert "Could not check that #2 was rightly passed over" in audit(github, "--github").out


def test_a_version_that_its_author_had_replaced_cannot_be_brought_back(github):
    older = github.send("anvil-player", body(ANVIL))
    github.now = WEEK_ONE.replace(minute=59)
    github.send("anvil-player", body(ANVIL, 9))
    github.intake().ok()
    forge(github, older, digest(older.body))
    audit(github, "--github").refused("issue #1 from anvil-player, but")


@pytest.mark.parametrize(
    ("lie", "why"),
    [("unmerged", "never merged"), ("file", "does not hold this"), ("head", "its head is"), ("time", "commit came at")],
)
def test_a_false_receipt_for_a_pull_request_excuses_nothing(github, lie, why):
    pull = github.open("anvil-player", {ANVIL: orders(1 if lie == "time" else 5)})
    github.now = after(1)
    if lie == "time":
        github.amend(pull, {ANVIL: orders()})
    pull.merged_at = None if lie == "unmerged" else after(1)
    forge(github, pull, "f" * 40 if lie == "head" else pull.head, 1 if lie == "file" else 5)
    audit(github, "--github").refused("pull request #1 from anvil-player", why, "2 findings")


def test_when_github_does_not_answer_the_audit_says_so_and_stops_no_league(github, monkeypatch):
    github.before("activity", *[(403, {"Retry-After": "60"})] * 2)
    audit(github, "--github").refused("No date or receipt was checked against host/harbour", "lack of evidence")
    audit(github, "--github", "--ci").ok()
    assert not github.pauses
    monkeypatch.delenv("GITHUB_REPOSITORY")
    audit(github, "--github").refused("not known where on GitHub")
