import json

import pytest

from fightcard.github.branch import Branch
from tests.gate.offers import SIGNING, WINTER, entry
from tests.github.hosted import obeyed
from tests.support.cli import fightcard
from tests.support.git import git
from tests.support.leagues import after

RESOLVE = ("ci", "resolve", "--now", after(1).isoformat())


@pytest.fixture
def check(league, host, tmp_path, monkeypatch):
    def run(files):
        event = {"pull_request": github.describe(github.open("newt", files))}
        (tmp_path / "event").write_text(json.dumps(event))
        return github.run("ci", "check")

    league.duel()
    github = host(SIGNING)
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(tmp_path / "event"))
    return run


def test_the_check_goes_by_githubs_clock_however_late_it_runs(check):
    check({f"{WINTER}/roster/newt.toml": entry("newt")}).ok()


def test_an_annotation_holds_players_text_as_text(check):
    ran = check({f"{WINTER}/roster/a,b: 100%\n##[x].toml": "x = 1"}).refused()
    (line,) = obeyed(ran.out)
    assert line.startswith(f"::error file={WINTER}/roster/a%2Cb%3A 100%25\\u000a## [x].toml,line=1::")
    assert "##[" not in line


def test_what_is_no_hand_in_fails_the_check_only_if_it_breaks_the_league(check):
    assert "Not a hand-in" in check({"README.md": "Hello", "tool.py": ""}).ok().out
    check({f"{WINTER}/rulings.toml": "[[rulings"}).refused("rulings.toml")


def test_results_are_committed_once(league, host):
    league.duel().hand_in(1)
    github = host(after(1))
    github.run(*RESOLVE).ok()
    tip = git(github.origin, "log", "-1", "--format=%H %s", "main")
    assert tip.endswith("Resolve 2 matches")
    github.run(*RESOLVE).ok()
    assert git(github.origin, "log", "-1", "--format=%H %s", "main") == tip
    assert not git(github.folder / "checkout", "status", "--porcelain")
    github.run("verify").ok()


def test_a_push_that_loses_a_race_is_worked_out_again_from_the_new_tip(league, host, tmp_path, monkeypatch):
    def lose_once(*arguments):
        monkeypatch.setattr(Branch, "push", push)
        ruling = {"kind": "award", "date": after(0), "reason": "Agreed.", "match": "day1-bout1", "winner": "dusk"}
        github.push({f"{WINTER}/rulings.toml": {"rulings": [ruling]}})
        return push(*arguments)

    league.duel().hand_in(1)
    github, push = host(after(1)), Branch.push
    monkeypatch.setattr(Branch, "push", lose_once)
    assert "Starting again" in github.run(*RESOLVE, "--audit", tmp_path / "audit.json").ok().out
    assert github.read(f"{WINTER}/results/day1-bout1.toml") is None
    assert github.read(f"{WINTER}/results/day1-bout2.toml")
    assert (tmp_path / "audit.json").is_file()


def test_a_local_commit_is_never_dropped(league, host):
    league.duel()
    github = host(after(1))
    git(github.folder / "checkout", "commit", "--allow-empty", "-m", "Mine")
    github.run(*RESOLVE).refused("commits that GitHub lacks")


def test_the_guard_passes_on_the_exit_code_and_nothing_else(league, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    league.duel().write("roster/newt.toml", '"##[error]boom" = 1')
    ran = fightcard("ci", "guard", "check", "-C", league.root).refused("##[error]boom")
    assert (obeyed(ran.out), ran.err) == ([], "")
