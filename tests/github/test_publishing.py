"""A site is deployed when it has changed, from a commit of its own; and a run with nothing to do stops at once."""

from datetime import timedelta

import pytest

from fightcard.discord.webhook import SECRET
from fightcard.github import idle
from tests.gate.offers import WEEK_ONE, WINTER, orders
from tests.github.hosted import as_issue
from tests.standins.discord import TOKEN, channel
from tests.standins.records import WorkflowRun
from tests.support.cli import fightcard
from tests.support.git import git
from tests.support.leagues import after, deadline

ANVIL = f"{WINTER}/orders/day1-bout1/anvil.toml"
LATER = WEEK_ONE + timedelta(minutes=30)


class Runs:
    """The steps of league.yml that decide, in one process."""

    def __init__(self, github, output, monkeypatch):
        self.github, self.output = github, output
        monkeypatch.chdir(github.folder / "checkout")
        monkeypatch.setenv("GITHUB_OUTPUT", str(output))
        monkeypatch.setenv("GITHUB_RUN_ID", "7")
        monkeypatch.delenv("GITHUB_EVENT_NAME", raising=False)
        monkeypatch.setattr(idle, "time", type("Clock", (), {"time": lambda: github.now.timestamp()}))

    def works(self, now, meanwhile=lambda: None):
        self.github.now = now
        self.output.write_text("")
        idle.main("main")
        looked = dict(line.split("=") for line in self.output.read_text().splitlines())
        if looked["work"] == "true":
            self.github.intake().ok()
            meanwhile()
            for step in (("resolve",), ("announce",), ("publish", "--since", looked["at"]), ("rest",)):
                self.github.run("ci", *step).ok()
        return looked["work"] == "true"

    @property
    def deployments(self):
        found = [run for run in self.github.runs if run.workflow == "publish.yml"]
        assert len({run.head for run in found}) == len(found)
        return found


@pytest.fixture
def runs(league, host, tmp_path, monkeypatch):
    league.duel().orders("day1-bout1", "dusk", 3)
    league.resolve(after(0))
    runs = Runs(host(WEEK_ONE), tmp_path / "output", monkeypatch)
    assert runs.works(WEEK_ONE)
    assert [run.inputs for run in runs.deployments] == [{"run": "7"}]
    return runs


def test_only_a_change_or_a_moment_wakes_the_league_and_deploys(runs):
    github = runs.github
    assert not runs.works(LATER)

    refused = github.open("anvil-player", {ANVIL: "rounds = 3"})
    assert (runs.works(LATER), runs.works(LATER), len(runs.deployments)) == (True, False, 1)

    github.amend(refused, {ANVIL: orders()})
    assert (runs.works(LATER), runs.works(LATER), len(runs.deployments)) == (True, False, 2)

    reminder, second = deadline(1) - timedelta(days=1), timedelta(seconds=1)
    assert runs.works(reminder - timedelta(hours=12))  # to start the quick timer
    assert (runs.works(reminder - second), runs.works(reminder), len(runs.deployments)) == (False, True, 2)
    assert runs.works(deadline(1) - timedelta(hours=12))
    assert not runs.works(deadline(1) - second)
    assert (runs.works(deadline(1)), runs.works(deadline(1)), len(runs.deployments)) == (True, False, 3)
    assert git(github.origin, "log", "-1", "--format=%s", "--stat", "main") == "Publish the site afresh"

    assert (runs.works(after(1)), runs.works(after(1, 5)), len(runs.deployments)) == (True, False, 4)
    assert git(github.origin, "show", f"{runs.deployments[-1].head}:{WINTER}/results/day1-bout1.toml")


def test_news_that_falls_due_wakes_the_league(runs):
    due = LATER + timedelta(minutes=10)
    runs.github.push({"content/news/soon.md": f"Title: Soon\nDate: {due.isoformat()}\n\nText."})
    assert (runs.works(LATER), runs.works(due - timedelta(seconds=1)), len(runs.deployments)) == (True, False, 2)
    assert (runs.works(due), len(runs.deployments)) == (True, 3)


def test_a_hand_in_that_comes_during_a_run_is_published_by_the_next(runs):
    github = runs.github
    github.push({"README.md": "Hello"})
    assert runs.works(LATER, lambda: github.open("anvil-player", {ANVIL: orders()}))
    assert runs.works(LATER)
    assert git(github.origin, "show", f"{runs.deployments[-1].head}:{ANVIL}")


def test_a_failed_deployment_is_tried_three_times_and_then_when_the_host_asks(runs, monkeypatch):
    for tries in (1, 2, 3):
        runs.deployments[-1].conclusion = "failure"
        assert runs.works(LATER) == (tries < 3)
    monkeypatch.setenv("GITHUB_EVENT_NAME", "workflow_dispatch")
    assert (runs.works(LATER), len(runs.deployments)) == (True, 4)


def test_an_outage_means_work_and_only_a_timer_that_the_host_turned_off_stays_off(runs):
    for state, afterwards in (("disabled_manually", "disabled_manually"), ("disabled_inactivity", "active")):
        runs.github.workflow_states["schedule.yml"] = state
        runs.github.before("everything", (502, {}))
        assert runs.works(LATER)
        assert runs.github.workflow_states["schedule.yml"] == afterwards


def test_each_timer_is_on_only_while_something_is_near_enough(runs):
    def timers():
        return {
            name for name in ("schedule", "due") if runs.github.workflow_states.get(f"{name}.yml", "active") == "active"
        }

    reminder = deadline(1) - timedelta(days=1)
    assert timers() == {"schedule"}
    assert not runs.works(reminder - timedelta(hours=13))
    assert (runs.works(reminder - timedelta(hours=11)), timers()) == (True, {"schedule", "due"})
    assert (runs.works(after(1)), timers()) == (True, {"schedule"})
    assert (runs.works(after(9)), timers()) == (True, set())
    runs.github.push({"content/news/soon.md": f"Title: Soon\nDate: {after(10).isoformat()}\n\nText."})
    assert (runs.works(after(9)), timers()) == (True, {"schedule"})


def test_a_run_by_hand_that_a_later_event_replaced_is_made_all_the_same(runs):
    runs.github.runs.append(WorkflowRun("league.yml", "workflow_dispatch", "", "host", LATER, ("host", "main")))
    assert (runs.works(LATER), runs.works(LATER), len(runs.deployments)) == (True, False, 2)


def test_a_commit_is_not_deployed_twice_once_github_has_forgotten_its_run(runs):
    (first,) = runs.deployments
    runs.github.runs.clear()
    assert runs.works(deadline(1))
    assert runs.deployments[-1].head != first.head


def test_a_reveal_that_passes_during_a_run_is_published(runs):
    def pass_the_reveal():
        runs.github.now = after(1)

    assert runs.works(deadline(1), pass_the_reveal)
    assert git(runs.github.origin, "show", f"{runs.deployments[-1].head}:{WINTER}/results/day1-bout1.toml")


@pytest.mark.parametrize("text", ["rounds = 3\n", orders()])
def test_the_league_does_not_rest_while_it_owes_an_answer(runs, text):
    issue = runs.github.send("anvil-player", as_issue(ANVIL, text))
    runs.github.before("comment", *[(502, {})] * 2)
    assert (runs.works(LATER), issue.answers) == (True, [])
    assert (runs.works(LATER), runs.works(LATER), len(issue.answers)) == (True, False, 1)


def test_discord_is_told_once_and_its_failure_loses_nothing(runs, monkeypatch):
    github, message = runs.github, "Note what was posted to Discord"
    with channel() as discord:
        monkeypatch.setenv(SECRET, discord.url)
        discord.next_answers = [(500, {}, {})]
        github.run("ci", "announce").ok()
        assert ("pending=true" in runs.output.read_text(), discord.news()) == (True, [])

        github.send("host", "", "Wake the league")
        assert (runs.works(LATER), runs.works(LATER)) == (True, False)
        assert "pairings" in discord.news()[0]
        assert git(github.origin, "log", "-1", "--format=%s", "main") == message

        github.league_run(after(1))
        github.push({"README.md": "The host pushes while the run posts."})
        github.run("ci", "announce").ok()
        assert "results" in discord.news()[0]
        assert git(github.origin, "log", "-1", "--format=%s", "main") == message
        # Each run has a checkout of its own.
        git(github.folder, "clone", "-q", github.origin, "next")
        assert "Posted 0" in fightcard("ci", "announce", "-C", github.folder / "next").ok().out
    assert TOKEN not in git(github.origin, "log", "-p", "main")


def test_the_league_wakes_to_remind_its_chat_even_if_it_mentions_nobody(runs, monkeypatch):
    reminder = deadline(1) - timedelta(days=1)
    runs.github.push({"content/league.toml": {"name": "Harbour", "hosts": ["host"], "remind_players": False}})
    with channel() as discord:
        monkeypatch.setenv(SECRET, discord.url)
        assert (runs.works(reminder - timedelta(hours=1)), runs.works(reminder)) == (True, True)
        assert "a reminder" in discord.news()[-1]
