import locale
import logging
import re
import sys
from datetime import UTC, datetime, timedelta

import pytest

from fightcard.cli.session import open_session
from fightcard.core.faults import Problem
from fightcard.core.times import iso
from fightcard.site.build import read_posts
from fightcard.site.post_headers import parse_date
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
        ("pages/a.md", "Title:\n\nText.", "this has no `title`"),
        ("pages/a.md", "---\ntitle: ' '\n---\nText.", "this has no `title`"),
        ("pages/a.md", "\nTitle: A\nReminder: bring dice\n\nText.", "a.md:3"),
        ("pages/a.md", "Title: A\nRésumé: bring dice\nText.", "put a blank line above it"),
        ("pages/a.md", "Title: A\nTitle: B\n\nText.", "given twice"),
        ("pages/a.md", "---\ntitle: Round 2: the draw\n---\nText.", "is not YAML"),
        ("pages/a.md", "---\ntitle: Match #3\n---\nText.", "as a comment"),
        pytest.param("pages/a.md", "---\n" + "a: b\n" * 20_000 + "---\n", "larger than 64 kB", id="long"),
        *(
            pytest.param("pages/a.md", "Title: A\n\n" + run * 20_000, "more than 500 brackets", id=run)
            for run in ("[", "[a](", "<a ")
        ),
        ("pages/a.md", "Title: \u200b\n\nText.", "this has no `title`"),
        ("pages/a.md", "---\ntitle: Match # 3\n---\nText.", "as a comment"),
        ("pages/a.md", "---\ntitle: [A]\n---\nText.", "must be text"),
        ("pages/a.md", "---\ntitle: A\ndraft: maybe\n---\nText.", "neither true nor false"),
        ("pages/a.md", "Title: A\n\n![A cat](C:\\Users\\jo\\cat.png)", "there is no such file"),
        ("pages/a.md", "Title: A\n\n[b](www.example.org)", "https://"),
        ("pages/a.md", "Title: A\n\n[b](/tournaments/gone/)", "there is no such file"),
        ("pages/a.md", "Title: A\n\n![[cat.png]]", "is not Markdown"),
        ("news/a.html", '<html><head><title>A</title><meta name="date" content="1/2/20"></head></html>', "day/month"),
        ("pages/a.txt", "Title: A\n\nText.", "this is no page"),
    ],
)
def test_a_broken_page_is_a_fault_that_names_its_file_every_time(league, path, text, phrase):
    league.write(f"content/{path}", text)
    before = league.files()
    for _ in range(2):
        league.run("build", now=END).refused(f"content/{path}", phrase)
    assert {name: data for name, data in league.files().items() if not name.startswith(".")} == before


HEADERS = {
    "plain": "Title: No\nDate: 2020-07-03\n\nText.",
    "late": "\n \nTitle: No\r\nDate: 3 July 2020\r\nText.",
    "ruled": "Title: No\nDate: Friday, July 3rd, 2020\nTags: a, b\n---\nText.",
    "yaml": "---\ntitle: No\ndate: 2020-07-03\ntags:\n- cup\nauthor: [A, B]\na: {b: c}\ndraft: false\n---\nText.",
    "folded": "---\n# a remark\ntitle: >\n  No\ndate: '2020/7/3'\nsummary:\n...\n\nText.",
    "toml": '+++\ntitle = "No"\ndate = 2020-07-03\n+++\nText.',
    "2020-07-03-notepad": "Title: No\n\nText.".encode("utf-16"),
}


def read(league, now=END):
    return read_posts(league.root, open_session(league.root).league, now)


def test_a_header_however_it_was_written(league):
    for name, text in HEADERS.items():
        league.write(f"content/news/{name}.md", text)
    for number, line in enumerate(
        ["draft: true", "published: no", "publish: false", "isDraft: true", 'status: "draft"']
    ):
        league.write(f"content/pages/{number}.md", f'---\ntitle: "Round 2: the \\"draw\\" #1"\n{line}\n---\n')
    posts = read(league)
    told = [(post.title, f"{post.date:%F}", post.summary, post.listed) for post in posts.news]
    assert told == [("No", "2020-07-03", "Text.", True)] * len(HEADERS)
    assert [(post.title, post.path[:7], post.listed) for post in posts.pages] == [
        ('Round 2: the "draw" #1', "drafts/", False)
    ] * 5


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2026-04-03", "2026-04-02T23:00:00Z"),
        ("2026-04-03 9:30", "2026-04-03T08:30:00Z"),
        ("2026-04-03T23:30:00.000Z", "2026-04-03T23:30:00Z"),
        ("2026-04-03 23:30:00 +0200", "2026-04-03T21:30:00Z"),
        ("Fri, 03 Apr 2026 10:00:00 GMT", "2026-04-03T10:00:00Z"),
        ("April 3, 2026 at 6pm", "2026-04-03T17:00:00Z"),
        ("2026.04.03 12:15 AM", "2026-04-02T23:15:00Z"),
        ("25/12/2026", "2026-12-25T00:00:00Z"),
        ("12/25/2026 18:00", "2026-12-25T18:00:00Z"),
        ("2nd of Sept 2026", "2026-09-01T23:00:00Z"),
        ("20260403", "2026-04-02T23:00:00Z"),
    ],
)
def test_a_date_that_can_mean_only_one_time(written, meant):
    assert iso(parse_date(written, "Europe/London")) == meant


@pytest.mark.parametrize(
    "written",
    [
        "03/04/2026", "10.1.27", "Friday", "April 3", "April 2026", "2026", "22:00", "3 April 26", "2026-02-30",
        "2026-01-03 22:00 EST", "2026-04-03 23:30 UTC+2", "2026-04-03 23:30 GMT-5", "2026-04-03 10:00 tomorrow",
        "Monday 3 April 2026", "2026-10-25 01:30", "2026-04-03 25:00", "1926-04-03", "20261399",
    ],
)  # fmt: skip
def test_a_doubtful_date_is_never_guessed(written):
    with pytest.raises(Problem):
        parse_date(written, "Europe/London")


LINKS = {
    "../pages/about.md#rules": "pages/about/index.html#rules",
    "/pages/about.md": "pages/about/index.html",
    "../../pages/about/": "pages/about/index.html",
    "%7Bfilename%7D/pages/about.md": "pages/about/index.html",
    "/": "index.html",
    "/tournaments/winter": "tournaments/winter/index.html",
    "../../tournaments/winter/day1-bout1/#m2": "tournaments/winter/day1-bout1/index.html#m2",
    "/fighters/anvil/": "fighters/anvil/index.html",
    "/rules/": "rules/index.html",
    "../images/caf%C3%A9%20%231.png": "images/caf%C3%A9%20%231.png",
    "<../images/cafe\u0301 #1.png>": "images/caf%C3%A9%20%231.png",
    "{static}/images/caf%C3%A9%20%231.png": "images/caf%C3%A9%20%231.png",
    "/content/images/100%25 & more.png": "images/100%25%20%26%20more.png",
    "images/100% & more.png": "images/100%25%20%26%20more.png",
    "./beside.png": "news/beside.png",
}


def test_links_as_editors_write_them_lead_somewhere_and_wide_tables_scroll(league):
    league.duel(2)
    for name in ("images/café #1.png", "images/100% & more.png", "news/beside.png"):
        league.write(f"content/{name}", b"picture")
    league.write(
        "content/pages/about.md", "Title: About\n\n<h2 id='rules'>Rules</h2><img alt=x src=../news/beside.png>"
    )
    text = " ".join(f"[it]({link})" for link in [*LINKS, "https://example.org/?a&b"])
    league.write("content/news/a.md", f"Title: A\nDate: 2020-01-01\n\n{text} `[x](gone.md)`\n\na | b\n- | -\n1 | 2")
    body = read(league).news[0].body("")
    assert re.findall('href="(.*?)"', body) == [*LINKS.values(), "https://example.org/?a&amp;b"]
    assert re.search('(?s)<div class="scroll" tabindex="0".*?><table>.*</table></div>', body)
    assert (build(league) / "news/beside.png").read_bytes() == b"picture"


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("खिलाड़ी " * 51, "खिलाड़ी " * 50 + "…"),
        ("well-known " * 50, ("well-known " * 50).strip()),
        ("灯台" * 30, "灯台" * 25 + " …"),
        ("<style>p {}</style>\n\n# A &amp; B\n\n<!-- hush -->\n\nun*believ*able", "A & B unbelievable"),
    ],
)
def test_a_summary_is_the_first_fifty_whole_words(league, text, summary):
    league.write("content/pages/a.md", f"Title: A\n\n{text}")
    assert read(league).pages[0].summary == summary


def test_front_matter_can_hide_a_post_or_hold_it_until_a_later_day(league):
    league.write("content/news/a.md", "---\ntitle: A\ndate: 2020-01-02\nhidden: true\n---\n")
    league.write("content/news/b.md", "---\ntitle: B\ndate: 2020-01-02\npublishDate: 2030-01-02\n---\n")
    posts = read(league)
    assert [(post.title, post.listed) for post in posts.news] == [("A", False)]
    assert [iso(day) for day in posts.due] == ["2030-01-02T00:00:00Z"]


def test_news_waits_for_its_date(league):
    league.write("content/news/soon.md", "Title: Soon\nDate: 2020-06-01 12:00Z\n\n![The cup](cup.png)")
    league.write("content/news/cup.png", b"picture")
    league.write("content/pages/a.md", "Title: A\n\n[Read on](../news/soon.md)")
    noon = datetime(2020, 6, 1, 12, tzinfo=UTC)
    early, on_time = read(league, noon - timedelta(seconds=1)), read(league, noon)
    assert (early.news, early.files, early.due, "href" in early.pages[0].body("")) == ([], {}, [noon], False)
    assert ([post.title for post in on_time.news], list(on_time.files), on_time.due) == (["Soon"], ["news/cup.png"], [])


def test_a_key_of_the_hosts_own_is_kept_if_their_theme_shows_it(league):
    league.write("theme/templates/wide.html", "{{ post.metadata.venue }}")
    league.write("content/pages/a.md", "Title: A\nVenue: The Roost\nTemplate: wide\n\nText.")
    assert read(league).pages[0].metadata["venue"] == "The Roost"


def test_a_bad_post_holds_up_no_result_and_is_named_before_a_build(league):
    cup = league.duel(2)
    league.write("content/news/a.md", "Title: A\nDate: 03/04/2026\n\nText.")
    assert cup.play().finished
    league.run("verify", now=END).ok()
    league.run("check", now=END).refused("content/news/a.md:2", "day/month or month/day")
    source = f"git+https://example.org/fightcard@{'a' * 40}"
    assert "content/news/a.md:2" in league.run("ci", "update", "--source", source).ok().err


def test_two_pages_cannot_share_an_address(league):
    for name in ("a", "b"):
        league.write(f"content/pages/{name}.md", "Title: Same\nSlug: same\n\nText.")
    league.run("build", now=END).refused("content/pages/b.md", "is taken by content/pages/a.md")


def test_a_hosts_template_may_use_a_matchs_earlier_names(league):
    told = "{{ match.pair|join(' v ') }}, {{ match.played == match.fought }}"
    footer = "{% block footer %}{% if match is defined and match.played %}" + told + "{% endif %}{% endblock %}"
    league.write("theme/templates/base.html", '{% extends "!theme/base.html" %}' + footer)
    league.duel(2, stages=[{"format": "knockout"}]).play()
    assert text_of(build(league), "tournaments/winter/day1-bout1").endswith("anvil v briar, True")


def test_a_league_overrides_a_template_a_static_file_and_a_colour(league):
    league.write("theme/templates/base.html", '{% extends "!theme/base.html" %}{% block footer %}Ours{% endblock %}')
    league.write("theme/static/icon.svg", "<svg/>")
    league.write("theme/static/css/custom.css", ":root { --accent: pink; }")
    site = build(league)
    assert text_of(site, "records").endswith("Ours")
    assert (site / "theme/icon.svg").read_text() == "<svg/>"
    assert "theme/css/custom.css" in [link.partition("?v=")[0] for link in Parsed(site / "index.html").links]


def test_an_override_may_use_the_variables_older_names(league):
    footer = "{{ site.seasons|length }}{% if cup is defined %} {{ cup.name }} {{ season.id }}{% endif %}"
    league.write(
        "theme/templates/base.html", '{% extends "!theme/base.html" %}{% block footer %}' + footer + "{% endblock %}"
    )
    league.duel(2, house_rules={"hit_points": 50})
    site = build(league)
    for page in ("day1-bout1", "rules", "sign-up"):
        assert text_of(site, f"tournaments/winter/{page}").endswith("1 Winter Cup winter")
    assert text_of(site, "rules/duel").endswith(" 1")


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
