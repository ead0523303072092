import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fightcard.core import limits
from fightcard.core.faults import Faults, Problem
from fightcard.core.ids import slug
from fightcard.league.sheets.read import read_sheet
from fightcard.league.sheets.rows import parse_count
from fightcard.rulebook.registry import GAMES
from fightcard.site.exports.sheets import matches_sheet, standings_sheet
from tests.support.leagues import after, deadline

IDS = json.loads((Path(__file__).parents[1] / "cases" / "ids.json").read_text(encoding="utf-8"))
OPEN = deadline(-1)
CLEAN = "name,github,weapon,armour\nHäxa,haxa-p,12,8\nOld Flint,,9,11\n"
HAXA = {"name": "Häxa", "github": "haxa-p", "weapon": 12, "armour": 8}
FLINT = {"name": "Old Flint", "weapon": 9, "armour": 11}
POLLS = "match,fighter,votes\nday1-bout1,anvil,7\nday1-bout1,dusk,3\nday1-bout2,briar,0\nday1-bout2,cinder,5\n"


def load(cup, sheet, *options, now=OPEN):
    file = cup.league.root.parent / "sheet.csv"
    file.write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
    return cup.league.run("import", cup.id, file, *options, now=now)


def roster(cup):
    return {file.stem: cup.read(f"roster/{file.name}") for file in cup.folder.glob("roster/*")}


@pytest.mark.parametrize(
    "sheet",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").rstrip(),
        CLEAN.replace(",", " ; ").replace("12", "12,0"),
        "sep=:\n" + CLEAN.replace(",", ":"),
        "Fighter sign-ups, winter,,\n,,,\n\n" + CLEAN.replace("\n", "\n,,,\n") + "Total,,21,19\n",
        f"```csv\n{CLEAN}```\n",
        CLEAN + CLEAN,
        "Who,,Build,\n" + CLEAN,
        'ARMOR,Weapon,GitHub,Fighter\n8,1.2E+01,@Haxa-P,Ha\u0308xa\n11.0,="09",n/a, Old  Flint\n',
        "Timestamp,Your name,What is your fighter's name?,GitHub username (optional),Weapon (0-20),"
        "Armour (weapon + armour = 20)\n1/2/20,Jo,Häxa,https://github.com/haxa-p,12,8\n1/2/20,Al,Old Flint,,9,11",
        "ID,Name,FighterName,git_hub,weapon,armour\n1,Jo,Häxa,haxa-p,12,8\n2,Al,Old Flint,,9,11",
    ],
)
def test_sign_ups_however_they_were_saved(league, sheet):
    cup = league.duel(0)
    load(cup, sheet).ok()
    assert roster(cup) == {"haxa": HAXA, "old-flint": FLINT}


@pytest.mark.parametrize(
    "sheet",
    [
        "name,combo1_name,combo1_number,combo2_name,combo2_number\nWiz,Zap,06,Big Zap,99",
        "Name,Combo name,Combo number,Combo name,Combo number\nWiz,Zap,'06,Big Zap,99",
        "Character,Second Super Combo,Second Super Combo no.,Super Combo #1,Combo #1 (number)\nWiz,Big Zap,99,Zap,6",
        "name,Super Combo 1,Super Combo 2\nWiz,06: Zap,Big Zap (99)",
    ],
)
def test_super_combos_in_any_layout(league, sheet):
    cup = league.deathmatch(0)
    load(cup, sheet).ok()
    assert roster(cup)["wiz"]["combos"] == [{"number": 6, "name": "Zap"}, {"number": 99, "name": "Big Zap"}]


def test_every_fault_is_told_by_its_line_and_nothing_is_written(league):
    cup = league.duel(0)
    sheet = "Title\n\n" + CLEAN + '"Two\nlines",,12,9\n,,10,10\n?!,,10,10\nA, B,,10,10\nHaxa,,1,19\n'
    load(cup, sheet).refused(
        "sheet.csv:6\n  armour: weapon 12 and armour 9",
        "sheet.csv:8\n  this row has no name",
        "sheet.csv:9\n  no id can be made",
        "sheet.csv:10\n  this row has more cells",
        "sheet.csv:11\n  line 4 signs up `haxa` too",
    )
    assert not roster(cup)


@pytest.mark.parametrize(
    ("sheet", "phrase"),
    [
        pytest.param("x" * (limits.HOST_FILE_BYTES + 1), "larger than", id="large"),
        pytest.param("name,weapon,armour\n" + "A,1,19\n" * 3000, "more than 2,048 rows", id="long"),
        ("", "is empty"),
        (b"PK\x03\x04", "workbook"),
        ("Anvil,12,8", "no row of headings"),
        ("name,weapon,armour\n", "no rows"),
        ("name,weapon\nAnvil,12", "`armour`"),
        ("name,name,weapon,armour\nA,B,12,8", "could be"),
        ('name,weapon,armour\n"Anvil,12,8\nBriar,9,11', "not closed"),
        (POLLS, "no polls"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(league, sheet, phrase):
    load(league.duel(0), sheet).refused(phrase)


def test_the_host_can_name_a_column_an_id_and_an_encoding(league):
    cup = league.deathmatch(0)
    load(cup, "Имя,id\nЩит,shield".encode("cp1251"), "--encoding", "cp1251", "--column", "name=имя").ok()
    assert roster(cup) == {"shield": {"name": "Щит"}}


def test_a_sheet_in_no_known_encoding_is_refused_on_its_line(league):
    load(league.deathmatch(0), b"name\nAnvil\nZo\x81\n").refused("sheet.csv:3", "name its `encoding`")


def test_a_byte_order_mark_before_windows_text_is_no_part_of_a_heading(league):
    cup = league.deathmatch(0)
    load(cup, b"\xef\xbb\xbf" + "name\nZoë\n".encode("cp1252")).ok()
    assert roster(cup) == {"zoe": {"name": "Zoë"}}


@pytest.mark.parametrize(("name", "made"), IDS.items())
def test_ids_from_names(name, made):
    assert slug(name) == made


def names_in(sheet, **named):
    sheet, signups, _ = read_sheet("sheet.csv", sheet.encode(), GAMES["deathmatch"], named)
    if sheet.faults:
        raise Faults(sheet.faults)
    return [(signup.entry.name, signup.entry.github) for signup in signups]


MICROSOFT = "ID,Start time,Completion time,Email,Name,Who fights for you?\n1,9:00,9:01,jo@example.org,Jo Bloggs,Wick\n"


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        ("Ash\nElm\nFighter\nOak", "this row above it looks like data"),
        ("Ash\n\nCharacter\n\nOak", "this row above it looks like data"),
        ("Ash\nname\nOak", "this row above it looks like data"),
        ("Ash,ash-p\nThe Duellist,dee\nOak,oak-p", "this row above it looks like data"),
        ("Ash,ash-p\nname,github\nOak,oak-p", "this row above it looks like data"),
        ("The Duellist\nOak", '--column "name=The Duellist"'),
        ("No Name\nOak", "not plain"),
        (MICROSOFT, "--column name=Name"),
        ("Timestamp,Name,Champion\n9:00,Jo,Wick", "--column name=Name"),
        ("Name,Who do you send?\nJo,Wick", "--column name=Name"),
        ("Your name,Champion\nJo,Wick", '--column "name=Your name"'),
        ("First name,Email\nJo,jo@example.org", "not plain"),
        ("Name (real),Alias\nJo,Wick", "not plain"),
        ("Name of the fighter's owner\nJo", "not plain"),
        ("Respondent,ID,Fighter\nJo,k3x9,Wick", "--column id=-"),
        ("Fighter,Do you have a GitHub account?\nWick,Yes", "--column github=-"),
        ("Fighter,GitHub email\nWick,jo", '--column "github=GitHub email"'),
        ("Fighter,GitHub (of your opponent)\nWick,owl", "--column github=-"),
        ("Fighter,GitHub account?\nWick,Tak", "--column github=-"),
        ("Fighter,GitHub\nWick,Oui", "is an answer"),
        *((f"Name\nAsh\n{row}\nOak", "does not look like a fighter") for row in ("TBD", "BYE", "Reserves:", "#REF!")),
        ("Fighter,GitHub?\nWick,Yes", "is an answer"),
        ("Fighter,Keep me out of the public domain\nWick,yes", "not plain"),
        ("Fighter,Do you want a combo?\nWick,1 please", "not plain"),
        ("match,fighter,votes needed\nday1-bout1,Wick,4", '--column "votes1=votes needed"'),
    ],
)
def test_a_heading_that_is_not_plain_is_refused_with_what_to_add(sheet, told):
    with pytest.raises(Faults) as caught:
        names_in(sheet)
    assert told in str(caught.value)


@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        ("Fighter\nWick", {}),
        ("Winter sign-ups\n\nName\nWick", {}),
        ("Winter sign-ups\nExported:,today\nname,github\nWick,", {}),
        ("Name,Email,Notes\nWick,jo@example.org,hello", {}),
        ("Timestamp,Name,Email,Paid,Rating\n9:00,Wick,jo@example.org,yes,1500", {}),
        ("id,name,github\nwick,Wick,none yet", {}),
        ("Name,Fighter\nJo,Wick", {}),
        ("Respondent ID,Name your fighter\n,Open-Ended Response\n11,Wick", {}),
        ("Fighter,Are you on GitHub?,GitHub username\nWick,No,", {}),
        ("Fighter,Are you on GitHub?\nWick,Yes", {"github": "-"}),
        (MICROSOFT, {"name": "Who fights for you?"}),
        *((f"name,github\nWick,{none}", {}) for none in ("NA", "n.a.", "TBD", "t.b.c.", "?", "Not yet", "nil", "0")),
    ],
)
def test_a_sheet_of_one_fighter_with_no_account(sheet, named):
    assert names_in(sheet, **named) == [("Wick", None)]


def test_a_login_that_looks_like_a_placeholder_is_written_with_its_at_sign():
    assert names_in("name,github\nWick,@na") == [("Wick", "na")]


def test_a_title_is_never_dropped_in_silence_and_a_handle_is_read(league):
    cup = league.deathmatch(0)
    assert "Line 1 was taken for a title: `Ash`" in load(cup, "Ash,\nname,Forum handle\nWick,@wicked").ok().err
    assert roster(cup) == {"wick": {"name": "Wick", "handle": "wicked"}}


def test_a_name_never_takes_over_another_accounts_fighter(league):
    league.deathmatch(2)
    cup = league.deathmatch(0, "next")
    for row in ("Anvil,newcomer", "ANVIL,", "Anvil?,newcomer"):
        load(cup, f"name,github\n{row}").refused("would take the id `anvil`")
    load(cup, "name\nAnvil").ok()
    load(cup, "name,github,id\nBriar,newcomer,new-briar").ok()
    assert {fighter: entry["github"] for fighter, entry in roster(cup).items()} == {
        "anvil": "anvil-player",
        "new-briar": "newcomer",
    }


def test_the_exports_come_back_whole(league):
    old = league.deathmatch(0)
    combos = [{"number": 0, "name": "-Zero-"}, {"number": 7, "name": 'A; "B"', "image": "b.png"}]
    old.sign_up("sum", name="=Sum", github="na", handle="Σ", public_domain=True, combos=combos)
    old.sign_up("12", name="'@Twelve", github=None, combos=[])
    old.sign_up("toudai", name="灯台", github=None, combos=[])
    old.fighters = ["sum", "12", "toudai"]
    state = old.play()
    again = league.deathmatch(0, "again")
    load(again, standings_sheet(state)).ok()
    assert {fighter: filed.value for fighter, filed in again.state(OPEN).tournament.roster.items()} == {
        fighter: filed.value for fighter, filed in state.tournament.roster.items()
    }
    told = load(old, matches_sheet(state), now=after(9)).ok().text
    assert "Nothing has changed" in told
    assert "no votes for either side: 1 row" in told


def test_twice_is_harmless_even_after_the_draw(league):
    cup = league.duel(0)
    load(cup, CLEAN).ok()
    league.resolve(after(0))
    files = league.files()
    assert "Nothing has changed" in load(cup, CLEAN, now=after(0)).ok().out
    load(cup, CLEAN + "Late,,10,10", now=after(0)).refused("sheet.csv:4", "closed")
    assert league.files() == files


def test_the_roster_closes_on_time_whether_or_not_the_draw_is_written(league):
    load(league.duel(), CLEAN, now=after(0)).refused("closed on Sun 5 Jan 2020")


def test_replacing_must_be_asked_for_and_keeps_what_the_sheet_leaves_out(league):
    cup = league.duel(2)
    sheet = "name,weapon,armour\nAnvil,12,8"
    load(cup, sheet).refused("weapon and armour", "--replace")
    load(cup, sheet, "--replace", "--dry-run").ok()
    assert roster(cup)["anvil"]["weapon"] == 10
    load(cup, sheet, "--replace").ok()
    assert roster(cup)["anvil"] == {"name": "Anvil", "github": "anvil-player", "weapon": 12, "armour": 8}


def test_a_barred_fighter_is_known_by_name_and_refused(league):
    old = league.deathmatch(2, house_rules={"law": 13})
    [match] = old.play().matches
    [loser] = set(match.fighters) - {match.winner}
    old.sign_up(loser, **{**old.read(f"roster/{loser}.toml"), "name": "灯台"})
    schedule = {"first": deadline(9), "every": "7d"}
    cup = league.deathmatch(0, "next", follows="roost", signups_close=deadline(8), schedule=schedule)
    load(cup, "name\nFresh\n灯台", now=after(3)).refused("sheet.csv:3", f"bars {loser}")


@pytest.mark.parametrize(
    "sheet",
    [
        POLLS,
        "Bout;Option;Votes;% of votes\nDay 1, bout 1;Anvil;7 votes;70\n;Dusk;3;30\nDAY1-BOUT2;Briar;0;0\n;Cinder;5;100",
        "Fighter A,Votes A,Fighter B,Votes B,Total votes\nDusk,3,Anvil,7,10\nBriar,0,Cinder,5,5",
        "matchday,bout,fighter,votes,fighter,votes\n1,1,anvil,7,dusk,3\n1,2,briar,0,cinder,5",
    ],
)
def test_poll_counts_in_any_layout_are_stamped(league, sheet):
    cup = league.deathmatch()
    assert "dice move" in load(cup, sheet, now=after(1)).ok().out
    assert cup.read("polls/day1-bout1.toml") == {"entered": after(1), "votes": {"anvil": 7, "dusk": 3}}
    assert cup.read("polls/day1-bout2.toml")["votes"] == {"briar": 0, "cinder": 5}
    league.resolve(after(1, 4))
    assert "Nothing has changed" in load(cup, sheet, now=after(1, 4)).ok().out


def test_one_bad_count_stops_every_poll(league):
    cup = league.deathmatch()
    load(cup, POLLS.replace("cinder", "cindr"), now=after(0)).refused("sheet.csv:5", "`cinder`", "1 fault.")
    assert not (cup.folder / "polls").exists()


@pytest.mark.parametrize("cell", ["1200", "1,200", "1.200", "1\u202f200", "1200.0", "1.2E+03"])
def test_a_count_may_be_grouped(cell):
    assert parse_count(cell, limits.VOTES) == 1200


@pytest.mark.parametrize("cell", ["7.000", "7,000", "7.5", "70%", "-1"])
def test_a_doubtful_count_is_never_guessed(cell):
    with pytest.raises(Problem):
        parse_count(cell, limits.VOTES)


WORDS = "name id weapon armour combo 1 2 07 number image match fighter votes day1-bout1 public domain source é ² ٣"


@given(
    st.sampled_from(list(GAMES.values())),
    st.binary() | st.lists(st.sampled_from([*WORDS.split(), *',,,,;\n\n" ']), max_size=60).map("".join).map(str.encode),
)
def test_any_bytes_give_rows_or_faults(game, data):
    try:
        sheet, signups, counts = read_sheet("sheet.csv", data, game)
    except Faults as error:
        assert error.faults
    else:
        assert signups or counts or sheet.faults
