"""Whole seasons, lived day by day by careless players and a busy host."""

import random
from contextlib import suppress
from copy import deepcopy
from datetime import timedelta

import pytest

from fightcard.actions.entering import table_setup
from fightcard.actions.plan import Context
from fightcard.actions.registry import load_action
from fightcard.adapters.settle import Mode, settle_snapshot
from fightcard.core.dice import SeededDice
from fightcard.core.faults import Faults
from fightcard.core.times import iso
from fightcard.formats.contract import Vacancy
from fightcard.league import toml_text
from fightcard.league.snapshot import Snapshot
from fightcard.league.writing import to_toml
from fightcard.referee.match import Cause
from fightcard.referee.timeline import found_waiting
from tests.formats.laws import any_stages, assert_sound
from tests.support.leagues import SIGNUPS_CLOSE, blows, deadline

pytestmark = pytest.mark.slow

FOLDER = "content/tournaments/cup"


class Life:
    step = timedelta(weeks=1)

    def __init__(self, seed):
        self.random = chance = random.Random(seed)
        self.is_duel = self.choose_duel()
        self.fighters = [f"f{number}" for number in range(chance.randint(2, 7))]
        self.files, self.rulings, self.now = {}, [], SIGNUPS_CLOSE + timedelta(hours=3)
        config = {
            "name": "Cup",
            "game": "duel" if self.is_duel else "deathmatch",
            "seed": str(seed),
            "signups_close": SIGNUPS_CLOSE,
            "schedule": {"first": deadline(1), "every": "7d", "bouts_per_session": chance.choice([2, 4])},
            "stages": any_stages(chance, len(self.fighters)),
        }
        if self.is_duel:
            config["house_rules"] = {"missing_orders": chance.choice(["forfeit", "repeat"])}
        self.files["content/league.toml"] = b'name = "L"'
        self.write("tournament.toml", self.adapt(config))
        for fighter in self.fighters:
            self.sign_up(fighter)
        self.state = self.resolve()

    def choose_duel(self):
        return self.random.random() < 0.6

    def adapt(self, config):
        return config

    def sign_up(self, fighter, **more):
        build = {"weapon": 10, "armour": 10} if self.is_duel else {"combos": [{"number": 7, "name": "C"}]}
        self.write(f"roster/{fighter}.toml", {"name": fighter, "github": fighter, **build, **more})

    def write(self, path, table):
        self.files[f"{FOLDER}/{path}"] = to_toml(table).encode()

    def settle(self, files, mode):
        return settle_snapshot(Snapshot(files), self.now, mode)

    def resolve(self):
        league_state = self.settle(self.files, Mode.RESOLVE)
        new = league_state.new_files()
        assert not new.keys() & self.files.keys()
        self.files |= new
        return league_state.states["cup"]

    def rule(self, kind, **ruling):
        """As `fightcard rule` does: a ruling that is refused is not made."""
        proposed = [*self.rulings, {"kind": kind, "date": self.now, "reason": "r", **ruling}]
        files = {**self.files, f"{FOLDER}/rulings.toml": to_toml({"rulings": proposed}).encode()}
        try:
            self.settle(files, Mode.RESOLVE)
        except Faults:
            return
        self.files, self.rulings = files, proposed
        self.state = self.resolve()

    def hand_in(self):
        for match in self.state.matches:
            if (
                not match.contestants
                or match.is_decided
                or not self.now < match.deadline < self.now + timedelta(days=8)
            ):
                continue
            if self.is_duel:
                for fighter in match.contestants:
                    if self.random.random() < 0.75:
                        rounds = [{"segments": segments} for segments in blows(self.random.choice([5, 5, 10, 16]))]
                        self.write(f"orders/{match.id}/{fighter}.toml", {"rounds": rounds})
            elif self.random.random() < 0.9:
                votes = {fighter: self.random.randint(0, 11) for fighter in match.contestants}
                self.write(f"polls/{match.id}.toml", {"entered": self.now, "votes": votes})

    def settle_waits(self):
        for match_id in [match.id for match in self.state.matches]:
            match = self.state.match(match_id)
            if not match or match.is_decided or not match.wait or not match.wait.is_for_host:
                continue
            if match.wait.cause is Cause.TIE:
                self.rule("tiebreak", order=self.random.sample(match.wait.fighters, len(match.wait.fighters)))
            else:
                self.rule_on(match)

    def rule_on(self, match):
        later = max(self.now, match.deadline) + timedelta(days=6, hours=1)
        kind = self.random.choice(["award", "rematch", "postpone"])
        winner = self.random.choice([*match.fighters, *match.fighters, None])
        details = {"deadline": later} if kind != "award" else {"winner": winner} if winner else {}
        self.rule(kind, match=str(match.id), **details)

    def meddle(self):
        chance, matches = self.random, list(self.state.matches)
        match chance.randrange(9):
            case 0:
                fighter, matchday = chance.choice(self.fighters), chance.choice(matches).id.matchday
                waiting = [str(match.id) for match in found_waiting(self.state, self.now)]
                self.rule("withdraw", fighter=fighter, from_matchday=matchday, waiting=waiting)
            case 1:
                played = [str(match.id) for match in matches if match.result]
                self.rule("postpone", from_matchday=chance.choice(matches).id.matchday, by="2w", played=played)
            case 2 | 3:
                self.rule_on(chance.choice(matches))

    def begin(self):
        pass

    def live(self):
        self.begin()
        for step in range(timedelta(weeks=150) // self.step):
            if self.state.finished:
                return self
            self.hand_in()
            self.now += self.step
            self.state = self.resolve()
            if step < 12:
                self.meddle()
            self.settle_waits()
        raise AssertionError("the season never ends")


class TroubledLife(Life):
    """People come and go, the host changes their mind, and orders turn up after the reveal."""

    def act(self, kind, **given):
        fields = {key.replace("_", "-"): value if type(value) is list else [str(value)] for key, value in given.items()}
        try:
            context = Context.of(Snapshot(self.files), self.now)
            plan = load_action(f"rule {kind}").plan(context, {"tournament": ["cup"], "reason": ["r"], **fields})
        except Faults:
            return
        self.files |= plan.files
        self.rulings = toml_text.parse(self.files[f"{FOLDER}/rulings.toml"].decode())["rulings"]
        self.state = self.resolve()

    def begin(self):
        self.meddle()

    def hand_in(self):
        if self.random.random() < 0.8:
            super().hand_in()

    def rule_on(self, match):
        later = iso(max(self.now, match.deadline) + timedelta(days=6, hours=1))
        ways = [("rematch", {"match": match.id, "deadline": later})]
        ways += [("postpone", {"matches": match.id, "deadline": later})]
        ways += [("award", {"match": match.id, "winner": fighter}) for fighter in match.fighters if fighter]
        kind, given = self.random.choice(ways)
        self.act(kind, **given)

    def meddle(self):
        chance, fighter = self.random, self.random.choice(self.state.field)
        self.sign_up(reserve := f"r{len(self.state.tournament.roster)}", reserve=True)
        kind = chance.choice(["enter", "enter", "substitute", "mend", "withdraw", "revoke", "revoke", "other"])
        match kind:
            case "enter":
                self.act(kind, fighter=reserve)
            case "substitute":
                self.act(kind, old=fighter, new=reserve)
            case "mend":
                self.act(kind, fighter=fighter, keys=["weapon=3", "armour=17"] if self.is_duel else ["combo=9: D"])
            case "withdraw":
                self.act(kind, fighter=fighter)
            case "other":
                self.rule_on(chance.choice(list(self.state.matches)))
        if self.rulings and (kind == "revoke" or chance.random() < 0.2):
            self.act("revoke", number=max(1, len(self.rulings) - chance.choice([0, 0, 1, 3])))

    def settle_waits(self):
        super().settle_waits()
        published = {match.id: (match.pairing, match.outcome) for match in self.state.matches}
        over = [
            match for match in self.state.matches if match.contestants and match.reveal <= self.now and not match.result
        ]
        for match in over[-3:] if self.is_duel and not self.repeats else ():
            for fighter in match.contestants:
                self.write(f"orders/{match.id}/{fighter}.toml", {"rounds": [{"segments": blows(16)[0]}]})
        self.state = self.resolve()
        for match in self.state.matches:
            pairing, outcome = published[match.id]
            assert match.pairing == pairing or Vacancy.UNKNOWN in pairing
            assert match.outcome == outcome or outcome is None

    @property
    def repeats(self):
        return self.state.tournament.config.house_rules.repeats_missing_orders


class LifeByTurns(TroubledLife):
    """Rulings fall between turns, some before any run has stored the round that they follow."""

    step = timedelta(days=3)

    def choose_duel(self):
        return True

    def adapt(self, config):
        config["schedule"]["turn"] = "2d"
        config["house_rules"] |= {"orders": "each-round", "rounds": 3}
        return config

    def hand_in(self):
        for match in self.state.matches:
            for fighter in (
                match.contestants if match.contestants and not match.is_decided and self.now < match.deadline else ()
            ):
                if match.deadline < self.now + timedelta(days=8) and self.random.random() < 0.7:
                    rounds = [{"segments": blows(self.random.choice([5, 10, 16]))[0]} for _ in range(2)]
                    self.write(
                        f"orders/{match.id}/{f'turn{match.turn}/' * bool(match.turn_results)}{fighter}.toml",
                        {"rounds": rounds},
                    )

    def resolve(self):
        return super().resolve() if self.random.random() < 0.6 or not self.rulings else self.due()

    def due(self):
        self.settle(self.files, Mode.AS_STORED)
        return self.settle(self.files, Mode.RESOLVE).states["cup"]

    def meddle(self):
        between = [match for match in self.state.matches if match.turn_results and not match.is_decided]
        if between and self.random.random() < 0.5:
            self.rule_on(self.random.choice(between))
        elif self.random.random() < 0.2:
            self.act("postpone", by="2d")
        else:
            super().meddle()

    def settle_waits(self):
        Life.settle_waits(self)


class LifeWithRealDice(TroubledLife):
    def choose_duel(self):
        return False

    def adapt(self, config):
        return config | {"dice": "host"}

    def settle_waits(self):
        for match in self.state.matches:
            if match.wait and match.wait.cause is Cause.ROLLS and self.random.random() < 0.8:
                dice = SeededDice(str(self.random.random()))
                self.state.tournament.game.play(table_setup(self.state, match), dice)
                faces = [roll.face for roll in dice.rolls]
                self.write(f"rolls/{match.id}.toml", {"fighters": list(match.contestants), "faces": faces})
        self.state = self.resolve()
        super().settle_waits()


class LifeElsewhere(TroubledLife):
    """Players agree, differ or say nothing, and the host enters a score early, or weeks after the reveal."""

    def choose_duel(self):
        return False

    def adapt(self, config):
        return config | {"game": "reported", "house_rules": {"points": {"win": 1, "draw": 0.5}}}

    def sign_up(self, fighter, **more):
        self.write(f"roster/{fighter}.toml", {"name": fighter, **more})

    def score(self, match):
        return dict(zip(match.contestants, self.random.choice([(1, 0), (1, 0), (0, 1), (0.5, 0.5)]), strict=True))

    def enter(self, match):
        score = [f"{fighter}={number}" for fighter, number in self.score(match).items()]
        given = {"tournament": ["cup"], "match": [str(match.id)], "score": score}
        with suppress(Faults):
            self.files |= load_action("result").plan(Context.of(Snapshot(self.files), self.now), given).files

    def hand_in(self):
        for match in self.state.matches:
            if match.contestants and not match.is_decided and self.now < match.deadline < self.now + timedelta(days=8):
                for fighter in self.random.sample(match.contestants, self.random.randint(0, 2)):
                    self.write(f"reports/{match.id}/{fighter}.toml", {"score": self.score(match)})
                if self.random.random() < 0.1:
                    self.enter(match)

    def settle_waits(self):
        published = {match.id: match.pairing for match in self.state.matches}
        for match in self.state.matches:
            if match.contestants and match.wait and self.random.random() < 0.6:
                self.enter(match)
        self.state = self.resolve()
        for match in self.state.matches:
            assert match.pairing == published[match.id] or Vacancy.UNKNOWN in published[match.id]
        if self.random.random() < 0.5:
            super().settle_waits()


# Turns and real dice are dear, so their seeds are some that give small tournaments.
LIVES = {Life: range(100), TroubledLife: range(16), LifeByTurns: (2, 7, 15, 21, 22, 23), LifeWithRealDice: (2, 7, 14)}
LIVES[LifeElsewhere] = (1, 2, 4, 5, 7, 8)


@pytest.mark.parametrize(("kind", "seed"), [(kind, seed) for kind, seeds in LIVES.items() for seed in seeds])
def test_any_season_ends_soundly_and_one_run_at_the_end_gives_the_same_files(kind, seed):
    life = kind(seed).live()
    Life.resolve(life)
    assert_sound(life.state)
    life.settle(life.files, Mode.VERIFY)
    inputs = {path: data for path, data in life.files.items() if "/results/" not in path}
    assert inputs | life.settle(inputs, Mode.RESOLVE).new_files() == life.files


def leaves(value, at=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*at, key))
    else:
        yield at


def changed(table, at):
    table = holder = deepcopy(table)
    for key in at[:-1]:
        holder = holder[key]
    value = holder[at[-1]]
    steps = {str: "x", int: 1, float: 1}
    holder[at[-1]] = not value if isinstance(value, bool) else value + steps.get(type(value), timedelta(minutes=1))
    return table


@pytest.mark.parametrize("seed", range(200, 212))
def test_any_single_change_to_a_result_or_its_inputs_fails_verify(seed):
    life = Life(seed).live()
    played = [match for match in life.state.matches if match.result]
    paths = ["results/draw.toml"]
    for match in life.random.sample(played, min(2, len(played))):
        paths += [f"results/{match.id}.toml", f"polls/{match.id}.toml"]
        paths += [
            f"{folder}/{name}.toml" for name in match.result.fighters for folder in (f"orders/{match.id}", "roster")
        ]
    for path in sorted({f"{FOLDER}/{path}" for path in paths} & life.files.keys()):
        table = toml_text.parse(life.files[path].decode())
        edits = [changed(table, at) for at in leaves(table) if at[-1] not in ("name", "github", "entered")]
        if "rounds" in table and "/orders/" in path:
            edits.append({"rounds": [{"segments": blows(1)[0]}]})
        for edit in life.random.sample(edits, min(25, len(edits))):
            with pytest.raises(Faults):
                life.settle({**life.files, path: to_toml(edit).encode()}, Mode.VERIFY)
