"""Files as people save and type them give the same results as clean ones."""

import codecs
import unicodedata

import pytest

from fightcard.adapters.settle import Mode, settle_snapshot
from fightcard.league.snapshot import Snapshot
from fightcard.reports.summary import league_summary
from tests.support.leagues import END

D, R = "content/tournaments/winter", "content/tournaments/roost"
CLEAN = {
    "content/league.toml": 'name = "Café League"\nhosts = ["host"]\ntimezone = "Europe/Paris"\n',
    "content/accounts.toml": "anvil-player = 12\n",
    f"{D}/tournament.toml": (
        'name = "Winter"\ngame = "duel"\nbeacon = "practice"\nsignups_close = 2020-01-05T18:00:00Z\n'
        'seeding = ["anvil"]\n[schedule]\nfirst = 2020-01-12T18:00:00Z\nevery = "7d"\n'
        '[[stages]]\nformat = "round-robin"\ntiebreaks = ["head-to-head"]\n'
    ),
    f"{D}/roster/anvil.toml": 'name = "Änvil"\ngithub = "anvil-player"\nweapon = 12\narmour = 8\n',
    f"{D}/roster/briar.toml": 'name = "Briar"\nweapon = 9\narmour = 11\n',
    f"{D}/orders/day1-bout1/anvil.toml": (
        '[[rounds]]\nsegments = [\n  { attack = 12, defence = 8, power = 10 },\n  "A5 D20 P0",\n  [20, 5, 20],\n]\n'
    ),
    f"{D}/orders/day1-bout1/briar.toml": "[[rounds]]\nsegments = [[5, 15, 10], [20, 0, 20], [5, 20, 5]]\n",
    f"{D}/rulings.toml": (
        '[[rulings]]\nkind = "award"\ndate = 2020-02-01T09:00:00Z\nreason = "Late."\n'
        'match = "day1-bout1"\nwinner = "anvil"\n'
    ),
    f"{R}/tournament.toml": (
        'name = "Roost"\ngame = "deathmatch"\nseed = "café"\nsignups_close = 2020-01-05T18:00:00Z\n'
        "[schedule]\ndeadlines = [2020-01-12T18:00:00Z]\n[house_rules]\nlaw = 4\n"
    ),
    f"{R}/roster/dante.toml": 'name = "Dante"\ncombos = [{ number = 6, name = "Viper" }]\n',
    f"{R}/roster/wiz.toml": 'name = "Wiz"\ncombos = []\n',
    f"{R}/polls/day1-bout1.toml": "[votes]\ndante = 7\nwiz = 3\n",
}


def outcome(files):
    snapshot = Snapshot({path: text.encode() if isinstance(text, str) else text for path, text in files.items()})
    league_state = settle_snapshot(snapshot, END, Mode.RESOLVE)
    written = {path.lower(): data for path, data in league_state.new_files().items()}
    league = league_state.league
    return (
        written,
        league_summary(league_state),
        league.settings,
        league.accounts,
        league.tournaments["winter"].entry("anvil"),
    )


SAVED = {
    "a BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "no final line end": str.rstrip,
    "tabs and trailing spaces": lambda text: text.replace(" = ", "\t=\t").replace("\n", "  \n\t"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_they_were_saved(way):
    assert outcome({path: SAVED[way](text) for path, text in CLEAN.items()}) == outcome(CLEAN)


@pytest.mark.parametrize("way", ["CRLF", "a BOM", "no final line end"])
def test_results_still_verify_however_a_checkout_saved_them(way):
    files = {**CLEAN, **{path: data.decode() for path, data in outcome(CLEAN)[0].items()}}
    assert outcome({path: SAVED[way](text) for path, text in files.items()})[0] == {}


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("defence", "defense"),
        ("armour", "Armor"),
        ("name =", "NAME ="),
        ("name =", '" Name " ='),
        ("[schedule]", "[Schedule]"),
        ("[[stages]]", "[stages]"),
        ("signups_close", "signups-close"),
        ('"duel"', '" Duel "'),
        ('"round-robin"', '"Round Robin"'),
        ('"practice"', '"PRACTICE"'),
        ('"award"', '"Award"'),
        ('"day1-bout1"', '"Day1-Bout1 "'),
        ('"anvil"', '" ANVIL"'),
        ('["anvil"]', '"anvil"'),
        ("dante =", "Dante ="),
        ('"anvil-player"', '"@Anvil-Player "'),
        ("anvil-player =", '"@Anvil-Player" ='),
        ('"Europe/Paris"', '"europe/paris"'),
        ("= 12", '= "12"'),
        ("= 12", "= 12.0"),
        ("= 7", '= " 7 "'),
        ("= 6", '= "06"'),
        ("= 4", '= "4"'),
        ('"7d"', '"7 Days"'),
        ("2020-01-12T18:00:00Z", '"2020-01-12T18:00:00Z"'),
        ("2020-01-12T18:00:00Z", "2020-01-12 18:00:00Z"),
        ("2020-01-12T18:00:00Z", "2020-01-12T18:00Z"),
        ("2020-01-12T18:00:00Z", "2020-01-12T19:00:00"),
        ("2020-01-12T18:00:00Z", '"2020-01-12 19:00"'),
        ("2020-01-12T18:00:00Z", '"2020-01-12 18:00 UTC"'),
        ("2020-01-12T18:00:00Z", "2020-01-12T13:00:00-05:00"),
    ],
)
def test_however_they_were_typed(clean, typed):
    files = {path: text.replace(clean, typed) for path, text in CLEAN.items()}
    assert files != CLEAN
    assert outcome(files) == outcome(CLEAN)


def test_whatever_the_case_of_a_files_name():
    renamed = {
        path.replace("anvil.toml", "Anvil.TOML").replace("winter", "Winter"): text for path, text in CLEAN.items()
    }
    assert outcome(renamed) == outcome(CLEAN)


def test_with_clutter_lying_about():
    names = [".DS_Store", "Thumbs.db", ".gitkeep", "anvil.toml~", ".anvil.toml.swp", "anvil.toml.bak", "._anvil.toml"]
    clutter = {f"{folder}/{name}": b"\0\1" for name in names for folder in ("content", "seeds", f"{D}/roster")}
    assert outcome(CLEAN | clutter) == outcome(CLEAN)
