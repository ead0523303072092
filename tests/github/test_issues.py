"""An issue is a hand-in. The last one before the close counts, and nothing done afterwards chooses another."""

import json
from datetime import timedelta

import pytest

from fightcard.core import limits
from fightcard.core.times import iso
from fightcard.github.issues import digest
from fightcard.league.writing import to_toml
from tests.gate.offers import ROOST, SIGNING, WEEK_ONE, WINTER, entry, orders
from tests.github.hosted import as_issue, obeyed
from tests.support.git import git
from tests.support.leagues import after, blows, deadline

ANVIL = f"{WINTER}/orders/day1-bout1/anvil.toml"
RESULT = f"{WINTER}/results/day1-bout1.toml"
HOLD = f"{WINTER}/holds/day1-bout1.toml"


def version(github, power, login="anvil-player"):
    github.now += timedelta(minutes=1)
    return github.send(login, as_issue(ANVIL, orders(power)))


def is_in(github, power):
    return github.read(ANVIL) == to_toml(orders(power)).strip()


def tip(github):
    return git(github.origin, "rev-parse", "main")


def test_a_hand_in_is_taken_with_a_receipt_answered_once_and_closed(github):
    issue = version(github, 9)
    assert "Read 1 issue." in github.intake().ok().out
    assert is_in(github, 9)
    assert git(github.origin, "log", "-1", "--format=%B", "main").splitlines()[:7] == [
        "Add anvil's orders for winter day1-bout1 (#1)",
        "",
        "Issue: #1",
        "Account: anvil-player",
        f"Account-id: {issue.account_id}",
        f"Head: {digest(issue.body)}",
        f"Last-changed: {iso(issue.created_at)}",
    ]
    assert f"anvil-player = {issue.account_id}" in github.read("content/accounts.toml")
    assert issue.state == "closed"
    before = tip(github)
    github.reopen(issue)
    github.intake().ok()
    assert (tip(github), issue.state) == (before, "open")
    (answer,) = issue.answers
    assert "**Taken.**" in answer and "your opponent can read them" in answer


def test_sealed_orders_are_filed_whole_whatever_their_line_ends(league, host):
    sealed = league.duel().sealed_orders("day1-bout1", "anvil", 9)
    text = sealed.read_text(encoding="utf-8")
    sealed.unlink()
    github = host(WEEK_ONE)
    github.send("anvil-player", as_issue(ANVIL, text).replace("\n", "\r\n"))
    github.intake().ok()
    assert github.read(ANVIL) == text.strip()


@pytest.mark.parametrize("channels", ["ii", "ip", "pi", "pip"])
def test_the_last_version_counts_by_whichever_channel_however_late_the_run(github, channels):
    for power, channel in enumerate(channels):
        github.now += timedelta(minutes=1)
        version(github, power) if channel == "i" else github.open("anvil-player", {ANVIL: orders(power)})
    github.now += timedelta(minutes=5)
    for pull in github.pulls.values():
        github.say(pull, "dusk-player", "A comment does not make it newer.")
    github.now = after(1)
    late = version(github, 16)
    github.intake(after(1, 9)).ok()
    assert is_in(github, len(channels) - 1)
    assert "is closed" in late.answer
    github.run("ci", "resolve").ok()
    assert github.read(RESULT)


def test_closing_reopening_and_comments_choose_nothing(github):
    github.page_size = 2
    given_up, first, last = (version(github, power) for power in (1, 2, 9))
    github.edit(given_up, "anvil-player", as_issue(ANVIL, orders(5)))
    github.close(first)
    github.now = after(1)
    github.reopen(first)
    github.close(last, "host")
    github.edit(given_up, "anvil-player", as_issue(ANVIL, orders(6)))
    for login in ("dusk-player", "anvil-player", "host"):
        github.say(last, login, "<!-- fightcard final -->\n\n**Refused.**")
    github.intake().ok()
    assert is_in(github, 9)
    assert "has been edited" in given_up.answer
    assert github.read(HOLD) is None


@pytest.mark.parametrize(("editor", "erases"), [("anvil-player", False), ("anvil-player", True), ("host", True)])
def test_an_edit_after_the_close_makes_the_match_wait_for_a_ruling(github, editor, erases):
    version(github, 1)
    last = version(github, 9)
    github.now = after(1)
    github.edit(last, editor, "Never mind.")
    if erases:
        last.revisions[0].text = None
    github.intake().ok()
    said = github.run("ci", "resolve").ok().out
    assert f"anvil-player’s hand-in, #2 on GitHub, was edited by {editor} before the league had read it" in said
    assert "**Spoilt.**" in last.answer
    assert github.read(RESULT) is None

    moved = ("day1-bout1", "--deadline", iso(after(1, 48)), "--reason", "Again.", "--yes")
    github.run("rule", "postpone", "winter", *moved).ok()
    assert "day1-bout1" not in github.run("resolve", "--now", iso(after(1, 3))).ok().out
    assert "day1-bout1  dusk beat anvil" in github.run("resolve", "--now", iso(after(1, 50))).ok().out
    github.run("verify").ok()


@pytest.mark.parametrize("sends_again", [False, True])
def test_a_writers_edit_before_the_close_costs_the_player_nothing(github, sends_again):
    issue = version(github, 9)
    github.edit(issue, "host", as_issue(ANVIL, orders(0)))
    github.intake().ok()
    assert "**Send it again.**" in issue.answer
    assert github.read(ANVIL) is None
    if sends_again:
        version(github, 9)
    github.intake(after(1)).ok()
    assert (is_in(github, 9), bool(github.read(HOLD))) == (sends_again, not sends_again)


def test_an_edit_to_what_was_read_or_was_no_hand_in_holds_nothing(github):
    refused, taken = github.send("anvil-player", as_issue(ANVIL, "rounds = 3\n")), version(github, 9)
    github.intake().ok()
    question = github.send("anvil-player", "When is the final?")
    before, github.now = tip(github), after(1)
    for issue in (refused, taken, question):
        github.edit(issue, "anvil-player", as_issue(ANVIL, orders(1)))
    github.intake().ok()
    assert tip(github) == before


@pytest.mark.parametrize("is_seen_in_time", [False, True])
def test_an_issue_that_was_deleted_unread_is_told_and_holds_what_has_closed(github, is_seen_in_time):
    github.delete(version(github, 9))
    if is_seen_in_time:
        github.intake().ok()
    for hours in (2, 3):
        github.intake(after(1, hours)).ok()
    (notice,) = github.issues.values()
    assert "Number 1 was deleted" in notice.body
    assert ("deleted unread" in github.run("ci", "resolve").ok().out) != is_seen_in_time


def test_a_changed_answer_is_a_new_comment(league, host):
    league.duel()
    github = host(SIGNING)
    path = f"{WINTER}/orders/day1-bout2/anvil.toml"
    issue, pull = github.send("anvil-player", as_issue(path, orders())), github.open("anvil-player", {path: orders()})
    for now in (SIGNING, SIGNING, WEEK_ONE):
        github.intake(now).ok()
    for comments in (issue.comments, pull.comments):
        assert [comment.body.split("**")[1].partition(":")[0] for comment in comments] == ["Not yet", "Refused"]


def test_a_late_sign_up_is_taken_unless_its_author_spoilt_a_version(league, host):
    league.duel(2)
    github = host(SIGNING)
    roster = f"{WINTER}/roster/{{}}.toml".format
    punctual = github.send("newt", as_issue(roster("newt"), entry("newt")))
    spoilt, other = (github.send("fox", as_issue(roster(name), entry("fox"))) for name in ("fox", "vixen"))
    github.now = after(0)
    github.edit(spoilt, "fox", "")
    github.intake().ok()
    assert "**Taken.**" in punctual.answer
    assert "you edited your issue 2" in other.answer


@pytest.mark.parametrize("step", ["comment", "close_issue"])
def test_a_run_that_fails_after_the_commit_loses_and_doubles_nothing(github, step):
    issues = [version(github, power) for power in (1, 9)]
    github.before(step, *[(403, {})] * 2)
    github.intake().ok()
    before = tip(github)
    github.intake().ok()
    assert (tip(github), is_in(github, 9)) == (before, True)
    assert [(len(issue.answers), issue.state) for issue in issues] == [(1, "closed")] * 2


def test_nothing_is_resolved_if_the_issues_cannot_be_listed_but_a_league_may_have_none(github):
    version(github, 9)
    github.before("graphql", *[(502, {})] * 4)
    github.intake(after(1)).refused("GitHub answered 502")
    github.has_issues = False
    github.intake().ok()
    assert github.read(ANVIL) is None


def test_strangers_floods_and_hostile_text_change_nothing_and_hold_up_nobody(github, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    hostile = "```\n@everyone ::error::x ##[error]y #1 $(id)"
    flood = [github.send("pest", as_issue(ANVIL, orders())) for _ in range(60)]
    crowd = [github.send(f"pest-{number}", as_issue(ANVIL, orders())) for number in range(12)]
    odd = {
        "larger than 64 kB": as_issue(ANVIL, "# " + "é" * limits.ISSUE_BYTES),
        "more than one hand-in": as_issue(ANVIL, orders()) * 2,
        "no player's to hand in": as_issue(f"{WINTER}/rulings.toml", "a = 1\n"),
        "holds no file": as_issue(ANVIL, ""),
        "@everyone": as_issue(ANVIL, f"rounds = {json.dumps(hostile)}\n"),
        "arrived empty": "",
    }
    sent = {words: github.send("anvil-player", body, "Hand-in: winter") for words, body in odd.items()}
    question, players = github.send("anvil-player", "When is the final?"), version(github, 9)
    before = tip(github)
    assert not obeyed(github.intake(deadline(1)).ok().out)
    assert git(github.origin, "rev-parse", "main^") == before
    assert "**Taken.**" in players.answer
    assert sum(len(issue.answers) for issue in (*flood, *crowd)) == limits.STRANGERS_ANSWERED
    for words, issue in sent.items():
        assert words in issue.answer
    assert "````text\n" in sent["@everyone"].answer

    github.intake().ok()
    assert [len(issue.answers) for issue in flood] == [1] * 6 + [0] * 54
    assert all(len(issue.answers) == 1 for issue in crowd)
    assert (question.answers, question.state) == ([], "open")


def test_strangers_who_have_been_answered_leave_room_for_the_next(league, host, monkeypatch):
    monkeypatch.setattr(limits, "STRANGERS_ANSWERED", 1)
    league.deathmatch(voting="ballots", stages=[{"format": "knockout"}])
    league.resolve(after(0))
    github = host(WEEK_ONE)
    early = github.send("pest", as_issue(f"{ROOST}/ballots/day2-bout1/pest.toml", {"for": "anvil"}))
    newcomer = github.send("newt", as_issue(f"{ROOST}/roster/newt.toml", "name = 3\n"))
    for _ in range(2):
        github.intake().ok()
    assert (len(early.answers), len(newcomer.answers)) == (1, 1)


def test_a_later_turn_is_handed_in_and_held_like_the_first(league, host):
    cup = league.duel_by_turns()
    for fighter in ("anvil", "dusk"):
        cup.orders("day1-bout1", fighter, blows(1)[:1])
    league.resolve(after(1))
    github = host(after(1, 3))
    turn = {"rounds": orders(2)["rounds"][:1]}
    anvil, dusk = (f"{WINTER}/orders/day1-bout1/turn2/{fighter}.toml" for fighter in ("anvil", "dusk"))
    taken, spoilt = github.send("anvil-player", as_issue(anvil, turn)), github.send("dusk-player", as_issue(dusk, turn))
    github.now = after(1, 26)
    github.edit(spoilt, "anvil-player", "")
    github.intake().ok()
    assert "**Taken.**" in taken.answer and github.read(anvil) == to_toml(turn).strip()
    assert "was edited by anvil-player" in github.run("ci", "resolve").ok().out


def test_a_run_that_fails_after_taking_a_later_issue_still_holds_for_a_deleted_one(github):
    github.delete(version(github, 9))
    github.send("dusk-player", as_issue(ANVIL.replace("anvil", "dusk"), orders()))
    github.before("issue", *[(502, {})] * 4)
    github.intake(after(1)).refused("GitHub answered 502")
    github.intake().ok()
    assert "deleted" in github.read(HOLD)


def test_turning_issues_off_after_the_close_costs_nobody_a_hand_in(github):
    version(github, 1)
    github.intake().ok()
    version(github, 9)
    github.has_issues = False
    github.intake(after(1)).refused("turn Issues on")
    github.has_issues = True
    github.intake().ok()
    assert is_in(github, 9)


def test_a_text_that_github_will_not_store_is_refused_and_holds_up_nobody(github):
    hook = github.origin / "hooks" / "pre-receive"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(
        '#!/bin/sh\nread old new ref\ngit grep -q token-like "$new" || exit 0\n'
        "echo 'GITHUB PUSH PROTECTION: Push cannot contain secrets'; exit 1\n",
        newline="\n",
    )
    hook.chmod(0o755)
    blocked = github.send("anvil-player", as_issue(ANVIL, to_toml(orders()).replace("\n", " # token-like\n", 1)))
    github.intake().ok()
    assert ("takes for a secret" in blocked.answer, github.read(ANVIL)) == (True, None)


def test_a_broken_league_holds_an_issue_as_it_does_a_pull_request(github):
    issue = version(github, 9)
    github.push({f"{WINTER}/rulings.toml": "[[rulings"})
    assert "#1 from anvil-player: held, as the league itself is broken" in github.intake().refused("rulings.toml").out
    assert "the league itself is broken" in issue.answer
    github.push({f"{WINTER}/rulings.toml": None})
    github.intake().ok()
    assert is_in(github, 9)
