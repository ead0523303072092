import re

import pytest

from fightcard.api import check_game
from fightcard.core.faults import Problems
from fightcard.formats.registry import FORMATS
from fightcard.games import castles
from fightcard.rulebook.registry import GAMES
from tests.gate.offers import review
from tests.support.cli import fightcard
from tests.support.history import History, before
from tests.support.leagues import END, after
from tests.support.own_games import tournament

CASTLES = GAMES["castles"]
EVEN, TOP = [10] * 10, [0, 0, 0, 0, 0, 10, 20, 20, 25, 25]


@pytest.mark.slow
def test_it_passes_the_check_that_authors_are_given():
    check_game(castles.GAME)


@pytest.mark.parametrize(
    ("first", "second", "score", "points"),
    [
        (EVEN, TOP, [18, 37], [0, 3]),
        (EVEN, EVEN, [27.5, 27.5], [1, 1]),
        ([0] * 9 + [100], [100] + [0] * 9, [32, 23], [3, 0]),
    ],
)
def test_the_larger_force_takes_a_castle_and_equal_forces_share_it(first, second, score, points):
    sides = ", ".join(f'{{"orders": {{"soldiers": {soldiers}}}}}' for soldiers in (first, second))
    outcome = fightcard("fight", stdin=f'{{"game": "castles", "fighters": [{sides}]}}').ok().json
    assert (outcome["score"], outcome["points"]) == (score, points)


@pytest.mark.parametrize("written", [EVEN, [10.0, "10", *EVEN[2:]], "10 10 10 10 10, 10 10 10 10 10"])
def test_orders_read_alike_however_they_are_typed(written):
    assert CASTLES.orders_format.read({"Soldiers": written}) == {"soldiers": tuple(EVEN)}


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ({"soldiers": [11, *EVEN[1:]]}, "total 101, and must total exactly 100"),
        ({"soldiers": EVEN[1:]}, "has 9 values, and must have 10"),
        ({"soldiers": [21, -1, *EVEN[2:]]}, "Castle 2: `-1` is out of range"),
        ({"soldiers": "Owl: " + "10 " * 10}, "`Owl:` is not a number"),
        ({"soldiers": 100}, "not a list"),
        ({"soldier": EVEN}, "`soldier` is not a key here"),
    ],
)
def test_illegal_orders_are_told_why(table, said):
    with pytest.raises(Problems, match=said):
        CASTLES.orders_format.read(table)


@pytest.mark.parametrize("loose", [[10.0, *EVEN[1:]], "10 " * 10])
def test_a_seal_holds_only_the_exact_form(loose):
    with pytest.raises(Problems):
        CASTLES.orders_format.load({"soldiers": loose})


def test_orders_are_handed_in_as_bare_numbers_or_sealed_from_a_file(league):
    cup = tournament(league, "castles")
    league.resolve(after(0))
    league.run("hand-in", "cup", "anvil", "-", stdin="10 " * 10, now=after(0)).ok()
    draft = league.write(
        "draft.toml", {"tournament": "cup", "match": "day1-bout1", "fighter": "briar", "soldiers": TOP}
    )
    league.run("seal", draft, now=after(0)).ok()
    league.resolve()
    assert cup.read("results/day1-bout1.toml")["score"] == [18, 37]


def test_the_gate_and_the_audit_read_its_orders(league):
    cup, history = tournament(league, "castles"), History(league)
    history.commit(before(0))
    history.resolve(after(0))
    for fighter in cup.fighters:
        cup.write(f"orders/day1-bout1/{fighter}.toml", {"soldiers": EVEN})
    history.commit(before(1))
    cup.write("orders/day1-bout1/briar.toml", {"soldiers": TOP})
    history.commit(after(1))
    history.resolve(after(1, 3))
    assert "briar's orders" in history.audit().text
    cup = tournament(league, "castles", name="next")
    league.resolve(after(0))
    offer = {"content/tournaments/next/orders/day1-bout1/anvil.toml": {"soldiers": [11, *EVEN[1:]]}}
    review(league, offer, "anvil-player", before(1)).refused("total 101")


def test_it_has_two_sides_and_so_no_heats(league):
    league.run("new", "war", "--game", "castles", "--format", "heats", now=END).refused("Castles takes 2 sides")


@pytest.mark.parametrize("format_", [name for name, stage in FORMATS.items() if not stage.has_many_sides])
def test_it_plays_in_every_format_for_two(league, format_):
    league.run("new", "war", "--game", "castles", "--practice", "--format", format_, now=END).ok()
    assert "champion" in league.resolve().out
    league.run("verify", now=END).ok()


def test_a_league_of_castles_speaks_of_scores_and_keeps_every_address(league):
    cup = tournament(league, "castles", stages=[{"format": "round-robin", "advance": 2}, {"format": "knockout"}])
    for match, plans in {"day1-bout1": (EVEN, TOP), "day2-bout1": (EVEN, EVEN)}.items():
        for fighter, soldiers in zip(cup.fighters, plans, strict=True):
            cup.write(f"orders/{match}/{fighter}.toml", {"soldiers": soldiers})
    league.run("run", now=END).ok()
    (told,) = league.run("status", "--json", now=END).json["tournaments"]
    assert [match["score"] for match in told["matches"]] == [[18, 37], [27.5, 27.5]]
    assert (told["champion"], told["standings"][0]["score_for"]) == ("briar", 37)
    site = league.root / "output"
    for folder in ("combos", "laws", "dice", "odds", "rules/duel", "rules/deathmatch", "rules/castles"):
        assert (site / folder / "index.html").is_file()
    for file in (file for kind in ("html", "csv", "svg", "json") for file in site.rglob(f"*.{kind}")):
        text = re.sub(r"(?s)<(script|style).*?</\1>|<[^>]*>", " ", file.read_text(encoding="utf-8"))
        assert not re.findall(r"(?i).{0,40}\b(?:damage|dice|combos?|laws of war)\b.{0,40}", text), file
