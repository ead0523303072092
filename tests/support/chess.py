"""Seeded chess events, run by a host's commands, and the checkers of the library that pairs them."""

import subprocess
import sys
from datetime import UTC, datetime
from random import Random

from fightcard.site.exports.report import report_file

# The checkers choose their edition of FIDE's rules by an event's date.
NOW = datetime(2026, 10, 3, 18, tzinfo=UTC)


class ChessEvent:
    """A live Swiss from the chess preset. Ratings fall from p1 down, and a seed decides all that happens."""

    def __init__(self, league, players, rounds, seed=0, name="open"):
        self.league, self.name, self.rounds, self.random = league, name, rounds, Random(seed)
        self.do("new", "--preset", "chess", "--live", "--seed", f"lots {seed}", f"stages.1.matchdays={rounds}")
        for number in range(1, players + 1):
            self.sign_up(f"p{number}", 2400 - 20 * number)

    def sign_up(self, player, rating):
        self.league.write(f"content/tournaments/{self.name}/roster/{player}.toml", {"name": player, "rating": rating})

    def do(self, command, *arguments):
        return self.league.run(command, self.name, *arguments, now=NOW).ok()

    def rule(self, kind, *arguments):
        return self.league.run("rule", kind, self.name, *arguments, "--reason", "Asked.", "--yes", now=NOW).ok()

    @property
    def state(self):
        return self.league.league_state(NOW).states[self.name]

    def play_round(self, forfeits=0):
        boards = [match for match in self.state.matches if match.contestants and not match.is_decided]
        forfeited = self.random.sample(boards, forfeits)
        for match in boards:
            white, black = match.contestants
            if match not in forfeited:
                own = self.random.choice([1, 1, 0.5, 0, 0])
                path = f"content/tournaments/{self.name}/scores/{match.id}.toml"
                self.league.write(path, {"score": {white: own, black: 1 - own}})
        for match in forfeited:
            self.rule("award", match.id, self.random.choice([*match.contestants * 2, "--both-forfeit"]))

    def play_eventfully(self):
        """Play it out, with a latecomer, a withdrawal, and byes and forfeits on the way."""
        self.do("start")
        leaves_after = self.random.randrange(2, self.rounds)
        for day in range(1, self.rounds + 1):
            self.play_round(forfeits=self.random.random() < 0.6 or day == 2)
            if day == self.rounds:
                break
            if day == 1:
                self.sign_up("late", 1900)
                self.rule("enter", "late")
                self.rule("bye", "late", "--matchday", 1, "--points", self.random.choice([0, 0.5]))
            state = self.state
            excused, leaver = self.random.sample([one for one in state.field if one not in state.withdrawn], 2)
            if day == 1 or self.random.random() < 0.5:
                points = 0.5 if day == 1 else self.random.choice([0, 0.5, 0.5, 1])
                self.rule("bye", excused, "--matchday", day + 1, "--points", points)
            if day == leaves_after:
                self.rule("withdraw", leaver)
            self.do("next")
        self.league.resolve(NOW)
        return self

    def write_report(self, path):
        path.write_bytes(report_file(self.state).encode("ascii"))
        return path


def checker(name, report, *options):
    """Run one of gacrux's own programs, and return what it prints."""
    command = [sys.executable, "-m", f"gacrux.{name}", "-i", str(report), "-dT", *options]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout
