"""A league in a real git repository, whose commits have chosen dates."""

import os
import subprocess
from datetime import timedelta

import pytest

from fightcard.beacon.chain import PRACTICE
from fightcard.league.paths import round_path
from fightcard.league.writing import round_bytes
from tests.standins.relay import PrivateChain
from tests.support.leagues import END, after, deadline

BEACON = PrivateChain()


def before(session, hours=24):
    return deadline(session) - timedelta(hours=hours)


class History:
    def __init__(self, league, top=None):
        self.league, self.top = league, top or league.root
        self.git("init", "--initial-branch=main")

    def git(self, *arguments, at=END):
        who = {"NAME": "Host", "EMAIL": "host@example.org", "DATE": at.isoformat()}
        variables = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in who.items()}
        variables |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", "-C", str(self.top), *map(str, arguments)]
        done = subprocess.run(command, env=os.environ | variables, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self, at, message="Work"):
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "-m", message, at=at)
        return self.git("rev-parse", "HEAD")

    def resolve(self, at):
        """As CI does, with the private chain's rounds so far put in by hand, so that no relay is needed."""
        for state in self.league.league_state(at).states.values():
            for match in state.matches if state.tournament.chain.name != PRACTICE.name else ():
                for number in (window.beacon_round for window in match.windows if window.reveal <= at):
                    self.league.write(round_path(BEACON.name, number), round_bytes(number, BEACON.sign(number)))
        self.league.resolve(at)
        return self.commit(at, "Resolve")

    def start(self, game="duel", **config):
        """A tournament on the private chain, up to its draw."""
        self.league.write(f"seeds/{BEACON.name}/beacon.toml", BEACON.toml())
        cup = getattr(self.league, game)(**{"beacon": BEACON.name, **config})
        self.commit(before(0))
        self.resolve(after(0))
        return cup

    def play(self, cup, matchday):
        cup.hand_in(matchday)
        self.commit(before(matchday))
        return self.resolve(after(matchday))

    def audit(self, *options, now=END):
        return self.league.run("audit", *options, now=now)

    def findings(self, *options, now=END):
        """Each finding's match and kind."""
        ran = self.audit("--json", *options, now=now)
        assert ran.code == (0 if ran.json["ok"] else 1)
        return {(finding["match"], finding["kind"]) for finding in ran.json["findings"]}


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_bytes(text.replace(old, new, 1).encode())


@pytest.fixture
def history(league):
    return History(league)


@pytest.fixture
def cup(history):
    """A duel of four on a real beacon, with its first matchday honestly played."""
    cup = history.start()
    history.play(cup, 1)
    return cup
