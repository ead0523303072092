"""Random weeks of hand-ins and commands, with runs that are hours late, end as they would with no delay at all."""

import random
import re
from contextlib import suppress
from datetime import timedelta

import pytest

from fightcard.adapters.disk import read_snapshot
from fightcard.adapters.settle import Mode, settle_snapshot
from fightcard.core.faults import Faults
from fightcard.gate.review import Answer, Gate
from fightcard.gate.submission import Author, Submission
from fightcard.github.commands import plan_command
from fightcard.league.writing import to_toml
from tests.gate.offers import SIGNING, orders
from tests.github.hosted import as_issue
from tests.support.leagues import after, deadline

FOLDER = "content/tournaments/cup"
LATEST_RUN = timedelta(hours=9)


class Prompt:
    """The league as it would be if every act were judged, and every match played, in the very second."""

    def __init__(self, snapshot):
        self.snapshot = snapshot

    def state(self, now):
        league_state = settle_snapshot(self.snapshot, now, Mode.RESOLVE)
        self.snapshot = self.snapshot.changed(league_state.new_files())
        return league_state.states["cup"]

    def hand_in(self, login, path, table, now):
        self.state(now)
        files = {path: to_toml(table).encode()}
        if Gate(self.snapshot, now).judge(Submission(Author(login), files, now)).answer is Answer.ACCEPTED:
            self.snapshot = self.snapshot.changed(files)

    def obey(self, issue, now):
        self.state(now)
        with suppress(Faults):
            self.snapshot = self.snapshot.changed(plan_command(issue.body, self.snapshot, now).changes)


class Weeks:
    """Each deed is done twice: on the stand-in, whose next run may be hours away, and in the prompt league."""

    def __init__(self, github, seed):
        self.github, self.random, self.next_run = github, random.Random(seed), None
        github.league_run(after(0))
        self.prompt = Prompt(read_snapshot(github.folder / "checkout"))
        self.is_reported = self.prompt.state(after(0)).tournament.game.is_played_elsewhere

    def pass_time(self, until):
        """Make the run that is on its way, if it comes by then. The deed that follows calls for another."""
        if self.next_run and self.next_run <= until:
            self.github.league_run(self.next_run)
            self.next_run = None
        self.github.now = until
        self.next_run = self.next_run or until + LATEST_RUN * self.random.randint(1, 36) / 36

    def live(self, week):
        chance, github = self.random, self.github
        matches = [match for match in self.prompt.state(github.now).matches if match.id.matchday == week]
        self.pass_time(deadline(week) - 2 * LATEST_RUN)
        moved = str(chance.choice(matches).id)
        ruling = github.command("rule postpone", tournament="cup", matches=[moved], by="2d", reason="Ill.")
        # A deed falls from three hours before the deadline to two hours after the reveal.
        times = sorted(deadline(week) + timedelta(minutes=minutes) for minutes in chance.sample(range(-180, 180, 7), 8))
        confirmed = chance.choice([None, *[moment for moment in times if moment < deadline(week)][-2:]])
        for moment in times:
            self.pass_time(moment)
            if moment == confirmed:
                github.say(ruling, "host", "confirm")
                self.prompt.obey(ruling, moment)
            else:
                chance.choice([self.hand_in, self.hand_in, self.command])(chance.choice(matches))
        self.pass_time(after(week, 60))

    def _file(self, match):
        fighter = self.random.choice(match.contestants)
        if self.is_reported:
            return fighter, f"{FOLDER}/reports/{match.id}/{fighter}.toml", {"score": self._score(match)}
        return fighter, f"{FOLDER}/orders/{match.id}/{fighter}.toml", orders(self.random.randint(1, 16))

    def _score(self, match):
        return dict(zip(match.contestants, self.random.sample(range(3), 2), strict=True))

    def hand_in(self, match):
        fighter, path, table = self._file(match)
        issue = self.github.send(f"{fighter}-player", as_issue(path, table))
        self.prompt.hand_in(issue.login, path, table, self.github.now)
        if self.random.random() < 0.2:
            self.github.close(issue)

    def command(self, match):
        if self.is_reported:
            score = [f"{fighter}={number}" for fighter, number in self._score(match).items()]
            issue = self.github.command("result", tournament="cup", match=str(match.id), score=score, replace="true")
        else:
            _, path, table = self._file(match)
            issue = self.github.command("hand-in", messages=f"# {path}\n{to_toml(table)}", replace="true")
        if self.random.random() < 0.2:
            self.github.close(issue)  # the host thinks better of it
        else:
            self.prompt.obey(issue, self.github.now)


def what_stands(snapshot, now):
    """No two seals are alike, so orders are compared by what came of them."""
    matches = settle_snapshot(snapshot, now).states["cup"].matches
    files = {path: data for path, data in snapshot.files.items() if re.search("/(rulings|reports|scores|holds)", path)}
    return {match.id: (match.deadline, match.outcome, match.wait) for match in matches} | files


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seed"), [("reported", 1), ("duel", 2)])
def test_late_runs_end_as_prompt_ones_would(league, host, game, seed):
    getattr(league, game)(4, "cup")
    weeks = Weeks(host(SIGNING), seed)
    for week in (1, 2, 3):
        weeks.live(week)
    github, prompt = weeks.github, weeks.prompt
    github.league_run()
    assert sum(match.result is not None for match in prompt.state(github.now).matches) > 1
    late = read_snapshot(github.folder / "checkout")
    assert what_stands(late, github.now) == what_stands(prompt.snapshot, github.now)
    github.run("verify").ok()
    findings = github.run("audit", "--github", "--json").json["findings"]
    # A host may file orders for a match that waits after its reveal, and the audit then says so.
    assert [one["message"] for one in findings if game == "reported" or one["kind"] != "late-input"] == []
