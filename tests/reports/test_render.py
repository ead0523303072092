import re
from html import unescape

import markdown
import pytest
from hypothesis import given, strategies
from markupsafe import Markup

from fightcard.core.spans import Span, SpanKind, line
from fightcard.core.text import printable
from fightcard.reports.render.fight import fight_recap
from fightcard.reports.render.html import render_html
from fightcard.reports.render.styles import STYLES
from fightcard.reports.render.terminal import render_terminal
from fightcard.reports.render.text import _HARMLESS, _isolated
from tests.games.ring import ANVIL, BRIAR, DUEL, duel, entries_for

NAMES = [
    "[b]", "[/spoiler][url=x]y", "@everyone", "******* Slash", "<script>alert(1)</script>", "[bold red]x", "a|b",
    "_x_ `y` ~~z~~", "![i](http://x.example)", "&amp;", "# 1", "1. x", "- x", "back\\", ":smile:", "{: #id}", "哥斯拉",
]  # fmt: skip
RENDERERS = {"html": render_html, "terminal": lambda spans: render_terminal(spans).plain} | {
    name: style.line for name, style in STYLES.items()
}


def seen(text):
    return text.replace("\u200b", "")


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_html(name):
    html = render_html(line(Span(SpanKind.FIGHTER, name, "1")))
    assert isinstance(html, Markup)
    assert unescape(re.fullmatch(r'<bdi class="fighter side-1">([^<>]*)</bdi>', html)[1]) == name


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("kind", "tags"), [(SpanKind.TEXT, ["p"]), (SpanKind.FIGHTER, ["p", "strong"]), (SpanKind.COMBO, ["p", "em"])]
)
def test_a_name_stays_text_in_markdown(name, kind, tags):
    source = STYLES["markdown"].line(line(Span(kind, name)))
    html = markdown.markdown(source, extensions=["extra"])
    assert re.findall(r"<(\w+)", html) == tags
    assert seen(unescape(re.sub(r"<.*?>", "", html))) == name
    assert not re.search(r"@\w|://", source)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_bbcode(name):
    source = STYLES["bbcode"].line(line(Span(SpanKind.FIGHTER, name)))
    assert re.findall(r"[\[<]/?\w+|@\w|://", source) == ["[b", "[/b"]
    assert seen(source) == f"[b]{name}[/b]"


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_unchanged_in_plain_text_and_on_the_terminal(name):
    spans = line(Span(SpanKind.FIGHTER, name, "0"))
    assert render_terminal(spans).plain == STYLES["text"].line(spans) == name


@pytest.mark.parametrize("render", RENDERERS.values(), ids=list(RENDERERS))
@pytest.mark.parametrize("kind", SpanKind)
def test_escape_codes_line_ends_and_direction_overrides_are_spelled_out(render, kind):
    shown = render(line(Span(kind, "a\x1b[31m\n\u202eb")))
    assert not re.search("[\x1b\n\u202e]", shown)
    assert "u202e" in shown


@pytest.mark.parametrize("render", RENDERERS.values(), ids=list(RENDERERS))
def test_only_web_addresses_become_links_and_they_cannot_break_out(render):
    for address in ("javascript:alert(1)", "data:text/html,x", "//x.example", "http://x.example/\nb"):
        assert render(line(Span(SpanKind.LINK, "poll", address))) == "poll"
    assert "https://x.example/%22%5D%29%3C" in render(line(Span(SpanKind.LINK, "poll", 'https://x.example/"])<')))


def test_tables_line_up_and_keep_their_columns():
    rows = [[line("Fighter"), line("Points")], [line("哥斯拉"), line("7")], [line("a|b"), line("3")]]
    assert STYLES["text"].table(rows) == "Fighter  Points\n哥斯拉   7\na|b      3"
    assert markdown.markdown(STYLES["markdown"].table(rows), extensions=["tables"]).count("<td>") == 4
    assert STYLES["bbcode"].table(rows).startswith("[code]\nFighter")


@pytest.mark.parametrize(
    ("style", "mark"), [("bbcode", "[spoiler]"), ("markdown", "<details>"), ("text", "Spoilers below")]
)
def test_a_spoiler_shows_who_fought_and_hides_all_else(style, mark):
    fight = duel([ANVIL], [BRIAR], (12, 9))
    transcript = DUEL.narrate(fight, entries_for(fight))
    above, below = STYLES[style].post(fight_recap(transcript, [line("Day 1")]), spoiler=True).split(mark)
    assert "Anvil vs Briar" in above and "Day 1" in above and "decision" not in above
    assert "Briar beats Anvil by decision" in below and "= 24.5" in below
    assert mark not in STYLES[style].post(fight_recap(transcript))


@pytest.mark.parametrize("style", STYLES.values())
def test_right_to_left_words_are_isolated_from_the_numbers_beside_them(style):
    told = style.line(line(Span(SpanKind.FIGHTER, "שועל 2!"), " takes 12 in ", "كأس الشتاء 3 times"))
    assert re.findall("\u2068(.*?)\u2069", told) == ["שועל 2!", "كأس الشتاء"]
    assert "\u2068" not in style.line(line(Span(SpanKind.FIGHTER, "Zoë 灯")))


def test_isolation_keeps_a_tables_columns():
    rows = STYLES["text"].table([[line("Name"), line("1")], [line("שמעל"), line("2")]]).split("\n")
    assert rows == ["Name  1", "\u2068שמעל\u2069  2"]


@given(strategies.from_regex(_HARMLESS, fullmatch=True))
@pytest.mark.slow
def test_text_that_skips_the_escaping_is_none_that_it_would_change(text):
    assert {_isolated(style._escape(printable(text)), is_name=True) for style in STYLES.values()} == {text}
