import pytest

from tests.support.leagues import after


def news(league, text, *options, title="Sign-ups: open <now>"):
    return league.run("news", title, "-", *options, now=after(0), stdin=text)


def test_a_piece_of_news_reaches_the_site(league):
    league.write("content/pages/about.md", "Title: About\n\nUs.")
    news(league, "First try").ok()
    news(league, "Second try").refused("--replace")
    news(league, "Status: **open**. Read [this]({filename}/pages/about.md).", "--replace").ok()
    league.run("run", now=after(0)).ok()
    page = (league.root / "output/news/2020-01-05-sign-ups-open-now/index.html").read_text(encoding="utf-8")
    assert "Sign-ups: open &lt;now&gt;" in page
    assert "Status: <strong>open</strong>" in page


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "no text"),
        ("![The cup]({static}/images/cup.png)", "no such file or page"),
        ("![](https://example.org/cup.png)", "no description"),
        ("[" * 501, "brackets are left open"),
        ("[a](/tournaments/winter/)", "no such file or page"),
        ("a" * 70_000, "larger than 64 kB"),
    ],
    ids=lambda value: value[:20],
)
def test_news_that_would_stop_the_site_is_refused(league, text, words):
    news(league, text).refused(words)
    assert list(league.files()) == ["content/league.toml"]


def test_an_ordinary_link_is_checked_before_it_could_stop_the_site(league):
    league.write("content/images/cup.png", b"picture")
    for link in ("[a](www.example.org)", "![a](../images/gone.png)", "[a][1]\n\n[1]: gone.md", '<img src="gone.png">'):
        news(league, link).refused("no such file or page")
    news(league, "![a](../images/cup.png) [b](/images/cup.png) [c](https://example.org/) [d](#top)").ok()


def test_news_may_link_to_whatever_the_build_knows(league):
    league.duel(2)
    news(league, "[a](/tournaments/winter/) [b](/fighters/anvil/) [c](/play/), and `[code](nowhere)`").ok()
    league.run("run", now=after(0)).ok()
    page = (league.root / "output/news/2020-01-05-sign-ups-open-now/index.html").read_text(encoding="utf-8")
    assert 'href="../../tournaments/winter/index.html"' in page


def test_removing_what_news_links_to_does_not_stop_the_site(league):
    league.duel(2)
    news(league, "See [the cup](/tournaments/winter/).").ok()
    league.run("remove", "winter", "--yes", now=after(0)).ok()
    league.run("run", now=after(0)).ok()
    page = (league.root / "output/news/2020-01-05-sign-ups-open-now/index.html").read_text(encoding="utf-8")
    assert "<a >the cup</a>" in page
