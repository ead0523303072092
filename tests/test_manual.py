"""The README and docs/ stay true. Pages with a test of their own are run there."""

import re

import pytest

from fightcard.actions.registry import ACTIONS
from fightcard.cli.main import COMMANDS
from fightcard.referee.match import Cause
from tests.support.cli import fightcard
from tests.support.docs import ROOT, blocks, run_page
from tools import settings_page

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_tournament_makes_its_fighter_champion_and_verifies(tmp_path):
    printed = run_page("README.md", tmp_path)
    assert printed.count("champion: Hero") == 2
    assert "Verified 3 results" in printed


def test_ci_calls_the_readmes_test_command():
    assert blocks("README.md", "console")[1] in (ROOT / ".ci/run").read_text(encoding="utf-8")


def test_every_page_is_listed():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("command", sorted({*COMMANDS, *ACTIONS}))
def test_the_reference_has_every_command_and_flag(command):
    commands = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert re.search(rf"^\| `{command.removeprefix('rule ')}[ `]", commands, re.MULTILINE)
    own_page = {"fight": "fights.md", "odds": "fights.md"}.get(command, "commands.md")
    reference = commands + (ROOT / "docs" / own_page).read_text(encoding="utf-8")
    flags = set(re.findall(r"--[a-z-]+", fightcard(*command.split(), "--help").ok().out))
    assert flags - set(re.findall(r"--[a-z-]+", reference)) == set()


def test_the_tables_of_settings_are_those_that_the_declarations_give():
    page = settings_page.PAGE.read_text(encoding="utf-8")
    assert page == settings_page.renewed(page), "run `python -m tools.settings_page`"


def test_every_cause_of_waiting_is_explained():
    page = (ROOT / "docs/refereeing.md").read_text(encoding="utf-8")
    assert [cause for cause in Cause if f"`{cause}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for path, fragment in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if fragment:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert fragment in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]
