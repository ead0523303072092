"""What is ambiguous or wrong gets its file, its line, its cause and a remedy."""

import os

import pytest

from fightcard.core import limits
from fightcard.core.faults import Faults
from tests.support.leagues import after, deadline

ANVIL = 'name = "Anvil"\nweapon = 12\narmour = 8\n'


def faults(league):
    with pytest.raises(Faults) as caught:
        league.league_state()
    assert all(fault.remedy for fault in caught.value.faults)
    return caught.value.faults


def only_fault(league, path, line, *phrases):
    (fault,) = faults(league)
    assert (fault.path.endswith(path), fault.line) == (True, line), str(fault)
    assert all(phrase in str(fault) for phrase in phrases), str(fault)


@pytest.mark.parametrize(
    ("text", "line", "phrase"),
    [
        (ANVIL.replace("8", "08"), 3, "leading zero"),
        (ANVIL.replace('"Anvil"', "“Anvil”"), 1, "curly quotes"),
        (ANVIL.replace('"Anvil"', "Anvil"), 1, "needs quotes"),
        (ANVIL.replace('"Anvil"', '"Anvil'), 1, "missing quote"),
        (ANVIL.replace("weapon =", "weapon:"), 2, "not a colon"),
        (ANVIL.replace("weapon =", "weapon\u00a0="), 2, "special space"),
        (ANVIL.replace("weapon", "wepon"), 2, "did you mean `weapon`"),
        (ANVIL + "armor = 8\n", 4, "two spellings"),
        (ANVIL + "armour = 8\n", 4, "given twice"),
        (ANVIL.replace("12", "true"), 2, "not a whole number"),
        (ANVIL.replace("12", "12.5"), 2, "not a whole number"),
        (ANVIL.replace("12", "nan"), 2, "not a whole number"),
        (ANVIL.replace("12", "9" * 5000), 2, "out of range"),
        (ANVIL.replace("12", "13"), 3, "20"),
        (ANVIL.replace('name = "Anvil"\n', ""), 1, 'add `name = "Anvil"`'),
        (ANVIL.replace("Anvil", " "), 1, "empty"),
        (ANVIL.replace("Anvil", "A" * (limits.NAME_LENGTH + 1)), 1, "shorten"),
        (ANVIL.replace("Anvil", "\\u001b[31m"), 1, "U+001B"),
        (ANVIL.replace("Anvil", "\u202elivnA"), 1, "U+202E"),
        (ANVIL + 'github = "a b"\n', 4, "not a GitHub login"),
        (f"{ANVIL}<<<<<<< HEAD\nx = 1\n=======\n>>>>>>> main\n", 4, "merge-conflict marker"),
        (f"[code]\n{ANVIL}[/code]\n", 5, "forum's markup"),
        ("", 1, "empty"),
        ("# nothing\n", 1, "empty"),
        ('\nname = "Café"'.encode("cp1252"), 2, "UTF-8"),
        ("a = " + "[" * 60_000, 1, "nested"),
        ("a = " + "[}" * 30_000, 1, "nested"),
        ("a." * 30_000 + "a = 1", 1, "nested"),
        ("#" * (limits.PLAYER_FILE_BYTES + 1), 0, "larger than 64 kB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_roster_file(league, text, line, phrase):
    league.duel().write("roster/anvil.toml", text)
    only_fault(league, "roster/anvil.toml", line, phrase)


SETTINGS = (
    'name = "W"\ngame = "duel"\nbeacon = "practice"\nsignups_close = 2020-01-05T18:00:00Z\n'
    '[schedule]\nfirst = 2020-01-12T18:00:00Z\nevery = "7d"\n'
)
FIRST = "2020-01-12T18:00:00Z"


@pytest.mark.parametrize(
    ("old", "new", "line", "phrase"),
    [
        (FIRST, '"03/04/2027"', 6, "day/month or month/day"),
        (FIRST, "03/04/2027", 6, "day/month or month/day"),
        (FIRST, "2020-01-12", 6, "no time of day"),
        (FIRST, "2020-02-30T18:00:00Z", 6, "date and time that exists"),
        (FIRST, "2020-03-29T01:30:00", 6, "clocks skip"),
        (FIRST, "2020-10-25T01:30:00", 6, "clocks repeat"),
        (FIRST, "9999-12-31T23:00:00-05:00", 6, "out of range"),
        (FIRST, "2020-01-01T18:00:00Z", 6, "out of order"),
        (f'first = {FIRST}\nevery = "7d"', f"deadlines = [\n2020-02-01T18:00:00Z,\n{FIRST},\n]", 8, "out of order"),
        ('every = "7d"', "", 5, "no `every`"),
        ('"7d"', '"1 month"', 7, "not a length of time"),
        ('"7d"', "7d", 7, "needs quotes"),
        ('"7d"', '"0d"', 7, "no time apart"),
        ('"duel"', '"dual"', 2, "did you mean `duel`"),
        ('"practice"', '"practise"', 3, "did you mean `practice`"),
        ('"practice"', '"quicknet"\nseed = "x"', 3, "remove `seed` or `beacon`"),
        ('"W"', '"W"\nformat = 2', 2, "upgrade fightcard"),
        ('"W"', '"W"\nseeding = ["anvill"]', 2, "did you mean `anvil`"),
        ('"W"', '"W"\nfollows = "autumn"', 2, "no tournament `autumn`"),
        ('"W"', '"W"\nfollows = "winter"', 2, "follows itself"),
        ('"W"', '"W"\nvoting = "ballots"', 2, "no votes"),
        ('"7d"', '"7d"\nmax_fighters = 8', 8, "not a key here"),
        ('"7d"', '"7d"\n[house_rules]\nlaw = 3', 9, "`law` is not a key here"),
        ('"7d"', '"7d"\n[[stages]]\nformat = "knockout"\n[[stages]]\nformat = "round-robin"', 8, "in that order"),
        ('"7d"', '"7d"\n[[stages]]\nformat = "round-robin"\nadvance = 2', 10, "no later stage"),
    ],
)
def test_a_tournaments_settings(league, old, new, line, phrase):
    league.write("content/league.toml", {"name": "L", "timezone": "Europe/London"})
    league.duel().write("tournament.toml", SETTINGS.replace(old, new))
    only_fault(league, "tournament.toml", line, phrase)


@pytest.mark.parametrize(
    ("setting", "phrase"),
    [
        ({"format": 2}, "upgrade fightcard"),
        ({"url": "javascript:alert(1)"}, "not a web address"),
        ({"timezone": "Europe/Londn"}, "did you mean `Europe/London`"),
        ({"timezone": "../../etc/passwd"}, "not a time zone"),
        ({"repository": "harbour"}, "owner/name"),
    ],
)
def test_the_leagues_settings(league, setting, phrase):
    league.write("content/league.toml", {"name": "L", **setting})
    only_fault(league, "league.toml", 2, phrase)


ORDERS = "[[rounds]]\nsegments = [[5, 15, 10], [20, 0, 20], [5, 20, 5]]\n"


@pytest.mark.parametrize(
    ("path", "phrase"),
    [
        ("roster/ember.toml.txt", "rename it to ember.toml"),
        ("roster/ember", "rename it to ember.toml"),
        ("roster/iron anvil.toml", "`iron-anvil`"),
        ("roster/con.toml", "Windows reserves"),
        ("orders/anvil.toml", "orders/<match>/<fighter>.toml"),
        ("order/day1-bout1/anvil.toml", "orders/<match>/<fighter>.toml"),
        ("orders/match1/anvil.toml", "not a match id"),
        ("orders/day1-bout1/anvill.toml", "did you mean `anvil`"),
        ("orders/day1-bout2/anvil.toml", "move this file to content/tournaments/winter/orders/day1-bout1/anvil.toml"),
        ("orders/day9-bout1/anvil.toml", "no match day9-bout1"),
        ("polls/day1-bout1.toml", "has no polls"),
        ("../../orders/day1-bout1/anvil.toml", "nothing reads it"),
        ("../../pages/anvil.toml", "no TOML file is read"),
    ],
    ids=lambda value: value[:30],
)
def test_no_misplaced_file_is_ignored(league, path, phrase):
    if os.name == "nt" and "con." in path:
        pytest.skip("Windows cannot make this file")
    league.duel().write(path, ORDERS)
    only_fault(league, path.removeprefix("../../"), 0, phrase)


def test_orders_for_the_other_semi_final_are_a_fault_and_not_a_forfeit(league):
    cup = league.duel()
    cup.play([1, 2, 3])
    cup.orders("day4-bout2", "anvil", 5)
    only_fault(league, "day4-bout2/anvil.toml", 0, "orders/day4-bout1/anvil.toml")


def test_a_file_beside_content_is_pointed_out(league):
    league.write("anvil.toml", ORDERS)
    league.write("winter/reports/day1-bout1/anvil.toml", "")
    league.write("notes/reports/march.md", "")
    told = league.run("check").ok().out
    assert [name for name in ("anvil.toml", "winter", "notes") if f"{name} is outside content/" in told] == [
        "anvil.toml",
        "winter",
    ]


@pytest.mark.parametrize("key", ["timezone", "time_zone", "Timezone"])
def test_times_are_read_in_the_zone_of_a_faulty_league_file(league, key):
    league.duel(signups_close="2020-01-01 12:00", schedule={"first": "2020-01-01T04:00:00Z", "every": "7d"})
    league.write("content/league.toml", {"name": "L", key: "Asia/Tokyo", "demo": "perhaps"})
    only_fault(league, "league.toml", 3, "neither true nor false")


def test_a_folder_with_no_tournament_toml(league):
    league.write("content/tournaments/wintre/roster/anvil.toml", ANVIL)
    only_fault(league, "tournaments/wintre", 0, "no tournament.toml")


@pytest.mark.parametrize(
    "path", ["content/tournaments/winter/roster/ember.toml", "content/images/a.png", "seeds", "theme"]
)
def test_symlinks_are_refused(league, tmp_path, path):
    league.duel()
    (league.root / path).parent.mkdir(exist_ok=True)
    try:
        (league.root / path).symlink_to(tmp_path)
    except OSError:
        pytest.skip("this account may not make symlinks")
    only_fault(league, path, 0, "symlink")


def test_a_field_too_large_is_refused(league):
    league.duel(201, seeding=None)
    only_fault(league, "tournament.toml", 1, "20,000 matches")


def test_every_fault_is_told_at_once_and_nothing_is_written(league):
    cup = league.duel(schedule={"first": deadline(1), "every": "soon"})
    cup.write("roster/anvil.toml", 'nmae = "Anvil"\nweapon = 12\narmour = 9\n')
    cup.write("orders/day1-bout1/dusk.toml", '[[rounds]]\nsegments = [\n"A5 D5 P5",\n"A25 D8 P20",\n"A10 D10 P12",\n]')
    league.deathmatch().poll("day1-bout1", anvil=1, briar=2)
    before = league.files()
    ran = league.run("run", now=after(1)).refused("5 faults", "tournament.toml:", "anvil.toml:1", "anvil.toml:3")
    assert 'dusk.toml:4\n  round 1, segment 2 totals 53, and the most allowed is 50\n  4 | "A25 D8 P20",' in ran.err
    assert league.files() == before


def test_a_strangers_text_reaches_the_terminal_as_text(league):
    league.duel().write("roster/anvil.toml", ANVIL + "\x1b[2J\u202e = 1\n")
    ran = league.run("check").refused("\\u001b[2J\\u202e")
    assert "\x1b" not in ran.text


def test_a_wrong_call_is_exit_2_and_a_missing_league_exit_1(league):
    assert league.run("check", "--now", "03/04/2027").code == 2
    assert league.run("check", "--frobnicate").code == 2
    (league.root / "content/league.toml").unlink()
    league.run("check").refused("fightcard init")
