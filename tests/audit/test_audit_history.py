"""How far the history is evidence: merges, dates, clones and the working tree."""

import shutil
import subprocess
from unittest import mock

from fightcard.league.plaintext import Dud
from tests.support.cli import fightcard
from tests.support.history import History, before, edit
from tests.support.leagues import after


def test_no_repository_and_no_commit_never_pass(league, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(league.root.parent))
    league.duel().play([1])
    league.run("audit").refused("no git repository", "lack of evidence")
    assert league.run("audit", "--json").refused().json["ok"] is False
    History(league).audit("--ci").refused("no commit holds this league")


def test_the_demo_needs_no_history_until_it_holds_something_real(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    fightcard("init", tmp_path / "demo", "--demo").ok()
    demo = ("-C", tmp_path / "demo")
    assert "this is the demo" in fightcard("audit", *demo).ok().out
    fightcard("audit", "--ci", *demo).refused()
    fightcard("audit", "--since", "HEAD", *demo).refused("no git repository")
    fightcard("new", "real", "--game", "duel", *demo).ok()
    fightcard("audit", *demo).refused("no git repository", "lack of evidence")
    (tmp_path / "demo/content/tournaments/real/tournament.toml").write_text("broken")
    fightcard("audit", *demo).refused("no git repository", "lack of evidence")


def test_a_strangers_clone_passes_and_a_shallow_one_does_not(history, cup, tmp_path):
    history.git("clone", "--config", "core.autocrlf=true", history.top.as_uri(), tmp_path / "whole")
    assert fightcard("audit", "--json", "-C", tmp_path / "whole").ok().json["uncommitted"] == 0
    history.git("clone", "--depth=1", history.top.as_uri(), tmp_path / "shallow")
    fightcard("audit", "-C", tmp_path / "shallow").refused("shallow", "git fetch --unshallow")
    fightcard("audit", "--ci", "-C", tmp_path / "shallow").refused("fetch-depth: 0")


def test_a_league_in_a_subfolder_is_audited(league):
    history = History(league, league.root.parent)
    cup = history.start()
    history.play(cup, 1)
    history.audit().ok()
    cup.orders("day1-bout1", "anvil", 1)
    history.commit(after(1, 5))
    assert history.findings() == {("day1-bout1", "changed-input")}


def test_a_practice_beacon_is_said_to_prove_nothing_about_the_dice(history):
    history.play(history.start(beacon="practice"), 1)
    assert "proves nothing about its dice" in history.audit().ok().out


def test_a_league_first_committed_after_its_matches_fails(history, league):
    league.duel(beacon="quicknet").play([1])
    history.commit(after(1))
    assert history.findings(now=after(1)) == {(match, "no-history") for match in ("draw", "day1-bout1", "day1-bout2")}


def test_a_practice_league_with_no_history_fails_for_lack_of_evidence(history, league):
    league.duel().play([1])
    history.commit(after(1))
    ran = history.audit(now=after(1)).refused("none here yet", "Nothing wrong was found", "lack of evidence")
    assert len(ran.out.splitlines()) == 4
    assert ran.out.startswith("An audit asks whether anything changed")
    assert "0 revealed matches" not in ran.out
    history.audit("--ci").ok()


def test_a_result_that_lied_about_a_seal_can_be_put_right(history, league):
    cup = history.start()
    cup.hand_in(1)
    cup.sealed_orders("day1-bout1", "anvil", 9)
    history.commit(before(1))
    with mock.patch("fightcard.referee.inputs.orders.read_plaintext", return_value=Dud.ILLEGAL):
        history.resolve(after(1))
    (league.root / "content/tournaments/winter/results/day1-bout1.toml").unlink()
    history.resolve(after(1, 5))
    assert "the result" in history.audit("--ci").ok().out


def test_trying_a_practice_tournament_does_not_spoil_a_real_league(history, league, cup):
    trial = league.deathmatch(name="trial")
    trial.play()
    history.commit(after(2))
    history.audit().ok()
    shutil.rmtree(trial.folder)
    history.commit(after(2, 3))
    history.audit().ok()


def test_faults_in_todays_files_leave_no_evidence(history, cup):
    cup.write("orders/day2-bout2/anvil.toml", "rounds = 06")
    history.commit(before(2))
    history.audit().refused("winter has faults", "fightcard check")


def test_uncommitted_work_counts_as_done_just_now(history, cup):
    cup.hand_in(2)
    assert "4 files changed since the last commit" in history.audit(now=before(2)).ok().out
    assert history.findings(now=after(2)) == {("day2-bout1", "late-input"), ("day2-bout2", "late-input")}
    (cup.folder / "results/day1-bout1.toml").unlink()
    history.audit("--ci", now=before(2)).refused("removed in work that is not committed")


def test_a_merged_file_arrives_with_its_merge_whatever_its_own_date(history, cup):
    history.git("switch", "--create", "player")
    cup.orders("day2-bout2", "anvil", 5)
    history.commit(before(2))
    history.git("switch", "main")
    history.git("merge", "--no-ff", "player", at=after(2))
    assert history.findings() == {("day2-bout2", "late-input")}


def test_a_hosts_git_pull_does_not_make_the_published_history_late(history, league, cup):
    history.git("branch", "laptop")
    history.play(cup, 2)
    history.git("switch", "laptop")
    league.write("content/news/hello.md", "Title: Hello")
    history.commit(after(2, 5))
    history.git("merge", "main", "-m", "Merge branch 'main' of example.org:harbour", at=after(2, 6))
    history.audit().ok()


def test_a_date_that_runs_backwards_is_not_believed(history, cup):
    history.commit(after(2))
    cup.orders("day2-bout2", "anvil", 5)
    history.commit(before(2))
    assert history.findings() == {(None, "backdated"), ("day2-bout2", "late-input")}


def test_no_commit_is_older_than_a_real_round_that_it_holds(history, cup):
    cup.hand_in(2)
    history.resolve(after(2))
    history.git("commit", "--amend", "--no-edit", at=before(2))
    assert ("day2-bout2", "late-input") in history.findings()
    history.audit().refused("which the beacon had not yet made")


def test_since_proves_that_the_history_was_only_extended(history, cup):
    noted = history.git("rev-parse", "HEAD")
    history.play(cup, 2)
    assert f"extends commit {noted[:7]}" in history.audit("--since", noted).ok().out
    history.audit("--since", "f" * 40).refused("no commit", "rewritten")


def rewrite_the_first_matchday(history, cup):
    noted = history.git("rev-parse", "HEAD")
    history.git("reset", "--hard", "HEAD~2")
    cup.hand_in(1, power={"anvil": 0})
    history.commit(before(1))
    history.resolve(after(1))
    return noted


def test_a_rewritten_history_passes_alone_and_fails_against_an_earlier_commit(history, cup):
    noted = rewrite_the_first_matchday(history, cup)
    history.audit().ok()
    assert history.findings("--since", noted) == {(None, "rewritten-history"), ("day1-bout1", "changed-result")}


def test_keeping_the_earlier_commit_as_a_merges_parent_hides_nothing(history, cup):
    noted = rewrite_the_first_matchday(history, cup)
    history.git("merge", "--strategy=ours", noted, at=after(1, 5))
    assert history.findings("--since", noted) == {("day1-bout1", "changed-result")}


def test_a_longer_history_takes_no_more_calls_of_git(history, cup):
    def calls():
        with mock.patch("subprocess.run", wraps=subprocess.run) as run:
            history.audit().ok()
        return run.call_count

    short = calls()
    edit(cup.folder / "roster/anvil.toml", '"Anvil"', '"The Anvil"')
    history.play(cup, 2)
    history.play(cup, 3)
    assert calls() == short


def test_a_note_that_tournaments_share_is_told_once_and_kept_for_each_in_json(history, league):
    cups = [league.duel(name=name) for name in ("autumn", "winter")]
    league.deathmatch(dice="host")
    for cup in cups:
        cup.play([1])
    history.commit(after(1))
    (cups[0].folder / "results/day1-bout1.toml").unlink()
    out = history.audit(now=after(1)).refused("the result was removed", "with 1 finding").out
    assert "Notes:\n  each of autumn, roost and winter\n    it is on the practice beacon" in out
    assert (out.count("practice beacon"), out.count("first appears")) == (1, 1)
    assert "\n  roost\n    its host throws the dice" in out
    notes = history.audit("--json", now=after(1)).json["notes"]
    assert [note["tournament"] for note in notes if note["kind"] == "practice"] == ["autumn", "roost", "winter"]
