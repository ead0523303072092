import locale
import logging
import sys

import pytest

from tests.site.leagues import build
from tests.site.pages import Parsed, link_problems, text_of
from tests.support.leagues import END


def test_pages_news_and_images_are_published_and_linked(league):
    league.write("content/pages/about.md", "Title: About us\n\n![A cat]({static}/images/my cat.png)")
    league.write("content/news/2020-01-02-hello.md", "Title: Hello\n\nSee [this]({filename}/pages/about.md).")
    league.write("content/news/later.md", "Title: Unfinished\nDate: 2020-02-02\nStatus: draft\n\nHush.")
    league.write("content/images/my cat.png", b"picture")
    league.write("content/images/.secret", b"hidden")
    site = build(league)
    assert "../../pages/about/index.html" in Parsed(site / "news/2020-01-02-hello/index.html").links
    assert "Hello" in text_of(site, "")
    assert "Unfinished" not in text_of(site, "news")
    assert [file.name for file in (site / "images").iterdir()] == ["my cat.png"]
    assert link_problems(site) == []


@pytest.mark.parametrize(
    ("path", "text", "phrase"),
    [
        ("pages/a.md", "No title here.", "this has no `title`"),
        ("news/a.md", "Title: A\n\nNo date.", "this has no `date`"),
        ("news/a.md", "Title: A\nDate: soon\n\nText.", "soon"),
        ("pages/a.md", "Title: A\n\n[b]({filename}/pages/b.md)", "there is no such file"),
        ("pages/a.md", "Title: A\n\n[b]({static}/league.toml)", "there is no such file"),
        ("pages/a.md", "Title: A\n\n![](https://example.org/a.png)", "has no description"),
        ("pages/a.md", "Title: A\nSave_as: index.html\n\nText.", "is taken by fightcard's own pages"),
        ("pages/a.md", "Title: A\nSave_as: ../outside.html\n\nText.", "outside the site"),
        ("pages/a.md", "Title: A\nTemplate: fancy\n\nText.", "there is no template `fancy.html`"),
        ("pages/a.md", "Title: A\nTemplate: match\n\nText.", "not one for a host's page"),
        ("pages/a.md", "Title: A\nStatus: secret\n\nText.", "is not a status"),
        ("pages/a.md", "Title: Café\n\nText.".encode("latin-1"), "not UTF-8"),
        ("pages/a.txt", "Title: A\n\nText.", "this is no page"),
    ],
)
def test_a_broken_page_is_a_fault_that_names_its_file_every_time(league, path, text, phrase):
    league.write(f"content/{path}", text)
    before = league.files()
    for _ in range(2):
        league.run("build", now=END).refused(f"content/{path}", phrase)
    assert {name: data for name, data in league.files().items() if not name.startswith(".")} == before


def test_two_pages_cannot_share_an_address(league):
    for name in ("a", "b"):
        league.write(f"content/pages/{name}.md", "Title: Same\nSlug: same\n\nText.")
    league.run("build", now=END).refused("content/pages/b.md", "is taken by content/pages/a.md")


def test_a_league_overrides_a_template_a_static_file_and_a_colour(league):
    league.write("theme/templates/base.html", '{% extends "!theme/base.html" %}{% block footer %}Ours{% endblock %}')
    league.write("theme/static/icon.svg", "<svg/>")
    league.write("theme/static/css/custom.css", ":root { --accent: pink; }")
    site = build(league)
    assert text_of(site, "records").endswith("Ours")
    assert (site / "theme/icon.svg").read_text() == "<svg/>"
    assert "theme/css/custom.css" in Parsed(site / "index.html").links


@pytest.mark.parametrize(
    ("name", "text", "phrases"),
    [
        ("templates/home.html", "\n{% if %}", ["theme/templates/home.html:2", "{% if %}"]),
        ("templates/home.html", "\n\n{{ sight.name }}", ["theme/templates/home.html:3", "'sight' is undefined"]),
        ("templates/home.html", '{% include "gone.html" %}', ["theme/templates/home.html:1", "gone.html"]),
        ("templates/home.html", "{{ 1 // 0 }}", ["theme/templates/home.html:1", "zero"]),
        ("templates/base.html", '{% extends "base.html" %}', ["theme/templates/base.html", "!theme/base.html"]),
        ("templates/parts/common.html", "", ["theme/templates", "lacks something"]),
        ("templates/home.html", "é".encode("utf-16"), ["theme/templates/home.html", "UTF-8"]),
        ("custom.css", "", ["theme/custom.css", "nothing reads it"]),
    ],
)
def test_a_broken_override_is_a_fault_that_names_its_line(league, name, text, phrases):
    league.write(f"theme/{name}", text)
    league.run("build", now=END).refused(*phrases)


def test_a_build_leaves_the_process_as_it_was(league):
    def state():
        logger = logging.getLogger("pelican")
        return list(sys.path), locale.setlocale(locale.LC_ALL), list(logger.handlers), logger.propagate

    before = state()
    assert "Done" not in league.run("build", now=END).ok().text
    assert state() == before
    assert (logging.getLoggerClass(), type(logging.root)) == (logging.Logger, logging.RootLogger)
