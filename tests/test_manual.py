"""The README and docs/ stay true. Pages with a test of their own are run there."""

import re

import pytest

from fightcard.cli.main import COMMANDS
from tests.support.docs import ROOT, blocks, run_page

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_tournament_makes_its_fighter_champion_and_verifies(tmp_path):
    printed = run_page("README.md", tmp_path)
    assert printed.count("champion: Hero") == 2
    assert "Verified 3 results" in printed


def test_ci_calls_the_readmes_test_command():
    assert blocks("README.md", "console")[1] in (ROOT / ".ci/run").read_text(encoding="utf-8")


def test_every_command_and_every_page_is_listed():
    commands, readme = (page.read_text(encoding="utf-8") for page in (ROOT / "docs/commands.md", PAGES[0]))
    assert [name for name in COMMANDS if not re.search(rf"^\| `{name}[ `]", commands, re.MULTILINE)] == []
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for path, fragment in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if fragment:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert fragment in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]
