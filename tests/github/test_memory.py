"""What intake has read is remembered apart from the issues, so old, finished and deleted ones cost nothing."""

from datetime import timedelta

import pytest

from tests.gate.offers import SIGNING, WINTER, entry, orders
from tests.github.hosted import as_issue
from tests.standins.issues import BOT
from tests.support.git import git
from tests.support.leagues import after, deadline

ANVIL = f"{WINTER}/orders/day1-bout1/anvil.toml"


@pytest.mark.parametrize("junk", [as_issue(ANVIL, orders()), "Buy my things"])
def test_deleting_junk_that_was_read_holds_nothing(github, junk):
    issue = github.send("pest", junk)
    github.league_run()
    github.now = deadline(1)
    github.delete(issue)
    github.league_run(after(1))
    assert github.read(f"{WINTER}/results/day1-bout1.toml")
    assert not github.issues


def test_a_question_that_is_edited_after_the_close_spoils_no_sign_up(league, host):
    league.duel(2)
    github = host(SIGNING)
    sign_up = github.send("newt", as_issue(f"{WINTER}/roster/newt.toml", entry("newt")))
    question = github.send("newt", "Wen is the final?")
    github.now = after(0)
    github.edit(question, "newt", "When is the final?")
    github.league_run()
    assert "**Taken.**" in sign_up.answer
    assert "Edits to this issue never count" in sign_up.answer


@pytest.fixture
def early(league, host):
    """A league with a long break before its final, and orders for that final which were sent too early."""
    schedule = {"deadlines": [deadline(20), deadline(21)]}
    cup = league.duel(3, stages=[{"format": "knockout"}], schedule=schedule)
    cup.hand_in(1)
    cup.orders("day2-bout1", "anvil", 1)
    league.resolve(after(0))
    github = host(after(0), page_size=2)
    issue = github.send("briar-player", as_issue(f"{WINTER}/orders/day2-bout1/briar.toml", orders(9)))
    for number in range(5):
        github.send(f"reader-{number}", "A question.")
    github.league_run()
    assert "You need do nothing" in issue.answer
    return github, issue


@pytest.mark.parametrize("forgets", [False, True])
def test_an_early_hand_in_is_taken_however_old_it_has_grown(early, forgets):
    github, issue = early
    github.close(issue)
    if forgets:
        git(github.origin, "update-ref", "-d", "refs/fightcard/issues")
    for now in (after(20), after(21)):
        github.league_run(now)
    assert 'winner = "briar"' in github.read(f"{WINTER}/results/day2-bout1.toml")


def test_deleting_an_early_hand_in_makes_its_match_wait(early):
    github, issue = early
    github.league_run(after(20))
    github.now = after(21)
    github.delete(issue)
    assert "deleted unread" in github.league_run()


def test_a_run_asks_little_of_graphql_however_many_issues_are_finished(github, monkeypatch):
    github.page_size = 5
    for number in range(120):
        issue = github.send(f"reader-{number}", as_issue(ANVIL, orders()))
        github.say(issue, BOT, "<!-- fightcard final -->\n\n**Refused.**")
        github.close(issue)
    github.intake().ok()
    github.calls.clear()
    github.send("anvil-player", as_issue(ANVIL, orders()))
    for step in (["intake"], ["audit", "--ci", "--github"], ["ci", "remind"], ["ci", "rest"]):
        github.run(*step).ok()
    assert github.read(ANVIL)
    assert github.calls.count("graphql") == 5


def test_the_daily_limit_counts_what_earlier_runs_read(github):
    answers = []
    for _ in range(7):
        issue = github.send("pest", "", "Wake the league")
        github.intake(github.now + timedelta(minutes=1)).ok()
        answers += [answer.split("**")[1] for answer in issue.answers]
    assert answers == ["Awake."] * 5 + ["Refused."]


def test_an_issue_that_github_hides_is_shown_by_the_audit_and_holds_nothing(github, tmp_path):
    github.hide(github.send("anvil-player", as_issue(ANVIL, orders())))
    github.delete(github.send("pest", "Junk"))
    github.hide(github.send("pest", "Spam"))
    github.send("dusk-player", "Good luck!")
    github.league_run()
    github.league_run(after(1))
    assert github.read(f"{WINTER}/results/day1-bout1.toml")
    report = tmp_path / "audit.json"
    assert "GitHub shows nothing as #1 to #3" in github.run("audit", "--github", "--ci", "--report", report).ok().out
    github.run("build", "--audit", report, "--output", tmp_path / "site").ok()
    assert "GitHub shows nothing as #1 to #3" in (tmp_path / "site/audit/index.html").read_text(encoding="utf-8")
