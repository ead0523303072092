import re
import tomllib
from itertools import pairwise

import pytest

from fightcard.github.branch import Branch
from tests.gate.offers import SIGNING, WINTER, entry
from tests.github.hosted import obeyed
from tests.standins.github import TOKEN
from tests.support.git import commit_files, git


@pytest.fixture
def github(league, host):
    league.duel(2, seeding=None)
    return host(SIGNING)


def sign_up(github, name, login=None, **details):
    return github.open(login or name, {f"{WINTER}/roster/{name}.toml": entry(login or name)}, **details)


def accounts(github):
    return tomllib.loads(github.read("content/accounts.toml") or "")


def test_a_hand_in_is_merged_with_a_receipt_and_its_account_is_recorded(github):
    pull = sign_up(github, "newt", "Newt")
    assert "Merged 1 of 1" in github.intake().ok().out
    assert "Merged" in pull.answer
    assert accounts(github) == {"newt": pull.account_id}
    receipt = git(github.origin, "log", "-1", "--format=%B", "main~")
    for part in ("#1", "Account: newt", f"Account-id: {pull.account_id}", pull.head, "2020-01-04T18:00:00Z"):
        assert part in receipt
    assert git(github.folder / "checkout", "rev-parse", "HEAD") == git(github.origin, "rev-parse", "main")


def test_one_comment_is_kept_and_a_second_run_changes_nothing(github):
    path = f"{WINTER}/roster/newt.toml"
    pull = github.open("newt", {path: entry("newt", weapon=15)})
    github.intake().ok()
    assert "Refused" in pull.answer
    github.say(pull, "newt", pull.answer)
    github.calls.clear()
    github.intake().ok()
    assert set(github.calls) == {"list", "comments", "graphql", "issue"}
    github.amend(pull, {path: entry("newt")})
    github.intake().ok()
    assert "Merged" in pull.answer
    assert "Refused" in pull.comments[1].body


def test_drafts_and_other_pull_requests_are_left_to_the_host(github):
    left = [
        sign_up(github, "newt", draft=True),
        sign_up(github, "eft", base="other"),
        github.open("helper", {"README.md": "A fix"}),
        github.open("dependabot[bot]", {f"{WINTER}/roster/bot.toml": entry("bot")}),
    ]
    github.intake().ok()
    assert [(pull.state, pull.comments) for pull in left] == [("open", [])] * 4


def test_two_that_are_each_fine_alone_are_judged_in_turn(github):
    first, second = sign_up(github, "newt"), sign_up(github, "eft", "newt")
    github.intake().ok()
    assert first.merged_at
    assert "already has a fighter" in second.answer


def test_every_page_is_read_even_if_one_closes_meanwhile(github):
    github.page_size = 2
    pulls = [sign_up(github, f"newt{number}") for number in range(5)]
    github.after("list", lambda: github.close(pulls[0]))
    github.intake().ok()
    assert [bool(pull.merged_at) for pull in pulls] == [False, True, True, True, True]


def test_one_that_is_opened_during_the_run_is_taken_too(github):
    sign_up(github, "newt")
    github.after("merge", lambda: sign_up(github, "eft"))
    assert "Merged 2 of 2" in github.intake().ok().out


def test_a_head_that_moves_is_reviewed_again(github):
    pull = sign_up(github, "newt")
    github.before("merge", lambda: github.amend(pull, {"content/league.toml": 'name = "Mine"'}))
    github.intake().ok()
    assert not pull.merged_at
    assert "only the host can change it" in pull.answer
    assert accounts(github) == {}


def test_a_branch_that_moves_is_reviewed_against(github):
    pull = sign_up(github, "newt")
    github.after("list", lambda: github.push({f"{WINTER}/roster/eft.toml": entry("newt")}))
    github.intake().ok()
    assert "already has a fighter" in pull.answer


def test_outages_and_rate_limits_are_waited_out(github):
    pull = sign_up(github, "newt")
    github.before("list", (502, {}), (429, {"Retry-After": "7"}))
    github.before("merge", (403, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1030"}), (503, {}), (405, {}))
    github.intake().ok()
    assert pull.merged_at
    assert {7, 31} <= set(github.pauses)


def test_writes_are_a_second_apart_and_one_that_was_too_quick_is_made_again(github):
    pull = sign_up(github, "newt")
    too_quick = {"message": "Validation Failed", "errors": [{"message": "was submitted too quickly"}]}
    github.before("comment", (422, {}, too_quick))
    github.intake().ok()
    assert ("Merged" in pull.answer, github.pauses) == (True, [1, 20, 1])


def test_a_retired_version_of_the_api_is_outlived(github):
    github.versions = ["2030-01-01"]
    pull = sign_up(github, "newt")
    github.intake().ok()
    assert (github.calls.count("merge"), "Merged" in pull.answer) == (1, True)


def test_a_lost_answer_doubles_neither_merge_nor_comment(github):
    pull = sign_up(github, "newt")
    github.after("merge", (502, {}))
    github.after("comment", (502, {}))
    github.intake().ok()
    assert "Merged" in pull.answer
    assert github.calls.count("merge") == 1


def test_one_that_cannot_be_merged_stops_no_other_but_fails_the_run(github, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_OUTPUT", str(tmp_path / "output"))
    stuck, other = sign_up(github, "newt"), sign_up(github, "eft")
    github.before("merge", *[(500, {})] * 4)
    github.intake().refused("#1 could not be finished")
    assert (bool(stuck.merged_at), bool(other.merged_at)) == (False, True)
    assert not (tmp_path / "output").exists()
    github.intake().ok()
    assert stuck.merged_at
    assert (tmp_path / "output").read_text() == "as-of=2020-01-04T18:00:00Z\n"


def test_a_conflict_or_a_locked_conversation_halts_nothing(github):
    conflicted, locked = sign_up(github, "newt", conflicts=True), sign_up(github, "eft")
    github.before("comment", (403, {}))
    github.intake().ok()
    assert "conflicts" in conflicted.answer
    assert locked.merged_at


def test_a_long_rate_limit_or_a_bad_token_is_a_clear_fault(github, monkeypatch):
    github.before("list", (403, {"Retry-After": "3000"}))
    github.intake().refused("rate limit")
    monkeypatch.setenv("GITHUB_TOKEN", f"old-{TOKEN}")
    assert TOKEN not in github.intake().refused("401: Bad credentials").text
    monkeypatch.delenv("GITHUB_TOKEN")
    github.intake().refused("GITHUB_TOKEN is not set")


def test_the_next_run_finishes_one_that_was_killed_after_a_merge(github, monkeypatch):
    def kill(*_):
        raise SystemExit(137)

    pull = sign_up(github, "newt")
    with monkeypatch.context() as patch:
        patch.setattr("fightcard.github.pulls.Pulls.answer", kill)
        assert github.intake().code == 137
    assert (bool(pull.merged_at), pull.comments, accounts(github)) == (True, [], {})
    github.intake().ok()
    assert "Merged" in pull.answer
    assert accounts(github) == {"newt": pull.account_id}


def test_a_claimed_login_gains_nothing_and_a_renamed_account_loses_nothing(github):
    first = sign_up(github, "newt")
    github.intake().ok()
    github.ids |= {"newt": 9, "salamander": first.account_id}
    mended = {f"{WINTER}/roster/newt.toml": entry("newt", name="Newt II")}
    claimed, renamed = github.open("newt", mended), github.open("salamander", mended)
    github.intake().ok()
    assert (bool(claimed.merged_at), bool(renamed.merged_at)) == (False, True)
    assert accounts(github) == {"newt": first.account_id, "salamander": first.account_id}


def test_a_broken_league_holds_hand_ins_and_says_whose_fault_it_is(github):
    pull = sign_up(github, "newt")
    github.push({f"{WINTER}/rulings.toml": "[[rulings"})
    github.intake().refused("rulings.toml")
    assert "the league itself is broken" in pull.answer
    github.push({f"{WINTER}/rulings.toml": None})
    github.intake().ok()
    assert pull.merged_at


def test_a_description_cannot_close_a_rivals_pull_request(github):
    github.close(sign_up(github, "eft"))
    sly, rival = sign_up(github, "newt", body="Closes #3"), sign_up(github, "eft", body="Fixes #1")
    github.intake().ok()
    assert "would close number 3" in sly.answer
    assert rival.merged_at


def test_players_text_stays_text_in_comments_and_logs(github, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    text = "``` @everyone <img src=x> ##[error]x"
    files = {f"{WINTER}/roster/newt.toml": f'"{text}" = 1', f"{WINTER}/roster/a\n::error::b.toml": ""}
    pull = github.open("newt", files)
    ran = github.intake().ok()
    assert "::error::b" in ran.out
    assert (obeyed(ran.out), ran.err) == ([], "")
    assert "@everyone" in pull.answer
    assert "@everyone" not in re.sub(r"(?ms)^(`{3,})text$.*?^\1`*$", "", pull.answer)


def test_a_receipt_for_a_pull_request_that_github_no_longer_shows_halts_nothing(github):
    receipt = "Pull-request: #99\nAccount: gone\nAccount-id: 5\nHead: abc\nLast-changed: 2020-01-01T00:00:00Z"
    commit_files(github.origin, "main", "main", {"README.md": "x"}, f"A hand-in\n\n{receipt}")
    pull = sign_up(github, "newt")
    github.intake().ok()
    assert accounts(github) == {"newt": pull.account_id}


def test_the_repositorys_owner_keeps_one_comment_without_being_listed_as_a_host(github):
    github.push({"content/league.toml": 'name = "Harbour"'})
    github.token_owner = "host"
    pull = github.open("newt", {f"{WINTER}/roster/newt.toml": entry("newt", weapon=15)})
    for _ in range(2):
        github.intake().ok()
    assert len(pull.comments) == 1


@pytest.mark.parametrize("checkout", [("--detach",), ("-b", "local", "--track", "origin/main")])
def test_the_leagues_branch_is_found_from_a_detached_or_renamed_checkout(github, checkout):
    git(github.folder / "checkout", "checkout", "-q", *checkout)
    pull = sign_up(github, "newt")
    github.intake().ok()
    assert pull.merged_at
    assert git(github.folder / "checkout", "rev-parse", "HEAD") == git(github.origin, "rev-parse", "main")


def test_the_log_names_a_pull_request_before_its_faults_each_time_that_it_is_refused(github):
    path = f"{WINTER}/roster/newt.toml"
    pull = github.open("newt", {path: entry("newt", weapon=15)})
    sign_up(github, "eft")
    github.after("merge", lambda: github.amend(pull, {path: entry("newt", weapon=16)}))
    lines = github.intake().ok().out.splitlines()
    above_faults = [above for above, line in pairwise(lines) if path in line]
    assert above_faults == ["#1 from newt: refused"] * 2


def test_an_interrupt_during_a_push_ends_the_run_even_if_the_push_arrived(github, monkeypatch):
    signed_in = Branch._signed_in

    def interrupted(branch, *arguments):
        output = signed_in(branch, *arguments)
        if arguments[0] == "push":
            raise KeyboardInterrupt
        return output

    sign_up(github, "newt")
    second = sign_up(github, "eft")
    monkeypatch.setattr(Branch, "_signed_in", interrupted)
    assert github.intake().code == 130
    assert not second.merged_at
