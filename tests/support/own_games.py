"""Games that are installed for one test."""

import sys
from datetime import timedelta
from importlib import invalidate_caches

import pytest

from fightcard.rulebook.registry import GAMES
from tests.support.docs import run_page
from tests.support.leagues import TournamentFolder, after, deadline


def follow_tutorial(folder):
    """Installs its game into `folder`/site, outside the checkout. Gives what the tutorial's commands printed."""
    site = str(folder / "site")
    # For pip, "0" switches the isolation off, so that no registry is needed.
    pip = {"PIP_TARGET": site, "PIP_NO_BUILD_ISOLATION": "0", "PIP_NO_INDEX": "1"}
    return run_page("docs/own-game.md", folder, {"PYTHONPATH": site, **pip})


@pytest.fixture
def toy(tmp_path_factory, monkeypatch):
    installer = Installer(tmp_path_factory.mktemp("site"), monkeypatch)
    installer.install()
    yield installer
    installer.uninstall()


class Installer:
    """Lays out a package as pip would, and puts it on this process's path."""

    def __init__(self, folder, monkeypatch):
        self.folder, self._monkeypatch = folder, monkeypatch
        (folder / "toy.dist-info").mkdir(parents=True)
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setattr(sys, "dont_write_bytecode", True)
        monkeypatch.setattr(GAMES, "_loaded", dict(GAMES._loaded))

    def install(self, play="return 2, 1", version="1.0", more=""):
        game = f'Game(title="Toy <b>", rules="Be <i>nice</i>.", play=play, throws_dice=True, {more})'
        self.write(f"from fightcard.api import *\n\ndef play(fight):\n    {play}\n\nGAME = {game}\n", version)

    def write(self, source, version="1.0"):
        self.uninstall()
        (self.folder / "toy.py").write_text(source, encoding="utf-8")
        (self.folder / "toy.dist-info/METADATA").write_text(f"Name: Toy_Game\nVersion: {version}\n")
        (self.folder / "toy.dist-info/entry_points.txt").write_text("[fightcard.games]\ntoy = toy:GAME\n")
        invalidate_caches()

    def uninstall(self):
        (self.folder / "toy.dist-info/entry_points.txt").unlink(missing_ok=True)
        sys.modules.pop("toy", None)
        GAMES._loaded.pop("toy", None)


def tournament(league, game, fighters=2, name="cup", entry=None, **config):
    cup = TournamentFolder(league, name, game, fighters, {"stages": [{"format": "knockout"}]} | config)
    for fighter in cup.fighters:
        cup.sign_up(fighter, **entry or {})
    return cup


def by_turns(league, game, fighters=2, **config):
    """A tournament whose turns are a day apart."""
    return tournament(league, game, fighters, schedule={"first": deadline(1), "every": "7d", "turn": "1d"}, **config)


def after_turn(turn):
    """A time after that turn's reveal, on the first matchday."""
    return after(1) + timedelta(days=turn - 1)


def move(cup, fighter, turn, match="day1-bout1", **keys):
    return cup.write(f"orders/{match}/{f'turn{turn}/' * (turn > 1)}{fighter}.toml", keys)


# It asks one side for every kind of key, and then the other for a number that its check may refuse.
ARENA = """
from fightcard.api import *

def play(fight):
    first, second = fight.fighters
    keys = {
        "aim": Pick(f"Aim at {second}", ['the "head"', "Left <leg>", 7, second]),
        "plan": Order("Plan", ["duck", "weave", "jab"]),
        "cry": Text("Battle cry", most=40),
    }
    fight.say("Both are fresh.", score=[20, 20])
    said = fight.ask({first: keys})[first]
    fight.say(f"{first} cries {said['cry']}, aims at {said['aim']}, and opens with {said['plan'][0]}.")
    odd = lambda fighter, answer: None if answer["guard"] % 2 else f"{first} sees through an even guard"
    guard = fight.ask({second: {"guard": Number("Guard", most=9, default=1)}}, check=odd)[second]["guard"]
    return 20 - guard, 20 - fight.roll(6)

RULES = '''
The payoff:

| you | they <b>stay</b> | they go |
| --- | --- | --- |
| stay | 3 | 0 |
'''
GAME = Game(title="Arena", rules=RULES, play=play, turns=2, throws_dice=True, score_name="Hit points", points="score")
"""

# This is the game of the first tutorial, as it was written then.
VOLLEY = '''
from fightcard.api import Choice, Game, Number, Numbers

TARGETS = ["Near", "Middle", "Far"]
RULES = """
Share six arrows among three targets, which are worth 1, 2 and 3.
Each arrow is a die, and the higher total takes a target.

A steady arrow counts its face. A wild one counts double from 4 up, and nothing below.
Your lucky face always adds 2.
"""

def shoot(fight, archer):
    face = fight.roll(6, by=archer)
    worth = face if archer.orders["aim"] == "steady" else 2 * face if face >= 4 else 0
    return worth + 2 * (face == archer.build["lucky"])

def play(fight):
    score = [0, 0]
    for place, target in enumerate(TARGETS):
        fight.next_round()
        totals = []
        for archer in fight.fighters:
            totals.append(sum(shoot(fight, archer) for _ in range(archer.orders["arrows"][place])))
            fight.say(f"{archer} shoots {totals[-1]}.", by=archer)
        if totals[0] != totals[1]:
            side = totals.index(max(totals))
            score[side] += place + 1
            fight.say(f"{fight.fighters[side]} takes the {target} target!", score=score, big=True)
    return score

GAME = Game(
    title="Volley",
    rules=RULES,
    roster={"lucky": Number("Lucky face", least=1, most=6)},
    orders={"arrows": Numbers("Arrows", TARGETS, most=6, total=6), "aim": Choice("Aim", ["steady", "wild"])},
    throws_dice=True,
    play=play,
)
'''
