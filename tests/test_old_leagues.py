"""A league that a release stored opens whole, and verifies, in every later one.

Never regenerate or edit anything under tests/old_leagues/. A new format gets a new folder beside the old ones.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.cli import fightcard

LEAGUES = sorted(path for path in Path(__file__).with_name("old_leagues").iterdir() if path.is_dir())
NOW = ("--now", "2027-01-01T00:00:00Z")


def holds(value, promised):
    """Later releases may add keys, and never change one."""
    if isinstance(promised, dict):
        return all(key in value and holds(value[key], inner) for key, inner in promised.items())
    if isinstance(promised, list):
        return len(value) == len(promised) and all(map(holds, value, promised))
    return value == promised


@pytest.mark.parametrize("old", LEAGUES, ids=lambda path: path.name)
def test_it_verifies_gives_the_same_json_and_keeps_its_addresses(old, tmp_path):
    root = shutil.copytree(old, tmp_path / "league")
    fightcard("verify", "-C", root).ok()
    promised = json.loads((old / "status.json").read_text(encoding="utf-8"))
    assert holds(fightcard("status", "--json", "-C", root, *NOW).ok().json, promised)
    assert "No new match" in fightcard("run", "-C", root, *NOW).ok().out
    addresses = (old / "addresses.txt").read_text(encoding="utf-8").split()
    assert [address for address in addresses if not (root / "output" / address).is_file()] == []
