"""Compiled templates are kept in the user's cache folder, and nothing depends on that."""

import sys
import threading
from pathlib import Path
from time import monotonic, sleep

import pytest
from jinja2 import Environment

from fightcard.adapters import cores
from fightcard.adapters.installation import cache_folder
from fightcard.site import jinja
from tests.site.leagues import build


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    """A function of a league: the templates that a new process would compile to build it."""
    names, compile_ = [], Environment.compile

    def noting(env, source, name=None, *rest):
        names.append(name)
        return compile_(env, source, name, *rest)

    def building(league):
        names.clear()
        monkeypatch.setattr(jinja, "_COMPILED", {})
        build(league)
        return set(names)

    monkeypatch.setattr(Environment, "compile", noting)
    monkeypatch.setattr(cores, "spare_cores", lambda: 0)
    monkeypatch.setattr(jinja, "cache_folder", lambda: tmp_path / "cache")
    return building


def test_a_later_run_compiles_only_what_was_edited_or_spoilt(league, compiled, tmp_path):
    override = '{%% extends "!theme/base.html" %%}{%% block footer %%}%s{%% endblock %%}'
    league.write("theme/templates/base.html", override % "Before")
    assert "home.html" in compiled(league)
    league.write("theme/templates/base.html", override % "Afterwards")
    assert compiled(league) == {"base.html"}
    assert "Afterwards" in (league.root / "output/index.html").read_text(encoding="utf-8")
    for number, file in enumerate(sorted((tmp_path / "cache/templates").iterdir())):
        file.write_bytes(file.read_bytes()[: 5 * number])
    assert "home.html" in compiled(league)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_another_core_compiles_the_templates_of_a_first_run(league, compiled, monkeypatch, tmp_path):
    league.write("theme/templates/never-used.html", "{% broken")
    monkeypatch.setattr(jinja, "_COMPILED", {})
    monkeypatch.setattr(cores, "spare_cores", lambda: 1)
    monkeypatch.setattr(threading, "active_count", lambda: 1)  # whatever earlier tests left running
    with jinja.compiling_ahead(league.root, "UTC"):
        deadline = monotonic() + 60
        while not any(tmp_path.glob("cache/templates/*")) and monotonic() < deadline:
            sleep(0.01)
    assert compiled(league) == set()


def test_with_no_home_no_cache_is_read_from_the_working_folder(monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: Path("~/.cache", name))
    assert cache_folder() is None


def test_a_cache_folder_that_cannot_be_made_is_done_without(league, compiled, tmp_path):
    (tmp_path / "cache").touch()
    assert "home.html" in compiled(league)
