"""Every command, sheet and key on the hosts' pages works, in a fresh league and after those above it."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from fightcard.cli import options
from tests.support.cli import fightcard
from tests.support.docs import blocks
from tests.support.hosting import level_for_fourth
from tests.support.leagues import after

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/examples.md").read_text(encoding="utf-8")
SECTIONS = dict(section.split("\n", 1) for section in PAGE.split("\n## ")[1:])
COMMAND = re.compile(r"^fightcard (.*)", re.MULTILINE)


def set_the_scene(league, text):
    """The league that a section speaks of, and the time there."""
    if " winter " in text:
        level_for_fourth(league)
        return after(6)
    if " autumn " in text:
        league.duel(5, "autumn", stages=[{"format": "knockout"}]).rule(
            "withdraw", after(0), fighter="ember", from_matchday=1
        )
        league.resolve(after(0))
        return after(0)
    if " roost " in text:
        league.deathmatch()
        return after(0)
    for folder in ("content", "seeds"):
        shutil.copytree(ROOT / folder, league.root / folder, dirs_exist_ok=True)
    return after(0).replace(year=2030)


@pytest.mark.parametrize("title", SECTIONS)
def test_the_commands_of_a_section_work(league, monkeypatch, title):
    text = SECTIONS[title]
    now = set_the_scene(league, text)
    monkeypatch.setattr(options, "clock", lambda: now)
    monkeypatch.chdir(league.root)
    for name, messages in re.findall(r"`(\S+\.txt)`:\n\n```\w+\n(.*?)```", text, re.DOTALL):
        league.write(name, messages)
    for command in COMMAND.findall(text):
        assert fightcard(*shlex.split(command), stdin="y\n").ok().out
    fightcard("verify").ok()


@pytest.mark.parametrize(("number", "tournament"), [(0, "lantern-open"), (1, "roost")])
def test_the_sheets_are_imported(league, number, tournament):
    now = set_the_scene(league, f" {tournament} ")
    sheet = blocks("docs/sheets.md", "csv")[number]
    assert "Wrote" in fightcard("import", tournament, "-", "-C", league.root, "--now", now, stdin=sheet).ok().out
    league.run("verify").ok()


@pytest.mark.parametrize(("page", "game"), [("season", "deathmatch"), ("turns", "duel"), ("reported", "reported")])
def test_the_keys_for_configure_are_taken(league, page, game):
    league.deathmatch(name="roost-exhibition")
    league.run("new", "cup", "--game", game, "--format", "knockout").ok()
    text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    keys = "".join(blocks(f"docs/{page}.md", "text")).splitlines() or re.findall(r"`([\w.]+=\S+)`", text)
    assert "Wrote" in league.run("configure", "cup", *keys).ok().out
    league.run("check").ok()
