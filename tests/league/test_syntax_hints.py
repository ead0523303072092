"""What people type in place of TOML is told in their own terms."""

import pytest

from fightcard.beacon.envelope import BEGIN, END
from tests.league.test_faults import ANVIL, ORDERS, SETTINGS, only_fault

SEAL = f"{BEGIN}\nYWdl\n{END}\n"


@pytest.mark.parametrize(
    ("old", "new", "line", "phrase"),
    [
        ('"Anvil"', '"The "Iron" Anvil"', 1, "ends it early"),
        ('"Anvil"', "'Anvil's Ghost'", 1, "ends it early"),
        ('"Anvil"', r'"\o/"', 1, "write it twice"),
        ('"Anvil"', "Änvil", 1, "needs quotes"),
        ('"Anvil"', "&quot;Anvil&quot;", 1, "a web page has turned"),
        ("12", "12,", 2, "stray mark"),
        ("12", "12.", 2, "stray mark"),
        ("12", "", 2, "no value"),
        ("12", "12 // strong", 2, "starts with #"),
        ("12", "\uff11\uff12", 2, "U+FF11"),
        ("12\n", "12 ", 2, "a new line for each key"),
        ("weapon =", "weapon", 2, "no = sign"),
        ("weapon", "\u200eweapon", 2, "invisible character U+200E"),
        ("name", "> name", 1, "quoted post"),
        ("8\n", "8\npublic domain = true", 4, "cannot have a space"),
        ("8\n", "8\npublic_domain = yes", 4, "true or false"),
        ("8\n", "8\n\nSent from my phone", 5, "delete a remark"),
        ("name", "{\\rtf1\\ansi\nname", 1, "plain text"),
        (ANVIL, '{"name": "Anvil"}', 1, "JSON"),
        (ANVIL, "<!DOCTYPE html>\n<html>", 1, "web page"),
    ],
)
def test_in_a_roster_file(league, old, new, line, phrase):
    league.duel().write("roster/anvil.toml", ANVIL.replace(old, new))
    only_fault(league, "roster/anvil.toml", line, phrase)


@pytest.mark.parametrize(
    ("text", "line", "phrase"),
    [
        (SEAL, 1, 'sealed = """'),
        (f'sealed = "{SEAL}"', 1, "three straight quotes"),
        (f"sealed = “””\n{SEAL}”””", 2, "three straight quotes"),
        (f'sealed = """\n{SEAL}', 4, "is not closed"),
        ("12 08 10\n05 20 00\n20 05 20\n", 1, "under a line [[rounds]]"),
        ("[[rounds]]\nsegments = [\nA12 D8 P10,\n]", 3, "a segment needs quotes"),
        ("[[rounds]]\nsegments = [{attack: 12}]", 2, "not a colon"),
        (ORDERS.replace("rounds", "round 1"), 1, "no number or space"),
        (ORDERS + ORDERS.removeprefix("[[rounds]]\n"), 3, "its own heading"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_in_orders(league, text, line, phrase):
    league.duel().write("orders/day1-bout1/anvil.toml", text)
    only_fault(league, "anvil.toml", line, phrase)


@pytest.mark.parametrize(
    ("text", "line", "phrase"),
    [
        ("anvil = 1,007", 3, "separator"),
        ("anvil = 1.000", 3, "could be 1 or 1000"),
        ('anvil = "1.000"', 3, "could be 1 or 1000"),
        ('anvil = 1\nsource = "https://forum.example/"', 4, "above every [heading]"),
    ],
)
def test_in_a_poll(league, text, line, phrase):
    league.deathmatch().write("polls/day1-bout1.toml", f"[votes]\ndusk = 3\n{text}")
    only_fault(league, "day1-bout1.toml", line, phrase)


def test_three_zeros_are_a_fraction_where_thousands_could_not_be_meant(league):
    league.duel().write("roster/anvil.toml", ANVIL.replace("12", "12.000"))
    assert league.league_state().league.tournaments["winter"].entry("anvil").weapon == 12


@pytest.mark.parametrize(
    ("old", "new", "line", "phrase"),
    [
        ('"7d"', '"7d"\nMax_Fighters = 8', 8, "above every [heading]"),
        ('"W"', '"W"\nformat = "knockout"', 2, "under [[stages]]"),
        ("2020-01-12T18:00:00Z", "2020/01/12 18:00", 6, "year-month-day"),
        ("2020-01-12T18:00:00Z", "[2020-01-12T18:00:00Z]", 6, "a list is not a date and time"),
        ('first = 2020-01-12T18:00:00Z\nevery = "7d"', "deadlines = [\n03/04/2027,\n]", 7, "day/month or month/day"),
    ],
)
def test_in_a_tournaments_settings(league, old, new, line, phrase):
    league.duel().write("tournament.toml", SETTINGS.replace(old, new))
    only_fault(league, "tournament.toml", line, phrase)


@pytest.mark.parametrize(
    ("zone", "phrase"), [("new york", "mean `America/New_York`"), ("UTC+1", "\n  use the name of")]
)
def test_a_time_zone_is_suggested_for_a_city_and_never_for_an_offset(league, zone, phrase):
    league.write("content/league.toml", {"name": "L", "timezone": zone})
    only_fault(league, "league.toml", 2, phrase)


@pytest.mark.parametrize(
    ("path", "phrase"),
    [
        ("roster/dr.ember.toml", "rename it to dr-ember.toml"),
        ("roster/ember.toml.toml", "rename it to ember.toml"),
        ("orders/day1-bout1/anvil.age", "rename it to anvil.toml"),
        ("roster/anvil.png", "content/images/"),
        ("../../pages/anvil.toml.txt", "no TOML file is read"),
    ],
)
def test_in_a_files_name(league, path, phrase):
    league.duel().write(path, ORDERS)
    only_fault(league, path.removeprefix("../../"), 0, phrase)
