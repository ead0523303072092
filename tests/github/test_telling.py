"""Players are told on GitHub what concerns them, whether they are teams, play by turns, or play live."""

import json
import re
from datetime import timedelta

import pytest

from fightcard.adapters.git import Repository
from fightcard.github import idle
from fightcard.github.branch import Branch
from fightcard.league.writing import to_toml
from tests.gate.offers import SIGNING, WEEK_ONE, WINTER, orders
from tests.github.hosted import as_issue, mentioned
from tests.support.git import git
from tests.support.leagues import after, blows, deadline
from tests.support.own_games import by_turns, move

CLUB = "content/tournaments/club"
RESULT = f"{CLUB}/results/day1-bout1.toml"
SITE = "https://host.github.io/harbour/"
TEAM = [{"name": "Bo", "github": "bo"}, {"name": "Bea", "github": "bea"}]


@pytest.fixture(autouse=True)
def published(league):
    league.write("content/league.toml", {"name": "Harbour", "hosts": ["host"], "url": SITE})


@pytest.fixture
def club(league, host):
    """One match that is played elsewhere, between anvil and the team briar."""
    league.reported(2, stages=[{"format": "knockout"}]).write("roster/briar.toml", {"name": "@all", "members": TEAM})
    github = host(SIGNING)
    github.league_run(after(0))
    github.now = WEEK_ONE
    return github


def report(github, login, fighter, match="day1-bout1", late=False, **score):
    github.now += timedelta(minutes=1)
    table = {"score": score} | ({"late": True} if late else {})
    return github.send(login, as_issue(f"{CLUB}/reports/{match}/{fighter}.toml", table))


def called(text):
    """Return those whom a text notifies. A mention in a code block is no mention."""
    return mentioned(re.sub(r"```.*?```", "", text, flags=re.DOTALL))


def test_the_other_side_is_told_of_a_report_and_of_a_dispute(club):
    first = report(club, "anvil-player", "anvil", anvil=2, briar=1)
    club.intake().ok()
    assert called(first.answer) == {"bo", "bea"}
    for words in ("Anvil reports: Anvil 2, @all 1", "unless it is disputed", "Sun 12 Jan 2020, 18:00", f"({SITE}"):
        assert words in first.answer

    dispute = club.open("bea", {f"{CLUB}/reports/day1-bout1/briar.toml": {"score": {"anvil": 1, "briar": 2}}})
    club.intake().ok()
    assert called(dispute.answer) == {"anvil-player"}
    assert "is disputed" in dispute.answer and "the host decides" in dispute.answer

    slip, agreed = (report(club, "anvil-player", "anvil", anvil=anvil, briar=2) for anvil in (0, 1))
    club.intake().ok()
    assert called(slip.answer) == called(agreed.answer) == set()


def test_a_report_that_the_host_files_is_told_too(club):
    message = f"# {CLUB}/reports/day1-bout1/anvil.toml\n{to_toml({'score': {'anvil': 2, 'briar': 1}})}"
    issue = club.command("hand-in", messages=message)
    club.intake().ok()
    assert called(issue.answer) == {"bo", "bea"}


def test_a_match_that_nobody_reported_still_takes_a_report(club):
    (reminder,) = club.remind(deadline(1))
    assert called(reminder.body) == {"anvil-player", "bo", "bea"}
    club.league_run(after(1))
    (notice,) = club.remind(after(1))
    issue = report(club, "bo", "briar", late=True, anvil=0, briar=2)
    club.league_run(after(1, 9))
    assert (called(issue.answer), "once another side agrees" in issue.answer) == ({"anvil-player"}, True)
    (second_notice,) = club.remind(after(1, 9))
    assert (club.read(RESULT), notice.state, "was reported late" in second_notice.body) == (None, "closed", True)
    agreement = report(club, "anvil-player", "anvil", late=True, anvil=0, briar=2)
    club.league_run(after(1, 10))
    assert 'winner = "briar"' in club.read(RESULT)
    assert "Anvil's report for Club Cup, Anvil v @all (Final)" in agreement.answer
    assert club.run("audit", "--github", "--json").json["findings"] == []


def test_a_member_who_spoils_the_teams_report_makes_its_match_wait(club):
    issue = report(club, "bea", "briar", anvil=2, briar=0)
    club.now = after(1)
    club.edit(issue, "bea", "Never mind.")
    assert "was edited by bea" in club.league_run()


def test_a_ladders_match_is_told_to_every_side_and_stands_however_late_the_run(league, host):
    league.reported(3, stages=[{"format": "open"}], seeding=None)
    github = host(SIGNING)
    github.league_run(after(0))
    github.now = WEEK_ONE
    first = report(github, "anvil-player", "anvil", anvil=3, briar=2, cinder=1)
    github.intake().ok()
    assert called(first.answer) == {"briar-player", "cinder-player"}
    assert f"({SITE}tournaments/club/)" in first.answer
    published = git(github.origin, "rev-parse", "main")
    Branch(Repository.holding(github.folder / "checkout")).keep(idle.NOTE, json.dumps({"commit": published}))
    report(github, "briar-player", "briar", anvil=3, briar=2, cinder=1)
    github.league_run(after(1, 5))
    assert 'winner = "anvil"' in github.read(RESULT)


def test_a_later_turn_has_its_reminder(league, host):
    cup = league.duel_by_turns(2)
    for fighter in ("anvil", "briar"):
        cup.orders("day1-bout1", fighter, blows(1)[:1])
    league.resolve(after(1))
    github = host(after(1))
    github.send("anvil-player", as_issue(f"{WINTER}/orders/day1-bout1/turn2/anvil.toml", orders(2)))
    github.intake().ok()
    (reminder,) = github.remind(after(1, 3))
    assert called(reminder.body) == {"briar-player"}
    assert "turn 2](" in reminder.body and "your earlier orders go on" in reminder.body


def test_a_later_turn_of_a_game_that_asks_has_its_reminder(league, host):
    cup = by_turns(league, "goofspiel", house_rules={"cards": 3})
    move(cup, "anvil", 1, bid=3)
    league.resolve(after(1))
    github = host(after(1))
    github.send("anvil-player", as_issue("content/tournaments/cup/orders/day1-bout1/turn2/anvil.toml", {"bid": 1}))
    github.intake().ok()
    (reminder,) = github.remind(after(1, 3))
    assert called(reminder.body) == {"briar-player"}
    assert "turn 2](" in reminder.body and "earlier orders" not in reminder.body


def test_a_live_tournament_is_played_by_issues_with_no_date_and_no_timer(league, host, monkeypatch):
    github = host(SIGNING)
    monkeypatch.setenv("GITHUB_RUN_ID", "7")

    def run():
        github.league_run(github.now + timedelta(hours=3))
        notices = github.remind(github.now)
        github.run("ci", "publish", "--since", str(int(github.now.timestamp()))).ok()
        assert idle.read_note(github.folder / "checkout").wake_at == float("inf")
        assert set(github.workflow_states.values()) == {"disabled_manually"}
        return notices

    def command(action, **given):
        github.now += timedelta(minutes=1)
        return github.command(action, **given)

    command("new", id="club", game="reported", live="true", keys=['stages=[{format="swiss", matchdays=2}]'])
    for name in ("anvil", "briar", "cinder", "dusk"):
        github.now += timedelta(minutes=1)
        github.send(name, as_issue(f"{CLUB}/roster/{name}.toml", {"name": name.title(), "github": name}))
    start = command("start", tournament="club")
    assert run() == []
    (a, b), (c, d) = (pair for pair in re.findall(r"(\w+) vs? (\w+)", start.answer.lower()))

    lone = report(github, a, a, **{a: 1, b: 0})
    assert run() == []
    assert (called(lone.answer), "once another side agrees" in lone.answer) == ({b}, True)
    report(github, b, b, **{a: 1, b: 0})
    report(github, c, c, "day1-bout2", **{c: 1, d: 0})
    report(github, d, d, "day1-bout2", **{c: 0, d: 1})
    (disputed,) = run()
    command("result", tournament="club", score=[f"{c}=1", f"{d}=0"])
    (all_in,) = run()
    assert ("different scores" in disputed.body, disputed.state) == (True, "closed")
    assert "Every score is in" in all_in.body

    command("next", tournament="club")
    for winner, loser in ((a, c), (b, d)):
        last = command("result", tournament="club", score=[f"{winner}=1", f"{loser}=0"])
    assert (run(), all_in.state) == ([], "closed")
    assert f"Champion: {a.title()}" in last.answer
    assert github.run("audit", "--github", "--json").json["findings"] == []
    said = "\n".join(text for issue in github.issues.values() for text in (issue.body, *issue.answers))
    assert not re.search(r"\b(8999|9000)\b|deadline|`fightcard| --\w", said)
