"""Small leagues on disk. Everything is in 2020, so no test depends on today's date."""

import tomllib
from datetime import UTC, datetime, timedelta

from fightcard.actions.entering import table_setup
from fightcard.adapters.disk import read_snapshot
from fightcard.adapters.settle import Mode, settle_snapshot
from fightcard.beacon.seals import seal
from fightcard.core.dice import SeededDice
from fightcard.core.ids import MatchId
from fightcard.core.times import iso
from fightcard.league.plaintext import Label, write_plaintext
from fightcard.league.writing import sealed_bytes, to_toml
from tests.support.cli import fightcard

FIGHTERS = ("anvil", "briar", "cinder", "dusk", "ember", "flint", "gale", "haze")
SIGNUPS_CLOSE = datetime(2020, 1, 5, 18, tzinfo=UTC)
END = datetime(2024, 1, 1, tzinfo=UTC)


def deadline(session):
    """Of the `session`th weekly session, from 1."""
    return SIGNUPS_CLOSE + timedelta(weeks=session)


def after(session, hours=2):
    """A time after that session's reveal. `after(0)` is after the draw."""
    return deadline(session) + timedelta(hours=hours)


def blows(power):
    """Orders that always hit, for `power` (0 to 16) a segment. With equal builds, more power wins on points."""
    return [[[34 - power, 0, power], [33 - power, 0, power], [33 - power, 0, power]]]


class Sandbox:
    def __init__(self, root, **settings):
        self.root = root
        self.write("content/league.toml", {"name": "Harbour League", "hosts": ["host"], **settings})

    def write(self, path, content):
        """`content` is a table, text or bytes."""
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        content = to_toml(content) if isinstance(content, dict) else content
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def files(self):
        paths = (path for path in sorted(self.root.rglob("*")) if path.is_file())
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}

    def run(self, *arguments, now=None, stdin=""):
        return fightcard(*arguments, "-C", self.root, *(("--now", iso(now)) if now else ()), stdin=stdin)

    def resolve(self, now=END):
        return self.run("resolve", now=now).ok()

    def league_state(self, now=END, mode=Mode.AS_STORED):
        return settle_snapshot(read_snapshot(self.root), now, mode)

    def duel(self, fighters=4, name="winter", **config):
        cup = TournamentFolder(self, name, "duel", fighters, config)
        for fighter in cup.fighters:
            cup.sign_up(fighter, weapon=10, armour=10)
        return cup

    def duel_by_turns(self, fighters=4, name="winter", turn="1d", **config):
        schedule = {"first": deadline(1), "every": "7d", "turn": turn}
        return self.duel(fighters, name, **{"schedule": schedule, "house_rules": {"orders": "each-round"}, **config})

    def deathmatch(self, fighters=4, name="roost", **config):
        cup = TournamentFolder(self, name, "deathmatch", fighters, config)
        for place, fighter in enumerate(cup.fighters):
            cup.sign_up(fighter, combos=[{"number": (11 * place + 6) % 100, "name": f"{fighter.title()} Storm"}])
        return cup

    def reported(self, fighters=4, name="club", **config):
        cup = TournamentFolder(self, name, "reported", fighters, config)
        for fighter in cup.fighters:
            cup.sign_up(fighter)
        return cup


class TournamentFolder:
    """A tournament on the practice beacon, seeded in the order of its fighters. A setting of None is left out."""

    def __init__(self, league, name, game, fighters, config):
        if isinstance(fighters, int):
            fighters = [*FIGHTERS, *(f"fighter-{number}" for number in range(9, fighters + 1))][:fighters]
        self.league, self.id, self.fighters = league, name, list(fighters)
        self.folder = league.root / "content" / "tournaments" / name
        self.rulings = []
        self.config = {
            "name": f"{name.title()} Cup",
            "game": game,
            "beacon": "practice",
            "signups_close": SIGNUPS_CLOSE,
            "seeding": self.fighters,
            "schedule": {"first": deadline(1), "every": "7d"},
        }
        self.configure(**config)

    def write(self, path, content):
        return self.league.write(f"content/tournaments/{self.id}/{path}", content)

    def read(self, path):
        return tomllib.loads((self.folder / path).read_text(encoding="utf-8"))

    def configure(self, **config):
        self.config |= config
        self.write("tournament.toml", _given(self.config))

    def sign_up(self, fighter, **entry):
        self.write(f"roster/{fighter}.toml", _given({"name": fighter.title(), "github": f"{fighter}-player", **entry}))

    def orders(self, match, fighter, rounds, turn=1):
        """`rounds` is a list of rounds, or a power for `blows`."""
        rounds = blows(rounds) if isinstance(rounds, int) else rounds
        return self.write(_orders_path(match, fighter, turn), {"rounds": [{"segments": item} for item in rounds]})

    def sealed_orders(self, match, fighter, rounds, plaintext=None, beacon_round=None, turn=1):
        state = self.state(after(0))
        rounds = blows(rounds) if isinstance(rounds, int) else rounds
        plaintext = plaintext or write_plaintext(
            Label(self.id, MatchId.parse(match), fighter, turn), rounds, state.tournament.game
        )
        beacon_round = beacon_round or state.match(MatchId.parse(match)).windows[turn - 1].beacon_round
        armour = seal(state.tournament.chain, beacon_round, plaintext)
        return self.write(_orders_path(match, fighter, turn), sealed_bytes(armour))

    def poll(self, match, entered=None, **votes):
        return self.write(f"polls/{match}.toml", _given({"entered": entered, "votes": votes}))

    def report(self, match, fighter, source=None, **score):
        return self.write(f"reports/{match}/{fighter}.toml", _given({"source": source, "score": score}))

    def faces(self, match, seed="table"):
        """Those of a whole fight, as a host might throw them."""
        state = self.state(END, Mode.RESOLVE)
        setup = table_setup(state, state.match(MatchId.parse(match)))
        return [roll.face for roll in state.tournament.game.play(setup, SeededDice(seed)).rolls]

    def throw(self, match, seed="table"):
        return self.write(f"rolls/{match}.toml", {"faces": self.faces(match, seed)})

    def rule(self, kind, date, **ruling):
        self.rulings.append({"kind": kind, "date": date, "reason": "The host says so.", **ruling})
        self.write("rulings.toml", {"rulings": self.rulings})

    def state(self, now=END, mode=Mode.AS_STORED):
        return self.league.league_state(now, mode).states[self.id]

    def match(self, match, now=END):
        return self.state(now).match(MatchId.parse(match))

    def hand_in(self, matchday, power=None):
        """Inputs for each paired match of a matchday. The earlier fighter is the stronger, unless `power` says."""
        state = self.state(END, Mode.RESOLVE)
        for match in state.matches:
            if match.id.matchday != matchday or match.is_decided or not match.contestants:
                continue
            strength = {
                name: (power or {}).get(name, max(16 - self.fighters.index(name), 0)) for name in match.contestants
            }
            if state.tournament.game.crowd:
                self.poll(match.id, **strength)
            elif state.tournament.game.is_played_elsewhere:
                self.report(match.id, match.contestants[0], **strength)
            else:
                for fighter in match.contestants:
                    self.orders(match.id, fighter, strength[fighter])

    def play(self, matchdays=None):
        """Hand in for these matchdays, or for all, and resolve."""
        for matchday in matchdays or range(1, self.state().draw.layout.last_matchday + 1):
            self.hand_in(matchday)
        self.league.resolve()
        return self.state()


def _orders_path(match, fighter, turn):
    return f"orders/{match}/{f'turn{turn}/' * (turn > 1)}{fighter}.toml"


def _given(table):
    return {key: value for key, value in table.items() if value is not None}
