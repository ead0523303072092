"""A league that a release stored opens whole, and verifies, in every later one.

Never regenerate or edit anything under tests/old_leagues/. A new format gets a new folder beside the old ones.
Beside its files, a league has the `status.json` and the `addresses.txt` that its release gave. One in mid-season
may have `now.txt`, the time at which it was stored. One with a host's own game has that game in `package/`.
"""

import json
import runpy
import shutil
from pathlib import Path

import pytest

from fightcard.rulebook.registry import GAMES
from tests.support.cli import fightcard

LEAGUES = sorted(path for path in Path(__file__).with_name("old_leagues").iterdir() if path.is_dir())


def stored_at(old):
    file = old / "now.txt"
    return file.read_text(encoding="utf-8").strip() if file.is_file() else "2027-01-01T00:00:00Z"


def holds(value, promised):
    """Later releases may add keys, and never change one."""
    if isinstance(promised, dict):
        return all(key in value and holds(value[key], inner) for key, inner in promised.items())
    if isinstance(promised, list):
        return len(value) == len(promised) and all(map(holds, value, promised))
    return value == promised


@pytest.mark.parametrize("old", LEAGUES, ids=lambda path: path.name)
def test_it_verifies_gives_the_same_json_and_keeps_its_addresses(old, tmp_path, monkeypatch):
    root = shutil.copytree(old, tmp_path / "league")
    monkeypatch.syspath_prepend(root / "package")
    monkeypatch.setattr(GAMES, "_loaded", dict(GAMES._loaded))
    now = ("--now", stored_at(old))
    fightcard("verify", "-C", root).ok()
    promised = json.loads((old / "status.json").read_text(encoding="utf-8"))
    assert holds(fightcard("status", "--json", "-C", root, *now).ok().json, promised)
    assert "No new match" in fightcard("run", "-C", root, *now).ok().out
    addresses = (old / "addresses.txt").read_text(encoding="utf-8").split()
    assert [address for address in addresses if not (root / "output" / address).is_file()] == []


@pytest.mark.slow
def test_a_game_written_against_the_first_api_passes_its_own_check():
    game = Path(__file__).with_name("old_leagues") / "format-2-own-game/package/relay_race.py"
    assert runpy.run_path(str(game), run_name="__main__")["GAME"].title == "Relay Race"
