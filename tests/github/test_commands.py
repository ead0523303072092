"""A host's commands by issue, a template's copy, and reminders."""

import re
from datetime import timedelta

import pytest

from tests.gate.offers import SIGNING, WEEK_ONE, WINTER
from tests.github.hosted import mentioned, obeyed
from tests.support.git import git
from tests.support.leagues import after, deadline

RULINGS = f"{WINTER}/rulings.toml"


def withdraw(github, login="host"):
    return github.command("rule withdraw", login, tournament="winter", fighter="Anvil", reason="@all $(left) `us`")


def test_a_ruling_is_previewed_and_made_once_when_a_host_confirms(github):
    issue = withdraw(github)
    github.say(issue, "host", "confirm")  # before there was anything to confirm
    github.intake().ok()
    for _ in range(8):
        github.say(issue, "anvil-player", "confirm")
    github.say(issue, "host", "confirm").edited_at = github.now
    github.intake().ok()
    (preview,) = issue.answers
    assert "With this ruling, in Winter" in preview
    assert github.read(RULINGS) is None

    github.say(issue, "host", "Confirm\r\n\r\n> what the league wrote")
    github.before("comment", (403, {}))
    for _ in range(3):
        github.intake().ok()
    assert github.read(RULINGS).count('kind = "withdraw"') == 1
    assert (len(issue.answers), "**Done.**" in issue.answer, issue.state) == (2, True, "closed")
    assert "@all" not in git(github.origin, "log", "main")


def test_a_ruling_that_would_now_do_something_else_is_previewed_again(github):
    issue = withdraw(github)
    github.intake().ok()
    github.now = after(1)
    github.say(issue, "host", "confirm")
    for hours in (2, 3):
        github.intake(after(1, hours)).ok()
    assert (len(issue.answers), "has moved on" in issue.answer) == (2, True)
    assert github.read(RULINGS) is None


def test_only_an_unedited_open_command_from_a_host_is_obeyed(github):
    github.push({"content/accounts.toml": {"host": github.id_of("host")}})
    before = git(github.origin, "rev-parse", "main")
    strangers, impostors = (github.command("settings", login, name="Mine") for login in ("anvil-player", "host"))
    impostors.account_id += 500
    edited, dropped = (github.command("settings", name="Mine") for _ in range(2))
    github.edit(edited, "friend", edited.body)
    github.close(dropped)
    wrong = [github.command("run"), github.command("settings", name=3), github.command("settings", nmae="x")]
    github.intake().ok()
    assert git(github.origin, "rev-parse", "main") == before
    assert "Only a host" in strangers.answer and "Only a host" in impostors.answer
    assert "has been edited" in edited.answer
    assert dropped.answers == []
    for issue, words in zip(wrong, ["is not", "must be text", "takes no `nmae`"], strict=True):
        assert words in issue.answer


@pytest.mark.parametrize(
    ("template", "hosts", "maker", "adopted"),
    [
        ("makers/fightcard", [], "host", ["host"]),
        ("makers/fightcard", [], "member", ["member"]),
        ("example/harbour", ["old"], "host", ["host"]),
        ("makers/fightcard", ["old"], "host", None),  # renamed since
        (None, [], "host", ["host"]),
    ],
)
def test_a_copy_of_a_template_learns_its_owner_and_address(league, host, template, hosts, maker, adopted):
    league.write("content/league.toml", {"name": "Demo", "repository": "example/harbour", "hosts": hosts})
    github = host(WEEK_ONE)
    github.template, github.maker = template, maker
    github.intake().ok()
    github.intake().ok()
    settings = github.read("content/league.toml")
    assert (f'hosts = ["{(adopted or ["-"])[0]}"]' in settings) == bool(adopted)
    assert ('url = "https://host.github.io/harbour/"' in settings) == bool(adopted)
    assert git(github.origin, "rev-list", "--count", "main") == ("2" if adopted else "1")


@pytest.mark.parametrize("why", ["the template that others copy", "GitHub answered 502"])
def test_a_copy_that_is_left_without_a_host_says_why(league, host, monkeypatch, why):
    league.write("content/league.toml", {"name": "Demo", "repository": "example/harbour"})
    github = host(WEEK_ONE)
    github.is_template = True
    github.before("graphql", *[(502, {})] * 4 * ("502" in why))
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    (warning,) = obeyed(github.intake().ok().out)
    assert warning.startswith("::warning file=content/league.toml") and why in warning


def test_each_player_and_host_is_told_once(github):
    assert github.remind(deadline(1) - timedelta(hours=25)) == []
    github.before("new_issue", (500, {}))
    assert github.remind(deadline(1) - timedelta(hours=24)) == []
    (reminder,) = github.remind(deadline(1) - timedelta(hours=23))
    assert mentioned(reminder.body) == {"anvil-player", "briar-player", "cinder-player"}
    assert github.remind(deadline(1)) == []

    github.run("ci", "resolve", "--now", after(2).isoformat()).ok()
    (notice,) = github.remind(after(2))
    assert "@host" in notice.body and "(Matchday 2) wait for you" in notice.body and notice.title.startswith("Winter")
    assert (github.remind(after(2, 30)), notice.state) == ([], "open")
    github.run("rule", "postpone", "winter", "day2-bout1", "day2-bout2", "--by", "5d", "--reason", "Time.", "-y").ok()
    assert (github.remind(after(2, 31)), notice.state) == ([], "closed")


def test_both_can_be_turned_off(github):
    github.command("settings", **{"remind-players": "off", "tell-hosts": "off"})
    github.intake().ok()
    assert github.remind(deadline(1)) == github.remind(after(2)) == []


@pytest.mark.parametrize(("every", "warns"), [("6h", True), ("1d", False)])
def test_a_schedule_that_is_too_short_for_late_runs_brings_a_warning(league, host, every, warns):
    league.write("content/league.toml", {"name": "Harbour", "hosts": ["host"], "repository": "host/harbour"})
    league.duel()
    github = host(SIGNING)
    issues = [github.command("configure", tournament="winter", every=every)]
    issues.append(github.command("new", id="spring", game="duel", every=every))
    github.intake().ok()
    assert [("**Done.**" in one.answer, "hours late" in one.answer) for one in issues] == [(True, warns)] * 2


def test_a_host_is_answered_in_the_words_of_the_forms(league, host):
    league.reported(2)
    league.resolve(after(0))
    github = host(WEEK_ONE)
    scores = (["anvil=2", "briar=1"], ["anvil=0", "briar=1"], ["anvil=2"])
    issues = [github.command("result", tournament="club", score=score) for score in scores]
    github.now = after(1)
    issues.append(github.command("result", tournament="club", score=scores[1], replace="true"))
    issues.append(github.command("hand-in", messages="I won 1-0"))
    issues.append(github.command("rule award", tournament="club", match="day1-bout1", reason="Why not."))
    issues.append(github.command("rule postpone", tournament="club", matches=["day1-bout1"], reason="Ill."))
    github.intake().ok()
    assert "Anvil 2, Briar 1" in issues[0].answer
    assert [issue.answer for issue in issues if re.search(r"\s--\w|\w=\w|`fightcard", issue.answer)] == []
