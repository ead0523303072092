"""Any message can be reworded with no change in behaviour: nothing searches, slices or compares one."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from fightcard.core.times import iso
from tests.support.cli import fightcard
from tests.support.leagues import Sandbox, after, deadline

_RULED = ("--reason", "The host says so.", "--yes")
# The keys of the JSON whose values are sentences or titles.
_WORDED = ("reason", "title", "message", "remedy", "summary", "caveat")


def _season(root):
    """Write a league that is full of waits and faults, and return the commands of its season."""
    league = Sandbox(root, repository="harbour/league")
    stages = [{"format": "swiss", "matchdays": 2, "advance": 4}, {"format": "double-elimination"}]
    club, duel = league.reported(5, stages=stages), league.duel(4, stages=[{"format": "round-robin"}])
    club.report("day1-bout1", "anvil", anvil=1, cinder=0)
    club.report("day1-bout1", "cinder", anvil=0, cinder=1)
    duel.hand_in(1, dict.fromkeys(duel.fighters, 5))
    league.deathmatch(4).poll("day1-bout1", anvil=7, dusk=3)
    days = {
        after(1): [
            ("status", "--json"),
            ("result", "club", "day1-bout1", "anvil=1", "cinder=0"),
            ("result", "club", "day1-bout1", "anvil=0", "cinder=1"),
            ("result", "club", "day1-bout1", "anvil=2", "cinder=1", "--replace"),
            ("result", "club", "day1-bout2", "briar=1", "anvil=0"),
            ("result", "club", "day1-bout2", "briar=1", "dusk=1"),
            ("result", "club", "day1-bout2", "briar"),
            ("add", "winter", "Gale", "weapon=10"),
            ("add", "club", "Gale"),
            ("configure", "club", "schedule.max_fighters=9"),
            ("resolve",),
            ("rule", "tiebreak", "winter", "dusk", "anvil", *_RULED),
            ("rule", "enter", "club", "gale", *_RULED),
            ("rule", "postpone", "roost", "day1-bout2", "--deadline", iso(deadline(3)), *_RULED),
            ("rule", "revoke", "club", "7", *_RULED),
        ],
        after(2): [
            ("rule", "award", "club", "day2-bout1", "--both-forfeit", *_RULED),
            ("rule", "withdraw", "club", "dusk", *_RULED),
            ("run",),
            ("verify", "--json"),
            ("status", "--json"),
        ],
    }
    return [(*command, "-C", str(root), "--now", iso(now)) for now, commands in days.items() for command in commands]


def _without_sentences(value):
    if isinstance(value, dict):
        return {key: _without_sentences(item) for key, item in value.items() if key not in _WORDED}
    return list(map(_without_sentences, value)) if isinstance(value, list) else value


def _behaviour(root, commands, answers):
    """Return the exit codes, the JSON, the stored values, and each page's elements, links and buttons."""
    found = {}
    for number, (command, (code, out, _)) in enumerate(zip(commands, answers, strict=True)):
        found[number, command[0]] = code, _without_sentences(json.loads(out)) if "--json" in command else None
    for file in root.rglob("*.toml"):
        found[file.relative_to(root)] = tomllib.loads(file.read_text(encoding="utf-8"))
    for file in root.rglob("*.html"):
        page = file.read_text(encoding="utf-8")
        found[file.relative_to(root)] = re.findall(r'<\w+|href="[^"?]*|"action": ?"[^"]*', page)
    return found


@pytest.mark.slow
def test_a_season_goes_the_same_way_with_every_sentence_reworded(tmp_path):
    root = tmp_path / "league"
    commands = _season(root)
    plain = [fightcard(*command) for command in commands]
    expected = _behaviour(root, commands, plain)
    assert {answer.code for answer in plain} == {0, 1, 2}

    shutil.rmtree(root)
    _season(root)
    script = [sys.executable, "-m", "tests.support.rewording"]
    done = subprocess.run(
        script, input=json.dumps(commands), capture_output=True, text=True, cwd=Path(__file__).parents[1], check=False
    )
    assert done.returncode == 0, done.stderr
    reworded = json.loads(done.stdout)
    assert all("blah" in err for code, _, err in reworded if code)
    found = _behaviour(root, commands, reworded)
    assert found.keys() == expected.keys()
    for key, value in expected.items():
        assert found[key] == value, key
