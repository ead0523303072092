"""The manual's example commands, sheets and keys work."""

import shlex
import shutil

import pytest

from tests.support.cli import fightcard
from tests.support.docs import ROOT, blocks
from tests.support.leagues import after


def copy_the_demo(league):
    for folder in ("content", "seeds"):
        shutil.copytree(ROOT / folder, league.root / folder, dirs_exist_ok=True)


def test_the_commands_for_the_demo_work_one_after_another(league):
    copy_the_demo(league)
    where = ("-C", league.root, "--now", "2030-01-01T00:00:00Z")
    for line in blocks("docs/terminal.md", "console")[0].splitlines():
        assert fightcard(*shlex.split(line)[1:], *where, stdin="y\n").ok().out
    fightcard("verify", *where).ok()


@pytest.mark.parametrize(("number", "tournament"), [(0, "lantern-open"), (1, "roost")])
def test_the_sheets_are_imported(league, number, tournament):
    if tournament == "roost":
        league.deathmatch()
    else:
        copy_the_demo(league)
    now = after(0) if tournament == "roost" else "2030-01-01T00:00:00Z"
    sheet = blocks("docs/sheets.md", "csv")[number]
    assert "Wrote" in fightcard("import", tournament, "-", "-C", league.root, "--now", now, stdin=sheet).ok().out
    league.run("verify").ok()


def test_the_keys_for_a_duel_round_by_round_are_taken(league):
    league.run("new", "cup", "--game", "duel", "--format", "knockout").ok()
    assert "Wrote" in league.run("configure", "cup", *blocks("docs/games.md", "text")[0].split()).ok().out
    league.run("check").ok()
