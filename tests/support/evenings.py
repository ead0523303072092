"""A live tournament, run by the commands that its host would type, all within one second."""

import re
import shutil

from tests.support.hosting import rule
from tests.support.leagues import SIGNUPS_CLOSE

NOW = SIGNUPS_CLOSE
# This finds the far date that stands for no deadline, in any form in which it could leak.
NO_DATE = re.compile(r"\b(?:8999|9000)(?:-\d\d|\d{4}T|, \d\d:)|6,9\d\d years")


class Evening:
    """Its fighters are seeded in their order, and of any two the earlier wins unless a test says otherwise."""

    def __init__(self, league, fighters, *stages, **config):
        live = {"schedule": {"pace": "live"}, "signups_close": None, "beacon": None, "stages": list(stages)}
        self.league, self.cup = league, league.reported(fighters, **live | config)

    def do(self, command, *arguments, now=NOW):
        return self.league.run(command, "club", *arguments, now=now)

    def rule(self, kind, *arguments, now=NOW):
        return rule(self.cup, kind, *arguments, now=now)

    def start(self):
        self.do("start").ok()
        return self

    @property
    def json(self):
        return self.do("status", "--json").ok().json["tournaments"][0]

    @property
    def matches(self):
        return {match["id"]: match for match in self.json["matches"]}

    @property
    def open(self):
        """Return the fighters of each match that can be played, by its id."""
        ahead = (match for match in self.matches.values() if match["state"] != "played")
        return {match["id"]: match["fighters"] for match in ahead if all(match["fighters"])}

    def beat(self, winner, loser):
        return self.do("result", f"{winner}=1", f"{loser}=0")

    def play_open(self):
        for match, fighters in self.open.items():
            winner, loser = sorted(fighters)
            self.do("result", match, f"{winner}=1", f"{loser}=0").ok()

    def play_out(self):
        while not self.json["finished"]:
            self.play_open() if self.open else self.do("next").ok()
        return self.check()

    def check(self):
        """See that it verifies, and that one run would write all its records again."""
        self.league.run("verify").ok()
        files = self.league.files()
        shutil.rmtree(self.cup.folder / "results")
        self.league.resolve()
        assert self.league.files() == files
        return self
