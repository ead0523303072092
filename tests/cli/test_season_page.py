"""Every command in docs/season.md and docs/sheets.md works, in a fresh league and after those above it."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

from fightcard.cli import options
from tests.support.cli import fightcard
from tests.support.docs import blocks
from tests.support.hosting import level_for_fourth
from tests.support.leagues import after

ROOT = Path(__file__).parents[2]
PAGE = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("season.md", "sheets.md"))
SECTIONS = dict(section.split("\n", 1) for section in PAGE.split("\n## ")[1:])
COMMAND = re.compile(r"^(?:\$ )?fightcard (.*)", re.MULTILINE)


def set_the_scene(league, text):
    """The league that a section speaks of, and the time there."""
    if " winter " in text:
        cup = level_for_fourth(league)
        if "tiebreak winter" not in text:
            cup.rule("tiebreak", after(6), order=["ember", "dusk"])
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


@pytest.mark.parametrize("title", [title for title, text in SECTIONS.items() if COMMAND.search(text)])
def test_the_commands_of_a_section_work(league, monkeypatch, title):
    text = SECTIONS[title]
    now = set_the_scene(league, text)
    monkeypatch.setattr(options, "clock", lambda: now)
    monkeypatch.chdir(league.root)
    for name, sheet in re.findall(r"`(\S+\.(?:csv|txt))`:\n\n```\w+\n(.*?)```", text, re.DOTALL):
        league.write(name, sheet)
    for command in COMMAND.findall(text):
        assert fightcard(*shlex.split(command), stdin="y\n").ok().out
    fightcard("verify").ok()


def test_the_commands_for_the_demo_league_work_one_after_another(league, monkeypatch):
    now = set_the_scene(league, "")
    monkeypatch.setattr(options, "clock", lambda: now)
    monkeypatch.chdir(league.root)
    for command in COMMAND.findall("".join(blocks("docs/season.md"))):
        assert fightcard(*shlex.split(command), stdin="y\n").ok().out
    fightcard("verify").ok()


def test_the_settings_that_it_shows_are_sound(league):
    settings = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    league.deathmatch(name=settings["follows"])
    cup = league.deathmatch()
    cup.configure(**settings | {"schedule": cup.config["schedule"] | settings["schedule"]})
    league.run("check").ok()
