"""The league's time zone can change at any time, and no deadline moves."""

from datetime import UTC, datetime

from tests.support.history import History, before
from tests.support.hosting import rule
from tests.support.leagues import after


def test_times_with_no_offset_and_weeks_across_a_clock_change_stay_where_they_are(league):
    history = History(league)
    # New York's clocks change in the ninth week, and UTC's never do.
    schedule = {"first": "2020-01-12 18:00", "every": "3w"}
    cup = history.start("deathmatch", fighters=16, signups_close="2020-01-05 18:00", schedule=schedule)
    cup.poll("day1-bout1", "2020-01-12 17:00", anvil=3, **{"fighter-16": 1})
    history.commit(before(1, 1))
    history.resolve(after(1))
    deadlines = [match.deadline for match in cup.state().matches]

    assert "No deadline moves" in league.run("settings", "--timezone", "America/New_York", now=after(1)).ok().out
    history.commit(after(1, 3))
    assert [match.deadline for match in cup.state().matches] == deadlines
    league.run("verify").ok()
    assert history.findings(now=after(1, 4)) == set()

    rule(cup, "postpone", "day1-bout2", "--deadline", "2020-01-20 12:00", now=after(1, 5)).ok()
    assert cup.match("day1-bout2").deadline == datetime(2020, 1, 20, 17, tzinfo=UTC)
    league.run("settings", "timezone=Asia/Tokyo", now=after(1, 6)).ok()
    assert cup.read("tournament.toml")["timezone"] == "UTC"
