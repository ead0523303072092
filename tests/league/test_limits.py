"""Past a limit the refusal is clear. The inputs that are large here would take minutes in quadratic time."""

import os
import re
from itertools import chain
from pathlib import Path

import pytest

from fightcard.beacon.envelope import PLAINTEXT_BYTES
from fightcard.core import limits, times
from fightcard.core.faults import Problems
from fightcard.games.deathmatch.rules import LEAST_POWER, MOST_COMBOS, MOST_POWER
from fightcard.games.duel.models import MOST_ROUNDS_OF_ORDERS
from fightcard.github import issues
from fightcard.league.sheets import headers, read
from fightcard.rulebook.registry import GAMES
from tests.league.test_faults import ANVIL, SETTINGS, faults, only_fault

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
# For each row of the page, the limits that it states, in order.
ROWS = {
    "Fighters": ["FIGHTERS", "SWISS_FIGHTERS", "MEMBERS"],
    "Matches": ["MATCHES"],
    "Stages": ["STAGES", "LEGS", "BEST_OF", "HEATS_MATCHDAYS"],
    "Sides": ["SIDES", "TURNS"],
    "One player's": ["UNAGREED_REPORTS"],
    "A score": ["SCORE"],
    "Votes": ["VOTES", "RANKING_POINTS", "PRICE"],
    "A date": ["FIRST_YEAR", "LAST_YEAR"],
    "A length of time": [times._LONGEST.days],
    "Characters": ["ID_LENGTH", "NAME_LENGTH", "BIO_LENGTH", "TEXT_LENGTH"],
    "`hit_points`": ["HIT_POINTS", "ROUNDS", "MATCH_POINTS"],
    "`build_points`": ["SEGMENT_POINTS"],
    "Rounds": [MOST_ROUNDS_OF_ORDERS, MOST_COMBOS],
    "`damage_to_lose`": ["DAMAGE_TO_LOSE", MOST_POWER - LEAST_POWER, "POWER_TABLE"],
    "The host's dice": ["FACES", "FACE"],
    "In your own game": ["GAME_NUMBER", "GAME_BOXES", "GAME_CHOICES"],
    "Its dice": ["DIE_SIDES", "GAME_STEPS"],
    "Answers": ["CHECKED_AHEAD"],
    "A player's file": ["PLAYER_FILE_BYTES", "ISSUE_BYTES"],
    "Any other file": ["HOST_FILE_BYTES"],
    "The text inside a seal": [PLAINTEXT_BYTES],
    "Nesting": ["NESTING", "LIST_LENGTH", "OPEN_BRACKETS"],
    "Faults": ["FAULTS_IN_A_FILE"],
    "Private messages": ["MESSAGES", "PULL_REQUEST_FILES"],
    "Issues": ["ISSUES_A_DAY", "STRANGERS_ISSUES_A_DAY"],
    "Strangers": ["STRANGERS_ANSWERED", 100 * issues._MOST_COMMENT_PAGES],
    "A sheet's": [2 * limits.FIGHTERS, 2 * limits.MATCHES, headers.MOST_COLUMNS, read.MOST_TITLE_ROWS],
    "Acts at the desk": ["DESK_ACTS_A_MINUTE", "DESK_KEYLESS_ACTS_A_MINUTE"],
    "The desk's wait": ["DESK_PATIENCE_SECONDS"],
}
ACCENTS = "a" + "\u0301" * 200_000 + "\u0316" * 200_000
ENORMOUS = "0x" + "f" * 5000


def numbers_in(cell):
    found = re.findall(r"(\d[\d,]*)( kB)?", cell)
    return [int(digits.replace(",", "")) * (1024 if unit else 1) for digits, unit in found]


def test_the_page_states_every_limit_as_the_code_has_it():
    rows = re.findall(r"(?m)^\| (?!what|---)(.+?) \|(.*\d.*)\|$", PAGE.read_text(encoding="utf-8"))
    assert len(rows) == len(ROWS), "ROWS needs a line for each row of the page"
    for (what, bounds), (start, names) in zip(rows, ROWS.items(), strict=True):
        assert what.startswith(start)
        assert numbers_in(bounds) == [vars(limits).get(name, name) for name in names], what
    assert set(filter(str.isupper, vars(limits))) <= set(chain(*ROWS.values()))


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("../../league.toml", "".join(f"key{number} = 1\n" for number in range(20_000))),
        ("polls/day1-bout1.toml", "[votes]\n" + "".join(f"nobody{number} = 1\n" for number in range(20_000))),
        ("roster/anvil.toml", 'name = "A"\ncombos = [\n' + "{},\n" * 1000 + "]"),
    ],
    ids=["keys", "strangers", "items"],
)
def test_a_file_of_nothing_but_faults_lists_the_first_and_says_so(league, path, text):
    league.deathmatch().write(path, text)
    found = faults(league)
    assert len(found) == limits.FAULTS_IN_A_FILE + 1
    assert "more faults" in found[0].message


@pytest.mark.parametrize("rounds", ["[]," * 20_000, "[" + "{}," * 20_000 + "]"], ids=["rounds", "segments"])
def test_orders_of_nothing_but_faults(league, rounds):
    league.duel().write("orders/day1-bout1/anvil.toml", f"rounds = [{rounds}]")
    assert len(faults(league)) <= limits.FAULTS_IN_A_FILE + 1


def test_a_list_too_long(league):
    league.write("content/league.toml", {"name": "L", "hosts": ["host"] * (limits.LIST_LENGTH + 1)})
    only_fault(league, "league.toml", 2, "the most allowed is 20,000")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("../../league.toml", f'name = "L"\ntimezone = {ENORMOUS}'),
        ("../../accounts.toml", f"\nanvil = {'9' * 1_000_000}"),
        ("results/draw.toml", f"\nfighters = [{ENORMOUS}]"),
        ("results/day1-bout1.toml", f"\nformat = {ENORMOUS}"),
    ],
    ids=["settings", "accounts", "draw", "result"],
)
def test_a_number_too_long_to_print(league, path, text):
    league.duel().write(path, text)
    only_fault(league, path.removeprefix("../../"), 2, "out of range")


def test_as_many_digits_are_welcome_in_a_text_or_a_comment(league):
    digits = "7" * limits.TEXT_LENGTH
    league.write("content/league.toml", f'name = "L"\ndescription = "{digits}" # {digits}')
    assert league.league_state().league.settings.description == digits


@pytest.mark.parametrize(("key", "phrase"), [("description", "shorten"), ("seed", "shorten"), ("follows", "an id")])
def test_a_heap_of_accents(league, key, phrase):
    league.duel().write("tournament.toml", f'{key} = "{ACCENTS}"\n{SETTINGS}')
    only_fault(league, "tournament.toml", 1, phrase)


def test_a_names_length_is_counted_with_its_accents_composed(league):
    league.duel().write("roster/anvil.toml", ANVIL.replace("Anvil", "e\u0323\u0302" * limits.NAME_LENGTH))
    assert league.league_state().league.tournaments["winter"].entry("anvil").name == "\u1ec7" * limits.NAME_LENGTH


@pytest.mark.parametrize("piece", ["1", "[quote ", "\u0301\u0316"], ids=ascii)
def test_a_post_as_long_as_is_allowed_and_one_longer(piece):
    post = ("~~" + piece * limits.PLAYER_FILE_BYTES)[: limits.PLAYER_FILE_BYTES]
    unread = "this post has numbers that are struck out" if piece == "1" else "there are no orders"
    for text, phrase in ((post, unread), (post + " ", "this post is too long")):
        with pytest.raises(Problems, match=f"^{phrase}"):
            GAMES["duel"].orders_format.read_post(text)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no FIFOs, and would fill the sparse file")
def test_an_enormous_file_and_a_pipe_are_refused_unread(league):
    cup = league.duel()
    os.truncate(cup.folder / "roster/anvil.toml", 8 * 1024**3)
    os.mkfifo(cup.folder / "roster/ember.toml")
    league.run("check").refused("larger than 64 kB", "special file", "2 faults")
    (cup.folder / "roster/anvil.toml").unlink()


def test_a_files_name_that_is_not_unicode(league):
    try:
        league.duel().write("roster/caf\udce9.toml", ANVIL)
    except OSError:
        pytest.skip("this file system takes only Unicode names")
    league.run("check").refused("`caf\\udce9` cannot be an id")
