"""A live tournament in git: what the gate takes, what the audit says, and a whole event by GitHub's issues."""

from datetime import timedelta

import pytest

from fightcard.league.writing import to_toml
from tests.gate.offers import review
from tests.github.hosted import as_issue, host  # noqa: F401 (a fixture)
from tests.support.evenings import NO_DATE, NOW, Evening
from tests.support.git import git
from tests.support.history import History, edit

KNOCKOUT, SWISS = {"format": "knockout"}, {"format": "swiss", "matchdays": 2}
CLUB = "content/tournaments/club"
LATER = NOW + timedelta(days=30)


@pytest.fixture(autouse=True)
def outside_actions(monkeypatch):
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


def test_the_gate_takes_sign_ups_until_the_start_and_reports_until_the_result(league):
    evening = Evening(league, 4, KNOCKOUT)
    entry = {f"{CLUB}/roster/eve.toml": {"name": "Eve", "github": "eve"}}
    review(league, entry, "eve", LATER).ok()
    evening.start().cup.report("day1-bout1", "anvil", anvil=1, dusk=0)
    review(league, entry, "eve", NOW).refused("closed when the host started")
    agreed = {f"{CLUB}/reports/day1-bout1/dusk.toml": {"score": {"anvil": 1, "dusk": 0}}}
    review(league, agreed, "dusk-player", LATER).ok()
    review(league, agreed, "anvil-player", LATER).refused("dusk-player")
    evening.beat("dusk", "anvil").ok()
    review(league, agreed, "dusk-player", NOW).refused("it has been decided")


def test_the_audit_passes_an_honest_evening_and_finds_a_changed_score(league):
    history, evening = History(league), Evening(league, 4, SWISS)
    history.commit(NOW)
    evening.start().play_open()
    history.commit(NOW + timedelta(minutes=30))
    evening.rule("score", "day1-bout1", "anvil=0", "cinder=1").ok()
    evening.play_out()
    history.commit(NOW + timedelta(days=2))
    assert history.findings() == set()
    assert "lots from the host's machine" in history.audit().out
    edit(evening.cup.folder / "scores/day1-bout2.toml", "briar = 1", "briar = 5")
    assert ("day1-bout2", "changed-input") in history.findings()
    assert "after its result" in history.audit().out


def test_an_evening_that_was_run_without_git_passes_the_audit(league):
    Evening(league, 4, KNOCKOUT).start().play_out()
    (history := History(league)).commit(LATER)
    assert history.findings() == set()
    history.audit().ok()


def test_a_false_start_can_be_removed_and_made_again_but_results_cannot(league):
    history, evening = History(league), Evening(league, 3, KNOCKOUT).start()
    history.commit(NOW)
    evening.do("remove", "--yes").ok()
    history.commit(NOW)
    assert "removed before any result" in history.audit().ok().out
    evening = Evening(league, 4, KNOCKOUT).start().play_out()
    history.commit(NOW)
    history.audit().ok()
    history.git("rm", "-r", CLUB)
    assert ("day1-bout1", "removed-result") in history.findings()


def test_a_whole_event_is_run_by_issues(league, host):  # noqa: F811
    Evening(league, 3, SWISS, words={"fighter": "player", "matchday": "round"})
    github = host(NOW)

    def send(login, body):
        issue = github.send(login, body)
        github.intake(github.now + timedelta(days=2)).ok()
        if "`confirm`" in issue.answer:
            github.say(issue, login, "confirm")
            github.intake().ok()
        assert not NO_DATE.search("".join(issue.answers))
        return issue.answer

    def command(action, **given):
        return send(
            "host", f"```toml\n# fightcard command\n{to_toml({'action': action, 'tournament': 'club', **given})}```"
        )

    def report(fighter):
        path = f"{CLUB}/reports/day1-bout1/{fighter}.toml"
        return send(f"{fighter}-player", as_issue(path, {"score": {"anvil": 0, "cinder": 1}}))

    assert "Taken" in send(
        "dusk-player", as_issue(f"{CLUB}/roster/dusk.toml", {"name": "Dusk", "github": "dusk-player"})
    )
    assert "4 players" in command("start")
    late = send("eve", as_issue(f"{CLUB}/roster/eve.toml", {"name": "Eve", "github": "eve"}))
    assert "closed when the host started" in late
    assert "Taken" in report("anvil")
    assert "2 matches have no result yet" in command("next")
    assert "Taken" in report("cinder")
    assert "Every score is in" in command("result", score=["briar=1", "dusk=0"])
    assert "Round 2" in command("next")
    assert 'winner = "cinder"' in github.read(f"{CLUB}/results/day1-bout1.toml")
    assert "Done" in command("result", score=["briar=1", "cinder=0"])
    git(github.folder / "checkout", "pull", "-q", "origin", "main")
    assert "verified the draw and 3 results" in github.run("verify").ok().out
    assert github.run("audit", "--github", "--json").ok().json["findings"] == []
