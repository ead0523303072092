import os

import vobject

from tests.site.leagues import build
from tests.support.leagues import deadline


def test_sign_ups_that_are_moved_get_a_newer_revision(league):
    for saved, close in ((deadline(-9), deadline(0)), (deadline(-8), deadline(-1))):
        league.duel(0, signups_close=close)
        for file in league.root.glob("content/**/*.toml"):
            os.utime(file, (saved.timestamp(), saved.timestamp()))
        event = vobject.readOne((build(league, deadline(-2)) / "tournaments/winter/calendar.ics").read_text()).vevent
        assert (event.dtstamp.value, event.dtstart.value) == (saved, close)


def test_no_line_is_folded_inside_an_escape(league):
    cup, names = league.duel(0), {f"f{length}": "x" * length + "\\,;" * 25 for length in range(4)}
    for fighter, name in names.items():
        cup.sign_up(fighter, name=name, weapon=10, armour=10)
    site = build(league, deadline(-1))
    for fighter, name in names.items():
        text = (site / f"fighters/{fighter}/calendar.ics").read_text()
        assert all((len(line) - len(line.rstrip("\\"))) % 2 == 0 for line in text.splitlines())
        assert name.translate({ord(mark): f"\\{mark}" for mark in "\\,;"}) in text.replace("\n ", "")
