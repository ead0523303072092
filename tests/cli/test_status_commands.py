"""Every command that `status` prints succeeds: whole seasons, with careless players and a host who meddles."""

import random
from datetime import timedelta

import pytest

from fightcard.league.writing import to_toml
from tests.formats.laws import any_stages
from tests.support.hosting import printed_commands
from tests.support.leagues import Sandbox, TournamentFolder, after, blows, deadline

BUILD = {"weapon": 10, "armour": 10}
TURNS = {"first": deadline(1), "every": "7d", "turn": "3d"}
# Each is a game, its settings and a fighter's build.
GAMES = {
    "duel": ("duel", {}, BUILD),
    "repeated orders": ("duel", {"house_rules": {"missing_orders": "repeat"}}, BUILD),
    "turns": ("duel", {"house_rules": {"orders": "each-round"}, "schedule": TURNS}, BUILD),
    "polls": ("deathmatch", {}, {}),
    "ballots": ("deathmatch", {"voting": "ballots"}, {}),
    "host's dice": ("deathmatch", {"dice": "host"}, {}),
    "castles": ("castles", {}, {}),
    "reported": ("reported", {"house_rules": {"points": {"win": 1, "draw": 0.5}}}, {}),
}
FORMATS = {
    "round-robin": [{"format": "round-robin", "advance": 2}, {"format": "knockout"}],
    "groups": [{"format": "round-robin", "groups": 2, "advance": 1}, {"format": "knockout", "best_of": 3}],
    "swiss": [{"format": "swiss", "matchdays": 2, "advance": 2}, {"format": "knockout"}],
    "knockout": [{"format": "knockout", "third_place": True}],
    "double-elimination": [{"format": "double-elimination"}],
}


class Playthrough:
    def __init__(self, league, game, stages, seed):
        self.league, self.chance, self.now, self.tried = league, random.Random(seed), after(0), 0
        self.game, settings, build = GAMES[game]
        fighters = self.chance.randint(4, 5)
        settings = {"stages": stages or any_stages(self.chance, fighters), **settings}
        self.cup = TournamentFolder(league, "cup", self.game, fighters, settings)
        for fighter in self.cup.fighters:
            self.cup.sign_up(fighter, **build, **self.chance.choice([{}, {"github": None}]))

    def orders(self):
        if self.game == "castles":
            return {"soldiers": self.chance.sample([0, 0, 5, 5, 10, 10, 15, 15, 20, 20], 10)}
        return {"rounds": [{"segments": segments} for segments in blows(self.chance.choice([5, 5, 16]))]}

    def hand_in(self, state):
        for match in state.matches:
            if (
                not match.contestants
                or match.is_decided
                or not self.now < match.deadline < self.now + timedelta(days=8)
            ):
                continue
            if state.tournament.game.orders and match.turn == 1:
                for fighter in match.contestants:
                    if self.chance.random() < 0.7:
                        self.cup.write(f"orders/{match.id}/{fighter}.toml", self.orders())
            elif state.tournament.game.is_played_elsewhere:
                for fighter in self.chance.sample(match.contestants, self.chance.randint(0, 2)):
                    score = self.chance.choice([(1, 0), (0, 1), (0.5, 0.5)])
                    self.cup.report(match.id, fighter, **dict(zip(match.contestants, score, strict=True)))
            elif state.tournament.game.crowd and "voting" not in self.cup.config and self.chance.random() < 0.7:
                self.cup.poll(match.id, self.now, **dict.fromkeys(match.contestants, 5))

    def meddle(self, state):
        """A ruling that is refused is not made."""
        matches = [match for match in state.matches if match.contestants]
        match = self.chance.choice([match for match in matches if match.is_decided] or matches)
        fighter = self.chance.choice(match.contestants)
        later = (self.now + timedelta(days=self.chance.choice([4, 11]))).isoformat()
        ruling = self.chance.choice(
            [
                ("award", "cup", match.id, fighter),
                ("award", "cup", match.id, fighter),
                ("rematch", "cup", match.id, "--deadline", later),
                ("postpone", "cup", self.chance.choice(matches).id, "--deadline", later),
                ("withdraw", "cup", fighter),
                ("revoke", "cup", max(len(state.tournament.rulings), 1)),
            ]
        )
        self.league.run("rule", *ruling, "--reason", "The host says so.", "--yes", now=self.now)

    def run(self, command, *options):
        """As it is printed, but for `run`, whose site is no part of this."""
        words = command[: command.index("-C")]
        words = ["resolve"] if words == ["run"] else words
        typed = "1\n0\n6\n5\n" * 200 if "--live" in words else to_toml(self.orders())
        ran = self.league.run(*words, *options, now=self.now, stdin=typed)
        assert ran.code == 0, (command, ran.text)

    def follow_status(self):
        for _ in range(3):
            commands = printed_commands(self.league.run("status", "cup", now=self.now).ok().out)
            if not commands:
                return
            # A live fight has no dry run, so it is the one that is made.
            live = [command for command in commands if "--live" in command]
            for command in commands:
                if command not in live:
                    self.run(command, "--dry-run")
            self.tried += len(commands)
            self.run(self.chance.choice(live or commands))

    def live(self, weeks):
        for _ in range(weeks):
            self.league.resolve(self.now)
            if (state := self.cup.state(self.now)).finished:
                break
            self.hand_in(state)
            if self.chance.random() < 0.5:
                self.meddle(state)
            self.now += timedelta(weeks=1)
            if self.chance.random() < 0.7:
                self.league.resolve(self.now)
            self.follow_status()
        self.league.resolve(self.now)
        self.league.run("verify", now=self.now).ok()
        return self


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_every_command_that_status_prints_succeeds(tmp_path, game):
    plays = (Playthrough(Sandbox(tmp_path / name), game, stages, f"{game} {name}") for name, stages in FORMATS.items())
    assert sum(play.live(weeks=4).tried for play in plays) > 0
