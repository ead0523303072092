"""Evenings of random acts. However often the pipeline ran, and whatever the clock did, the files decide the results."""

import shutil
from datetime import timedelta
from random import Random

import pytest

from fightcard.actions.rulings import is_still_in
from fightcard.adapters.settle import Mode
from tests.support.evenings import NO_DATE, NOW, Evening
from tests.support.leagues import after

DAY = 24 * 60 * 60
SHAPES = {
    "knockout": [{"format": "knockout", "third_place": True}],
    "series": [{"format": "knockout", "best_of": 3}],
    "double": [{"format": "double-elimination"}],
    "round-robin": [{"format": "round-robin"}],
    "groups": [{"format": "round-robin", "groups": 2, "advance": 2}, {"format": "knockout"}],
    "fide": [{"format": "swiss", "matchdays": 3, "pairing": "fide"}],
    "heats": [
        {"format": "heats", "size": 3, "matchdays": 3, "pairing": "by-table", "advance": 2},
        {"format": "knockout"},
    ],
    "swiss": [{"format": "swiss", "matchdays": 3, "advance": 4}, {"format": "double-elimination"}],
}


class Wanderer:
    """A host and players who do whatever they can, and some things that they cannot."""

    def __init__(self, league, shape, seed, is_live):
        self.random, self.is_live = Random(f"{shape} {seed}"), is_live
        size, stages = self.random.randint(6, 7), SHAPES[shape]
        self.evening = Evening(league, size, *stages, seed="lots")
        self.league, self.cup, self.now = league, self.evening.cup, NOW
        if is_live:
            self.evening.start()
        else:
            self.now, timed = after(0), {"signups_close": NOW, "schedule": {"first": after(1), "every": "7d"}}
            self.cup.configure(**timed, house_rules={"scores": "at-once"})
            league.resolve(self.now)
        self.reserves = ["yarrow", "zinc"]
        for reserve in self.reserves:
            self.cup.sign_up(reserve, reserve=True)

    def step(self):
        random = self.random
        self.now += timedelta(seconds=random.choice([0, 0, 0, 60, -60] if self.is_live else [0, 0, 60, 60, 4 * DAY]))
        state = self.cup.state(self.now, Mode.RESOLVE)
        ready = [match for match in state.current_matches if match.contestants and not match.is_decided]
        played = [match for match in state.current_matches if match.result]
        staying = [fighter for fighter in state.field if is_still_in(state, fighter)]
        acts = [(8, self._score, ready), (4, self._report, ready), (2, self._correct, played)]
        acts += [(1, self._award, ready + played), (1, self._rematch, played), (0.7, self._withdraw, staying)]
        acts += [(1, self._let_in, state.reserves), (0.5, self._substitute, staying if state.reserves else [])]
        acts += [(1.5, self._revoke, range(1, len(state.tournament.rulings) + 1))]
        acts += [(8, self._move_on, [state] * (state.can_move_on or bool(state.tie)))]
        acts += [(1, self._fix_pair, [staying] * (len(staying) > 1 and state.tournament.config.has_table))]
        _, act, subjects = random.choices(acts, [weight * bool(subjects) for weight, _, subjects in acts])[0]
        before = self.league.files()
        if ran := act(random.choice(subjects)):
            assert ran.code in (0, 1), ran.text
            assert not NO_DATE.search(ran.text), ran.text
            assert ran.code == 0 or self.league.files() == before
        return state.finished

    def _scores(self, match):
        score = self.random.choice([(1, 0), (0, 1), (2, 3)] + [(0.5, 0.5)] * (not match.in_bracket))
        return dict(zip(match.fighters, (*score, 2, 1), strict=False))

    def _spelled(self, match):
        return [f"{fighter}={score}" for fighter, score in self._scores(match).items()]

    def _rule(self, *words):
        return self.evening.rule(*words, "--replay", now=self.now)

    def _score(self, match):
        ran = self.evening.do("result", match.id, *self._spelled(match), "--replace", now=self.now)
        return ran.ok()

    def _report(self, match):
        score = self._scores(match)
        for fighter in self.random.sample(match.fighters, self.random.choice([1, 2, len(score)])):
            self.cup.report(match.id, fighter, **score)

    def _correct(self, match):
        return self._rule("score", match.id, *self._spelled(match))

    def _award(self, match):
        return self._rule(
            "award", match.id, self.random.choice(match.result.fighters if match.result else match.fighters)
        )

    def _rematch(self, match):
        return self._rule("rematch", match.id, *(() if self.is_live else ("--deadline", "2021-01-01 18:00")))

    def _withdraw(self, fighter):
        return self._rule("withdraw", fighter)

    def _let_in(self, reserve):
        return self._rule("enter", reserve)

    def _substitute(self, fighter):
        return self._rule("substitute", fighter, self.random.choice(self.reserves))

    def _fix_pair(self, fighters):
        first, second = self.random.sample(fighters, 2)
        return self._rule(*self.random.choice([("pair", first, second), ("bye", first, "--matchday", "3")]))

    def _revoke(self, number):
        return self._rule("revoke", number)

    def _move_on(self, state):
        return self._rule("tiebreak", *state.tie) if state.tie else self.evening.do("next", now=self.now).ok()


def wander(league, shape, seed, is_live, steps=40):
    wanderer = Wanderer(league, shape, seed, is_live)
    for _ in range(steps):
        is_over = wanderer.step()
        if wanderer.random.random() < 0.5:
            league.resolve(wanderer.now)
        if is_over:
            break
    end = wanderer.now + timedelta(hours=1)
    league.resolve(end)
    league.run("verify", now=end).ok()
    files, cup = league.files(), wanderer.cup

    shutil.rmtree(cup.folder / "results")
    league.resolve(end)
    assert league.files() == files
    return end


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "is_live"), [*((shape, True) for shape in SHAPES), ("swiss", False), ("groups", False)]
)
def test_a_run_after_each_act_writes_what_one_run_at_the_end_does(league, shape, is_live):
    wander(league, shape, 1, is_live, steps=25)
