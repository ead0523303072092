"""The whole site of a league whose games are played elsewhere: a chess club's, and a fighting game's."""

import re

import pytest

from fightcard.adapters.settle import Mode
from tests.site.pages import Parsed, link_problems, text_of
from tests.support.history import History
from tests.support.leagues import Sandbox, after, deadline

NOW = after(12, 24)
FOREIGN = re.compile(
    r"\b(damage|dice|die|rolls?|combos?|beacons?|(un)?seal\w*|orders|replay\w*|votes?|voting|ballots?|polls?|roost|"
    r"blow|knockouts|weapon|builds?)\b",
    re.IGNORECASE,
)


def play(cup, matchdays, scores):
    for matchday in matchdays:
        for match in cup.state(NOW, Mode.RESOLVE).matches:
            if match.id.matchday == matchday and match.contestants and not match.is_decided:
                score = scores[(matchday + match.id.bout) % len(scores)]
                for fighter in match.contestants[: 1 + match.id.bout % 2]:
                    cup.report(match.id, fighter, **dict(zip(match.contestants, score, strict=True)))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    league = Sandbox(tmp_path_factory.mktemp("club"), repository="example/club", url="https://example.org/club/")
    halves = [(1, 0), (0.5, 0.5), (0, 1), (0.5, 0.5)]
    chess = {"stages": [{"format": "swiss", "matchdays": 3}], "house_rules": {"points": {"win": 1, "draw": 0.5}}}
    play(league.reported(5, "chess", **chess), (1, 2, 3), halves)

    bracket = {"format": "double-elimination", "best_of": 3}
    arena = league.reported(3, "arena", stages=[bracket], schedule={"first": deadline(1), "every": "1d"}, seed="s")
    play(arena, range(1, 16), [(2, 1), (2, 0), (1, 2)])

    ladder = league.reported(6, "ladder", schedule={"first": deadline(12), "every": "7d"})
    first, second, third, fourth, fifth = (match for match in list(ladder.state(NOW).matches)[:5])
    ladder.report(
        first.id, first.contestants[0], "javascript:<b>alert(1)", **dict(zip(first.contestants, (2, 1), strict=True))
    )
    ladder.report(
        first.id, first.contestants[1], "https://example.org/g/1", **dict(zip(first.contestants, (1, 2), strict=True))
    )
    ladder.write(f"scores/{second.id}.toml", {"score": dict.fromkeys(second.contestants, 1)})
    ladder.rule("rematch", after(12, 3), match=str(second.id), deadline=deadline(13))
    ladder.rule("postpone", after(12, 4), match=str(third.id), deadline=deadline(13))
    ladder.report(fourth.id, fourth.contestants[0], **dict(zip(fourth.contestants, (3, 0), strict=True)))
    ladder.write(f"scores/{fifth.id}.toml", {"score": dict(zip(fifth.contestants, (3, 0), strict=True))})
    ladder.rule("withdraw", after(12, 5), fighter="flint", from_matchday=4)

    league.run("new", "spring", "--game", "reported", "--format", "swiss", now=NOW).ok()
    league.resolve(NOW)
    history, report = History(league), tmp_path_factory.mktemp("audit") / "report.json"
    history.commit(NOW)
    history.audit("--ci", "--report", report, now=NOW)
    league.run("build", "--audit", report, now=NOW).ok()
    return league.root / "output"


def words_of(file):
    """Without addresses and JSON's keys, which are the same in every league."""
    if file.suffix == ".html":
        page = Parsed(file)
        labels = (tag.get(key) or "" for _, tag in page.tags for key in ("content", "title", "aria-label"))
        text = " ".join([page.text, *labels])
    elif file.suffix == ".png":
        text = ""
    else:
        text = file.read_bytes().decode().replace("\r\n ", "")
    return re.sub(r'https://[^\s<"]+|"\w+": ?', "", text)


def test_nothing_speaks_of_what_the_league_does_not_have(site):
    files = [file for file in site.rglob("[!.]*.*") if file.relative_to(site).parts[0] != "theme"]
    # These describe every game that a host could start. What the host is shown of them is tested in a browser.
    files = [file for file in files if file.name not in ("forms.js", "starts.js", "host.js")]
    found = {(word[0], str(file.relative_to(site))) for file in files for word in FOREIGN.finditer(words_of(file))}
    assert {".html", ".xml", ".ics", ".csv", ".svg"} <= {file.suffix for file in files}
    assert found == set()
    assert link_problems(site) == []


def test_halves_are_shown_as_halves_and_whole_points_as_whole(site):
    overview = text_of(site, "tournaments/chess")
    assert "Points: a win 1, a draw 0.5, a loss 0" in overview
    assert "Ember: 1, 1.5, and now 2.5" in overview
    assert "Dusk and Ember draw, 0.5 all" in (site / "feeds/results.atom.xml").read_text(encoding="utf-8")
    assert '"Dusk",3,0,3,0,1.5,1.5,1.5,' in (site / "tournaments/chess/standings.csv").read_text(encoding="utf-8")
    for file in (site / "tournaments/chess").rglob("*.*"):
        words = words_of(file)
        assert file.suffix in (".ics", ".svg", ".trf") or not re.search(r"\d\.0\b", words), file


def test_a_dispute_shows_both_sides_and_links_only_a_web_address(site):
    page = Parsed(site / "tournaments/ladder/day1-bout1/index.html")
    assert "Anvil Anvil 2, Flint 1javascript:<b>alert(1) Flint Anvil 1, Flint 2" in page.text
    assert "https://example.org/g/1" in page.links
    assert not any(link.startswith("javascript") for link in page.links)
    assert "If Flint is right" in (site / "host/league.js").read_text(encoding="utf-8")
