"""A league on the stand-in GitHub, with a checkout in which commands run as the workflow would run them."""

import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from fightcard.league.writing import to_toml
from tests.standins.github import TOKEN, GitHub
from tests.support.cli import fightcard
from tests.support.git import commit_all, git


class Hosted(GitHub):
    def run(self, *arguments):
        return fightcard(*arguments, "-C", self.folder / "checkout")

    def intake(self, now=None):
        self.now = now or self.now
        return self.run("intake")

    def league_run(self, now=None):
        """Take hand-ins and resolve, as the workflow does, and return what resolving printed."""
        self.intake(now).ok()
        return self.run("ci", "resolve").ok().out

    def remind(self, now):
        """Run the reminders, and return the issues that they open."""
        self.now, known = now, set(self.issues)
        self.run("ci", "remind").ok()
        return [issue for number, issue in self.issues.items() if number not in known]

    def command(self, action, login="host", **given):
        return self.send(login, f"```toml\n# fightcard command\n{to_toml({'action': action, **given})}```")


@pytest.fixture
def host(league, tmp_path, monkeypatch):
    """Call it to push the league as it stands. Nothing really sleeps: `pauses` lists the waits."""

    def push(now, **options):
        commit_all(league.root, when=now)
        github = stack.enter_context(Hosted(tmp_path / "github", league.root, now, **options))
        git(github.folder, "clone", "-q", github.origin, "checkout")
        for name, value in {**github.environment, "GITHUB_TOKEN": TOKEN}.items():
            monkeypatch.setenv(name, value)
        github.pauses = []
        monkeypatch.setattr("fightcard.cli.options.clock", lambda: github.now)
        monkeypatch.setattr("fightcard.github.api.time", SimpleNamespace(sleep=github.pauses.append, time=lambda: 1000))
        return github

    with ExitStack() as stack:
        yield push


def as_issue(path, content):
    """As a form writes it."""
    return f"```toml\n# {path}\n{to_toml(content) if isinstance(content, dict) else content}```\n"


def mentioned(text):
    return set(re.findall(r"(?<!\w)@([\w-]+)", text))


def obeyed(log):
    """The lines of a log that the runner would take for commands, apart from the guard's own."""
    token, commands = None, []
    for line in re.split("\r\n|\r|\n", log):
        if token:
            token = None if line == f"::{token}::" else token
        elif line.startswith("::stop-commands::"):
            token = line.removeprefix("::stop-commands::")
        elif line.lstrip().startswith("::") or "##[" in line:
            commands.append(line)
    assert token is None, "the guard was left on"
    return commands
