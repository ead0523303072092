"""CI can be hours late. That must forfeit nobody, and let nobody choose with the beacon in hand."""

from dataclasses import replace

import pytest

from fightcard.core.times import iso
from tests.gate.offers import SIGNING, WEEK_ONE, WINTER, entry, orders
from tests.support.git import git
from tests.support.leagues import after, deadline

ANVIL = f"{WINTER}/orders/day1-bout1/anvil.toml"
HOLD = f"{WINTER}/holds/day1-bout1.toml"


def test_a_punctual_first_hand_in_is_merged_however_late_the_run(github):
    pull = github.open("anvil-player", {ANVIL: orders()})
    github.now = after(1)
    github.open("briar-player", {"README.md": "Another account's change counts for nothing"})
    assert "late but punctual" in github.intake(after(1, 9)).ok().out
    assert pull.merged_at


def test_a_punctual_replacement_is_merged_late_too(github):
    pull = github.open("dusk-player", {f"{WINTER}/orders/day1-bout1/dusk.toml": orders()})
    github.intake(after(1)).ok()
    assert pull.merged_at


def test_nothing_is_merged_once_the_result_is_written(github):
    pull = github.open("anvil-player", {ANVIL: orders()})
    github.run("ci", "resolve", "--now", after(1).isoformat()).ok()
    github.intake(after(1)).ok()
    assert "it has been decided" in pull.answer


@pytest.mark.parametrize(
    ("change", "by"),
    [("amend", "anvil-player"), ("close", "anvil-player"), ("close", "host"), ("edit", "anvil-player")],
)
def test_spoiling_the_last_version_after_the_close_makes_the_match_wait(github, change, by):
    github.page_size = 1
    _, last = (github.open("anvil-player", {ANVIL: orders(power)}) for power in (1, 9))
    github.now = after(1)
    {
        "amend": lambda: github.amend(last, {ANVIL: orders(10)}),
        "close": lambda: github.close(last, by),
        "edit": lambda: (github.happen(last, "renamed"), github.start_check(last)),
    }[change]()
    github.intake(after(1, 3)).ok()
    assert f"by {by} before the league had read it" in github.run("ci", "resolve").ok().out
    assert github.read(f"{WINTER}/results/day1-bout1.toml") is None
    assert github.read(f"{WINTER}/results/day1-bout2.toml")


def test_what_was_no_version_at_the_close_chooses_nothing(github):
    refused = github.open("anvil-player", {ANVIL: "rounds = 3"})
    github.intake().ok()
    _, older, last, shelved = (github.open("anvil-player", {ANVIL: orders(power)}) for power in (1, 2, 9, 3))
    github.close(shelved)
    github.now = after(1)
    github.close(older)
    github.close(refused)
    github.reopen(shelved)
    github.open("anvil-player", {ANVIL: orders(4)})
    github.intake().ok()
    assert [pull for pull in github.pulls.values() if pull.merged_at] == [last]
    assert github.read(HOLD) is None


@pytest.mark.parametrize("meddling", ["comment", "label", "edit", "close and reopen", "copy the commit"])
def test_nothing_that_others_do_after_the_close_voids_a_punctual_hand_in(github, meddling):
    pull = github.open("anvil-player", {ANVIL: orders()})
    github.now = after(1)
    github.say(pull, "dusk-player", "Good luck!")
    {
        "comment": lambda: None,
        "label": lambda: github.happen(pull, "labeled", "host"),
        "edit": lambda: github.start_check(pull, "host"),
        "close and reopen": lambda: (github.close(pull, "host"), github.reopen(pull, "host")),
        "copy the commit": lambda: github.start_check(replace(pull, number=9, login="dusk-player")),
    }[meddling]()
    assert "late but punctual" in github.intake(after(1, 9)).ok().out
    assert f"Last-changed: {iso(WEEK_ONE)}" in git(github.origin, "log", "main")


@pytest.mark.parametrize("starts_a_run", [False, True])
def test_a_force_push_back_to_a_punctual_commit_is_late(github, starts_a_run):
    pull = github.open("anvil-player", {ANVIL: orders(1)})
    first = pull.head
    github.amend(pull, {ANVIL: orders(9)})
    github.now, pull.head = after(1), first
    github.happen(pull, "head_ref_force_pushed", "friend")
    if starts_a_run:
        github.start_check(pull, "friend")
    github.intake().ok()
    assert "too late" in pull.answer


def test_of_two_untouched_versions_the_newer_is_taken(github):
    older, newer = (github.open("anvil-player", {ANVIL: orders(power)}) for power in (1, 9))
    github.intake(after(1)).ok()
    assert (bool(older.merged_at), bool(newer.merged_at)) == (False, True)


def test_closing_a_version_while_intake_runs_makes_the_match_wait(github):
    _, last = (github.open("anvil-player", {ANVIL: orders(power)}) for power in (1, 9))
    github.before("merge", lambda: github.close(last))
    github.intake(after(1)).ok()
    assert 'how = "closed"' in github.read(HOLD)


def test_intakes_own_comments_and_merges_are_not_held_against_the_player(github):
    ahead = github.open("anvil-player", {f"{WINTER}/orders/day2-bout2/anvil.toml": orders()})
    faulty = github.open("anvil-player", {ANVIL: "rounds = 3"})
    punctual = github.open("anvil-player", {ANVIL: orders()})
    github.before("merge", None, *[(500, {})] * 4)
    github.intake(after(1)).refused("#3 could not be finished")
    assert ahead.updated_at == faulty.updated_at == after(1)
    github.intake(after(1, 5)).ok()
    assert punctual.merged_at


def test_a_copied_note_does_not_backdate_a_hand_in(github):
    pull = github.open("anvil-player", {ANVIL: orders()})
    github.before("merge", *[(500, {})] * 4)
    github.push({f"{WINTER}/rulings.toml": "[[rulings"})
    github.intake().refused()
    github.push({f"{WINTER}/rulings.toml": None})
    github.now = after(1)
    note, pull.comments = pull.answer, []
    github.say(pull, "anvil-player", note)
    github.runs.clear()
    github.intake().ok()
    assert "too late" in pull.answer


def test_late_sign_ups_go_before_orders_that_rest_on_the_unwritten_draw(league, host):
    league.duel(2)
    github = host(SIGNING)
    early = github.open("anvil-player", {ANVIL: orders()})
    sign_up = github.open("newt", {f"{WINTER}/roster/newt.toml": entry("newt")})
    github.before("merge", *[(500, {})] * 4)
    github.intake(WEEK_ONE).refused()
    assert not early.merged_at
    github.intake().ok()
    assert sign_up.merged_at
    assert "anvil is not in day1-bout1" in early.answer
    github.run("ci", "resolve", "--now", WEEK_ONE.isoformat()).ok()


def test_a_run_that_straddles_the_reveal_resolves_only_what_intake_saw(github, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_OUTPUT", str(tmp_path / "output"))
    github.intake(deadline(1)).ok()
    pull = github.open("anvil-player", {ANVIL: orders()})
    github.run("ci", "resolve", "--now", (tmp_path / "output").read_text().strip().removeprefix("as-of=")).ok()
    github.intake(after(1)).ok()
    assert pull.merged_at


@pytest.mark.parametrize("friend_acts", [False, True])
def test_a_friend_cannot_choose_the_version_by_closing_what_a_description_names(github, friend_acts):
    friends = github.open("friend", {"README.md": "x"})
    first = github.open("anvil-player", {ANVIL: orders(1)}, body="Closes #1")
    second = github.open("anvil-player", {ANVIL: orders(9)})
    github.now = after(1)
    if friend_acts:
        github.close(friends)
    github.intake().ok()
    assert (bool(first.merged_at), bool(second.merged_at)) == (False, True)


@pytest.mark.parametrize("friend_acts", [False, True])
def test_a_friend_cannot_choose_the_version_by_taking_the_id_of_a_sign_up_in_it(league, host, friend_acts):
    league.duel().orders("day1-bout1", "dusk", 3)
    league.duel(0, "spring", signups_close=deadline(5), schedule={"first": deadline(6), "every": "7d"})
    league.resolve(after(0))
    github, newt = host(WEEK_ONE), "content/tournaments/spring/roster/newt.toml"
    friends = github.open("friend", {newt: entry("friend")}, draft=True)
    first = github.open("anvil-player", {ANVIL: orders(1), newt: entry("anvil-player")})
    second = github.open("anvil-player", {ANVIL: orders(9)})
    friends.draft = not friend_acts
    github.intake(after(1)).ok()
    assert (bool(first.merged_at), bool(second.merged_at)) == (False, True)


def test_punctual_orders_that_wait_for_a_pairing_are_merged_before_their_match(league, host, tmp_path, monkeypatch):
    cup = league.duel(3, stages=[{"format": "knockout"}])
    cup.hand_in(1)
    cup.orders("day2-bout1", "anvil", 1)
    league.resolve(after(0))
    github = host(WEEK_ONE)
    pull = github.open("briar-player", {f"{WINTER}/orders/day2-bout1/briar.toml": orders(9)})
    monkeypatch.setenv("GITHUB_OUTPUT", str(tmp_path / "output"))
    for hours in (2, 3):
        github.intake(after(2, hours)).ok()
        github.run("ci", "resolve", "--now", (tmp_path / "output").read_text().split("=")[-1].strip()).ok()
    assert pull.merged_at
    assert 'winner = "briar"' in github.read(f"{WINTER}/results/day2-bout1.toml")


def test_orders_that_wait_for_the_host_hold_nothing_else_back(league, host, tmp_path, monkeypatch):
    league.duel(3, stages=[{"format": "knockout"}])
    league.resolve(after(0))
    github = host(WEEK_ONE)
    pull = github.open("briar-player", {f"{WINTER}/orders/day2-bout1/briar.toml": orders()})
    monkeypatch.setenv("GITHUB_OUTPUT", str(tmp_path / "output"))
    github.intake(after(2)).ok()
    assert "Not yet" in pull.answer
    assert (tmp_path / "output").read_text() == f"as-of={iso(after(2))}\n"


def test_a_refusal_that_an_earlier_release_wrote_is_still_known_for_one(github):
    refused = github.open("anvil-player", {ANVIL: "rounds = 3"})
    github.intake().ok()
    (comment,) = refused.comments
    assert " verdict=refused" in comment.body
    comment.body = comment.body.replace(" verdict=refused", "")
    github.now = after(1)
    github.close(refused)
    github.intake().ok()
    assert github.read(HOLD) is None


def test_a_pull_request_is_still_dated_once_github_has_forgotten_its_run(github):
    pull = github.open("anvil-player", {ANVIL: orders()})
    github.push({f"{WINTER}/rulings.toml": "[[rulings"})
    github.intake().refused()
    github.push({f"{WINTER}/rulings.toml": None})
    github.now = after(1)
    github.say(pull, "dusk-player", "Good luck!")
    github.runs.clear()
    assert "late but punctual" in github.intake().ok().out
