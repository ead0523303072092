import csv
import io
import json
from datetime import timedelta
from xml.etree import ElementTree

import feedparser
import icalendar
import pytest
import vobject

from fightcard.site.exports import feed, sitemap
from tests.support.leagues import Sandbox, after, deadline

URL = "https://example.org/a&b/"
HOSTILE = '=1+1;<b>&amp; "x", \\n ' + "名前" * 25


def build(league, now):
    league.run("run", now=now).ok()
    return league.root / "output"


def read_feed(site):
    parsed = feedparser.parse((site / "feeds/results.atom.xml").read_bytes())
    assert (parsed.version, parsed.bozo) == ("atom10", False)
    return parsed


def read_events(file):
    data = file.read_bytes()
    assert all(len(line) <= 75 and "\n" not in line.decode() for line in data.split(b"\r\n"))
    events = vobject.readOne(data.decode(), validate=True).vevent_list
    second_opinion = icalendar.Calendar.from_ical(data).walk("VEVENT")
    assert [event.uid.value for event in events] == [event["UID"] for event in second_opinion]
    return {event.uid.value: event for event in events}


def read_sheet(file):
    return list(csv.DictReader(io.StringIO(file.read_bytes().decode("utf-8-sig"))))


@pytest.fixture
def cup(tmp_path):
    cup = Sandbox(tmp_path / "league", url=URL).duel()
    cup.sign_up("anvil", name=HOSTILE, weapon=10, armour=10)
    cup.hand_in(1)
    return cup


def test_the_feed_tells_results_as_text_and_links_to_their_pages(cup):
    site = build(cup.league, after(1))
    parsed = read_feed(site)
    assert parsed.feed.updated == "2020-01-12T19:00:00Z"
    assert [entry.link for entry in parsed.entries] == [
        f"{URL}tournaments/winter/day1-bout{bout}/index.html" for bout in (2, 1)
    ]
    assert HOSTILE in parsed.entries[1].title
    assert parsed.entries[1].title_detail.type == "text/plain"


def test_an_entry_keeps_its_id_through_a_ruling_a_new_name_and_a_new_address(cup):
    before = read_feed(build(cup.league, after(1))).entries[1]
    cup.rule("award", after(1, 5), match="day1-bout1", winner="dusk")
    cup.league.write("content/league.toml", {"name": "Another Name"})
    site = build(cup.league, after(1, 6))
    entry = read_feed(site).entries[0]
    assert (entry.id, entry.published) == (before.id, before.published)
    assert entry.updated == "2020-01-12T23:00:00Z"
    assert entry.title.endswith("awarded to Dusk")
    assert (site / "feeds" / entry.link).is_file()
    assert not (site / "sitemap.xml").exists()


def test_the_feed_keeps_only_the_latest(cup, monkeypatch):
    monkeypatch.setattr(feed, "MOST_ENTRIES", 2)
    cup.hand_in(2)
    assert all("day2" in entry.link for entry in read_feed(build(cup.league, after(2))).entries)


def test_an_empty_league_has_a_sound_feed_with_no_present_time(league):
    parsed = read_feed(build(league, after(0)))
    assert (parsed.entries, parsed.feed.updated) == ([], "2000-01-01T00:00:00Z")


def test_calendars_hold_each_deadline_and_a_fighters_only_their_own(cup):
    site = build(cup.league, after(1))
    events = read_events(site / "tournaments/winter/calendar.ics")
    starts = [event.dtstart.value for event in events.values()]
    assert starts == [deadline(session) for session in (0, 1, 1, 2, 2, 3, 3, 4, 4, 5)]
    own = read_events(site / "fighters/anvil/calendar.ics")
    assert own.keys() < events.keys()
    assert [HOSTILE in event.summary.value for event in own.values()] == [False, True, True, True]


def test_a_postponement_moves_the_same_event_and_a_walkover_cancels_it(cup):
    file = build(cup.league, after(1)) / "fighters/anvil/calendar.ics"
    before = read_events(file)
    cup.rule("postpone", after(1, 5), match="day2-bout2", deadline=deadline(2) + timedelta(days=2))
    cup.rule("withdraw", after(1, 5), fighter="cinder", from_matchday=3)
    build(cup.league, after(1, 6))
    events = read_events(file)
    assert list(events) == list(before)
    _, played, moved, cancelled = events.values()
    assert (played.sequence.value, moved.sequence.value, cancelled.sequence.value) == ("0", "1", "1")
    assert (moved.dtstart.value, moved.dtstamp.value) == (deadline(2) + timedelta(days=2), after(1, 5))
    assert cancelled.status.value == "CANCELLED"


def test_sheets_hold_the_results_and_no_formula(cup):
    site = build(cup.league, after(1))
    first = read_sheet(site / "tournaments/winter/matches.csv")[0]
    assert (first["match"], first["winner"], first["name_1"]) == ("day1-bout1", "anvil", f"'{HOSTILE}")
    assert (first["damage_taken_1"], first["damage_taken_2"]) == ("78", "96")
    table = read_sheet(site / "tournaments/winter/standings.csv")
    assert [(row["fighter"], int(row["points"])) for row in table] == [
        (row.fighter, row.tally.points) for row in cup.state(after(1)).table
    ]


def test_a_knockouts_standings_go_by_how_far_each_came(league):
    state = league.deathmatch(4).play()
    table = read_sheet(build(league, after(3)) / "tournaments/roost/standings.csv")
    assert [row["rank"] for row in table] == ["1", "2", "3", "3"]
    assert (table[0]["fighter"], table[0]["wins"]) == (state.champion, "2")
    assert int(table[0]["roost_points"]) == state.balance(state.champion)


def test_the_json_is_what_status_prints(cup):
    site = build(cup.league, after(1))
    published = json.loads((site / "data/league.json").read_bytes())
    assert published["tournaments"] == cup.league.run("status", "--json", now=after(1)).ok().json["tournaments"]


@pytest.mark.parametrize("most", [sitemap.MOST_IN_A_FILE, 5])
def test_the_sitemap_lists_every_page_but_the_404(cup, monkeypatch, most):
    monkeypatch.setattr(sitemap, "MOST_IN_A_FILE", most)
    cup.league.write("content/pages/about.md", "Title: About\n\nHello.")
    site = build(cup.league, after(1))

    def listed(name):
        for place in ElementTree.parse(site / name).iterfind(".//{*}loc"):
            path = place.text.removeprefix(URL)
            yield from listed(path) if path.endswith(".xml") else [path]

    pages = {page.relative_to(site).as_posix() for page in site.rglob("*.html")}
    assert sorted(listed("sitemap.xml")) == sorted(pages - {"404.html"})


def test_exports_and_forms_do_not_change_with_the_time_of_running(cup):
    build(cup.league, after(1))
    before = cup.league.files()
    build(cup.league, after(1, 30))
    assert cup.league.files() == before


def test_each_deadline_that_stands_rings_a_day_before(cup):
    cup.rule("award", after(0), match="day2-bout1", winner="dusk")
    events = read_events(build(cup.league, after(0)) / "fighters/dusk/calendar.ics").values()
    alarms = {"status" in event.contents and event.status.value: event.contents.get("valarm") for event in events}
    assert alarms.pop("CANCELLED") is None
    assert [alarm.trigger.value.days for (alarm,) in alarms.values()] == [-1, -1]
