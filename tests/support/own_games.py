"""Games that are installed for one test."""

import sys
from importlib import invalidate_caches

from fightcard.rulebook.registry import GAMES
from tests.support.docs import run_page
from tests.support.leagues import TournamentFolder


def follow_tutorial(folder):
    """Installs Volley into `folder`/site, outside the checkout. Gives what the tutorial's commands printed."""
    site = str(folder / "site")
    # For pip, "0" switches the isolation off, so that no registry is needed.
    pip = {"PIP_TARGET": site, "PIP_NO_BUILD_ISOLATION": "0", "PIP_NO_INDEX": "1"}
    return run_page("docs/own-game.md", folder, {"PYTHONPATH": site, **pip})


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
