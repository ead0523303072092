"""Compiled templates are kept in the user's cache folder, and nothing depends on that."""

import sys
import threading
from multiprocessing import active_children
from pathlib import Path

import pytest
from jinja2 import Environment

from fightcard.adapters import cores
from fightcard.adapters.installation import cache_folder
from fightcard.site import jinja
from fightcard.site.theme import Theme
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
def test_another_core_compiles_the_templates_of_a_first_run(league, compiled, monkeypatch):
    monkeypatch.setattr(jinja, "_COMPILED", {})
    monkeypatch.setattr(cores, "spare_cores", lambda: 1)
    monkeypatch.setattr(threading, "active_count", lambda: 1)  # whatever earlier tests left running
    jinja.compile_ahead()
    for helper in active_children():
        helper.join()
    league.write("theme/templates/page.html", "The host's own")
    assert compiled(league) == set()


def test_leagues_in_two_zones_share_a_template_and_not_its_times(tmp_path, compiled):
    (tmp_path / "theme/templates").mkdir(parents=True)
    (tmp_path / "theme/templates/when.html").write_text('{{ "2027-01-10T18:00:00Z"|times }}', encoding="utf-8")
    for zone, shown in (("UTC", "10 Jan 2027, 18:00"), ("Asia/Tokyo", "11 Jan 2027, 03:00")):
        assert shown in jinja.Jinja(Theme(tmp_path), zone).get_template("when.html").render()


def test_with_no_home_no_cache_is_read_from_the_working_folder(monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: Path("~/.cache", name))
    assert cache_folder() is None


def test_a_cache_folder_that_cannot_be_made_is_done_without(league, compiled, tmp_path):
    (tmp_path / "cache").touch()
    assert "home.html" in compiled(league)
